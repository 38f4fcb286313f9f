#include "tool/check/rounding.h"

#include "tool/check/assembly.h"
#include "tool/check/values.h"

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
    case OpMatrixTimesVector: break;
    case OpExtInst:
        if (is_exact_function(shader, instruction)) return false;
        break;
    default: return false;
    }
    Instruction type = follow(shader, instruction, RESULT_TYPE), lane = lane_type(shader, type);
    return lane.opcode == OpTypeFloat && scalar_of_type(lane) == SCALAR_FLOAT32 &&
           lane_count(type) <= MOST_LANES &&
           decoration(shader, result_of(instruction), DecorationNoContraction) == ABSENT;
}

/* The bits of a value, moved by an error. (low + 255) >> 8 is 1 unless the low byte is zero. */
static uint32_t disturbed_bits(Assembly *assembly, uint32_t value, uint32_t lanes, int32_t error) {
    uint32_t word = unsigned_type(assembly), type = type_with_lanes(assembly, word, lanes);
    uint32_t byte = splat_constant(assembly, word, 32, lanes, 0xff),
             eight = splat_constant(assembly, word, 32, lanes, 8);
    uint32_t bits = compute(assembly, OpBitcast, type, value, 0);
    uint32_t low = compute(assembly, OpBitwiseAnd, type, bits, byte);
    uint32_t is_inexact =
        compute(assembly, OpShiftRightLogical, type, compute(assembly, OpIAdd, type, low, byte), eight);
    uint32_t step = splat_constant(assembly, word, 32, lanes, (uint32_t)error);
    return compute(assembly, OpIAdd, type, bits, compute(assembly, OpIMul, type, is_inexact, step));
}

static void emit_disturbed(Assembly *assembly, Instruction instruction, uint32_t lanes, int32_t error) {
    uint32_t type = word_of(instruction, RESULT_TYPE), result = result_of(instruction);
    if (instruction.opcode != OpFMod && instruction.opcode != OpFRem) {
        uint32_t bits = disturbed_bits(assembly, copy_under_new_id(assembly, instruction), lanes, error);
        EMIT(assembly->context, &assembly->body, OpBitcast, type, result, bits);
        return;
    }
    /* Vulkan defines a remainder as x - y * n, so its error is a unit of x's last place, not of its own. */
    uint32_t bits = disturbed_bits(assembly, word_of(instruction, FIRST_OPERAND), lanes, error);
    uint32_t dividend = compute(assembly, OpBitcast, type, bits, 0);
    EMIT(assembly->context, &assembly->body, instruction.opcode, type, result, dividend,
         word_of(instruction, SECOND_OPERAND));
}

const Shader *disturb_rounding(const Shader *shader, uint32_t choice) {
    Assembly assembly = begin_copy(shader);
    Random directions = {choice / 2}; /* each pair of choices goes opposite ways */
    WordVector *section = &assembly.globals;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode == OpFunction) section = &assembly.body;
        if (rounds(shader, instruction))
            emit_disturbed(&assembly, instruction, lane_count(follow(shader, instruction, RESULT_TYPE)),
                           next_random(&directions) % 2 ? ERRORS[choice] : -ERRORS[choice]);
        else
            append_words(shader->context, section, instruction.words, instruction.count);
    }
    return finish_copy(&assembly, shader);
}
