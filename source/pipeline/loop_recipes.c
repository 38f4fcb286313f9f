/* Which loop passes run, and in what order: for -O, and for each flag. */
#include "pipeline/loop_recipes.h"
#include "pass/loop/partial_unroll.h"
#include "pass/loop/rounds.h"
#include "pass/pass.h"
#include "pipeline/recipes.h"

static const PassId UNROLLING_PASSES[] = {PASS_unroll_fully, PASS_unroll_partially, END_OF_PASSES};
static const LoopRequest UNROLLING = {.passes = UNROLLING_PASSES, .asked = unroll_fully};

/* Hoisting comes first because it makes limits invariant, and then what makes a loop go, before what improves
 * one. */
bool optimize_loops(Function *function) {
    static const PassId STEPS[] = {
        PASS_hoist_invariants, PASS_break_untaken_back_edge, PASS_delete_loop,         PASS_close_recurrences,
        PASS_unroll_fully,     PASS_decide_compares,         PASS_compute_exit_values, PASS_merge_counters,
        PASS_count_quotients,  PASS_unroll_partially,        PASS_hoist_guarded_loads, PASS_unswitch_loop,
        PASS_peel_loop,        PASS_fuse_with_previous,      PASS_split_loop,          PASS_unroll_and_jam,
        END_OF_PASSES};
    if (function->module->settings.goal == GOAL_LEGALITY)
        return run_loop_passes(function, UNROLLING, simplify_function);
    return run_loop_passes(function, (LoopRequest){.passes = STEPS}, simplify_function);
}

/* A round of its own is worth starting only for a loop that has a slow load. */
static bool waits_in_a_loop(const Function *function) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        BlockId loop = block_at(module, block)->loop;
        if (!loop || is_unrolling_marked(module, loop)) continue;
        SCAN_INSTS (id, module, block)
            if (waits_on_memory(module, id)) return true;
    }
    return false;
}

static bool is_innermost_and_unmarked(const Module *module, const Loop *loop) {
    return !loop->height && !is_unrolling_marked(module, loop->header);
}

bool unroll_for_latency(Function *function) {
    static const PassId STEPS[] = {PASS_unroll_partially, END_OF_PASSES};
    LoopRequest request = {STEPS, .is_candidate = is_innermost_and_unmarked, .is_single_round = true,
                           .is_last = true};
    return waits_in_a_loop(function) && run_loop_passes(function, request, simplify_function);
}

static bool run_for_flag(Function *function, LoopRequest request) {
    update_cfg(function);
    if (!function->has_loops || !function->module->is_structured) return false;
    bool changed = simplify_function(function);
    return run_loop_passes(function, request, simplify_function) || changed;
}

bool unroll_hinted_loops(Function *function) { return run_for_flag(function, UNROLLING); }

bool unroll_loops_partially(Function *function, uint32_t factor) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_unroll_partially, END_OF_PASSES};
    return run_for_flag(function, (LoopRequest){STEPS, unroll_partially, factor, .is_single_round = true});
}

bool jam_loops(Function *function, uint32_t factor) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_unroll_and_jam, END_OF_PASSES};
    if (!run_for_flag(function, (LoopRequest){STEPS, unroll_and_jam, factor, .is_single_round = true}))
        return false;
    fuse_loops(function, UINT32_MAX);
    return true;
}

bool hoist_loop_invariants(Function *function) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_hoist_guarded_loads, END_OF_PASSES};
    return run_for_flag(function, (LoopRequest){.passes = STEPS, .asked = hoist_invariants});
}

bool peel_loops(Function *function, uint32_t threshold) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_decide_compares, PASS_peel_loop,
                                   PASS_merge_counters, END_OF_PASSES};
    return run_for_flag(function, (LoopRequest){.passes = STEPS, .asked = peel_loop, .argument = threshold});
}

bool unswitch_loops(Function *function) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_unswitch_loop, PASS_delete_loop,
                                   PASS_close_recurrences, END_OF_PASSES};
    return run_for_flag(function, (LoopRequest){.passes = STEPS, .asked = unswitch_loop});
}

bool fuse_loops(Function *function, uint32_t max_registers) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_merge_counters, PASS_fuse_with_previous,
                                   END_OF_PASSES};
    return run_for_flag(
        function, (LoopRequest){.passes = STEPS, .asked = fuse_with_previous, .argument = max_registers});
}

bool split_loops(Function *function, uint32_t register_threshold) {
    static const PassId STEPS[] = {PASS_hoist_invariants, PASS_split_loop, END_OF_PASSES};
    return run_for_flag(function,
                        (LoopRequest){.passes = STEPS, .asked = split_loop, .argument = register_threshold});
}
