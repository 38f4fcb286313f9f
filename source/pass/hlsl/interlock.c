/* Makes one critical section of the many that DXC puts around each access to a rasterizer-ordered view. An
 * invocation must begin and end one exactly once.
 *
 *     if (c) { begin; a; end; } begin; b; end;    ->    begin; if (c) { a; } b; end;
 *
 * The section starts and ends in the outermost blocks around all of the old ones.
 *
 * Preserves the CFG.
 */
#include "analysis/module/call_graph.h"
#include "pass/pass.h"

static InstVector find_interlocks(Function *function) {
    Module *module = function->module;
    InstVector found = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode == OpBeginInvocationInterlockEXT || opcode == OpEndInvocationInterlockEXT)
                PUSH(module->scratch, found, id);
        }
    }
    return found;
}

/* The header of the outermost construct that may skip or repeat the block; NO_BLOCK if it runs once. */
static BlockId outermost_construct(const Module *module, BlockId block) {
    BlockId header = is_loop_header(module, block) ? block : NO_BLOCK;
    while ((block = block_at(module, block)->construct)) header = block;
    return header;
}

static Builder builder_ahead_of(Module *module, InstId first) {
    BlockId header = outermost_construct(module, block_of(module, first));
    if (!header) return builder_before(module, first);
    while (is_loop_header(module, header)) {
        header = block_at(module, header)->dominator;
        if (outermost_construct(module, header)) header = outermost_construct(module, header);
    }
    return builder_before_terminator(module, header);
}

static Builder builder_behind(Module *module, InstId last) {
    BlockId header = outermost_construct(module, block_of(module, last));
    if (!header) return builder_before(module, last);
    BlockId merge = block_at(module, header)->merge;
    /* A merge block that also heads the next loop would run the end again and again. */
    while (is_loop_header(module, merge)) merge = block_at(module, merge)->merge;
    return builder_after_phis(module, merge);
}

bool place_interlock(Function *function) {
    Module *module = function->module;
    InstVector interlocks = find_interlocks(function);
    if (!interlocks.count) return false;
    bool runs_once = interlocks.count == 2;
    FOR_EACH (InstId, id, interlocks) runs_once &= !outermost_construct(module, block_of(module, id));
    if (runs_once) return false;
    /* So that every path passes the end. */
    if (RUN_PASS(function, merge_returns)) interlocks = find_interlocks(function);
    if (!interlocks.count) return true;
    Builder ahead = builder_ahead_of(module, interlocks.items[0]),
            behind = builder_behind(module, LAST(interlocks));
    build(&ahead, &(InstForm){.opcode = OpBeginInvocationInterlockEXT});
    build(&behind, &(InstForm){.opcode = OpEndInvocationInterlockEXT});
    FOR_EACH (InstId, id, interlocks) remove_inst(module, id);
    return true;
}

/* ---- Across calls ---- */

enum { BEGINS = 1, ENDS = 2 };

static void surround_call(Module *module, InstId call, uint32_t interlocks) {
    Builder before = builder_before(module, call), after = builder_after(module, call);
    if (interlocks & BEGINS) build(&before, &(InstForm){.opcode = OpBeginInvocationInterlockEXT});
    if (interlocks & ENDS) build(&after, &(InstForm){.opcode = OpEndInvocationInterlockEXT});
}

/* Returns which kinds the function had. */
static uint32_t remove_interlocks(Function *function) {
    InstVector interlocks = find_interlocks(function);
    uint32_t kinds = 0;
    FOR_EACH (InstId, id, interlocks) {
        kinds |= opcode_of(function->module, id) == OpBeginInvocationInterlockEXT ? BEGINS : ENDS;
        remove_inst(function->module, id);
    }
    return kinds;
}

/* Where calls are not inlined, a callee's section first widens to the whole call. */
bool place_interlock_in_entry_points(Module *module) {
    CallGraph graph = build_call_graph(module);
    IdMap *removed = new_map(module);
    bool changed = false;
    FOR_EACH (Function *, function, graph.callees_first) {
        FOR_EACH (InstId, call, call_node(&graph, function)->calls)
            if (opcode_of(module, call) == OpFunctionCall)
                surround_call(module, call, map_get(removed, call_target(module, call)));
        if (call_node(&graph, function)->is_root) {
            changed |= RUN_PASS(function, place_interlock);
        } else {
            map_set(removed, function->declaration, remove_interlocks(function));
            changed |= map_get(removed, function->declaration) != 0;
        }
    }
    return changed;
}
