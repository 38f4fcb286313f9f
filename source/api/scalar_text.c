#include "api/scalar_text.h"

#include "analysis/constant/float_bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 128, LARGEST_EXPONENT = 99999 };

/* 16 for what is no digit. */
static uint32_t digit_value(char letter) {
    if (letter >= '0' && letter <= '9') return (uint32_t)(letter - '0');
    int lower = letter | 0x20;
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : 16;
}

static bool skip_sign(const char **text) {
    bool is_negative = **text == '-';
    if (is_negative || **text == '+') ++*text;
    return is_negative;
}

static uint32_t skip_base(const char **text) {
    if ((*text)[0] != '0' || ((*text)[1] | 0x20) != 'x') return 10;
    *text += 2;
    return 16;
}

static bool parse_digits(const char *text, uint32_t base, uint64_t limit, uint64_t *number) {
    *number = 0;
    do {
        uint32_t digit = digit_value(*text);
        if (digit >= base || digit > limit || *number > (limit - digit) / base) return false;
        *number = *number * base + digit;
    } while (*++text);
    return true;
}

static bool parse_integer(const char *text, bool is_signed, uint32_t width, uint64_t *bits) {
    bool is_negative = skip_sign(&text);
    uint32_t base = skip_base(&text);
    uint64_t limit = is_negative               ? is_signed * sign_bit(width)
                     : is_signed && base == 10 ? width_mask(width - 1)
                                               : width_mask(width);
    if (!parse_digits(text, base, limit, bits)) return false;
    if (is_negative) *bits = (0 - *bits) & width_mask(width);
    return true;
}

/* The point is all that a locale changes, so the C library is given "125e-2" for "1.25". */
static bool spell_without_point(const char *text, char *spelling, size_t capacity) {
    uint32_t base = skip_base(&text);
    char digits[LONGEST_NUMBER], marker = base == 16 ? 'p' : 'e';
    int count = 0, point = -1;
    for (; count < LONGEST_NUMBER && (digit_value(*text) < base || (*text == '.' && point < 0)); text++) {
        if (*text == '.')
            point = count;
        else
            digits[count++] = *text;
    }
    bool has_exponent = (*text | 0x20) == marker;
    if (!count || (!has_exponent && (*text || base == 16))) return false;
    text += has_exponent;
    bool is_negative = skip_sign(&text);
    uint64_t exponent = 0;
    if (has_exponent && !parse_digits(text, 10, LARGEST_EXPONENT, &exponent)) return false;
    int shift = point < 0 ? 0 : (count - point) * (base == 16 ? 4 : 1);
    (void)snprintf(spelling, capacity, "%s%.*s%c%d", base == 16 ? "0x" : "", count, digits, marker,
                   (is_negative ? -(int)exponent : (int)exponent) - shift);
    return true;
}

static uint64_t encode_half(double magnitude) {
    uint64_t bits;
    if (magnitude < 0x1p-14) return (uint64_t)nearbyint(magnitude * 0x1p24);
    return encode_float(magnitude, 16, ROUND_TO_NEAREST, &bits) ? bits : float_infinity(16);
}

static uint64_t encode_spelling(const char *spelling, uint32_t width) {
    union {
        float single;
        double twice;
        uint32_t single_bits;
        uint64_t twice_bits;
    } value;
    if (width == 32) {
        value.single = strtof(spelling, NULL);
        return value.single_bits;
    }
    value.twice = strtod(spelling, NULL);
    return width == 64 ? value.twice_bits : encode_half(value.twice);
}

static bool parse_float(const char *text, uint32_t width, uint64_t *bits) {
    uint64_t sign = skip_sign(&text) ? sign_bit(width) : 0;
    char spelling[LONGEST_NUMBER + 16];
    if (strcmp(text, "inf") == 0 || strcmp(text, "nan") == 0) {
        uint64_t quiet_bit = sign_bit(fraction_width(width));
        *bits = sign | float_infinity(width) | (text[0] == 'n' ? quiet_bit : 0);
        return true;
    }
    if (!spell_without_point(text, spelling, sizeof spelling)) return false;
    *bits = sign | encode_spelling(spelling, width);
    return float_magnitude(*bits, width) < float_infinity(width);
}

static const char RAW_PREFIX[] = "bits0x";

static bool parse_raw_bits(const char *text, const Type *type, uint32_t width, uint64_t *bits) {
    if (!parse_digits(text + strlen(RAW_PREFIX), 16, UINT64_MAX, bits)) return false;
    *bits = type->kind == TYPE_BOOL ? *bits != 0 : *bits & width_mask(width);
    return true;
}

bool parse_scalar(const char *text, const Type *type, uint32_t width, uint64_t *bits) {
    if (strncmp(text, RAW_PREFIX, strlen(RAW_PREFIX)) == 0) return parse_raw_bits(text, type, width, bits);
    switch (type->kind) {
    case TYPE_BOOL:
        *bits = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
        return *bits || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
    case TYPE_INT: return parse_integer(text, type->is_signed, width, bits);
    case TYPE_FLOAT: return parse_float(text, width, bits);
    default: return false;
    }
}

void append_scalar(Text *text, const Type *type, uint32_t width, uint64_t bits) {
    if (type->kind == TYPE_BOOL)
        append_text(text, "bool = %s", bits ? "true" : "false");
    else if (type->kind == TYPE_FLOAT)
        append_text(text, "float%u = %g", width, decode_float(bits, width));
    else if (type->is_signed)
        append_text(text, "int%u = %" PRId64, width, sign_extend(bits, width));
    else if (type->kind == TYPE_INT)
        append_text(text, "uint%u = %" PRIu64, width, bits);
    else
        append_text(text, "%u-bit number = bits0x%" PRIx64, width, bits);
}
