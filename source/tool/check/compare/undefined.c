#include "tool/check/compare/undefined.h"

#include "tool/check/module/assembly.h"
#include "tool/check/module/values.h"

enum { MOST_PARTS = 16384 };

typedef struct Settler {
    const Shader *shader;
    Assembly *assembly;
    uint32_t choice;
    uint32_t *chosen; /* by type: a constant that holds the choice's value, or 0 */
} Settler;

/* How many parts a composite has. 0 if it is not one, or specialization can change that. */
static uint32_t part_count(const Shader *shader, Instruction type) {
    switch (type.opcode) {
    case OpTypeStruct: return member_count(type);
    case OpTypeVector:
    case OpTypeMatrix: return word_of(type, ELEMENT_COUNT);
    case OpTypeArray: {
        Instruction length = follow(shader, type, ELEMENT_COUNT);
        return length.opcode == OpConstant ? word_of(length, CONSTANT_VALUE) : 0;
    }
    default: return 0;
    }
}

static uint32_t chosen_constant(const Settler *settler, Instruction type) {
    if (type.opcode == OpTypeBool) {
        EMIT(settler->shader->context, &settler->assembly->globals,
             settler->choice ? OpConstantTrue : OpConstantFalse, result_of(type), settler->assembly->bound);
        return settler->assembly->bound++;
    }
    if (type.opcode == OpTypeInt || type.opcode == OpTypeFloat) {
        Scalar scalar = scalar_of_type(type);
        return emit_scalar(settler->assembly, result_of(type), word_of(type, SCALAR_WIDTH),
                           is_float(scalar) ? float_bits(scalar, settler->choice ? 0.75 : -1.5)
                                            : 1 + 2 * settler->choice);
    }
    uint32_t count = part_count(settler->shader, type);
    if (!count || count > MOST_PARTS) return 0;
    WordVector parts = {0};
    for (uint32_t i = 0; i < count; i++) {
        Instruction part =
            follow(settler->shader, type, type.opcode == OpTypeStruct ? FIRST_MEMBER + i : ELEMENT_TYPE);
        if (!settler->chosen[result_of(part)]) return 0;
        PUSH(&settler->shader->context->arena, parts, settler->chosen[result_of(part)]);
    }
    return composite_constant(settler->assembly, result_of(type), parts.items, parts.count);
}

static Instruction type_of_value(const Shader *shader, uint32_t value) {
    return follow(shader, definition_of(shader, value), RESULT_TYPE);
}

static bool holds_numbers(const Settler *settler, Instruction type, Opcode lane) {
    return lane_type(settler->shader, type).opcode == lane && lane_count(type) <= MOST_LANES;
}

/* `value` where `test` holds between it and `other`, and `fallback` elsewhere. */
static uint32_t guard_integer(const Settler *settler, uint32_t value, Opcode test, uint32_t other,
                              uint32_t fallback) {
    Assembly *assembly = settler->assembly;
    Instruction type = type_of_value(settler->shader, value), lane = lane_type(settler->shader, type);
    if (!holds_numbers(settler, type, OpTypeInt)) return value;
    uint32_t lanes = lane_count(type), width = word_of(lane, SCALAR_WIDTH);
    uint32_t boolean = type_with_lanes(assembly, boolean_type(assembly), lanes);
    uint32_t limit = emit_splat(assembly, result_of(lane), width, lanes, other);
    uint32_t replacement = emit_splat(assembly, result_of(lane), width, lanes, fallback);
    uint32_t holds = compute(assembly, test, boolean, value, limit);
    EMIT(assembly->context, &assembly->body, OpSelect, result_of(type), assembly->bound, holds, value,
         replacement);
    return assembly->bound++;
}

static uint32_t guard_index(const Settler *settler, uint32_t index, Instruction composite) {
    uint32_t count = part_count(settler->shader, composite);
    if (!count || composite.opcode == OpTypeStruct) return index;
    return guard_integer(settler, index, OpULessThan, count, settler->choice ? count - 1 : 0);
}

static void guard_chain(const Settler *settler, Instruction chain, uint32_t *words) {
    const Shader *shader = settler->shader;
    Instruction type = pointee_of(shader, follow(shader, chain, CHAIN_BASE));
    for (uint32_t i = CHAIN_INDEXES; i < chain.count; i++) {
        words[i] = guard_index(settler, words[i], type);
        uint32_t member = word_of(follow(shader, chain, i), CONSTANT_VALUE);
        type = follow(shader, type, type.opcode == OpTypeStruct ? FIRST_MEMBER + member : ELEMENT_TYPE);
    }
}

static void guard_operands(const Settler *settler, Instruction instruction, uint32_t *words) {
    Instruction type = follow(settler->shader, instruction, RESULT_TYPE);
    uint32_t *last = &words[instruction.count - 1];
    switch (instruction.opcode) {
    case OpAccessChain:
    case OpInBoundsAccessChain: guard_chain(settler, instruction, words); break;
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic:
        *last =
            guard_index(settler, *last, type_of_value(settler->shader, word_of(instruction, FIRST_OPERAND)));
        break;
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
        *last = guard_integer(settler, *last, OpULessThan,
                              word_of(lane_type(settler->shader, type), SCALAR_WIDTH), settler->choice);
        break;
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSMod:
    case OpSRem: *last = guard_integer(settler, *last, OpINotEqual, 0, settler->choice ? 1 : INT8_MAX); break;
    default: break;
    }
}

static void emit_finite(const Settler *settler, Instruction instruction) {
    Assembly *assembly = settler->assembly;
    Instruction type = follow(settler->shader, instruction, RESULT_TYPE);
    uint32_t boolean = type_with_lanes(assembly, boolean_type(assembly), lane_count(type));
    uint32_t raw = copy_under_new_id(assembly, instruction);
    uint32_t is_nan = compute(assembly, OpIsNan, boolean, raw, 0);
    uint32_t is_infinite = compute(assembly, OpIsInf, boolean, raw, 0);
    uint32_t is_either = compute(assembly, OpLogicalOr, boolean, is_nan, is_infinite);
    EMIT(assembly->context, &assembly->body, OpSelect, result_of(type), result_of(instruction), is_either,
         settler->chosen[result_of(type)], raw);
}

static void settle_operation(const Settler *settler, Instruction instruction) {
    WordVector copy = {0};
    append_words(settler->shader->context, &copy, instruction.words, instruction.count);
    guard_operands(settler, instruction, copy.items);
    bool has_poles = instruction.opcode == OpExtInst || instruction.opcode == OpFDiv ||
                     instruction.opcode == OpFMod || instruction.opcode == OpFRem;
    if (has_poles && holds_numbers(settler, follow(settler->shader, instruction, RESULT_TYPE), OpTypeFloat))
        emit_finite(settler, instruction);
    else
        append_words(settler->shader->context, &settler->assembly->body, copy.items, copy.count);
}

static bool settle_variable(const Settler *settler, Instruction variable, WordVector *section) {
    uint32_t storage_class = word_of(variable, VARIABLE_CLASS);
    uint32_t initializer = settler->chosen[result_of(pointee_of(settler->shader, variable))];
    if (variable.count > VARIABLE_INITIALIZER || !initializer) return false;
    if (storage_class != StorageClassFunction && storage_class != StorageClassPrivate &&
        storage_class != StorageClassOutput)
        return false;
    EMIT(settler->shader->context, section, OpVariable, word_of(variable, RESULT_TYPE), result_of(variable),
         storage_class, initializer);
    return true;
}

/* Declares the chosen constant a second time, under the id of the OpUndef. */
static bool settle_undef(const Settler *settler, Instruction undef) {
    uint32_t chosen = settler->chosen[result_of(follow(settler->shader, undef, RESULT_TYPE))];
    WordVector *globals = &settler->assembly->globals;
    for (uint32_t at = 0; chosen && at < globals->count; at += globals->items[at] >> 16) {
        Instruction constant = instruction_at(&globals->items[at]);
        if (result_of(constant) != chosen) continue;
        append_words(settler->shader->context, globals, constant.words, constant.count);
        globals->items[globals->count - constant.count + RESULT] = result_of(undef);
        return true;
    }
    return false;
}

const Shader *settle_undefined(const Shader *shader, uint32_t choice) {
    Assembly assembly = begin_copy(shader);
    Settler settler = {shader, &assembly, choice,
                       NEW_ZEROED(&shader->context->arena, uint32_t, shader->bound)};
    WordVector *section = &assembly.globals;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode == OpFunction) section = &assembly.body;
        if (instruction.opcode == OpVariable && settle_variable(&settler, instruction, section)) continue;
        if (instruction.opcode == OpUndef && settle_undef(&settler, instruction)) continue;
        if (section == &assembly.body) {
            settle_operation(&settler, instruction);
            continue;
        }
        append_words(shader->context, section, instruction.words, instruction.count);
        if (result_of(instruction) && has_trait(instruction.opcode, TRAIT_DECLARES_TYPE))
            settler.chosen[result_of(instruction)] = chosen_constant(&settler, instruction);
    }
    return finish_copy(&assembly, shader);
}
