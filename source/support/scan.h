/* Reading the numbers in the value of a flag, whatever the locale of the program that we are part of. */
#ifndef HONE_SUPPORT_SCAN_H
#define HONE_SUPPORT_SCAN_H

#include <stdbool.h>
#include <stdint.h>

/* Reads a decimal number and moves past it. False if there is none, or if it needs more than 32 bits. */
bool scan_number(const char **text, uint32_t *number);

/* These are false unless the number is all of the text. */
bool read_number(const char *text, uint32_t *number);
bool read_decimal(const char *text, double *number);

#endif
