#include "pass/pipeline.h"

#include "pass/passes.h"
#include "reduce/reducers.h"

bool simplify_function(Function *function) { return RUN_PASS(function, reduce_instructions); }

static void optimize_function(Function *function) {
    simplify_function(function);
    if (RUN_PASS(function, forward_aggregate_copies)) simplify_function(function);
    if (function->has_loops) RUN_PASS(function, optimize_loops);
    bool changed = RUN_PASS(function, gather_like_terms);
    changed |= RUN_PASS(function, share_constant_tables);
    changed |= RUN_PASS(function, remove_dead_stores);
    changed |= RUN_PASS(function, thread_branches);
    changed |= RUN_PASS(function, flatten_branches);
    changed |= RUN_PASS(function, remove_dead_lanes);
    if (changed) simplify_function(function);
}

void optimize_module(Module *module) {
    FOR_EACH_FUNCTION (function, module) optimize_function(function);
}
