/* Checks the IR's own bookkeeping, which only a faulty pass can break: lists, edges and counts. */
#include "ir/core/shape_rules.h"
#include "ir/verify/verifier.h"

static bool has_right_operand_count(const Module *module, const Inst *inst) {
    const OpcodeInfo *info = &OPCODE_INFO[inst->opcode];
    const Block *block = block_at(module, inst->block);
    uint32_t successors = block->successors.count;
    switch (inst->opcode) {
    case OpPhi: return inst->operand_count == block->predecessors.count;
    case OpBranch: return inst->operand_count == 0 && successors == 1;
    case OpBranchConditional: return inst->operand_count == 1 && successors == 2;
    case OpSwitch:
        return inst->operand_count == 1 && successors &&
               inst->literal_count ==
                   (successors - 1) * (type_of(module, operand_of(module, inst, 0))->width > 32 ? 2 : 1);
    default:
        if (is_terminator((Opcode)inst->opcode) && successors) return false;
        if (has_shape_rule((Opcode)inst->opcode)) return inst->operand_count == info->leading_ids;
        return inst->operand_count + inst->literal_count >= info->least_words;
    }
}

static void verify_place(const Verifier *verifier, const Inst *inst, InstId previous) {
    const Module *module = verifier->module;
    Opcode opcode = (Opcode)inst->opcode;
    if (opcode == OpNop || inst->replacement) REJECT(verifier, "it is removed, yet still in its block");
    if (inst->block != verifier->block || inst->previous != previous) REJECT(verifier, "its links are wrong");
    if (has_trait(opcode, TRAIT_NEVER_IN_BLOCK) || is_variable(opcode) || opcode == OpUndef)
        REJECT(verifier, "it cannot stand in a block");
    if (opcode == OpPhi && previous && opcode_of(module, previous) != OpPhi)
        REJECT(verifier, "it is not at the top of its block");
    if (is_terminator(opcode) != !inst->next) REJECT(verifier, "a block must end with its only terminator");
    if (has_trait(opcode, TRAIT_HAS_TYPE) != (inst->type != NO_TYPE))
        REJECT(verifier, "it has a type, or lacks one, against the grammar");
    if (inst->type && is_removed(module, type_at(module, inst->type)->declaration))
        REJECT(verifier, "its type has been removed");
    if (!has_right_operand_count(module, inst))
        REJECT(verifier, "it has a wrong number of operands or edges");
}

static void verify_list(Verifier *verifier, const Block *block, uint32_t *uses) {
    const Module *module = verifier->module;
    InstId previous = NO_INST;
    uint32_t count = 0;
    for (InstId id = block->first; id; previous = id, id = inst_at(module, id)->next) {
        verifier->inst = id;
        count++;
        verify_place(verifier, inst_at(module, id), previous);
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) uses[value]++;
    }
    verifier->inst = NO_INST;
    if (!previous || block->last != previous) REJECT(verifier, "the block is empty, or has lost its end");
    if (block->inst_count != count)
        REJECT(verifier, "the block counts %u instructions, and has %u", block->inst_count, count);
}

static bool is_in_function(const Function *function, BlockId id) {
    const Block *block = block_at(function->module, id);
    return block->order < function->blocks.count && function->blocks.items[block->order] == id &&
           !block->is_removed;
}

/* For each block, by its order: the blocks that branch to it, each once. */
static BlockVector *gather_predecessors(Verifier *verifier) {
    const Function *function = verifier->function;
    const Module *module = verifier->module;
    BlockVector *gathered = NEW_ZEROED(module->scratch, BlockVector, function->blocks.count);
    FOR_EACH_BLOCK (id, function) {
        verifier->block = id;
        if (!is_in_function(function, id)) REJECT(verifier, "the block is removed or out of order");
        FOR_EACH (BlockId, successor, block_at(module, id)->successors) {
            if (!is_in_function(function, successor))
                REJECT(verifier, "its successor %B is not in the function", successor);
            BlockVector *found = &gathered[block_at(module, successor)->order];
            if (!found->count || LAST(*found) != id) PUSH(module->scratch, *found, id);
        }
    }
    return gathered;
}

static void verify_predecessors(const Verifier *verifier, const Block *block, const BlockVector *expected) {
    Module *module = verifier->module;
    uint32_t listed = new_block_mark(module);
    FOR_EACH (BlockId, predecessor, block->predecessors) block_at(module, predecessor)->mark = listed;
    FOR_EACH (BlockId, source, *expected)
        if (block_at(module, source)->mark != listed)
            REJECT(verifier, "%B branches to the block, and is not among its predecessors", source);
    if (block->predecessors.count != expected->count)
        REJECT(verifier, "the block lists %u predecessors, and has %u", block->predecessors.count,
               expected->count);
    if (!block->order && expected->count) REJECT(verifier, "a branch leads to the function's first block");
}

void verify_links(Verifier *verifier, uint32_t *uses) {
    const BlockVector *expected = gather_predecessors(verifier);
    FOR_EACH_BLOCK (id, verifier->function) {
        const Block *block = block_at(verifier->module, id);
        verifier->block = id;
        verify_predecessors(verifier, block, &expected[block->order]);
        verify_list(verifier, block, uses);
    }
}

void verify_use_count(Verifier *verifier, const uint32_t *uses, InstId id) {
    if (is_removed(verifier->module, id) || use_count(verifier->module, id) == uses[id]) return;
    verifier->inst = id;
    REJECT(verifier, "its use count is %u, and it has %u uses", use_count(verifier->module, id), uses[id]);
}
