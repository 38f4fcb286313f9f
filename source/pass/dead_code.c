/* Removes what no effect depends on: values, variables that are only written, and whole selections.
 *
 *     x = a * b; if (x > 0) { t[i] = x; }    ->    nothing, where t is never read
 *
 * Everything is dead until something live needs it. A loop is always live, since it might not end.
 */
#include "ir/debug_hooks.h"
#include "pass/passes.h"

typedef struct Marker {
    Function *function;
    Module *module;
    IdMap *live, *live_constructs;
    IdMap *waiting; /* from a local variable to a store into it, and from each such store to the next */
    InstVector work;
    BlockVector construct_work;
} Marker;

enum { MAX_CHAIN_LINKS = 16 };

static void mark(Marker *marker, InstId id) {
    if (map_add(marker->live, id)) PUSH(marker->module->scratch, marker->work, id);
}

static void mark_construct(Marker *marker, BlockId header) {
    if (map_add(marker->live_constructs, header))
        PUSH(marker->module->scratch, marker->construct_work, header);
}

static void mark_ways_into(Marker *marker, BlockId block) {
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
        mark_ways_into(marker, header->merge);
        mark_ways_into(marker, header->continue_target);
        order = header->order + 1;
        end = block_at(module, header->merge)->order;
    }
    while (order < end) {
        const Block *block = block_at(module, marker->function->blocks.items[order]);
        if (!block->merge) mark(marker, block->last);
        order = block->merge ? block_at(module, block->merge)->order : order + 1;
    }
}

static void follow_inst(Marker *marker, InstId id) {
    const Module *module = marker->module;
    const Inst *inst = inst_at(module, id);
    if (!inst->block) {
        for (InstId store = map_get(marker->waiting, id); store; store = map_get(marker->waiting, store))
            mark(marker, store);
        return;
    }
    if (block_at(module, inst->block)->construct)
        mark_construct(marker, block_at(module, inst->block)->construct);
    if (inst->opcode == OpPhi) mark_ways_into(marker, inst->block);
    FOR_EACH_OPERAND (value, module, inst)
        if (block_of(module, value) || opcode_of(module, value) == OpVariable) mark(marker, value);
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

static void mark_effects(Marker *marker, BlockId id) {
    const Module *module = marker->module;
    const Block *block = block_at(module, id);
    if (block->continue_target) mark_construct(marker, id);
    if (!block->successors.count && !block->is_stub) mark(marker, block->last);
    for (InstId inst = block->first; inst != block->last; inst = inst_at(module, inst)->next) {
        if (!(effects_of(module, inst) & EFFECT_WRITES)) continue;
        InstId variable = opcode_of(module, inst) == OpStore ? local_target(module, inst) : NO_INST;
        if (!variable) {
            mark(marker, inst);
            continue;
        }
        map_set(marker->waiting, inst, map_get(marker->waiting, variable));
        map_set(marker->waiting, variable, inst);
    }
}

static bool sweep_block(Marker *marker, BlockId id) {
    Module *module = marker->module;
    const Block *block = block_at(module, id);
    bool changed = false;
    FOR_EACH_INST (inst, module, id) {
        if (inst == block->last || map_get(marker->live, inst)) continue;
        remove_inst(module, inst);
        changed = true;
    }
    if (!block->merge || map_get(marker->live_constructs, id)) return changed;
    BlockId merge = block->merge;
    set_construct(marker->function, id, NO_BLOCK, NO_BLOCK);
    set_branch(marker->function, id, merge);
    return true;
}

/* Most functions are one block of plain values. There, use counts tell all that marking would. */
static bool remove_unused_values(Module *module, BlockId block) {
    bool changed = false;
    FOR_EACH_INST_REVERSE (id, module, block) {
        if (use_count(module, id) || effects_of(module, id) & EFFECT_WRITES) continue;
        remove_inst(module, id);
        changed = true;
    }
    return changed;
}

bool remove_dead_code(Function *function) {
    Module *module = function->module;
    if (function->blocks.count == 1 && !function->variables.count && !module->has_debug_records)
        return remove_unused_values(module, entry_block(function));
    Marker marker = {function, module, new_map(module), new_map(module), new_map(module), {0}, {0}};
    RESERVE(module->scratch, marker.work, 64u);
    mark_construct(&marker, NO_BLOCK);
    FOR_EACH_BLOCK (block, function) mark_effects(&marker, block);
    while (marker.work.count || marker.construct_work.count) {
        if (marker.work.count)
            follow_inst(&marker, POP(marker.work));
        else
            follow_construct(&marker, POP(marker.construct_work));
    }
    if (module->has_debug_records) salvage_debug_values(function, marker.live);

    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        BlockId around = block_at(module, block)->construct;
        if (map_get(marker.live_constructs, around)) changed |= sweep_block(&marker, block);
    }
    update_cfg(function);
    FOR_EACH (InstId, variable, function->variables) {
        if (use_count(module, variable) || is_removed(module, variable)) continue;
        remove_inst(module, variable);
        changed = true;
    }
    forget_removed_variables(function);
    return changed;
}
