/* Evaluates instructions whose operands are constants.
 *
 *     x = max(2.0 * 3.0, 1.0);    ->    x = 6.0;
 */
#include "reduce/reducers.h"

#include "analysis/evaluate.h"

static InstId fold_constants(Module *module, InstId id) {
    Inst *inst = inst_at(module, id);
    Constant operands[MAX_EVALUATED_OPERANDS], result;
    if (inst->operand_count > MAX_EVALUATED_OPERANDS) return NO_INST;
    FOR_EACH_OPERAND (value, module, inst)
        if (!read_constant(module, value, &operands[value_position])) return NO_INST;
    InstId constant = evaluate(module, id, operands, &result) ? make_constant(module, &result) : NO_INST;
    /* The evaluator has honoured its decorations, so the constant need not have them. */
    if (constant) inst->flags &= (uint16_t)~INST_DECORATED;
    return constant;
}

/* Here, and not in a rule, because a select may have any type. */
static InstId fold_select(Module *module, InstId id) {
    InstId condition = select_condition(module, id);
    InstId if_true = select_if_true(module, id), if_false = select_if_false(module, id);
    uint64_t bits;
    if (splat_constant(module, condition, &bits)) return bits ? if_true : if_false;
    if (is_undef(module, if_true)) return if_false;
    if (if_true == if_false || is_undef(module, if_false) || is_undef(module, condition)) return if_true;
    return is_constant(module, condition) ? fold_constants(module, id) : NO_INST;
}

static InstId fold(Reduction *reduction, void *state, InstId id) {
    (void)state;
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    if (!can_evaluate((Opcode)inst->opcode)) return NO_INST;
    if (inst->opcode == OpSelect) return fold_select(module, id);
    return is_constant(module, operand_of(module, inst, 0)) ? fold_constants(module, id) : NO_INST;
}

const Reducer FOLDING_REDUCER = {.reduce = fold};
