/* What the passes that rewrite integer divisions share. */
#ifndef HONE_PASS_VALUES_DIVISIONS_H
#define HONE_PASS_VALUES_DIVISIONS_H

#include "analysis/loop/enumeration.h"
#include "ir/ir.h"

static inline bool is_signed_division(Opcode opcode) {
    return opcode == OpSDiv || opcode == OpSRem || opcode == OpSMod;
}

/* Remainders count too. */
static inline bool is_integer_division(Opcode opcode) {
    return opcode == OpUDiv || opcode == OpUMod || is_signed_division(opcode);
}

/* A driver turns a division by a constant into a product by itself, specialized ones and their formulas too.
 */
static inline bool has_run_time_divisor(const Module *module, InstId division) {
    return is_run_time_value(module, right_operand(module, division));
}

/* May unsigned code take its place? */
bool can_rewrite_division(const Module *module, InstId division);

typedef struct QuotientAndRemainder {
    InstId quotient, remainder;
} QuotientAndRemainder;

/* These take and give unsigned values. */
InstId build_remainder(Builder *builder, InstId dividend, InstId divisor, InstId quotient);
QuotientAndRemainder build_division(Builder *builder, InstId dividend, InstId divisor);

/* The divisor as an unsigned value, or 1 where it is 0: for a division that runs where the old one may not.
 */
InstId build_safe_divisor(Builder *builder, Ranges *ranges, InstId divisor);

/* By the one of the two that it computes. */
void replace_division(Module *module, InstId division, QuotientAndRemainder result);

#endif
