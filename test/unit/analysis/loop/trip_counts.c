/* Trip counts and closed forms, against running 8-bit loops. */
#include "workbench.h"

#include "analysis/constant/evaluate.h"
#include "pass/loop/expansion.h"

enum { VALUES = 256, MAX_IDS = 128 };

static bool holds(Opcode compare, uint32_t a, uint32_t b) {
    int signed_a = (int)(a ^ 128) - 128, signed_b = (int)(b ^ 128) - 128;
    switch (compare) {
    case OpIEqual: return a == b;
    case OpINotEqual: return a != b;
    case OpULessThan: return a < b;
    case OpULessThanEqual: return a <= b;
    case OpUGreaterThan: return a > b;
    case OpUGreaterThanEqual: return a >= b;
    case OpSLessThan: return signed_a < signed_b;
    case OpSLessThanEqual: return signed_a <= signed_b;
    case OpSGreaterThan: return signed_a > signed_b;
    default: return signed_a >= signed_b;
    }
}

/* The ways to write one test. */
typedef struct Test {
    Opcode compare;
    uint32_t step;
    bool is_swapped, leaves_if_true, is_after_step;
} Test;

/* For every start: walks back from each value that leaves, through those that lead to it. */
static void run_loops(const Test *test, uint32_t limit, uint64_t *counts) {
    bool stays[VALUES];
    for (uint32_t value = 0; value < VALUES; value++) {
        uint32_t tested = test->is_after_step ? (value + test->step) % VALUES : value;
        stays[value] = (test->is_swapped ? holds(test->compare, limit, tested)
                                         : holds(test->compare, tested, limit)) != test->leaves_if_true;
        counts[value] = NO_BOUND;
    }
    for (uint32_t last = 0; last < VALUES; last++) {
        uint32_t value = last;
        for (uint64_t count = 0; stays[value] == (count > 0); value = (value - test->step) % VALUES)
            counts[value] = count++;
    }
}

void constant_counts_match_brute_force(void **state) {
    (void)state;
    uint64_t counts[VALUES];
    for (Test test = {.compare = OpIEqual}; test.compare <= OpSLessThanEqual; test.compare++) {
        Relation relation = relation_tested_by(test.compare);
        for (uint32_t pair = 0; pair < VALUES * VALUES; pair += stride) {
            uint32_t limit = pair % VALUES;
            test.step = pair / VALUES;
            run_loops(&test, limit, counts);
            for (uint32_t start = 0; start < VALUES; start++)
                CHECK(count_constant_trips(start, test.step, relation, limit, 8) == counts[start],
                      "%s from %u by %u to %u", opcode_name(test.compare), start, test.step, limit);
        }
    }
}

/* Runs the straight code of the entry block, over `values`, which is indexed by InstId. */
static void run_entry(const Bench *bench, uint64_t *values) {
    const Module *module = bench->module;
    FOR_EACH_INST (id, module, entry_block(bench->function)) {
        uint64_t operands[MAX_EVALUATED_OPERANDS];
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) operands[value_position] = values[value];
        if (opcode_of(module, id) == OpSelect)
            values[id] = operands[operands[0] ? 1 : 2];
        else if (opcode_of(module, id) != OpBranch)
            CHECK(evaluate_integer(opcode_of(module, id), 8, operands, &values[id]), "%s has no result",
                  opcode_name(opcode_of(module, id)));
    }
}

static void read_constants(const Module *module, uint64_t *values) {
    CHECK(module->inst_count <= MAX_IDS, "too many instructions");
    for (InstId id = 1; id < module->inst_count; id++) scalar_constant(module, id, &values[id]);
}

/* The limit is `(unknown & mask) + offset`. Returns whether the count has a formula. */
static bool check_symbolic(const Test *test, uint32_t mask, uint32_t offset) {
    Bench bench;
    begin_bench(&bench, 8);
    InstId start = add_input(&bench), unknown = add_input(&bench), limit = number(&bench, offset);
    if (mask)
        limit = compute(&bench, OpIAdd, compute(&bench, OpBitwiseAnd, unknown, number(&bench, mask)), limit);
    BenchLoop loop = open_loop(&bench);
    InstId counter = add_counter(&bench, &loop, start),
           next = compute(&bench, OpIAdd, counter, number(&bench, test->step));
    InstId sides[] = {test->is_after_step ? next : counter, limit};
    set_phi_input(bench.module, counter, loop.latch, next);
    enter_body(&bench, &loop,
               compute(&bench, test->compare, sides[test->is_swapped], sides[!test->is_swapped]),
               !test->leaves_if_true);
    close_loop(&bench, &loop);
    analyse_bench(&bench);

    const TripCount *trips = bench.nest.loops.items[0]->trips;
    if (!trips->formulas.count && !trips->bounds.least && trips->bounds.most == NO_BOUND) return false;
    Builder builder = builder_before_terminator(bench.module, loop.preheader);
    InstId count = can_build_count(trips) ? build_count(&builder, bench.evolution, trips, false) : NO_INST;
    uint64_t values[MAX_IDS] = {0}, counts[VALUES];
    read_constants(bench.module, values);
    for (values[unknown] = 0; values[unknown] <= mask; values[unknown]++) {
        uint32_t limit_value = (uint32_t)(values[unknown] + offset) % VALUES;
        run_loops(test, limit_value, counts);
        for (values[start] = 0; values[start] < VALUES; values[start]++) {
            uint64_t expected = counts[values[start]];
            run_entry(&bench, values);
            CHECK(trips->bounds.least <= expected && expected <= trips->bounds.most &&
                      (!count || values[count] == expected),
                  "%s (%d%d%d) from %u by %u to %u", opcode_name(test->compare), test->is_swapped,
                  test->leaves_if_true, test->is_after_step, (uint32_t)values[start], test->step,
                  limit_value);
        }
    }
    return count != NO_INST;
}

/* Every start, step and predicate, against a limit that is unknown, in a few ranges, and at the edges. */
void symbolic_counts_match_brute_force(void **state) {
    (void)state;
    static const uint32_t EDGES[] = {0, 1, 100, 127, 128, 129, 254, 255};
    uint32_t seed = 1;
    for (Test test = {.compare = OpIEqual}; test.compare <= OpSLessThanEqual; test.compare++) {
        for (test.step = 1 % stride; test.step < VALUES; test.step += stride) {
            test.is_swapped = random_below(&seed, 2);
            test.leaves_if_true = random_below(&seed, 2);
            test.is_after_step = random_below(&seed, 2);
            bool is_strict = !(relation_tested_by(test.compare) & EQUAL) != test.leaves_if_true;
            bool has_formula = check_symbolic(&test, VALUES - 1, 0);
            if (is_strict && (test.step == 1 || test.step == VALUES - 1))
                CHECK(has_formula, "a unit step has no formula");
            has_formula = check_symbolic(&test, 7, 60);
            if (test.step % 2 && test.step < 32)
                CHECK(has_formula, "a small step to a small limit has no formula");
            check_symbolic(&test, 7, random_below(&seed, VALUES));
            for (uint32_t i = 0; i < COUNT_OF(EDGES); i++) check_symbolic(&test, 0, EDGES[i]);
        }
    }
}

/* for (i = 0; i != n; i++) { a += b; b += c; }, for every a, b and n, with each c for each b. */
void closed_forms_match_brute_force(void **state) {
    (void)state;
    Bench bench;
    begin_bench(&bench, 8);
    InstId a = add_input(&bench), b = add_input(&bench), c = add_input(&bench), n = add_input(&bench);
    BenchLoop loop = open_loop(&bench);
    InstId i = add_counter(&bench, &loop, number(&bench, 0)), sum = add_counter(&bench, &loop, a),
           step = add_counter(&bench, &loop, b);
    enter_body(&bench, &loop, compute(&bench, OpINotEqual, i, n), true);
    set_phi_input(bench.module, i, loop.latch, compute(&bench, OpIAdd, i, number(&bench, 1)));
    set_phi_input(bench.module, sum, loop.latch, compute(&bench, OpIAdd, sum, step));
    set_phi_input(bench.module, step, loop.latch, compute(&bench, OpIAdd, c, step));
    close_loop(&bench, &loop);
    analyse_bench(&bench);

    Recurrence recurrence;
    const Loop *found = bench.nest.loops.items[0];
    assert_true(as_recurrence(bench.evolution, evolution_of(bench.evolution, sum), found, &recurrence));
    Builder builder = builder_before_terminator(bench.module, loop.preheader);
    InstId closed =
        build_closed_form(&builder, bench.evolution, &recurrence,
                          build_count(&builder, bench.evolution, found->trips, false), bench.type);
    uint64_t values[MAX_IDS] = {0};
    read_constants(bench.module, values);
    for (uint32_t pair = 0; pair < VALUES * VALUES; pair += stride) {
        uint64_t running = values[a] = pair % VALUES, pace = values[b] = pair / VALUES;
        values[c] = (running * 37 + pace) % VALUES;
        for (values[n] = 0; values[n] < VALUES; values[n]++) {
            run_entry(&bench, values);
            CHECK(values[closed] == running % VALUES, "pair %u after %u iterations", pair,
                  (uint32_t)values[n]);
            running += pace;
            pace += values[c];
        }
    }
}
