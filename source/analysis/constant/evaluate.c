#include "analysis/constant/evaluation.h"

#include "ir/core/annotations.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"
#include "ir/core/types.h"

typedef enum EvaluationKind {
    UNKNOWN,
    /* Lane by lane */
    INTEGER,
    INTEGER_PAIR,
    SELECT,
    FLOAT,
    FUNCTION,
    TEST,
    FLOAT_PAIR,
    CONVERSION,
    /* All lanes at once */
    VOTE,
    BITCAST,
    GEOMETRY,
    MATRIX,
    PACKING
} EvaluationKind;

/* clang-format off */
const uint8_t EVALUATION_KINDS[OPCODE_COUNT] = {
    [OpSNegate] = INTEGER, [OpIAdd] = INTEGER, [OpISub] = INTEGER, [OpIMul] = INTEGER, [OpUDiv] = INTEGER,
    [OpSDiv] = INTEGER, [OpUMod] = INTEGER, [OpSRem] = INTEGER, [OpSMod] = INTEGER, [OpNot] = INTEGER,
    [OpBitwiseOr] = INTEGER, [OpBitwiseXor] = INTEGER, [OpBitwiseAnd] = INTEGER, [OpBitReverse] = INTEGER,
    [OpShiftRightLogical] = INTEGER, [OpShiftRightArithmetic] = INTEGER, [OpShiftLeftLogical] = INTEGER,
    [OpBitFieldInsert] = INTEGER, [OpBitFieldSExtract] = INTEGER, [OpBitFieldUExtract] = INTEGER,
    [OpBitCount] = INTEGER, [OpLogicalNot] = INTEGER, [OpLogicalEqual] = INTEGER, [OpLogicalOr] = INTEGER,
    [OpLogicalNotEqual] = INTEGER, [OpLogicalAnd] = INTEGER, [OpIEqual] = INTEGER, [OpINotEqual] = INTEGER,
    [OpULessThan] = INTEGER, [OpULessThanEqual] = INTEGER, [OpUGreaterThan] = INTEGER,
    [OpUGreaterThanEqual] = INTEGER, [OpSLessThan] = INTEGER, [OpSLessThanEqual] = INTEGER,
    [OpSGreaterThan] = INTEGER, [OpSGreaterThanEqual] = INTEGER, [GlslSAbs] = INTEGER, [GlslSSign] = INTEGER,
    [GlslUMin] = INTEGER, [GlslSMin] = INTEGER, [GlslUMax] = INTEGER, [GlslSMax] = INTEGER,
    [GlslUClamp] = INTEGER, [GlslSClamp] = INTEGER, [GlslFindILsb] = INTEGER, [GlslFindSMsb] = INTEGER,
    [GlslFindUMsb] = INTEGER,
    [OpIAddCarry] = INTEGER_PAIR, [OpISubBorrow] = INTEGER_PAIR, [OpUMulExtended] = INTEGER_PAIR,
    [OpSMulExtended] = INTEGER_PAIR,
    [OpSelect] = SELECT, [OpAny] = VOTE, [OpAll] = VOTE,

    [OpFNegate] = FLOAT, [OpFAdd] = FLOAT, [OpFSub] = FLOAT, [OpFMul] = FLOAT, [OpFDiv] = FLOAT,
    [OpFRem] = FLOAT, [OpFMod] = FLOAT, [OpVectorTimesScalar] = FLOAT, [OpMatrixTimesScalar] = FLOAT,
    [GlslRound] = FLOAT, [GlslRoundEven] = FLOAT, [GlslTrunc] = FLOAT, [GlslFAbs] = FLOAT, [GlslFSign] = FLOAT,
    [GlslFloor] = FLOAT, [GlslCeil] = FLOAT, [GlslFract] = FLOAT, [GlslRadians] = FLOAT, [GlslDegrees] = FLOAT,
    [GlslSqrt] = FLOAT, [GlslInverseSqrt] = FLOAT, [GlslFMin] = FLOAT, [GlslFMax] = FLOAT, [GlslNMin] = FLOAT,
    [GlslNMax] = FLOAT, [GlslFClamp] = FLOAT, [GlslNClamp] = FLOAT, [GlslFMix] = FLOAT, [GlslStep] = FLOAT,
    [GlslSmoothStep] = FLOAT, [GlslFma] = FLOAT, [GlslLdexp] = FLOAT,
    [GlslSin] = FUNCTION, [GlslCos] = FUNCTION, [GlslTan] = FUNCTION, [GlslAsin] = FUNCTION,
    [GlslAcos] = FUNCTION, [GlslAtan] = FUNCTION, [GlslSinh] = FUNCTION, [GlslCosh] = FUNCTION,
    [GlslTanh] = FUNCTION, [GlslAsinh] = FUNCTION, [GlslAcosh] = FUNCTION, [GlslAtanh] = FUNCTION,
    [GlslAtan2] = FUNCTION, [GlslPow] = FUNCTION, [GlslExp] = FUNCTION, [GlslLog] = FUNCTION,
    [GlslExp2] = FUNCTION, [GlslLog2] = FUNCTION,
    [OpIsNan] = TEST, [OpIsInf] = TEST, [OpIsFinite] = TEST, [OpIsNormal] = TEST, [OpSignBitSet] = TEST,
    [OpLessOrGreater] = TEST, [OpOrdered] = TEST, [OpUnordered] = TEST, [OpFOrdEqual] = TEST,
    [OpFUnordEqual] = TEST, [OpFOrdNotEqual] = TEST, [OpFUnordNotEqual] = TEST, [OpFOrdLessThan] = TEST,
    [OpFUnordLessThan] = TEST, [OpFOrdGreaterThan] = TEST, [OpFUnordGreaterThan] = TEST,
    [OpFOrdLessThanEqual] = TEST, [OpFUnordLessThanEqual] = TEST, [OpFOrdGreaterThanEqual] = TEST,
    [OpFUnordGreaterThanEqual] = TEST,
    [GlslModfStruct] = FLOAT_PAIR, [GlslFrexpStruct] = FLOAT_PAIR,

    [OpConvertFToU] = CONVERSION, [OpConvertFToS] = CONVERSION, [OpConvertSToF] = CONVERSION,
    [OpConvertUToF] = CONVERSION, [OpUConvert] = CONVERSION, [OpSConvert] = CONVERSION,
    [OpFConvert] = CONVERSION, [OpQuantizeToF16] = CONVERSION,
    [OpBitcast] = BITCAST, [GlslPackDouble2x32] = BITCAST, [GlslUnpackDouble2x32] = BITCAST,
    [GlslPackSnorm4x8] = PACKING, [GlslPackUnorm4x8] = PACKING, [GlslPackSnorm2x16] = PACKING,
    [GlslPackUnorm2x16] = PACKING, [GlslPackHalf2x16] = PACKING, [GlslUnpackSnorm4x8] = PACKING,
    [GlslUnpackUnorm4x8] = PACKING, [GlslUnpackSnorm2x16] = PACKING, [GlslUnpackUnorm2x16] = PACKING,
    [GlslUnpackHalf2x16] = PACKING,

    [OpDot] = GEOMETRY, [GlslLength] = GEOMETRY, [GlslDistance] = GEOMETRY, [GlslCross] = GEOMETRY,
    [GlslNormalize] = GEOMETRY, [GlslFaceForward] = GEOMETRY, [GlslReflect] = GEOMETRY,
    [GlslRefract] = GEOMETRY,
    [OpTranspose] = MATRIX, [OpVectorTimesMatrix] = MATRIX, [OpMatrixTimesVector] = MATRIX,
    [OpMatrixTimesMatrix] = MATRIX, [OpOuterProduct] = MATRIX, [GlslDeterminant] = MATRIX,
    [GlslMatrixInverse] = MATRIX,
};
/* clang-format on */

/* How many lanes of a Constant a scalar, a vector or a matrix fills; 0 if it does not fit, or is none. */
static uint32_t filled_lanes(const Module *module, const Type *type) {
    uint32_t lanes =
        type->kind == TYPE_MATRIX ? type->length * type_at(module, type->element)->lanes : type->lanes;
    return type->width && lanes <= MAX_LANES ? lanes : 0;
}

/* The same for each of the two members of a struct. */
static uint32_t lanes_of_pair(const Module *module, TypeId type) {
    if (type_at(module, type)->kind != TYPE_STRUCT || type_at(module, type)->length != 2) return 0;
    const Type *first = type_at(module, member_type(module, type, 0));
    const Type *second = type_at(module, member_type(module, type, 1));
    bool fits =
        first->width && second->width && first->lanes == second->lanes && first->lanes <= MAX_LANES / 2;
    return fits ? first->lanes : 0;
}

bool read_constant(const Module *module, InstId id, Constant *constant) {
    const Type *type = type_of(module, id);
    if (!is_constant(module, id) || !filled_lanes(module, type)) return false;
    *constant = (Constant){.type = type_id_of(module, id)};
    if (type->kind != TYPE_MATRIX) return constant_lanes(module, id, constant->lanes);

    Opcode opcode = opcode_of(module, id);
    if (opcode != OpConstantComposite && opcode != OpConstantCompositeReplicateEXT)
        return opcode == OpConstantNull;
    size_t rows = type_at(module, type->element)->lanes;
    for (uint32_t column = 0; column < type->length; column++) {
        uint64_t lanes[MAX_LANES];
        InstId member = constituent(module, id, opcode == OpConstantComposite ? column : 0);
        if (!constant_lanes(module, member, lanes)) return false;
        memcpy(&constant->lanes[column * rows], lanes, rows * sizeof *lanes);
    }
    return true;
}

InstId make_constant(Module *module, const Constant *constant) {
    const Type *type = type_at(module, constant->type);
    if (!can_be_constant(type)) return NO_INST;
    if (type->lanes) return make_lanes(module, constant->type, constant->lanes);
    InstId members[MAX_LANES];
    const uint64_t *lanes = constant->lanes;
    uint32_t count = type->length;
    for (uint32_t i = 0; i < count; i++) {
        TypeId member = member_type(module, constant->type, i);
        members[i] = make_lanes(module, member, lanes);
        lanes += type_at(module, member)->lanes;
    }
    return make_composite(module, constant->type, members, count);
}

static void evaluate_select(Evaluation *evaluation, uint32_t lane) {
    evaluation->result[lane] = evaluation->operands[operand_bits(evaluation, 0, lane) ? 1 : 2].lanes[lane];
}

static void evaluate_vote(Evaluation *evaluation) {
    uint32_t votes = 0;
    for (uint32_t lane = 0; lane < evaluation->source->lanes; lane++)
        votes += (uint32_t)operand_bits(evaluation, 0, lane);
    evaluation->result[0] = evaluation->opcode == OpAny ? votes > 0 : votes == evaluation->source->lanes;
}

static bool run(Evaluation *evaluation, InstId id, TypeId type, Constant *result) {
    static void (*const BY_LANE[])(Evaluation *, uint32_t) = {
        [INTEGER] = evaluate_integer_lane,    [INTEGER_PAIR] = evaluate_integer_pair,
        [SELECT] = evaluate_select,           [FLOAT] = evaluate_float_lane,
        [FUNCTION] = evaluate_float_function, [TEST] = evaluate_float_test,
        [FLOAT_PAIR] = evaluate_float_pair,   [CONVERSION] = evaluate_conversion};
    static void (*const AT_ONCE[])(Evaluation *) = {[VOTE] = evaluate_vote,
                                                    [BITCAST] = evaluate_bitcast,
                                                    [GEOMETRY] = evaluate_geometry,
                                                    [MATRIX] = evaluate_matrix,
                                                    [PACKING] = evaluate_packing};

    const Module *module = evaluation->module;
    EvaluationKind kind = (EvaluationKind)EVALUATION_KINDS[evaluation->opcode];
    uint32_t lanes = kind == INTEGER_PAIR || kind == FLOAT_PAIR ? lanes_of_pair(module, type)
                                                                : filled_lanes(module, type_at(module, type));
    if (!kind || !lanes || evaluation->operand_count != OPCODE_INFO[evaluation->opcode].least_words)
        return false;
    for (uint32_t i = 0; i < evaluation->operand_count; i++)
        if (!filled_lanes(module, operand_type(evaluation, i))) return false;

    *result = (Constant){.type = type};
    evaluation->result = result->lanes;
    evaluation->source = operand_type(evaluation, 0);
    evaluation->target = type_at(module, type);
    if (kind >= FLOAT) evaluation->freedoms = float_freedoms(module, id);
    if (evaluation->rounding == ROUND_UNKNOWN && evaluation->freedoms & MAY_ASSUME_IEEE)
        evaluation->rounding = ROUND_TO_NEAREST;

    if (kind >= COUNT_OF(BY_LANE))
        AT_ONCE[kind](evaluation);
    else
        for (uint32_t lane = 0; lane < lanes; lane++) BY_LANE[kind](evaluation, lane);
    return !evaluation->has_declined;
}

/* Declines a decoration that may change the result in a way that we do not know. */
static void read_decorations(Evaluation *evaluation, InstId id) {
    const Module *module = evaluation->module;
    FOR_EACH_ANNOTATION (annotation, module, id) {
        if (is_name(opcode_of(module, annotation))) continue;
        uint32_t kind = decoration_kind(module, annotation);
        if (kind == DecorationFPRoundingMode && decoration_value(module, annotation) < ROUND_UNKNOWN)
            evaluation->rounding = (Rounding)decoration_value(module, annotation);
        else
            require(evaluation, kind == DecorationFPFastMathMode || kind == DecorationUniform);
    }
}

bool evaluate(const Module *module, InstId id, const Constant *operands, Constant *result) {
    const Inst *inst = inst_at(module, id);
    Evaluation evaluation = {.module = module,
                             .opcode = (Opcode)inst->opcode,
                             .operands = operands,
                             .operand_count = inst->operand_count,
                             .rounding = ROUND_UNKNOWN};
    if (inst->flags & INST_DECORATED) read_decorations(&evaluation, id);
    return run(&evaluation, id, inst->type, result);
}

bool evaluate_opcode(const Module *module, Opcode opcode, TypeId type, const Constant *operands,
                     uint32_t count, Constant *result) {
    Evaluation evaluation = {.module = module,
                             .opcode = opcode,
                             .operands = operands,
                             .operand_count = count,
                             .rounding = ROUND_UNKNOWN};
    return run(&evaluation, NO_INST, type, result);
}
