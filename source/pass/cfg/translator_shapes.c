/* Rebuilds the shapes that are valid, but that SPIRV-Cross cannot translate.
 *
 * It declares a value in the block that dominates its uses. If that lies inside a selection, and a use comes
 * after the merge block, the name is out of scope. So a merge block with several predecessors gets its own
 * header for its immediate dominator:
 *
 *     switch (s) { case 0: f(); default: g(); }    ->    switch (s) { case 0: f(); }
 *                                                        switch (0) { default: g(); }
 *
 * It first tries to write a loop as a `for`. If the test takes statements it skips the continue block and
 * starts over, but before that a call of the function looks at the stores there, and fails. So such a test is
 * parted from its branch, and is not tried. So is that of a loop whose continue block makes a struct or an
 * array, since in HLSL that takes an initializer list, which no clause of a `for` may hold. And so is
 * that of a loop whose continue block uses an image or a sampler that the body has loaded: the step is
 * written before the body, and such a value cannot be declared ahead.
 *
 * For GLSL ES 1.00 it writes a switch as a chain of ifs, and forgets to for a case that goes straight to the
 * merge block. Such a case gets an empty block.
 *
 * In GLSL ES it compares an unsigned selector with a signed literal, where a case that another falls into has
 * phis. Such a switch gets a signed selector.
 *
 * Runs last, since simplifying undoes it. Invalidates the CFG analyses.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/legacy_glsl.h"
#include "pass/cfg/translator_values.h"
#include "pass/pass.h"

/* Scopes */

static bool is_joined_from_within(const Module *module, BlockId header) {
    const Block *block = block_at(module, header);
    if (!block->merge || block->continue_target) return false;
    const Block *merge = block_at(module, block->merge);
    if (merge->predecessors.count < 2 || merge->dominator == header) return false;
    FOR_EACH (BlockId, from, merge->predecessors)
        if (block_at(module, from)->is_stub) return false;
    /* The translator knows of the switch that only wraps a region. */
    FOR_EACH (BlockId, successor, block->successors)
        if (successor != block->successors.items[0]) return true;
    return false;
}

static BlockId join_predecessors(Function *function, BlockId block) {
    const BlockVector *predecessors = &block_at(function->module, block)->predecessors;
    return split_predecessors(function, block, predecessors->items, predecessors->count);
}

/* The other arm never comes back, and this one has a branch that may leave early. That becomes a header. */
static void join_inside_arm(Function *function, BlockId header) {
    BlockId merge = block_at(function->module, header)->merge;
    BlockId fork = block_at(function->module, merge)->dominator;
    set_construct(function, fork, join_predecessors(function, merge), NO_BLOCK);
}

/* The case through which every way to the merge block leads. */
static BlockId common_case_of(const Module *module, BlockId header) {
    BlockId block = block_at(module, header)->merge;
    while (block_at(module, block)->dominator != header) block = block_at(module, block)->dominator;
    return block;
}

static bool falls_through(const Module *module, BlockId header, BlockId start) {
    FOR_EACH (BlockId, target, block_at(module, header)->successors) {
        if (target == start || !construct_holds(module, header, target)) continue;
        FOR_EACH (BlockId, from, block_at(module, target)->predecessors)
            if (dominates(module, start, from)) return true;
    }
    return false;
}

/* It can as well stand after the switch. */
static void move_common_case_out(Function *function, BlockId header) {
    Module *module = function->module;
    BlockId merge = block_at(module, header)->merge, last_case = common_case_of(module, header);
    BlockVector predecessors = {0};
    FOR_EACH (BlockId, from, block_at(module, last_case)->predecessors)
        if (!dominates(module, last_case, from)) PUSH(module->scratch, predecessors, from);
    BlockId wrapper = split_predecessors(function, last_case, predecessors.items, predecessors.count);
    block_at(module, header)->merge = wrapper;
    wrap_region(function, wrapper, merge, false);
}

static bool can_mend_scope(const Module *module, BlockId header) {
    if (is_switch_header(module, header))
        return !falls_through(module, header, common_case_of(module, header));
    BlockId fork = block_at(module, block_at(module, header)->merge)->dominator;
    return !block_at(module, fork)->merge && terminator_opcode(module, fork) == OpBranchConditional;
}

/* Outer constructs come first, and their edits leave the dominators inside them as they are. */
static bool mend_inner_joins(Function *function) {
    Module *module = function->module;
    BlockVector headers = {0};
    FOR_EACH_BLOCK (block, function)
        if (is_joined_from_within(module, block) && can_mend_scope(module, block))
            PUSH(module->scratch, headers, block);
    FOR_EACH (BlockId, header, headers) {
        if (is_switch_header(module, header))
            move_common_case_out(function, header);
        else
            join_inside_arm(function, header);
    }
    return headers.count;
}

/* Switches */

static bool has_empty_case(const Module *module, BlockId header) {
    const Block *block = block_at(module, header);
    return is_switch_header(module, header) && block->successors.items[0] != block->merge &&
           has_edge(module, header, block->merge);
}

static bool mend_selector(Module *module, BlockId header) {
    const Block *block = block_at(module, header);
    InstId branch = terminator_of(module, header), selector = branch_condition(module, branch);
    if (type_of(module, selector)->is_signed || type_of(module, selector)->width != 32) return false;
    FOR_EACH (BlockId, target, block->successors) {
        if (target == block->merge || !has_phis(module, target)) continue;
        Builder builder = builder_before(module, branch);
        set_operand(module, branch, BRANCH_CONDITION,
                    build_unary(&builder, OpBitcast, int_type(module, 32, true), selector));
        return true;
    }
    return false;
}

static bool mend_switches(Function *function) {
    Module *module = function->module;
    BlockVector headers = {0};
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        if (is_switch_header(module, block)) changed |= mend_selector(module, block);
        if (has_empty_case(module, block)) PUSH(module->scratch, headers, block);
    }
    if (!headers.count || !may_become_legacy_glsl(function)) return changed;
    FOR_EACH (BlockId, header, headers)
        split_predecessors(function, block_at(module, header)->merge, &header, 1);
    return true;
}

/* Loops */

static bool stores_through_chain(const Module *module, BlockId block) {
    FOR_EACH_INST (id, module, block) {
        Opcode opcode = opcode_of(module, id);
        if ((opcode == OpStore || opcode == OpCopyMemory) &&
            !is_variable(opcode_of(module, operand(module, id, 0))))
            return true;
    }
    return false;
}

/* The block whose branch would be the condition of a `for`, or NO_BLOCK. */
static BlockId top_test_of(const Module *module, BlockId header) {
    BlockId test = header;
    if (opcode_of(module, first_after_phis(module, header)) == OpBranch) {
        test = block_at(module, header)->successors.items[0];
        if (block_at(module, test)->merge || block_at(module, test)->is_continue_target) return NO_BLOCK;
    }
    bool may_leave = has_edge(module, test, block_at(module, header)->merge);
    return may_leave && terminator_opcode(module, test) == OpBranchConditional ? test : NO_BLOCK;
}

static bool is_one_expression(const Module *module, BlockId test) {
    InstId first = first_after_phis(module, test), branch = terminator_of(module, test);
    return first == branch || (next_inst(module, first) == branch && use_count(module, first) == 1 &&
                               first == branch_condition(module, branch));
}

static bool makes_delicate_value(const Module *module, BlockId block) {
    SCAN_INSTS (id, module, block)
        if (is_computed_address(module, id) ||
            (opcode_of(module, id) != OpPhi && is_aggregate(type_of(module, id))))
            return true;
    return false;
}

static bool uses_handle_of_body(const Module *module, BlockId header, BlockId step) {
    SCAN_INSTS (id, module, step) {
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
            BlockId home = block_of(module, value);
            if (type_of(module, value)->kind == TYPE_OPAQUE && home && home != step &&
                construct_holds(module, header, home))
                return true;
        }
    }
    return false;
}

static bool mend_loop(Function *function, BlockId header, bool is_called) {
    const Module *module = function->module;
    BlockId step = block_at(module, header)->continue_target;
    BlockId test = step && step != header ? top_test_of(module, header) : NO_BLOCK;
    if (!test) return false;
    if (!makes_delicate_value(module, step) && !uses_handle_of_body(module, header, step) &&
        !(is_called && stores_through_chain(module, step) && !is_one_expression(module, test)))
        return false;
    InstId branch = terminator_of(module, test);
    /* An empty header that leads straight to the test is tried too. */
    if (first_after_phis(module, header) == branch) split_block(function, branch);
    split_block(function, branch);
    return true;
}

bool avoid_untranslatable_shapes(Function *function) {
    Module *module = function->module;
    if (!module->is_structured || module->settings.is_for_driver) return false;
    if (function->blocks.count == 1) return mend_values(function);
    bool changed = mend_inner_joins(function);
    update_cfg(function);
    changed |= mend_values(function);
    changed |= mend_switches(function);
    if (!function->has_loops) return changed;
    update_cfg(function);
    bool is_called = use_count(module, function->declaration) ||
                     has_decoration(module, function->declaration, DecorationLinkageAttributes);
    FOR_EACH_BLOCK (block, function) changed |= mend_loop(function, block, is_called);
    return changed;
}
