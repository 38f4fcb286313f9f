/* Float instructions that work on one component at a time: arithmetic, compares, conversions and packing. */
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "real.h"

static Real argument(Machine *m, const Instruction *inst, uint32_t index, uint32_t lane, uint32_t component) {
    index += first_argument(inst);
    const Type *type = operand_type(m, inst, index);
    Cell cell = operand(m, inst, index, lane)[type->cells > 1 ? component : 0];
    if (type->is_float) return to_real(cell, type->width);
    return (Real){.value = (double)sign_extend(cell.bits, type->width), .flags = cell.flags & UNKNOWN};
}

static Cell compare(Format format, SpvOp opcode, Real a, Real b) {
    bool holds, is_unordered = isnan(a.value) || isnan(b.value);
    /* Each unordered compare follows its ordered twin. */
    bool if_unordered = (opcode - SpvOpFOrdEqual) % 2;
    switch (opcode - if_unordered) {
    case SpvOpFOrdEqual: holds = a.value == b.value; break;
    case SpvOpFOrdNotEqual: holds = a.value != b.value; break;
    case SpvOpFOrdLessThan: holds = a.value < b.value; break;
    case SpvOpFOrdGreaterThan: holds = a.value > b.value; break;
    case SpvOpFOrdLessThanEqual: holds = a.value <= b.value; break;
    default: holds = a.value >= b.value;
    }
    return integer_cell(is_unordered ? if_unordered : holds,
                        a.flags | b.flags | (is_too_close(format, a, b) ? VAGUE : 0u));
}

static Cell to_integer(Real x, uint32_t width, bool is_signed) {
    double whole = trunc(x.value), limit = ldexp(1, (int)width - is_signed);
    uint32_t flags = x.flags | (trunc(x.value - x.error) != trunc(x.value + x.error) ? VAGUE : 0u);
    if (!(whole < limit && whole >= (is_signed ? -limit : 0))) return integer_cell(0, flags | UNDEFINED);
    return integer_cell(low_bits(is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole, width), flags);
}

/* A 64-bit integer goes straight to a 32-bit float, because going through a double would round it twice. */
static Cell from_integer(Format format, Cell cell, uint32_t width, bool is_signed) {
    int64_t extended = sign_extend(cell.bits, width);
    double value = format.width == 32 ? (is_signed ? (float)extended : (float)cell.bits)
                                      : (is_signed ? (double)extended : (double)cell.bits);
    return (Cell){.bits = encode_float(value, format.width), .flags = cell.flags & UNKNOWN};
}

/* Returns false if the operation does not give each component from the same component of its operands. */
static bool compute_component(Machine *m, const Instruction *inst, uint32_t operation, uint32_t lane,
                              uint32_t i) {
    Format format = format_of(m, inst->type);
    Cell *result = result_of(m, inst, lane) + i;
    uint32_t arity = real_arity(operation);
    if (arity) {
        Real operands[3] = {0};
        for (uint32_t k = 0; k < arity; k++) operands[k] = argument(m, inst, k, lane, i);
        *result = from_real(real_apply(format, operation, operands), format.width);
    } else if (operation >= SpvOpFOrdEqual && operation <= SpvOpFUnordGreaterThanEqual) {
        *result = compare(format, inst->opcode, argument(m, inst, 0, lane, i), argument(m, inst, 1, lane, i));
    } else if (operation == SpvOpIsNan || operation == SpvOpIsInf) {
        Real x = argument(m, inst, 0, lane, i);
        *result = integer_cell((bool)(operation == SpvOpIsNan ? isnan(x.value) : isinf(x.value)), x.flags);
    } else if (operation == SpvOpConvertFToS || operation == SpvOpConvertFToU) {
        *result = to_integer(argument(m, inst, 0, lane, i), format.width, operation == SpvOpConvertFToS);
    } else if (operation == SpvOpConvertSToF || operation == SpvOpConvertUToF) {
        *result = from_integer(format, operand(m, inst, 0, lane)[i], operand_type(m, inst, 0)->width,
                               operation == SpvOpConvertSToF);
    } else {
        return false;
    }
    return true;
}

/* ---- Modf and Frexp ---- */

static void split(Machine *m, const Instruction *inst, uint32_t lane, bool is_modf) {
    enum { MAX_COMPONENTS = 16 };
    const Type *type = operand_type(m, inst, 2);
    Format format = format_of(m, type);
    Cell *first = result_of(m, inst, lane), stored[MAX_COMPONENTS];
    bool has_pointer = inst->count > 3;
    Cell *second = has_pointer ? stored : first + type->cells;
    for (uint32_t i = 0; i < type->cells; i++) {
        Real x = argument(m, inst, 0, lane, i), part = {.flags = x.flags & UNKNOWN};
        if (is_modf) {
            Real whole = real_unary(format, GLSL + GLSLstd450Trunc, x);
            part = real_binary(format, SpvOpFSub, x, whole);
            second[i] = from_real(whole, type->width);
        } else {
            int exponent = 0;
            if (x.error > 0 || !isfinite(x.value)) part.flags |= VAGUE;
            part.value = frexp(x.value, &exponent);
            second[i] = integer_cell((uint32_t)exponent, part.flags);
        }
        if (part.value == 0) part.flags |= SIGNLESS;
        first[i] = from_real(part, type->width);
    }
    if (has_pointer) store(m, lane, *operand(m, inst, 3, lane), operand_type(m, inst, 3)->element, stored);
}

/* ---- Packing ---- */

typedef enum { SNORM, UNORM, HALF } Packing;

static Cell pack(const Cell *cells, uint32_t count, Packing packing) {
    uint32_t width = 32 / count, flags = 0;
    uint64_t bits = 0;
    double scale = ldexp(1, (int)width - (packing == SNORM)) - 1, lowest = packing == SNORM ? -1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        Real x = to_real(cells[i], 32);
        uint64_t field = encode_float(x.value, 16);
        bool is_vague = isnan(x.value) || bits_of(cells[i]).flags & VAGUE;
        if (packing != HALF) {
            double scaled = fmin(fmax(x.value, lowest), 1) * scale, margin = (x.error + 0x1p-22) * scale;
            field = (uint64_t)(int64_t)nearbyint(scaled);
            is_vague = isnan(x.value) || nearbyint(scaled - margin) != nearbyint(scaled + margin);
        }
        bits |= low_bits(field, width) << i * width;
        flags |= x.flags | (is_vague ? VAGUE : 0u);
    }
    return integer_cell(bits, flags);
}

static void unpack(Format format, Cell packed, uint32_t count, Packing packing, Cell *result) {
    uint32_t width = 32 / count;
    double scale = ldexp(1, (int)width - (packing == SNORM)) - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t field = low_bits(packed.bits >> i * width, width);
        Real x = {.flags = packed.flags & UNKNOWN};
        x.value = packing == HALF    ? decode_float(field, 16)
                  : packing == UNORM ? (double)field / scale
                                     : fmax((double)sign_extend(field, width) / scale, -1);
        result[i] =
            from_real(real_round(format, real_widen(format, x, x.value, packing == HALF ? 0 : 2)), 32);
    }
}

static bool compute_whole(Machine *m, const Instruction *inst, uint32_t instruction, uint32_t lane) {
    Cell *result = result_of(m, inst, lane);
    Format format = format_of(m, inst->type);
    const Cell *x = operand(m, inst, 2, lane);
    switch (instruction) {
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: split(m, inst, lane, true); break;
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: split(m, inst, lane, false); break;
    case GLSLstd450PackSnorm4x8: *result = pack(x, 4, SNORM); break;
    case GLSLstd450PackUnorm4x8: *result = pack(x, 4, UNORM); break;
    case GLSLstd450PackSnorm2x16: *result = pack(x, 2, SNORM); break;
    case GLSLstd450PackUnorm2x16: *result = pack(x, 2, UNORM); break;
    case GLSLstd450PackHalf2x16: *result = pack(x, 2, HALF); break;
    case GLSLstd450UnpackSnorm4x8: unpack(format, *x, 4, SNORM, result); break;
    case GLSLstd450UnpackUnorm4x8: unpack(format, *x, 4, UNORM, result); break;
    case GLSLstd450UnpackSnorm2x16: unpack(format, *x, 2, SNORM, result); break;
    case GLSLstd450UnpackUnorm2x16: unpack(format, *x, 2, UNORM, result); break;
    case GLSLstd450UnpackHalf2x16: unpack(format, *x, 2, HALF, result); break;
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: reinterpret(operand_type(m, inst, 2), x, inst->type, result); break;
    /* An input has one value all over its pixel. */
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset: load(m, lane, *x, inst->type, result); break;
    default: return false;
    }
    return true;
}

bool execute_float(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (!inst->type || !inst->type->cells) return false;
    uint32_t operation = operation_of(m, inst);
    if (operation == SpvOpVectorTimesScalar || operation == SpvOpMatrixTimesScalar) operation = SpvOpFMul;
    if (operation == SpvOpFMul && !inst->type->is_float) return false;
    FOR_EACH (lane, lanes) {
        if (operation > GLSL && compute_whole(m, inst, operation - GLSL, lane)) continue;
        for (uint32_t i = 0; i < inst->type->cells; i++)
            if (!compute_component(m, inst, operation, lane, i)) return false;
    }
    return true;
}
