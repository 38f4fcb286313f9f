/* Integer and Boolean arithmetic. What SPIR-V leaves undefined gives an undefined cell. */
#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

#include "real.h"

uint32_t operation_of(const Machine *m, const Instruction *inst) {
    if (inst->opcode != SpvOpExtInst) return inst->opcode;
    return strcmp(m->ids[inst->operands[0]].name, "GLSL.std.450") == 0 ? GLSL + inst->operands[1]
                                                                       : SpvOpExtInst;
}

static uint64_t highest_bit(uint64_t bits) {
    uint64_t position = UINT64_MAX;
    for (; bits; bits >>= 1) position++;
    return position;
}

static uint64_t count_bits(uint64_t bits) {
    uint64_t count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

static uint64_t reverse_bits(uint64_t bits, uint32_t width) {
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < width; i++) reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

/* Whether this operand alone decides the result, so that the other may be undefined. */
static bool absorbs(uint32_t operation, uint32_t width, Cell cell) {
    if (cell.flags & UNKNOWN) return false;
    if (operation == SpvOpLogicalOr || operation == SpvOpBitwiseOr)
        return cell.bits == low_bits(UINT64_MAX, width);
    return (operation == SpvOpLogicalAnd || operation == SpvOpBitwiseAnd || operation == SpvOpIMul) &&
           !cell.bits;
}

static Cell divide_signed(uint32_t operation, uint32_t width, int64_t a, int64_t b) {
    if (b == 0 || (b == -1 && a == sign_extend(UINT64_C(1) << (width - 1), width))) return UNDEFINED_CELL;
    int64_t remainder = a % b;
    if (operation == SpvOpSMod && remainder && (remainder < 0) != (b < 0)) remainder += b;
    return integer_cell((uint64_t)(operation == SpvOpSDiv ? a / b : remainder), 0);
}

/* Returns false if the operation is none of one or two integers. The result is not yet cut to its width. */
static bool evaluate(uint32_t operation, uint32_t width, uint64_t a, uint64_t b, Cell *result) {
    int64_t sa = sign_extend(a, width), sb = sign_extend(b, width);
    uint64_t bits = 0;
    bool is_defined = true;
    switch (operation) {
    case SpvOpIAdd: bits = a + b; break;
    case SpvOpISub: bits = a - b; break;
    case SpvOpIMul: bits = a * b; break;
    case SpvOpSNegate: bits = 0 - a; break;
    case SpvOpUDiv:
    case SpvOpUMod:
        is_defined = b != 0;
        if (b) bits = operation == SpvOpUDiv ? a / b : a % b;
        break;
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod: *result = divide_signed(operation, width, sa, sb); return true;
    case SpvOpShiftLeftLogical: bits = a << b % width, is_defined = b < width; break;
    case SpvOpShiftRightLogical: bits = a >> b % width, is_defined = b < width; break;
    case SpvOpShiftRightArithmetic: bits = (uint64_t)(sa >> b % width), is_defined = b < width; break;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: bits = a & b; break;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr: bits = a | b; break;
    case SpvOpBitwiseXor: bits = a ^ b; break;
    case SpvOpNot:
    case SpvOpLogicalNot: bits = ~a; break;
    case SpvOpBitCount: bits = count_bits(a); break;
    case SpvOpBitReverse: bits = reverse_bits(a, width); break;
    case SpvOpIEqual:
    case SpvOpLogicalEqual: bits = a == b; break;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual: bits = a != b; break;
    case SpvOpULessThan: bits = a < b; break;
    case SpvOpULessThanEqual: bits = a <= b; break;
    case SpvOpUGreaterThan: bits = a > b; break;
    case SpvOpUGreaterThanEqual: bits = a >= b; break;
    case SpvOpSLessThan: bits = sa < sb; break;
    case SpvOpSLessThanEqual: bits = sa <= sb; break;
    case SpvOpSGreaterThan: bits = sa > sb; break;
    case SpvOpSGreaterThanEqual: bits = sa >= sb; break;
    case SpvOpUConvert:
    case SpvOpConvertUToPtr:
    case SpvOpConvertPtrToU: bits = a; break;
    case SpvOpSConvert: bits = (uint64_t)sa; break;
    case GLSL + GLSLstd450SAbs: bits = sa < 0 ? 0 - a : a; break;
    case GLSL + GLSLstd450SSign: bits = sa < 0 ? UINT64_MAX : sa > 0; break;
    case GLSL + GLSLstd450UMin: bits = a < b ? a : b; break;
    case GLSL + GLSLstd450UMax: bits = a > b ? a : b; break;
    case GLSL + GLSLstd450SMin: bits = sa < sb ? a : b; break;
    case GLSL + GLSLstd450SMax: bits = sa > sb ? a : b; break;
    case GLSL + GLSLstd450FindILsb: bits = highest_bit(a & (0 - a)); break;
    case GLSL + GLSLstd450FindUMsb: bits = highest_bit(a); break;
    case GLSL + GLSLstd450FindSMsb: bits = highest_bit((uint64_t)(sa < 0 ? ~sa : sa)); break;
    default: return false;
    }
    *result = integer_cell(bits, is_defined ? 0 : UNDEFINED);
    return true;
}

static bool apply(uint32_t operation, uint32_t width, uint32_t result_width, Cell a, Cell b, Cell *result) {
    if (!evaluate(operation, width, a.bits, b.bits, result)) return false;
    result->bits = low_bits(result->bits, result_width);
    uint8_t unknown = (a.flags | b.flags) & UNKNOWN;
    if (unknown && !absorbs(operation, width, a) && !absorbs(operation, width, b)) result->flags |= unknown;
    return true;
}

Cell integer_operation(uint32_t operation, uint32_t width, Cell a, Cell b) {
    Cell result = UNDEFINED_CELL;
    apply(operation, width, width, a, b, &result);
    return result;
}

/* ---- Operations of other shapes ---- */

static Cell clamp(bool is_signed, uint32_t width, Cell x, Cell low, Cell high) {
    uint32_t min = GLSL + (is_signed ? GLSLstd450SMin : GLSLstd450UMin);
    uint32_t max = GLSL + (is_signed ? GLSLstd450SMax : GLSLstd450UMax);
    Cell result = integer_operation(min, width, integer_operation(max, width, x, low), high);
    if (integer_operation(min, width, low, high).bits != low.bits) result.flags |= UNDEFINED;
    return result;
}

static Cell bit_field(Machine *m, const Instruction *inst, uint32_t lane, uint32_t component) {
    bool inserts = inst->opcode == SpvOpBitFieldInsert;
    Cell base = operand(m, inst, 0, lane)[component], inserted = operand(m, inst, inserts, lane)[component];
    Cell offset = *operand(m, inst, inst->count - 2, lane), count = *operand(m, inst, inst->count - 1, lane);
    uint32_t width = inst->type->width, flags = base.flags | inserted.flags | offset.flags | count.flags;
    if (offset.bits > width || count.bits > width - offset.bits) return UNDEFINED_CELL;
    if (count.bits == 0) return integer_cell(inserts ? base.bits : 0, flags);
    uint64_t mask = low_bits(UINT64_MAX, (uint32_t)count.bits) << offset.bits,
             bits = (base.bits & mask) >> offset.bits;
    if (inserts) bits = (base.bits & ~mask) | (inserted.bits << offset.bits & mask);
    if (inst->opcode == SpvOpBitFieldSExtract) bits = (uint64_t)sign_extend(bits, (uint32_t)count.bits);
    return integer_cell(low_bits(bits, width), flags);
}

static uint64_t high_product(uint64_t a, uint64_t b, uint32_t width, bool is_signed) {
    uint64_t middle = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t other = (b >> 32) * (uint32_t)a + (uint32_t)middle;
    uint64_t high = width < 64 ? a * b >> width : (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
    if (is_signed) high -= (a >> (width - 1) ? b : 0) + (b >> (width - 1) ? a : 0);
    return low_bits(high, width);
}

/* Carries, borrows and wide products, whose result is a struct of the low and the high halves. */
static void two_halves(Machine *m, const Instruction *inst, uint32_t lane, Cell *result) {
    const Type *type = operand_type(m, inst, 0);
    SpvOp low = inst->opcode == SpvOpIAddCarry    ? SpvOpIAdd
                : inst->opcode == SpvOpISubBorrow ? SpvOpISub
                                                  : SpvOpIMul;
    for (uint32_t i = 0; i < type->cells; i++) {
        Cell a = operand(m, inst, 0, lane)[i], b = operand(m, inst, 1, lane)[i];
        result[i] = integer_operation(low, type->width, a, b);
        uint64_t high = low == SpvOpIAdd ? result[i].bits < a.bits
                        : low == SpvOpISub
                            ? a.bits < b.bits
                            : high_product(a.bits, b.bits, type->width, inst->opcode == SpvOpSMulExtended);
        result[type->cells + i] = integer_cell(high, result[i].flags);
    }
}

static Cell dot_product(Machine *m, const Instruction *inst, uint32_t lane) {
    const Type *type = operand_type(m, inst, 0);
    bool is_packed = type->cells == 1, is_signed[2] = {inst->opcode != SpvOpUDot, inst->opcode == SpvOpSDot};
    uint32_t width = is_packed ? 8 : type->width, flags = 0;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < (is_packed ? 4 : type->cells); i++) {
        uint64_t product = 1;
        for (uint32_t side = 0; side < 2; side++) {
            Cell cell = operand(m, inst, side, lane)[is_packed ? 0 : i];
            uint64_t factor = low_bits(cell.bits >> (is_packed ? 8 * i : 0), width);
            product *= is_signed[side] ? (uint64_t)sign_extend(factor, width) : factor;
            flags |= cell.flags;
        }
        sum += product;
    }
    return integer_cell(low_bits(sum, inst->type->width), flags);
}

static bool compute_other(Machine *m, const Instruction *inst, uint32_t operation, uint32_t lane) {
    Cell *result = result_of(m, inst, lane);
    switch (operation) {
    case GLSL + GLSLstd450UClamp:
    case GLSL + GLSLstd450SClamp:
        for (uint32_t i = 0; i < inst->type->cells; i++)
            result[i] =
                clamp(operation == GLSL + GLSLstd450SClamp, inst->type->width, operand(m, inst, 2, lane)[i],
                      operand(m, inst, 3, lane)[i], operand(m, inst, 4, lane)[i]);
        return true;
    case SpvOpBitFieldInsert:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        for (uint32_t i = 0; i < inst->type->cells; i++) result[i] = bit_field(m, inst, lane, i);
        return true;
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: two_halves(m, inst, lane, result); return true;
    case SpvOpAny:
    case SpvOpAll:
        *result = integer_cell(operation == SpvOpAll, 0);
        for (uint32_t i = 0; i < operand_type(m, inst, 0)->cells; i++)
            *result = integer_operation(operation == SpvOpAll ? SpvOpLogicalAnd : SpvOpLogicalOr, 1, *result,
                                        operand(m, inst, 0, lane)[i]);
        return true;
    case SpvOpSDot:
    case SpvOpUDot:
    case SpvOpSUDot: *result = dot_product(m, inst, lane); return true;
    default: return false;
    }
}

bool execute_integer(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (!inst->type) return false;
    uint32_t operation = operation_of(m, inst), first = first_argument(inst);
    if (!evaluate(operation, 32, 0, 0, &(Cell){0})) {
        FOR_EACH (lane, lanes)
            if (!compute_other(m, inst, operation, lane)) return false;
        return true;
    }
    uint32_t width = operand_type(m, inst, first)->width;
    FOR_EACH (lane, lanes) {
        const Cell *a = operand(m, inst, first, lane), *b = operand(m, inst, inst->count - 1, lane);
        Cell *result = result_of(m, inst, lane);
        for (uint32_t i = 0; i < inst->type->cells; i++)
            apply(operation, width, inst->type->width, a[i], b[i], &result[i]);
    }
    return true;
}
