/* Fuses a loop with the one before it, if both count alike and the second needs nothing early. This is loop
 * fusion.
 *
 *     for (i = 0; i < n; i++) a[i] = f(i);          for (i = 0; i < n; i++) {
 *     for (i = 0; i < n; i++) b[i] = a[i] * 3;    ->    a[i] = f(i); b[i] = a[i] * 3;
 *                                                   }
 *
 * What stands between the two goes above the first if it can, and else ends up below the second.
 *
 * A loop pass: see rounds.h. Needs trip counts, dependences and register pressure, and plans an edit of the
 * CFG.
 */
#include "analysis/loop/pressure.h"
#include "analysis/motion/motion.h"
#include "pass/loop/reordering.h"

static bool is_same_formula(const CountFormula *a, const CountFormula *b) {
    return is_same_sum(a->distance, b->distance) && is_same_sum(a->stride, b->stride) &&
           a->adds_one == b->adds_one && a->is_guarded == b->is_guarded &&
           (!a->is_guarded ||
            (a->guard == b->guard && is_same_sum(a->left, b->left) && is_same_sum(a->right, b->right)));
}

static bool is_same_count(const TripCount *a, const TripCount *b) {
    if (has_constant_count(a) && has_constant_count(b)) return a->bounds.most == b->bounds.most;
    return a->formulas.count == 1 && b->formulas.count == 1 &&
           is_same_formula(a->formulas.items, b->formulas.items);
}

static bool tests_at_bottom(const Loop *loop) { return loop->exits.items[0] == loop->latch; }

/* The first loop's test decides for both, so the second's header does not run that last time. */
static bool has_idle_header(Round *round, const Loop *loop) {
    const Module *module = round->module;
    if (loop->exits.items[0] != loop->header) return false;
    const IdMap *inner_uses = find_inner_uses(round, loop);
    for (InstId id = first_after_phis(module, loop->header); id != terminator_of(module, loop->header);
         id = inst_at(module, id)->next)
        if (effects_of(module, id) & EFFECT_WRITES || is_escaping(module, inner_uses, id)) return false;
    return true;
}

static bool can_share_test(Round *round, const Loop *first, const Loop *second) {
    if (!has_one_plain_exit(first) || !has_one_plain_exit(second)) return false;
    return (tests_at_bottom(first) && tests_at_bottom(second)) || has_idle_header(round, second);
}

static bool uses_result_of(const Module *module, InstId id, const Loop *first, const IdMap *sinking) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (is_defined_in(module, first, value) || map_get(sinking, value)) return true;
    return false;
}

/* Lists what can go above the first loop, and says whether the second can do without the rest. */
static bool sort_what_is_between(Round *round, const Loop *first, const Loop *second, InstVector *rising) {
    const Module *module = round->module;
    IdMap *sinking = round->maps[0];
    map_clear(sinking);
    FOR_EACH_INST (id, module, first->merge) {
        if (is_order_free(&round->aliases, id) && !uses_result_of(module, id, first, sinking))
            PUSH(module->scratch, *rising, id);
        else
            map_add(sinking, id);
    }
    FOR_EACH (BlockId, block, second->cycle)
        FOR_EACH_INST (id, module, block)
            if (uses_result_of(module, id, first, sinking)) return false;
    return true;
}

/* Fused, an iteration of the second runs before the later iterations of the first, and before what sank. */
static bool reverses_dependence(Round *round, const Loop *first, const Loop *second, const MemoryUse *a,
                                const MemoryUse *b) {
    if (!a->writes && !b->writes) return false;
    if (!is_defined_in(round->module, first, a->inst))
        return may_share_root(&round->aliases, &a->access, &b->access);
    Dependence dependence = find_dependence(round->evolution, &round->aliases, a, first, b, second);
    return dependence.is_possible && dependence.levels[0].directions & IN_LATER_ITERATION;
}

static const char *memory_obstacle(Round *round, const Loop *first, const Loop *second) {
    MemoryUses earlier = {0}, later = {0};
    BlockId between = first->merge;
    const char *obstacle = find_movable_uses(round, &first->cycle, &earlier);
    if (!obstacle) obstacle = find_movable_uses(round, &(BlockVector){&between, 1, 1}, &earlier);
    if (!obstacle) obstacle = find_movable_uses(round, &second->cycle, &later);
    focus_on(round->evolution, first, second);
    for (uint32_t i = 0; i < earlier.count; i++)
        for (uint32_t j = 0; j < later.count && !obstacle; j++)
            if (reverses_dependence(round, first, second, &earlier.items[i], &later.items[j]))
                obstacle = "it may touch memory that the loop before has yet to get to";
    focus_on(round->evolution, second, second);
    return obstacle;
}

static const char *obstacle_to_fusion(Round *round, const Loop *first, const Loop *second,
                                      InstVector *rising) {
    if (control_mask(round->module, first->header) != control_mask(round->module, second->header) &&
        !is_asked(round, fuse_with_previous))
        return "the loop before has other hints";
    if (!is_same_count(first->trips, second->trips)) return "the loop before may have another trip count";
    if (!can_share_test(round, first, second)) return "the two loops do not end on one simple test";
    if (!sort_what_is_between(round, first, second, rising)) return "it needs a result of the loop before";
    return memory_obstacle(round, first, second);
}

static bool fusion_pays(const Round *round, const Loop *first, const Loop *second) {
    Pressure a = estimate_pressure(round->function, first), b = estimate_pressure(round->function, second);
    uint32_t limit = is_asked(round, fuse_with_previous) ? round->request->argument
                                                         : threshold(round->module, COMFORTABLE_REGISTERS);
    return a.peak + b.carried <= limit && b.peak + a.carried <= limit;
}

static void dissolve_phis(Module *module, BlockId block) {
    FOR_EACH_PHI (phi, module, block) replace_inst(module, phi, phi_input(module, phi, 0));
}

static void carry_out_fusion(Round *round, const Plan *plan) {
    Function *function = round->function;
    Module *module = round->module;
    const Loop *first = plan->loop->previous_sibling, *second = plan->loop;
    const InstId *rising = plan->details;
    for (uint32_t i = 0; i < plan->count; i++)
        move_inst(module, rising[i], first->preheader, terminator_of(module, first->preheader));
    LoopEdit a = begin_straight_edit(round, first), b = begin_straight_edit(round, second);
    dissolve_phis(module, b.merge);
    bool keeps_second_test = tests_at_bottom(first) && tests_at_bottom(second);
    if (keeps_second_test) {
        dissolve_phis(module, a.merge);
        redirect_edges(function, block_at(module, b.merge)->predecessors.items[0], b.merge, a.merge);
    }
    const ExitTest *dropped = (keeps_second_test ? first : second)->trips->tests.items;
    fix_branch_condition(function, dropped->branch, dropped->stays_if);

    FOR_EACH_PHI (phi, module, b.header) {
        InstId start = phi_input_from(module, phi, b.entry), next = phi_input_from(module, phi, b.back);
        move_inst(module, phi, a.header, terminator_of(module, a.header));
        set_phi_input(module, phi, a.entry, start);
        set_phi_input(module, phi, a.back, next);
    }
    set_branch(function, b.header, b.merge);
    set_branch(function, a.tail, b.blocks.items[1]);
    set_branch(function, b.tail, a.back);
    set_branch(function, a.merge, b.merge);
    if (control_mask(module, b.header) & LoopControlDontUnrollMask)
        block_at(module, a.header)->hints = block_at(module, b.header)->hints;
    drop_iteration_hints(module, a.header);
}

bool fuse_with_previous(Round *round, Loop *loop) {
    Loop *first = loop->previous_sibling;
    bool is_neighbour = first && first->merge == loop->preheader && first->height <= MAX_LOOP_HEIGHT;
    if (!is_neighbour && is_asked(round, fuse_with_previous))
        remark_refused(round->function, loop->header, "fuse", "not fused: no loop comes directly before it");
    if (!is_neighbour || round->is_busy[first->index]) return false;
    if (!first->trips) {
        focus_on(round->evolution, first, first);
        count_trips(round->evolution, first);
        focus_on(round->evolution, loop, loop);
    }
    InstVector rising = {0};
    const char *obstacle = obstacle_to_fusion(round, first, loop, &rising);
    if (!obstacle && !fusion_pays(round, first, loop))
        obstacle = "together they would need too many registers";
    if (obstacle && is_asked(round, fuse_with_previous))
        remark_refused(round->function, loop->header, "fuse", "not fused: %s", obstacle);
    if (obstacle || !reserve_edit(round, first, 0, "fuse") || !reserve_edit(round, loop, 0, "fuse"))
        return false;
    remark_applied(round->function, loop->header, "fuse", "fused with the loop before");
    round->is_busy[first->index] = true;
    return plan_edit(
        round,
        (Plan){.carry_out = carry_out_fusion, .loop = loop, .count = rising.count, .details = rising.items});
}
