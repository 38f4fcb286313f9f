/* Which instructions RelaxedPrecision means something for. */
#ifndef HONE_PASS_LOWER_PRECISION_H
#define HONE_PASS_LOWER_PRECISION_H

#include "ir/core/shape_rules.h"
#include "ir/ir.h"

/* A scalar, a vector or a matrix of 32-bit floats. */
static inline bool is_single_precision(const Type *type) {
    return type->scalar_kind == TYPE_FLOAT && type->width == 32;
}

/* It passes parts of its operands on, and computes nothing. */
static inline bool only_moves_data(Opcode opcode) {
    switch (opcode) {
    case OpPhi:
    case OpSelect:
    case OpCopyObject:
    case OpCompositeConstruct:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpVectorShuffle:
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic:
    case OpTranspose: return true;
    default: return false;
    }
}

static inline bool reads_texels(Opcode opcode) {
    return opcode == OpImageRead || (OPCODE_EFFECTS[opcode] & EFFECT_TEXTURE && opcode != OpImageQueryLod);
}

/* Arithmetic, compares and conversions from integers that exist for floats of every width. */
static inline bool is_float_arithmetic(Opcode opcode) {
    switch (opcode) {
    case OpConvertSToF:
    case OpConvertUToF:
    case OpMatrixTimesScalar: return true;
    case OpFConvert:
    case OpQuantizeToF16:
    case GlslModf:
    case GlslModfStruct:
    case GlslFrexp:
    case GlslFrexpStruct: return false;
    default: {
        InstructionSet set = (InstructionSet)OPCODE_INFO[opcode].set;
        return SHAPE_RULES[opcode].elements == ELEMENT_FLOAT && !SHAPE_RULES[opcode].width &&
               (set == SET_CORE || set == SET_GLSL) && !(OPCODE_EFFECTS[opcode] & EFFECT_DERIVATIVE);
    }
    }
}

static inline bool is_float_compare(const Module *module, InstId id) {
    return is_float_arithmetic(opcode_of(module, id)) && type_of(module, id)->scalar_kind == TYPE_BOOL;
}

#endif
