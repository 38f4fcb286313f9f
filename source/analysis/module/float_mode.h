/* What may be done to a float instruction. This is the one place that reads Settings.float_mode,
 * NoContraction, Invariant, FPFastMathMode and the float controls. */
#ifndef HONE_ANALYSIS_MODULE_FLOAT_MODE_H
#define HONE_ANALYSIS_MODULE_FLOAT_MODE_H

#include "ir/core/inst.h"

typedef uint32_t FloatFreedoms;

enum {
    MAY_ASSUME_IEEE = 1 << 0, /* it rounds to nearest, and need not flush: exact identities hold */
    MAY_IGNORE_NAN = 1 << 1,
    MAY_IGNORE_INFINITY = 1 << 2,
    MAY_IGNORE_ZERO_SIGN = 1 << 3,
    MAY_APPROXIMATE = 1 << 4, /* a constant sine or dot product need not have the device's own last bits */
    MAY_REASSOCIATE = 1 << 5, /* what holds for real numbers may be used */
    MAY_USE_RECIPROCAL = 1 << 6,
    /* A constant quotient may be rounded correctly, although the device may be some units off. */
    MAY_ROUND_BETTER = 1 << 7
};

/* A rewrite needs its freedoms from every instruction that it looks through. NO_INST stands for one with no
 * decorations. */
FloatFreedoms float_freedoms(const Module *module, InstId id);

static inline bool has_float_freedoms(const Module *module, InstId id, FloatFreedoms needed) {
    return (float_freedoms(module, id) & needed) == needed;
}

#endif
