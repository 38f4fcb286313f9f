/* The recipe of --legalize-hlsl. HLSL treats resources as values, and its front ends leave it to the
 * optimizer to see which resource each use means.
 *
 *     struct M { Texture2D t; }; M m; m.t = albedo; return sample(m);    ->    return albedo.Sample(...);
 *
 * Under GOAL_LEGALITY the inliner, the splitter and the unroller do that whatever it costs.
 */
#include "analysis/module/survey.h"
#include "pass/lower/lower_passes.h"
#include "pass/passes.h"
#include "pipeline/optimize.h"

/* Each round sees through one more level of copies that only tracing can. */
enum { MAX_TRACING_ROUNDS = 4 };

static void simplify(Function *function) {
    simplify_function(function);
    /* A pointer that has come out of a variable may not be of the type that the variable promised. */
    if (RUN_PASS(function, fix_pointer_types)) simplify_function(function);
}

static void free_resources(Function *function) {
    simplify(function);
    if (function->has_loops && RUN_PASS(function, optimize_loops)) simplify(function);
    if (function->has_loops && RUN_PASS(function, hint_loops_that_choose) &&
        RUN_PASS(function, optimize_loops))
        simplify(function);
    if (RUN_PASS(function, isolate_indexed_resources)) simplify(function);
}

static bool narrow_resource_loads(Module *module) {
    return narrow_loads(module, DEFAULT_NARROWING_THRESHOLD);
}

static void allow_forward_references(Module *module) {
    static const char EXTENSION[40] = "SPV_KHR_relaxed_extended_instruction";
    if (has_extension(module, EXTENSION)) return;
    uint32_t words[sizeof EXTENSION / 4];
    memcpy(words, EXTENSION, sizeof words);
    InstId extension = new_inst(module, &(InstForm){OpExtension, NO_TYPE, NULL, 0, words, COUNT_OF(words)});
    PUSH(module->arena, module->sections[SECTION_EXTENSIONS], extension);
}

/* DXC cannot tell which of its debug instructions will name a later one. */
static bool mark_forward_references(Module *module) {
    IdMap *declared = new_map(module);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        Inst *inst = inst_at(module, id);
        if (OPCODE_INFO[inst->opcode].set != SET_DEBUG) continue;
        bool looks_ahead = false;
        FOR_EACH_OPERAND (value, module, inst)
            looks_ahead |= OPCODE_INFO[opcode_of(module, value)].set == SET_DEBUG &&
                           operand_count(module, value) && !map_get(declared, value);
        map_add(declared, id);
        if (looks_ahead == !!(inst->flags & INST_FORWARD_REFERENCE)) continue;
        inst->flags ^= INST_FORWARD_REFERENCE;
        if (looks_ahead) allow_forward_references(module);
        changed = true;
    }
    return changed;
}

void legalize_module(Module *module) {
    module->settings.goal = GOAL_LEGALITY;
    RUN_MODULE_PASS(module, remove_dead_functions);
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
        changed |= RUN_MODULE_PASS(module, narrow_resource_loads);
        changed |= RUN_MODULE_PASS(module, flatten_descriptor_arrays);
        if (!changed) break;
        FOR_EACH_FUNCTION (function, module) simplify(function);
    }
    FOR_EACH_FUNCTION (function, module) {
        RUN_PASS(function, make_offsets_constant);
        RUN_PASS(function, place_interlock);
    }
    RUN_MODULE_PASS(module, remove_all_that_is_dead);
    /* DXC lists every global in the interface of every entry point. */
    if (entry_points(module).count > 1) RUN_MODULE_PASS(module, remove_unused_interface_variables);
    RUN_MODULE_PASS(module, mark_forward_references);
}
