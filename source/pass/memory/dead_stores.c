/* Removes stores that nothing can read. This is dead store elimination (DSE).
 *
 *     a[i] = x; if (c) a[i] = y; else a[i] = z;    ->    if (c) a[i] = y; else a[i] = z;
 *
 * A store is dead if every path overwrites it before anything may read it, or if its variable has no later
 * load that could see it. The memory reducer drops the stores of what is already there.
 *
 * Needs aliases, and preserves them and the CFG.
 */
#include "analysis/memory/alias_roots.h"
#include "analysis/memory/pointer_uses.h"
#include "pass/pass.h"

enum { MAX_PENDING = 12, MAX_LOADS_COMPARED = 32, LOOP_SCAN_BUDGET = 1 << 14 };

/* What is sure to be written before it is read, from some point on. */
typedef struct Pending {
    const Access *items[MAX_PENDING];
    uint32_t count;
} Pending;

/* Overwritten stores */

static bool is_covered(Aliases *aliases, const Pending *pending, const Access *access) {
    for (uint32_t i = 0; i < pending->count; i++) {
        if (pending->items[i]->root != access->root) continue;
        Overlap overlap = overlap_of(aliases, pending->items[i], access);
        if (overlap == OVERLAP_SAME || overlap == OVERLAP_HOLDS) return true;
    }
    return false;
}

static void note_reads(Aliases *aliases, Pending *pending, InstId id) {
    const Module *module = aliases->module;
    uint32_t regions = 0;
    for (uint32_t i = 0; i < pending->count; i++) regions |= pending->items[i]->regions;
    if (opcode_of(module, id) == OpLoad &&
        !(regions_of_storage(type_of(module, load_pointer(module, id))->storage) & regions))
        return;
    Access read;
    find_reads(aliases, id, &read);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pending->count; i++)
        if (overlap_of(aliases, &read, pending->items[i]) == OVERLAP_NONE)
            pending->items[kept++] = pending->items[i];
    pending->count = kept;
}

/* Is it a store that may make those before it visible to others? */
static bool may_publish(Aliases *aliases, InstId id) {
    if (opcode_of(aliases->module, id) != OpStore) return false;
    Access access;
    find_access(aliases, store_pointer(aliases->module, id), &access);
    return !is_plain_access(aliases->module, id, &access);
}

static bool is_defined_before(const Module *module, InstId value, const Block *block) {
    return !block_of(module, value) || block_at(module, block_of(module, value))->order < block->order;
}

static bool is_same_in_each_iteration(const Module *module, const Access *access, const Block *header) {
    for (uint32_t i = 0; i < access->length; i++)
        if (!is_defined_before(module, access->path[i].base, header)) return false;
    return is_defined_before(module, access->root, header);
}

/* What is pending after a loop is pending all through it, if the loop has no other way out and cannot read
 * it.
 */
static Pending pending_at_back_edge(Aliases *aliases, const Pending *at_start, BlockId id, uint32_t *budget) {
    const Module *module = aliases->module;
    const Block *header = block_at(module, id);
    Pending pending = {.count = 0};
    if (!module->is_structured) return pending;
    const Pending *after = &at_start[block_at(module, header->merge)->order];
    for (uint32_t i = 0; i < after->count; i++)
        if (is_same_in_each_iteration(module, after->items[i], header))
            pending.items[pending.count++] = after->items[i];
    FOR_EACH_BLOCK_IN (block, aliases->function, id) {
        FOR_EACH_INST (inst, module, block) {
            if (!pending.count || !*budget || !block_at(module, block)->successors.count ||
                may_publish(aliases, inst))
                return (Pending){.count = 0};
            --*budget;
            if (opcode_effects(opcode_of(module, inst)) & EFFECT_READS) note_reads(aliases, &pending, inst);
        }
    }
    return pending;
}

static Pending pending_at_end(Aliases *aliases, const Pending *at_start, BlockId id, uint32_t *budget) {
    const Block *block = block_at(aliases->module, id);
    Pending pending = {.count = 0};
    FOR_EACH (BlockId, successor, block->successors) {
        uint32_t order = block_at(aliases->module, successor)->order, kept = 0;
        if (order <= block->order) return pending_at_back_edge(aliases, at_start, successor, budget);
        if (!successor_index) {
            pending = at_start[order];
            continue;
        }
        for (uint32_t i = 0; i < pending.count; i++)
            if (is_covered(aliases, &at_start[order], pending.items[i]))
                pending.items[kept++] = pending.items[i];
        pending.count = kept;
    }
    return pending;
}

/* Is each lane or member of what is stored overwritten by itself? */
static bool is_covered_in_parts(Aliases *aliases, const Pending *pending, const Access *access,
                                InstId store) {
    uint32_t count = type_of(aliases->module, store_value(aliases->module, store))->length;
    if (!count || count > pending->count || access->length == MAX_PATH_STEPS) return false;
    Access part;
    extend_access(access, &part);
    for (uint32_t i = 0; i < count; i++) {
        part.path[access->length] = (PathStep){.offset = (int32_t)i};
        if (!is_covered(aliases, pending, &part)) return false;
    }
    return true;
}

static bool is_overwritten(Aliases *aliases, Pending *pending, InstId store) {
    const Access *access = keep_access(aliases, store_pointer(aliases->module, store));
    if (!is_plain_access(aliases->module, store, access)) {
        /* It may publish what was stored before it. */
        pending->count = 0;
        return false;
    }
    if (is_covered(aliases, pending, access) || is_covered_in_parts(aliases, pending, access, store))
        return true;
    if (pending->count == MAX_PENDING)
        memmove(pending->items, pending->items + 1, --pending->count * sizeof(const Access *));
    pending->items[pending->count++] = access;
    return false;
}

static bool remove_overwritten_stores(Aliases *aliases) {
    Module *module = aliases->module;
    Pending *at_start = NEW_ARRAY(module->scratch, Pending, aliases->function->blocks.count);
    uint32_t budget = LOOP_SCAN_BUDGET;
    bool changed = false;
    FOR_EACH_BLOCK_REVERSE (block, aliases->function) {
        Pending pending = pending_at_end(aliases, at_start, block, &budget);
        FOR_EACH_INST_REVERSE (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode != OpStore) {
                if (pending.count && opcode_effects(opcode) & EFFECT_READS) note_reads(aliases, &pending, id);
            } else if (is_overwritten(aliases, &pending, id)) {
                remove_inst(module, id);
                changed = true;
            }
        }
        at_start[block_at(module, block)->order] = pending;
    }
    return changed;
}

/* Unread stores */

static BlockId outermost_loop(const Module *module, BlockId block) {
    BlockId loop = NO_BLOCK;
    for (; block_at(module, block)->loop; block = block_at(module, loop)->construct)
        loop = block_at(module, block)->loop;
    return loop;
}

/* Only its constant indexes are the same in every iteration. */
static void find_fixed_part(Aliases *aliases, InstId pointer, Access *access) {
    find_access(aliases, pointer, access);
    uint8_t length = 0;
    while (length < access->length && !access->path[length].base) length++;
    access->length = length;
}

static bool is_read_later(Aliases *aliases, const RootUses *uses, Use store) {
    const Module *module = aliases->module;
    if (!uses->loads.count) return false;
    if (variable_storage(module, uses->root) != StorageClassFunction) return true;
    BlockId loop = outermost_loop(module, block_of(module, store.inst));
    Access written;
    find_fixed_part(aliases, store_pointer(module, store.inst), &written);
    for (uint32_t i = uses->loads.count; i--;) {
        Use load = uses->loads.items[i];
        if (load.position < store.position &&
            !(loop && construct_holds(module, loop, block_of(module, load.inst))))
            break;
        if (uses->loads.count - i > MAX_LOADS_COMPARED || may_read(aliases, load.inst, &written)) return true;
    }
    return false;
}

static bool remove_unread_stores(Aliases *aliases, uint32_t regions) {
    RootUsesVector all = find_variable_uses(aliases, regions);
    bool changed = false;
    FOR_EACH (RootUses, uses, all) {
        FOR_EACH (Use, store, uses.stores) {
            if (is_read_later(aliases, &uses, store)) continue;
            remove_inst(aliases->module, store.inst);
            changed = true;
        }
    }
    return changed;
}

typedef struct StoreSummary {
    uint32_t regions;
    bool repeats_a_root;
} StoreSummary;

static StoreSummary summarize_stores(const Function *function) {
    Module *module = function->module;
    StoreSummary summary = {0};
    IdMap *roots = new_map(module);
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            if (opcode_of(module, id) != OpStore) continue;
            summary.regions |= regions_of_storage(type_of(module, store_pointer(module, id))->storage);
            summary.repeats_a_root |= !map_add(roots, root_of(module, store_pointer(module, id)));
        }
    }
    return summary;
}

bool remove_dead_stores(Function *function) {
    StoreSummary summary = summarize_stores(function);
    uint32_t regions = summary.regions & (REGION_LOCAL | REGION_PRIVATE | REGION_SHARED);
    Aliases aliases = new_aliases(function);
    bool changed = summary.repeats_a_root && remove_overwritten_stores(&aliases);
    return (regions && remove_unread_stores(&aliases, regions)) || changed;
}
