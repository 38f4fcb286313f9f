#include "tool/check/reflect/workgroup.h"

typedef struct Extent {
    uint64_t size, alignment;
} Extent;

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

/* Sizes saturate, far above any device's limit, so that they cannot wrap around. */
static Extent append(Extent whole, Extent part, uint64_t count) {
    whole.size = round_up(whole.size, part.alignment) + part.size * count;
    if (whole.size > INT32_MAX) whole.size = INT32_MAX;
    if (part.alignment > whole.alignment) whole.alignment = part.alignment;
    return whole;
}

static Extent padded(Extent extent) {
    return (Extent){round_up(extent.size, extent.alignment), extent.alignment};
}

/* `extents` holds those of the types before this one, by id. */
static Extent extent_of(const Shader *shader, const uint32_t *constants, const Extent *extents,
                        Instruction type) {
    Extent whole = {0}, element = extents[result_of(follow(shader, type, ELEMENT_TYPE))];
    switch (type.opcode) {
    case OpTypeBool:
    case OpTypeInt:
    case OpTypeFloat: {
        uint32_t size = scalar_size(scalar_of_type(type));
        return (Extent){size, size};
    }
    case OpTypePointer: return (Extent){sizeof(uint64_t), sizeof(uint64_t)};
    case OpTypeVector:
        whole = append(whole, element, lane_count(type));
        return (Extent){whole.size, lane_count(type) > 2 ? 4 * element.size : whole.size};
    case OpTypeMatrix: return append(whole, padded(element), word_of(type, ELEMENT_COUNT));
    case OpTypeArray: {
        uint32_t length = constants[result_of(follow(shader, type, ELEMENT_COUNT))];
        return append(whole, padded(element), length == ABSENT ? 1 : length);
    }
    case OpTypeStruct:
        for (uint32_t i = 0; i < member_count(type); i++) {
            uint32_t offset = member_decoration(shader, result_of(type), i, DecorationOffset);
            if (offset != ABSENT && offset > whole.size) whole.size = offset;
            whole = append(whole, extents[result_of(follow(shader, type, FIRST_MEMBER + i))], 1);
        }
        return padded(whole);
    default: return whole;
    }
}

/* Variables follow one another, but blocks alias. */
static uint64_t shared_bytes(const Shader *shader, Instruction entry, const uint32_t *constants) {
    Extent *extents = NEW_ZEROED(&shader->context->arena, Extent, shader->bound), variables = {0};
    uint64_t largest_block = 0;
    FOR_EACH (Instruction, type, shader->instructions)
        if (result_of(type) && has_trait(type.opcode, TRAIT_DECLARES_TYPE))
            extents[result_of(type)] = extent_of(shader, constants, extents, type);
    Instructions used = variables_of(shader, entry);
    FOR_EACH (Instruction, variable, used) {
        if (word_of(variable, VARIABLE_CLASS) != StorageClassWorkgroup) continue;
        uint32_t type = result_of(pointee_of(shader, variable));
        if (decoration(shader, type, DecorationBlock) == ABSENT)
            variables = append(variables, extents[type], 1);
        else if (extents[type].size > largest_block)
            largest_block = extents[type].size;
    }
    return variables.size + largest_block;
}

/* The built-in constant overrides the execution mode. */
static uint32_t size_along(const Shader *shader, Instruction entry, const uint32_t *constants,
                           uint32_t axis) {
    uint32_t size = ABSENT;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        bool is_own = word_of(instruction, MODE_FUNCTION) == word_of(entry, ENTRY_FUNCTION);
        uint32_t kind = is_own ? word_of(instruction, MODE_KIND) : ABSENT;
        if (instruction.opcode == OpExecutionMode && kind == ExecutionModeLocalSize)
            size = word_of(instruction, MODE_VALUE + axis);
        if (instruction.opcode == OpExecutionModeId && kind == ExecutionModeLocalSizeId)
            size = constants[result_of(follow(shader, instruction, MODE_VALUE + axis))];
        if ((instruction.opcode == OpConstantComposite || instruction.opcode == OpSpecConstantComposite) &&
            decoration(shader, result_of(instruction), DecorationBuiltIn) == BuiltInWorkgroupSize)
            return constants[result_of(follow(shader, instruction, FIRST_OPERAND + axis))];
    }
    return size;
}

Workgroup reflect_workgroup(const Shader *shader, Instruction entry, Specialization specialization) {
    const uint32_t *constants = evaluate_constants(shader, specialization);
    Workgroup workgroup = {.shared_bytes = shared_bytes(shader, entry, constants)};
    for (uint32_t axis = 0; axis < AXES; axis++)
        workgroup.size[axis] = size_along(shader, entry, constants, axis);
    return workgroup;
}
