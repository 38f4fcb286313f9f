/* Takes the back edge from loops that do not need it.
 *
 * One that always leaves during its first iteration:
 *
 *     s = 0; do { s += n - s; } while (s != n);    ->    s = n;
 *
 * One that is sure to end and only computes. If anything uses its results, it runs just its last iteration,
 * from the closed forms of its recurrences:
 *
 *     for (i = 0; i < n; i++) { a += k; b += i; }    ->    a += n * k; b += n * (n - 1) / 2;
 *
 * A loop that has to stay still loses the recurrences that only serve what comes after it.
 *
 * These are loop deletion and final value replacement. All are loop passes: see rounds.h. They need scalar
 * evolution and trip counts, and plan edits of the CFG.
 */
#include "analysis/loop/iterations.h"
#include "analysis/motion/motion.h"
#include "pass/loop/expansion.h"
#include "pass/loop/rounds.h"

/* Folding does the rest, but it cannot take the back edge from a latch that is still reached. */
static void apply_decisions(Round *round, const Plan *plan) {
    Module *module = round->module;
    const Decision *decisions = plan->details;
    bool decides_latch = false;
    for (uint32_t i = 0; i < plan->count; i++) {
        InstId branch = decisions[i].branch;
        TypeId type = type_id_of(module, branch_condition(module, branch));
        set_operand(module, branch, BRANCH_CONDITION, make_splat(module, type, decisions[i].bits));
        decides_latch |= block_of(module, branch) == plan->loop->latch;
    }
    if (decides_latch) remove_back_edge(round->function, plan->loop->header);
}

static bool is_decided(const Module *module, InstId branch) {
    return is_constant(module, branch_condition(module, branch));
}

static bool plan_to_leave_at(Round *round, const Loop *loop, const ExitTest *test) {
    Decision *decision = NEW_ARRAY(round->module->scratch, Decision, 1);
    *decision = (Decision){test->branch, !test->stays_if};
    return plan_edit(round,
                     (Plan){.carry_out = apply_decisions, .loop = loop, .count = 1, .details = decision});
}

bool break_untaken_back_edge(Round *round, Loop *loop) {
    const TripCount *trips = loop->trips;
    Decisions decisions = {0};
    bool has_news = false;
    if (trips->bounds.least) return false;
    FOR_EACH (ExitTest, test, trips->tests)
        if (!test.bounds.most)
            PUSH(round->module->scratch, decisions, ((Decision){test.branch, !test.stays_if}));
    /* A formula has been held against the loop's guards already. */
    if (!decisions.count &&
        (trips->formulas.count || !leaves_on_first_iteration(round->evolution, loop, &decisions)))
        return false;
    FOR_EACH (Decision, decision, decisions) has_news |= !is_decided(round->module, decision.branch);
    if (!has_news) return false;
    remark_applied(round->function, loop->header, "first-iteration",
                   "removed: it always leaves during its first iteration");
    return plan_edit(round, (Plan){.carry_out = apply_decisions,
                                   .loop = loop,
                                   .count = decisions.count,
                                   .details = decisions.items});
}

static bool read_recurrence(Round *round, const Loop *loop, InstId value, Recurrence *recurrence) {
    return as_recurrence(round->evolution, evolution_of(round->evolution, value), loop, recurrence);
}

static bool read_closable_recurrence(Round *round, const Loop *loop, InstId phi, Recurrence *recurrence) {
    return read_recurrence(round, loop, phi, recurrence) &&
           may_build_closed_form(round->module, loop->trips, recurrence);
}

static bool has_results(Round *round, const Loop *loop) {
    const Module *module = round->module;
    if (loop->effects & EFFECT_WRITES || loop->returns || has_phis(module, loop->merge)) return true;
    const IdMap *inner_uses = find_inner_uses(round, loop);
    FOR_EACH_LOOP_BLOCK (block, round->function, loop)
        FOR_EACH_INST (id, module, block)
            if (is_escaping(module, inner_uses, id)) return true;
    return false;
}

/* Invocations that leave in different iterations would meet in that last one. */
static bool can_skip_to_last_iteration(Round *round, const Loop *loop, uint32_t *size) {
    const TripCount *trips = loop->trips;
    if (!can_build_count(trips) || trips->tests.count != loop->exits.count) return false;
    *size = count_size(trips);
    FOR_EACH_PHI (phi, round->module, loop->header) {
        Recurrence recurrence;
        if (!read_closable_recurrence(round, loop, phi, &recurrence)) return false;
        *size += closed_form_size(&recurrence);
    }
    return !holds_lane_dependent(round->function, loop->header);
}

static void skip_to_last_iteration(Round *round, const Loop *loop) {
    Module *module = round->module;
    Builder builder = builder_before_loop(module, loop);
    InstId count = build_count(&builder, round->evolution, loop->trips, is_legacy_loop(module, loop->trips));
    InstVector values = {0};
    FOR_EACH_PHI (phi, module, loop->header) {
        Recurrence recurrence;
        read_recurrence(round, loop, phi, &recurrence);
        PUSH(module->scratch, values,
             build_closed_form(&builder, round->evolution, &recurrence, count, type_id_of(module, phi)));
    }
    set_values_from(&(LoopEdit){.module = module, .header = loop->header}, loop->preheader, values.items);
}

/* The test that is to end the first iteration of a loop that writes nothing. Null for any other loop. */
static const ExitTest *final_test(const Module *module, const Loop *loop) {
    if (loop->cycle_effects & EFFECT_WRITES || loop->height || !loop->trips->tests.count) return NULL;
    const ExitTest *test = &LAST(loop->trips->tests);
    return is_decided(module, test->branch) ? NULL : test;
}

/* The blocks on the way out will run in the first iteration, where they may never have. What is in them is
 * dead, but need not go: a loop that runs once keeps it. */
static bool can_speculate_exits(Round *round, const Loop *loop) {
    const Module *module = round->module;
    FOR_EACH_LOOP_BLOCK (block, round->function, loop) {
        if (is_in_cycle(module, loop, block)) continue;
        for (InstId id = first_after_phis(module, block); id != terminator_of(module, block);
             id = next_inst(module, id))
            if (!can_speculate(&round->aliases, id, loop->preheader)) return false;
        if (terminator_opcode(module, block) == OpUnreachable && !block_at(module, block)->is_stub)
            return false;
    }
    return true;
}

bool delete_loop(Round *round, Loop *loop) {
    const ExitTest *test = final_test(round->module, loop);
    bool ends = loop->trips->bounds.most != NO_BOUND || loop->trips->formulas.count;
    if (!test || !ends || has_results(round, loop) || !can_speculate_exits(round, loop)) return false;
    remark_applied(round->function, loop->header, "delete",
                   "removed: it ends, and nothing uses what it computes");
    return plan_to_leave_at(round, loop, test);
}

bool close_recurrences(Round *round, Loop *loop) {
    const ExitTest *test = final_test(round->module, loop);
    uint32_t size;
    if (!test || !can_skip_to_last_iteration(round, loop, &size) ||
        (round->module->settings.goal == GOAL_SIZE && size >= loop->size))
        return false;
    skip_to_last_iteration(round, loop);
    remark_applied(round->function, loop->header, "closed-form",
                   "replaced by the closed forms of its recurrences");
    return plan_to_leave_at(round, loop, test);
}

static bool is_constant_recurrence(const Recurrence *recurrence) {
    uint64_t bits;
    return is_constant_sum(recurrence->start, &bits) && is_constant_sum(recurrence->step, &bits) &&
           is_constant_sum(recurrence->acceleration, &bits);
}

/* Finding what escapes takes a walk of the loop, which only a likely recurrence is worth. */
static bool may_have_exit_value(const Module *module, const Loop *loop, InstId phi) {
    enum { USES_OF_OWN = 2, SMALL_LOOP_SIZE = 128 };
    if (use_count(module, phi) + use_count(module, next_value(module, loop, phi)) <= USES_OF_OWN)
        return false;
    return !is_tested_counter(module, loop, phi) ||
           (has_constant_count(loop->trips) && loop->size <= SMALL_LOOP_SIZE);
}

static bool exit_value_pays(const Round *round, const Loop *loop, const IdMap *inner_uses, InstId phi,
                            const Recurrence *recurrence) {
    const Module *module = round->module;
    if (has_constant_count(loop->trips) && is_constant_recurrence(recurrence)) return true;
    InstId next = next_value(module, loop, phi);
    bool only_feeds_itself = map_get(inner_uses, phi) == 1 && map_get(inner_uses, next) == 1;
    if (!only_feeds_itself || module->settings.goal != GOAL_SIZE) return only_feeds_itself;
    return count_size(loop->trips) + closed_form_size(recurrence) <= threshold(module, DERIVED_COUNTER_SIZE);
}

static void use_exit_values(Round *round, const Plan *plan) {
    const InstId *pairs = plan->details;
    begin_loop_edit(round->function, plan->loop->header);
    for (uint32_t i = 0; i < plan->count; i += 2) {
        InstId phi = resolve(round->module, pairs[i]);
        if (phi != pairs[i]) replace_inst(round->module, phi, pairs[i + 1]);
    }
}

/* Whichever way the loop is left, k is its count by then. */
bool compute_exit_values(Round *round, Loop *loop) {
    Module *module = round->module;
    if (!can_build_count(loop->trips) || has_phis(module, loop->merge)) return false;
    const IdMap *inner_uses = NULL;
    InstVector pairs = {0};
    InstId count = NO_INST;
    FOR_EACH_PHI (phi, module, loop->header) {
        InstId values[2] = {phi, next_value(module, loop, phi)};
        Recurrence recurrence;
        if (!may_have_exit_value(module, loop, phi) ||
            !read_closable_recurrence(round, loop, phi, &recurrence))
            continue;
        if (!inner_uses) inner_uses = find_inner_uses(round, loop);
        if (!exit_value_pays(round, loop, inner_uses, phi, &recurrence)) continue;
        for (uint32_t i = 0; i < 2; i++) {
            if (!is_defined_in(module, loop, values[i]) || !is_escaping(module, inner_uses, values[i]))
                continue;
            if (!read_recurrence(round, loop, values[i], &recurrence) ||
                (!count && !reserve_edit(round, loop, 0, "exit-value")))
                continue;
            Builder builder = builder_before_loop(module, loop);
            if (!count)
                count =
                    build_count(&builder, round->evolution, loop->trips, is_legacy_loop(module, loop->trips));
            InstId closed =
                build_closed_form(&builder, round->evolution, &recurrence, count, type_id_of(module, phi));
            PUSH(module->scratch, pairs, values[i]);
            PUSH(module->scratch, pairs, pin_value(module, loop, closed));
        }
    }
    if (!pairs.count) return false;
    remark_applied(round->function, loop->header, "exit-value",
                   "computes a value for later use in closed form");
    return plan_edit(
        round,
        (Plan){.carry_out = use_exit_values, .loop = loop, .count = pairs.count, .details = pairs.items});
}
