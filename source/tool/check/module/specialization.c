#include "tool/check/module/specialization.h"

#include "tool/common/platform.h"

enum { SPEC_OP_OPCODE = 3, SPEC_OP_OPERANDS = 4 };

static uint32_t spec_id_of(const Shader *shader, Instruction constant) {
    bool can_have_one = constant.opcode == OpSpecConstant || constant.opcode == OpSpecConstantTrue ||
                        constant.opcode == OpSpecConstantFalse;
    return can_have_one ? decoration(shader, result_of(constant), DecorationSpecId) : ABSENT;
}

static Scalar scalar_of_constant(const Shader *shader, Instruction constant) {
    return scalar_of_type(follow(shader, constant, RESULT_TYPE));
}

/* ---- What the user sets ---- */

static bool has_spec_id(const Shader *shader, uint32_t id) {
    FOR_EACH (Instruction, constant, shader->instructions)
        if (spec_id_of(shader, constant) == id) return true;
    return false;
}

static bool gives_name(Instruction instruction, const char *name) {
    size_t size = strlen(name) + 1;
    return instruction.opcode == OpName && instruction.count > NAME_TEXT &&
           size <= sizeof(uint32_t) * (instruction.count - NAME_TEXT) &&
           memcmp(&instruction.words[NAME_TEXT], name, size) == 0;
}

/* ABSENT if the module lacks the constant. */
static uint32_t find_spec_id(const Shader *shader, Assignment given) {
    if (!given.name) return has_spec_id(shader, given.number) ? given.number : ABSENT;
    uint32_t found = ABSENT;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (!gives_name(instruction, given.name)) continue;
        uint32_t id = spec_id_of(shader, follow(shader, instruction, NAME_TARGET));
        if (id == ABSENT) continue;
        if (found != ABSENT && found != id)
            fail(shader->context, FAILURE_INVALID, "%s: several constants are named '%s', so give an id",
                 shader->path, given.name);
        found = id;
    }
    return found;
}

static _Noreturn void refuse_unknown(const Shader *shader, Assignment given) {
    if (given.name)
        fail(shader->context, FAILURE_INVALID, "no specialization constant has the name '%s'", given.name);
    fail(shader->context, FAILURE_INVALID, "no specialization constant has the id '%u'", given.number);
}

GivenConstants find_given_constants(const Options *options, const Shader *const *shaders) {
    const Shader *first = shaders[SIDE_A], *second = shaders[SIDE_B];
    GivenConstants found = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        FOR_EACH (Assignment, given, options->specializations[side]) {
            Assignment numbered = {find_spec_id(first, given), .text = given.text};
            if (numbered.number == ABSENT && second) numbered.number = find_spec_id(second, given);
            if (numbered.number != ABSENT)
                PUSH(&first->context->arena, found.sides[side], numbered);
            else if (!is_folder(options->paths[SIDE_A]))
                refuse_unknown(first, given);
        }
    }
    return found;
}

/* The text that was last given to a constant, or null. */
static const char *assigned_text(const Assignments *given, uint32_t id) {
    for (uint32_t i = given->count; i-- > 0;)
        if (given->items[i].number == id) return given->items[i].text;
    return NULL;
}

static uint64_t parse_constant(const Shader *shader, Instruction constant, const char *text) {
    if (strchr(text, ',')) fail(shader->context, FAILURE_INVALID, "'%s' is more than one value", text);
    uint64_t bits = parse_value(shader->context, scalar_of_constant(shader, constant), &text);
    return constant.opcode == OpSpecConstant ? bits : bits != 0;
}

/* ---- Values to run with ---- */

/* Integers stay small and above zero, because many are array lengths or workgroup sizes. */
static uint64_t varied_bits(Instruction constant, Scalar scalar, uint32_t variation, Random *random) {
    if (constant.opcode != OpSpecConstant)
        return variation == 1 ? constant.opcode == OpSpecConstantFalse : next_random(random) % 2;
    if (is_float(scalar)) return draw_scalar(random, scalar, distribution_of_round(0, 1));
    uint64_t usual = word_of(constant, CONSTANT_VALUE);
    if (variation == 1) return usual < 8 ? usual + 1 : usual / 2;
    return 2 + next_random(random) % 3;
}

Specialization vary_specialization(const Shader *shader, const GivenConstants *given, uint32_t seed,
                                   uint32_t variation) {
    Specialization varied = {0};
    if (variation == 0) return varied;
    FOR_EACH (Instruction, constant, shader->instructions) {
        uint32_t id = spec_id_of(shader, constant);
        if (id == ABSENT || assigned_text(&given->sides[SIDE_A], id) ||
            assigned_text(&given->sides[SIDE_B], id))
            continue;
        Random random = {(uint64_t)seed << 32 ^ id << 8 ^ variation};
        SpecValue value = {.id = id, .scalar = scalar_of_constant(shader, constant)};
        value.bits = varied_bits(constant, value.scalar, variation, &random);
        PUSH(&shader->context->arena, varied, value);
    }
    return varied;
}

static const SpecValue *value_for(Specialization specialization, uint32_t id) {
    for (uint32_t i = 0; i < specialization.count; i++)
        if (specialization.items[i].id == id) return &specialization.items[i];
    return NULL;
}

Specialization assign_specialization(const Shader *shader, Specialization varied, const Assignments *given) {
    Specialization assigned = {0};
    FOR_EACH (Instruction, constant, shader->instructions) {
        uint32_t id = spec_id_of(shader, constant);
        if (id == ABSENT || value_for(assigned, id)) continue;
        const char *text = assigned_text(given, id);
        const SpecValue *other = value_for(varied, id);
        if (!text && !other) continue;
        SpecValue value = {.id = id, .scalar = scalar_of_constant(shader, constant)};
        value.bits = text ? parse_constant(shader, constant, text) : other->bits;
        PUSH(&shader->context->arena, assigned, value);
    }
    return assigned;
}

/* ---- Derived constants ---- */

static uint32_t evaluate_operation(Opcode opcode, uint32_t a, uint32_t b) {
    switch (opcode) {
    case OpIAdd: return a + b;
    case OpISub: return a - b;
    case OpIMul: return a * b;
    case OpUDiv:
    case OpSDiv: return b ? a / b : ABSENT;
    case OpUMod:
    case OpSMod:
    case OpSRem: return b ? a % b : ABSENT;
    case OpShiftLeftLogical: return a << b % 32;
    case OpShiftRightLogical:
    case OpShiftRightArithmetic: return a >> b % 32;
    case OpBitwiseAnd:
    case OpLogicalAnd: return a & b;
    case OpBitwiseOr:
    case OpLogicalOr: return a | b;
    case OpBitwiseXor: return a ^ b;
    case OpIEqual: return a == b;
    case OpINotEqual: return a != b;
    case OpULessThan:
    case OpSLessThan: return a < b;
    case OpUGreaterThan:
    case OpSGreaterThan: return a > b;
    case OpULessThanEqual:
    case OpSLessThanEqual: return a <= b;
    case OpUGreaterThanEqual:
    case OpSGreaterThanEqual: return a >= b;
    default: return ABSENT;
    }
}

static uint32_t operand_value(const Shader *shader, const uint32_t *values, Instruction user, uint32_t at) {
    return values[result_of(follow(shader, user, at))];
}

static uint32_t evaluate_spec_op(const Shader *shader, const uint32_t *values, Instruction constant) {
    Opcode opcode = core_opcode(word_of(constant, SPEC_OP_OPCODE));
    if (opcode == OpCompositeExtract)
        return operand_value(shader, values, follow(shader, constant, SPEC_OP_OPERANDS),
                             FIRST_OPERAND + word_of(constant, SPEC_OP_OPERANDS + 1));
    uint32_t a = operand_value(shader, values, constant, SPEC_OP_OPERANDS);
    uint32_t b = operand_value(shader, values, constant, SPEC_OP_OPERANDS + 1);
    /* Only lengths matter here, so negative numbers are left unknown and signedness plays no part. */
    if (a > INT32_MAX) return ABSENT;
    if (opcode == OpLogicalNot) return !a;
    if (opcode == OpSelect) return a ? b : operand_value(shader, values, constant, SPEC_OP_OPERANDS + 2);
    return b > INT32_MAX ? ABSENT : evaluate_operation(opcode, a, b);
}

static uint32_t evaluate_constant(const Shader *shader, const uint32_t *values, Instruction constant) {
    switch (constant.opcode) {
    case OpConstant:
    case OpSpecConstant: return word_of(constant, CONSTANT_VALUE);
    case OpConstantTrue:
    case OpSpecConstantTrue: return 1;
    case OpConstantNull:
    case OpConstantFalse:
    case OpSpecConstantFalse: return 0;
    case OpSpecConstantOp: return evaluate_spec_op(shader, values, constant);
    default: return ABSENT;
    }
}

uint32_t *evaluate_constants(const Shader *shader, Specialization specialization) {
    uint32_t *values = NEW_ARRAY(&shader->context->arena, uint32_t, shader->bound);
    memset(values, 0xff, sizeof(uint32_t) * shader->bound);
    FOR_EACH (Instruction, constant, shader->instructions) {
        const SpecValue *set = value_for(specialization, spec_id_of(shader, constant));
        values[result_of(constant)] = set ? (uint32_t)set->bits : evaluate_constant(shader, values, constant);
    }
    return values;
}
