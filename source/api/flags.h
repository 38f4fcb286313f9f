/* Reads one flag into the options. */
#ifndef HONE_API_FLAGS_H
#define HONE_API_FLAGS_H

#include "api/steps.h"

/* Fails by unwinding, and may then have changed the options. */
void apply_flag(Options *options, const char *text);

/* -O or -Os. */
bool is_recipe(const Step *step);

#endif
