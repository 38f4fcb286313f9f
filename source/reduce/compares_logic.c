/* Negates compares, and joins two of the same values.
 *
 *     !(a < b)            ->    a >= b
 *     a < b || a == b     ->    a <= b
 *     a >= 3 && a <= 9    ->    a - 3 < 7
 *
 * A float compare that is negated changes between ordered and unordered, so a NaN gives what it gave.
 */
#include "reduce/compares.h"

enum { MAX_UNDONE_OFFSETS = 3 };

static InstId build_comparison(Match *match, const Comparison *comparison, Opcode example) {
    Opcode opcode = compare_that_tests(comparison->relation, example);
    if (opcode == OpNop) return NO_INST;
    return BUILD_PART(match, opcode, type_id_of(match->module, match->root), comparison->left,
                      comparison->right);
}

/* NO_INST unless it is a compare that goes with the root. */
static InstId build_opposite(Match *match, InstId compare) {
    const Module *module = match->module;
    Comparison comparison;
    if (!read_comparison(module, compare, &comparison) || !dies_with(module, compare, match->root) ||
        type_id_of(module, compare) != type_id_of(module, match->root) ||
        !COMMIT_MATCH(match, 0, match->root, compare))
        return NO_INST;
    comparison = negate_comparison(comparison);
    return build_comparison(match, &comparison, opcode_of(module, compare));
}

InstId fold_negated_compare(Compares *compares) {
    return build_opposite(&compares->match, sole_operand(compares->match.module, compares->match.root));
}

/* The rules make an `and` or an `or` of a select with the other constant. These need the opposite test. */
InstId fold_select_of_compare(Compares *compares) {
    Match *match = &compares->match;
    const Module *module = match->module;
    InstId root = match->root, if_true = select_if_true(module, root),
           if_false = select_if_false(module, root);
    if (type_of(module, root)->scalar_kind != TYPE_BOOL) return NO_INST;
    bool is_and = kind_of(module, if_true) == KIND_ZERO;
    if (!is_and && kind_of(module, if_false) != KIND_ONE) return NO_INST;
    InstId opposite = build_opposite(match, select_condition(module, root));
    if (!opposite) return NO_INST;
    return REWRITE_ROOT(match, is_and ? OpLogicalAnd : OpLogicalOr, opposite, is_and ? if_false : if_true);
}

/* Two compares that are both to hold. For an `or`, they and the answer are negated. */
typedef struct Conjunction {
    InstId ids[2];
    Comparison sides[2];
    bool is_negated;
} Conjunction;

static InstId build_answer(Match *match, const Conjunction *both, Comparison comparison) {
    if (both->is_negated) comparison = negate_comparison(comparison);
    if (!may_test(match->module, comparison.relation, both->ids[0])) return NO_INST;
    return build_comparison(match, &comparison, opcode_of(match->module, both->ids[0]));
}

static InstId join_by_implication(Compares *compares, const Conjunction *both, uint32_t first) {
    const Comparison *known = &both->sides[first], *asked = &both->sides[!first];
    Relation possible = outcomes_given(compares->match.module, known, asked);
    Truth truth = truth_given(asked, possible);
    if (truth != IS_UNKNOWN)
        return truth == IS_TRUE ? both->ids[first] : make_truth(compares, both->is_negated);
    bool has_same_values = (known->left == asked->left && known->right == asked->right) ||
                           (known->left == asked->right && known->right == asked->left);
    Comparison joined = *asked;
    joined.relation &= possible;
    return has_same_values ? build_answer(&compares->match, both, joined) : NO_INST;
}

static bool read_plain_membership(const Module *module, const Comparison *comparison,
                                  Membership *membership) {
    if (!read_membership(module, comparison, EVERY_LANE, membership)) return false;
    for (uint32_t undone = 0; undone < MAX_UNDONE_OFFSETS && undo_offset(module, EVERY_LANE, membership);)
        undone++;
    return true;
}

static InstId join_intervals(Compares *compares, const Conjunction *both) {
    const Module *module = compares->match.module;
    Membership a, b;
    if (!read_plain_membership(module, &both->sides[0], &a) ||
        !read_plain_membership(module, &both->sides[1], &b) || a.value != b.value)
        return NO_INST;
    if (is_subinterval(a.interval, b.interval)) return both->ids[0];
    if (is_subinterval(b.interval, a.interval)) return both->ids[1];
    if (!intersect_intervals(a.interval, b.interval, &a.interval)) return NO_INST;
    if (both->is_negated) a.interval = complement_interval(a.interval);
    return build_membership(compares, &a, both->ids[0],
                            use_count(module, both->ids[0]) <= 1 || use_count(module, both->ids[1]) <= 1);
}

/*     i >= 0 && i < n    ->    uint(i) < uint(n), where n is not negative */
static InstId join_bounds(Compares *compares, const Conjunction *both, uint32_t first) {
    Membership lower;
    Comparison upper = both->sides[!first];
    if (!read_membership(compares->match.module, &both->sides[first], EVERY_LANE, &lower) ||
        lower.interval.first || lower.interval.last != sign_bit(lower.interval.width) - 1)
        return NO_INST;
    if (upper.right == lower.value) upper = mirror_comparison(upper);
    if (upper.left != lower.value || (upper.relation & ~(Relation)EQUAL) != SIGNED_LESS ||
        range_here(compares, upper.right).signed_min < 0)
        return NO_INST;
    upper.relation = (upper.relation & EQUAL) | UNSIGNED_LESS;
    return build_answer(&compares->match, both, upper);
}

/* The value that stands for two operands of the root's operation, or NO_INST. */
static InstId join(Compares *compares, InstId a, InstId b) {
    Match *match = &compares->match;
    const Module *module = match->module;
    Conjunction both = {.ids = {a, b}, .is_negated = opcode_of(module, match->root) == OpLogicalOr};
    if (!read_comparison(module, a, &both.sides[0]) || !read_comparison(module, b, &both.sides[1]) ||
        both.sides[0].all_outcomes != both.sides[1].all_outcomes ||
        !COMMIT_MATCH(match, 0, match->root, a, b))
        return NO_INST;
    for (uint32_t side = 0; side < 2 && both.is_negated; side++)
        both.sides[side] = negate_comparison(both.sides[side]);
    InstId answer = join_intervals(compares, &both);
    for (uint32_t side = 0; side < 2 && !answer; side++) answer = join_by_implication(compares, &both, side);
    for (uint32_t side = 0; side < 2 && !answer; side++) answer = join_bounds(compares, &both, side);
    return answer;
}

InstId fold_joined_compares(Compares *compares) {
    const Module *module = compares->match.module;
    InstId root = compares->match.root;
    Opcode opcode = opcode_of(module, root);
    InstId answer = join(compares, left_operand(module, root), right_operand(module, root));
    /* (p && a) && b, in any order */
    for (uint32_t order = 0; order < 4 && !answer; order++) {
        InstId inner = operand(module, root, order / 2), outer = operand(module, root, !(order / 2));
        if (opcode_of(module, inner) != opcode || !dies_with(module, inner, root)) continue;
        InstId joined = join(compares, operand(module, inner, order % 2), outer);
        if (joined)
            return REWRITE_ROOT(&compares->match, opcode, operand(module, inner, !(order % 2)), joined);
    }
    return answer;
}
