/* Takes the first iterations, or the last, out of a loop, where a compare has one result in all the others.
 * This is loop peeling.
 *
 *     for (i = 0; i < n; i++)                ->    if (0 < n) {
 *         if (i == 0) f(); else g(i);                  f(); for (i = 1; i < n; i++) g(i);
 *                                                  }
 *
 *     for (i = 0; i < n; i++)                ->    for (i = 0; i < n - 1; i++) { g(i); f(); }
 *         { g(i); if (i < n - 1) f(); }            if (i < n) g(i);
 *
 * Scalar evolution says after how many iterations each compare changes its result for good.
 *
 * A loop pass: see rounds.h. Plans an edit of the CFG.
 */
#include "pass/loop/copies.h"
#include "pass/loop/expansion.h"

enum { MAX_CANDIDATES = 16 };

typedef struct Peel {
    Assumptions assumptions; /* the compares, and what they are in the iterations that stay in the loop */
    uint32_t count;
    bool is_at_end;
} Peel;

static void assume(Module *module, Peel *peel, InstId compare, bool result, uint64_t count) {
    PUSH(module->scratch, peel->assumptions, ((Assumption){compare, make_bool(module, result)}));
    if (count > peel->count) peel->count = (uint32_t)count;
}

static void try_at_start(Evolution *evolution, const Loop *loop, InstId compare, Peel *peel) {
    Module *module = evolution->module;
    BlockId block = block_of(module, compare);
    const Sum *left = evolution_at(evolution, left_operand(module, compare), block);
    const Sum *right = evolution_at(evolution, right_operand(module, compare), block);
    for (uint32_t count = 1;
         count <= threshold(module, PEEL_TRIP_LIMIT) && count < last_iteration_at(module, loop, block);
         count++) {
        Truth truth =
            compare_sums(evolution, opcode_of(module, compare), left, right, (Viewpoint){block, loop, count});
        if (truth == IS_UNKNOWN) continue;
        assume(module, peel, compare, truth == IS_TRUE, count);
        return;
    }
}

static bool has_unit_stride(const CountFormula *formula) {
    uint64_t stride;
    return formula->distance && !formula->adds_one && is_constant_sum(formula->stride, &stride) &&
           stride == 1;
}

/* If the compare's count is guarded, it has to follow from the loop's own guard that it is entered. */
static bool is_entered_with(const CountFormula *formula, const CountFormula *own) {
    return !formula->is_guarded ||
           (formula->guard == own->guard &&
            (is_same_sum(formula->left, own->left) || is_same_sum(formula->right, own->right)));
}

/* The compare keeps its result for as long as the loop goes round, less a few iterations. */
static void try_at_end(const Round *round, const Loop *loop, InstId compare, Peel *peel) {
    Evolution *evolution = round->evolution;
    const TripCount *trips = loop->trips;
    if (trips->formulas.count != 1 || !has_unit_stride(trips->formulas.items)) return;
    for (uint32_t result = 0; result < 2; result++) {
        CountBounds bounds;
        CountFormula formula = count_compare(evolution, loop, compare, result, &bounds);
        uint64_t shortfall;
        if (!has_unit_stride(&formula) || !is_entered_with(&formula, trips->formulas.items)) continue;
        const Sum *difference =
            subtract_sums(evolution->arena, trips->formulas.items[0].distance, formula.distance);
        if (!is_constant_sum(difference, &shortfall) ||
            shortfall > threshold(evolution->module, PEEL_TRIP_LIMIT) || shortfall + 1 >= trips->bounds.most)
            continue;
        if (can_regroup_iterations(round, loop)) assume(evolution->module, peel, compare, result, shortfall);
        return;
    }
}

/* Opening the loop has turned a compare that is used after it into a phi there, of which nothing is known. */
static Assumptions still_in_loop(Module *module, const Peel *peel) {
    Assumptions kept = {0};
    FOR_EACH (Assumption, assumption, peel->assumptions)
        if (!is_removed(module, assumption.value)) PUSH(module->scratch, kept, assumption);
    return kept;
}

static void peel_at_start(Round *round, const Plan *plan) {
    const Peel *peel = plan->details;
    LoopEdit edit = begin_straight_edit(round, plan->loop);
    put_copies_before(&edit, (Iterations){.trips = plan->loop->trips, .count = peel->count});
    Assumptions assumptions = still_in_loop(round->module, peel);
    FOR_EACH (Assumption, assumption, assumptions)
        replace_inst(round->module, assumption.value, assumption.constant);
}

static void peel_at_end(Round *round, const Plan *plan) {
    const Peel *peel = plan->details;
    const TripCount *trips = plan->loop->trips;
    LoopEdit edit = begin_straight_edit(round, plan->loop);
    Iterations leading = {
        .trips = trips, .first = NO_BOUND, .count = 1, .assumptions = still_in_loop(round->module, peel)};
    put_loop_before(&edit, leading, plan->value);
    uint64_t first = has_constant_count(trips) ? trips->bounds.most - peel->count : NO_BOUND;
    replace_by_copies(&edit, (Iterations){.trips = trips, .first = first, .count = peel->count + 1});
}

static InstId build_shortened_count(Round *round, const Loop *loop, uint32_t shortfall) {
    Module *module = round->module;
    Builder builder = builder_before_loop(module, loop);
    InstId count = build_count(&builder, round->evolution, loop->trips, false);
    TypeId type = type_id_of(module, count);
    InstId most = make_splat(module, type, shortfall);
    InstId taken = build_select(&builder, build_binary(&builder, OpULessThan, bool_type(module), count, most),
                                count, most);
    return build_binary(&builder, OpISub, type, count, taken);
}

static bool plan_peel(Round *round, const Loop *loop, const Peel *peel) {
    uint64_t growth = (uint64_t)(peel->count + peel->is_at_end) * loop->size;
    if (is_asked(round, peel_loop) && growth > round->request->argument) {
        remark_refused(round->function, loop->header, "peel",
                       "not peeled: it would grow past the peeling threshold");
        return false;
    }
    if (!reserve_edit(round, loop, growth, "peel")) return false;
    if (is_asked(round, peel_loop)) round->request->argument -= (uint32_t)growth;
    uint32_t peeled = peel->count + (peel->is_at_end && !loop->trips->past_bound);
    remark_applied(round->function, loop->header, "peel", "peeled %u iteration%s off the %s", peeled,
                   peeled == 1 ? "" : "s", peel->is_at_end ? "end" : "start");
    Peel *details = NEW_ARRAY(round->module->scratch, Peel, 1);
    *details = *peel;
    if (!peel->is_at_end)
        return plan_edit(round, (Plan){.carry_out = peel_at_start, .loop = loop, .details = details});
    return plan_edit(round, (Plan){.carry_out = peel_at_end,
                                   .loop = loop,
                                   .value = build_shortened_count(round, loop, peel->count),
                                   .details = details});
}

static bool is_candidate(const Module *module, const Loop *loop, InstId id) {
    if (!is_integer_compare(opcode_of(module, id)) || type_of(module, id)->lanes != 1 ||
        !is_defined_in(module, loop, id))
        return false;
    FOR_EACH (ExitTest, test, loop->trips->tests)
        if (branch_condition(module, test.branch) == id) return false;
    return true;
}

/* Without a flag, only iterations that do nothing are peeled, so that no code is added. */
static bool peel_idle_iterations(Round *round, const Loop *loop) {
    const Module *module = round->module;
    if (module->settings.goal != GOAL_SPEED) return false;
    FOR_EACH (BlockId, block, loop->cycle) {
        if (terminator_opcode(module, block) != OpBranchConditional || block == loop->header) continue;
        InstId compare = branch_condition(module, terminator_of(module, block));
        if (!is_candidate(module, loop, compare) || !decides_whole_body(round, loop, block)) return false;
        Peel peel = {0};
        try_at_start(round->evolution, loop, compare, &peel);
        return peel.count == 1 && plan_peel(round, loop, &peel);
    }
    return false;
}

bool peel_loop(Round *round, Loop *loop) {
    const Module *module = round->module;
    if (!is_asked(round, peel_loop)) return peel_idle_iterations(round, loop);
    uint32_t candidates = 0;
    Peel start = {0}, end = {.is_at_end = true};
    FOR_EACH (BlockId, block, loop->cycle) {
        FOR_EACH_INST (id, module, block) {
            if (!is_candidate(module, loop, id) || ++candidates > MAX_CANDIDATES) continue;
            try_at_start(round->evolution, loop, id, &start);
            try_at_end(round, loop, id, &end);
        }
    }
    if (start.assumptions.count) return plan_peel(round, loop, &start);
    if (end.assumptions.count) return plan_peel(round, loop, &end);
    remark_refused(round->function, loop->header, "peel",
                   "not peeled: no compare is special in just the first or last iterations");
    return false;
}
