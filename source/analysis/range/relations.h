/* How two numbers may stand to each other, as a set of outcomes. A compare is the set for which it is true,
 * so negating, joining and deciding compares of the same two values are operations on bits.
 *
 * Two integers have a signed and an unsigned order, which makes five outcomes. Two floats have four.
 */
#ifndef HONE_ANALYSIS_RANGE_RELATIONS_H
#define HONE_ANALYSIS_RANGE_RELATIONS_H

#include "grammar/grammar.h"
#include "support/bits.h"

typedef uint32_t Relation;

enum {
    EQUAL = 1 << 0,
    LESS = 1 << 1, /* for integers, in both orders */
    GREATER = 1 << 2,
    ONLY_SIGNED_LESS = 1 << 3, /* and so greater when read as unsigned */
    ONLY_UNSIGNED_LESS = 1 << 4,
    UNORDERED = 1 << 5,

    SIGNED_LESS = LESS | ONLY_SIGNED_LESS,
    SIGNED_GREATER = GREATER | ONLY_UNSIGNED_LESS,
    UNSIGNED_LESS = LESS | ONLY_UNSIGNED_LESS,
    UNSIGNED_GREATER = GREATER | ONLY_SIGNED_LESS,
    ANY_INTEGER_RELATION = EQUAL | SIGNED_LESS | SIGNED_GREATER,
    ANY_FLOAT_RELATION = EQUAL | LESS | GREATER | UNORDERED
};

static inline bool is_integer_compare(Opcode opcode) {
    return opcode >= OpIEqual && opcode <= OpSLessThanEqual;
}

static inline bool is_float_compare(Opcode opcode) {
    return opcode >= OpFOrdEqual && opcode <= OpFUnordGreaterThanEqual;
}

static inline bool is_compare(Opcode opcode) {
    return is_integer_compare(opcode) || is_float_compare(opcode);
}

/* These two take a compare. */
Relation relation_tested_by(Opcode opcode);

static inline Relation all_outcomes_of(Opcode opcode) {
    return is_float_compare(opcode) ? ANY_FLOAT_RELATION : ANY_INTEGER_RELATION;
}

/* The compare that tests just this relation, among those like `example`; OpNop if there is none. */
Opcode compare_that_tests(Relation relation, Opcode example);

/* The relation of b to a, from that of a to b. */
Relation mirror_relation(Relation relation);
/* The relation of a to c, from those of a to b and of b to c. */
Relation chain_relations(Relation first, Relation second, Relation all_outcomes);

Relation relate_integers(uint64_t left, uint64_t right, uint32_t width);
/* A denormal may count as zero, so there can be two outcomes. */
Relation relate_floats(uint64_t left, uint64_t right, uint32_t width);

#endif
