/* Leaves no OpUnreachable inside a loop, where some drivers crash on it.
 *
 *     while (c) { if (d) unreachable; }    ->    while (c) { if (d) break; }
 *
 * The new exit may bypass a value that is used after the loop, which then goes through a variable. Stubs take
 * their branches from update_cfg(), which Module.stubs_leave_loops tells to do the same. Invalidates the CFG.
 */
#include "ir/cfg/repair.h"
#include "pass/pass.h"

static bool is_unreachable_in_loop(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    return block->loop && !block->in_continue && terminator_opcode(module, id) == OpUnreachable;
}

bool break_at_unreachable(Function *function) {
    Module *module = function->module;
    bool has_any = false, has_reachable = false;
    FOR_EACH_BLOCK (block, function) {
        if (!is_unreachable_in_loop(module, block)) continue;
        has_any = true;
        has_reachable |= !block_at(module, block)->is_stub;
    }
    if (!has_any) return false;
    bool may_bypass = !has_reachable || can_add_loop_exits(function);
    if (!may_bypass)
        warn(module->context, "an OpUnreachable stays in a loop, whose values cannot pass another exit");
    module->stubs_leave_loops = true;
    FOR_EACH_BLOCK (id, function) {
        const Block *block = block_at(module, id);
        if (is_unreachable_in_loop(module, id) && (may_bypass || block->is_stub))
            set_branch(function, id, block_at(module, block->loop)->merge);
    }
    repair_dominance(function);
    return true;
}
