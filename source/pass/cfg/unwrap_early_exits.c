/* Turns early exits from a wrapper into plain if-else, which needs no wrapper. Inlined returns leave these.
 *
 *     switch (0) { default: if (c) { A; break; } B; }    ->    switch (0) { default: if (c) A; else B; }
 *
 * simplify_cfg() then dissolves the switch.
 *
 * A step of simplify_cfg(), and no pass of its own. Invalidates the CFG.
 */
#include "pass/cfg/unwrap_early_exits.h"
#include "pass/pass.h"

/* Each exit nests what follows it one level deeper, and needs phis of its own. */
enum { MAX_EXITS = 4 };

typedef struct Exits {
    BlockId selections[MAX_EXITS]; /* those that are left early, directly inside the wrapper, last first */
    uint32_t count;
} Exits;

/* Can what follows the selection become the end of the one arm that gets there? */
static bool can_take_in_the_rest(const Module *module, BlockId selection) {
    const Block *merge = block_at(module, block_at(module, selection)->merge);
    if (is_loop_header(module, selection) || is_switch_header(module, selection)) return false;
    uint32_t predecessors = 0;
    FOR_EACH (BlockId, predecessor, merge->predecessors) {
        if (block_at(module, predecessor)->order >= merge->order) continue;
        if (predecessors++ ||
            (predecessor != selection && block_at(module, predecessor)->successors.count > 1))
            return false;
    }
    return true;
}

static bool add_exit(const Module *module, Exits *exits, BlockId selection) {
    for (uint32_t i = 0; i < exits->count; i++)
        if (exits->selections[i] == selection) return true;
    if (exits->count == MAX_EXITS || !can_take_in_the_rest(module, selection)) return false;
    uint32_t place = exits->count++;
    for (;
         place && block_at(module, exits->selections[place - 1])->order < block_at(module, selection)->order;
         place--)
        exits->selections[place] = exits->selections[place - 1];
    exits->selections[place] = selection;
    return true;
}

static bool find_exits(const Function *function, BlockId wrapper, Exits *exits) {
    const Module *module = function->module;
    FOR_EACH (BlockId, predecessor, block_at(module, block_at(module, wrapper)->merge)->predecessors) {
        BlockId selection = construct_of_branch(module, predecessor);
        if (selection == wrapper) continue;
        if (block_at(module, selection)->construct != wrapper || !add_exit(module, exits, selection))
            return false;
    }
    if (!exits->count) return false;
    FOR_EACH_BLOCK_IN (block, function, wrapper)
        if (block_at(module, block)->depth + exits->count + 1 >= MAX_NESTING) return false;
    return true;
}

static void extend_selection(Function *function, BlockId selection, BlockId end) {
    Module *module = function->module;
    BlockVector inside = {0};
    FOR_EACH (BlockId, predecessor, block_at(module, end)->predecessors) {
        uint32_t order = block_at(module, predecessor)->order;
        bool is_new = !block_at(module, predecessor)->tree_size;
        if (is_new || order >= block_at(module, selection)->order) PUSH(module->scratch, inside, predecessor);
    }
    block_at(module, selection)->merge = split_predecessors(function, end, inside.items, inside.count);
}

bool unwrap_early_exits(Function *function) {
    const Module *module = function->module;
    bool changed = false;
    for (uint32_t order = 0, end = function->blocks.count; order < end; order++) {
        BlockId wrapper = function->blocks.items[order];
        const Block *header = block_at(module, wrapper);
        Exits exits = {0};
        if (!header->merge || header->successors.count != 1 || header->continue_target) continue;
        if (is_loop_header(module, header->merge) || !find_exits(function, wrapper, &exits)) continue;
        for (uint32_t i = 0; i < exits.count; i++)
            extend_selection(function, exits.selections[i], header->merge);
        order = block_at(module, header->merge)->order - 1;
        changed = true;
    }
    return changed;
}
