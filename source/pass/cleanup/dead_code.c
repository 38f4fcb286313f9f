/* Removes what no effect depends on: values, variables that are only written, and whole selections. This is
 * aggressive dead code elimination (ADCE), with constructs for control dependence.
 *
 *     x = a * b; if (x > 0) { t[i] = x; }    ->    nothing, where t is never read
 *
 * Everything is dead until something live needs it. A loop is live since it might not end,
 * unless the user says that all do.
 *
 * One walk backwards meets most users before their operands, and so decides most instructions as it passes.
 * What it has given up for dead can still be revived: by a phi of a loop, a branch or a variable's load.
 *
 * Invalidates the CFG where it removes a selection.
 */
#include "ir/debug/debug_hooks.h"
#include "pass/pass.h"

/* An instruction in a block is UNDECIDED again when the pass ends. */
enum { UNDECIDED, NEEDED, GIVEN_UP };

typedef struct Marker {
    Function *function;
    Module *module;
    uint32_t passed;       /* the walk has been through the blocks from this order on */
    bool *live_constructs; /* by the header's order, plus one; 0 is the function itself */
    InstVector given_up, revived;
    IdMap *waiting; /* from a local variable to a store into it, and from each such store to the next */
    BlockVector construct_work;
} Marker;

enum { MAX_CHAIN_LINKS = 16 };

static void revive(Marker *marker, InstId id) {
    inst_at(marker->module, id)->liveness = UNDECIDED;
    PUSH(marker->module->scratch, marker->revived, id);
}

static void mark(Marker *marker, InstId id) {
    Inst *inst = inst_at(marker->module, id);
    if (inst->liveness == GIVEN_UP)
        revive(marker, id);
    else if (!inst->block || block_at(marker->module, inst->block)->order < marker->passed)
        inst->liveness = NEEDED;
}

static bool *liveness_of_construct(const Marker *marker, BlockId header) {
    return &marker->live_constructs[header ? block_at(marker->module, header)->order + 1 : 0];
}

static void mark_construct(Marker *marker, BlockId header) {
    if (*liveness_of_construct(marker, header)) return;
    *liveness_of_construct(marker, header) = true;
    PUSH(marker->module->scratch, marker->construct_work, header);
}

static void mark_branches_to(Marker *marker, BlockId block) {
    FOR_EACH (BlockId, predecessor, block_at(marker->module, block)->predecessors)
        mark_construct(marker, construct_of_branch(marker->module, predecessor));
}

/* A live construct needs the branches that lie directly in it, and the nested constructs that break out. */
static void follow_construct(Marker *marker, BlockId id) {
    const Module *module = marker->module;
    const Block *header = block_at(module, id);
    uint32_t order = 0, end = marker->function->blocks.count;
    if (id) {
        mark(marker, header->last);
        mark_branches_to(marker, header->merge);
        mark_branches_to(marker, header->continue_target);
        order = header->order + 1;
        end = block_at(module, header->merge)->order;
    }
    while (order < end) {
        const Block *block = block_at(module, marker->function->blocks.items[order]);
        if (!block->merge) mark(marker, block->last);
        order = block->merge ? block_at(module, block->merge)->order : order + 1;
    }
}

/* A loop's header is not inside its own construct, but what it holds runs in each iteration. */
static void mark_block(Marker *marker, BlockId id) {
    const Block *block = block_at(marker->module, id);
    mark_construct(marker, block->construct);
    if (block->continue_target) mark_construct(marker, id);
}

static void follow_inst(Marker *marker, InstId id) {
    const Module *module = marker->module;
    const Inst *inst = inst_at(module, id);
    if (!inst->block) {
        for (InstId store = map_get(marker->waiting, id); store; store = map_get(marker->waiting, store))
            mark(marker, store);
        return;
    }
    mark_block(marker, inst->block);
    if (inst->opcode == OpPhi) mark_branches_to(marker, inst->block);
    FOR_EACH_OPERAND (value, module, inst) mark(marker, value);
}

static void follow_all(Marker *marker) {
    while (marker->revived.count || marker->construct_work.count) {
        if (marker->revived.count)
            follow_inst(marker, POP(marker->revived));
        else
            follow_construct(marker, POP(marker->construct_work));
    }
}

/* The local variable that a plain store goes into, or NO_INST. */
static InstId local_target(const Module *module, InstId store) {
    InstId pointer = store_pointer(module, store);
    if (type_of(module, pointer)->storage != StorageClassFunction) return NO_INST;
    if (memory_access_mask(module, store) & MemoryAccessVolatileMask) return NO_INST;
    for (uint32_t links = 0; links < MAX_CHAIN_LINKS && is_access_chain(opcode_of(module, pointer)); links++)
        pointer = chain_base(module, pointer);
    return opcode_of(module, pointer) == OpVariable ? pointer : NO_INST;
}

static bool has_effect(Marker *marker, InstId id) {
    const Module *module = marker->module;
    if (!(effects_of(module, id) & EFFECT_WRITES)) return false;
    const Block *block = block_at(module, block_of(module, id));
    if (id == block->last) return !block->successors.count && !block->is_stub;
    InstId variable = opcode_of(module, id) == OpStore ? local_target(module, id) : NO_INST;
    if (!variable || inst_at(module, variable)->liveness == NEEDED) return true;
    map_set(marker->waiting, id, map_get(marker->waiting, variable));
    map_set(marker->waiting, variable, id);
    return false;
}

static void pass_block(Marker *marker, BlockId block_id) {
    Module *module = marker->module;
    const Block *block = block_at(module, block_id);
    bool is_live = false;
    SCAN_INSTS_REVERSE (id, module, block_id) {
        Inst *inst = inst_at(module, id);
        if (inst->liveness != NEEDED && !has_effect(marker, id)) {
            inst->liveness = GIVEN_UP;
            PUSH(module->scratch, marker->given_up, id);
        } else if (inst->opcode == OpPhi) {
            revive(marker, id); /* its inputs may lie on either side */
        } else {
            is_live = true;
            inst->liveness = UNDECIDED;
            FOR_EACH_OPERAND (value, module, inst) inst_at(module, value)->liveness = NEEDED;
        }
    }
    marker->passed = block->order;
    if (is_live) mark_block(marker, block_id);
}

/* The user's word does not count for a loop with no way out. */
static bool may_not_end(const Module *module, BlockId header) {
    return !module->settings.assume_loops_end || block_at(module, block_at(module, header)->merge)->is_stub;
}

static void find_dead_code(Marker *marker) {
    const Function *function = marker->function;
    Module *module = marker->module;
    FOR_EACH (InstId, variable, function->variables) inst_at(module, variable)->liveness = UNDECIDED;
    mark_construct(marker, NO_BLOCK);
    FOR_EACH_BLOCK_REVERSE (block, function) {
        /* Marked ahead, a loop's branches need no reviving. */
        BlockId loop = block_at(module, block)->loop;
        if (loop && may_not_end(module, loop)) mark_construct(marker, loop);
        follow_all(marker);
        pass_block(marker, block);
    }
    FOR_EACH (InstId, variable, function->variables) {
        if (inst_at(module, variable)->liveness == NEEDED)
            revive(marker, variable);
        else
            inst_at(module, variable)->liveness = GIVEN_UP;
    }
    follow_all(marker);
}

static void salvage_debug_info(const Marker *marker) {
    Module *module = marker->module;
    IdMap *live = new_map(module);
    FOR_EACH_BLOCK (block, marker->function)
        FOR_EACH_INST (id, module, block) map_set(live, id, inst_at(module, id)->liveness != GIVEN_UP);
    salvage_debug_values(marker->function, live);
}

/* The blocks inside a dead construct become unreachable, and go with all that is in them. */
static bool remove_what_is_given_up(const Marker *marker) {
    Module *module = marker->module;
    bool changed = false;
    for (uint32_t i = marker->given_up.count; i--;) {
        InstId id = marker->given_up.items[i];
        Inst *inst = inst_at(module, id);
        if (inst->liveness != GIVEN_UP) continue;
        inst->liveness = UNDECIDED;
        BlockId block_id = inst->block, merge = block_at(module, block_id)->merge;
        if (!*liveness_of_construct(marker, block_at(module, block_id)->construct)) continue;
        if (id != terminator_of(module, block_id)) {
            remove_inst(module, id);
            changed = true;
        } else if (merge && !*liveness_of_construct(marker, block_id)) {
            set_construct(marker->function, block_id, NO_BLOCK, NO_BLOCK);
            set_branch(marker->function, block_id, merge);
            changed = true;
        }
    }
    return changed;
}

static bool remove_unused_values(Module *module, BlockId block) {
    bool changed = false;
    SCAN_INSTS_REVERSE (id, module, block) {
        if (use_count(module, id) || effects_of(module, id) & EFFECT_WRITES) continue;
        remove_inst(module, id);
        changed = true;
    }
    return changed;
}

static bool remove_unused_locals(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH (InstId, variable, function->variables) {
        if (use_count(module, variable) || is_removed(module, variable)) continue;
        remove_inst(module, variable);
        changed = true;
    }
    forget_removed_variables(function);
    return changed;
}

bool remove_dead_code(Function *function) {
    Module *module = function->module;
    /* Most functions are one block of plain values. There, use counts tell all that marking would. */
    if (function->blocks.count == 1 && !function->variables.count && !module->has_debug_records)
        return remove_unused_values(module, entry_block(function));
    Marker marker = {function, module, function->blocks.count,
                     NEW_ZEROED(module->scratch, bool, function->blocks.count + 1),
                     .waiting = new_map(module)};
    RESERVE(module->scratch, marker.given_up, 64u);
    RESERVE(module->scratch, marker.revived, 32u);
    RESERVE(module->scratch, marker.construct_work, 16u);
    find_dead_code(&marker);
    if (module->has_debug_records) salvage_debug_info(&marker);
    bool changed = remove_what_is_given_up(&marker);
    update_cfg(function);
    return remove_unused_locals(function) || changed;
}
