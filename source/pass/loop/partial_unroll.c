/* Repeats the body of a loop. This is partial, or run-time, unrolling.
 *
 *     for (i = 0; i < n; i++) f(i);    ->    for (r = i = 0; r < n / 2; r++, i += 2) { f(i); f(i + 1); }
 *                                            for (; i < n; i++) f(i);
 *
 * With a count, a loop of copies that need no tests comes first, and the old loop does the remainder. Where
 * the count is a multiple of the factor there is no remainder, and without a count each copy keeps its tests.
 *
 * A hint or a flag can ask for it. -O also does it to a small loop that waits on a few loads, so that
 * cluster_loads() can have those of four iterations in flight at once.
 *
 * A loop pass: see rounds.h. Needs trip counts, and plans an edit of the CFG.
 */
#include "pass/loop/partial_unroll.h"

#include "analysis/loop/pressure.h"
#include "analysis/motion/motion.h"
#include "pass/loop/copies.h"
#include "pass/loop/expansion.h"
#include "pass/loop/reordering.h"

/* Which leftovers there are */

static uint32_t known_trailing_zeros(Evolution *evolution, const Sum *sum) {
    uint32_t least = sum->width;
    FOR_EACH_TERM (term, sum) {
        uint32_t zeros = trailing_zeros(term->coefficient);
        for (uint32_t i = 0; i < term->degree; i++) {
            if (symbol_kind(term->factors[i]) != SYMBOL_VALUE) continue;
            uint64_t may_be_set =
                ~range_of(evolution->ranges, value_of_symbol(evolution, term->factors[i])).zeros;
            zeros += may_be_set ? trailing_zeros(may_be_set) : sum->width;
        }
        if (zeros < least) least = zeros;
    }
    return least;
}

/* If the stride divides d + 1, then d / stride + 1 is (d + 1) / stride. Powers of two survive wrapping. */
static bool is_multiple(Evolution *evolution, const CountFormula *formula, uint32_t factor) {
    uint64_t stride;
    if (!is_constant_sum(formula->stride, &stride) || !is_power_of_two(stride) || !is_power_of_two(factor))
        return false;
    const Sum *span = offset_sum(evolution->arena, formula->distance, formula->adds_one);
    return span && known_trailing_zeros(evolution, span) >= trailing_zeros(stride) + trailing_zeros(factor);
}

static bool counts_a_multiple(Evolution *evolution, const TripCount *trips, uint32_t factor) {
    if (has_constant_count(trips)) return trips->bounds.most % factor == 0;
    FOR_EACH (CountFormula, formula, trips->formulas)
        if (!is_multiple(evolution, &formula, factor)) return false;
    return trips->formulas.count;
}

Leftovers leftovers_of(Round *round, const Loop *loop, uint32_t factor) {
    const TripCount *trips = loop->trips;
    if (counts_a_multiple(round->evolution, trips, factor)) return NO_LEFTOVERS;
    return trips->formulas.count && factor <= width_mask(trips->formulas.items[0].distance->width) &&
                   can_regroup_iterations(round, loop) && !is_legacy_loop(round->module, trips)
               ? IN_REMAINDER_LOOP
               : BY_TEST_IN_EACH_COPY;
}

const char *describe_leftovers(Leftovers leftovers) {
    return leftovers == NO_LEFTOVERS        ? "which divides the trip count"
           : leftovers == IN_REMAINDER_LOOP ? "with a remainder"
                                            : "with a test in each copy";
}

/* Doing it */

static void carry_out_repetition(Round *round, const Plan *plan) {
    LoopEdit edit = begin_straight_edit(round, plan->loop);
    const TripCount *trips = plan->truth ? plan->loop->trips : NULL;
    repeat_body(&edit,
                (Iterations){.trips = trips, .first = NO_BOUND, .count = plan->count, .all_go_round = true});
    block_at(round->module, edit.header)->is_unrolled = true;
}

static void carry_out_with_remainder(Round *round, const Plan *plan) {
    const TripCount *trips = plan->loop->trips;
    LoopEdit edit = begin_straight_edit(round, plan->loop);
    BlockId leader = put_loop_before(
        &edit, (Iterations){.trips = trips, .first = NO_BOUND, .count = plan->count}, plan->value);
    block_at(round->module, leader)->is_unrolled = true;
    if (!has_constant_count(trips)) {
        /* It runs too few times to be worth unrolling again, by us or by the driver. */
        if (!control_mask(round->module, edit.header))
            set_hints(round->module, edit.header, &(uint32_t){LoopControlDontUnrollMask}, 1);
        return;
    }
    uint32_t remainder = (uint32_t)(trips->bounds.most % plan->count);
    replace_by_copies(
        &edit, (Iterations){.trips = trips, .first = trips->bounds.most - remainder, .count = remainder + 1});
}

bool plan_partial_unroll(Round *round, const Loop *loop, uint32_t factor, Leftovers leftovers) {
    if (leftovers != IN_REMAINDER_LOOP)
        return plan_edit(round, (Plan){.carry_out = carry_out_repetition,
                                       .loop = loop,
                                       .count = factor,
                                       .truth = leftovers == NO_LEFTOVERS});
    Module *module = round->module;
    Builder builder = builder_before_loop(module, loop);
    InstId count = build_count(&builder, round->evolution, loop->trips, false);
    TypeId type = type_id_of(module, count);
    InstId rounds = build_binary(&builder, OpUDiv, type, count, make_splat(module, type, factor));
    return plan_edit(
        round, (Plan){.carry_out = carry_out_with_remainder, .loop = loop, .value = rounds, .count = factor});
}

/* Does it pay, where nobody has asked? */

bool is_unrolling_marked(const Module *module, BlockId header) {
    return control_mask(module, header) & (LoopControlUnrollMask | LoopControlDontUnrollMask) ||
           block_at(module, header)->is_unrolled;
}

bool is_unrolling_decided(const Module *module, const Loop *loop) {
    return is_unrolling_marked(module, loop->header) || awaits_specialization(module, loop) ||
           (has_constant_count(loop->trips) &&
            loop->trips->bounds.most <= threshold(module, DRIVER_TRIP_LIMIT));
}

/* An element that is updated in place does not count, since the next iteration has another. */
static bool is_overwritten_in(Round *round, const Loop *loop, InstId load) {
    const Module *module = round->module;
    Access read, written;
    find_reads(&round->aliases, load, &read);
    FOR_EACH (BlockId, block, loop->cycle) {
        SCAN_INSTS (id, module, block) {
            if (!(effects_of(module, id) & EFFECT_WRITES) || is_terminator(opcode_of(module, id))) continue;
            if (opcode_of(module, id) == OpStore &&
                store_pointer(module, id) == accessed_pointer(module, load))
                continue;
            find_writes(&round->aliases, id, &written);
            if (may_share_root(&round->aliases, &read, &written)) return true;
        }
    }
    return false;
}

/* Could the next iterations' loads start before this one's have arrived? Many loads overlap already, and much
 * arithmetic lets other subgroups hide the wait. */
static bool waits_on_few_loads(Round *round, const Loop *loop) {
    const Module *module = round->module;
    const IdMap *variance = find_variance(round, loop);
    uint32_t loads = 0, registers = 0, waiting = 0, working = 0;
    FOR_EACH (BlockId, block, loop->cycle) {
        SCAN_INSTS (id, module, block) {
            if (waits_on_memory(module, id)) waiting += inst_cost(module, id);
            if (is_pure(module, id) && !waits_on_memory(module, id)) working += inst_cost(module, id);
            if (!waits_on_memory(module, id) || map_get(variance, id) == INVARIANT) continue;
            if (++loads == LATENCY_FACTOR) return false;
            if (map_get(variance, id) == COUNTED && !is_overwritten_in(round, loop, id))
                registers += registers_for(module, type_id_of(module, id));
        }
    }
    return registers && working <= waiting &&
           estimate_pressure(round->function, loop).peak + (LATENCY_FACTOR - 1) * registers <=
               threshold(module, COMFORTABLE_REGISTERS);
}

static bool hides_latency(Round *round, const Loop *loop) {
    const Module *module = round->module;
    return !loop->height && loop->size <= threshold(module, LATENCY_LOOP_SIZE) &&
           loop->trips->bounds.most >= (uint64_t)2 * LATENCY_FACTOR && !is_unrolling_decided(module, loop) &&
           has_one_plain_exit(loop) && runs_straight(round, loop) && !is_legacy_loop(module, loop->trips) &&
           !holds_tangled(round->function, loop->header) && !reads_clock(round->function) &&
           waits_on_few_loads(round, loop) &&
           leftovers_of(round, loop, LATENCY_FACTOR) != BY_TEST_IN_EACH_COPY;
}

static uint32_t latency_factor(Round *round, const Loop *loop) {
    uint64_t growth = (uint64_t)LATENCY_FACTOR * loop->size;
    if (growth > round->unasked_copies_left || !hides_latency(round, loop)) return 0;
    round->unasked_copies_left -= growth;
    return LATENCY_FACTOR;
}

static uint32_t choose_factor(Round *round, const Loop *loop) {
    if (is_asked(round, unroll_partially)) return round->request->argument;
    if (round->request->is_last) return latency_factor(round, loop);
    if (round->module->settings.goal == GOAL_SIZE && !round->request->asked) return 0;
    return loop_hint_parameter(round->module, loop->header, LoopControlPartialCountMask);
}

bool unroll_partially(Round *round, Loop *loop) {
    if (is_asked(round, unroll_partially) && loop->height) {
        remark_refused(round->function, loop->header, "unroll", "not unrolled: it holds another loop");
        return false;
    }
    uint32_t factor = choose_factor(round, loop);
    if (factor < 2) return false;
    if (control_mask(round->module, loop->header) & LoopControlDontUnrollMask)
        return unroll_fully(round, loop);
    if (loop->trips->bounds.most <= factor) return plan_full_unroll(round, loop, "no more than the factor");
    if (!reserve_edit(round, loop, 2 * (uint64_t)factor * loop->size, "unroll")) return false;
    Leftovers leftovers = leftovers_of(round, loop, factor);
    remark_applied(round->function, loop->header, "partial-unroll", "unrolled by %u, %s%s", factor,
                   describe_leftovers(leftovers), round->request->is_last ? ", to overlap its loads" : "");
    return plan_partial_unroll(round, loop, factor, leftovers);
}
