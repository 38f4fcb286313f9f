#include "tool/check/instrument/undefined.h"

#include "tool/check/module/builder.h"
#include "tool/check/module/values.h"

enum { MAX_PARTS = 16384, STORE_POINTER = 1, STORE_OBJECT = 2, WRITTEN_TEXEL = 3 };
enum { MARKER_CHOICE = 50 }; /* its value is unlike most inputs, and small enough to bound a loop */

typedef struct Definer {
    const Shader *shader;
    Builder *builder;
    uint32_t choice;
    uint32_t *chosen;        /* by type: a constant that holds the choice's value, or 0 */
    const uint32_t *markers; /* by type likewise, or null if stores keep their values */
} Definer;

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

static uint32_t chosen_constant(const Definer *definer, Instruction type) {
    if (type.opcode == OpTypeBool) {
        EMIT(definer->shader->context, &definer->builder->globals,
             definer->choice ? OpConstantTrue : OpConstantFalse, result_of(type), definer->builder->bound);
        return definer->builder->bound++;
    }
    if (type.opcode == OpTypeInt || type.opcode == OpTypeFloat) {
        Scalar scalar = scalar_of_type(type);
        return emit_scalar(definer->builder, result_of(type), word_of(type, SCALAR_WIDTH),
                           is_float(scalar) ? float_bits(scalar, definer->choice ? 0.75 : -1.5)
                                            : 1 + 2 * definer->choice);
    }
    uint32_t count = part_count(definer->shader, type);
    if (!count || count > MAX_PARTS) return 0;
    WordVector parts = {0};
    for (uint32_t i = 0; i < count; i++) {
        Instruction part =
            follow(definer->shader, type, type.opcode == OpTypeStruct ? FIRST_MEMBER + i : ELEMENT_TYPE);
        if (!definer->chosen[result_of(part)]) return 0;
        PUSH(&definer->shader->context->arena, parts, definer->chosen[result_of(part)]);
    }
    return composite_constant(definer->builder, result_of(type), parts.items, parts.count);
}

static Instruction type_of_value(const Shader *shader, uint32_t value) {
    return follow(shader, definition_of(shader, value), RESULT_TYPE);
}

static bool holds_numbers(const Definer *definer, Instruction type, Opcode lane) {
    return lane_type(definer->shader, type).opcode == lane && lane_count(type) <= MAX_LANES;
}

/* `value` where `test` holds between it and `other`, and `fallback` elsewhere. */
static uint32_t guard_integer(const Definer *definer, uint32_t value, Opcode test, uint32_t other,
                              uint32_t fallback) {
    Builder *builder = definer->builder;
    Instruction type = type_of_value(definer->shader, value), lane = lane_type(definer->shader, type);
    if (!holds_numbers(definer, type, OpTypeInt)) return value;
    uint32_t lanes = lane_count(type), width = word_of(lane, SCALAR_WIDTH);
    uint32_t boolean = type_with_lanes(builder, boolean_type(builder), lanes);
    uint32_t limit = emit_splat(builder, result_of(lane), width, lanes, other);
    uint32_t replacement = emit_splat(builder, result_of(lane), width, lanes, fallback);
    uint32_t holds = compute(builder, test, boolean, value, limit);
    EMIT(builder->context, &builder->body, OpSelect, result_of(type), builder->bound, holds, value,
         replacement);
    return builder->bound++;
}

static uint32_t guard_index(const Definer *definer, uint32_t index, Instruction composite) {
    uint32_t count = part_count(definer->shader, composite);
    if (!count || composite.opcode == OpTypeStruct) return index;
    return guard_integer(definer, index, OpULessThan, count, definer->choice ? count - 1 : 0);
}

static bool points_to_buffer(const Shader *shader, Instruction pointer) {
    uint32_t storage_class = word_of(follow(shader, pointer, RESULT_TYPE), POINTER_CLASS);
    return storage_class == StorageClassUniform || storage_class == StorageClassStorageBuffer ||
           storage_class == StorageClassPhysicalStorageBuffer;
}

static void mark_store(const Definer *definer, Instruction instruction, uint32_t *words) {
    const Shader *shader = definer->shader;
    bool is_store =
        instruction.opcode == OpStore && points_to_buffer(shader, follow(shader, instruction, STORE_POINTER));
    if (!is_store && instruction.opcode != OpImageWrite) return;
    uint32_t at = is_store ? STORE_OBJECT : WRITTEN_TEXEL;
    uint32_t marker = definer->markers[result_of(type_of_value(shader, word_of(instruction, at)))];
    if (marker) words[at] = marker;
}

static void guard_chain(const Definer *definer, Instruction chain, uint32_t *words) {
    const Shader *shader = definer->shader;
    if (definer->markers && points_to_buffer(shader, chain)) return;
    Instruction type = pointee_of(shader, follow(shader, chain, CHAIN_BASE));
    for (uint32_t i = CHAIN_INDEXES; i < chain.count; i++) {
        words[i] = guard_index(definer, words[i], type);
        uint32_t member = word_of(follow(shader, chain, i), CONSTANT_VALUE);
        type = follow(shader, type, type.opcode == OpTypeStruct ? FIRST_MEMBER + member : ELEMENT_TYPE);
    }
}

static void guard_operands(const Definer *definer, Instruction instruction, uint32_t *words) {
    Instruction type = follow(definer->shader, instruction, RESULT_TYPE);
    uint32_t *last = &words[instruction.count - 1];
    switch (instruction.opcode) {
    case OpAccessChain:
    case OpInBoundsAccessChain: guard_chain(definer, instruction, words); break;
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic:
        *last =
            guard_index(definer, *last, type_of_value(definer->shader, word_of(instruction, FIRST_OPERAND)));
        break;
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
        *last = guard_integer(definer, *last, OpULessThan,
                              word_of(lane_type(definer->shader, type), SCALAR_WIDTH), definer->choice);
        break;
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSMod:
    case OpSRem: *last = guard_integer(definer, *last, OpINotEqual, 0, definer->choice ? 1 : INT8_MAX); break;
    default: break;
    }
}

static void emit_finite(const Definer *definer, Instruction instruction) {
    Builder *builder = definer->builder;
    Instruction type = follow(definer->shader, instruction, RESULT_TYPE);
    uint32_t boolean = type_with_lanes(builder, boolean_type(builder), lane_count(type));
    uint32_t raw = copy_under_new_id(builder, instruction);
    uint32_t is_nan = compute(builder, OpIsNan, boolean, raw, 0);
    uint32_t is_infinite = compute(builder, OpIsInf, boolean, raw, 0);
    uint32_t is_either = compute(builder, OpLogicalOr, boolean, is_nan, is_infinite);
    EMIT(builder->context, &builder->body, OpSelect, result_of(type), result_of(instruction), is_either,
         definer->chosen[result_of(type)], raw);
}

static void define_operation(const Definer *definer, Instruction instruction) {
    WordVector copy = {0};
    append_words(definer->shader->context, &copy, instruction.words, instruction.count);
    guard_operands(definer, instruction, copy.items);
    if (definer->markers) mark_store(definer, instruction, copy.items);
    bool has_poles = instruction.opcode == OpExtInst || instruction.opcode == OpFDiv ||
                     instruction.opcode == OpFMod || instruction.opcode == OpFRem;
    if (has_poles && holds_numbers(definer, follow(definer->shader, instruction, RESULT_TYPE), OpTypeFloat))
        emit_finite(definer, instruction);
    else
        append_words(definer->shader->context, &definer->builder->body, copy.items, copy.count);
}

static bool define_variable(const Definer *definer, Instruction variable, WordVector *section) {
    uint32_t storage_class = word_of(variable, VARIABLE_CLASS);
    uint32_t initializer = definer->chosen[result_of(pointee_of(definer->shader, variable))];
    if (variable.count > VARIABLE_INITIALIZER || !initializer) return false;
    if (storage_class != StorageClassFunction && storage_class != StorageClassPrivate &&
        storage_class != StorageClassOutput)
        return false;
    EMIT(definer->shader->context, section, OpVariable, word_of(variable, RESULT_TYPE), result_of(variable),
         storage_class, initializer);
    return true;
}

/* Declares the chosen constant a second time, under the id of the OpUndef. */
static bool define_undef(const Definer *definer, Instruction undef) {
    uint32_t chosen = definer->chosen[result_of(follow(definer->shader, undef, RESULT_TYPE))];
    WordVector *globals = &definer->builder->globals;
    for (uint32_t at = 0; chosen && at < globals->count; at += globals->items[at] >> 16) {
        Instruction constant = instruction_at(&globals->items[at]);
        if (result_of(constant) != chosen) continue;
        append_words(definer->shader->context, globals, constant.words, constant.count);
        globals->items[globals->count - constant.count + RESULT] = result_of(undef);
        return true;
    }
    return false;
}

static const Shader *copy_with_choice(const Shader *shader, uint32_t choice, bool marks_stores) {
    Builder builder = begin_copy(shader);
    Arena *arena = &shader->context->arena;
    Definer marker = {shader, &builder, MARKER_CHOICE,
                      marks_stores ? NEW_ZEROED(arena, uint32_t, shader->bound) : NULL, NULL};
    Definer definer = {shader, &builder, choice, NEW_ZEROED(arena, uint32_t, shader->bound), marker.chosen};
    WordVector *section = &builder.globals;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode == OpFunction) section = &builder.body;
        if (instruction.opcode == OpVariable && define_variable(&definer, instruction, section)) continue;
        if (instruction.opcode == OpUndef && define_undef(&definer, instruction)) continue;
        if (section == &builder.body) {
            define_operation(&definer, instruction);
            continue;
        }
        append_words(shader->context, section, instruction.words, instruction.count);
        if (!result_of(instruction) || !has_trait(instruction.opcode, TRAIT_DECLARES_TYPE)) continue;
        definer.chosen[result_of(instruction)] = chosen_constant(&definer, instruction);
        if (marks_stores) marker.chosen[result_of(instruction)] = chosen_constant(&marker, instruction);
    }
    return finish_copy(&builder, shader);
}

const Shader *define_undefined(const Shader *shader, uint32_t choice) {
    return copy_with_choice(shader, choice, false);
}

const Shader *mark_stores(const Shader *shader, uint32_t choice) {
    return copy_with_choice(shader, choice, true);
}
