/* Shortens chains of bitcasts and conversions.
 *
 *     uint(int(u) + 1)    ->    u + 1
 *
 * Most integer operations take and give either signedness, so the casts around them do nothing.
 */
#include "reduce/algebra.h"

#include "analysis/constant/float_bits.h"
#include "analysis/range/comparisons.h"

/* Signedness says how a relaxed integer is extended. NonUniform has to stay on the operand. */
static bool keeps_its_type(const Module *module, InstId id) {
    return is_relaxed(module, id) || has_pinned_decorations(module, id);
}

InstId drop_sign_casts(Match *match, uint32_t first_operand) {
    Module *module = match->module;
    const Inst *root = inst_at(module, match->root);
    InstId answer = NO_INST;
    for (uint32_t position = first_operand; position < root->operand_count; position++) {
        InstId value = operand_of(module, root, position);
        if (opcode_of(module, value) != OpBitcast) continue;
        InstId source = without_sign_cast(module, value);
        if (source == value || keeps_its_type(module, value) || keeps_its_type(module, source) ||
            is_relaxed(module, match->root))
            continue;
        /* Some drivers extend a narrow index by its type, although SPIR-V reads every index as signed. */
        if (first_operand && type_of(module, value)->width < 32) continue;
        set_operand(module, match->root, position, source);
        answer = match->root;
    }
    return answer;
}

static bool gives_either_signedness(Opcode opcode) {
    switch (opcode) {
    case OpSNegate:
    case OpIAdd:
    case OpISub:
    case OpIMul:
    case OpSDiv:
    case OpSRem:
    case OpSMod:
    case OpNot:
    case OpBitwiseAnd:
    case OpBitwiseOr:
    case OpBitwiseXor:
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
    case OpBitCount:
    case OpSConvert:
    case OpConvertFToS: return true;
    default: return false;
    }
}

InstId fold_bitcast(Match *match) {
    Module *module = match->module;
    InstId root = match->root, source = sole_operand(module, root);
    const Inst *inner = inst_at(module, source);
    if (is_relaxed(module, root) || is_relaxed(module, source) || has_other_decorations(module, root) ||
        has_other_decorations(module, source))
        return NO_INST;
    if (inner->opcode == OpBitcast)
        return COMMIT_MATCH(match, 0, root, source) ? replace_root(match, sole_operand(module, source))
                                                    : NO_INST;
    if (inner->opcode == OpUndef && can_be_constant(type_of(module, root)))
        return make_undef(module, type_id_of(module, root));
    if (!gives_either_signedness((Opcode)inner->opcode) || without_sign_cast(module, root) != source ||
        !dies_with(module, source, root) || !COMMIT_MATCH(match, 0, root, source))
        return NO_INST;
    InstForm form = form_of(module, source);
    return rewrite_root(match, form.opcode, form.operands, form.operand_count);
}

InstId fold_integer_conversion(Match *match) {
    const Module *module = match->module;
    InstId root = match->root, middle = sole_operand(module, root);
    Opcode outer = opcode_of(module, root), inner = opcode_of(module, middle);
    if (inner != OpUConvert && inner != OpSConvert) return drop_sign_casts(match, 0);
    InstId source = sole_operand(module, middle);
    uint32_t from = type_of(module, source)->width, via = type_of(module, middle)->width;
    uint32_t to = type_of(module, root)->width;

    /* Cutting bits off and then extending loses them. A sign that is extended and then padded is no cast. */
    if (to > via && (via < from || (inner == OpSConvert && outer == OpUConvert))) return NO_INST;
    Opcode opcode = to > from ? inner : outer;
    if (to != from && opcode == OpUConvert && type_of(module, root)->is_signed) return NO_INST;
    if (!COMMIT_MATCH(match, 0, root, middle)) return NO_INST;
    return to == from ? replace_root(match, source) : REWRITE_ROOT(match, opcode, source);
}

/* Widening is exact, so what follows it may as well start from the narrow value. */
InstId fold_float_conversion(Match *match) {
    const Module *module = match->module;
    InstId root = match->root, middle = sole_operand(module, root);
    if (opcode_of(module, middle) != OpFConvert) return NO_INST;
    InstId source = sole_operand(module, middle);
    if (type_of(module, source)->width > type_of(module, middle)->width ||
        !COMMIT_MATCH(match, MAY_ASSUME_IEEE, root, middle))
        return NO_INST;
    return type_id_of(module, source) == type_id_of(module, root) ? source
                                                                  : REWRITE_ROOT(match, OpFConvert, source);
}
