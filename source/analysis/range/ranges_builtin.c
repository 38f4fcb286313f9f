#include "analysis/range/ranges_builtin.h"

#include "ir/core/annotations.h"
#include "ir/core/constants.h"
#include "ir/core/dirty.h"
#include "ir/core/operands.h"

enum { MAX_SUBGROUP_SIZE = 128, MAX_KNOWN_SIZE = 1 << 20, NOT_BUILT_IN = -1 };

static int64_t builtin_of(const Module *module, InstId id) {
    if (!(inst_at(module, id)->flags & INST_DECORATED)) return NOT_BUILT_IN;
    InstId decoration = find_decoration(module, id, DecorationBuiltIn);
    return decoration ? (int64_t)decoration_value(module, decoration) : NOT_BUILT_IN;
}

/* A size that can be specialized is past all bounds. */
static void include_size(uint64_t sizes[3], const Module *module, InstId id, bool is_literal,
                         uint32_t first) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t size = UINT64_MAX;
        if (is_literal && first + axis < inst_at(module, id)->literal_count)
            size = literal(module, id, first + axis);
        else if (first + axis >= operand_count(module, id) ||
                 !scalar_constant(module, operand(module, id, first + axis), &size))
            size = UINT64_MAX;
        if (size > sizes[axis]) sizes[axis] = size;
    }
}

/* The largest of any entry point, by axis; 0 where that is not known. A constant that is the WorkgroupSize
 * built-in overrides the execution modes. The largest of both is safe. */
static const uint64_t *workgroup_sizes(const Module *module) {
    EntryFacts *facts = entry_facts(module);
    uint64_t *sizes = facts->workgroup_sizes;
    if (facts->knows_workgroup) return sizes;
    FOR_EACH (InstId, mode, module->sections[SECTION_EXECUTION_MODES]) {
        uint32_t kind = is_removed(module, mode) ? 0 : literal(module, mode, 0);
        if (kind == ExecutionModeLocalSize || kind == ExecutionModeLocalSizeId)
            include_size(sizes, module, mode, kind == ExecutionModeLocalSize, 1);
    }
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        Opcode opcode = opcode_of(module, global);
        if (opcode == OpNop || builtin_of(module, global) != BuiltInWorkgroupSize) continue;
        bool has_members = opcode == OpConstantComposite || opcode == OpSpecConstantComposite;
        include_size(sizes, module, has_members ? global : NO_INST, false, 0);
    }
    /* A library's functions may be linked to other entry points. */
    bool is_closed = module->is_structured && !has_capability(module, CapabilityLinkage);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!is_closed || sizes[axis] > MAX_KNOWN_SIZE) sizes[axis] = 0;
    facts->knows_workgroup = true;
    return sizes;
}

static uint64_t local_id_maximum(const uint64_t *sizes, uint64_t component) {
    uint64_t maximum = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        if ((component == axis || component >= ANY_COMPONENT) && sizes[axis] - 1 > maximum)
            maximum = sizes[axis] - 1;
    return maximum;
}

uint64_t builtin_maximum(const Module *module, InstId load, uint64_t component) {
    InstId pointer = load_pointer(module, load);
    if (type_of(module, pointer)->storage != StorageClassInput || !module->is_structured) return UINT64_MAX;
    if (is_access_chain(opcode_of(module, pointer)) && chain_index_count(module, pointer) == 1) {
        if (!scalar_constant(module, chain_index(module, pointer, 0), &component)) component = ANY_COMPONENT;
        pointer = chain_base(module, pointer);
    }
    int64_t builtin = builtin_of(module, pointer);
    if (builtin == BuiltInSubgroupSize) return MAX_SUBGROUP_SIZE;
    if (builtin == BuiltInSubgroupLocalInvocationId) return MAX_SUBGROUP_SIZE - 1;
    if (builtin != BuiltInLocalInvocationId && builtin != BuiltInLocalInvocationIndex) return UINT64_MAX;
    const uint64_t *sizes = workgroup_sizes(module);
    /* An unknown size is 0, and 0 - 1 is no bound. */
    return builtin == BuiltInLocalInvocationId ? local_id_maximum(sizes, component)
                                               : sizes[0] * sizes[1] * sizes[2] - 1;
}
