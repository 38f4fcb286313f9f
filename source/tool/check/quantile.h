/* The statistic that `time` and `tune` share. */
#ifndef HONE_TOOL_CHECK_QUANTILE_H
#define HONE_TOOL_CHECK_QUANTILE_H

#include <stdint.h>

/* Sorts the numbers, of which there must be some. */
double quantile(double *numbers, uint32_t count, double share);

#endif
