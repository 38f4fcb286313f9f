/* Runs several iterations of an outer loop in one pass over its inner loop, so that they share loads. This is
 * unroll-and-jam.
 *
 *     for (j = 0; j < m; j++)                      for (j = 0; j < m; j += 2)
 *         for (k = 0; k < n; k++)            ->        for (k = 0; k < n; k++) {
 *             s[j] += a[k] * b[j][k];                      x = a[k]; s[j] += x * b[j][k]; s[j + 1] += x * b[j
 * + 1][k]; }
 *
 * This pass only unrolls the outer loop, where it foresees that the copies of the inner one can be fused.
 * Fusion then does the jamming, with its own proof, so a wrong forecast costs size and nothing else.
 *
 * A loop pass: see rounds.h. Needs trip counts, dependences and register pressure, and plans an edit of the
 * CFG.
 */
#include "analysis/loop/pressure.h"
#include "pass/loop/expansion.h"
#include "pass/loop/partial_unroll.h"
#include "pass/loop/reordering.h"

/* Null if it holds several, or a deeper nest. */
static Loop *sole_inner_loop(const LoopNest *nest, const Loop *loop) {
    if (loop->height != 1) return NULL;
    const Loop *next = loop->index + 2 < nest->loops.count ? nest->loops.items[loop->index + 2] : NULL;
    return next && next->parent == loop ? NULL : nest->loops.items[loop->index + 1];
}

/* Does the inner loop count alike in each outer iteration? */
static bool is_rectangular(const Round *round, const Loop *loop, const Loop *inner) {
    const Evolution *evolution = round->evolution;
    if (has_constant_count(inner->trips)) return true;
    const CountFormula *formula = inner->trips->formulas.items;
    return inner->trips->formulas.count == 1 && is_invariant_sum(evolution, formula->distance, loop) &&
           is_invariant_sum(evolution, formula->stride, loop);
}

static bool awaits_earlier_iteration(const Module *module, const IdMap *variance, const Loop *inner) {
    FOR_EACH (BlockId, block, inner->cycle)
        SCAN_INSTS (id, module, block)
            if (map_get(variance, id) == CARRIED) return true;
    return false;
}

static bool shares_a_load(const Module *module, const IdMap *variance, const Loop *inner) {
    FOR_EACH (BlockId, block, inner->cycle)
        SCAN_INSTS (id, module, block)
            if (map_get(variance, id) == INVARIANT && reads_memory_at(module, id, COST_SHARED_MEMORY))
                return true;
    return false;
}

/* What lies outside the inner loop keeps its order, so only pairs with one inside count. */
static const char *memory_obstacle(Round *round, const Loop *loop, const Loop *inner) {
    MemoryUses uses = {0};
    const char *obstacle = find_movable_uses(round, &loop->cycle, &uses);
    for (uint32_t i = 0; i < uses.count && !obstacle; i++) {
        for (uint32_t j = i; j < uses.count; j++) {
            const MemoryUse *a = &uses.items[i], *b = &uses.items[j];
            if (!(a->writes || b->writes) || !(is_defined_in(round->module, inner, a->inst) ||
                                               is_defined_in(round->module, inner, b->inst)))
                continue;
            Dependence dependence = find_dependence(round->evolution, &round->aliases, a, loop, b, loop);
            if (dependence.is_possible && dependence.levels[0].directions != IN_SAME_ITERATION)
                return "its iterations may touch the same memory";
        }
    }
    return obstacle;
}

static const char *obstacle_to_jam(Round *round, const Loop *loop, const Loop *inner, uint32_t factor) {
    if (control_mask(round->module, loop->header) & LoopControlDontUnrollMask)
        return "it is marked DontUnroll";
    if (loop->trips->bounds.most < factor) return "it has fewer iterations than the factor";
    if (!has_one_plain_exit(loop) || !has_one_plain_exit(inner) || !runs_straight(round, loop))
        return "it has a branch, or a second exit";
    if (!is_rectangular(round, loop, inner)) return "the trip count of the inner loop may vary";
    if (leftovers_of(round, loop, factor) == BY_TEST_IN_EACH_COPY) return "its copies would need tests";
    if (awaits_earlier_iteration(round->module, find_variance(round, loop), inner))
        return "the inner loop needs a result of the iteration before";
    return memory_obstacle(round, loop, inner);
}

static bool jamming_pays(Round *round, const Loop *loop, const Loop *inner) {
    const Module *module = round->module;
    /* It is a partial unrolling too, so it goes when that is disabled. */
    if (module->settings.goal != GOAL_SPEED || is_disabled(module, PASS_unroll_partially) ||
        loop->size > threshold(module, JAMMED_LOOP_SIZE) || is_unrolling_decided(module, loop) ||
        is_unrolling_decided(module, inner) || is_legacy_loop(module, loop->trips) ||
        !shares_a_load(module, find_variance(round, loop), inner))
        return false;
    Pressure pressure = estimate_pressure(round->function, inner);
    return pressure.peak + pressure.carried <= threshold(module, COMFORTABLE_REGISTERS);
}

bool unroll_and_jam(Round *round, Loop *loop) {
    bool is_wanted = is_asked(round, unroll_and_jam);
    uint32_t factor = is_wanted ? round->request->argument : JAM_FACTOR;
    const Loop *inner = sole_inner_loop(&round->nest, loop);
    if (!inner && is_wanted && loop->height)
        remark_refused(round->function, loop->header, "jam", "not jammed: it holds more than one loop");
    if (!inner || factor < 2 || !(is_wanted || jamming_pays(round, loop, inner))) return false;
    const char *obstacle = obstacle_to_jam(round, loop, inner, factor);
    if (obstacle) remark_refused(round->function, loop->header, "jam", "not jammed: %s", obstacle);
    if (obstacle || !reserve_edit(round, loop, 2 * (uint64_t)factor * loop->size, "jam")) return false;
    Leftovers leftovers = leftovers_of(round, loop, factor);
    remark_applied(round->function, loop->header, "jam", "unrolled by %u for jamming, %s", factor,
                   describe_leftovers(leftovers));
    return plan_partial_unroll(round, loop, factor, leftovers);
}
