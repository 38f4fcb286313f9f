#include "pipeline/recipes.h"

#include "pass/calls/inline.h"
#include "pass/pass.h"
#include "pipeline/loop_recipes.h"

enum { MAX_PROMOTION_ROUNDS = 4, MAX_THREADING_ROUNDS = 6, MAX_SIGNATURE_ROUNDS = 3, MAX_COPY_ROUNDS = 3 };

static bool dissolve_variables(Function *function) {
    if (!function->variables.count) return false;
    bool changed = RUN_PASS(function, promote_variables);
    if (!function->variables.count || !RUN_PASS(function, split_aggregates)) return changed;
    RUN_PASS(function, promote_variables);
    return true;
}

static uint32_t count_tests(const Function *function) {
    const Module *module = function->module;
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function)
        count += block_at(module, block)->successors.count > 1 &&
                 block_of(module, branch_condition(module, terminator_of(module, block)));
    return count;
}

/* A branch whose arms turn out to meet at once leaves its condition behind. */
static bool tidy_cfg(Function *function) {
    uint32_t tests = count_tests(function);
    if (!RUN_PASS(function, simplify_cfg)) return false;
    if (count_tests(function) < tests && RUN_PASS(function, remove_dead_code))
        RUN_PASS(function, simplify_cfg);
    return true;
}

bool simplify_function(Function *function) {
    bool is_new = staleness_of(function) == STALE_THROUGHOUT;
    bool changed = function->blocks.count > 1 && is_new && RUN_PASS(function, merge_blocks);
    changed |= dissolve_variables(function);
    if (function->blocks.count > 1) changed |= RUN_PASS(function, split_struct_phis);
    /* Reducing can make an index constant, which frees a variable, which gives more to reduce. */
    for (uint32_t round = 0; round < MAX_PROMOTION_ROUNDS; round++) {
        bool reduced = RUN_PASS(function, reduce_instructions);
        reduced |= RUN_PASS(function, remove_dead_code);
        changed |= reduced;
        if (!reduced || !dissolve_variables(function)) break;
    }
    return tidy_cfg(function) || changed;
}

/* One round uncovers the junctions of the next, and most of those show without reducing. */
static bool thread_repeatedly(Function *function, uint32_t *rounds_left) {
    uint32_t at_start = *rounds_left;
    for (; *rounds_left && RUN_PASS(function, thread_branches); --*rounds_left) {
        dissolve_variables(function);
        RUN_PASS(function, remove_dead_code);
        RUN_PASS(function, simplify_cfg);
    }
    return *rounds_left < at_start;
}

/* Once a copy of a copy has gone, the first copy is no longer read whole. */
static bool forward_repeatedly(Function *function) {
    uint32_t rounds = 0;
    for (; rounds < MAX_COPY_ROUNDS && function->variables.count; rounds++) {
        if (!RUN_PASS(function, forward_aggregate_copies) && !RUN_PASS(function, recompute_filled_tables))
            break;
        simplify_function(function);
    }
    return rounds;
}

/* Guards have been joined by now. Those that lose their loads are left with nothing but phis. */
static bool flatten_guarded_loads(Function *function) {
    if (!RUN_PASS(function, speculate_guarded_loads)) return false;
    RUN_PASS(function, flatten_branches);
    return true;
}

/* These make the code faster, and mostly longer. */
static bool trade_size_for_speed(Function *function) {
    bool changed = RUN_PASS(function, simplify_divisions);
    changed |= function->variables.count && RUN_PASS(function, select_from_small_tables);
    if (function->has_loops) changed |= unroll_for_latency(function);
    return changed;
}

static void optimize_function(Function *function) {
    const Settings *settings = &function->module->settings;
    bool for_speed = settings->goal == GOAL_SPEED, is_fast_math = settings->float_mode == FLOAT_FAST;
    simplify_function(function);
    forward_repeatedly(function);
    for (uint32_t rounds_left = MAX_THREADING_ROUNDS; thread_repeatedly(function, &rounds_left);)
        simplify_function(function);
    /* Hoisting and unrolling bring more copies to light, and a loop that made one is then empty. */
    if (function->has_loops && optimize_loops(function) && forward_repeatedly(function) &&
        function->has_loops)
        optimize_loops(function);
    bool changed = for_speed && trade_size_for_speed(function);
    changed |= is_fast_math && RUN_PASS(function, order_matrix_chains);
    changed |= RUN_PASS(function, gather_like_terms);
    changed |= function->variables.count && RUN_PASS(function, share_constant_tables);
    changed |= RUN_PASS(function, remove_dead_stores);
    changed |= RUN_PASS(function, flatten_branches);
    if (function->module->settings.assume_bound_descriptors) changed |= flatten_guarded_loads(function);
    bool packed = RUN_PASS(function, pack_lanes);
    changed |= RUN_PASS(function, remove_dead_lanes);
    if (changed || packed) simplify_function(function);
    /* What has been packed and reduced can show more lanes that belong together. */
    if (packed) RUN_PASS(function, pack_lanes);
    if (for_speed && is_fast_math && RUN_PASS(function, chain_accumulations)) simplify_function(function);
    if (for_speed && RUN_PASS(function, divide_by_reciprocals)) simplify_function(function);
    RUN_PASS(function, sink_values);
    if (for_speed && function->has_loops) RUN_PASS(function, cluster_loads);
    RUN_PASS(function, restore_sign_casts);
    if (function->has_loops) RUN_PASS(function, restore_for_loops);
    RUN_PASS(function, avoid_untranslatable_shapes);
}

static bool inline_by_goal(Module *module, bool is_repeated) {
    if (!may_run(module, PASS_inline_all_calls)) return false;
    count_pass(module, PASS_inline_all_calls);
    Goal goal = module->settings.goal;
    Frame frame = open_frame(module, NULL, PASSES[PASS_inline_all_calls].name);
    return close_frame(&frame, inline_calls(module, (InlinePolicy){.is_exhaustive = goal == GOAL_LEGALITY,
                                                                   .only_where_smaller = goal == GOAL_SIZE,
                                                                   .is_repeated = is_repeated,
                                                                   .simplify = simplify_function}));
}

static bool has_several_functions(const Module *module) {
    uint32_t count = 0;
    FOR_EACH_FUNCTION (function, module) count++;
    return count > 1;
}

/* Narrowing shows constants to callees and values to callers, and each round of that can lead to another. */
static void optimize_across_calls(Module *module) {
    FOR_EACH_FUNCTION (function, module) simplify_function(function);
    for (uint32_t round = 0; round < MAX_SIGNATURE_ROUNDS; round++) {
        RUN_MODULE_PASS(module, remove_dead_functions);
        bool changed = RUN_MODULE_PASS(module, merge_equal_functions);
        changed |= RUN_MODULE_PASS(module, narrow_signatures);
        if (!changed) break;
        FOR_EACH_FUNCTION (function, module) simplify_function(function);
    }
    if (module->settings.goal == GOAL_LEGALITY) return;
    /* Now it shows how large each function really is, and what its callers use of the result. */
    FOR_EACH_FUNCTION (function, module) forward_repeatedly(function);
    inline_by_goal(module, true);
}

void optimize_module(Module *module) {
    if (has_several_functions(module)) inline_by_goal(module, false);
    if (has_several_functions(module)) optimize_across_calls(module);
    RUN_MODULE_PASS(module, localize_private_variables);
    FOR_EACH_FUNCTION (function, module) optimize_function(function);
    if (has_several_functions(module)) RUN_MODULE_PASS(module, remove_dead_functions);
    RUN_MODULE_PASS(module, remove_dead_declarations);
}
