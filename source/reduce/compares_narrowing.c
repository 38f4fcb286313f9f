/* Removes or cheapens operations whose operands' ranges leave them little to do.
 *
 *     (x >> 24) & 255    ->    x >> 24
 *     min(x % 4, 7)      ->    x % 4
 *     (x & 63) / 8       ->    (x & 63) >> 3
 */
#include "reduce/compares.h"

static InstId use_instead(Match *match, InstId value) {
    return COMMIT_MATCH(match, 0, match->root) ? replace_root(match, value) : NO_INST;
}

static InstId apply_instead(Match *match, Opcode opcode, InstId left, InstId right) {
    return COMMIT_MATCH(match, 0, match->root) ? REWRITE_ROOT(match, opcode, left, right) : NO_INST;
}

static InstId make_result(const Match *match, uint64_t bits) {
    return make_splat(match->module, type_id_of(match->module, match->root), bits);
}

/* The bits in which `and` or `or` with a value of this range may change the other operand. */
static uint64_t bits_forced(Opcode opcode, const Range *range) {
    return width_mask(range->width) & ~(opcode == OpBitwiseAnd ? range->ones : range->zeros);
}

static InstId narrow_mask(Compares *compares, const InstId *values, const Range *ranges) {
    Match *match = &compares->match;
    const Module *module = match->module;
    Opcode opcode = opcode_of(module, match->root);
    for (uint32_t side = 0; side < 2; side++) {
        uint64_t already = opcode == OpBitwiseAnd ? ranges[side].zeros : ranges[side].ones;
        if (!(bits_forced(opcode, &ranges[!side]) & ~already)) return use_instead(match, values[side]);

        /* (x | y) & mask, where the mask clears all of y: a field that was packed is taken out again. */
        InstId packed = values[side];
        Opcode packing = opcode_of(module, packed);
        if (opcode != OpBitwiseAnd ||
            (packing != OpBitwiseOr && packing != OpBitwiseXor && packing != OpIAdd))
            continue;
        uint64_t read = bits_forced(OpBitwiseOr, &ranges[!side]);
        if (packing == OpIAdd) read = width_mask(bit_length(read));
        for (uint32_t part = 0; part < 2; part++)
            if (!(read & ~range_of(compares->ranges, operand(module, packed, part)).zeros))
                return apply_instead(match, opcode, operand(module, packed, !part), values[!side]);
    }
    return NO_INST;
}

static InstId narrow_division(Match *match, const InstId *values, const Range *ranges) {
    Opcode opcode = opcode_of(match->module, match->root);
    bool is_signed = opcode != OpUDiv && opcode != OpUMod, is_quotient = opcode == OpUDiv || opcode == OpSDiv;
    if (is_signed && (ranges[0].signed_min < 0 || ranges[1].signed_min < 0)) return NO_INST;
    uint64_t divisor = ranges[1].unsigned_min;
    if (!is_quotient && ranges[0].unsigned_max < divisor) return use_instead(match, values[0]);
    if (!is_single_value(&ranges[1]) || !is_power_of_two(divisor) ||
        must_stay_legacy(match->module, match->root))
        return NO_INST;
    return is_quotient ? apply_instead(match, OpShiftRightLogical, values[0],
                                       make_result(match, trailing_zeros(divisor)))
                       : apply_instead(match, OpBitwiseAnd, values[0], make_result(match, divisor - 1));
}

static bool is_at_most(const Range *left, const Range *right, bool is_signed) {
    return !(relate_ranges(left, right) & (is_signed ? SIGNED_GREATER : UNSIGNED_GREATER));
}

static InstId narrow_extreme(Compares *compares, const InstId *values) {
    Match *match = &compares->match;
    Opcode opcode = opcode_of(match->module, match->root);
    bool is_signed = opcode == GlslSMin || opcode == GlslSMax,
         is_max = opcode == GlslUMax || opcode == GlslSMax;
    Comparison order = {values[0], values[1], 0, ANY_INTEGER_RELATION};
    Relation possible = outcomes_in_block(compares->conditions, match->reduction->block, &order);
    if (!(possible & (is_signed ? SIGNED_GREATER : UNSIGNED_GREATER)))
        return use_instead(match, values[is_max]);
    if (!(possible & (is_signed ? SIGNED_LESS : UNSIGNED_LESS))) return use_instead(match, values[!is_max]);
    return NO_INST;
}

/* Where the bounds cross, the result is undefined and any answer will do. */
static InstId narrow_clamp(Match *match, const InstId *values, const Range *ranges) {
    bool is_signed = opcode_of(match->module, match->root) == GlslSClamp;
    if (is_at_most(&ranges[1], &ranges[0], is_signed))
        return apply_instead(match, is_signed ? GlslSMin : GlslUMin, values[0], values[2]);
    if (is_at_most(&ranges[0], &ranges[2], is_signed))
        return apply_instead(match, is_signed ? GlslSMax : GlslUMax, values[0], values[1]);
    return NO_INST;
}

/* Ranges cost time, and little comes of a mask, a shift or a division unless one side is a constant. */
static bool is_promising(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if (OPCODE_INFO[opcode].set == SET_GLSL) return true;
    return is_constant(module, right_operand(module, id)) ||
           (is_commutative(opcode) && is_constant(module, left_operand(module, id)));
}

/* These are many and cheap, so the branches around them are not worth asking. */
static bool is_bitwise(Opcode opcode) {
    return opcode == OpBitwiseAnd || opcode == OpBitwiseOr || opcode == OpShiftRightLogical ||
           opcode == OpShiftRightArithmetic;
}

InstId narrow_operation(Compares *compares) {
    Match *match = &compares->match;
    const Module *module = match->module;
    InstId root = match->root, values[MAX_RANGE_OPERANDS] = {NO_INST};
    const Type *type = type_of(module, root);
    if (!is_promising(module, root) || type->scalar_kind != TYPE_INT || !can_derive_range(module, root))
        return NO_INST;
    Opcode opcode = opcode_of(module, root);
    Range ranges[MAX_RANGE_OPERANDS] = {{0}};
    FOR_EACH_OPERAND (value, module, inst_at(module, root)) {
        values[value_position] = value;
        ranges[value_position] =
            is_bitwise(opcode) ? range_of(compares->ranges, value) : range_here(compares, value);
    }
    Range result = operation_range(opcode, type->width, ranges);
    if (is_single_value(&result)) return make_result(match, result.unsigned_min);
    switch (opcode) {
    case OpBitwiseAnd:
    case OpBitwiseOr: return narrow_mask(compares, values, ranges);
    case OpShiftRightLogical:
    case OpShiftRightArithmetic: return NO_INST;
    case GlslUMin:
    case GlslUMax:
    case GlslSMin:
    case GlslSMax: return narrow_extreme(compares, values);
    case GlslUClamp:
    case GlslSClamp: return narrow_clamp(match, values, ranges);
    case GlslSAbs: return ranges[0].signed_min >= 0 ? use_instead(match, values[0]) : NO_INST;
    default: return narrow_division(match, values, ranges);
    }
}
