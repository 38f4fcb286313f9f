/* Stands in for glibc's math library, and loads it when a constant first has to be folded with it.
 *
 * Loading it takes about as long as optimizing a small shader, and few of them need it. The results are its
 * own, so the program and the library give the same bytes. A function that is missing here is linked as
 * usual.
 */
#include "tool/common/platform.h"

#include <gnu/lib-names.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef _Atomic(AnyFunction *) Slot;

static AnyFunction *math_function(Slot *slot, const char *name) {
    AnyFunction *function = *slot;
    if (function) return function;
    void *library = load_library(LIBM_SO);
    function = library ? find_function(library, name) : NULL;
    *slot = function;
    if (function) return function;
    (void)fprintf(stderr, "error: cannot load %s from " LIBM_SO "\n", name);
    _Exit(EXIT_FAILURE);
}

#define UNARY(name)                                                                                          \
    double name(double x) {                                                                                  \
        static Slot slot;                                                                                    \
        return ((double (*)(double))math_function(&slot, #name))(x);                                         \
    }

#define BINARY(name)                                                                                         \
    double name(double x, double y) {                                                                        \
        static Slot slot;                                                                                    \
        return ((double (*)(double, double))math_function(&slot, #name))(x, y);                              \
    }

/* clang-format off */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
UNARY(ceil) UNARY(floor) UNARY(trunc) UNARY(nearbyint) BINARY(fmin) BINARY(fmax) BINARY(fmod)
UNARY(sqrt) BINARY(pow) UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) BINARY(atan2)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
    /* clang-format on */
