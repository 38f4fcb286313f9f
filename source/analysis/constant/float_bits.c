#include "analysis/constant/float_bits.h"

#include <math.h>
#include <string.h>

static int exponent_bias(uint32_t width) { return width == 16 ? 15 : width == 32 ? 127 : 1023; }

double decode_float(uint64_t bits, uint32_t width) {
    uint32_t fraction = fraction_width(width);
    uint64_t magnitude = float_magnitude(bits, width), sign = bits & sign_bit(width) ? sign_bit(64) : 0;
    if (width < 64 && is_denormal_bits(bits, width))
        return ldexp(sign ? -(double)magnitude : (double)magnitude, 1 - exponent_bias(width) - (int)fraction);
    uint64_t wide = magnitude << (52 - fraction);
    if (magnitude >= float_infinity(width))
        wide |= float_infinity(64);
    else if (magnitude)
        wide += (uint64_t)(exponent_bias(64) - exponent_bias(width)) << 52;
    wide |= sign;
    double value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

/* Rounds significand x 2^exponent. */
static bool encode(bool is_negative, uint64_t significand, int exponent, uint32_t width, Rounding rounding,
                   uint64_t *bits) {
    *bits = is_negative ? sign_bit(width) : 0;
    if (!significand) return true;
    uint32_t length = bit_length(significand), fraction = fraction_width(width);
    int biased = exponent + (int)length - 1 + exponent_bias(width);
    if (biased < 1) return false;

    uint64_t aligned = significand << (64 - length);
    uint64_t kept = aligned >> (63 - fraction), dropped = aligned << (fraction + 1);
    bool rounds_away = rounding == (is_negative ? ROUND_DOWN : ROUND_UP);
    if (rounding == ROUND_TO_NEAREST)
        kept += dropped > sign_bit(64) || (dropped == sign_bit(64) && kept & 1);
    else
        kept += dropped && rounds_away;

    /* The leading one of `kept`, and any carry out of it, add to the exponent. */
    bool overflows = biased > 2 * exponent_bias(width);
    if (!overflows)
        *bits |= ((uint64_t)(biased - 1) << fraction) + kept;
    else
        *bits |= float_infinity(width) - (rounding != ROUND_TO_NEAREST && !rounds_away);
    return rounding != ROUND_UNKNOWN || !(dropped || overflows);
}

bool encode_float(double value, uint32_t width, Rounding rounding, uint64_t *bits) {
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    if (is_nan_bits(wide, 64) || is_denormal_bits(wide, 64)) return false;
    bool is_negative = wide & sign_bit(64);
    uint64_t magnitude = float_magnitude(wide, 64);
    if (magnitude == float_infinity(64)) {
        *bits = float_infinity(width) | (is_negative ? sign_bit(width) : 0);
        return true;
    }
    uint64_t significand = magnitude ? (magnitude & width_mask(52)) | sign_bit(53) : 0;
    return encode(is_negative, significand, (int)(magnitude >> 52) - exponent_bias(64) - 52, width, rounding,
                  bits);
}

bool encode_integer_as_float(bool is_negative, uint64_t magnitude, uint32_t width, Rounding rounding,
                             uint64_t *bits) {
    return encode(is_negative, magnitude, 0, width, rounding, bits);
}
