/* The recipe of --legalize-hlsl. HLSL treats resources as values, and its front ends leave it to the
 * optimizer to see which resource each use means.
 *
 *     struct M { Texture2D t; }; M m; m.t = albedo; return sample(m);    ->    return albedo.Sample(...);
 *
 * Under GOAL_LEGALITY the inliner and the unroller do that whatever it costs.
 */
#include "analysis/module/entry_points.h"
#include "pass/pass.h"
#include "pipeline/loop_recipes.h"
#include "pipeline/recipes.h"

/* Each round sees through one more level of copies that only tracing can. */
enum { MAX_TRACING_ROUNDS = 4 };

static void simplify(Function *function) {
    simplify_function(function);
    /* A pointer that has come out of a variable may not be of the type that the variable promised. */
    if (RUN_PASS(function, fix_pointer_types)) simplify_function(function);
}

static void free_resources(Function *function) {
    simplify(function);
    if (function->has_loops && optimize_loops(function)) simplify(function);
    if (function->has_loops && RUN_PASS(function, hint_loops_that_choose) && optimize_loops(function))
        simplify(function);
    if (RUN_PASS(function, isolate_indexed_resources)) simplify(function);
}

void legalize_module(Module *module) {
    module->settings.goal = GOAL_LEGALITY;
    module->has_illegal_values = true; /* a function that returns a resource is about to make some */
    RUN_MODULE_PASS(module, remove_dead_functions);
    /* Its uses tell which payload is an entry point's own, and simplifying may remove them all. */
    if (entry_points(module).count > 1) RUN_MODULE_PASS(module, remove_unused_interface_variables);
    RUN_MODULE_PASS(module, wrap_kills);
    RUN_MODULE_PASS(module, inline_all_calls);
    RUN_MODULE_PASS(module, remove_dead_functions);
    FOR_EACH_FUNCTION (function, module) {
        RUN_PASS(function, fix_pointer_types);
        RUN_PASS(function, load_addressed_resources);
    }
    RUN_MODULE_PASS(module, localize_private_variables);
    FOR_EACH_FUNCTION (function, module) free_resources(function);
    for (uint32_t round = 0; round < MAX_TRACING_ROUNDS; round++) {
        bool changed = RUN_MODULE_PASS(module, trace_resources);
        changed |= RUN_MODULE_PASS(module, narrow_loads);
        changed |= RUN_MODULE_PASS(module, flatten_descriptor_arrays);
        if (!changed) break;
        FOR_EACH_FUNCTION (function, module) simplify(function);
    }
    FOR_EACH_FUNCTION (function, module) {
        RUN_PASS(function, make_offsets_constant);
        RUN_PASS(function, place_interlock);
    }
    remove_all_that_is_dead(module);
    FOR_EACH_FUNCTION (function, module) {
        RUN_PASS(function, restore_sign_casts);
        RUN_PASS(function, restore_for_loops);
        RUN_PASS(function, avoid_untranslatable_shapes);
    }
    /* DXC lists every global in the interface of every entry point. */
    if (entry_points(module).count > 1) RUN_MODULE_PASS(module, remove_unused_interface_variables);
    RUN_MODULE_PASS(module, mark_forward_references);
}
