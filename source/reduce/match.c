#include "reduce/match.h"

#include "analysis/constant/float_bits.h"
#include "analysis/module/nan_tests.h"
#include "analysis/range/comparisons.h"

/* All that RelaxedPrecision promises: floats from 2^-14 to 2^14, and integers of 16 bits. */
enum { RELAXED_FLOAT_LIMIT = 1 << 14, RELAXED_WIDTH = 16 };

Kind kind_of_constant(const Module *module, InstId id) {
    const Type *type = type_of(module, id);
    uint64_t lanes[MAX_LANES], bits;
    if (!scalar_constant(module, id, &bits)) {
        if (!constant_lanes(module, id, lanes)) return opcode_of(module, id);
        bits = lanes[0];
        for (uint32_t lane = 1; lane < type->lanes; lane++)
            if (lanes[lane] != bits) return KIND_CONSTANT;
    }
    if (!bits) return KIND_ZERO;
    uint32_t width = type->width;
    if (type->scalar_kind != TYPE_FLOAT)
        return bits == 1 ? KIND_ONE : bits == width_mask(width) ? KIND_MINUS_ONE : KIND_CONSTANT;
    uint64_t sign = sign_bit(width), one = float_infinity(width) & ~(sign >> 1);
    return bits == one            ? KIND_ONE
           : bits == (sign | one) ? KIND_MINUS_ONE
           : bits == sign         ? KIND_MINUS_ZERO
                                  : KIND_CONSTANT;
}

bool is_same_value(const Module *module, InstId a, InstId b) {
    if (without_sign_cast(module, a) == without_sign_cast(module, b)) return true;
    uint64_t a_lanes[MAX_LANES], b_lanes[MAX_LANES];
    const Type *a_type = type_of(module, a), *b_type = type_of(module, b);
    return is_constant(module, a) && a_type->lanes == b_type->lanes && a_type->width == b_type->width &&
           constant_lanes(module, a, a_lanes) && constant_lanes(module, b, b_lanes) &&
           !memcmp(a_lanes, b_lanes, a_type->lanes * sizeof *a_lanes);
}

static bool is_computable(const Type *type) { return type->width && can_be_constant(type); }

bool commit_match(Match *match, FloatFreedoms needed, const InstId *matched, uint32_t count) {
    const Module *module = match->module;
    uint16_t flags = inherited_decorations(module, match->root, AS_CARRIER);
    for (uint32_t i = 0; i < count; i++) {
        const Inst *inst = inst_at(module, matched[i]);
        if (has_other_decorations(module, matched[i]) ||
            !is_computable(type_of(module, operand_of(module, inst, 0))) ||
            (inst->opcode != OpSelect && !is_computable(type_at(module, inst->type))) ||
            (needed && !has_float_freedoms(module, matched[i], needed)))
            return false;
        flags = fused_decorations(module, flags, matched[i]);
    }
    if (needed & (MAY_IGNORE_NAN | MAY_IGNORE_INFINITY) && tests_for_nan(match->reduction->function))
        return false;
    match->reduction->builder.flags = flags;
    return true;
}

/* Other integers may lose their high bits, because the low bits of the result stay the same. */
static bool fits_relaxed_precision(const Module *module, InstId value, bool is_shift_amount) {
    const Type *type = type_of(module, value);
    uint64_t lanes[MAX_LANES];
    if (!is_constant(module, value) || !constant_lanes(module, value, lanes)) return true;
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        if (is_shift_amount && lanes[lane] >= RELAXED_WIDTH) return false;
        uint64_t bits = type->scalar_kind == TYPE_FLOAT ? float_magnitude(lanes[lane], type->width) : 0;
        double magnitude = bits ? decode_float(bits, type->width) : 1;
        if (magnitude > RELAXED_FLOAT_LIMIT || magnitude * RELAXED_FLOAT_LIMIT < 1) return false;
    }
    return true;
}

/* Two constants that each fit a relaxed precision may be joined into one that does not. */
static void keep_constants_in_range(Match *match, Opcode opcode, const InstId *operands, uint32_t count) {
    Builder *builder = &match->reduction->builder;
    for (uint32_t i = 0; i < count && builds_relaxed(builder); i++) {
        bool shifts =
            opcode == OpShiftLeftLogical || opcode == OpShiftRightLogical || opcode == OpShiftRightArithmetic;
        if (!fits_relaxed_precision(match->module, operands[i], shifts && i == 1))
            build_at_full_precision(builder);
    }
}

InstId build_part(Match *match, Opcode opcode, TypeId type, const InstId *operands, uint32_t count) {
    /* The part is reduced as it is built, perhaps with this very match. */
    InstId root = match->root;
    keep_constants_in_range(match, opcode, operands, count);
    InstId part = build(&match->reduction->builder, &(InstForm){opcode, type, operands, count, NULL, 0});
    begin_match(match, root);
    return part;
}

InstId rewrite_root(Match *match, Opcode opcode, const InstId *operands, uint32_t count) {
    Inst *root = inst_at(match->module, match->root);
    keep_constants_in_range(match, opcode, operands, count);
    rewrite_inst(match->module, match->root, &(InstForm){opcode, root->type, operands, count, NULL, 0});
    root->flags = match->reduction->builder.flags;
    return match->root;
}

InstId replace_root(Match *match, InstId value) {
    const Module *module = match->module;
    return type_id_of(module, value) == type_id_of(module, match->root)
               ? value
               : REWRITE_ROOT(match, OpBitcast, value);
}
