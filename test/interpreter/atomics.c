/* Atomic operations, which the invocations perform in the order of their lanes. */
#include <spirv/unified1/GLSL.std.450.h>

#include "real.h"

/* The operation that gives the new value from the old one and the operand, or 0. */
static uint32_t combining_operation(SpvOp opcode) {
    switch (opcode) {
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIAdd: return SpvOpIAdd;
    case SpvOpAtomicIDecrement:
    case SpvOpAtomicISub: return SpvOpISub;
    case SpvOpAtomicSMin: return GLSL + GLSLstd450SMin;
    case SpvOpAtomicUMin: return GLSL + GLSLstd450UMin;
    case SpvOpAtomicSMax: return GLSL + GLSLstd450SMax;
    case SpvOpAtomicUMax: return GLSL + GLSLstd450UMax;
    case SpvOpAtomicAnd: return SpvOpBitwiseAnd;
    case SpvOpAtomicOr: return SpvOpBitwiseOr;
    case SpvOpAtomicXor: return SpvOpBitwiseXor;
    case SpvOpAtomicFAddEXT: return SpvOpFAdd;
    case SpvOpAtomicFMinEXT: return GLSL + GLSLstd450FMin;
    case SpvOpAtomicFMaxEXT: return GLSL + GLSLstd450FMax;
    default: return 0;
    }
}

static Cell new_value(Machine *m, const Instruction *inst, uint32_t lane, Cell old) {
    enum { VALUE = 3, EXCHANGED = 4, COMPARATOR = 5 };
    const Type *type = inst->type;
    uint32_t operation = combining_operation(inst->opcode);
    if (inst->opcode == SpvOpAtomicCompareExchange) {
        Cell comparator = *operand(m, inst, COMPARATOR, lane);
        Cell chosen = old.bits == comparator.bits ? *operand(m, inst, EXCHANGED, lane) : old;
        return integer_cell(chosen.bits, chosen.flags | old.flags | comparator.flags);
    }
    Cell value = inst->count > VALUE ? *operand(m, inst, VALUE, lane) : integer_cell(1, 0);
    if (!operation) return value;
    if (!type->is_float) return integer_operation(operation, type->width, old, value);
    return from_real(
        real_binary(format_of(m, type), operation, to_real(old, type->width), to_real(value, type->width)),
        type->width);
}

bool execute_atomic(Machine *m, const Instruction *inst, const Lanes *lanes) {
    bool combines = combining_operation(inst->opcode);
    if (!combines && (inst->opcode < SpvOpAtomicLoad || inst->opcode > SpvOpAtomicCompareExchange))
        return false;
    const Type *type = inst->opcode == SpvOpAtomicStore ? operand_type(m, inst, 3) : inst->type;
    check_uniform(m, inst->operands[0], lanes);
    if (combines && !type->is_float && !m->ids[inst->result].is_used)
        m->commuting_atomic = (uint16_t)inst->opcode;
    FOR_EACH (lane, lanes) {
        Cell pointer = *operand(m, inst, 0, lane);
        if (inst->opcode == SpvOpAtomicStore) {
            store(m, lane, pointer, type, operand(m, inst, 3, lane));
            continue;
        }
        Cell *old = result_of(m, inst, lane);
        load(m, lane, pointer, type, old);
        if (inst->opcode != SpvOpAtomicLoad)
            store(m, lane, pointer, type, (Cell[]){new_value(m, inst, lane, *old)});
        if (m->trace->invocations[lane].is_helper) *old = UNDEFINED_CELL;
    }
    m->commuting_atomic = 0;
    return true;
}
