/* The table of side effects, by opcode. refine_effects() in ir/core/inst.c adds those of the operands. */
#include "grammar/effects.h"

enum {
    PURE = EFFECT_LISTED,
    COMMUTATIVE = PURE | EFFECT_COMMUTATIVE,
    PARTIAL = PURE | EFFECT_UNDEFINED_VALUE,
    GUARDED = PURE | EFFECT_UNDEFINED_BEHAVIOUR,
    READS = GUARDED | EFFECT_READS,
    WRITES = GUARDED | EFFECT_WRITES,
    SAMPLES = GUARDED | EFFECT_TEXTURE,
    DERIVATIVE = PURE | EFFECT_CONVERGENT | EFFECT_DERIVATIVE,
    SUBGROUP = READS | EFFECT_CONVERGENT,
    BRANCHES = WRITES | EFFECT_ENDS_BLOCK,
    ABORTS = BRANCHES | EFFECTS_OPAQUE | EFFECT_ENDS_INVOCATION
};

/* clang-format off */
const uint16_t OPCODE_EFFECTS[OPCODE_COUNT] = {
    /* Values, composites and addresses */
    [OpUndef] = PURE, [OpPhi] = PURE, [OpCopyObject] = PURE, [OpCopyLogical] = PURE,
    [OpCompositeConstruct] = PURE, [OpCompositeConstructReplicateEXT] = PURE, [OpCompositeExtract] = PURE,
    [OpCompositeInsert] = PURE, [OpVectorShuffle] = PURE, [OpTranspose] = PURE, [OpSelect] = PURE,
    [OpAccessChain] = PURE, [OpInBoundsAccessChain] = PURE, [OpPtrAccessChain] = PURE,
    [OpInBoundsPtrAccessChain] = PURE, [OpUntypedAccessChainKHR] = PURE,
    [OpUntypedInBoundsAccessChainKHR] = PURE, [OpUntypedPtrAccessChainKHR] = PURE,
    [OpUntypedInBoundsPtrAccessChainKHR] = PURE, [OpPtrEqual] = PURE, [OpPtrNotEqual] = PURE,
    [OpPtrDiff] = PURE, [OpSizeOf] = PURE, [OpSampledImage] = PURE, [OpImage] = PURE,
    [OpCooperativeMatrixLengthKHR] = PURE, [OpCooperativeMatrixLengthNV] = PURE,
    [OpConvertUToAccelerationStructureKHR] = PURE,
    [OpVectorExtractDynamic] = GUARDED, [OpVectorInsertDynamic] = GUARDED, [OpArrayLength] = GUARDED,
    [OpUntypedArrayLengthKHR] = GUARDED, [OpImageTexelPointer] = GUARDED,

    /* Conversions */
    [OpConvertSToF] = PURE, [OpConvertUToF] = PURE, [OpUConvert] = PURE, [OpSConvert] = PURE,
    [OpFConvert] = PURE, [OpQuantizeToF16] = PURE, [OpBitcast] = PURE, [OpConvertPtrToU] = PURE,
    [OpConvertUToPtr] = PURE, [OpSatConvertSToU] = PURE, [OpSatConvertUToS] = PURE,
    [OpPtrCastToGeneric] = PURE, [OpGenericCastToPtr] = PURE, [OpGenericCastToPtrExplicit] = PURE,
    [OpConvertFToU] = PARTIAL, [OpConvertFToS] = PARTIAL, [OpBitcastExtractEXT] = PARTIAL,

    /* Arithmetic */
    [OpSNegate] = PURE, [OpFNegate] = PURE, [OpISub] = PURE, [OpFSub] = PURE, [OpFDiv] = PURE,
    [OpVectorTimesScalar] = PURE, [OpMatrixTimesScalar] = PURE, [OpVectorTimesMatrix] = PURE,
    [OpMatrixTimesVector] = PURE, [OpMatrixTimesMatrix] = PURE, [OpOuterProduct] = PURE,
    [OpISubBorrow] = PURE, [OpSDot] = PURE, [OpUDot] = PURE, [OpSUDot] = PURE, [OpSDotAccSat] = PURE,
    [OpUDotAccSat] = PURE, [OpSUDotAccSat] = PURE,
    [OpIAdd] = COMMUTATIVE, [OpFAdd] = COMMUTATIVE, [OpIMul] = COMMUTATIVE, [OpFMul] = COMMUTATIVE,
    [OpDot] = COMMUTATIVE, [OpIAddCarry] = COMMUTATIVE, [OpUMulExtended] = COMMUTATIVE,
    [OpSMulExtended] = COMMUTATIVE, [OpFmaKHR] = COMMUTATIVE,
    [OpFRem] = PARTIAL, [OpFMod] = PARTIAL,
    [OpUDiv] = GUARDED, [OpSDiv] = GUARDED, [OpUMod] = GUARDED, [OpSRem] = GUARDED, [OpSMod] = GUARDED,

    /* Bits */
    [OpNot] = PURE, [OpBitReverse] = PURE, [OpBitCount] = PURE,
    [OpBitwiseOr] = COMMUTATIVE, [OpBitwiseXor] = COMMUTATIVE, [OpBitwiseAnd] = COMMUTATIVE,
    [OpShiftRightLogical] = PARTIAL, [OpShiftRightArithmetic] = PARTIAL, [OpShiftLeftLogical] = PARTIAL,
    [OpBitFieldInsert] = PARTIAL, [OpBitFieldSExtract] = PARTIAL, [OpBitFieldUExtract] = PARTIAL,

    /* Logic and compares */
    [OpAny] = PURE, [OpAll] = PURE, [OpIsNan] = PURE, [OpIsInf] = PURE, [OpIsFinite] = PURE,
    [OpIsNormal] = PURE, [OpSignBitSet] = PURE, [OpLogicalNot] = PURE, [OpULessThan] = PURE,
    [OpULessThanEqual] = PURE, [OpUGreaterThan] = PURE, [OpUGreaterThanEqual] = PURE, [OpSLessThan] = PURE,
    [OpSLessThanEqual] = PURE, [OpSGreaterThan] = PURE, [OpSGreaterThanEqual] = PURE, [OpFOrdLessThan] = PURE,
    [OpFOrdLessThanEqual] = PURE, [OpFOrdGreaterThan] = PURE, [OpFOrdGreaterThanEqual] = PURE,
    [OpFUnordLessThan] = PURE, [OpFUnordLessThanEqual] = PURE, [OpFUnordGreaterThan] = PURE,
    [OpFUnordGreaterThanEqual] = PURE,
    [OpLessOrGreater] = COMMUTATIVE, [OpOrdered] = COMMUTATIVE, [OpUnordered] = COMMUTATIVE,
    [OpLogicalEqual] = COMMUTATIVE, [OpLogicalNotEqual] = COMMUTATIVE, [OpLogicalOr] = COMMUTATIVE,
    [OpLogicalAnd] = COMMUTATIVE, [OpIEqual] = COMMUTATIVE, [OpINotEqual] = COMMUTATIVE,
    [OpFOrdEqual] = COMMUTATIVE, [OpFUnordEqual] = COMMUTATIVE, [OpFOrdNotEqual] = COMMUTATIVE,
    [OpFUnordNotEqual] = COMMUTATIVE,

    /* GLSL.std.450. Min and max of floats do not commute: they may pick either of two zeros */
    [GlslRound] = PURE, [GlslRoundEven] = PURE, [GlslTrunc] = PURE, [GlslFAbs] = PURE, [GlslSAbs] = PURE,
    [GlslFSign] = PURE, [GlslSSign] = PURE, [GlslFloor] = PURE, [GlslCeil] = PURE, [GlslFract] = PURE,
    [GlslRadians] = PURE, [GlslDegrees] = PURE, [GlslSin] = PURE, [GlslCos] = PURE, [GlslTan] = PURE,
    [GlslAtan] = PURE, [GlslSinh] = PURE, [GlslCosh] = PURE, [GlslTanh] = PURE, [GlslAsinh] = PURE,
    [GlslExp] = PURE, [GlslExp2] = PURE, [GlslDeterminant] = PURE, [GlslModfStruct] = PURE, [GlslFMin] = PURE,
    [GlslFMax] = PURE, [GlslNMin] = PURE, [GlslNMax] = PURE, [GlslFMix] = PURE, [GlslIMix] = PURE,
    [GlslStep] = PURE, [GlslFrexpStruct] = PURE, [GlslPackSnorm4x8] = PURE, [GlslPackUnorm4x8] = PURE,
    [GlslPackSnorm2x16] = PURE, [GlslPackUnorm2x16] = PURE, [GlslPackHalf2x16] = PURE,
    [GlslPackDouble2x32] = PURE, [GlslUnpackSnorm2x16] = PURE, [GlslUnpackUnorm2x16] = PURE,
    [GlslUnpackHalf2x16] = PURE, [GlslUnpackSnorm4x8] = PURE, [GlslUnpackUnorm4x8] = PURE,
    [GlslUnpackDouble2x32] = PURE, [GlslLength] = PURE, [GlslDistance] = PURE, [GlslCross] = PURE,
    [GlslNormalize] = PURE, [GlslFaceForward] = PURE, [GlslReflect] = PURE, [GlslRefract] = PURE,
    [GlslFindILsb] = PURE, [GlslFindSMsb] = PURE, [GlslFindUMsb] = PURE,
    [GlslUMin] = COMMUTATIVE, [GlslSMin] = COMMUTATIVE, [GlslUMax] = COMMUTATIVE, [GlslSMax] = COMMUTATIVE,
    [GlslFma] = COMMUTATIVE,
    [GlslAsin] = PARTIAL, [GlslAcos] = PARTIAL, [GlslAcosh] = PARTIAL, [GlslAtanh] = PARTIAL,
    [GlslAtan2] = PARTIAL, [GlslPow] = PARTIAL, [GlslLog] = PARTIAL, [GlslLog2] = PARTIAL,
    [GlslSqrt] = PARTIAL, [GlslInverseSqrt] = PARTIAL, [GlslMatrixInverse] = PARTIAL, [GlslFClamp] = PARTIAL,
    [GlslUClamp] = PARTIAL, [GlslSClamp] = PARTIAL, [GlslNClamp] = PARTIAL, [GlslSmoothStep] = PARTIAL,
    [GlslLdexp] = PARTIAL,
    [GlslModf] = WRITES, [GlslFrexp] = WRITES,
    [GlslInterpolateAtCentroid] = DERIVATIVE, [GlslInterpolateAtSample] = DERIVATIVE,
    [GlslInterpolateAtOffset] = DERIVATIVE,

    /* AMD's sets */
    [ExtFMin3AMD] = PURE, [ExtUMin3AMD] = PURE, [ExtSMin3AMD] = PURE, [ExtFMax3AMD] = PURE,
    [ExtUMax3AMD] = PURE, [ExtSMax3AMD] = PURE, [ExtFMid3AMD] = PURE, [ExtUMid3AMD] = PURE,
    [ExtSMid3AMD] = PURE, [ExtCubeFaceIndexAMD] = PURE, [ExtCubeFaceCoordAMD] = PURE,

    /* Memory */
    [OpLoad] = READS, [OpImageRead] = READS, [OpImageSparseRead] = READS, [OpIsHelperInvocationEXT] = READS,
    [OpStore] = WRITES, [OpImageWrite] = WRITES,
    [OpCopyMemory] = READS | WRITES, [OpCopyMemorySized] = READS | WRITES, [OpMemoryBarrier] = READS | WRITES,
    [OpAtomicLoad] = READS | WRITES, [OpAtomicStore] = READS | WRITES, [OpAtomicExchange] = READS | WRITES,
    [OpAtomicCompareExchange] = READS | WRITES, [OpAtomicCompareExchangeWeak] = READS | WRITES,
    [OpAtomicIIncrement] = READS | WRITES, [OpAtomicIDecrement] = READS | WRITES,
    [OpAtomicIAdd] = READS | WRITES, [OpAtomicISub] = READS | WRITES, [OpAtomicSMin] = READS | WRITES,
    [OpAtomicUMin] = READS | WRITES, [OpAtomicSMax] = READS | WRITES, [OpAtomicUMax] = READS | WRITES,
    [OpAtomicAnd] = READS | WRITES, [OpAtomicOr] = READS | WRITES, [OpAtomicXor] = READS | WRITES,
    [OpAtomicFlagTestAndSet] = READS | WRITES, [OpAtomicFlagClear] = READS | WRITES,
    [OpAtomicFMinEXT] = READS | WRITES, [OpAtomicFMaxEXT] = READS | WRITES,
    [OpAtomicFAddEXT] = READS | WRITES,

    /* Sampled images, which no shader can change while it runs */
    [OpImageSampleExplicitLod] = SAMPLES, [OpImageSampleDrefExplicitLod] = SAMPLES,
    [OpImageSampleProjExplicitLod] = SAMPLES, [OpImageSampleProjDrefExplicitLod] = SAMPLES,
    [OpImageSparseSampleExplicitLod] = SAMPLES, [OpImageSparseSampleDrefExplicitLod] = SAMPLES,
    [OpImageSparseSampleProjExplicitLod] = SAMPLES, [OpImageSparseSampleProjDrefExplicitLod] = SAMPLES,
    [OpImageFetch] = SAMPLES, [OpImageSparseFetch] = SAMPLES, [OpImageDrefGather] = SAMPLES,
    [OpImageSparseDrefGather] = SAMPLES,
    [OpImageSampleImplicitLod] = SAMPLES | DERIVATIVE, [OpImageSampleDrefImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSampleProjImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSampleProjDrefImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSparseSampleImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSparseSampleDrefImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSparseSampleProjImplicitLod] = SAMPLES | DERIVATIVE,
    [OpImageSparseSampleProjDrefImplicitLod] = SAMPLES | DERIVATIVE, [OpImageQueryLod] = SAMPLES | DERIVATIVE,
    [OpImageGather] = SAMPLES, [OpImageSparseGather] = SAMPLES, [OpImageGatherQCOM] = SAMPLES,
    [OpImageQueryFormat] = GUARDED, [OpImageQueryOrder] = GUARDED, [OpImageQuerySizeLod] = GUARDED,
    [OpImageQuerySize] = GUARDED, [OpImageQueryLevels] = GUARDED, [OpImageQuerySamples] = GUARDED,
    [OpImageSparseTexelsResident] = PURE,

    /* Derivatives */
    [OpDPdx] = DERIVATIVE, [OpDPdy] = DERIVATIVE, [OpFwidth] = DERIVATIVE, [OpDPdxFine] = DERIVATIVE,
    [OpDPdyFine] = DERIVATIVE, [OpFwidthFine] = DERIVATIVE, [OpDPdxCoarse] = DERIVATIVE,
    [OpDPdyCoarse] = DERIVATIVE, [OpFwidthCoarse] = DERIVATIVE,

    /* Subgroups. They read which invocations are active, which a demotion changes */
    [OpGroupNonUniformElect] = SUBGROUP, [OpGroupNonUniformAll] = SUBGROUP, [OpGroupNonUniformAny] = SUBGROUP,
    [OpGroupNonUniformAllEqual] = SUBGROUP, [OpGroupNonUniformBroadcast] = SUBGROUP,
    [OpGroupNonUniformBroadcastFirst] = SUBGROUP, [OpGroupNonUniformBallot] = SUBGROUP,
    [OpGroupNonUniformInverseBallot] = SUBGROUP, [OpGroupNonUniformBallotBitExtract] = SUBGROUP,
    [OpGroupNonUniformBallotBitCount] = SUBGROUP, [OpGroupNonUniformBallotFindLSB] = SUBGROUP,
    [OpGroupNonUniformBallotFindMSB] = SUBGROUP, [OpGroupNonUniformShuffle] = SUBGROUP,
    [OpGroupNonUniformShuffleXor] = SUBGROUP, [OpGroupNonUniformShuffleUp] = SUBGROUP,
    [OpGroupNonUniformShuffleDown] = SUBGROUP, [OpGroupNonUniformIAdd] = SUBGROUP,
    [OpGroupNonUniformFAdd] = SUBGROUP, [OpGroupNonUniformIMul] = SUBGROUP,
    [OpGroupNonUniformFMul] = SUBGROUP, [OpGroupNonUniformSMin] = SUBGROUP,
    [OpGroupNonUniformUMin] = SUBGROUP, [OpGroupNonUniformFMin] = SUBGROUP,
    [OpGroupNonUniformSMax] = SUBGROUP, [OpGroupNonUniformUMax] = SUBGROUP,
    [OpGroupNonUniformFMax] = SUBGROUP, [OpGroupNonUniformBitwiseAnd] = SUBGROUP,
    [OpGroupNonUniformBitwiseOr] = SUBGROUP, [OpGroupNonUniformBitwiseXor] = SUBGROUP,
    [OpGroupNonUniformLogicalAnd] = SUBGROUP, [OpGroupNonUniformLogicalOr] = SUBGROUP,
    [OpGroupNonUniformLogicalXor] = SUBGROUP, [OpGroupNonUniformQuadBroadcast] = SUBGROUP,
    [OpGroupNonUniformQuadSwap] = SUBGROUP, [OpGroupNonUniformQuadAllKHR] = SUBGROUP,
    [OpGroupNonUniformQuadAnyKHR] = SUBGROUP, [OpGroupNonUniformPartitionEXT] = SUBGROUP,
    [OpGroupNonUniformRotateKHR] = SUBGROUP, [OpSubgroupBallotKHR] = SUBGROUP,
    [OpSubgroupFirstInvocationKHR] = SUBGROUP, [OpSubgroupAllKHR] = SUBGROUP, [OpSubgroupAnyKHR] = SUBGROUP,
    [OpSubgroupAllEqualKHR] = SUBGROUP, [OpSubgroupReadInvocationKHR] = SUBGROUP,

    /* Cooperative matrices */
    [OpCooperativeMatrixMulAddKHR] = SUBGROUP, [OpCooperativeMatrixMulAddNV] = SUBGROUP,
    [OpCooperativeMatrixLoadKHR] = SUBGROUP, [OpCooperativeMatrixLoadNV] = SUBGROUP,
    [OpCooperativeMatrixGetCoordinateEXT] = SUBGROUP,

    /* Terminators */
    [OpBranch] = BRANCHES, [OpBranchConditional] = BRANCHES, [OpSwitch] = BRANCHES, [OpReturn] = BRANCHES,
    [OpReturnValue] = BRANCHES,
    [OpUnreachable] = ABORTS, [OpKill] = ABORTS, [OpTerminateInvocation] = ABORTS,
    [OpIgnoreIntersectionKHR] = ABORTS, [OpTerminateRayKHR] = ABORTS, [OpEmitMeshTasksEXT] = ABORTS,
    [OpAbortKHR] = ABORTS,
};
/* clang-format on */
