/* Evaluates instructions whose operands are constants, or a choice between constants.
 *
 *     max(2.0 * 3.0, 1.0)    ->    6.0            float(c ? 1 : 0) * 2.0    ->    c ? 2.0 : 0.0
 */
#include "reduce/reducers.h"

#include "analysis/constant/evaluate.h"
#include "ir/core/shape_rules.h"

enum { MAX_FOLDED_PHI_INPUTS = 8 };

/* As if `constant` stood wherever `choice` does. */
static bool evaluate_with(const Module *module, InstId id, InstId choice, InstId constant, Constant *result) {
    const Inst *inst = inst_at(module, id);
    Constant operands[MAX_EVALUATED_OPERANDS];
    if (inst->operand_count > MAX_EVALUATED_OPERANDS) return false;
    FOR_EACH_OPERAND (value, module, inst)
        if (!read_constant(module, value == choice ? constant : value, &operands[value_position]))
            return false;
    return evaluate(module, id, operands, result);
}

NEVER_INLINE static InstId fold_constants(Module *module, InstId id) {
    Constant result;
    InstId constant =
        evaluate_with(module, id, NO_INST, NO_INST, &result) ? make_constant(module, &result) : NO_INST;
    /* The evaluator has honoured its decorations, so the constant need not have them. */
    if (constant) drop_decorations(module, id, INST_DECORATED);
    return constant;
}

/* What the instruction gives for each of the choice's operands from `first` on. */
static bool fold_each(Module *module, InstId id, InstId choice, uint32_t first, InstId *results) {
    uint32_t count = operand_count(module, choice);
    for (uint32_t i = first; i < count; i++)
        if (!is_constant(module, operand(module, choice, i))) return false;
    if (has_pinned_decorations(module, id) || !type_of(module, id)->lanes) return false;
    for (uint32_t i = first; i < count; i++) {
        Constant result;
        if (!evaluate_with(module, id, choice, operand(module, choice, i), &result)) return false;
        results[i - first] = make_constant(module, &result);
        if (!results[i - first]) return false;
    }
    return true;
}

/* A select of booleans does not last, so it pays even where the first select stays. */
static InstId fold_into_select(Reduction *reduction, InstId id, InstId select) {
    Module *module = reduction->module;
    InstId condition = select_condition(module, select), arms[2];
    const Type *type = type_of(module, id);
    if (use_count(module, select) > 1 && type->scalar_kind != TYPE_BOOL) return NO_INST;
    bool keeps_lanes = type->lanes == type_of(module, select)->lanes &&
                       (type->lanes == 1 || is_component_wise(opcode_of(module, id)));
    if (!keeps_lanes || !fold_each(module, id, select, SELECT_IF_TRUE, arms)) return NO_INST;
    return build_select(&reduction->builder, condition, arms[0], arms[1]);
}

static InstId fold_into_phi(Module *module, InstId id, InstId phi) {
    InstId inputs[MAX_FOLDED_PHI_INPUTS] = {NO_INST};
    uint32_t count = phi_input_count(module, phi), alike = 1;
    if (use_count(module, phi) > 1 || count > MAX_FOLDED_PHI_INPUTS || !fold_each(module, id, phi, 0, inputs))
        return NO_INST;
    while (alike < count && inputs[alike] == inputs[0]) alike++;
    if (alike >= count) return inputs[0];
    InstId folded = add_phi(module, block_of(module, phi), type_id_of(module, id), inputs);
    inherit_decorations(module, folded, id, AS_STORAGE);
    merge_precision(module, folded, phi);
    return folded;
}

/* Here, and not in a rule, because a select may have any type. */
NEVER_INLINE static InstId fold_select(Module *module, InstId id) {
    InstId condition = select_condition(module, id);
    InstId if_true = select_if_true(module, id), if_false = select_if_false(module, id);
    uint64_t bits;
    if (splat_constant(module, condition, &bits)) return bits ? if_true : if_false;
    if (is_undef(module, if_true)) return if_false;
    if (if_true == if_false || is_undef(module, if_false) || is_undef(module, condition)) return if_true;
    return is_constant(module, condition) ? fold_constants(module, id) : NO_INST;
}

static bool is_choice(Opcode opcode) { return opcode == OpSelect || opcode == OpPhi; }

NEVER_INLINE static InstId fold_operation(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    InstId choice = NO_INST;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        if (is_constant(module, value)) continue;
        if (choice || !is_choice(opcode_of(module, value))) return NO_INST;
        choice = value;
    }
    if (!choice) return fold_constants(module, id);
    return opcode_of(module, choice) == OpPhi ? fold_into_phi(module, id, choice)
                                              : fold_into_select(reduction, id, choice);
}

static InstId fold(Reduction *reduction, void *state, InstId id) {
    (void)state;
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    if (inst->opcode == OpSelect) return fold_select(module, id);
    InstId first = operand_of(module, inst, 0);
    return is_constant(module, first) || is_choice(opcode_of(module, first)) ? fold_operation(reduction, id)
                                                                             : NO_INST;
}

static bool needs_constant(Opcode opcode) { return opcode != OpSelect; }
static bool may_be_constant(Opcode opcode) {
    return has_trait(opcode, TRAIT_DECLARES_CONSTANT) || is_choice(opcode);
}

const Reducer FOLDING_REDUCER = {.reduce = fold,
                                 .concerns = can_evaluate,
                                 .needs_trigger = needs_constant,
                                 .is_trigger = may_be_constant,
                                 .dependency = DEPENDS_ON_OPERANDS};
