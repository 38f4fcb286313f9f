#include "ir/core/shape_rules.h"

#include "ir/core/types.h"

#include <stdio.h>

enum {
    BOOLS = ELEMENT_BOOL,
    UINTS = ELEMENT_UNSIGNED,
    INTS = ELEMENT_SIGNED | ELEMENT_UNSIGNED,
    FLOATS = ELEMENT_FLOAT,
    ANY_ELEMENT = BOOLS | INTS | FLOATS,

    SCALARS = SHAPE_SCALAR,
    VECTORS = SHAPE_VECTOR,
    MATRICES = SHAPE_MATRIX,
    GEOMETRIC = SCALARS | VECTORS,
    LANES = GEOMETRIC | SHAPE_LANE_BY_LANE,
    CELLS = LANES | SHAPE_COOPERATIVE_MATRIX
};

/* A rule reads: what the first operand may be, then how the result and each further operand relate to it.
 * SIZED also fixes the first operand's length and width. UNIFORM is for operations on one type throughout. */
/* clang-format off */
#define SIZED(elements, shapes, length, width, result, second, third, fourth)                                \
    {elements, shapes, length, width, RELATION_##result,                                                     \
     {RELATION_##second, RELATION_##third, RELATION_##fourth}, TYPE_NONE}
#define UNIFORM(KIND, relation, second, third)                                                               \
    {KIND##S, CELLS, 0, 0, RELATION_##relation, {RELATION_##second, RELATION_##third}, TYPE_##KIND}
#define RULE4(elements, shapes, result, b, c, d) SIZED(elements, shapes, 0, 0, result, b, c, d)
#define RULE3(elements, shapes, result, b, c) RULE4(elements, shapes, result, b, c, NONE)
#define RULE2(elements, shapes, result, b) RULE3(elements, shapes, result, b, NONE)
#define RULE1(elements, shapes, result) RULE2(elements, shapes, result, NONE)
#define PACK(elements, shapes, length, width, result)                                                        \
    SIZED(elements, shapes, length, width, result, NONE, NONE, NONE)

#define FLOAT1 UNIFORM(FLOAT, SAME, NONE, NONE)
#define FLOAT2 UNIFORM(FLOAT, SAME, SAME, NONE)
#define FLOAT3 UNIFORM(FLOAT, SAME, SAME, SAME)
#define INT1 UNIFORM(INT, SAME_BUT_SIGN, NONE, NONE)
#define INT2 UNIFORM(INT, SAME_BUT_SIGN, SAME_BUT_SIGN, NONE)
#define INT3 UNIFORM(INT, SAME_BUT_SIGN, SAME_BUT_SIGN, SAME_BUT_SIGN)
#define UINT2 RULE2(UINTS, CELLS, SAME, SAME)
#define BOOL2 UNIFORM(BOOL, SAME, SAME, NONE)
#define SHIFT UNIFORM(INT, SAME_BUT_SIGN, INTS, NONE)
#define BIT_FIELD RULE3(INTS, LANES, SAME, ANY_INT, ANY_INT)
#define FLOAT_TEST RULE1(FLOATS, LANES, BOOLS)
#define FLOAT_COMPARE RULE2(FLOATS, LANES, BOOLS, SAME)
#define INT_COMPARE RULE2(INTS, LANES, BOOLS, SAME_BUT_SIGN)
#define UINT_PAIR RULE2(UINTS, GEOMETRIC, PAIR, SAME)
#define INT_DOT RULE2(INTS, GEOMETRIC, ANY_INT, INTS)
#define INT_DOT_ADD RULE3(INTS, GEOMETRIC, ANY_INT, INTS, ANY_INT)

const ShapeRule SHAPE_RULES[OPCODE_COUNT] = {
    /* Conversions */
    [OpConvertFToU] = RULE1(FLOATS, CELLS, UNSIGNED_INTS), [OpConvertFToS] = RULE1(FLOATS, CELLS, INTS),
    [OpConvertSToF] = RULE1(INTS, CELLS, FLOATS), [OpConvertUToF] = RULE1(INTS, CELLS, FLOATS),
    [OpUConvert] = RULE1(INTS, CELLS, RESIZED_UNSIGNED), [OpSConvert] = RULE1(INTS, CELLS, RESIZED),
    [OpFConvert] = RULE1(FLOATS, CELLS, RESIZED), [OpQuantizeToF16] = FLOAT1,
    [OpSatConvertSToU] = RULE1(INTS, LANES, INTS), [OpSatConvertUToS] = RULE1(INTS, LANES, INTS),

    /* Arithmetic */
    [OpFNegate] = FLOAT1, [OpFAdd] = FLOAT2, [OpFSub] = FLOAT2, [OpFMul] = FLOAT2, [OpFDiv] = FLOAT2,
    [OpFRem] = FLOAT2, [OpFMod] = FLOAT2, [OpFmaKHR] = FLOAT3,
    [OpSNegate] = INT1, [OpIAdd] = INT2, [OpISub] = INT2, [OpIMul] = INT2, [OpSDiv] = INT2, [OpSRem] = INT2,
    [OpSMod] = INT2, [OpUDiv] = UINT2, [OpUMod] = UINT2,
    [OpIAddCarry] = UINT_PAIR, [OpISubBorrow] = UINT_PAIR, [OpUMulExtended] = UINT_PAIR,
    [OpSMulExtended] = RULE2(INTS, GEOMETRIC, PAIR, SAME),
    [OpDPdx] = FLOAT1, [OpDPdy] = FLOAT1, [OpFwidth] = FLOAT1, [OpDPdxFine] = FLOAT1, [OpDPdyFine] = FLOAT1,
    [OpFwidthFine] = FLOAT1, [OpDPdxCoarse] = FLOAT1, [OpDPdyCoarse] = FLOAT1, [OpFwidthCoarse] = FLOAT1,

    /* Vectors and matrices */
    [OpVectorExtractDynamic] = RULE2(ANY_ELEMENT, VECTORS, COMPONENT, ANY_INT),
    [OpVectorInsertDynamic] = RULE3(ANY_ELEMENT, VECTORS, SAME, COMPONENT, ANY_INT),
    [OpVectorTimesScalar] = RULE2(FLOATS, VECTORS | SHAPE_LANE_BY_LANE, SAME, COMPONENT),
    [OpMatrixTimesScalar] = RULE2(INTS | FLOATS, MATRICES | SHAPE_COOPERATIVE_MATRIX, SAME, COMPONENT),
    [OpVectorTimesMatrix] = RULE2(FLOATS, VECTORS, VECTOR_PRODUCT, RIGHT_FACTOR),
    [OpMatrixTimesVector] = RULE2(FLOATS, MATRICES, COLUMN, ROW),
    [OpMatrixTimesMatrix] = RULE2(FLOATS, MATRICES, MATRIX_PRODUCT, RIGHT_FACTOR),
    [OpOuterProduct] = RULE2(FLOATS, VECTORS, MATRIX_PRODUCT, ANY_VECTOR),
    [OpTranspose] = RULE1(FLOATS, MATRICES, TRANSPOSE), [OpDot] = RULE2(FLOATS, VECTORS, COMPONENT, SAME),
    [OpSDot] = INT_DOT, [OpUDot] = INT_DOT, [OpSUDot] = INT_DOT,
    [OpSDotAccSat] = INT_DOT_ADD, [OpUDotAccSat] = INT_DOT_ADD, [OpSUDotAccSat] = INT_DOT_ADD,

    /* Bits */
    [OpNot] = INT1, [OpBitwiseOr] = INT2, [OpBitwiseXor] = INT2, [OpBitwiseAnd] = INT2,
    [OpShiftRightLogical] = SHIFT, [OpShiftRightArithmetic] = SHIFT, [OpShiftLeftLogical] = SHIFT,
    [OpBitFieldInsert] = RULE4(INTS, LANES, SAME, SAME, ANY_INT, ANY_INT),
    [OpBitFieldSExtract] = BIT_FIELD, [OpBitFieldUExtract] = BIT_FIELD,
    [OpBitReverse] = RULE1(INTS, LANES, SAME), [OpBitCount] = RULE1(INTS, LANES, INTS),

    /* Logic and compares */
    [OpAny] = RULE1(BOOLS, VECTORS, COMPONENT), [OpAll] = RULE1(BOOLS, VECTORS, COMPONENT),
    [OpLogicalNot] = UNIFORM(BOOL, SAME, NONE, NONE),
    [OpLogicalEqual] = BOOL2, [OpLogicalNotEqual] = BOOL2,
    [OpLogicalOr] = BOOL2, [OpLogicalAnd] = BOOL2,
    [OpIsNan] = FLOAT_TEST, [OpIsInf] = FLOAT_TEST, [OpIsFinite] = FLOAT_TEST, [OpIsNormal] = FLOAT_TEST,
    [OpSignBitSet] = FLOAT_TEST,
    [OpIEqual] = INT_COMPARE, [OpINotEqual] = INT_COMPARE, [OpULessThan] = INT_COMPARE,
    [OpULessThanEqual] = INT_COMPARE, [OpUGreaterThan] = INT_COMPARE, [OpUGreaterThanEqual] = INT_COMPARE,
    [OpSLessThan] = INT_COMPARE, [OpSLessThanEqual] = INT_COMPARE, [OpSGreaterThan] = INT_COMPARE,
    [OpSGreaterThanEqual] = INT_COMPARE,
    [OpLessOrGreater] = FLOAT_COMPARE, [OpOrdered] = FLOAT_COMPARE, [OpUnordered] = FLOAT_COMPARE,
    [OpFOrdEqual] = FLOAT_COMPARE, [OpFOrdNotEqual] = FLOAT_COMPARE, [OpFOrdLessThan] = FLOAT_COMPARE,
    [OpFOrdLessThanEqual] = FLOAT_COMPARE, [OpFOrdGreaterThan] = FLOAT_COMPARE,
    [OpFOrdGreaterThanEqual] = FLOAT_COMPARE, [OpFUnordEqual] = FLOAT_COMPARE,
    [OpFUnordNotEqual] = FLOAT_COMPARE, [OpFUnordLessThan] = FLOAT_COMPARE,
    [OpFUnordLessThanEqual] = FLOAT_COMPARE, [OpFUnordGreaterThan] = FLOAT_COMPARE,
    [OpFUnordGreaterThanEqual] = FLOAT_COMPARE,

    /* GLSL.std.450 */
    [GlslRound] = FLOAT1, [GlslRoundEven] = FLOAT1, [GlslTrunc] = FLOAT1, [GlslFAbs] = FLOAT1,
    [GlslFSign] = FLOAT1, [GlslFloor] = FLOAT1, [GlslCeil] = FLOAT1, [GlslFract] = FLOAT1,
    [GlslRadians] = FLOAT1, [GlslDegrees] = FLOAT1, [GlslSin] = FLOAT1, [GlslCos] = FLOAT1,
    [GlslTan] = FLOAT1, [GlslAsin] = FLOAT1, [GlslAcos] = FLOAT1, [GlslAtan] = FLOAT1, [GlslSinh] = FLOAT1,
    [GlslCosh] = FLOAT1, [GlslTanh] = FLOAT1, [GlslAsinh] = FLOAT1, [GlslAcosh] = FLOAT1,
    [GlslAtanh] = FLOAT1, [GlslExp] = FLOAT1, [GlslLog] = FLOAT1, [GlslExp2] = FLOAT1, [GlslLog2] = FLOAT1,
    [GlslSqrt] = FLOAT1, [GlslInverseSqrt] = FLOAT1,
    [GlslAtan2] = FLOAT2, [GlslPow] = FLOAT2, [GlslFMin] = FLOAT2, [GlslFMax] = FLOAT2, [GlslNMin] = FLOAT2,
    [GlslNMax] = FLOAT2, [GlslStep] = FLOAT2,
    [GlslFClamp] = FLOAT3, [GlslNClamp] = FLOAT3, [GlslFMix] = FLOAT3, [GlslSmoothStep] = FLOAT3,
    [GlslFma] = FLOAT3,
    [GlslSAbs] = INT1, [GlslSSign] = INT1, [GlslFindILsb] = INT1, [GlslFindSMsb] = INT1,
    [GlslFindUMsb] = INT1, [GlslUMin] = INT2, [GlslSMin] = INT2, [GlslUMax] = INT2, [GlslSMax] = INT2,
    [GlslUClamp] = INT3, [GlslSClamp] = INT3, [GlslIMix] = INT3,
    [GlslLdexp] = RULE2(FLOATS, LANES, SAME, INTS),
    [GlslModf] = RULE2(FLOATS, GEOMETRIC, SAME, POINTER), [GlslModfStruct] = RULE1(FLOATS, GEOMETRIC, PAIR),
    [GlslFrexp] = RULE2(FLOATS, GEOMETRIC, SAME, POINTER_TO_INTS),
    [GlslFrexpStruct] = RULE1(FLOATS, GEOMETRIC, PAIR_WITH_INTS),
    [GlslDeterminant] = RULE1(FLOATS, MATRICES, DETERMINANT),
    [GlslMatrixInverse] = RULE1(FLOATS, MATRICES, SQUARE),
    [GlslLength] = RULE1(FLOATS, GEOMETRIC, COMPONENT),
    [GlslDistance] = RULE2(FLOATS, GEOMETRIC, COMPONENT, SAME),
    [GlslCross] = SIZED(FLOATS, VECTORS, 3, 0, SAME, SAME, NONE, NONE),
    [GlslNormalize] = RULE1(FLOATS, GEOMETRIC, SAME), [GlslReflect] = RULE2(FLOATS, GEOMETRIC, SAME, SAME),
    [GlslFaceForward] = RULE3(FLOATS, GEOMETRIC, SAME, SAME, SAME),
    [GlslRefract] = RULE3(FLOATS, GEOMETRIC, SAME, SAME, ANY_FLOAT),
    [GlslPackSnorm4x8] = PACK(FLOATS, VECTORS, 4, 32, WORD),
    [GlslPackUnorm4x8] = PACK(FLOATS, VECTORS, 4, 32, WORD),
    [GlslPackSnorm2x16] = PACK(FLOATS, VECTORS, 2, 32, WORD),
    [GlslPackUnorm2x16] = PACK(FLOATS, VECTORS, 2, 32, WORD),
    [GlslPackHalf2x16] = PACK(FLOATS, VECTORS, 2, 32, WORD),
    [GlslPackDouble2x32] = PACK(INTS, VECTORS, 2, 32, DOUBLE),
    [GlslUnpackSnorm4x8] = PACK(INTS, SCALARS, 0, 32, FOUR_FLOATS),
    [GlslUnpackUnorm4x8] = PACK(INTS, SCALARS, 0, 32, FOUR_FLOATS),
    [GlslUnpackSnorm2x16] = PACK(INTS, SCALARS, 0, 32, TWO_FLOATS),
    [GlslUnpackUnorm2x16] = PACK(INTS, SCALARS, 0, 32, TWO_FLOATS),
    [GlslUnpackHalf2x16] = PACK(INTS, SCALARS, 0, 32, TWO_FLOATS),
    [GlslUnpackDouble2x32] = PACK(FLOATS, SCALARS, 0, 64, TWO_WORDS),

    /* AMD's sets */
    [ExtFMin3AMD] = FLOAT3, [ExtFMax3AMD] = FLOAT3, [ExtFMid3AMD] = FLOAT3, [ExtUMin3AMD] = INT3,
    [ExtUMax3AMD] = INT3, [ExtUMid3AMD] = INT3, [ExtSMin3AMD] = INT3, [ExtSMax3AMD] = INT3,
    [ExtSMid3AMD] = INT3,
    [ExtCubeFaceIndexAMD] = PACK(FLOATS, VECTORS, 3, 32, COMPONENT),
    [ExtCubeFaceCoordAMD] = PACK(FLOATS, VECTORS, 3, 32, TWO_FLOATS),
};
/* clang-format on */

static const char *const RELATION_WORDS[RELATION_COUNT] = {
    [RELATION_SAME] = "the type of operand 1",
    [RELATION_SAME_BUT_SIGN] = "the width and shape of operand 1",
    [RELATION_COMPONENT] = "the component type of operand 1",
    [RELATION_BOOLS] = "bools in the shape of operand 1",
    [RELATION_INTS] = "integers in the shape of operand 1",
    [RELATION_UNSIGNED_INTS] = "unsigned integers in the shape of operand 1",
    [RELATION_FLOATS] = "floats in the shape of operand 1",
    [RELATION_RESIZED] = "the kind and shape of operand 1, in another width",
    [RELATION_RESIZED_UNSIGNED] = "unsigned integers in the shape of operand 1, in another width",
    [RELATION_ANY_INT] = "an integer scalar",
    [RELATION_ANY_FLOAT] = "a float scalar",
    [RELATION_ANY_VECTOR] = "a vector with the component type of operand 1",
    [RELATION_COLUMN] = "a column of operand 1",
    [RELATION_ROW] = "a row of operand 1",
    [RELATION_TRANSPOSE] = "the transpose of operand 1",
    [RELATION_SQUARE] = "the type of operand 1, a square matrix",
    [RELATION_DETERMINANT] = "the component type of operand 1, a square matrix",
    [RELATION_RIGHT_FACTOR] = "a matrix with a row for each column of operand 1",
    [RELATION_VECTOR_PRODUCT] = "a row of operand 2",
    [RELATION_MATRIX_PRODUCT] = "a matrix with the rows of operand 1 and the columns of operand 2",
    [RELATION_PAIR] = "a struct that holds the type of operand 1 twice",
    [RELATION_PAIR_WITH_INTS] = "a struct of the type of operand 1, and integers in its shape",
    [RELATION_POINTER] = "a pointer to the type of operand 1",
    [RELATION_POINTER_TO_INTS] = "a pointer to integers in the shape of operand 1",
    [RELATION_WORD] = "a 32-bit integer",
    [RELATION_TWO_WORDS] = "a vector of two 32-bit integers",
    [RELATION_DOUBLE] = "a 64-bit float",
    [RELATION_TWO_FLOATS] = "a vector of two 32-bit floats",
    [RELATION_FOUR_FLOATS] = "a vector of four 32-bit floats",
};

static uint8_t element_of(TypeKind kind, bool is_signed) {
    if (kind == TYPE_INT) return is_signed ? ELEMENT_SIGNED : ELEMENT_UNSIGNED;
    return kind == TYPE_FLOAT ? ELEMENT_FLOAT : ELEMENT_BOOL;
}

static uint8_t shape_declared_by(Opcode opcode) {
    switch (opcode) {
    case OpTypeInt:
    case OpTypeFloat: return SCALARS;
    case OpTypeVector:
    case OpTypeVectorIdEXT: return VECTORS;
    case OpTypeMatrix: return MATRICES;
    case OpTypeCooperativeMatrixKHR:
    case OpTypeCooperativeMatrixNV: return SHAPE_COOPERATIVE_MATRIX;
    default: return 0;
    }
}

/* The digest says little about a type that passes cannot compute with, so this reads its declaration. */
static Shape unusual_shape(const Module *module, TypeId id) {
    const Type *type = type_at(module, id);
    Shape shape = {.shape = shape_declared_by(opcode_of(module, type->declaration)), .component = id};
    if (!shape.shape) return (Shape){0};
    shape.length = shape.shape == SCALARS ? 1 : type->length;
    if (shape.shape != SCALARS) shape.component = type->element;
    if (shape.shape == MATRICES) shape.component = type_at(module, shape.component)->element;

    const Inst *number = inst_at(module, type_at(module, shape.component)->declaration);
    if (number->opcode == OpTypeBool) {
        shape.element = ELEMENT_BOOL;
        shape.width = 1;
    } else if (number->opcode == OpTypeInt || number->opcode == OpTypeFloat) {
        shape.element =
            number->opcode == OpTypeFloat ? ELEMENT_FLOAT : element_of(TYPE_INT, literals_of(number)[1]);
        shape.width = literals_of(number)[0];
    }
    return shape;
}

static inline Shape digest_shape(const Module *module, TypeId id) {
    const Type *type = type_at(module, id);
    if (UNLIKELY(!type->width)) return unusual_shape(module, id);
    uint8_t shape = type->lanes == 1 ? SCALARS : type->lanes ? VECTORS : MATRICES;
    return (Shape){element_of((TypeKind)type->scalar_kind, type->is_signed), shape, type->width,
                   type->lanes ? type->lanes : type->length, type->scalar};
}

Shape shape_of(const Module *module, TypeId type) { return digest_shape(module, type); }

static bool is_like(Shape a, Shape b, uint32_t elements) {
    return a.element & elements && a.shape == b.shape && a.length == b.length;
}

/* A length of 1 asks for a scalar. */
static bool is_exactly(Shape shape, uint32_t elements, uint32_t width, uint32_t length) {
    return shape.element & elements && shape.width == width && shape.length == length &&
           shape.shape != MATRICES;
}

static bool is_vector_of(Shape shape, TypeId component, uint32_t length) {
    return shape.shape == VECTORS && shape.component == component && shape.length == length;
}

static TypeId column_of(const Module *module, TypeId vector_or_matrix) {
    const Type *type = type_at(module, vector_or_matrix);
    return type->kind == TYPE_MATRIX ? type->element : vector_or_matrix;
}

static uint32_t row_count(const Module *module, TypeId matrix) {
    return type_at(module, column_of(module, matrix))->length;
}

/* A cooperative matrix may be converted for its use alone. */
static bool is_resized(Shape shape, Shape first, uint32_t elements) {
    bool differs = first.element == FLOATS ? shape.component != first.component : shape.width != first.width;
    return is_like(shape, first, elements) && (differs || first.shape == SHAPE_COOPERATIVE_MATRIX);
}

static bool holds_between_matrices(const Module *module, TypeRelation relation, TypeId type,
                                   const TypeId *operands) {
    Shape shape = shape_of(module, type), first = shape_of(module, operands[0]);
    uint32_t rows = row_count(module, operands[0]);
    bool is_matrix = shape.shape == MATRICES && shape.component == first.component;
    switch (relation) {
    case RELATION_COLUMN: return type == column_of(module, operands[0]);
    case RELATION_ROW: return is_vector_of(shape, first.component, first.length);
    case RELATION_TRANSPOSE:
        return is_matrix && shape.length == rows && row_count(module, type) == first.length;
    case RELATION_SQUARE: return type == operands[0] && rows == first.length;
    case RELATION_DETERMINANT: return type == first.component && rows == first.length;
    case RELATION_RIGHT_FACTOR: return is_matrix && row_count(module, type) == first.length;
    case RELATION_VECTOR_PRODUCT:
        return is_vector_of(shape, first.component, type_at(module, operands[1])->length);
    case RELATION_MATRIX_PRODUCT:
        return is_matrix && row_count(module, type) == rows &&
               shape.length == type_at(module, operands[1])->length;
    default: return false;
    }
}

/* The relations of the instructions that give a second result, in a struct or through a pointer. */
static bool holds_second_result(const Module *module, TypeRelation relation, TypeId id, TypeId first) {
    const Type *type = type_at(module, id);
    TypeId second = type->element;
    if (relation == RELATION_PAIR || relation == RELATION_PAIR_WITH_INTS) {
        if (type->kind != TYPE_STRUCT || type->length != 2 || member_type(module, id, 0) != first)
            return false;
        second = member_type(module, id, 1);
    } else if (type->kind != TYPE_POINTER || !second) {
        return type->kind == TYPE_POINTER;
    }
    if (relation == RELATION_PAIR || relation == RELATION_POINTER) return second == first;
    return is_like(shape_of(module, second), shape_of(module, first), INTS);
}

static bool holds(const Module *module, TypeRelation relation, TypeId type, const TypeId *operands) {
    Shape shape = digest_shape(module, type), first = digest_shape(module, operands[0]);
    switch (relation) {
    case RELATION_SAME: /* two types of one shape can differ only in how constants spell their size */
        return !first.length && is_like(shape, first, first.element) && shape.component == first.component;
    case RELATION_SAME_BUT_SIGN: return is_like(shape, first, INTS) && shape.width == first.width;
    case RELATION_COMPONENT: return type == first.component;
    case RELATION_BOOLS: return is_like(shape, first, BOOLS);
    case RELATION_INTS: return is_like(shape, first, INTS);
    case RELATION_UNSIGNED_INTS: return is_like(shape, first, UINTS);
    case RELATION_FLOATS: return is_like(shape, first, FLOATS);
    case RELATION_RESIZED: return is_resized(shape, first, first.element == FLOATS ? FLOATS : INTS);
    case RELATION_RESIZED_UNSIGNED: return is_resized(shape, first, UINTS);
    case RELATION_ANY_INT: return shape.shape == SCALARS && shape.element & INTS;
    case RELATION_ANY_FLOAT: return shape.shape == SCALARS && shape.element == FLOATS;
    case RELATION_ANY_VECTOR: return shape.shape == VECTORS && shape.component == first.component;
    case RELATION_PAIR:
    case RELATION_PAIR_WITH_INTS:
    case RELATION_POINTER:
    case RELATION_POINTER_TO_INTS: return holds_second_result(module, relation, type, operands[0]);
    case RELATION_WORD: return is_exactly(shape, INTS, 32, 1);
    case RELATION_TWO_WORDS: return is_exactly(shape, INTS, 32, 2);
    case RELATION_DOUBLE: return is_exactly(shape, FLOATS, 64, 1);
    case RELATION_TWO_FLOATS: return is_exactly(shape, FLOATS, 32, 2);
    case RELATION_FOUR_FLOATS: return is_exactly(shape, FLOATS, 32, 4);
    default: return holds_between_matrices(module, relation, type, operands);
    }
}

static inline bool is_related(const Module *module, TypeRelation relation, TypeId type,
                              const TypeId *operands) {
    bool takes_same_type = relation == RELATION_SAME || relation == RELATION_SAME_BUT_SIGN;
    return (takes_same_type && type == operands[0]) || holds(module, relation, type, operands);
}

ShapeFault find_shape_fault(const Module *module, Opcode opcode, TypeId result, const TypeId *operands) {
    const ShapeRule *rule = &SHAPE_RULES[opcode];
    Shape first = digest_shape(module, operands[0]);
    if (!(first.element & rule->elements) || !(first.shape & rule->shapes) ||
        (rule->length && first.length != rule->length) || (rule->width && first.width != rule->width))
        return (ShapeFault){RELATION_SAME, 0};
    for (uint32_t i = 1; i < MAX_SHAPED_OPERANDS && rule->others[i - 1]; i++)
        if (!is_related(module, (TypeRelation)rule->others[i - 1], operands[i], operands))
            return (ShapeFault){(TypeRelation)rule->others[i - 1], i};
    if (!is_related(module, (TypeRelation)rule->result, result, operands))
        return (ShapeFault){(TypeRelation)rule->result, SHAPE_FAULT_IN_RESULT};
    return (ShapeFault){RELATION_NONE, 0};
}

static const char *word_for_shapes(uint8_t shapes) {
    if (shapes & MATRICES) return "matrix";
    if (!(shapes & SCALARS)) return "vector";
    return shapes & VECTORS ? "scalar or vector" : "scalar";
}

static const char *word_for_elements(uint8_t elements) {
    switch (elements) {
    case BOOLS: return "bools";
    case UINTS: return "unsigned integers";
    case INTS: return "integers";
    case ANY_ELEMENT: return "numbers or bools";
    case INTS | FLOATS: return "numbers";
    default: return "floats";
    }
}

void describe_shape_fault(Opcode opcode, ShapeFault fault, char *text, size_t capacity) {
    if (fault.position) {
        (void)snprintf(text, capacity, "%s", RELATION_WORDS[fault.relation]);
        return;
    }
    const ShapeRule *rule = &SHAPE_RULES[opcode];
    char length[8] = "", width[12] = "";
    if (rule->length) (void)snprintf(length, sizeof length, "%u ", rule->length);
    if (rule->width) (void)snprintf(width, sizeof width, "%u-bit ", rule->width);
    (void)snprintf(text, capacity, "a %s of %s%s%s", word_for_shapes(rule->shapes), length, width,
                   word_for_elements(rule->elements));
}

TypeId infer_result_type(Module *module, Opcode opcode, const InstId *operands) {
    if (opcode == OpSelect) return type_id_of(module, operands[1]);
    if (!has_shape_rule(opcode)) return NO_TYPE;
    TypeId type = type_id_of(module, operands[0]);
    Shape first = digest_shape(module, type);
    switch (SHAPE_RULES[opcode].result) {
    case RELATION_SAME:
    case RELATION_SAME_BUT_SIGN:
    case RELATION_SQUARE: return type;
    case RELATION_COMPONENT:
    case RELATION_DETERMINANT: return first.component;
    case RELATION_BOOLS: return first.length ? vector_type(module, bool_type(module), first.length) : NO_TYPE;
    case RELATION_COLUMN: return column_of(module, type);
    case RELATION_TRANSPOSE:
        return matrix_type(module, vector_type(module, first.component, first.length),
                           row_count(module, type));
    case RELATION_VECTOR_PRODUCT:
        return vector_type(module, first.component, type_of(module, operands[1])->length);
    case RELATION_MATRIX_PRODUCT:
        return matrix_type(module, column_of(module, type), type_of(module, operands[1])->length);
    case RELATION_WORD: return int_type(module, 32, false);
    case RELATION_TWO_WORDS: return vector_type(module, int_type(module, 32, false), 2);
    case RELATION_DOUBLE: return float_type(module, 64);
    case RELATION_TWO_FLOATS: return vector_type(module, float_type(module, 32), 2);
    case RELATION_FOUR_FLOATS: return vector_type(module, float_type(module, 32), 4);
    default: return NO_TYPE;
    }
}

InstId build_operation(Builder *builder, Opcode opcode, const InstId *operands) {
    if (opcode == OpSelect) return build_select(builder, operands[0], operands[1], operands[2]);
    TypeId type = infer_result_type(builder->module, opcode, operands);
    return build(builder, &(InstForm){opcode, type, operands, OPCODE_INFO[opcode].leading_ids, NULL, 0});
}
