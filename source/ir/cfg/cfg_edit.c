/* The edits of blocks and edges. Those of whole constructs are in construct_edit.c. */
#include "ir/cfg/cfg_edit.h"

#include "ir/core/builder.h"
#include "ir/core/constants.h"
#include "ir/core/inheritance.h"
#include "ir/core/operands.h"
#include "ir/debug/debug_info.h"

BlockId add_block(Function *function) {
    BlockId id = allocate_block(function->module);
    PUSH(function->module->arena, function->blocks, id);
    note_cfg_edit(function);
    return id;
}

void remove_predecessor_at(Module *module, BlockId id, uint32_t position) {
    BlockVector *predecessors = &block_at(module, id)->predecessors;
    predecessors->items[position] = LAST(*predecessors);
    predecessors->count--;
    FOR_EACH_PHI (phi, module, id) remove_phi_input(module, phi, position);
}

static void add_predecessor(Module *module, BlockId id, BlockId predecessor) {
    PUSH(module->arena, block_at(module, id)->predecessors, predecessor);
    FOR_EACH_PHI (phi, module, id) append_phi_input(module, phi, make_undef(module, type_id_of(module, phi)));
}

/* Edges that stay keep their phi inputs. */
static void set_successors(Module *module, BlockId id, const BlockId *targets, uint32_t count) {
    BlockVector *successors = &block_at(module, id)->successors;
    uint32_t leaving = new_block_mark(module), handled = new_block_mark(module);
    FOR_EACH (BlockId, old, *successors) block_at(module, old)->mark = leaving;
    for (uint32_t i = 0; i < count; i++) {
        Block *target = block_at(module, targets[i]);
        if (target->mark != leaving && target->mark != handled) add_predecessor(module, targets[i], id);
        target->mark = handled;
    }
    FOR_EACH (BlockId, old, *successors) {
        if (block_at(module, old)->mark != leaving) continue;
        block_at(module, old)->mark = handled;
        remove_predecessor_at(module, old, predecessor_position(module, old, id));
    }
    successors->count = 0;
    for (uint32_t i = 0; i < count; i++) PUSH(module->arena, *successors, targets[i]);
}

void set_terminator(Function *function, BlockId block, const InstForm *form, const BlockId *targets,
                    uint32_t count) {
    Module *module = function->module;
    InstId last = block_at(module, block)->last;
    if (is_terminator(opcode_of(module, last))) {
        rewrite_inst(module, last, form);
    } else {
        InstId terminator = new_inst(module, form);
        inst_at(module, terminator)->location = inst_at(module, last)->location;
        insert_inst(module, terminator, block, NO_INST);
    }
    set_successors(module, block, targets, count);
    note_cfg_edit(function);
}

void set_branch(Function *function, BlockId block, BlockId target) {
    set_terminator(function, block, &(InstForm){.opcode = OpBranch}, &target, 1);
}

void set_conditional(Function *function, BlockId block, InstId condition, BlockId if_true, BlockId if_false) {
    set_terminator(function, block, &(InstForm){OpBranchConditional, NO_TYPE, &condition, 1, NULL, 0},
                   (BlockId[]){if_true, if_false}, 2);
}

void set_exit(Function *function, BlockId block, Opcode opcode, InstId value) {
    set_terminator(function, block, &(InstForm){opcode, NO_TYPE, &value, value != NO_INST, NULL, 0}, NULL, 0);
}

void set_construct(Function *function, BlockId header, BlockId merge, BlockId continue_target) {
    Block *block = block_at(function->module, header);
    block->merge = merge;
    block->continue_target = continue_target;
    block->hints = NO_INST;
    note_cfg_edit(function);
}

void set_hints(Module *module, BlockId header, const uint32_t *literals, uint32_t count) {
    Opcode opcode = is_loop_header(module, header) ? OpLoopMerge : OpSelectionMerge;
    block_at(module, header)->hints =
        new_inst(module, &(InstForm){opcode, NO_TYPE, NULL, 0, literals, count});
}

static void rename_block(BlockVector *blocks, BlockId from, BlockId to) {
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == from) blocks->items[i] = to;
}

void redirect_edges(Function *function, BlockId from, BlockId old_target, BlockId new_target) {
    Module *module = function->module;
    BlockVector *successors = &block_at(module, from)->successors;
    bool is_new = true;
    FOR_EACH (BlockId, successor, *successors) is_new &= successor != new_target;
    rename_block(successors, old_target, new_target);
    remove_predecessor_at(module, old_target, predecessor_position(module, old_target, from));
    if (is_new) add_predecessor(module, new_target, from);
    note_cfg_edit(function);
}

void set_phi_input(Module *module, InstId phi, BlockId predecessor, InstId value) {
    set_operand(module, phi, predecessor_position(module, block_of(module, phi), predecessor), value);
}

/* Moves `first` and all after it to the end of another block, with their debug records and their edges. */
static void move_tail(Module *module, InstId first, BlockId to_id) {
    BlockId from_id = block_of(module, first);
    Block *from = block_at(module, from_id), *to = block_at(module, to_id);
    InstId kept_last = inst_at(module, first)->previous;
    *(kept_last ? &inst_at(module, kept_last)->next : &from->first) = NO_INST;
    *(to->last ? &inst_at(module, to->last)->next : &to->first) = first;
    inst_at(module, first)->previous = to->last;
    to->last = from->last;
    from->last = kept_last;
    uint32_t moved = 0;
    for (InstId id = first; id; id = next_inst(module, id), moved++) inst_at(module, id)->block = to_id;
    from->inst_count -= moved;
    to->inst_count += moved;

    BlockVector spare = to->successors;
    to->successors = from->successors;
    from->successors = (BlockVector){spare.items, 0, spare.capacity};
    uint32_t renamed = new_block_mark(module);
    FOR_EACH (BlockId, successor_id, to->successors) {
        Block *successor = block_at(module, successor_id);
        if (successor->mark != renamed)
            successor->predecessors.items[predecessor_position(module, successor_id, from_id)] = to_id;
        successor->mark = renamed;
    }
}

static void move_selection(Block *from, Block *to) {
    to->merge = from->merge;
    to->hints = from->hints;
    from->merge = NO_BLOCK;
    from->hints = NO_INST;
}

bool can_split_block(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    if (!block->continue_target || block->successors.count == 1) return true;
    FOR_EACH (BlockId, successor, block->successors)
        if (successor == block->merge || successor == block->continue_target) return true;
    return false;
}

BlockId split_block(Function *function, InstId first_moved) {
    Module *module = function->module;
    BlockId head_id = block_of(module, first_moved), tail_id = add_block(function);
    Block *head = block_at(module, head_id), *tail = block_at(module, tail_id);
    ASSERT(module, opcode_of(module, first_moved) != OpPhi);
    move_tail(module, first_moved, tail_id);
    if (!head->continue_target)
        move_selection(head, tail);
    else if (head->continue_target == head_id)
        head->continue_target = tail_id;
    set_branch(function, head_id, tail_id);
    inst_at(module, head->last)->location = inst_at(module, first_moved)->location;
    return tail_id;
}

BlockId split_predecessors(Function *function, BlockId id, const BlockId *predecessors, uint32_t count) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    BlockId joint_id = add_block(function);
    Block *block = block_at(module, id), *joint = block_at(module, joint_id);
    uint32_t chosen = new_block_mark(module), *positions = NEW_ARRAY(module->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) block_at(module, predecessors[i])->mark = chosen;
    FOR_EACH (BlockId, predecessor, block->predecessors) {
        if (block_at(module, predecessor)->mark != chosen) continue;
        positions[joint->predecessors.count] = predecessor_index;
        PUSH(module->arena, joint->predecessors, predecessor);
        rename_block(&block_at(module, predecessor)->successors, id, joint_id);
    }
    set_branch(function, joint_id, id);

    InstId *inputs = NEW_ARRAY(module->scratch, InstId, count);
    FOR_EACH_PHI (phi, module, id) {
        if (!count) break;
        bool all_agree = true;
        for (uint32_t i = 0; i < count; i++) {
            inputs[i] = phi_input(module, phi, positions[i]);
            all_agree &= inputs[i] == inputs[0];
        }
        InstId joined = all_agree ? inputs[0] : add_phi(module, joint_id, type_id_of(module, phi), inputs);
        if (!all_agree) inherit_decorations(module, joined, phi, AS_SAME_OPERATION);
        set_phi_input(module, phi, joint_id, joined);
    }
    while (count--) remove_predecessor_at(module, id, positions[count]);
    end_scope(module->context, scope);
    return joint_id;
}

bool can_merge_with_successor(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    if (block->is_stub || terminator_opcode(module, id) != OpBranch) return false;
    BlockId next_id = block->successors.items[0];
    const Block *next = block_at(module, next_id);
    if (next_id == id || next->predecessors.count != 1 || next->is_merge || next->continue_target)
        return false;
    if (block->continue_target) {
        /* OpLoopMerge has to stay directly before a branch. */
        if (next->merge || !next->successors.count) return false;
        /* A header that is its own continue target may only be the whole loop. */
        return !next->is_continue_target || latch_of(module, id) == next_id;
    }
    /* The block becomes the continue target: so it can be nothing else, and not inside anything else. */
    if (next->is_continue_target) return !block->is_merge && block->construct == next->construct;
    return true;
}

void merge_with_successor(Function *function, BlockId id) {
    Module *module = function->module;
    Block *block = block_at(module, id);
    BlockId next_id = block->successors.items[0];
    Block *next = block_at(module, next_id);
    ASSERT(module, block->successors.count == 1 && next->predecessors.count == 1);
    FOR_EACH_PHI (phi, module, next_id) replace_inst(module, phi, phi_input(module, phi, 0));
    hand_over_records(module, block->last, next->first);
    remove_inst(module, block->last);
    move_tail(module, next->first, id);
    if (next->merge) move_selection(next, block);
    if (next->is_continue_target) {
        block_at(module, next->loop)->continue_target = id;
        block->is_continue_target = true;
        /* It takes the other's place in the order, which is after the whole body. */
        uint32_t order = block->order;
        function->blocks.items[block->order = next->order] = id;
        function->blocks.items[next->order = order] = next_id;
    }
    next->predecessors.count = 0;
    next->is_removed = true;
    note_cfg_edit(function);
}
