/* The edits that make, shrink and dissolve constructs. */
#include "ir/cfg/cfg_edit.h"

#include "ir/core/constants.h"
#include "ir/core/operands.h"

void wrap_region(Function *function, BlockId header, BlockId merge, bool as_loop) {
    Module *module = function->module;
    if (as_loop) {
        BlockId stub = add_block(function);
        set_branch(function, stub, header);
        set_construct(function, header, merge, stub);
        return;
    }
    BlockId body = block_at(module, header)->successors.items[0];
    InstId selector = make_uint(module, 0);
    set_terminator(function, header, &(InstForm){OpSwitch, NO_TYPE, &selector, 1, NULL, 0}, &body, 1);
    set_construct(function, header, merge, NO_BLOCK);
}

static bool is_left_from_nested_construct(const Module *module, BlockId header, BlockId exit) {
    FOR_EACH (BlockId, predecessor, block_at(module, exit)->predecessors) {
        const Block *block = block_at(module, predecessor);
        if (!block->is_stub && construct_of_branch(module, predecessor) != header) return true;
    }
    return false;
}

static bool is_left_from_nested_switch(const Module *module, BlockId header, BlockId exit) {
    FOR_EACH (BlockId, predecessor, block_at(module, exit)->predecessors) {
        BlockId breakable = nearest_breakable(module, predecessor);
        if (breakable != header && construct_holds(module, header, breakable)) return true;
    }
    return false;
}

/* Follows the blocks that lie directly in a construct, from `start`, to the first that may either leave for
 * the merge block or go on. With the header gone, that branch needs the merge block as its own. */
static BlockId first_conditional_exit(const Module *module, BlockId header, BlockId start, BlockId merge) {
    uint32_t first = block_at(module, header)->order, end = block_at(module, merge)->order;
    for (BlockId id = start; id;) {
        const Block *block = block_at(module, id);
        if (block->order <= first || block->order >= end) break;
        first = block->order;
        BlockId onward = block->merge;
        if (!onward) {
            FOR_EACH (BlockId, successor, block->successors) {
                uint32_t order = block_at(module, successor)->order;
                if (successor == merge && block->successors.count > 1) return id;
                if (order > first && order < end) onward = successor;
            }
        }
        id = onward;
    }
    return NO_BLOCK;
}

static void dissolve_construct(Function *function, BlockId header, BlockId taken) {
    Module *module = function->module;
    BlockId merge = block_at(module, header)->merge;
    BlockId new_header = first_conditional_exit(module, header, taken, merge);
    set_construct(function, header, NO_BLOCK, NO_BLOCK);
    set_branch(function, header, taken);
    if (new_header) set_construct(function, new_header, merge, NO_BLOCK);
}

static bool fold_switch(Function *function, BlockId header, BlockId taken) {
    Module *module = function->module;
    const Block *block = block_at(module, header);
    BlockId merge = block->merge;
    if (taken == merge || !construct_holds(module, header, taken) ||
        !is_left_from_nested_construct(module, header, merge)) {
        dissolve_construct(function, header, taken);
        return true;
    }
    if (block->successors.count == 1) return false;
    set_branch(function, header, taken);
    wrap_region(function, header, merge, false);
    return true;
}

/* Only a switch lets a branch without a merge block choose between the next case and going on. */
static bool falls_through_conditionally(const Module *module, BlockId header) {
    FOR_EACH (BlockId, target, block_at(module, header)->successors) {
        if (!construct_holds(module, header, target)) continue;
        FOR_EACH (BlockId, predecessor, block_at(module, target)->predecessors) {
            const Block *block = block_at(module, predecessor);
            if (predecessor != header && block->successors.count > 1 &&
                block->order < block_at(module, target)->order)
                return true;
        }
    }
    return false;
}

bool can_fold_branch(const Module *module, BlockId id, BlockId taken) {
    const Block *block = block_at(module, id);
    if (block->merge && is_switch_header(module, id)) return !falls_through_conditionally(module, id);
    return !block->loop || taken == block->loop || latch_of(module, block->loop) != id;
}

bool fold_branch(Function *function, BlockId id, BlockId taken) {
    Module *module = function->module;
    const Block *block = block_at(module, id);
    note_new_conditions(function);
    if (!block->merge || block->continue_target)
        set_branch(function, id, taken);
    else if (is_switch_header(module, id))
        return fold_switch(function, id, taken);
    else
        dissolve_construct(function, id, taken);
    return true;
}

/* Branches to a continue target that is reached become breaks from a wrapper around the body. */
static bool can_demote_continue_target(const Module *module, BlockId header) {
    BlockId target = block_at(module, header)->continue_target;
    return target == header || block_at(module, target)->is_stub ||
           !is_left_from_nested_switch(module, header, target);
}

static bool has_one_plain_predecessor(const Module *module, BlockId header, BlockId target) {
    const BlockVector *predecessors = &block_at(module, target)->predecessors;
    if (predecessors->count != 1 || is_left_from_nested_construct(module, header, target)) return false;
    /* A branch that chooses between continuing and going on would be left without a merge block. */
    FOR_EACH (BlockId, successor, block_at(module, predecessors->items[0])->successors)
        if (successor != target && successor != block_at(module, header)->merge) return false;
    return true;
}

static bool body_breaks(const Module *module, BlockId header) {
    const Block *loop = block_at(module, header);
    FOR_EACH (BlockId, predecessor, block_at(module, loop->merge)->predecessors)
        if (block_at(module, predecessor)->order < block_at(module, loop->continue_target)->order)
            return true;
    return false;
}

bool remove_back_edge(Function *function, BlockId header) {
    Module *module = function->module;
    Block *loop = block_at(module, header);
    BlockId merge = loop->merge, target = loop->continue_target, latch = latch_of(module, header);
    if (!can_split_block(module, header) || !can_demote_continue_target(module, header)) return false;
    if (loop->depth + 2 >= MAX_NESTING) return false;
    bool is_continued = target != header && !block_at(module, target)->is_stub;
    bool needs_inner_wrapper = is_continued && !has_one_plain_predecessor(module, header, target);
    /* A break must get past every switch between it and the merge block, which only a loop allows. */
    bool stays_loop = is_left_from_nested_switch(module, header, merge) ||
                      (needs_inner_wrapper && body_breaks(module, header));
    if (stays_loop && block_at(module, target)->is_stub) return false;

    set_branch(function, latch, merge);
    FOR_EACH_PHI (phi, module, header)
        if (phi_input_count(module, phi) == 1) replace_inst(module, phi, phi_input(module, phi, 0));
    BlockId body = split_block(function, terminator_of(module, header));
    if (needs_inner_wrapper) {
        split_block(function, terminator_of(module, body));
        wrap_region(function, body,
                    split_predecessors(function, target, block_at(module, target)->predecessors.items,
                                       block_at(module, target)->predecessors.count),
                    false);
    }
    wrap_region(function, header, merge, stays_loop);
    return true;
}
