/* Solves the compare of an integer with a constant for the value that the integer was made from.
 *
 *     (128 >> x) == 2    ->    x == 6
 *     (x >> 4) < 3       ->    x < 48
 *     x / 10 == 3        ->    x - 30 < 10
 *
 * The compare is an interval. Each operation that is undone gives another, and at each step what is known of
 * the value may decide it. Each lane of a vector is solved on its own, and they must agree on the form.
 */
#include "reduce/compares.h"

enum { MAX_UNDONE_OPERATIONS = 4 };

/* `value - offset` stands in `relation` to `constant`; or, if `truth` is known, just that. */
typedef struct Test {
    Truth truth;
    InstId value;
    Relation relation;
    uint64_t offset, constant;
} Test;

static Test test_of(Compares *compares, const Membership *membership) {
    Test test = {.truth =
                     membership_in_block(compares->conditions, compares->match.reduction->block, membership)};
    if (test.truth != IS_UNKNOWN) return test;
    test.value = membership->value;
    test.relation = relation_of_interval(membership->interval, &test.constant);
    if (test.relation) return test;
    Range range = range_here(compares, membership->value);
    Interval interval = simplest_interval(membership->interval, &range);
    test.relation = is_full_interval(interval) ? 0 : relation_of_interval(interval, &test.constant);
    if (test.relation) return test;
    return (Test){IS_UNKNOWN, test.value, UNSIGNED_LESS, membership->interval.first,
                  span_of(membership->interval) + 1};
}

static bool is_equality(Relation relation) {
    return relation == EQUAL || relation == (ANY_INTEGER_RELATION & ~EQUAL);
}

/* Is it worth a subtraction to be rid of this value? */
static bool is_worth_offset(const Module *module, InstId value, InstId compare) {
    Opcode opcode = opcode_of(module, value);
    return (opcode == OpUDiv || opcode == OpSDiv || opcode == OpIMul || opcode == OpShiftLeftLogical ||
            opcode == OpShiftRightLogical || opcode == OpShiftRightArithmetic) &&
           dies_with(module, value, compare);
}

/* Testing a counter in place of its successor would keep both alive. */
static bool is_counter(const Module *module, InstId value) {
    return opcode_of(module, value) == OpPhi && is_loop_header(module, block_of(module, value));
}

/* The best test, which has no value if none beats the compare as it is. */
static Test solve_lane(Compares *compares, const Comparison *comparison, uint32_t lane) {
    const Module *module = compares->match.module;
    Test best = {.truth = IS_UNKNOWN};
    Membership membership;
    if (!read_membership(module, comparison, lane, &membership)) return best;
    bool allows_offset = is_worth_offset(module, membership.value, compares->match.root);

    Test test = test_of(compares, &membership);
    if (test.truth != IS_UNKNOWN) return test;
    if (is_equality(test.relation) && !is_equality(comparison->relation) && !is_counter(module, test.value))
        best = test;
    for (uint32_t undone = 0; undone < MAX_UNDONE_OPERATIONS; undone++) {
        InstId outer = membership.value;
        if (!undo_operation(module, compares->ranges, lane, &membership)) break;
        test = test_of(compares, &membership);
        if (test.truth != IS_UNKNOWN) return test;
        if (is_counter(module, test.value) && use_count(module, outer) > 1) break;
        if (!may_test(module, test.relation, compares->match.root)) continue;
        if (!test.offset || (allows_offset && (!best.value || best.offset))) best = test;
    }
    return best;
}

/* The operands of the compare that makes a test, given its numbers lane by lane. */
static Opcode build_operands(Match *match, const Test *test, const uint64_t *offsets,
                             const uint64_t *constants, InstId operands[2]) {
    Module *module = match->module;
    TypeId type = type_id_of(module, test->value);
    /* The numbers need not fit a relaxed precision. */
    build_at_full_precision(&match->reduction->builder);
    operands[0] = test->value;
    if (test->offset)
        operands[0] = BUILD_PART(match, OpISub, type, test->value, make_lanes(module, type, offsets));
    operands[1] = make_lanes(module, type, constants);
    return compare_that_tests(test->relation, OpIEqual);
}

InstId fold_compare_with_constant(Compares *compares, const Comparison *comparison) {
    Match *match = &compares->match;
    uint64_t offsets[MAX_LANES], constants[MAX_LANES], truths[MAX_LANES];
    Test first = {.truth = IS_UNKNOWN};
    for (uint32_t lane = 0; lane < match->lanes; lane++) {
        Test test = solve_lane(compares, comparison, lane);
        if (!lane) first = test;
        if ((test.truth == IS_UNKNOWN && !test.value) || test.value != first.value ||
            test.relation != first.relation || !test.offset != !first.offset)
            return NO_INST;
        offsets[lane] = test.offset;
        constants[lane] = test.constant;
        truths[lane] = test.truth == IS_TRUE;
    }
    if (!first.value) return make_lanes(match->module, type_id_of(match->module, match->root), truths);
    if (!COMMIT_MATCH(match, 0, match->root)) return NO_INST;
    InstId operands[2];
    Opcode opcode = build_operands(match, &first, offsets, constants, operands);
    return rewrite_root(match, opcode, operands, 2);
}

InstId build_membership(Compares *compares, const Membership *membership, InstId compare, bool allows_two) {
    Match *match = &compares->match;
    Test test = test_of(compares, membership);
    if (test.truth != IS_UNKNOWN) return make_truth(compares, test.truth == IS_TRUE);
    if ((test.offset && !allows_two) || !may_test(match->module, test.relation, compare)) return NO_INST;
    uint64_t offsets[MAX_LANES], constants[MAX_LANES];
    for (uint32_t lane = 0; lane < MAX_LANES; lane++)
        offsets[lane] = test.offset, constants[lane] = test.constant;
    InstId operands[2];
    Opcode opcode = build_operands(match, &test, offsets, constants, operands);
    return build_part(match, opcode, type_id_of(match->module, match->root), operands, 2);
}
