/* Gives counted loops of vertex and fragment shaders the shape that SPIRV-Cross writes as the one loop of
 * WebGL 1: `for (int i = A; i < B; i += C)`, with constants, and nothing else between the brackets.
 *
 *     for (int i = 0; i < 8; sum += f(i), i++) {}    ->    for (int i = 0; i < 8; i++) { sum += f(i); }
 *
 * SPIRV-Cross puts the continue block, and the assignments to all of the header's phis, into the third
 * clause. It writes no `for` at all if the header computes more than the test, or hands a value to a phi of
 * the merge block. So the step gets a continue block of its own, the rest of the header moves into the body,
 * and all of these phis but the counter are demoted to variables, which every driver promotes again.
 *
 * Runs last, since simplifying undoes it. Invalidates the CFG analyses.
 */
#include "analysis/module/legacy_glsl.h"
#include "analysis/motion/motion.h"
#include "analysis/range/relations.h"
#include "ir/cfg/loop_edit.h"
#include "pass/pass.h"

/* What a header may compute beside its phis. Copies of that are made as trees. */
enum { MAX_HEADER_INSTS = 8 };

static BlockId continue_target_of(const Module *module, BlockId header) {
    return block_at(module, header)->continue_target;
}

static BlockId entry_of(const Module *module, BlockId header) {
    const BlockVector *predecessors = &block_at(module, header)->predecessors;
    return predecessors->items[predecessors->items[0] == continue_target_of(module, header)];
}

static BlockId body_of(const Module *module, BlockId header) {
    return block_at(module, header)->successors.items[0];
}

static InstId test_of(const Module *module, BlockId header) {
    return branch_condition(module, terminator_of(module, header));
}

static InstId counter_of(const Module *module, BlockId header) {
    return left_operand(module, test_of(module, header));
}

static InstId step_of(const Module *module, BlockId header) {
    return phi_input_from(module, counter_of(module, header), continue_target_of(module, header));
}

/* Which loops fit */

static bool is_constant_expression(const Module *module, InstId value) {
    return is_constant(module, value) || is_spec_constant(module, value);
}

/* One way in, the test at the top, and a continue construct of one block. */
static bool is_shaped_like_for(const Module *module, BlockId header) {
    const Block *loop = block_at(module, header), *latch = block_at(module, loop->continue_target);
    if (loop->predecessors.count != 2 || loop->is_merge || loop->is_continue_target || latch->is_stub ||
        latch->is_merge || latch->successors.count != 1 || latch->successors.items[0] != header ||
        terminator_opcode(module, header) != OpBranchConditional || loop->successors.items[1] != loop->merge)
        return false;
    return block_at(module, body_of(module, header))->predecessors.count == 1 &&
           terminator_opcode(module, entry_of(module, header)) == OpBranch;
}

/* What a step adds to the counter or subtracts from it, or NO_INST. */
static InstId stride_of(const Module *module, InstId step, InstId counter) {
    Opcode opcode = opcode_of(module, step);
    bool adds = opcode == OpIAdd || opcode == OpFAdd;
    if (!adds && opcode != OpISub && opcode != OpFSub) return NO_INST;
    if (left_operand(module, step) == counter) return right_operand(module, step);
    return adds && right_operand(module, step) == counter ? left_operand(module, step) : NO_INST;
}

static bool counts_by_constants(const Module *module, BlockId header) {
    InstId test = test_of(module, header);
    if (!is_compare(opcode_of(module, test)) || block_of(module, test) != header) return false;
    InstId counter = counter_of(module, header);
    return opcode_of(module, counter) == OpPhi && block_of(module, counter) == header &&
           is_constant_expression(module, phi_input_from(module, counter, entry_of(module, header))) &&
           is_constant_expression(module, right_operand(module, test)) &&
           is_constant_expression(module, stride_of(module, step_of(module, header), counter));
}

static bool holds_only_step(const Module *module, BlockId header) {
    BlockId latch = continue_target_of(module, header);
    InstId first = first_after_phis(module, latch), last = terminator_of(module, latch);
    return first == last || (first == step_of(module, header) && use_count(module, first) == 1 &&
                             next_inst(module, first) == last);
}

/* Would the branch to the continue block be legal if it were an ordinary block? */
static bool can_join_body(const Module *module, BlockId header) {
    const BlockVector *predecessors = &block_at(module, continue_target_of(module, header))->predecessors;
    BlockId from = predecessors->items[0];
    return predecessors->count == 1 &&
           (terminator_opcode(module, from) == OpBranch || block_at(module, from)->merge ||
            has_edge(module, from, block_at(module, header)->merge));
}

/* From SPIR-V 1.4 on, a local may not have a type with an explicit layout, which an aggregate's may be. */
static bool can_be_demoted(const Module *module, InstId value) {
    const Type *type = type_of(module, value);
    return can_be_constant(type) && (!is_aggregate(type) || module->version < SPIRV_VERSION(1, 4));
}

static bool can_demote_phis(const Module *module, BlockId block) {
    FOR_EACH_PHI (phi, module, block)
        if (!can_be_demoted(module, phi)) return false;
    return true;
}

/* A copy may stand before a branch that then stays in the iteration, where it runs on values that the header
 * would never have seen. */
static bool can_clear_header(const Module *module, BlockId header) {
    uint32_t count = 0;
    InstId branch = terminator_of(module, header);
    for (InstId id = first_after_phis(module, header); id != branch; id = next_inst(module, id))
        if (++count > MAX_HEADER_INSTS || !can_run_anywhere(module, id) || !can_be_demoted(module, id))
            return false;
    return true;
}

static bool fits(const Module *module, BlockId header) {
    return is_shaped_like_for(module, header) && counts_by_constants(module, header) &&
           (holds_only_step(module, header) || can_join_body(module, header)) &&
           can_demote_phis(module, header) && can_demote_phis(module, block_at(module, header)->merge) &&
           can_clear_header(module, header);
}

/* The header and the continue block */

static InstId build_step(Builder builder, BlockId header) {
    Module *module = builder.module;
    InstId counter = counter_of(module, header), step = step_of(module, header);
    /* SPIRV-Cross changes precision through a temporary. */
    build_as(&builder, step, AS_SAME_OPERATION);
    build_at_precision_of(&builder, counter);
    builder.location = inst_at(module, step)->location;
    return build_binary(&builder, opcode_of(module, step), type_id_of(module, step), counter,
                        stride_of(module, step, counter));
}

/* Its value may be shared, and computed anywhere. It gets a copy at the very end of the loop. */
static void renew_step(Module *module, BlockId header) {
    BlockId latch = continue_target_of(module, header);
    InstId shared = step_of(module, header);
    set_phi_input(module, counter_of(module, header), latch,
                  build_step(builder_before_terminator(module, latch), header));
    if (!use_count(module, shared)) remove_inst(module, shared);
}

static void isolate_step(Function *function, BlockId header) {
    Module *module = function->module;
    if (!holds_only_step(module, header))
        block_at(module, header)->continue_target = split_block(function, step_of(module, header));
}

static void isolate_test(Module *module, BlockId header) {
    InstId branch = terminator_of(module, header), own = copy_inst(module, test_of(module, header));
    BlockId body = body_of(module, header);
    insert_inst(module, own, header, branch);
    set_operand(module, branch, BRANCH_CONDITION, own);
    for (InstId id; (id = previous_inst(module, own)) && opcode_of(module, id) != OpPhi;) {
        if (use_count(module, id))
            move_inst(module, id, body, first_after_phis(module, body));
        else
            remove_inst(module, id);
    }
}

/* The stores for the next iteration need a place that no way out of the loop shares. */
static void separate_continues_from_exits(Function *function, BlockId header) {
    Module *module = function->module;
    BlockId latch = continue_target_of(module, header), merge = block_at(module, header)->merge;
    BlockVector shared = {0};
    FOR_EACH (BlockId, from, block_at(module, latch)->predecessors)
        if (has_edge(module, from, merge)) PUSH(module->scratch, shared, from);
    FOR_EACH (BlockId, from, shared) split_predecessors(function, latch, &from, 1);
}

/* Demotion */

/* At the header, the variable holds `held`: a value of the header, or one from before the loop. */
typedef struct Demotion {
    BlockId header;
    InstId held;
    InstId result; /* the phi of the merge block that the header gives `held` to, or NO_INST */
    InstId variable;
} Demotion;

static void store_at_end(Module *module, const Demotion *demotion, BlockId block, InstId value) {
    if (is_undef(module, value)) return;
    Builder builder = builder_before_terminator(module, block);
    build_store(&builder, demotion->variable, value);
}

static bool is_carried(const Module *module, const Demotion *demotion) {
    return block_of(module, demotion->held) == demotion->header;
}

static bool forks(const Module *module, BlockId block) {
    return block_at(module, block)->successors.count > 1;
}

/* A store stands before a branch, which may then stay in the iteration. If one that changes the variable
 * does, even the edges that pass on `held` have to store it. */
static bool is_clobbered(const Module *module, const Demotion *demotion) {
    const Block *loop = block_at(module, demotion->header);
    FOR_EACH (BlockId, from, block_at(module, loop->continue_target)->predecessors)
        if (is_carried(module, demotion) && forks(module, from)) return true;
    if (!demotion->result) return false;
    FOR_EACH (BlockId, from, block_at(module, loop->merge)->predecessors)
        if (forks(module, from) && phi_input(module, demotion->result, from_index) != demotion->held)
            return true;
    return false;
}

/* What a value will be in the header, computed at the end of the entry or of a block that continues. */
static InstId anticipate(Module *module, BlockId header, InstId value, BlockId from) {
    if (block_of(module, value) != header) return value;
    if (opcode_of(module, value) != OpPhi) {
        InstId copy = copy_inst(module, value);
        FOR_EACH_OPERAND (input, module, inst_at(module, value))
            set_operand(module, copy, input_position, anticipate(module, header, input, from));
        insert_inst(module, copy, from, terminator_of(module, from));
        return copy;
    }
    if (from == entry_of(module, header)) return phi_input_from(module, value, from);
    if (value == counter_of(module, header))
        return build_step(builder_before_terminator(module, from), header);
    BlockId latch = continue_target_of(module, header);
    InstId next = phi_input_from(module, value, latch);
    return block_of(module, next) == latch ? phi_input_from(module, next, from) : next;
}

static void add_stores(Module *module, const Demotion *demotion) {
    const Block *loop = block_at(module, demotion->header);
    BlockId entry = entry_of(module, demotion->header);
    InstId held = demotion->held;
    bool stores_always = is_clobbered(module, demotion);
    store_at_end(module, demotion, entry, anticipate(module, demotion->header, held, entry));
    FOR_EACH (BlockId, from, block_at(module, loop->continue_target)->predecessors) {
        InstId next = anticipate(module, demotion->header, held, from);
        if (stores_always || next != held) store_at_end(module, demotion, from, next);
    }
    if (!demotion->result) return;
    FOR_EACH (BlockId, from, block_at(module, loop->merge)->predecessors) {
        InstId value = phi_input(module, demotion->result, from_index);
        if (from != demotion->header && (stores_always || value != held))
            store_at_end(module, demotion, from, value);
    }
}

static InstId add_variable_for(Function *function, const Demotion *demotion) {
    Module *module = function->module;
    InstId variable = add_variable(function, type_id_of(module, demotion->held));
    inherit_decorations(module, variable, demotion->result ? demotion->result : demotion->held, AS_STORAGE);
    if (is_carried(module, demotion)) merge_precision(module, variable, demotion->held);
    return variable;
}

static InstId replace_by_load(Module *module, InstId phi, InstId variable, BlockId block) {
    Builder builder = builder_after_phis(module, block);
    build_as(&builder, phi, AS_CARRIER);
    build_at_precision_of(&builder, variable);
    InstId load = build_load(&builder, variable);
    replace_inst(module, phi, load);
    return load;
}

typedef VECTOR(Demotion) Demotions;

/* First those of the header's phis. A result shares the variable of the phi that it takes, if that is free.
 */
static Demotions list_demotions(Module *module, BlockId header, IdMap *positions) {
    Demotions demotions = {0};
    FOR_EACH_PHI (phi, module, header) {
        if (phi == counter_of(module, header)) continue;
        PUSH(module->scratch, demotions, ((Demotion){.header = header, .held = phi}));
        map_set(positions, phi, demotions.count);
    }
    FOR_EACH_PHI (result, module, block_at(module, header)->merge) {
        InstId held = phi_input_from(module, result, header);
        uint32_t position = block_of(module, held) == header ? map_get(positions, held) : 0;
        if (position && !demotions.items[position - 1].result)
            demotions.items[position - 1].result = result;
        else
            PUSH(module->scratch, demotions, ((Demotion){.header = header, .held = held, .result = result}));
    }
    return demotions;
}

static void replace_results(Function *function, Demotions *demotions) {
    Module *module = function->module;
    for (uint32_t i = 0; i < demotions->count; i++) {
        demotions->items[i].variable = add_variable_for(function, &demotions->items[i]);
        add_stores(module, &demotions->items[i]);
    }
    FOR_EACH (Demotion, each, *demotions)
        if (each.result) replace_by_load(module, each.result, each.variable, block_of(module, each.result));
}

static void replace_carried_phis(Module *module, BlockId header, Demotions demotions) {
    InstVector loads = {0};
    FOR_EACH (Demotion, each, demotions)
        if (opcode_of(module, each.held) == OpPhi && is_carried(module, &each) &&
            each.held != counter_of(module, header))
            PUSH(module->scratch, loads,
                 replace_by_load(module, each.held, each.variable, body_of(module, header)));
    FOR_EACH_PHI (phi, module, continue_target_of(module, header)) remove_inst(module, phi);
    FOR_EACH (InstId, load, loads)
        if (!use_count(module, load)) remove_inst(module, load);
}

static void reshape(Function *function, BlockId header, IdMap *positions) {
    Module *module = function->module;
    Demotions demotions = list_demotions(module, header, positions);
    isolate_step(function, header);
    if (demotions.count || body_of(module, header) == continue_target_of(module, header))
        separate_continues_from_exits(function, header);
    replace_results(function, &demotions);
    isolate_test(module, header);
    replace_carried_phis(module, header, demotions);
}

bool restore_for_loops(Function *function) {
    Module *module = function->module;
    if (!function->has_loops || !may_become_legacy_glsl(function)) return false;
    BlockVector headers = {0};
    FOR_EACH_BLOCK (block, function)
        if (is_loop_header(module, block) && fits(module, block)) PUSH(module->scratch, headers, block);
    FOR_EACH (BlockId, header, headers) renew_step(module, header);
    /* Then all that is used after a loop is a phi of its merge block. This needs the CFG as it is. */
    FOR_EACH (BlockId, header, headers) begin_loop_edit(function, header);
    IdMap *positions = new_map(module);
    FOR_EACH (BlockId, header, headers) reshape(function, header, positions);
    return headers.count;
}
