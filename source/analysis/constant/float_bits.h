/* The encodings of 16-, 32- and 64-bit floats. A double holds any of their values exactly. Rounding is done
 * in integers, so the host's flushing of denormals and its lack of a half type do not matter. */
#ifndef HONE_ANALYSIS_CONSTANT_FLOAT_BITS_H
#define HONE_ANALYSIS_CONSTANT_FLOAT_BITS_H

#include "math.h"
#include "support/bits.h"

/* The first four are the values of SPIR-V's FPRoundingMode. */
typedef enum Rounding {
    ROUND_TO_NEAREST,
    ROUND_TO_ZERO,
    ROUND_UP,
    ROUND_DOWN,
    ROUND_UNKNOWN /* only an exact result will do */
} Rounding;

static inline uint32_t fraction_width(uint32_t width) { return width == 16 ? 10 : width == 32 ? 23 : 52; }
static inline uint64_t float_magnitude(uint64_t bits, uint32_t width) { return bits & width_mask(width - 1); }

static inline uint64_t float_infinity(uint32_t width) {
    return width_mask(width - 1) & ~width_mask(fraction_width(width));
}

static inline bool is_nan_bits(uint64_t bits, uint32_t width) {
    return float_magnitude(bits, width) > float_infinity(width);
}

static inline bool is_denormal_bits(uint64_t bits, uint32_t width) {
    return float_magnitude(bits, width) && !(bits & float_infinity(width));
}

/* Zero or normal. */
static inline bool is_ordinary_bits(uint64_t bits, uint32_t width) {
    return float_magnitude(bits, width) < float_infinity(width) && !is_denormal_bits(bits, width);
}

double decode_float(uint64_t bits, uint32_t width);

/* These decline a NaN, and a result that is or was rounded from a denormal. */
bool encode_float(double value, uint32_t width, Rounding rounding, uint64_t *bits);
bool encode_integer_as_float(bool is_negative, uint64_t magnitude, uint32_t width, Rounding rounding,
                             uint64_t *bits);

/* Plus or minus a power of two. */
static inline bool is_binary_scale(double value) {
    int exponent;
    return fabs(frexp(value, &exponent)) == 0.5;
}

#endif
