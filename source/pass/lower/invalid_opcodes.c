/* Removes the instructions that the module's stage may not have, with a warning. HLSL lets a vertex shader
 * hold a call of code that was written for fragments, as long as the result does not matter.
 *
 *     x = dFdx(y);    ->    x = 0xdeadbeef;
 *
 * All entry points must be of one stage. Preserves the CFG.
 */
#include "analysis/module/entry_points.h"
#include "pass/pass.h"

/* Easy to spot in a debugger. */
#define MARKER UINT64_C(0xdeadbeefdeadbeef)

typedef struct Stage {
    bool has_derivatives, has_barriers;
} Stage;

static bool has_derivative_groups(const Module *module) {
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES])
        if (opcode_of(module, id) == OpExecutionMode &&
            (literal(module, id, 0) == ExecutionModeDerivativeGroupQuadsKHR ||
             literal(module, id, 0) == ExecutionModeDerivativeGroupLinearKHR))
            return true;
    return false;
}

static Stage describe_stage(const Module *module, uint32_t model) {
    bool has_workgroups = model == ExecutionModelGLCompute || model == ExecutionModelTessellationControl ||
                          model == ExecutionModelTaskNV || model == ExecutionModelMeshNV ||
                          model == ExecutionModelTaskEXT || model == ExecutionModelMeshEXT;
    return (Stage){model == ExecutionModelFragment || has_derivative_groups(module),
                   has_workgroups || module->version >= SPIRV_VERSION(1, 3)};
}

static bool is_invalid(const Module *module, InstId id, Stage stage) {
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpControlBarrier) return !stage.has_barriers;
    return !stage.has_derivatives && OPCODE_EFFECTS[opcode] & EFFECT_DERIVATIVE;
}

/* A sparse sample gives a struct. */
static InstId make_marker(Module *module, TypeId type) {
    const Type *digest = type_at(module, type);
    if (digest->holds & HOLDS_STORAGE_ONLY) return make_undef(module, type);
    return digest->lanes ? make_splat(module, type, MARKER) : make_null(module, type);
}

static void remove_invalid(Module *module, InstId id) {
    warn(module->context, "removed %s, which this stage may not have", opcode_name(opcode_of(module, id)));
    if (type_id_of(module, id))
        replace_inst(module, id, make_marker(module, type_id_of(module, id)));
    else
        remove_inst(module, id);
}

bool replace_invalid_opcodes(Module *module) {
    uint32_t model = sole_execution_model(module);
    if (model == UINT32_MAX || !module->is_structured || has_capability(module, CapabilityLinkage))
        return false;
    Stage stage = describe_stage(module, model);
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (id, module, block) {
                if (!is_invalid(module, id, stage)) continue;
                remove_invalid(module, id);
                changed = true;
            }
        }
    }
    return changed;
}
