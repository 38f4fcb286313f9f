/* Decides and simplifies compares, from known bits, ranges and the branches that lead to them.
 *
 *     if (a > 10) { b = a > 5; }    ->    if (a > 10) { b = true; }
 */
#include "reduce/compares.h"

#include "reduce/reducers.h"

static void *begin_compares(Reduction *reduction) {
    Module *module = reduction->module;
    Compares *compares = NEW_ARRAY(module->scratch, Compares, 1);
    Ranges *ranges = new_ranges(module);
    *compares = (Compares){new_match(reduction), ranges, new_conditions(module, ranges)};
    return compares;
}

/* Writes `a > b` as `b < a`, so that value numbering finds them equal. */
static InstId prefer_less(Module *module, InstId id, const Comparison *comparison) {
    if (!(comparison->relation & GREATER) || comparison->relation & LESS ||
        is_constant(module, comparison->right))
        return NO_INST;
    Opcode mirrored = compare_that_tests(mirror_relation(comparison->relation), opcode_of(module, id));
    InstId operands[] = {comparison->right, comparison->left};
    rewrite_inst(module, id, &(InstForm){mirrored, type_id_of(module, id), operands, 2, NULL, 0});
    return id;
}

static InstId fold_compare(Compares *compares) {
    Module *module = compares->match.module;
    InstId id = compares->match.root;
    Comparison comparison;
    if (!read_comparison(module, id, &comparison) || inst_at(module, id)->flags & INST_DECORATED)
        return NO_INST;
    if (compares_integers(&comparison) && is_constant(module, comparison.right))
        return fold_compare_with_constant(compares, &comparison);
    Truth truth = comparison_in_block(compares->conditions, block_of(module, id), &comparison);
    return truth == IS_UNKNOWN ? prefer_less(module, id, &comparison)
                               : make_truth(compares, truth == IS_TRUE);
}

/* Puts constants for those of the first operands whose truth a branch has decided. */
static InstId substitute_known_truths(Compares *compares, uint32_t count) {
    Module *module = compares->match.module;
    InstId id = compares->match.root;
    for (uint32_t position = 0; position < count; position++) {
        InstId condition = operand(module, id, position);
        if (is_constant(module, condition)) continue;
        Truth truth = truth_in_block(compares->conditions, block_of(module, id), condition);
        if (truth == IS_UNKNOWN) continue;
        set_operand(module, id, position,
                    make_splat(module, type_id_of(module, condition), truth == IS_TRUE));
        return id;
    }
    return NO_INST;
}

/* The order of the blocks is as good for the swapped branch, so the CFG stays current. */
static InstId fold_negated_branch(Module *module, InstId id) {
    InstId condition = branch_condition(module, id);
    if (opcode_of(module, condition) != OpLogicalNot) return NO_INST;
    const Inst *inst = inst_at(module, id);
    BlockId *targets = block_at(module, inst->block)->successors.items, if_true = targets[0];
    targets[0] = targets[1];
    targets[1] = if_true;
    if (inst->literal_count == 2) {
        uint32_t *weights = literals_of(inst), weight_if_true = weights[0];
        weights[0] = weights[1];
        weights[1] = weight_if_true;
    }
    set_operand(module, id, BRANCH_CONDITION, sole_operand(module, condition));
    return id;
}

/* Decides a switch whose selector can reach only one of its targets. */
static void fold_switch(Compares *compares) {
    const Module *module = compares->match.module;
    InstId id = compares->match.root, selector = branch_condition(module, id);
    BlockId block = block_of(module, id);
    const BlockVector *targets = &block_at(module, block)->successors;
    if (targets->count < 2 || !type_of(module, selector)->width) return;
    Range range = range_here(compares, selector);
    BlockId taken = targets->items[0];
    if (is_single_value(&range)) taken = successor_for(module, block, range.unsigned_min);
    for (uint32_t i = 1; i < targets->count; i++)
        if (targets->items[i] != taken &&
            range_holds(&range, case_value(module, id, i - 1) & width_mask(range.width)))
            return;
    decide_branch(compares->match.reduction, block, taken);
}

typedef enum Role { NO_ROLE, COMPARE, NEGATION, JOIN, SELECT, BRANCH, SWITCH, NARROWED } Role;

/* clang-format off */
static const uint8_t ROLES[OPCODE_COUNT] = {
    [OpIEqual] = COMPARE, [OpINotEqual] = COMPARE, [OpULessThan] = COMPARE, [OpULessThanEqual] = COMPARE,
    [OpUGreaterThan] = COMPARE, [OpUGreaterThanEqual] = COMPARE, [OpSLessThan] = COMPARE,
    [OpSLessThanEqual] = COMPARE, [OpSGreaterThan] = COMPARE, [OpSGreaterThanEqual] = COMPARE,
    [OpFOrdEqual] = COMPARE, [OpFUnordEqual] = COMPARE, [OpFOrdNotEqual] = COMPARE, [OpFUnordNotEqual] = COMPARE,
    [OpFOrdLessThan] = COMPARE, [OpFUnordLessThan] = COMPARE, [OpFOrdGreaterThan] = COMPARE,
    [OpFUnordGreaterThan] = COMPARE, [OpFOrdLessThanEqual] = COMPARE, [OpFUnordLessThanEqual] = COMPARE,
    [OpFOrdGreaterThanEqual] = COMPARE, [OpFUnordGreaterThanEqual] = COMPARE,
    [OpLogicalNot] = NEGATION, [OpLogicalAnd] = JOIN, [OpLogicalOr] = JOIN, [OpSelect] = SELECT,
    [OpBranchConditional] = BRANCH, [OpSwitch] = SWITCH,
    [OpBitwiseAnd] = NARROWED, [OpBitwiseOr] = NARROWED, [OpShiftRightLogical] = NARROWED,
    [OpShiftRightArithmetic] = NARROWED, [OpUDiv] = NARROWED, [OpSDiv] = NARROWED, [OpUMod] = NARROWED,
    [OpSRem] = NARROWED, [OpSMod] = NARROWED, [GlslUMin] = NARROWED, [GlslUMax] = NARROWED,
    [GlslSMin] = NARROWED, [GlslSMax] = NARROWED, [GlslUClamp] = NARROWED, [GlslSClamp] = NARROWED,
    [GlslSAbs] = NARROWED,
};
/* clang-format on */

static InstId reduce_compares(Reduction *reduction, void *state, InstId id) {
    Compares *compares = state;
    Role role = (Role)ROLES[opcode_of(reduction->module, id)];
    begin_match(&compares->match, id);
    if (role == COMPARE) return fold_compare(compares);
    if (role == NARROWED) return narrow_operation(compares);
    if (role == SWITCH) {
        fold_switch(compares);
        return NO_INST;
    }
    if (substitute_known_truths(compares, role == JOIN ? 2 : 1)) return id;
    switch (role) {
    case NEGATION: return fold_negated_compare(compares);
    case JOIN: return fold_joined_compares(compares);
    case SELECT: return fold_select_of_compare(compares);
    default: return fold_negated_branch(compares->match.module, id);
    }
}

static bool has_role(Opcode opcode) { return ROLES[opcode] != NO_ROLE; }

const Reducer COMPARE_REDUCER = {.reduce = reduce_compares,
                                 .begin_sweep = begin_compares,
                                 .concerns = has_role,
                                 .dependency = DEPENDS_ON_CONDITIONS};
