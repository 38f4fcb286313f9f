/* Says that a texel offset is a constant, once it has become one. Vulkan allows any other only in a gather.
 *
 *     OpImageSampleImplicitLod %t %uv Offset %constant    ->    ... ConstOffset %constant
 *
 * Changes only the masks of image operands.
 */
#include "pass/pass.h"
#include "support/bits.h"

/* The position of the first of an instruction's image operands, or 0 if it can have none. */
static uint32_t first_image_operand(Opcode opcode) {
    bool is_image_access = opcode_effects(opcode) & EFFECT_TEXTURE || opcode == OpImageRead ||
                           opcode == OpImageSparseRead || opcode == OpImageWrite;
    return is_image_access ? OPCODE_INFO[opcode].leading_ids : 0;
}

static bool make_offset_constant(Module *module, InstId id) {
    Inst *inst = inst_at(module, id);
    uint32_t position = inst->literal_count ? first_image_operand((Opcode)inst->opcode) : 0;
    uint32_t *mask = literals_of(inst);
    if (!position ||
        (*mask & (ImageOperandsOffsetMask | ImageOperandsConstOffsetMask)) != ImageOperandsOffsetMask)
        return false;
    /* Each earlier bit has one operand, and Grad a second. The offsets are neighbours, so nothing moves. */
    position += count_ones(*mask & (ImageOperandsOffsetMask - 1)) + (*mask & ImageOperandsGradMask ? 1 : 0);
    if (position >= inst->operand_count || !is_constant(module, operand(module, id, position))) return false;
    *mask ^= ImageOperandsOffsetMask | ImageOperandsConstOffsetMask;
    return true;
}

bool make_offsets_constant(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, function->module, block) changed |= make_offset_constant(function->module, id);
    return changed;
}
