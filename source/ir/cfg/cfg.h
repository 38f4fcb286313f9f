/* The control-flow graph of a function: its order, its constructs and its dominators.
 *
 * Edits (cfg_edit.h) only mark these stale. update_cfg() brings them up to date, and then:
 *
 *   - Every block is reachable, or a stub: an empty merge block or continue target that a header needs.
 *   - Blocks are in structured order. A construct is the range from its header up to its merge block, and a
 *     continue construct is the end of its loop's range. Only back edges point backwards.
 *   - Dominance follows real edges, so what precedes `if (c) return;` and what is in its else-branch both
 *     dominate what follows it.
 *
 * A function is current when a pass starts. In a Kernel module there are no constructs, and any edge may
 * point backwards.
 */
#ifndef HONE_IR_CFG_CFG_H
#define HONE_IR_CFG_CFG_H

#include "ir/core/inst.h"

/* SPIR-V's universal limit on the nesting of constructs. A transformation that nests must stay below it. */
enum { MAX_NESTING = 1023 };

void recompute_cfg(Function *function);

static inline void update_cfg(Function *function) {
    if (!is_valid(function, ANALYSIS_CFG)) recompute_cfg(function);
}

/* A quicker update, after edits that have left the order good, and have made no block unreachable but those
 * that they marked as removed. */
void update_ordered_cfg(Function *function);

/* The parts of recompute_cfg(). */
bool detach_unreachable_blocks(Function *function);
void link_stubs(Function *function);
void compute_dominators(Function *function);

#define FOR_EACH_BLOCK(block, function) FOR_EACH (BlockId, block, (function)->blocks)

#define FOR_EACH_BLOCK_REVERSE(block, function)                                                              \
    for (uint32_t block##_index = (function)->blocks.count, block##_once = 1; block##_once;                  \
         block##_once = 0)                                                                                   \
        for (BlockId block; block##_index && ((block) = (function)->blocks.items[block##_index - 1], true);  \
             block##_index--)

/* Visits the blocks of the construct that `header` heads, the header first. */
#define FOR_EACH_BLOCK_IN(block, function, header)                                                           \
    for (BlockId block = (header), block##_end = block_at((function)->module, block)->merge;                 \
         (block) != block##_end;                                                                             \
         (block) = (function)->blocks.items[block_at((function)->module, block)->order + 1])

static inline BlockId entry_block(const Function *function) { return function->blocks.items[0]; }
static inline InstId terminator_of(const Module *module, BlockId block) {
    return block_at(module, block)->last;
}

static inline Opcode terminator_opcode(const Module *module, BlockId block) {
    return opcode_of(module, terminator_of(module, block));
}

static inline bool ends_in_return(const Module *module, BlockId block) {
    return terminator_opcode(module, block) == OpReturn || terminator_opcode(module, block) == OpReturnValue;
}

InstId find_end_of_phis(const Module *module, BlockId id);

/* Cheap enough to ask for each of a block's phis. */
static inline InstId first_after_phis(const Module *module, BlockId block) {
    InstId first = block_at(module, block)->first;
    return opcode_of(module, first) == OpPhi ? find_end_of_phis(module, block) : first;
}

static inline bool has_edge(const Module *module, BlockId from, BlockId to) {
    FOR_EACH (BlockId, successor, block_at(module, from)->successors)
        if (successor == to) return true;
    return false;
}

static inline bool has_phis(const Module *module, BlockId block) {
    return opcode_of(module, block_at(module, block)->first) == OpPhi;
}

static inline bool is_loop_header(const Module *module, BlockId block) {
    return block_at(module, block)->continue_target != NO_BLOCK;
}

static inline bool is_switch_header(const Module *module, BlockId block) {
    return block && terminator_opcode(module, block) == OpSwitch;
}

/* The selection or loop control mask of a header. */
static inline uint32_t control_mask(const Module *module, BlockId header) {
    InstId hints = block_at(module, header)->hints;
    return hints ? literal(module, hints, 0) : 0;
}

/* The construct that a block's terminator belongs to: its own if it is a header. */
static inline BlockId construct_of_branch(const Module *module, BlockId block) {
    return block_at(module, block)->merge ? block : block_at(module, block)->construct;
}

/* A header counts as inside. */
static inline bool construct_holds(const Module *module, BlockId header, BlockId block) {
    uint32_t order = block_at(module, block)->order;
    return order >= block_at(module, header)->order &&
           order < block_at(module, block_at(module, header)->merge)->order;
}

/* How many instructions its blocks hold. */
uint32_t count_insts(const Function *function);

/* The loop or switch that a branch from this block can break out of, or NO_BLOCK. */
BlockId nearest_breakable(const Module *module, BlockId block);
/* The block that holds a loop's back edge. */
BlockId latch_of(const Module *module, BlockId header);
/* The position of a predecessor, which is that of its phi inputs; UINT32_MAX if it is none. */
uint32_t predecessor_position(const Module *module, BlockId id, BlockId predecessor);
InstId phi_input_from(const Module *module, InstId phi, BlockId predecessor);

/* The value of a switch's case, counted from 0; its target is successor `index + 1`. */
uint64_t case_value(const Module *module, InstId terminator, uint32_t index);
/* Where a conditional branch or a switch goes when its condition has these bits. */
BlockId successor_for(const Module *module, BlockId block, uint64_t bits);

/* A block dominates itself. */
static inline bool dominates(const Module *module, BlockId dominator, BlockId block) {
    const Block *root = block_at(module, dominator);
    return block_at(module, block)->tree_position - root->tree_position < root->tree_size;
}

/* May the end of this block use the value? */
static inline bool is_available_in(const Module *module, InstId value, BlockId block) {
    return !block_of(module, value) || dominates(module, block_of(module, value), block);
}

BlockId common_dominator(const Module *module, BlockId a, BlockId b);

/* A value that no Block.mark holds yet. For the code of ir/, which never holds one across a call. */
static inline uint32_t new_block_mark(Module *module) { return ++module->last_block_mark; }

#endif
