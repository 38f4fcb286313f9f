/* Gives a function one return, outside all constructs, so that it can be inlined. This is return unification.
 *
 *     for (...) { if (c) return a; }          switch (0) { default:
 *     return b;                         ->        for (...) { if (c) { result = a; done = true; break; } }
 *                                                 if (done) break;
 *                                                 result = b; }
 *                                             return result;
 *
 * A branch may only leave the nearest loop, so a return leaves loops one at a time, with a flag. Where it has
 * to get past a switch, the wrapper is a loop that runs once, which costs drivers less than a flag. The
 * result and the flag are variables, for promote_variables() to dissolve.
 *
 * Needs structured control flow. Invalidates the CFG.
 */
#include "ir/cfg/repair.h"
#include "pass/calls/inline.h"
#include "pass/pass.h"

typedef struct Merger {
    Function *function;
    BlockId exit;
    InstId result, flag;
    IdMap *checks; /* from a loop that a return leaves, to the block that tests the flag */
} Merger;

static bool can_merge_returns(const Function *function, bool has_deep_return) {
    const Module *module = function->module;
    const Type *result = type_of(module, function->declaration);
    if (result->kind != TYPE_VOID && !can_enter_phi(result) && !module->has_illegal_values) return false;
    FOR_EACH_BLOCK (block, function)
        if (block_at(module, block)->depth + 1 >= MAX_NESTING) return false;
    return !has_deep_return || can_add_loop_exits(function);
}

/* Gives a loop a new merge block, to test the flag in. */
static BlockId add_check(Merger *merger, BlockId header) {
    Module *module = merger->function->module;
    BlockId merge = block_at(module, header)->merge;
    BlockVector inside = {0};
    FOR_EACH (BlockId, predecessor, block_at(module, merge)->predecessors)
        if (block_at(module, predecessor)->order < block_at(module, merge)->order)
            PUSH(module->scratch, inside, predecessor);
    BlockId check = split_predecessors(merger->function, merge, inside.items, inside.count);
    map_set(merger->checks, header, check);
    return check;
}

/* Where a returning invocation goes next, from directly inside this loop, or inside none. */
static BlockId exit_target(Merger *merger, BlockId loop) {
    if (!loop) return merger->exit;
    BlockId check = map_get(merger->checks, loop);
    return check ? check : add_check(merger, loop);
}

static void redirect_return(Merger *merger, BlockId block) {
    Module *module = merger->function->module;
    Builder builder = builder_before_terminator(module, block);
    BlockId loop = block_at(module, block)->loop;
    if (merger->result) build_store(&builder, merger->result, returned_value(module, builder.before));
    if (loop) build_store(&builder, merger->flag, make_bool(module, true));
    set_branch(merger->function, block, exit_target(merger, loop));
}

static void finish_check(Merger *merger, BlockId header, BlockId check) {
    Module *module = merger->function->module;
    Block *construct = block_at(module, header);
    BlockId onward = exit_target(merger, block_at(module, construct->construct)->loop);
    if (block_at(module, construct->merge)->is_stub) {
        set_branch(merger->function, check, onward);
    } else {
        Builder builder = builder_before_terminator(module, check);
        set_conditional(merger->function, check, build_load(&builder, merger->flag), onward,
                        construct->merge);
    }
    construct->merge = check;
}

static void add_exit(Merger *merger) {
    Function *function = merger->function;
    Module *module = function->module;
    merger->exit = add_block(function);
    set_exit(function, merger->exit, OpReturn, NO_INST);
    if (type_of(module, function->declaration)->kind == TYPE_VOID) return;
    merger->result = add_variable(function, type_id_of(module, function->declaration));
    inherit_decorations(module, merger->result, function->declaration, AS_STORAGE);
    Builder builder = builder_before_terminator(module, merger->exit);
    build_as(&builder, merger->result, AS_STORAGE);
    set_exit(function, merger->exit, OpReturnValue, build_load(&builder, merger->result));
}

static bool returns_past_a_switch(const Function *function) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        if (!ends_in_return(module, block)) continue;
        for (BlockId header = block; header; header = block_at(module, header)->construct)
            if (is_switch_header(module, header) && !block_at(module, header)->loop) return true;
    }
    return false;
}

static void funnel_returns(Function *function, bool has_deep_return) {
    Module *module = function->module;
    uint32_t block_count = function->blocks.count;
    Merger merger = {.function = function, .checks = new_map(module)};
    bool as_loop = module->is_structured && returns_past_a_switch(function);
    add_exit(&merger);
    if (has_deep_return) merger.flag = add_variable(function, bool_type(module));
    /* Backwards, so that a construct is finished after all that is inside it. */
    for (uint32_t i = block_count; i--;) {
        BlockId block = function->blocks.items[i], check = map_get(merger.checks, block);
        if (check)
            finish_check(&merger, block, check);
        else if (ends_in_return(module, block))
            redirect_return(&merger, block);
    }
    BlockId entry = entry_block(function);
    split_block(function, block_at(module, entry)->first);
    BlockId header = as_loop ? split_block(function, terminator_of(module, entry)) : entry;
    if (module->is_structured) wrap_region(function, header, merger.exit, as_loop);
    if (!has_deep_return) return;
    Builder builder = builder_before_terminator(module, entry);
    build_store(&builder, merger.flag, make_bool(module, false));
    repair_dominance(function);
}

static bool holds_aggregate_from(const Function *function, uint32_t first_variable) {
    const Module *module = function->module;
    for (uint32_t i = first_variable; i < function->variables.count; i++)
        if (is_aggregate(type_at(module, pointee_of(module, function->variables.items[i])))) return true;
    return false;
}

bool has_single_return(const Function *function) {
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function)
        if (ends_in_return(function->module, block) &&
            (count++ || block_at(function->module, block)->construct))
            return false;
    return true;
}

bool merge_returns(Function *function) {
    if (has_single_return(function)) return false;
    bool has_deep_return = false;
    FOR_EACH_BLOCK (block, function)
        has_deep_return |= ends_in_return(function->module, block) && block_at(function->module, block)->loop;
    if (!can_merge_returns(function, has_deep_return)) return false;
    uint32_t known_variables = function->variables.count;
    funnel_returns(function, has_deep_return);
    /* Vulkan forbids an explicit layout in a function's variable, and no other promotion need follow. */
    if (holds_aggregate_from(function, known_variables)) {
        update_cfg(function);
        promote_variables(function);
    }
    return true;
}
