/* Replaces each one-case switch and each loop that runs once by a flag and plain selections.
 *
 *     switch (0) { default:                       left = false;
 *         if (a) { if (b) break; X; }       ->    if (a) { if (b) left = true; else X; }
 *         Y; }                                    if (!left) Y;
 *
 * This is goto elimination in two steps. An exit from a nested construct sets the flag and moves outwards one
 * construct at a time, with a test of the flag at each merge. Then every branch that skips to the end of its
 * construct becomes a selection around what it skips.
 *
 * A wrapper stays if that would nest too deep, or part a handle from its uses. Needs the CFG, and invalidates
 * it. The flag, and the values that cross an exit, are variables for promote_variables() to dissolve.
 */
#include "pass/avoid/wrappers.h"

#include "ir/cfg/repair.h"
#include "pass/pass.h"

typedef struct Dissolver {
    Function *function;
    Module *module;
    IdMap *pinned;  /* the constructs that a value leaves which no variable may carry */
    IdMap *checks;  /* from a construct that an exit crosses, to the block that tests the flag after it */
    IdMap *headers; /* from a new merge block to its header, which stands in for it in dominance */
} Dissolver;

static bool has_one_target(const Block *block) {
    FOR_EACH (BlockId, successor, block->successors)
        if (successor != block->successors.items[0]) return false;
    return true;
}

static bool is_dissolvable_kind(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    if (block->continue_target) return block_at(module, block->continue_target)->is_stub;
    return block->merge && is_switch_header(module, id) && has_one_target(block);
}

/* simplify_cfg() turns nearly all of these into the other kinds. */
static bool never_takes_back_edge(const Module *module, BlockId header) {
    if (!is_loop_header(module, header)) return false;
    BlockId latch = latch_of(module, header);
    uint64_t bits;
    return terminator_opcode(module, latch) == OpBranchConditional &&
           scalar_constant(module, branch_condition(module, terminator_of(module, latch)), &bits) &&
           successor_for(module, latch, bits) != header;
}

uint32_t count_wrappers(const Function *function) {
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function)
        count +=
            is_dissolvable_kind(function->module, block) || never_takes_back_edge(function->module, block);
    return count;
}

/* The blocks that reach the merge block from inside. It may head a loop of its own, with a back edge. */
static BlockVector exits_of(Module *module, BlockId header) {
    const Block *merge = block_at(module, block_at(module, header)->merge);
    BlockVector exits = {0};
    FOR_EACH (BlockId, predecessor, merge->predecessors)
        if (block_at(module, predecessor)->order < merge->order) PUSH(module->scratch, exits, predecessor);
    return exits;
}

/* ---- Is it legal? ---- */

static void pin_constructs(Dissolver *dissolver, InstId value, BlockId use) {
    const Module *module = dissolver->module;
    BlockId home = block_of(module, value);
    if (!home || home == use || can_be_repaired(module, value)) return;
    for (BlockId header = block_at(module, home)->construct; header && !construct_holds(module, header, use);
         header = block_at(module, header)->construct)
        map_add(dissolver->pinned, header);
}

static void find_pinned_constructs(Dissolver *dissolver) {
    const Module *module = dissolver->module;
    FOR_EACH_BLOCK (block, dissolver->function) {
        const BlockId *predecessors = block_at(module, block)->predecessors.items;
        SCAN_INSTS (id, module, block)
            FOR_EACH_OPERAND (value, module, inst_at(module, id))
                pin_constructs(dissolver, value,
                               opcode_of(module, id) == OpPhi ? predecessors[value_position] : block);
    }
}

static bool can_dissolve(const Dissolver *dissolver, BlockId wrapper) {
    Module *module = dissolver->module;
    BlockVector exits = exits_of(module, wrapper);
    bool has_nested_exit = false;
    FOR_EACH (BlockId, exit, exits) {
        for (BlockId header = construct_of_branch(module, exit); header != wrapper;
             header = block_at(module, header)->construct) {
            if (!header || map_get(dissolver->pinned, header)) return false;
            has_nested_exit = true;
        }
    }
    FOR_EACH_PHI (phi, module, block_at(module, wrapper)->merge)
        if (has_nested_exit && !can_enter_phi(type_of(module, phi))) return false;
    FOR_EACH_BLOCK_IN (block, dissolver->function, wrapper)
        if (block_at(module, block)->depth + exits.count + 1 >= MAX_NESTING) return false;
    return true;
}

/* ---- Moving exits outwards ---- */

static BlockId renew_merge(Function *function, BlockId header) {
    Block *block = block_at(function->module, header);
    BlockVector exits = exits_of(function->module, header);
    return split_predecessors(function, block->merge, exits.items, exits.count);
}

/* The exits are about to take other paths there. */
static void demote_phis(Function *function, BlockId block) {
    Module *module = function->module;
    FOR_EACH_PHI (phi, module, block) {
        InstId variable =
            inherit_decorations(module, add_variable(function, type_id_of(module, phi)), phi, AS_STORAGE);
        FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors) {
            Builder builder = builder_before_terminator(module, predecessor);
            build_store(&builder, variable, phi_input(module, phi, predecessor_index));
        }
        Builder builder = builder_after_phis(module, block);
        build_as(&builder, phi, AS_CARRIER);
        replace_inst(module, phi, build_load(&builder, variable));
    }
}

/* Where an invocation that is leaving the wrapper goes next, from directly inside this construct. */
static BlockId next_stop(Dissolver *dissolver, BlockId wrapper, BlockId header) {
    if (header == wrapper) return block_at(dissolver->module, wrapper)->merge;
    if (!map_get(dissolver->checks, header))
        map_set(dissolver->checks, header, renew_merge(dissolver->function, header));
    return map_get(dissolver->checks, header);
}

static void flag_exit(Dissolver *dissolver, BlockId wrapper, BlockId exit, InstId flag) {
    Module *module = dissolver->module;
    BlockId end = block_at(module, wrapper)->merge;
    BlockId stop = next_stop(dissolver, wrapper, construct_of_branch(module, exit));
    /* A header may have any number of other edges, so the flag is set on the edge itself. */
    if (block_at(module, exit)->merge) exit = split_predecessors(dissolver->function, end, &exit, 1);
    Builder builder = builder_before_terminator(module, exit);
    InstId leaves = make_bool(module, true);
    const Block *block = block_at(module, exit);
    if (!has_one_target(block)) {
        leaves = branch_condition(module, terminator_of(module, exit));
        if (block->successors.items[0] != end)
            leaves = build_unary(&builder, OpLogicalNot, bool_type(module), leaves);
    }
    build_store(&builder, flag, leaves);
    redirect_edges(dissolver->function, exit, end, stop);
    if (has_one_target(block)) set_branch(dissolver->function, exit, stop);
}

static void test_flag_after(Dissolver *dissolver, BlockId wrapper, BlockId header, InstId flag) {
    Module *module = dissolver->module;
    Block *construct = block_at(module, header);
    BlockId check = map_get(dissolver->checks, header);
    BlockId onward = next_stop(dissolver, wrapper, construct->construct);
    if (block_at(module, construct->merge)->is_stub) {
        set_branch(dissolver->function, check, onward);
    } else {
        Builder builder = builder_before_terminator(module, check);
        set_conditional(dissolver->function, check, build_load(&builder, flag), onward, construct->merge);
    }
    construct->merge = check;
}

static void lift_exits(Dissolver *dissolver, BlockId wrapper) {
    Function *function = dissolver->function;
    Module *module = dissolver->module;
    Block *header = block_at(module, wrapper);
    BlockVector exits = exits_of(module, wrapper), nested = {0};
    FOR_EACH (BlockId, exit, exits)
        if (construct_of_branch(module, exit) != wrapper) PUSH(module->scratch, nested, exit);
    if (!nested.count) return;

    uint32_t end = block_at(module, header->merge)->order;
    header->merge = renew_merge(function, wrapper);
    demote_phis(function, header->merge);
    InstId flag = add_variable(function, bool_type(module));
    Builder builder = builder_before_terminator(module, wrapper);
    build_store(&builder, flag, make_bool(module, false));
    FOR_EACH (BlockId, exit, nested) flag_exit(dissolver, wrapper, exit, flag);
    /* Backwards, so that a construct is finished after all that is inside it. */
    while (--end > header->order)
        if (map_get(dissolver->checks, function->blocks.items[end]))
            test_flag_after(dissolver, wrapper, function->blocks.items[end], flag);
}

/* ---- Nesting what an exit skips ---- */

/* Do the arms of the selection meet before its merge block? Then a skip passes over code that it does not
 * dominate, and has to stay the plain branch that SPIR-V allows there. */
static bool arms_meet_early(const Function *function, BlockId header) {
    const Module *module = function->module;
    FOR_EACH_BLOCK_IN (id, function, header) {
        const Block *block = block_at(module, id);
        if (block->dominator != header || block->is_stub) continue;
        FOR_EACH (BlockId, predecessor, block->predecessors)
            if (predecessor != header && block_at(module, predecessor)->order < block->order) return true;
    }
    return false;
}

static void head_selection(Dissolver *dissolver, BlockId skip, BlockId end) {
    Module *module = dissolver->module;
    BlockVector inside = {0};
    FOR_EACH (BlockId, predecessor, block_at(module, end)->predecessors) {
        BlockId header = map_get(dissolver->headers, predecessor);
        BlockId from = header ? header : predecessor;
        /* The end may head a loop, whose back edge stays. */
        if (dominates(module, skip, from) && !dominates(module, end, from))
            PUSH(module->scratch, inside, predecessor);
    }
    BlockId merge = split_predecessors(dissolver->function, end, inside.items, inside.count);
    map_set(dissolver->headers, merge, skip);
    set_construct(dissolver->function, skip, merge, NO_BLOCK);
}

static void find_skips(const Dissolver *dissolver, BlockId wrapper, BlockVector *skips) {
    Module *module = dissolver->module;
    FOR_EACH_BLOCK_IN (id, dissolver->function, wrapper) {
        const Block *block = block_at(module, id);
        BlockId header = block->construct;
        if (block->merge || has_one_target(block)) continue;
        if (header != wrapper && (!map_get(dissolver->checks, header) || is_switch_header(module, header)))
            continue;
        if (!has_edge(module, id, block_at(module, header)->merge)) continue;
        if (has_one_target(block_at(module, header)) || !arms_meet_early(dissolver->function, header))
            PUSH(module->scratch, *skips, id);
    }
}

static void remove_wrapper(Function *function, BlockId wrapper) {
    Module *module = function->module;
    const Block *header = block_at(module, wrapper);
    if (!has_one_target(header)) {
        set_construct(function, wrapper, header->merge, NO_BLOCK);
        return;
    }
    set_construct(function, wrapper, NO_BLOCK, NO_BLOCK);
    set_branch(function, wrapper, header->successors.items[0]);
}

/* Dissolves the outermost wrappers, which are disjoint, so that two updates of the CFG serve them all. */
static bool dissolve_outermost(Function *function) {
    Module *module = function->module;
    Dissolver dissolver = {function, module, new_map(module), new_map(module), new_map(module)};
    find_pinned_constructs(&dissolver);
    BlockVector wrappers = {0}, skips = {0};
    FOR_EACH_BLOCK (block, function)
        if (!(wrappers.count && construct_holds(module, LAST(wrappers), block)) &&
            is_dissolvable_kind(module, block) && can_dissolve(&dissolver, block))
            PUSH(module->scratch, wrappers, block);
    if (!wrappers.count) return false;

    FOR_EACH (BlockId, wrapper, wrappers) lift_exits(&dissolver, wrapper);
    repair_dominance(function);
    FOR_EACH (BlockId, wrapper, wrappers) find_skips(&dissolver, wrapper, &skips);
    while (skips.count) {
        BlockId skip = POP(skips);
        head_selection(&dissolver, skip, block_at(module, block_at(module, skip)->construct)->merge);
    }
    FOR_EACH (BlockId, wrapper, wrappers) remove_wrapper(function, wrapper);
    update_cfg(function);
    return true;
}

bool dissolve_wrappers(Function *function) {
    for (bool changed = false;; changed = true) {
        Scope scope = begin_scope(function->module->context);
        bool dissolved = dissolve_outermost(function);
        end_scope(function->module->context, scope);
        if (!dissolved) return changed;
    }
}
