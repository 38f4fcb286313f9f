/* Replaces a loop by a copy of its body for each iteration, where a bound on the trips is known. This is full
 * unrolling.
 *
 *     for (w = 4; w > 0; w >>= 1) s ^= s >> w;    ->    s ^= s >> 4; s ^= s >> 2; s ^= s >> 1;
 *
 * With no hint it has to shrink the code, or turn an array into registers. -O follows the Unroll hint only
 * for modest growth, and else leaves it to the driver: the machine code is the same, and a large module takes
 * far longer to build.
 *
 * A loop pass: see rounds.h. Needs trip counts, and plans an edit of the CFG that the reducer then folds.
 */
#include "analysis/loop/iterations.h"
#include "pass/loop/copies.h"
#include "pass/loop/unroll_estimate.h"

#include <inttypes.h>

enum { MAX_BLAME_DEPTH = 6, MAX_BLAMED_OPERANDS = 3 };

static bool has_hint(const Module *module, const Loop *loop, uint32_t control) {
    return control_mask(module, loop->header) & control;
}

/* As its author would count: an iteration that leaves at the top is none. */
static uint64_t iterations_of(const TripCount *trips) { return trips->bounds.most + !trips->past_bound; }

/* The specialization constant that a value depends on, or else what it loads, or NO_INST. */
static InstId find_culprit(const Module *module, InstId value, uint32_t depth) {
    if (has_decoration(module, value, DecorationSpecId) || opcode_of(module, value) == OpLoad) return value;
    if (depth == MAX_BLAME_DEPTH || (!block_of(module, value) && !is_spec_constant(module, value)))
        return NO_INST;
    InstId culprit = NO_INST;
    FOR_EACH_OPERAND (input, module, inst_at(module, value)) {
        InstId found =
            input_position < MAX_BLAMED_OPERANDS ? find_culprit(module, input, depth + 1) : NO_INST;
        if (found && (!culprit || is_spec_constant(module, found))) culprit = found;
    }
    return culprit;
}

static void explain_unknown_count(const Round *round, const Loop *loop) {
    const Module *module = round->module;
    InstId culprit = NO_INST;
    FOR_EACH (ExitTest, test, loop->trips->tests)
        if (!culprit) culprit = find_culprit(module, branch_condition(module, test.branch), 0);
    Text why = new_text(module->scratch);
    if (is_spec_constant(module, culprit)) {
        append_text(&why, "trip count depends on specialization constant %u; specialize it",
                    decoration_value(module, find_decoration(module, culprit, DecorationSpecId)));
    } else if (culprit && loop->trips->formulas.count) {
        append_text(&why, "trip count depends on a load from ");
        append_name(&why, module, root_of(module, load_pointer(module, culprit)), ESCAPE_TERMINAL);
        append_text(&why, "; a small constant bound would help");
    } else {
        append_text(&why, loop->trips->tests.count
                              ? "trip count is not known; a small constant bound would help"
                              : "no exit is tested in every iteration");
    }
    remark_refused(round->function, loop->header, "unroll", "not unrolled: %s", text_string(&why));
}

static bool is_bounded_by_constant_test(const TripCount *trips) {
    FOR_EACH (ExitTest, test, trips->tests)
        if (test.bounds.least == trips->bounds.most && test.bounds.least != NO_BOUND) return true;
    return false;
}

static bool has_few_trips(Round *round, Loop *loop, bool is_wanted, bool is_needed) {
    TripCount *trips = loop->trips;
    uint32_t limit = is_needed   ? threshold(round->module, LEGALIZING_TRIP_LIMIT)
                     : is_wanted ? threshold(round->module, HINTED_TRIP_LIMIT)
                                 : threshold(round->module, UNROLL_TRIP_LIMIT);
    if (!trips->formulas.count && !awaits_specialization(round->module, loop) &&
        trips->bounds.least <= limit && !has_constant_count(trips) &&
        (is_wanted || !is_bounded_by_constant_test(trips)))
        count_by_evaluation(round->evolution, loop, limit + 1);
    bool has_constant_test = has_constant_count(trips) || is_bounded_by_constant_test(trips);
    if (trips->bounds.most <=
        (is_wanted && !has_constant_test ? threshold(round->module, HINTED_BOUND_LIMIT) : limit))
        return true;
    if (has_constant_test && trips->bounds.most != NO_BOUND)
        remark_refused(round->function, loop->header, "unroll",
                       "not unrolled: %" PRIu64 " iterations are more than %u", iterations_of(trips), limit);
    else if (wants_remarks(round->module))
        explain_unknown_count(round, loop);
    return false;
}

static const char *reason_to_follow_hint(Round *round, const Loop *loop) {
    const Module *module = round->module;
    const Settings *settings = &module->settings;
    uint64_t limit =
        settings->has_unroll_limit ? settings->unroll_limit : threshold(module, HINTED_UNROLL_SIZE);
    bool frees_array = unrolling_frees_array(round, loop);
    if (frees_array && limit < size_limit_for_array(module, loop)) limit = size_limit_for_array(module, loop);
    if (!settings->has_unroll_limit && limit > loop->size + round->hinted_growth_left)
        limit = loop->size + round->hinted_growth_left;
    if (limit < loop->size) limit = loop->size;
    uint64_t size =
        estimate_unrolled_size(round, loop, frees_array, wants_remarks(module) ? UINT64_MAX : limit);
    if (size > limit) {
        remark_refused(round->function, loop->header, "unroll",
                       "not unrolled: it would grow from %u to about %" PRIu64
                       " instructions, so the hint is left to the driver; raise --unroll-limit to insist",
                       loop->size, size);
        return NULL;
    }
    if (!settings->has_unroll_limit && size > loop->size) round->hinted_growth_left -= size - loop->size;
    return "as asked";
}

/* Why it pays, or null. */
static const char *reason_to_unroll(Round *round, const Loop *loop, bool is_wanted) {
    bool for_size = round->module->settings.goal == GOAL_SIZE && !is_asked(round, unroll_fully);
    if (is_wanted && !for_size) {
        uint64_t copied = (loop->trips->bounds.most + 1) * loop->size;
        if (round->module->settings.goal == GOAL_LEGALITY) return "as asked";
        if (copied <= threshold(round->module, HINTED_SIZE_LIMIT))
            return is_asked(round, unroll_fully) ? "as asked" : reason_to_follow_hint(round, loop);
        remark_refused(round->function, loop->header, "unroll",
                       "not unrolled: %" PRIu64 " instructions are more than %u", copied,
                       threshold(round->module, HINTED_SIZE_LIMIT));
        return NULL;
    }
    bool frees_array = unrolling_frees_array(round, loop);
    uint64_t limit = loop->size;
    if (frees_array && !for_size && limit < threshold(round->module, UNROLL_SIZE_LIMIT_FOR_ARRAY))
        limit = threshold(round->module, UNROLL_SIZE_LIMIT_FOR_ARRAY);
    uint64_t size =
        estimate_unrolled_size(round, loop, frees_array, wants_remarks(round->module) ? UINT64_MAX : limit);
    if (size <= limit)
        return size <= loop->size ? "which makes it smaller" : "which turns an array into registers";
    remark_refused(round->function, loop->header, "unroll",
                   "not unrolled: it would grow from %u to about %" PRIu64 " instructions%s", loop->size,
                   size, for_size ? "" : "; mark it Unroll to insist");
    return NULL;
}

static void carry_out_full_unroll(Round *round, const Plan *plan) {
    LoopEdit edit = begin_straight_edit(round, plan->loop);
    replace_by_copies(&edit, (Iterations){.trips = plan->loop->trips, .count = plan->count});
}

bool plan_full_unroll(Round *round, const Loop *loop, const char *reason) {
    const TripCount *trips = loop->trips;
    ASSERT(round->module, trips->bounds.most < UINT32_MAX);
    if (!reserve_edit(round, loop, trips->bounds.most * loop->size, "unroll")) return false;
    remark_applied(round->function, loop->header, "unroll", "fully unrolled, %s%" PRIu64 " iteration%s, %s",
                   has_constant_count(trips) ? "" : "at most ", iterations_of(trips),
                   iterations_of(trips) == 1 ? "" : "s", reason);
    return plan_edit(
        round,
        (Plan){.carry_out = carry_out_full_unroll, .loop = loop, .count = (uint32_t)trips->bounds.most + 1});
}

bool unroll_fully(Round *round, Loop *loop) {
    const Module *module = round->module;
    bool is_needed = module->settings.goal == GOAL_LEGALITY && is_illegal_as_loop(round, loop);
    if (!is_needed && has_hint(module, loop, LoopControlDontUnrollMask)) {
        remark_refused(round->function, loop->header, "unroll", "not unrolled: it is marked DontUnroll");
        return false;
    }
    if (!is_needed && loop_hint_parameter(module, loop->header, LoopControlPartialCountMask)) return false;
    bool is_wanted = is_needed || has_hint(module, loop, LoopControlUnrollMask);
    if (!is_wanted && is_asked(round, unroll_fully)) {
        remark_refused(round->function, loop->header, "unroll", "not unrolled: it is not marked Unroll");
        return false;
    }
    const char *reason =
        has_few_trips(round, loop, is_wanted, is_needed) ? reason_to_unroll(round, loop, is_wanted) : NULL;
    return reason && plan_full_unroll(round, loop, reason);
}
