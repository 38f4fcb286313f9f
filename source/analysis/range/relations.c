#include "analysis/range/relations.h"

#include "analysis/constant/float_bits.h"

/* SPIR-V numbers its compares in one run. */
#define AT(opcode) [(opcode)-OpIEqual]
static const uint8_t TESTED_RELATIONS[] = {
    AT(OpIEqual) = EQUAL,
    AT(OpINotEqual) = ANY_INTEGER_RELATION & ~EQUAL,
    AT(OpUGreaterThan) = UNSIGNED_GREATER,
    AT(OpSGreaterThan) = SIGNED_GREATER,
    AT(OpUGreaterThanEqual) = UNSIGNED_GREATER | EQUAL,
    AT(OpSGreaterThanEqual) = SIGNED_GREATER | EQUAL,
    AT(OpULessThan) = UNSIGNED_LESS,
    AT(OpSLessThan) = SIGNED_LESS,
    AT(OpULessThanEqual) = UNSIGNED_LESS | EQUAL,
    AT(OpSLessThanEqual) = SIGNED_LESS | EQUAL,
    AT(OpFOrdEqual) = EQUAL,
    AT(OpFUnordEqual) = UNORDERED | EQUAL,
    AT(OpFOrdNotEqual) = LESS | GREATER,
    AT(OpFUnordNotEqual) = UNORDERED | LESS | GREATER,
    AT(OpFOrdLessThan) = LESS,
    AT(OpFUnordLessThan) = UNORDERED | LESS,
    AT(OpFOrdGreaterThan) = GREATER,
    AT(OpFUnordGreaterThan) = UNORDERED | GREATER,
    AT(OpFOrdLessThanEqual) = LESS | EQUAL,
    AT(OpFUnordLessThanEqual) = UNORDERED | LESS | EQUAL,
    AT(OpFOrdGreaterThanEqual) = GREATER | EQUAL,
    AT(OpFUnordGreaterThanEqual) = UNORDERED | GREATER | EQUAL,
};
#undef AT

Relation relation_tested_by(Opcode opcode) { return TESTED_RELATIONS[opcode - OpIEqual]; }

Opcode compare_that_tests(Relation relation, Opcode example) {
    for (Opcode opcode = OpIEqual; is_compare(opcode); opcode++)
        if (relation_tested_by(opcode) == relation && is_float_compare(opcode) == is_float_compare(example))
            return opcode;
    return OpNop;
}

Relation mirror_relation(Relation relation) {
    enum { LOW = LESS | ONLY_SIGNED_LESS, HIGH = GREATER | ONLY_UNSIGNED_LESS };
    return (relation & (EQUAL | UNORDERED)) | (relation & LOW) << 1 | (relation & HIGH) >> 1;
}

Relation chain_relations(Relation first, Relation second, Relation all_outcomes) {
    static const Relation ORDERS[] = {SIGNED_LESS, SIGNED_GREATER, UNSIGNED_LESS, UNSIGNED_GREATER};
    if (first == EQUAL) return second;
    if (second == EQUAL) return first;
    Relation chained = all_outcomes;
    for (uint32_t i = 0; i < 4; i++)
        if (!((first | second) & ~(ORDERS[i] | EQUAL))) chained &= ORDERS[i] | (first & second & EQUAL);
    return chained;
}

Relation relate_integers(uint64_t left, uint64_t right, uint32_t width) {
    if (left == right) return EQUAL;
    if ((left ^ right) & sign_bit(width)) return left < right ? ONLY_UNSIGNED_LESS : ONLY_SIGNED_LESS;
    return left < right ? LESS : GREATER;
}

/* An integer that is ordered as the float is. */
static int64_t rank_of_float(uint64_t bits, uint32_t width) {
    int64_t magnitude = (int64_t)float_magnitude(bits, width);
    return bits & sign_bit(width) ? -magnitude : magnitude;
}

static Relation relate_ranks(int64_t left, int64_t right) {
    return left == right ? EQUAL : left < right ? LESS : GREATER;
}

Relation relate_floats(uint64_t left, uint64_t right, uint32_t width) {
    if (is_nan_bits(left, width) || is_nan_bits(right, width)) return UNORDERED;
    int64_t a = rank_of_float(left, width), b = rank_of_float(right, width);
    return relate_ranks(a, b) |
           relate_ranks(is_denormal_bits(left, width) ? 0 : a, is_denormal_bits(right, width) ? 0 : b);
}
