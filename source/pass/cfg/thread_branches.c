/* Sends control straight to where a flag would have sent it. This is jump threading.
 *
 *     if (c) { A; f = true; } else f = false; if (f) B; else C;    ->    if (c) { A; B; } else C;
 *     if (c) { A; f = true; } else f = false; if (f) break;        ->    if (c) { A; break; }
 *
 * A junction is a block that holds only phis and a branch on one of them, or on the condition of the `if`
 * before it. Structured control flow allows two detours around it: fusing its selection with the one before,
 * and leaving by a break or a continue. No code is copied, and each block is still run by the same
 * invocations. The junction's phis become variables, for promote_variables().
 *
 * Needs structured control flow. Invalidates the CFG.
 */
#include "analysis/motion/motion.h"
#include "pass/pass.h"

enum { MAX_TESTS = 4, MAX_EDGES = 64 };

typedef struct Junction {
    BlockId block;
    BlockId decider;         /* where the branch is: the block itself, or the continue target after it */
    BlockId selection;       /* the header of the selection that ends at it, if one does */
    InstId flag;             /* one of its phis, or the condition of that selection */
    InstId tests[MAX_TESTS]; /* from the condition down to the flag */
    uint32_t test_count, edge_count;
    BlockId sources[MAX_EDGES];
    BlockId targets[MAX_EDGES]; /* NO_BLOCK where the flag is not known */
} Junction;

typedef struct Threader {
    Function *function;
    Module *module;
    IdMap *touched;   /* blocks whose edges have changed, which wait for the next run */
    IdMap *variables; /* of the phis that have been bypassed */
    InstVector phis;
    bool changed;
} Threader;

/* Finding junctions */

static bool is_test(const Module *module, InstId id) {
    uint64_t bits;
    switch (opcode_of(module, id)) {
    case OpLogicalNot: return true;
    case OpBitcast: return type_of(module, sole_operand(module, id))->kind == TYPE_INT;
    case OpIEqual:
    case OpINotEqual:
    case OpLogicalEqual:
    case OpLogicalNotEqual: return scalar_constant(module, right_operand(module, id), &bits);
    default: return false;
    }
}

static uint64_t apply_test(const Module *module, InstId test, uint64_t bits) {
    Opcode opcode = opcode_of(module, test);
    uint64_t other = 0;
    if (opcode == OpBitcast) return bits;
    if (opcode != OpLogicalNot) scalar_constant(module, right_operand(module, test), &other);
    return (bits == other) != (opcode == OpINotEqual || opcode == OpLogicalNotEqual);
}

/* The header of the selection that a block is the merge block of, or NO_BLOCK. */
static BlockId selection_before(const Module *module, BlockId merge) {
    BlockId header = construct_of_branch(module, block_at(module, merge)->predecessors.items[0]);
    while (header && block_at(module, header)->merge != merge) header = block_at(module, header)->construct;
    return is_loop_header(module, header) ? NO_BLOCK : header;
}

static InstId flag_on_edge(const Module *module, const Junction *junction, uint32_t edge) {
    return block_of(module, junction->flag) == junction->block ? phi_input(module, junction->flag, edge)
                                                               : junction->flag;
}

static bool branches_on(const Module *module, BlockId id, InstId flag) {
    const Block *block = block_at(module, id);
    return opcode_of(module, block->last) == OpBranchConditional &&
           branch_condition(module, block->last) == flag &&
           block->successors.items[0] != block->successors.items[1];
}

/* A flag that is no constant may still be known from a branch on it: the edge's own, or that of the
 * selection.
 */
static bool find_flag(const Module *module, const Junction *junction, uint32_t edge, uint64_t *bits) {
    InstId flag = flag_on_edge(module, junction, edge);
    BlockId from = junction->sources[edge];
    if (branches_on(module, from, flag)) {
        *bits = block_at(module, from)->successors.items[0] == junction->block;
        return true;
    }
    if (!branches_on(module, junction->selection, flag)) return scalar_constant(module, flag, bits);
    FOR_EACH (BlockId, arm, block_at(module, junction->selection)->successors) {
        *bits = !arm_index;
        if (block_at(module, arm)->predecessors.count == 1 && dominates(module, arm, from)) return true;
    }
    return false;
}

static BlockId target_of_edge(const Module *module, const Junction *junction, uint32_t edge) {
    uint64_t bits;
    if (!find_flag(module, junction, edge, &bits)) return NO_BLOCK;
    for (uint32_t i = junction->test_count; i--;) bits = apply_test(module, junction->tests[i], bits);
    return successor_for(module, junction->decider, bits);
}

static bool holds_only_tests(const Module *module, const Junction *junction, BlockId block) {
    for (InstId id = first_after_phis(module, block); id != terminator_of(module, block);
         id = inst_at(module, id)->next) {
        uint32_t position = 0;
        while (position < junction->test_count && junction->tests[position] != id) position++;
        if (position == junction->test_count || use_count(module, id) != 1) return false;
    }
    return true;
}

static bool find_junction(const Module *module, BlockId id, Junction *junction) {
    const Block *block = block_at(module, id);
    if (block->predecessors.count < 2 || block->continue_target || block->predecessors.count > MAX_EDGES)
        return false;
    junction->block = junction->decider = id;
    if (opcode_of(module, block->last) == OpBranch) {
        junction->decider = block->successors.items[0];
        const Block *next = block_at(module, junction->decider);
        if (next->predecessors.count != 1 || next->merge || has_phis(module, junction->decider)) return false;
    }
    if (block_at(module, junction->decider)->successors.count < 2) return false;

    InstId value = branch_condition(module, terminator_of(module, junction->decider));
    for (junction->test_count = 0; junction->test_count < MAX_TESTS && is_test(module, value) &&
                                   block_at(module, block_of(module, value))->order >= block->order;
         value = left_operand(module, value))
        junction->tests[junction->test_count++] = value;

    if (!holds_only_tests(module, junction, id) || !holds_only_tests(module, junction, junction->decider))
        return false;
    FOR_EACH_PHI (phi, module, id)
        if (!can_be_constant(type_of(module, phi)) || has_pinned_decorations(module, phi)) return false;

    junction->flag = value;
    junction->selection = block->is_merge ? selection_before(module, id) : NO_BLOCK;
    if (block_of(module, value) != id && !branches_on(module, junction->selection, value)) return false;
    junction->edge_count = block->predecessors.count;
    for (uint32_t edge = 0; edge < junction->edge_count; edge++) {
        junction->sources[edge] = block->predecessors.items[edge];
        junction->targets[edge] = target_of_edge(module, junction, edge);
    }
    return true;
}

static bool is_untouched(const Threader *threader, const Junction *junction) {
    for (uint32_t edge = 0; edge < junction->edge_count; edge++)
        if (map_get(threader->touched, junction->sources[edge])) return false;
    return !map_get(threader->touched, junction->block) && !map_get(threader->touched, junction->decider);
}

/* Is it legal? */

static bool can_leave_for(const Module *module, const Junction *junction, BlockId from, BlockId target) {
    const Block *block = block_at(module, from), *loop = block_at(module, block->loop);
    if (block->loop != block_at(module, junction->block)->loop || block->in_continue || block->is_stub)
        return false;
    if (has_edge(module, from, target)) return false;
    return target == loop->merge || target == loop->continue_target ||
           target == block_at(module, nearest_breakable(module, from))->merge;
}

/* Keeps the edges that can leave, if the flag is of no more use without them. */
static bool choose_exits(const Module *module, Junction *junction) {
    uint32_t staying = 0, unknown = 0;
    BlockId onward = NO_BLOCK;
    bool is_split = false;
    for (uint32_t edge = 0; edge < junction->edge_count; edge++) {
        BlockId target = junction->targets[edge];
        if (target && can_leave_for(module, junction, junction->sources[edge], target)) continue;
        junction->targets[edge] = NO_BLOCK;
        if (is_undef(module, flag_on_edge(module, junction, edge))) continue;
        staying++;
        unknown += !target;
        is_split |= onward && onward != target;
        onward = target;
    }
    for (uint32_t edge = 0; edge < junction->edge_count; edge++)
        if (junction->targets[edge]) return staying <= 1 || (!unknown && !is_split);
    return false;
}

/* Could the arms of the selection stand in the one before it? A break must still find its own switch, and
 * so must a case that may or may not fall through. */
static bool can_move_arms(const Module *module, BlockId first, BlockId second) {
    if (!can_fold_branch(module, second, block_at(module, second)->merge)) return false;
    if (is_switch_header(module, first))
        return is_switch_header(module, second) ||
               !is_switch_header(module, nearest_breakable(module, second));
    if (!is_switch_header(module, second)) return true;
    FOR_EACH (BlockId, from, block_at(module, block_at(module, second)->merge)->predecessors)
        if (construct_of_branch(module, from) != second) return false;
    return true;
}

/* Invocations that take one case of a switch need not run together until it ends. */
static bool needs_reconvergence(const Function *function, BlockId first, BlockId second) {
    const Module *module = function->module;
    return is_switch_header(module, first) && block_at(module, first)->successors.count > 1 &&
           holds_tangled(function, second);
}

static bool can_enter_arm(const Module *module, const Junction *junction, uint32_t edge, BlockId first) {
    BlockId from = junction->sources[edge], arm = junction->targets[edge];
    for (uint32_t other = 0; other < edge; other++)
        if (junction->targets[other] == arm) return false;
    /* A loop header there has a second predecessor, and so has a case that another falls into. */
    if (block_at(module, arm)->predecessors.count != 1 || !construct_holds(module, junction->block, arm))
        return false;
    if (block_at(module, from)->depth + block_at(module, junction->block)->depth > MAX_NESTING / 4)
        return false;
    return from == first || terminator_opcode(module, from) == OpBranch;
}

static bool can_fuse(const Module *module, Junction *junction, BlockId first) {
    const Block *second = block_at(module, junction->block);
    if (!first || !second->merge || second->is_continue_target || is_loop_header(module, second->merge))
        return false;
    if (control_mask(module, first) || control_mask(module, junction->block)) return false;
    for (uint32_t edge = 0; edge < junction->edge_count; edge++) {
        if (is_undef(module, flag_on_edge(module, junction, edge)) &&
            has_edge(module, junction->block, second->merge))
            junction->targets[edge] = second->merge;
        BlockId target = junction->targets[edge];
        if (!target || (target != second->merge && !can_enter_arm(module, junction, edge, first)))
            return false;
    }
    return can_move_arms(module, first, junction->block);
}

/* Does it pay? Turning the flags of a loop into breaks makes the module smaller, but drivers then unroll
 * loops that they left alone, and take more instructions and registers. */
static bool exits_pay(const Module *module, const Junction *junction) {
    return module->settings.goal != GOAL_SPEED || !block_at(module, junction->block)->loop;
}

/* Doing it */

static void store_phi_inputs(Threader *threader, const Junction *junction) {
    Module *module = threader->module;
    FOR_EACH_PHI (phi, module, junction->block) {
        InstId variable = add_variable(threader->function, type_id_of(module, phi));
        inherit_decorations(module, variable, phi, AS_STORAGE);
        map_set(threader->variables, phi, variable);
        PUSH(module->scratch, threader->phis, phi);
        for (uint32_t edge = 0; edge < junction->edge_count; edge++) {
            Builder builder = builder_before_terminator(module, junction->sources[edge]);
            build_store(&builder, variable, phi_input(module, phi, edge));
        }
    }
}

static void redirect_edge(Threader *threader, const Junction *junction, uint32_t edge, bool is_exit) {
    Function *function = threader->function;
    Module *module = threader->module;
    BlockId from = junction->sources[edge], target = junction->targets[edge];
    if (is_exit && is_switch_header(module, from)) {
        /* A case has to be a block of the switch. */
        BlockId step = add_block(function);
        redirect_edges(function, from, junction->block, step);
        set_branch(function, step, target);
        map_add(threader->touched, from = step);
    } else {
        redirect_edges(function, from, junction->block, target);
    }
    FOR_EACH_PHI (phi, module, target)
        set_phi_input(module, phi, from, phi_input_from(module, phi, junction->decider));
    map_add(threader->touched, target);
}

static void bypass(Threader *threader, const Junction *junction, bool is_exit) {
    threader->changed = true;
    store_phi_inputs(threader, junction);
    for (uint32_t edge = 0; edge < junction->edge_count; edge++) {
        if (junction->targets[edge]) redirect_edge(threader, junction, edge, is_exit);
        map_add(threader->touched, junction->sources[edge]);
    }
    map_add(threader->touched, junction->block);
    map_add(threader->touched, junction->decider);
}

static void fuse(Threader *threader, const Junction *junction, BlockId first) {
    BlockId merge = block_at(threader->module, junction->block)->merge;
    bypass(threader, junction, false);
    set_construct(threader->function, first, merge, NO_BLOCK);
    map_add(threader->touched, merge);
}

/* A bypassed phi no longer dominates its uses. */
static void load_bypassed_phis(Threader *threader) {
    Module *module = threader->module;
    FOR_EACH_BLOCK (block, threader->function) {
        FOR_EACH_INST (id, module, block) {
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                InstId variable = map_get(threader->variables, value);
                if (!variable) continue;
                Builder builder =
                    opcode_of(module, id) == OpPhi
                        ? builder_before_terminator(
                              module, block_at(module, block)->predecessors.items[value_position])
                        : builder_before(module, id);
                set_operand(module, id, value_position, build_load(&builder, variable));
            }
        }
    }
    FOR_EACH (InstId, phi, threader->phis) remove_inst(module, phi);
}

/* Returns the position of the next block to look at. What a fusion has moved has stale constructs. */
static uint32_t thread_block(Threader *threader, BlockId block) {
    const Module *module = threader->module;
    uint32_t next = block_at(module, block)->order + 1;
    Junction junction;
    if (!find_junction(module, block, &junction) || !is_untouched(threader, &junction)) return next;
    BlockId first = junction.selection;
    if (can_fuse(module, &junction, first) && !needs_reconvergence(threader->function, first, block)) {
        fuse(threader, &junction, first);
        return block_at(module, block_at(module, first)->merge)->order;
    }
    if (exits_pay(module, &junction) && choose_exits(module, &junction)) bypass(threader, &junction, true);
    return next;
}

bool thread_branches(Function *function) {
    Module *module = function->module;
    if (function->blocks.count < 4 || !module->is_structured) return false;
    Threader threader = {function, module, new_map(module), new_map(module), {0}, false};
    for (uint32_t order = 0, end = function->blocks.count; order < end;)
        order = thread_block(&threader, function->blocks.items[order]);
    if (threader.phis.count) load_bypassed_phis(&threader);
    if (threader.changed) note_new_conditions(function);
    return threader.changed;
}
