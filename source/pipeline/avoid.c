/* The recipe of --avoid, which runs after all others: it rewrites the shapes that fragile drivers and
 * translators break on. So no other pass has to know of them, and those of the input go too. */
#include "pass/avoid/wrappers.h"
#include "pass/pass.h"
#include "pipeline/recipes.h"

static bool avoid_wrappers(Function *function) {
    if (!count_wrappers(function)) return false;
    /* It dissolves those that need no flag. */
    RUN_PASS(function, simplify_cfg);
    if (RUN_PASS(function, dissolve_wrappers)) RUN_PASS(function, promote_variables);
    return true;
}

/* In this order, since a struct may have to cross an exit. */
static bool avoid_in_control_flow(Function *function, uint32_t shapes) {
    bool changed = shapes & AVOID_WRAPPERS && avoid_wrappers(function);
    return (shapes & AVOID_STRUCT_PHIS && RUN_PASS(function, scalarize_struct_phis)) || changed;
}

uint32_t count_module_wrappers(Module *module) {
    uint32_t count = 0;
    FOR_EACH_FUNCTION (function, module) count += count_wrappers(function);
    return count;
}

void avoid_shapes(Module *module, uint32_t shapes, bool may_simplify) {
    FOR_EACH_FUNCTION (function, module) {
        /* Simplifying tidies up, and now and then makes such a shape again. */
        if (avoid_in_control_flow(function, shapes) && may_simplify && simplify_function(function)) {
            avoid_in_control_flow(function, shapes);
            RUN_PASS(function, restore_sign_casts);
        }
        if (shapes & AVOID_UNREACHABLE_IN_LOOPS && RUN_PASS(function, break_at_unreachable) && may_simplify)
            RUN_PASS(function, promote_variables);
        if (shapes & AVOID_MIXED_SIGNS && RUN_PASS(function, match_signs) && may_simplify)
            RUN_PASS(function, remove_dead_code);
    }
    if (shapes & AVOID_UNDEF) RUN_MODULE_PASS(module, define_undefined_values);
    if (may_simplify) RUN_MODULE_PASS(module, remove_dead_declarations);
    uint32_t left = shapes & AVOID_WRAPPERS ? count_module_wrappers(module) : 0;
    if (left) warn(module->context, "one-case switches and run-once loops that had to stay: %u", left);
}
