/* The dominator tree. In a shader only back edges point backwards, and they cannot change dominance, so one
 * walk in block order finds it. A kernel's graph may be irreducible, and is walked until nothing changes.
 */
#include "ir/cfg/cfg.h"

/* Reducible flow needs two, and each level of irreducible loops one more. */
enum { MAX_WALKS = 32 };

/* It climbs from the earlier block, since all that lies between the two may dominate the later. */
BlockId common_dominator(const Module *module, BlockId a, BlockId b) {
    bool is_a_earlier = block_at(module, a)->order < block_at(module, b)->order;
    BlockId climber = is_a_earlier ? a : b, other = is_a_earlier ? b : a;
    while (!dominates(module, climber, other)) climber = block_at(module, climber)->dominator;
    return climber;
}

static bool is_in_tree(const Block *block) { return !block->is_stub && (!block->order || block->dominator); }

/* Where the predecessors that have a place in the tree meet. Marks keep a path from being climbed twice,
 * which would be quadratic for a long chain of early exits. */
static BlockId meet_predecessors(Module *module, BlockId id) {
    const BlockVector *predecessors = &block_at(module, id)->predecessors;
    if (predecessors->count == 1 && is_in_tree(block_at(module, predecessors->items[0])))
        return predecessors->items[0];
    uint32_t below_meeting = new_block_mark(module);
    BlockId meeting = NO_BLOCK;
    FOR_EACH (BlockId, climber, *predecessors) {
        if (!is_in_tree(block_at(module, climber))) continue;
        if (!meeting) meeting = climber;
        while (climber != meeting && block_at(module, climber)->mark != below_meeting) {
            bool climber_is_lower = block_at(module, climber)->order > block_at(module, meeting)->order;
            BlockId *lower = climber_is_lower ? &climber : &meeting;
            block_at(module, *lower)->mark = below_meeting;
            *lower = block_at(module, *lower)->dominator;
        }
    }
    return meeting;
}

static bool improve_dominators(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (id, function) {
        Block *block = block_at(module, id);
        if (block->order && !block->is_stub) {
            BlockId dominator = meet_predecessors(module, id);
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
        if (!function->has_stubs) continue;
        Block *merge = block_at(module, block->merge), *continuing = block_at(module, block->continue_target);
        if (merge->is_stub) merge->dominator = id;
        if (continuing->is_stub) continuing->dominator = id;
    }
    return changed;
}

/* Dominators come before what they dominate, so subtrees can be sized backwards and placed forwards. */
static void number_tree(Function *function) {
    Module *module = function->module;
    FOR_EACH_BLOCK_REVERSE (id, function) {
        Block *block = block_at(module, id);
        if (!block->dominator) continue;
        Block *parent = block_at(module, block->dominator);
        block->tree_position = parent->tree_size; /* for now, relative to the parent's */
        parent->tree_size += block->tree_size;
    }
    FOR_EACH_BLOCK (id, function) {
        Block *block = block_at(module, id);
        block->tree_position += block_at(module, block->dominator)->tree_position;
    }
}

void compute_dominators(Function *function) {
    FOR_EACH_BLOCK (id, function) {
        Block *block = block_at(function->module, id);
        block->dominator = NO_BLOCK;
        block->tree_position = 1; /* 0 is left to new blocks, which nothing dominates */
        block->tree_size = 1;
    }
    for (uint32_t walks = 1; improve_dominators(function) && !function->module->is_structured; walks++)
        if (walks == MAX_WALKS)
            fail(function->module->context, FAILURE_UNSUPPORTED,
                 "a function's irreducible loops nest too deep");
    number_tree(function);
}
