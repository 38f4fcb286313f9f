/* Removes the types, constants and global variables that nothing needs. This is global dead code elimination,
 * by marking from the code and sweeping.
 *
 * Outputs stay, because the next stage may read them. Unused inputs and bindings go, unless a --preserve flag
 * keeps them or the declaration itself has an effect. Debug info keeps the constants and types that it is
 * made of, but no variable.
 *
 * Changes no code.
 */
#include "analysis/module/implicit_uses.h"
#include "analysis/range/assumptions.h"
#include "ir/debug/debug_info.h"
#include "pass/pass.h"

typedef struct Marker {
    Module *module;
    bool *live;       /* by instruction */
    bool *used_types; /* by the instructions in blocks */
    InstId *work;     /* with space for all, and one more */
    uint32_t work_count;
} Marker;

static void mark(Marker *marker, InstId id) {
    marker->work[marker->work_count] = id;
    marker->work_count += !marker->live[id];
    marker->live[id] = true;
}

static void follow(Marker *marker, InstId id) {
    const Module *module = marker->module;
    const Inst *inst = inst_at(module, id);
    bool is_weak = has_trait((Opcode)inst->opcode, TRAIT_DEBUG_INFO);
    mark(marker, type_at(module, inst->type)->declaration);
    FOR_EACH_OPERAND (value, module, inst)
        if (!is_weak || !(block_of(module, value) || is_variable(opcode_of(module, value))))
            mark(marker, value);
    if (is_weak) {
        mark(marker, inst->location.line);
        mark(marker, inst->location.scope);
    }
    if (!(inst->flags & INST_DECORATED)) return;
    FOR_EACH_ANNOTATION (annotation, module, id)
        if (operand_count(module, annotation) > 1) mark(marker, annotation);
}

static void mark_body(Marker *marker, const Function *function) {
    const Module *module = marker->module;
    FOR_EACH (InstId, variable, function->variables)
        if (!is_removed(module, variable)) mark(marker, variable);
    mark(marker, function->debug_definition);
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            const Inst *inst = inst_at(module, id);
            marker->used_types[inst->type] = true;
            if (inst->flags & INST_DECORATED) mark(marker, id);
            if (inst->location.line | inst->location.scope | inst->records) {
                mark(marker, inst->location.line);
                mark(marker, inst->location.scope);
                FOR_EACH_RECORD (record, module, id) mark(marker, record);
            }
        }
    }
}

static bool is_variable_kept(const Module *module, InstId id) {
    if (module->settings.preserve_bindings && (has_decoration(module, id, DecorationDescriptorSet) ||
                                               has_decoration(module, id, DecorationBinding)))
        return true;
    if (has_assumed_member(module, id)) return true; /* the application still fills it */
    switch (variable_storage(module, id)) {
    case StorageClassRayPayloadKHR: /* NV's instructions name these by location */
    case StorageClassCallableDataKHR: return has_capability(module, CapabilityRayTracingNV);
    case StorageClassInput:
    case StorageClassUniformConstant:
    case StorageClassUniform:
    case StorageClassStorageBuffer:
    case StorageClassPushConstant:
    case StorageClassPrivate:
    case StorageClassWorkgroup:
    case StorageClassAtomicCounter:
    case StorageClassIncomingRayPayloadKHR:
    case StorageClassIncomingCallableDataKHR:
    case StorageClassHitAttributeKHR:
    case StorageClassShaderRecordBufferKHR: return is_used_implicitly(module, id);
    default: return true;
    }
}

static bool is_root(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    Opcode opcode = (Opcode)inst->opcode;
    if (has_trait(opcode, TRAIT_DECLARES_TYPE) && !inst->use_count) return false;
    if (opcode == OpNop || opcode == DebugInlinedAt || opcode == ClDebugInlinedAt) return false;
    if (inst->use_count) return true;
    if (is_variable(opcode))
        return is_variable_kept(module, id) || has_decoration(module, id, DecorationLinkageAttributes);
    if (opcode == OpUndef) return false;
    if (!has_trait(opcode, TRAIT_DECLARES_CONSTANT | TRAIT_DECLARES_SPEC_CONSTANT)) return true;
    return has_decoration(module, id, DecorationBuiltIn) ||
           (module->settings.preserve_spec_constants && has_decoration(module, id, DecorationSpecId));
}

static void mark_roots(Marker *marker) {
    const Module *module = marker->module;
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        if (section == SECTION_GLOBALS) continue;
        FOR_EACH (InstId, id, module->sections[section]) {
            bool names_weakly = opcode_of(module, id) == OpEntryPoint && !module->settings.preserve_interface;
            if (!names_weakly) mark(marker, id);
        }
    }
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (is_root(module, id)) mark(marker, id);
    FOR_EACH (Function *, function, module->functions) {
        if (is_removed(module, function->declaration)) continue;
        mark(marker, function->declaration);
        FOR_EACH (InstId, parameter, function->parameters) mark(marker, parameter);
        mark_body(marker, function);
    }
    for (TypeId type = NO_TYPE; type < module->types.count; type++)
        mark(marker, marker->used_types[type] ? type_at(module, type)->declaration : NO_INST);
}

bool remove_dead_declarations(Module *module) {
    Marker marker = {module, NEW_ZEROED(module->scratch, bool, module->inst_count),
                     NEW_ZEROED(module->scratch, bool, module->types.count),
                     NEW_ARRAY(module->scratch, InstId, module->inst_count + 1), 0};
    InstVector *globals = &module->sections[SECTION_GLOBALS];
    mark_roots(&marker);
    for (uint32_t i = 0; i < marker.work_count; i++) follow(&marker, marker.work[i]);

    uint32_t kept = 0;
    FOR_EACH (InstId, id, *globals) {
        if (marker.live[id])
            globals->items[kept++] = id;
        else
            remove_inst(module, id);
    }
    bool changed = kept != globals->count;
    globals->count = kept;
    return changed;
}
