#include "tool/check/quantile.h"

#include <math.h>
#include <stdlib.h>

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double quantile(double *numbers, uint32_t count, double share) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    double place = share * (count - 1), below = numbers[(size_t)floor(place)];
    return below + (place - floor(place)) * (numbers[(size_t)ceil(place)] - below);
}
