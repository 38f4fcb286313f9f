/* Removes the blocks that cannot be reached. Those that a header names stay, as empty stubs. */
#include "ir/cfg/cfg.h"
#include "ir/cfg/cfg_edit.h"

static uint32_t mark_reachable(Function *function, uint32_t reachable) {
    Module *module = function->module;
    BlockId *found = NEW_ARRAY(module->scratch, BlockId, function->blocks.count);
    uint32_t count = 0;
    found[count++] = entry_block(function);
    block_at(module, found[0])->mark = reachable;
    for (uint32_t i = 0; i < count; i++) {
        block_at(module, found[i])->is_stub = false;
        FOR_EACH (BlockId, successor, block_at(module, found[i])->successors) {
            if (block_at(module, successor)->mark == reachable) continue;
            block_at(module, successor)->mark = reachable;
            found[count++] = successor;
        }
    }
    return count;
}

static void empty_block(Module *module, BlockId id) {
    FOR_EACH_INST_REVERSE (inst, module, id) remove_inst(module, inst);
    Block *block = block_at(module, id);
    block->predecessors.count = block->successors.count = 0;
    block->merge = block->continue_target = NO_BLOCK;
    block->hints = NO_INST;
    block->is_stub = false;
    block->is_removed = true;
}

static bool keep_as_stub(Module *module, BlockId id, uint32_t reachable) {
    Block *block = block_at(module, id);
    if (!id || block->mark == reachable) return false;
    block->is_stub = true;
    block->is_removed = false;
    return true;
}

bool detach_unreachable_blocks(Function *function) {
    Module *module = function->module;
    uint32_t reachable = new_block_mark(module);
    if (mark_reachable(function, reachable) == function->blocks.count) return false;
    FOR_EACH_BLOCK (id, function)
        if (block_at(module, id)->mark != reachable) empty_block(module, id);

    bool has_stubs = false;
    FOR_EACH_BLOCK (id, function) {
        const Block *block = block_at(module, id);
        if (block->mark != reachable) continue;
        for (uint32_t position = block->predecessors.count; position--;)
            if (block_at(module, block->predecessors.items[position])->mark != reachable)
                remove_predecessor_at(module, id, position);
        has_stubs |= keep_as_stub(module, block->merge, reachable);
        has_stubs |= keep_as_stub(module, block->continue_target, reachable);
    }
    return has_stubs;
}

/* A loop needs its back edge, and all paths through a continue construct must lead to it. */
static BlockId stub_target(const Module *module, const Block *stub) {
    if (!stub->in_continue) return module->stubs_leave_loops ? block_at(module, stub->loop)->merge : NO_BLOCK;
    const Block *header = block_at(module, stub->construct);
    bool ends_continue_construct =
        header->continue_target && stub->order >= block_at(module, header->continue_target)->order;
    return ends_continue_construct ? stub->construct : header->merge;
}

void link_stubs(Function *function) {
    Module *module = function->module;
    FOR_EACH_BLOCK (id, function) {
        if (!block_at(module, id)->is_stub) continue;
        BlockId target = stub_target(module, block_at(module, id));
        if (target)
            set_branch(function, id, target);
        else
            set_exit(function, id, OpUnreachable, NO_INST);
    }
}
