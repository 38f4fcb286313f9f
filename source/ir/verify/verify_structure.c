/* Checks the rules of structured control flow.
 *
 * update_cfg() puts any graph in some order, and takes each construct to be the range from its header to its
 * merge block. If those ranges nest, and each edge keeps within one or takes a way out that SPIR-V allows,
 * then headers dominate their constructs and all that cfg.h promises is true.
 */
#include "ir/verify/verifier.h"

static uint32_t order_of(const Module *module, BlockId block) { return block_at(module, block)->order; }

static bool is_in_continue_construct(const Module *module, const Block *loop, const Block *block) {
    return loop->continue_target && block->order >= order_of(module, loop->continue_target);
}

/* The one block that may branch back, and the only one that may leave the continue construct. */
static bool ends_loop(const Module *module, const Block *loop, const Block *block) {
    return block->order + 1 == order_of(module, loop->merge);
}

static void verify_hints(const Verifier *verifier, const Inst *hints) {
    OperandWalk walk = walk_operands((Opcode)hints->opcode);
    uint32_t taken = 0;
    while (taken < hints->literal_count) {
        WordKind kind = walk_next(&walk);
        if (kind == WORD_NONE) REJECT(verifier, "its merge instruction has too many operands");
        if (kind == WORD_LITERAL && !walk_literal(&walk, literals_of(hints)[taken++]))
            reject_as(verifier, FAILURE_UNSUPPORTED, "its control mask %u is not known",
                      literals_of(hints)[0]);
    }
    if (!walk_may_end(&walk)) REJECT(verifier, "its merge instruction has too few operands");
}

static void verify_loop(const Verifier *verifier, BlockId id, const Block *header) {
    const Module *module = verifier->module;
    const Block *target = block_at(module, header->continue_target);
    if (header->continue_target == id) {
        if (!ends_loop(module, header, header))
            REJECT(verifier, "the loop is its own continue target, yet has more than one block");
    } else if (target->construct != id || target->is_merge) {
        /* spirv-val takes the edge into such a loop for its back edge, if a dead block branches to it. */
        bool is_overlooked = target->order < header->order && !latch_of(module, id);
        reject_as(verifier, is_overlooked ? FAILURE_UNSUPPORTED : FAILURE_INVALID,
                  "its continue target %B is not directly inside the loop, or is a merge block",
                  header->continue_target);
    }
    if (!latch_of(module, id)) REJECT(verifier, "the loop has no back edge");
}

static void verify_header(const Verifier *verifier, BlockId id, const Block *header) {
    const Module *module = verifier->module;
    const Block *merge = block_at(module, header->merge);
    Opcode branch = opcode_of(module, header->last);
    if (branch != OpBranchConditional && branch != (header->continue_target ? OpBranch : OpSwitch))
        REJECT(verifier, "%s cannot follow its merge instruction", opcode_name(branch));
    if (merge->order <= header->order || merge->construct != header->construct)
        REJECT(verifier,
               "the header does not dominate its merge block %B, or shares it with another construct",
               header->merge);
    if (header->depth >= MAX_NESTING)
        reject_as(verifier, FAILURE_LIMIT, "control flow is nested more than %u deep", MAX_NESTING);
    if (header->continue_target) verify_loop(verifier, id, header);
    if (header->hints) verify_hints(verifier, inst_at(module, header->hints));
}

static void verify_back_edge(const Verifier *verifier, BlockId id, const Block *block, BlockId target) {
    const Module *module = verifier->module;
    const Block *loop = block_at(module, target);
    if (target != block->loop)
        REJECT(verifier, "it branches back to %B, which is not the header of its innermost loop", target);
    if (construct_of_branch(module, id) != target || !ends_loop(module, loop, block))
        REJECT(verifier, "it branches back to %B, but not from the end of the continue construct", target);
}

static bool is_allowed_forward_edge(const Module *module, BlockId id, const Block *block, BlockId target_id) {
    const Block *loop = block_at(module, block->loop), *target = block_at(module, target_id);
    BlockId construct = construct_of_branch(module, id);
    if (target_id == loop->merge)
        return !is_in_continue_construct(module, loop, block) ||
               (construct == block->loop && ends_loop(module, loop, block));
    if (target_id == block_at(module, construct)->merge || target_id == loop->continue_target) return true;
    if (target->is_merge) return target_id == block_at(module, nearest_breakable(module, id))->merge;
    return target->construct == construct &&
           is_in_continue_construct(module, loop, block) == is_in_continue_construct(module, loop, target);
}

static bool is_exit_or_case(const Module *module, const Block *source, BlockId id, uint32_t case_mark) {
    const Block *target = block_at(module, id);
    return target->is_merge || id == block_at(module, source->loop)->continue_target ||
           target->mark == case_mark;
}

static bool has_other_chooser(const Module *module, BlockId target, BlockId source) {
    FOR_EACH (BlockId, predecessor, block_at(module, target)->predecessors)
        if (predecessor != source && order_of(module, predecessor) < order_of(module, target) &&
            block_at(module, predecessor)->successors.count > 1)
            return true;
    return false;
}

/* Without a merge block, one side has to leave. spirv-val also lets it be any block that an earlier branch
 * can choose, which passes keep true only of the next case of a switch. */
static void verify_choice(const Verifier *verifier, BlockId id, const Block *block, uint32_t case_mark) {
    const Module *module = verifier->module;
    if (opcode_of(module, block->last) == OpSwitch) REJECT(verifier, "its switch has no OpSelectionMerge");
    if (block->successors.count < 2) return;
    BlockId if_true = block->successors.items[0], if_false = block->successors.items[1];
    if (if_true == if_false || is_exit_or_case(module, block, if_false, case_mark) ||
        is_exit_or_case(module, block, if_true, case_mark))
        return;
    bool is_shared = has_other_chooser(module, if_true, id) || has_other_chooser(module, if_false, id);
    reject_as(verifier, is_shared ? FAILURE_UNSUPPORTED : FAILURE_INVALID,
              "it chooses between %B and %B without an OpSelectionMerge", if_true, if_false);
}

static void verify_edges(const Verifier *verifier, BlockId id, const Block *block) {
    const Module *module = verifier->module;
    if (block->in_continue && !block->successors.count)
        REJECT(verifier, "it ends with %s inside a continue construct",
               opcode_name(opcode_of(module, block->last)));
    FOR_EACH (BlockId, target, block->successors) {
        if (order_of(module, target) <= block->order)
            verify_back_edge(verifier, id, block, target);
        else if (!is_allowed_forward_edge(module, id, block, target))
            REJECT(verifier, "its branch to %B enters or leaves a construct in a way that is not allowed",
                   target);
    }
}

void verify_structure(Verifier *verifier) {
    Module *module = verifier->module;
    if (!module->is_structured) return;
    uint32_t case_mark = new_block_mark(module);
    FOR_EACH_BLOCK (id, verifier->function) {
        const Block *block = block_at(module, id);
        verifier->block = id;
        if (block->merge)
            verify_header(verifier, id, block);
        else
            verify_choice(verifier, id, block, case_mark);
        if (opcode_of(module, block->last) == OpSwitch)
            FOR_EACH (BlockId, target, block->successors) block_at(module, target)->mark = case_mark;
        verify_edges(verifier, id, block);
    }
}
