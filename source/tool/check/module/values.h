/* Scalars in memory: how they are drawn from a seed, read from text and told apart. */
#ifndef HONE_TOOL_CHECK_MODULE_VALUES_H
#define HONE_TOOL_CHECK_MODULE_VALUES_H

#include "tool/check/module/shader.h"

typedef enum Scalar {
    SCALAR_PADDING, /* a byte at which no scalar starts */
    SCALAR_INT8,
    SCALAR_INT16,
    SCALAR_INT32,
    SCALAR_INT64,
    SCALAR_FLOAT16,
    SCALAR_FLOAT32,
    SCALAR_FLOAT64,
    SCALAR_NORM8, /* a fixed-point channel of an image */
    SCALAR_NORM16
} Scalar;

/* Of an OpTypeInt, an OpTypeFloat or an OpTypeBool. Floats in other encodings than IEEE's count as bits. */
Scalar scalar_of_type(Instruction type);
uint32_t scalar_size(Scalar scalar);
static inline bool is_float(Scalar scalar) { return scalar >= SCALAR_FLOAT16 && scalar <= SCALAR_FLOAT64; }

uint64_t load_scalar(const uint8_t *bytes, Scalar scalar);
void store_scalar(uint8_t *bytes, Scalar scalar, uint64_t bits);
double float_value(Scalar scalar, uint64_t bits);
uint64_t float_bits(Scalar scalar, double value);

/* Reads a number, `true`, `false` or `bits0x3f80`, up to a comma or the end of the text, and moves past it.
 */
uint64_t parse_value(Context *context, Scalar scalar, const char **text);

typedef struct Random {
    uint64_t state;
} Random;

uint64_t next_random(Random *random);

/* What the values of one round look like. */
typedef struct Distribution {
    uint32_t integer_limit;  /* ordinary integers are below it, so that loops end and indexes fit */
    double least, greatest;  /* of ordinary floats */
    uint32_t zeros_in_eight; /* the share of integers that are zero outright */
    uint32_t edges_in_eight; /* the share of all values that are edge values */
} Distribution;

/* The first half of the rounds holds small values. The second half holds edge values. */
const Distribution *distribution_of_round(uint32_t round, uint32_t rounds);
static inline bool is_edge_round(uint32_t round, uint32_t rounds) { return 2 * round >= rounds; }

uint64_t draw_scalar(Random *random, Scalar scalar, const Distribution *distribution);

/* Moves a float by about as much as a few roundings would. Round numbers, which are exact, stay. */
uint64_t perturb_scalar(Random *random, Scalar scalar, uint64_t bits);

/* How far apart two values are: by value for floats, in steps for channels, infinitely for integers. */
double distance_between(Scalar scalar, uint64_t a, uint64_t b);
/* The distance from `bits` that rounding alone explains. */
double rounding_allowance(Scalar scalar, uint64_t bits);

#endif
