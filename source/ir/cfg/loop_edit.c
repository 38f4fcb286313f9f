#include "ir/cfg/loop_edit.h"

#include "ir/cfg/repair.h"
#include "ir/core/inheritance.h"
#include "ir/debug/debug_info.h"
#include "ir/ir.h"

static uint32_t order_of(const Module *module, BlockId block) { return block_at(module, block)->order; }

static BlockId join_predecessors(Function *function, BlockId block) {
    const BlockVector *predecessors = &block_at(function->module, block)->predecessors;
    return split_predecessors(function, block, predecessors->items, predecessors->count);
}

BlockId add_preheader(Function *function, BlockId header, BlockId owner) {
    Module *module = function->module;
    BlockVector entries = {0};
    FOR_EACH (BlockId, predecessor, block_at(module, header)->predecessors)
        if (order_of(module, predecessor) < order_of(module, header))
            PUSH(module->scratch, entries, predecessor);
    BlockId preheader = split_predecessors(function, header, entries.items, entries.count);
    Block *outer = block_at(module, owner);
    if (owner) *(outer->merge == header ? &outer->merge : &outer->continue_target) = preheader;
    return preheader;
}

/* Closing */

static void count_operands(const Module *module, InstId id, IdMap *uses) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) map_set(uses, value, map_get(uses, value) + 1);
}

void count_uses_in_loop(const Function *function, BlockId header, IdMap *uses) {
    FOR_EACH_BLOCK_IN (block, function, header)
        SCAN_INSTS (id, function->module, block) count_operands(function->module, id, uses);
}

static bool must_be_recomputed(const Module *module, InstId value) {
    return opcode_of(module, value) != OpPhi && !can_enter_phi(type_of(module, value));
}

static void use_replacements(Module *module, InstId id, const IdMap *replacements) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (map_get(replacements, value))
            set_operand(module, id, value_position, map_get(replacements, value));
}

/* There are no use lists, so a value that escapes leaves a copy for its users inside, and takes the others
 * along. */
static void close_loop(LoopEdit *edit) {
    Module *module = edit->module;
    IdMap *uses = new_map(module), *copies = new_map(module);
    count_uses_in_loop(edit->function, edit->header, uses);
    FOR_EACH_PHI (phi, module, edit->merge) count_operands(module, phi, uses);
    InstVector escaping = {0};
    for (uint32_t i = edit->blocks.count; i--;) {
        FOR_EACH_INST_REVERSE (id, module, edit->blocks.items[i]) {
            if (use_count(module, id) == map_get(uses, id)) continue;
            InstId copy = copy_inst(module, id);
            insert_inst(module, copy, block_of(module, id), inst_at(module, id)->next);
            map_set(copies, id, copy);
            PUSH(module->scratch, escaping, id);
            if (must_be_recomputed(module, id))
                move_inst(module, id, edit->merge, first_after_phis(module, edit->merge));
            else
                remove_inst(module, id);
        }
    }
    if (!escaping.count) return;
    FOR_EACH (BlockId, block, edit->blocks) {
        FOR_EACH_INST (id, module, block) {
            use_replacements(module, id, copies);
            FOR_EACH_RECORD (record, module, id) use_replacements(module, record, copies);
        }
    }
    FOR_EACH_PHI (phi, module, edit->merge) use_replacements(module, phi, copies);
    uint32_t count = block_at(module, edit->merge)->predecessors.count;
    InstId *inputs = NEW_ARRAY(module->scratch, InstId, count);
    FOR_EACH (InstId, id, escaping) {
        if (!is_removed(module, id)) continue;
        for (uint32_t i = 0; i < count; i++) inputs[i] = map_get(copies, id);
        InstId phi = add_phi(module, edit->merge, type_id_of(module, id), inputs);
        inherit_decorations(module, phi, id, AS_CARRIER);
        replace_inst(module, id, phi);
    }
}

LoopEdit begin_loop_edit(Function *function, BlockId header) {
    Module *module = function->module;
    const Block *loop = block_at(module, header);
    ASSERT(module, loop->continue_target && loop->predecessors.count == 2);
    LoopEdit edit = {.function = function, .module = module, .header = header, .merge = loop->merge};
    edit.entry = loop->predecessors.items[loop->predecessors.items[0] == latch_of(module, header)];
    FOR_EACH_BLOCK_IN (block, function, header) PUSH(module->scratch, edit.blocks, block);
    Scope scope = begin_scope(module->context);
    close_loop(&edit);
    end_scope(module->context, scope);
    return edit;
}

/* Straightening
 *
 * Once the continue target is an ordinary block, what branched to it has to break out of a wrapper. What left
 * the loop from in there takes the same way, with a flag:
 *
 *     if (a) continue; if (b) break; X;    ->    wrapper { if (a) exit; if (b) { done = true; exit; } X; }
 *                                                if (done) break;
 */
typedef struct Wrapper {
    BlockId start;       /* the block whose terminator comes first in it; NO_BLOCK if none is needed */
    uint32_t first, end; /* the orders of its blocks, from that one */
    bool holds_break, is_loop;
} Wrapper;

static bool is_in_wrapper(const Module *module, const Wrapper *wrapper, BlockId block) {
    return order_of(module, block) - wrapper->first < wrapper->end - wrapper->first;
}

static bool is_plain_successor(const Module *module, BlockId header, BlockId block) {
    const Block *loop = block_at(module, header);
    FOR_EACH (BlockId, successor, block_at(module, block)->successors)
        if (successor != loop->continue_target && successor != loop->merge) return false;
    return construct_of_branch(module, block) == header;
}

static Wrapper plan_wrapper(const Module *module, BlockId header) {
    const Block *loop = block_at(module, header), *target = block_at(module, loop->continue_target);
    if (target == loop || (target->predecessors.count == 1 &&
                           is_plain_successor(module, header, target->predecessors.items[0]) &&
                           can_split_block(module, header)))
        return (Wrapper){0};
    Wrapper wrapper = {.start = can_split_block(module, header) ? target->dominator : header,
                       .end = target->order};
    while (wrapper.start != header && block_at(module, wrapper.start)->construct != header)
        wrapper.start = block_at(module, wrapper.start)->construct;
    wrapper.first = order_of(module, wrapper.start);
    FOR_EACH (BlockId, predecessor, target->predecessors)
        wrapper.is_loop |= nearest_breakable(module, predecessor) != header;
    FOR_EACH (BlockId, predecessor, block_at(module, loop->merge)->predecessors) {
        if (!is_in_wrapper(module, &wrapper, predecessor)) continue;
        wrapper.holds_break = true;
        wrapper.is_loop |= nearest_breakable(module, predecessor) != header;
    }
    return wrapper;
}

bool can_edit_loop(Function *function, BlockId header) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    IdMap *uses = new_map(module);
    /* The flag's detour takes away dominance, so then only a use in the value's own block is safe. */
    bool has_detour = plan_wrapper(module, header).holds_break, can_edit = true;
    if (!has_detour) count_uses_in_loop(function, header, uses);
    FOR_EACH_BLOCK_IN (block, function, header) {
        if (has_detour) map_clear(uses);
        FOR_EACH_INST_REVERSE (id, module, block) {
            if (use_count(module, id) > map_get(uses, id) && (has_detour || must_be_recomputed(module, id)))
                can_edit &= can_be_repaired(module, id);
            if (has_detour) count_operands(module, id, uses);
        }
    }
    end_scope(module->context, scope);
    return can_edit;
}

static InstId add_filled_phi(Module *module, BlockId block, InstId value) {
    InstId phi = add_phi(module, block, type_id_of(module, value), NULL);
    for (uint32_t i = 0; i < phi_input_count(module, phi); i++) set_operand(module, phi, i, value);
    return phi;
}

static void detour_breaks(LoopEdit *edit, const BlockVector *breaks, BlockId joint, BlockVector *added) {
    Module *module = edit->module;
    InstVector carriers = {0};
    FOR_EACH_PHI (phi, module, edit->merge) {
        PUSH(module->scratch, carriers,
             add_filled_phi(module, joint, make_undef(module, type_id_of(module, phi))));
        inherit_decorations(module, LAST(carriers), phi, AS_SAME_OPERATION);
    }
    InstId flag = add_filled_phi(module, joint, make_bool(module, false));
    InstId *values = NEW_ARRAY(module->scratch, InstId, carriers.count);
    FOR_EACH (BlockId, block, *breaks) {
        if (has_edge(module, block, joint)) {
            block = split_predecessors(edit->function, edit->merge, &block, 1);
            PUSH(module->scratch, *added, block);
        }
        uint32_t count = 0;
        FOR_EACH_PHI (phi, module, edit->merge) values[count++] = phi_input_from(module, phi, block);
        redirect_edges(edit->function, block, edit->merge, joint);
        FOR_EACH (InstId, carrier, carriers) set_phi_input(module, carrier, block, values[carrier_index]);
        set_phi_input(module, flag, block, make_bool(module, true));
    }
    set_conditional(edit->function, joint, flag, edit->merge, block_at(module, joint)->successors.items[0]);
    uint32_t count = 0;
    FOR_EACH_PHI (phi, module, edit->merge) set_phi_input(module, phi, joint, carriers.items[count++]);
    edit->needs_repair = true;
}

/* The wrapper's first blocks go after `start`, and its last before the continue target. */
static void add_wrapper(LoopEdit *edit, const Wrapper *wrapper, BlockId start, BlockId target) {
    Function *function = edit->function;
    Module *module = edit->module;
    BlockId opening = split_block(function, terminator_of(module, start));
    BlockId inside = split_block(function, terminator_of(module, opening));
    BlockVector breaks = {0}, last_blocks = {0}, blocks = {0};
    FOR_EACH (BlockId, predecessor, block_at(module, edit->merge)->predecessors)
        if (predecessor == inside || is_in_wrapper(module, wrapper, predecessor))
            PUSH(module->scratch, breaks, predecessor);
    BlockId joint = join_predecessors(function, target);
    wrap_region(function, opening, joint, wrapper->is_loop);
    if (wrapper->is_loop) PUSH(module->scratch, last_blocks, block_at(module, opening)->continue_target);
    if (breaks.count) detour_breaks(edit, &breaks, joint, &last_blocks);
    /* A loop header may branch two ways with no merge block of its own. Another block needs one. */
    const Block *fork = block_at(module, inside);
    if (!fork->merge && fork->successors.count > 1 && !has_edge(module, inside, joint)) {
        PUSH(module->scratch, last_blocks, add_block(function));
        set_exit(function, LAST(last_blocks), OpUnreachable, NO_INST);
        set_construct(function, inside, LAST(last_blocks), NO_BLOCK);
    }
    PUSH(module->scratch, last_blocks, joint);

    FOR_EACH (BlockId, block, edit->blocks) {
        if (block == target)
            FOR_EACH (BlockId, added, last_blocks) PUSH(module->scratch, blocks, added);
        PUSH(module->scratch, blocks, block);
        if (block != start) continue;
        PUSH(module->scratch, blocks, opening);
        PUSH(module->scratch, blocks, inside);
    }
    edit->blocks = blocks;
}

void straighten_loop(LoopEdit *edit) {
    Function *function = edit->function;
    Module *module = edit->module;
    Block *header = block_at(module, edit->header);
    Wrapper wrapper = plan_wrapper(module, edit->header);
    BlockId first = split_block(function, first_after_phis(module, edit->header));
    PUSH(module->scratch, edit->blocks, NO_BLOCK);
    memmove(edit->blocks.items + 2, edit->blocks.items + 1, (edit->blocks.count - 2) * sizeof(BlockId));
    edit->blocks.items[1] = first;
    if (wrapper.start)
        add_wrapper(edit, &wrapper, wrapper.start == edit->header ? first : wrapper.start,
                    header->continue_target);

    BlockId latch = header->predecessors.items[header->predecessors.items[0] == edit->entry];
    edit->back = header->continue_target = split_predecessors(function, edit->header, &latch, 1);
    edit->tail = join_predecessors(function, edit->back);
    PUSH(module->scratch, edit->blocks, edit->tail);
}

/* Copying */

BlockId add_entry(LoopEdit *edit) {
    return edit->entry = split_predecessors(edit->function, edit->header, &edit->entry, 1);
}

BlockId add_merge(LoopEdit *edit) {
    return edit->merge = block_at(edit->module, edit->header)->merge =
               join_predecessors(edit->function, edit->merge);
}

InstId *values_from(const LoopEdit *edit, BlockId predecessor) {
    InstVector values = {0};
    FOR_EACH_PHI (phi, edit->module, edit->header)
        PUSH(edit->module->scratch, values, phi_input_from(edit->module, phi, predecessor));
    return values.items;
}

void set_values_from(const LoopEdit *edit, BlockId predecessor, const InstId *values) {
    FOR_EACH_PHI (phi, edit->module, edit->header) set_phi_input(edit->module, phi, predecessor, *values++);
}

static void begin_iteration(const LoopEdit *edit, const InstId *values, CloneMap map) {
    ASSERT(edit->module, edit->tail && edit->back);
    FOR_EACH_PHI (phi, edit->module, edit->header) map_set(map.values, phi, *values++);
}

static void end_iteration(const LoopEdit *edit, InstId *values, CloneMap map) {
    const Module *module = edit->module;
    uint32_t back = predecessor_position(module, edit->header, edit->back);
    FOR_EACH_PHI (phi, module, edit->header)
        *values++ = cloned_value(module, map, phi_input(module, phi, back));
}

BodyCopy copy_body(const LoopEdit *edit, InstId *values, CloneMap map) {
    begin_iteration(edit, values, map);
    clone_blocks(edit->function, edit->blocks.items + 1, edit->blocks.count - 1, map);
    end_iteration(edit, values, map);
    return (BodyCopy){cloned_block(map, edit->blocks.items[1]), cloned_block(map, edit->tail)};
}

void copy_path(const LoopEdit *edit, const BlockVector *path, BlockId into, InstId *values, CloneMap map) {
    begin_iteration(edit, values, map);
    clone_path(edit->module, path, into, map);
    end_iteration(edit, values, map);
}

void copy_loop(LoopEdit *edit, CloneMap map) {
    BlockVector blocks = {0};
    PUSH(edit->module->scratch, blocks, add_entry(edit));
    FOR_EACH (BlockId, block, edit->blocks) PUSH(edit->module->scratch, blocks, block);
    PUSH(edit->module->scratch, blocks, add_merge(edit));
    clone_blocks(edit->function, blocks.items, blocks.count, map);
}

void fix_branch_condition(Function *function, InstId branch, bool condition) {
    Module *module = function->module;
    const Block *block = block_at(module, block_of(module, branch));
    if (block->merge)
        set_operand(module, branch, BRANCH_CONDITION, make_bool(module, condition));
    else
        set_branch(function, block_of(module, branch), block->successors.items[!condition]);
}

void drop_iteration_hints(Module *module, BlockId header) {
    uint32_t mask = control_mask(module, header) & (LoopControlUnrollMask | LoopControlDontUnrollMask);
    block_at(module, header)->hints = NO_INST;
    if (mask) set_hints(module, header, &mask, 1);
}
