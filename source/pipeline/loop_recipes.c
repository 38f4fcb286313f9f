/* Which loop passes run, and in what order: for -O, and for each flag. */
#include "pipeline/loop_recipes.h"
#include "pass/loop/rounds.h"
#include "pass/passes.h"
#include "pipeline/optimize.h"

static LoopPass *const UNROLLING_PASSES[] = {unroll_fully, unroll_partially, NULL};
static const LoopRequest UNROLLING = {.passes = UNROLLING_PASSES, .asked = unroll_fully};

/* Hoisting comes first because it makes limits invariant, and then what makes a loop go, before what improves
 * one. */
bool optimize_loops(Function *function) {
    static LoopPass *const PASSES[] = {hoist_invariants,    break_untaken_back_edge,
                                       delete_loop,         unroll_fully,
                                       decide_compares,     compute_exit_values,
                                       merge_counters,      unroll_partially,
                                       hoist_guarded_loads, unswitch_loop,
                                       peel_loop,           fuse_with_previous,
                                       split_loop,          NULL};
    if (function->module->settings.goal == GOAL_LEGALITY)
        return run_loop_passes(function, UNROLLING, simplify_function);
    return run_loop_passes(function, (LoopRequest){.passes = PASSES}, simplify_function);
}

static bool run_for_flag(Function *function, LoopRequest request) {
    update_cfg(function);
    if (!function->has_loops || !function->module->is_structured) return false;
    bool changed = simplify_function(function);
    return run_loop_passes(function, request, simplify_function) || changed;
}

bool unroll_hinted_loops(Function *function) { return run_for_flag(function, UNROLLING); }

bool unroll_loops_partially(Function *function, uint32_t factor) {
    static LoopPass *const PASSES[] = {hoist_invariants, unroll_partially, NULL};
    return run_for_flag(function, (LoopRequest){PASSES, unroll_partially, factor, .is_single_round = true});
}

bool hoist_loop_invariants(Function *function) {
    static LoopPass *const PASSES[] = {hoist_invariants, hoist_guarded_loads, NULL};
    return run_for_flag(function, (LoopRequest){.passes = PASSES, .asked = hoist_invariants});
}

bool peel_loops(Function *function, uint32_t threshold) {
    static LoopPass *const PASSES[] = {hoist_invariants, decide_compares, peel_loop, merge_counters, NULL};
    return run_for_flag(function, (LoopRequest){.passes = PASSES, .asked = peel_loop, .argument = threshold});
}

bool unswitch_loops(Function *function) {
    static LoopPass *const PASSES[] = {hoist_invariants, unswitch_loop, delete_loop, NULL};
    return run_for_flag(function, (LoopRequest){.passes = PASSES, .asked = unswitch_loop});
}

bool fuse_loops(Function *function, uint32_t max_registers) {
    static LoopPass *const PASSES[] = {hoist_invariants, merge_counters, fuse_with_previous, NULL};
    return run_for_flag(
        function, (LoopRequest){.passes = PASSES, .asked = fuse_with_previous, .argument = max_registers});
}

bool split_loops(Function *function, uint32_t register_threshold) {
    static LoopPass *const PASSES[] = {hoist_invariants, split_loop, NULL};
    return run_for_flag(function,
                        (LoopRequest){.passes = PASSES, .asked = split_loop, .argument = register_threshold});
}
