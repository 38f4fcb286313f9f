#include "tool/check/instrument/rounding.h"

#include "tool/check/module/builder.h"
#include "tool/check/module/values.h"

enum { ROUND_BITS = 12 }; /* a result that ends in this many zeros is taken to be exact */

/* Vulkan allows one unit to arithmetic, and about three to division, exponentials and logarithms. */
static const int32_t ERRORS[ROUNDING_CHOICES] = {1, -1, 3, -3};

/* Of the extended instructions with a float result, these only pick or cut their operands. */
static bool is_exact_function(const Shader *shader, Instruction call) {
    Instruction set = follow(shader, call, FIRST_OPERAND);
    const char name[] = "GLSL.std.450";
    if (set.count * sizeof(uint32_t) < RESULT * sizeof(uint32_t) + sizeof name ||
        memcmp(&set.words[RESULT], name, sizeof name) != 0)
        return true;
    static const Opcode EXACT[] = {GlslFAbs, GlslFMin, GlslFMax,   GlslFClamp,
                                   GlslNMin, GlslNMax, GlslNClamp, GlslFract};
    for (size_t i = 0; i < COUNT_OF(EXACT); i++)
        if (OPCODE_INFO[EXACT[i]].number == word_of(call, SECOND_OPERAND)) return true;
    return false;
}

static bool rounds(const Shader *shader, Instruction instruction) {
    switch (instruction.opcode) {
    case OpFAdd:
    case OpFSub:
    case OpFMul:
    case OpFDiv:
    case OpFMod:
    case OpFRem:
    case OpDot:
    case OpVectorTimesScalar:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix: break;
    case OpExtInst:
        if (is_exact_function(shader, instruction)) return false;
        break;
    default: return false;
    }
    Instruction type = column_type(shader, follow(shader, instruction, RESULT_TYPE)),
                lane = lane_type(shader, type);
    if (instruction.opcode == OpExtInst && follow(shader, instruction, RESULT_TYPE).opcode == OpTypeMatrix)
        return false;
    return lane.opcode == OpTypeFloat && scalar_of_type(lane) == SCALAR_FLOAT32 &&
           lane_count(type) <= MAX_LANES &&
           decoration(shader, result_of(instruction), DecorationNoContraction) == ABSENT;
}

/* The bits of a value, moved by an error. (low + mask) >> ROUND_BITS is 1 unless the low bits are zero. */
static uint32_t perturbed_bits(Builder *builder, uint32_t value, uint32_t lanes, int32_t error) {
    uint32_t word = unsigned_type(builder), type = type_with_lanes(builder, word, lanes);
    uint32_t mask = emit_splat(builder, word, 32, lanes, (1U << ROUND_BITS) - 1);
    uint32_t shift = emit_splat(builder, word, 32, lanes, ROUND_BITS);
    uint32_t bits = compute(builder, OpBitcast, type, value, 0);
    uint32_t low = compute(builder, OpBitwiseAnd, type, bits, mask);
    uint32_t is_inexact =
        compute(builder, OpShiftRightLogical, type, compute(builder, OpIAdd, type, low, mask), shift);
    uint32_t step = emit_splat(builder, word, 32, lanes, (uint32_t)error);
    return compute(builder, OpIAdd, type, bits, compute(builder, OpIMul, type, is_inexact, step));
}

/* Columns move in alternate directions, so that a sum over them does not keep cancelling. */
static uint32_t perturbed_value(Builder *builder, const Shader *shader, uint32_t value, int32_t error) {
    Instruction type = follow(shader, definition_of(shader, value), RESULT_TYPE),
                column = column_type(shader, type);
    uint32_t lanes = lane_count(column);
    if (type.opcode != OpTypeMatrix)
        return compute(builder, OpBitcast, result_of(type), perturbed_bits(builder, value, lanes, error), 0);
    for (uint32_t i = 0; i < word_of(type, ELEMENT_COUNT) && i < MAX_LANES; i++) {
        uint32_t part = builder->bound++;
        EMIT(builder->context, &builder->body, OpCompositeExtract, result_of(column), part, value, i);
        part = compute(builder, OpBitcast, result_of(column),
                       perturbed_bits(builder, part, lanes, i % 2 ? -error : error), 0);
        EMIT(builder->context, &builder->body, OpCompositeInsert, result_of(type), builder->bound, part,
             value, i);
        value = builder->bound++;
    }
    return value;
}

static void emit_perturbed(Builder *builder, const Shader *shader, Instruction instruction, int32_t error) {
    Instruction type = follow(shader, instruction, RESULT_TYPE);
    uint32_t result = result_of(instruction);
    /* These cancel within themselves (a remainder is x - y * n), so their error is on the scale of an
     * operand. */
    if (instruction.opcode == OpFMod || instruction.opcode == OpFRem ||
        instruction.opcode == OpMatrixTimesMatrix) {
        uint32_t first = perturbed_value(builder, shader, word_of(instruction, FIRST_OPERAND), error);
        EMIT(builder->context, &builder->body, instruction.opcode, result_of(type), result, first,
             word_of(instruction, SECOND_OPERAND));
    } else {
        uint32_t bits =
            perturbed_bits(builder, copy_under_new_id(builder, instruction), lane_count(type), error);
        EMIT(builder->context, &builder->body, OpBitcast, result_of(type), result, bits);
    }
}

const Shader *perturb_rounding(const Shader *shader, uint32_t choice) {
    Builder builder = begin_copy(shader);
    Random directions = {choice / 2}; /* each pair of choices goes opposite ways */
    WordVector *section = &builder.globals;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode == OpFunction) section = &builder.body;
        if (rounds(shader, instruction))
            emit_perturbed(&builder, shader, instruction,
                           next_random(&directions) % 2 ? ERRORS[choice] : -ERRORS[choice]);
        else
            append_words(shader->context, section, instruction.words, instruction.count);
    }
    return finish_copy(&builder, shader);
}
