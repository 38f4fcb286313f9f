/* Floats with error bounds: interval arithmetic around the value that the interpreter computes. */
#ifndef INTERPRETER_REAL_H
#define INTERPRETER_REAL_H

#include "machine.h"

typedef struct {
    double value, error;
    uint8_t flags;
} Real;

/* What an operation rounds to, and what the optimizer was allowed to do to it. */
typedef struct {
    uint32_t width;
    FloatRules rules;
    bool may_be_half; /* The original leaves it to the device whether the steps on the way take 16 bits. */
} Format;

static inline Format format_of(const Machine *m, const Type *type) {
    return (Format){.width = type->width, .rules = m->trace->options.floats};
}
static inline Real exactly(double value) { return (Real){.value = value}; }

double decode_float(uint64_t bits, uint32_t width);
uint64_t encode_float(double value, uint32_t width); /* Rounds to the nearest, and ties to even. */
static inline double round_to_width(double value, uint32_t width) {
    return decode_float(encode_float(value, width), width);
}
Real to_real(Cell cell, uint32_t width);
Cell from_real(Real real, uint32_t width);

/* These apply an operation to as many of the operands as it takes. */
uint32_t real_arity(uint32_t operation); /* 0 if it is no function from floats to a float. */
Real real_apply(Format format, uint32_t operation, const Real operands[3]);
Real real_unary(Format format, uint32_t operation, Real a);
Real real_binary(Format format, uint32_t operation, Real a, Real b);

Real real_round(Format format, Real real); /* To the format's width. */
Real real_widen(Format format, Real real, double magnitude, double ulps);

/* The sum of products, whose order is the device's choice. */
Real real_dot(Format format, const Real *a, const Real *b, uint32_t count);

/* Whether a correct optimizer may change how the two compare. */
bool is_too_close(Format format, Real a, Real b);

/* The bits of a float, as an integer. */
static inline Cell bits_of(Cell cell) {
    return integer_cell(cell.bits, cell.flags | (cell.error > 0 || cell.flags & SIGNLESS ? VAGUE : 0u));
}

#endif
