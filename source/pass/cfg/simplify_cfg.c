/* Tidies the control-flow graph: folds branches that have one outcome, dissolves constructs that are not
 * needed, skips empty blocks and merges straight runs of blocks.
 *
 *     if (c) { break; }    ->    one conditional branch, with no selection around it
 *
 * One walk in block order tries each edit at each block. A block is never merged past the exit of a loop, so
 * every instruction keeps its set of invocations.
 *
 * Invalidates the CFG.
 */
#include "pass/cfg/unwrap_early_exits.h"
#include "pass/pass.h"

enum { MAX_ROUNDS = 4 };

static bool always_goes_to(const Module *module, BlockId id, BlockId target) {
    FOR_EACH (BlockId, successor, block_at(module, id)->successors)
        if (successor != target) return false;
    return true;
}

/* The one place where a block's branch can go, or NO_BLOCK. */
static BlockId sole_outcome(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    Opcode opcode = terminator_opcode(module, id);
    if (opcode != OpBranchConditional && opcode != OpSwitch) return NO_BLOCK;
    uint64_t bits;
    if (scalar_constant(module, branch_condition(module, block->last), &bits))
        return successor_for(module, id, bits);
    return always_goes_to(module, id, block->successors.items[0]) ? block->successors.items[0] : NO_BLOCK;
}

static bool fold_branches(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        BlockId taken = sole_outcome(function->module, block);
        if (taken && can_fold_branch(function->module, block, taken))
            changed |= fold_branch(function, block, taken);
    }
    return changed;
}

static bool runs_once(const Module *module, BlockId header) {
    const Block *loop = block_at(module, header);
    return block_at(module, loop->continue_target)->is_stub ||
           sole_outcome(module, latch_of(module, header)) == loop->merge;
}

/* Those inside a loop that has changed wait for the next round, when the CFG is current again. */
static bool remove_idle_back_edges(Function *function) {
    const Module *module = function->module;
    bool changed = false;
    for (uint32_t order = 0, end = function->has_loops ? function->blocks.count : 0; order < end; order++) {
        BlockId header = function->blocks.items[order];
        if (!is_loop_header(module, header) || !runs_once(module, header)) continue;
        uint32_t merge_order = block_at(module, block_at(module, header)->merge)->order;
        if (!remove_back_edge(function, header)) continue;
        changed = true;
        order = merge_order;
    }
    return changed;
}

/* Is this where a `break` or a `continue` in the block goes? */
static bool is_loop_or_switch_exit(const Module *module, BlockId from, BlockId target) {
    const Block *loop = block_at(module, block_at(module, from)->loop);
    return target == loop->merge || target == loop->continue_target ||
           target == block_at(module, nearest_breakable(module, from))->merge;
}

static bool can_skip(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    if (block->first != block->last || terminator_opcode(module, id) != OpBranch) return false;
    if (block->predecessors.count != 1 || block->merge || block->is_merge || block->is_continue_target)
        return false;
    BlockId from_id = block->predecessors.items[0], target = block->successors.items[0];
    const Block *from = block_at(module, from_id);
    if (from->successors.count < 2 || block_at(module, target)->order <= block->order) return false;
    if (target == from->merge || !module->is_structured) return true;
    return !is_switch_header(module, from_id) && is_loop_or_switch_exit(module, from_id, target);
}

static bool skip_block(Function *function, BlockId id) {
    Module *module = function->module;
    BlockId from = block_at(module, id)->predecessors.items[0],
            target = block_at(module, id)->successors.items[0];
    /* Each costs a search, which a switch with thousands of cases cannot afford for all of them. */
    if (block_at(module, from)->successors.count > 64) return false;
    /* A phi cannot tell two edges from one block apart. */
    bool is_second_edge = has_edge(module, from, target);
    FOR_EACH_PHI (phi, module, target)
        if (is_second_edge && phi_input_from(module, phi, from) != phi_input_from(module, phi, id))
            return false;
    redirect_edges(function, from, id, target);
    if (has_phis(module, target)) {
        uint32_t source = predecessor_position(module, target, id),
                 place = predecessor_position(module, target, from);
        FOR_EACH_PHI (phi, module, target) set_operand(module, phi, place, phi_input(module, phi, source));
    }
    set_exit(function, id, OpUnreachable, NO_INST);
    remove_inst(module, terminator_of(module, id));
    block_at(module, id)->is_removed = true;
    /* A branch on a constant waits for fold_branches(), because no other block may become unreachable here.
     */
    if (always_goes_to(module, from, target) && can_fold_branch(module, from, target))
        fold_branch(function, from, target);
    return true;
}

/* `if (c) break;` needs no merge block: the branch itself may leave. */
static bool is_needless_selection(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    if (!block->merge || block->continue_target || block->hints || is_switch_header(module, id)) return false;
    const BlockVector *predecessors = &block_at(module, block->merge)->predecessors;
    if (predecessors->count > 1) return false;
    if (predecessors->count && predecessors->items[0] != id &&
        block_at(module, predecessors->items[0])->successors.count > 1)
        return false;
    FOR_EACH (BlockId, successor, block->successors)
        if (is_loop_or_switch_exit(module, id, successor)) return true;
    return false;
}

static bool skip_empty_blocks(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK_REVERSE (block, function) {
        if (can_skip(function->module, block)) changed |= skip_block(function, block);
        if (!is_needless_selection(function->module, block)) continue;
        set_construct(function, block, NO_BLOCK, NO_BLOCK);
        changed = true;
    }
    if (changed && !function->has_stubs) update_ordered_cfg(function);
    return changed;
}

bool merge_blocks(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        while (!block_at(function->module, block)->is_removed &&
               can_merge_with_successor(function->module, block)) {
            merge_with_successor(function, block);
            changed = true;
        }
    }
    if (changed) update_ordered_cfg(function);
    return changed;
}

static bool step(Function *function, FunctionPass *pass) {
    bool changed = function->blocks.count > 1 && pass(function);
    update_cfg(function);
    return changed;
}

bool simplify_cfg(Function *function) {
    bool changed = false;
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        bool reshaped = step(function, remove_idle_back_edges);
        reshaped |= step(function, fold_branches);
        changed |= step(function, merge_blocks);
        reshaped |= step(function, skip_empty_blocks);
        reshaped |= step(function, unwrap_early_exits);
        if (!reshaped) break;
        changed = true;
    }
    return changed;
}
