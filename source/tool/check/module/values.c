#include "tool/check/module/values.h"

#include "support/bits.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

typedef struct ScalarInfo {
    uint32_t size;
    uint32_t perturb_steps; /* in units of the last place */
    double tolerance;       /* relative: the last third of the significand */
    double least_normal;    /* a device may flush anything smaller to zero */
} ScalarInfo;

static const ScalarInfo SCALARS[] = {
    [SCALAR_PADDING] = {.size = 1},
    [SCALAR_INT8] = {.size = 1},
    [SCALAR_INT16] = {.size = 2},
    [SCALAR_INT32] = {.size = 4},
    [SCALAR_INT64] = {.size = 8},
    [SCALAR_FLOAT16] = {2, 1, 0x1p-8, 0x1p-14},
    [SCALAR_FLOAT32] = {4, 8, 0x1p-16, 0x1p-126},
    [SCALAR_FLOAT64] = {8, 8, 0x1p-36, 0x1p-1022},
    [SCALAR_NORM8] = {.size = 1},
    [SCALAR_NORM16] = {.size = 2},
};

Scalar scalar_of_type(Instruction type) {
    bool is_ieee = type.opcode == OpTypeFloat && type.count <= FLOAT_ENCODING;
    switch (word_of(type, SCALAR_WIDTH)) {
    case 8: return SCALAR_INT8;
    case 16: return is_ieee ? SCALAR_FLOAT16 : SCALAR_INT16;
    case 64: return is_ieee ? SCALAR_FLOAT64 : SCALAR_INT64;
    default: return is_ieee ? SCALAR_FLOAT32 : SCALAR_INT32;
    }
}

uint32_t scalar_size(Scalar scalar) { return SCALARS[scalar].size; }

uint64_t load_scalar(const uint8_t *bytes, Scalar scalar) {
    uint64_t bits = 0;
    for (uint32_t i = scalar_size(scalar); i-- > 0;) bits = bits << 8 | bytes[i];
    return bits;
}

void store_scalar(uint8_t *bytes, Scalar scalar, uint64_t bits) {
    for (uint32_t i = 0; i < scalar_size(scalar); i++) bytes[i] = (uint8_t)(bits >> 8 * i);
}

typedef union FloatBits {
    float narrow;
    double wide;
    uint32_t narrow_bits;
    uint64_t wide_bits;
} FloatBits;

double float_value(Scalar scalar, uint64_t bits) {
    if (scalar == SCALAR_FLOAT64) return (FloatBits){.wide_bits = bits}.wide;
    if (scalar == SCALAR_FLOAT32) return (FloatBits){.narrow_bits = (uint32_t)bits}.narrow;
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023), sign = bits & 0x8000 ? -1 : 1;
    if (exponent == 31) return fraction > 0 ? NAN : sign * INFINITY;
    return sign * (exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24));
}

uint64_t float_bits(Scalar scalar, double value) {
    if (scalar == SCALAR_FLOAT64) return (FloatBits){.wide = value}.wide_bits;
    if (scalar == SCALAR_FLOAT32) return (FloatBits){.narrow = (float)value}.narrow_bits;
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value)) return 0x7e00;
    if (fabs(value) >= 65520) return sign | 0x7c00;
    int exponent = ilogb(fmax(fabs(value), 0x1p-14));
    return sign | (((uint64_t)(exponent + 14) << 10) + (uint64_t)rint(ldexp(fabs(value), 10 - exponent)));
}

static bool parse_integer(const char *text, char **end, uint32_t width, uint64_t *bits) {
    errno = 0;
    *bits = strtoull(text, end, strcspn(text, "xX") < strcspn(text, ",") ? 16 : 10);
    bool fits = text[0] == '-' ? 0 - *bits <= sign_bit(width) : *bits <= width_mask(width);
    *bits &= width_mask(width);
    return fits && errno == 0;
}

/* A pattern that is too long gives its low bits. */
static bool parse_raw_bits(const char *text, char **end, uint32_t width, uint64_t *bits) {
    bool is_pattern = parse_integer(text + strlen("bits"), end, 64, bits);
    *bits &= width_mask(width);
    return is_pattern;
}

uint64_t parse_value(Context *context, Scalar scalar, const char **text) {
    const char *start = *text;
    size_t length = strcspn(start, ",");
    *text += length + (start[length] == ',');
    if (length == strlen("true") && strncmp(start, "true", length) == 0) return 1;
    if (length == strlen("false") && strncmp(start, "false", length) == 0) return 0;
    char *end = NULL;
    uint64_t bits = 0;
    bool fits = true;
    if (strncmp(start, "bits0x", strlen("bits0x")) == 0)
        fits = parse_raw_bits(start, &end, 8 * scalar_size(scalar), &bits);
    else if (is_float(scalar))
        bits = float_bits(scalar, strtod(start, &end));
    else
        fits = parse_integer(start, &end, 8 * scalar_size(scalar), &bits);
    if (!fits || !length || end != start + length)
        fail(context, FAILURE_INVALID, "'%.*s' is not a %u-bit %s", (int)length, start,
             8 * scalar_size(scalar), is_float(scalar) ? "float" : "integer");
    return bits;
}

/* SplitMix64. */
uint64_t next_random(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

const Distribution *distribution_of_round(uint32_t round, uint32_t rounds) {
    static const Distribution ORDINARY[] = {
        {4, 0, 1, 0, 0}, {8, -1, 1, 0, 0}, {64, -4, 4, 1, 0}, {3, -0.25, 1.25, 4, 0}};
    static const Distribution EDGES[] = {
        {8, -1, 1, 0, 4}, {256, -16, 16, 0, 7}, {6, 0, 2, 0, 1}, {32, -2, 2, 1, 2}};
    if (!is_edge_round(round, rounds)) return &ORDINARY[round % COUNT_OF(ORDINARY)];
    return &EDGES[(round - (rounds + 1) / 2) % COUNT_OF(EDGES)];
}

static uint64_t edge_integer(Random *random, uint32_t width) {
    uint64_t power = UINT64_C(1) << next_random(random) % width, any = next_random(random);
    uint64_t least = sign_bit(width), small = any % 8;
    const uint64_t edges[] = {0,         1,         UINT64_MAX,    least,     least - 1, power,
                              power - 1, power + 1, least + small, 0 - power, 0 - small, any};
    return edges[next_random(random) % COUNT_OF(edges)];
}

/* Vulkan lets a compiler assume that there is no NaN or infinity, so neither is ever an input. */
static double edge_float(Random *random) {
    double power = ldexp(1, (int)(next_random(random) % 13) - 6);
    const double edges[] = {0, 1, -1, 0.5, 2, 3, power, -power};
    return edges[next_random(random) % COUNT_OF(edges)];
}

uint64_t draw_scalar(Random *random, Scalar scalar, const Distribution *distribution) {
    uint64_t bits = next_random(random);
    bool is_edge = bits % 8 < distribution->edges_in_eight,
         is_zero = bits / 8 % 8 < distribution->zeros_in_eight;
    if (scalar == SCALAR_NORM8 || scalar == SCALAR_NORM16) return bits;
    if (is_float(scalar)) {
        double ordinary = distribution->least +
                          (distribution->greatest - distribution->least) * 0x1p-53 * (double)(bits >> 11);
        return float_bits(scalar, is_edge ? edge_float(random) : ordinary);
    }
    if (is_edge) return edge_integer(random, 8 * scalar_size(scalar));
    return is_zero ? 0 : (bits >> 32) % distribution->integer_limit;
}

uint64_t perturb_scalar(Random *random, Scalar scalar, uint64_t bits) {
    if (!is_float(scalar) || (bits & 0xff) == 0) return bits;
    uint64_t steps = SCALARS[scalar].perturb_steps;
    return bits + next_random(random) % (2 * steps + 1) - steps;
}

double distance_between(Scalar scalar, uint64_t a, uint64_t b) {
    if (a == b) return 0;
    if (is_float(scalar)) {
        double distance = fabs(float_value(scalar, a) - float_value(scalar, b));
        return isnan(distance) ? INFINITY : distance;
    }
    return scalar == SCALAR_NORM8 || scalar == SCALAR_NORM16 ? fabs((double)a - (double)b) : INFINITY;
}

double rounding_allowance(Scalar scalar, uint64_t bits) {
    if (!is_float(scalar)) return scalar == SCALAR_NORM8 || scalar == SCALAR_NORM16;
    return fabs(float_value(scalar, bits)) * SCALARS[scalar].tolerance + SCALARS[scalar].least_normal;
}
