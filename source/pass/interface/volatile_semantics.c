/* Marks as volatile the built-ins that can change while an invocation runs, as Vulkan demands.
 *
 *     BuiltIn SubgroupSize, in a ray generation shader    ->    BuiltIn SubgroupSize, Volatile
 *
 * Vulkan's memory model has no such decoration, so there each load is marked instead.
 *
 * Preserves the CFG.
 */
#include "pass/pass.h"

#include "analysis/memory/alias.h"
#include "analysis/module/entry_points.h"

/* These stages can resume on another subgroup after a call to another shader. */
static bool can_be_repacked(uint32_t model) {
    return model == ExecutionModelRayGenerationKHR || model == ExecutionModelClosestHitKHR ||
           model == ExecutionModelMissKHR || model == ExecutionModelCallableKHR ||
           model == ExecutionModelIntersectionKHR;
}

static bool can_change(const Module *module, InstId variable, uint32_t model) {
    InstId built_in = find_decoration(module, variable, DecorationBuiltIn);
    if (!built_in) return false;
    switch (decoration_value(module, built_in)) {
    case BuiltInHelperInvocation:
        return model == ExecutionModelFragment && module->version >= SPIRV_VERSION(1, 6);
    case BuiltInRayTmaxKHR: return model == ExecutionModelIntersectionKHR;
    case BuiltInSMIDNV:
    case BuiltInWarpIDNV: return can_be_repacked(model);
    default: return is_subgroup_built_in(decoration_value(module, built_in)) && can_be_repacked(model);
    }
}

static void make_load_volatile(Module *module, InstId load) {
    if (inst_at(module, load)->literal_count) {
        *literals_of(inst_at(module, load)) |= MemoryAccessVolatileMask;
        return;
    }
    InstForm form = form_of(module, load);
    form.literals = (const uint32_t[]){MemoryAccessVolatileMask};
    form.literal_count = 1;
    rewrite_inst(module, load, &form);
}

static void mark_loads(Module *module, InstId entry_point) {
    Scope scope = begin_scope(module->context);
    uint32_t model = execution_model(module, entry_point);
    FunctionVector functions = call_tree(module, entry_point);
    FOR_EACH (Function *, function, functions)
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block)
                if (opcode_of(module, id) == OpLoad &&
                    can_change(module, root_of(module, load_pointer(module, id)), model))
                    make_load_volatile(module, id);
    end_scope(module->context, scope);
}

bool spread_volatile_semantics(Module *module) {
    bool changed = false;
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        InstVector variables = interface_of(module, entry_point);
        FOR_EACH (InstId, variable, variables) {
            if (!can_change(module, variable, execution_model(module, entry_point))) continue;
            changed = true;
            if (module->memory_model == MemoryModelVulkan) {
                mark_loads(module, entry_point);
                break;
            }
            add_decoration(module, variable, DecorationVolatile, NULL, 0);
        }
    }
    return changed;
}
