#include "analysis/cost.h"

#include "analysis/memory/alias_roots.h"

static uint32_t scalars_in(const Module *module, const Type *type) {
    if (type->kind == TYPE_MATRIX) return type->length * type_at(module, type->element)->lanes;
    return type->lanes ? type->lanes : 1;
}

static uint32_t memory_cost(const Module *module, InstId pointer) {
    switch (type_of(module, pointer)->storage) {
    case StorageClassUniformConstant: return 0;
    case StorageClassFunction:
    case StorageClassPrivate:
    case StorageClassInput:
    case StorageClassOutput:
    case StorageClassPushConstant: return COST_CONSTANT_MEMORY;
    case StorageClassUniform:
        return is_buffer_block(module, root_of(module, pointer)) ? COST_BUFFER_MEMORY : COST_CONSTANT_MEMORY;
    case StorageClassWorkgroup: return COST_SHARED_MEMORY;
    default: return COST_BUFFER_MEMORY;
    }
}

/* For each scalar of the result. */
static uint32_t scalar_cost(const Module *module, InstId id) {
    switch (opcode_of(module, id)) {
    case OpPhi:
    case OpBranch:
    case OpCopyObject:
    case OpCopyLogical:
    case OpBitcast:
    case OpCompositeConstruct:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpVectorShuffle:
    case OpTranspose:
    case OpAccessChain:
    case OpInBoundsAccessChain:
    case OpSampledImage:
    case OpImage:
    /* These two are modifiers of an operand. */
    case OpFNegate:
    case GlslFAbs: return 0;
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSRem:
    case OpSMod:
        return is_constant(module, right_operand(module, id)) ? COST_TRANSCENDENTAL : COST_INTEGER_DIVISION;
    case OpFDiv: return is_constant(module, right_operand(module, id)) ? COST_ALU : COST_TRANSCENDENTAL;
    case OpFRem:
    case OpFMod:
    case GlslSin:
    case GlslCos:
    case GlslExp:
    case GlslExp2:
    case GlslLog:
    case GlslLog2:
    case GlslSqrt:
    case GlslInverseSqrt:
    case GlslNormalize: return COST_TRANSCENDENTAL;
    case GlslPow:
    case GlslTan:
    case GlslSmoothStep:
    case GlslLength:
    case GlslDistance:
    case GlslRefract: return 2 * COST_TRANSCENDENTAL;
    case GlslAsin:
    case GlslAcos:
    case GlslAtan:
    case GlslAtan2:
    case GlslSinh:
    case GlslCosh:
    case GlslTanh:
    case GlslAsinh:
    case GlslAcosh:
    case GlslAtanh:
    case GlslDeterminant:
    case GlslMatrixInverse: return 4 * COST_TRANSCENDENTAL;
    case OpDot:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
    case OpAny:
    case OpAll:
    case OpVectorExtractDynamic: return type_of(module, left_operand(module, id))->length * COST_ALU;
    default: return COST_ALU;
    }
}

uint32_t inst_cost(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpLoad) return memory_cost(module, load_pointer(module, id));
    if (opcode == OpStore) return memory_cost(module, store_pointer(module, id));
    if (opcode_effects(opcode) & EFFECT_TEXTURE || opcode == OpImageRead || opcode == OpImageWrite)
        return COST_TEXTURE;
    const Type *type = type_of(module, id);
    return scalar_cost(module, id) * scalars_in(module, type) * (type->width > 32 ? 2 : 1);
}

bool reads_memory_at(const Module *module, InstId id, uint32_t cost) {
    Opcode opcode = opcode_of(module, id);
    return (opcode == OpLoad || opcode == OpImageRead || opcode_effects(opcode) & EFFECT_TEXTURE) &&
           inst_cost(module, id) >= cost;
}

uint32_t block_size(const Module *module, BlockId block) {
    return block_at(module, block)->inst_count + (block_at(module, block)->merge ? 2 : 1);
}
