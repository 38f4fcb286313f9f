/* Tells whether a module still treats resources as values.
 *
 * Toolchains legalize HLSL with lists of single passes as well as with the recipe. So it is this fact about
 * the module, and not a flag, that lets a pass send a resource through a variable or a phi for folding to see
 * through.
 */
#include "pass/hlsl/illegal_values.h"

/* Bounds the search through a struct's members. What lies beyond counts as a resource. */
enum { MAX_SEARCHED_TYPES = 256 };
enum { SOURCE_LANGUAGE_HLSL = 5 };

bool names_hlsl_as_source(const Module *module) {
    FOR_EACH (InstId, id, module->sections[SECTION_SOURCES])
        if (opcode_of(module, id) == OpSource && literal(module, id, 0) == SOURCE_LANGUAGE_HLSL) return true;
    return false;
}

/* Other handles, such as ray queries, do live in variables. */
static bool holds_resource(const Module *module, TypeId id, uint32_t *budget) {
    const Type *type = type_at(module, innermost_element(module, id));
    if (!(type->holds & HOLDS_HANDLE)) return false;
    if (!*budget) return true;
    --*budget;
    switch (opcode_of(module, type->declaration)) {
    case OpTypeImage:
    case OpTypeSampler:
    case OpTypeSampledImage:
    case OpTypeAccelerationStructureKHR:
    case OpTypePointer: return true;
    case OpTypeStruct:
        for (uint32_t i = 0; i < type->length; i++)
            if (holds_resource(module, member_type(module, innermost_element(module, id), i), budget))
                return true;
        return false;
    default: return false;
    }
}

static bool is_resource(const Module *module, TypeId type) {
    uint32_t budget = MAX_SEARCHED_TYPES;
    return holds_resource(module, type, &budget);
}

static bool is_illegal(const Module *module, InstId id) {
    switch (opcode_of(module, id)) {
    case OpVariable:
        return (variable_storage(module, id) == StorageClassFunction ||
                variable_storage(module, id) == StorageClassPrivate) &&
               is_resource(module, pointee_of(module, id));
    case OpPhi: return is_resource(module, type_id_of(module, id));
    case OpImageTexelPointer: return type_of(module, sole_operand(module, id))->kind != TYPE_POINTER;
    default: return false;
    }
}

bool holds_illegal_values(const Module *module) {
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (is_illegal(module, id)) return true;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH (InstId, variable, function->variables)
            if (is_illegal(module, variable)) return true;
        /* The rest only comes of such variables. */
        if (!module->has_illegal_values) continue;
        FOR_EACH_BLOCK (block, function)
            SCAN_INSTS (id, module, block)
                if (is_illegal(module, id)) return true;
    }
    return false;
}
