#include "ir/cfg/cfg.h"

#include "ir/core/operands.h"
#include "support/bits.h"

typedef struct Visit {
    BlockId block;
    uint32_t edges_left;
} Visit;

/* A walk in depth. The merge block comes first and the continue target second, so that in reverse postorder
 * they follow the body. The successors come last to first, so that they end up first to last. */
static void order_blocks(Function *function) {
    Module *module = function->module;
    uint32_t total = function->blocks.count, placed = total, depth = 0, visited = new_block_mark(module);
    BlockId *order = function->blocks.items, next = entry_block(function);
    Visit *stack = NEW_ARRAY(module->scratch, Visit, total);
    block_at(module, NO_BLOCK)->mark = visited;
    do {
        if (block_at(module, next)->mark != visited) {
            block_at(module, next)->mark = visited;
            stack[depth++] = (Visit){next, block_at(module, next)->successors.count};
        }
        Visit *visit = &stack[depth - 1];
        const Block *block = block_at(module, visit->block);
        next = block_at(module, block->merge)->mark != visited ? block->merge : block->continue_target;
        while (block_at(module, next)->mark == visited && visit->edges_left)
            next = block->successors.items[--visit->edges_left];
        if (block_at(module, next)->mark == visited) order[--placed] = stack[--depth].block;
    } while (depth);
    block_at(module, NO_BLOCK)->mark = 0;
    function->blocks.count = total - placed;
    if (placed) memmove(order, order + placed, function->blocks.count * sizeof *order);
}

static void number_blocks(Function *function) {
    uint32_t count = 0;
    FOR_EACH_BLOCK (id, function) {
        Block *block = block_at(function->module, id);
        function->blocks.items[count] = id;
        block->order = count;
        block->is_merge = block->is_continue_target = false;
        count += !block->is_removed;
    }
    function->blocks.count = count;
}

static void find_constructs(Function *function) {
    Module *module = function->module;
    BlockId open = NO_BLOCK;
    function->has_loops = false;
    FOR_EACH_BLOCK (id, function) {
        Block *block = block_at(module, id);
        while (open && block_at(module, block_at(module, open)->merge)->order <= block->order)
            open = block_at(module, open)->construct;
        const Block *header = block_at(module, open);
        block->construct = open;
        block->depth = (uint16_t)(open ? header->depth + 1 : 0);
        block->loop = block->continue_target ? id : header->loop;
        block->in_continue =
            header->in_continue || block->continue_target == id ||
            (header->continue_target && block->order >= block_at(module, header->continue_target)->order);
        if (!block->merge) continue;
        open = id;
        block_at(module, block->merge)->is_merge = true;
        if (!block->continue_target) continue;
        block_at(module, block->continue_target)->is_continue_target = true;
        function->has_loops = true;
    }
}

void update_ordered_cfg(Function *function) {
    number_blocks(function);
    find_constructs(function);
    compute_dominators(function);
    note_cfg_update(function);
}

void recompute_cfg(Function *function) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    function->has_stubs = false;
    if (function->blocks.count > 1) {
        function->has_stubs = detach_unreachable_blocks(function);
        order_blocks(function);
    }
    number_blocks(function);
    find_constructs(function);
    if (function->has_stubs) link_stubs(function);
    compute_dominators(function);
    note_cfg_update(function);
    end_scope(module->context, scope);
}

uint32_t count_insts(const Function *function) {
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function) count += block_at(function->module, block)->inst_count;
    return count;
}

BlockId nearest_breakable(const Module *module, BlockId block) {
    BlockId header = construct_of_branch(module, block);
    while (header && !is_loop_header(module, header) && !is_switch_header(module, header))
        header = block_at(module, header)->construct;
    return header;
}

BlockId latch_of(const Module *module, BlockId header) {
    FOR_EACH (BlockId, predecessor, block_at(module, header)->predecessors)
        if (block_at(module, predecessor)->order >= block_at(module, header)->order) return predecessor;
    return NO_BLOCK;
}

/* Starts from the last answer if that is still in the block, and steps back over what has been put before it.
 */
InstId find_end_of_phis(const Module *module, BlockId id) {
    Block *block = block_at(module, id);
    InstId end = block_of(module, block->end_of_phis) == id ? block->end_of_phis : block->first;
    while (opcode_of(module, end) == OpPhi) end = inst_at(module, end)->next;
    while (end && opcode_of(module, inst_at(module, end)->previous) != OpPhi)
        end = inst_at(module, end)->previous;
    return block->end_of_phis = end;
}

/* The edge that is asked about was just made, or is near the last one, since passes go in block order. So the
 * search tries the last edge, and then runs both ways from its last result. */
uint32_t predecessor_position(const Module *module, BlockId id, BlockId predecessor) {
    Block *block = block_at(module, id);
    const BlockId *items = block->predecessors.items;
    uint32_t count = block->predecessors.count, start = block->last_position;
    if (count && items[count - 1] == predecessor) return count - 1;
    if (start >= count) start = 0;
    for (uint32_t distance = 0; distance < count; distance++) {
        uint32_t after = start + distance, before = (distance < start ? start : start + count) - 1 - distance;
        uint32_t position = after < count && items[after] == predecessor ? after : before;
        if (items[position] != predecessor) continue;
        block->last_position = position & INT32_MAX;
        return position;
    }
    return UINT32_MAX;
}

InstId phi_input_from(const Module *module, InstId phi, BlockId predecessor) {
    return phi_input(module, phi, predecessor_position(module, block_of(module, phi), predecessor));
}

uint64_t case_value(const Module *module, InstId terminator, uint32_t index) {
    uint32_t width = type_of(module, branch_condition(module, terminator))->width;
    if (width <= 32) return literal(module, terminator, index) & width_mask(width);
    return literal(module, terminator, 2 * index) | (uint64_t)literal(module, terminator, 2 * index + 1)
                                                        << 32;
}

BlockId successor_for(const Module *module, BlockId block, uint64_t bits) {
    const BlockVector *successors = &block_at(module, block)->successors;
    if (!is_switch_header(module, block)) return successors->items[!bits];
    for (uint32_t i = 1; i < successors->count; i++)
        if (case_value(module, terminator_of(module, block), i - 1) == bits) return successors->items[i];
    return successors->items[0];
}
