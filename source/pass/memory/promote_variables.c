/* Turns local variables into SSA values. This is mem2reg: SSA construction after Cytron et al.
 *
 *     v.x = a;                v1 = insert(a, undef, 0);
 *     if (c) v = b;     ->    v2 = phi(v1, b);
 *     use(v.y);               use(extract(v2, 1));
 *
 * Finding. One walk collects the loads, stores and access chains of each variable. Use counts are exact, so a
 * variable whose uses have all been seen is used in no other way, and can be promoted. A chain may have
 * constant indexes, and may end in one lane of a vector that is chosen at run time. A struct or array whose
 * parts are stored is left to split_aggregates(), since a chain of inserts would hide its members.
 *
 * Placing. Phis go on the iterated dominance frontier of the blocks that store. There is no liveness
 * analysis. Instead, if the first access writes the whole variable and dominates all others, no phi is placed
 * outside what that block dominates. That covers a variable which is declared inside a loop or a branch, and
 * dead code removal takes the few idle phis that are left.
 *
 * Renaming. One walk of the dominator tree, in preorder, keeps the current value of all variables at once,
 * with an undo log for leaving a subtree. A load becomes that value or an extract of it, and a store sets it
 * to the stored value or to an insert.
 *
 * Phi inputs have a budget, past which variables stay in memory. Preserves the CFG.
 */
#include "analysis/frontiers.h"
#include "analysis/memory/dynamic_access.h"
#include "ir/debug/debug_hooks.h"
#include "pass/pass.h"

enum { MAX_PATH = 8, PHI_INPUTS_AT_LEAST = 1 << 18, PHI_INPUTS_PER_ACCESS = 32 };

typedef struct Local {
    InstId variable;
    InstId value;         /* while renaming; NO_INST for undefined */
    uint32_t unexplained; /* uses of its pointers that are not plain loads, stores and paths */
    BlockId scope;        /* a block that writes it whole before any other access can run, or NO_BLOCK */
    BlockVector stores;
    bool is_accessed, is_indexed, is_partly_stored, is_promoted;
} Local;

typedef struct Use {
    Local *local;
    InstId access;
} Use;

typedef struct Join {
    Local *local;
    InstId phi;
} Join;

typedef struct Edge {
    BlockId target;
    uint32_t position;
} Edge;

typedef struct Site {
    VECTOR(Join) joins;
    VECTOR(Edge) edges;    /* from this block, to blocks that have joins */
    uint32_t first_access; /* its accesses run up to those of the next block */
} Site;

typedef struct Undo {
    Local *local;
    InstId value;
    BlockId block;
} Undo;

/* The constant indexes from a variable to a part of it, and then perhaps a lane that is chosen at run time.
 */
typedef struct Path {
    uint32_t indexes[MAX_PATH];
    uint32_t start; /* the indexes fill the end of the array */
    InstId lane;
} Path;

typedef struct Chain {
    InstId pointer;
    Path path;
} Chain;

typedef struct Promoter {
    Function *function;
    Module *module;
    VECTOR(Local) locals;
    IdMap *positions; /* from each pointer into a local to the local's position, plus one */
    IdMap *chain_positions;
    VECTOR(Use) accesses;
    VECTOR(Chain) chains;
    Site *sites; /* by block order */
    VECTOR(Undo) undo;
    DebugVariables *debug;
    bool has_split_copies; /* an OpCopyMemory has become a load and a store */
} Promoter;

static Local *local_at(const Promoter *promoter, InstId pointer) {
    uint32_t position = map_get(promoter->positions, pointer);
    return position ? &promoter->locals.items[position - 1] : NULL;
}

static bool trace_path(const Module *module, InstId pointer, Path *path) {
    *path = (Path){.start = MAX_PATH};
    for (uint32_t links = 0; opcode_of(module, pointer) != OpVariable;
         pointer = chain_base(module, pointer)) {
        if (++links > MAX_PATH) return false;
        for (uint32_t i = chain_index_count(module, pointer); i--;) {
            uint64_t bits;
            if (scalar_constant(module, chain_index(module, pointer, i), &bits)) {
                if (!path->start || bits > INT32_MAX) return false;
                path->indexes[--path->start] = (uint32_t)bits;
            } else {
                if (path->lane || path->start != MAX_PATH) return false;
                path->lane = chain_index(module, pointer, i);
            }
        }
    }
    return true;
}

/* As it was found: a lane stays one even if renaming has made it a constant, which may lie outside the
 * vector. */
static Path path_of(const Promoter *promoter, InstId chain) {
    const Chain *found = &promoter->chains.items[map_get(promoter->chain_positions, chain)];
    ASSERT(promoter->module, found->pointer == chain);
    Path path = found->path;
    path.lane = resolve(promoter->module, path.lane);
    return path;
}

static bool is_path_within(const Module *module, const Path *path, TypeId type) {
    for (uint32_t i = path->start; i < MAX_PATH; i++) {
        if (path->indexes[i] >= type_at(module, type)->length) return false;
        type = member_type(module, type, path->indexes[i]);
    }
    return !path->lane || type_at(module, type)->kind == TYPE_VECTOR;
}

static void note_chain(Promoter *promoter, InstId chain) {
    Module *module = promoter->module;
    Local *local = local_at(promoter, chain_base(module, chain));
    if (!local) return;
    Path path;
    if (!trace_path(module, chain, &path) ||
        !is_path_within(module, &path, pointee_of(module, local->variable))) {
        note_dynamic_access(module, chain);
        return;
    }
    map_set(promoter->positions, chain, map_get(promoter->positions, local->variable));
    map_set(promoter->chain_positions, chain, promoter->chains.count);
    PUSH(module->scratch, promoter->chains, ((Chain){chain, path}));
    local->unexplained += use_count(module, chain) - 1;
    local->is_indexed = true;
}

static ALWAYS_INLINE void note_access(Promoter *promoter, InstId id, BlockId block) {
    Module *module = promoter->module;
    InstId pointer = accessed_pointer(module, id);
    Local *local = local_at(promoter, pointer);
    if (!local || memory_access_mask(module, id) & MemoryAccessVolatileMask) return;
    PUSH(module->scratch, promoter->accesses, ((Use){local, id}));
    local->unexplained--;
    bool is_store = opcode_of(module, id) == OpStore;
    if (!local->is_accessed)
        local->scope = is_store && pointer == local->variable ? block : NO_BLOCK;
    else if (local->scope && !dominates(module, local->scope, block))
        local->scope = NO_BLOCK;
    local->is_accessed = true;
    if (!is_store) return;
    local->is_partly_stored |= pointer != local->variable;
    if (promoter->function->blocks.count > 1 && (!local->stores.count || LAST(local->stores) != block))
        PUSH(module->scratch, local->stores, block);
}

static void note_copy(Promoter *promoter, InstId copy, BlockId block) {
    Module *module = promoter->module;
    InstId target = copy_target(module, copy), source = copy_source(module, copy);
    if (inst_at(module, copy)->literal_count || pointee_of(module, target) != pointee_of(module, source))
        return;
    if (!local_at(promoter, target) && !local_at(promoter, source)) return;
    Builder builder = builder_before(module, copy);
    InstId load = build_load(&builder, source);
    rewrite_inst(module, copy, &(InstForm){OpStore, NO_TYPE, (InstId[]){target, load}, 2, NULL, 0});
    promoter->has_split_copies = true;
    note_access(promoter, load, block);
    note_access(promoter, copy, block);
}

static void find_accesses(Promoter *promoter) {
    Module *module = promoter->module;
    FOR_EACH_BLOCK (block, promoter->function) {
        promoter->sites[block_index].first_access = promoter->accesses.count;
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode == OpLoad || opcode == OpStore)
                note_access(promoter, id, block);
            else if (is_access_chain(opcode))
                note_chain(promoter, id);
            else if (opcode == OpCopyMemory)
                note_copy(promoter, id, block);
        }
    }
    promoter->sites[promoter->function->blocks.count].first_access = promoter->accesses.count;
}

static void add_join(Promoter *promoter, Local *local, BlockId id) {
    Module *module = promoter->module;
    const Block *block = block_at(module, id);
    Site *site = &promoter->sites[block->order];
    if (!site->joins.count)
        FOR_EACH (BlockId, predecessor, block->predecessors)
            PUSH(module->scratch, promoter->sites[block_at(module, predecessor)->order].edges,
                 ((Edge){id, predecessor_index}));
    InstId phi = add_phi(module, id, pointee_of(module, local->variable), NULL);
    inherit_decorations(module, phi, local->variable, AS_STORAGE);
    inst_at(module, phi)->source_id = inst_at(module, local->variable)->source_id;
    PUSH(module->scratch, site->joins, ((Join){local, phi}));
}

/* HLSL that is to be legalized is illegal already, and folding has to see through its choices of resource. */
static bool may_enter_phi(const Module *module, const Type *type) {
    return can_enter_phi(type) || (module->has_illegal_values && type->holds & HOLDS_HANDLE);
}

static bool is_promotable(const Module *module, const Local *local) {
    if (local->unexplained) return false;
    const Type *type = type_at(module, pointee_of(module, local->variable));
    if (is_aggregate(type) && local->is_partly_stored) return false;
    /* What cannot enter a phi cannot be undefined either. */
    return may_enter_phi(module, type) || ((local->scope || local->value) && !local->is_partly_stored);
}

/* A phi of a whole aggregate would hide its members from the reducers. */
static bool may_join(const Module *module, const Local *local) {
    const Type *type = type_at(module, pointee_of(module, local->variable));
    return may_enter_phi(module, type) && !(is_aggregate(type) && local->is_indexed);
}

static bool place_phis(Promoter *promoter) {
    Module *module = promoter->module;
    Frontiers frontiers = {0};
    bool any = false;
    /* Many variables that meet where many edges do would need inputs for the product of the two. */
    int64_t inputs_left = PHI_INPUTS_AT_LEAST + (int64_t)PHI_INPUTS_PER_ACCESS * promoter->accesses.count;
    for (uint32_t i = 0; i < promoter->locals.count; i++) {
        Local *local = &promoter->locals.items[i];
        if (!is_promotable(module, local)) continue;
        if (local->stores.count > (local->scope ? 1u : 0u)) {
            if (inputs_left < 0) continue;
            if (!frontiers.module) frontiers = find_frontiers(promoter->function);
            const BlockVector *joins = find_joins(&frontiers, &local->stores, local->scope);
            if (joins->count && !may_join(module, local)) continue;
            FOR_EACH (BlockId, join, *joins) {
                add_join(promoter, local, join);
                inputs_left -= block_at(module, join)->predecessors.count;
            }
        }
        any = local->is_promoted = true;
    }
    return any;
}

static InstId value_of(Module *module, const Local *local) {
    return local->value ? resolve(module, local->value)
                        : make_undef(module, pointee_of(module, local->variable));
}

static void assign(Promoter *promoter, Local *local, InstId value, InstId before) {
    BlockId block = block_of(promoter->module, before);
    if (block != entry_block(promoter->function))
        PUSH(promoter->module->scratch, promoter->undo, ((Undo){local, local->value, block}));
    local->value = value;
    if (promoter->debug) note_variable_value(promoter->debug, local->variable, value, before);
}

static void rename_load(const Promoter *promoter, InstId load, const Local *local) {
    Module *module = promoter->module;
    InstId value = value_of(module, local);
    TypeId type = type_id_of(module, load);
    Path path = {.start = MAX_PATH};
    if (load_pointer(module, load) != local->variable) path = path_of(promoter, load_pointer(module, load));
    if (path.lane) {
        Builder builder = builder_before(module, load);
        InstId operands[] = {build_extract(&builder, value, path.indexes + path.start, MAX_PATH - path.start),
                             path.lane};
        rewrite_inst(module, load, &(InstForm){OpVectorExtractDynamic, type, operands, 2, NULL, 0});
    } else if (path.start != MAX_PATH) {
        rewrite_inst(module, load,
                     &(InstForm){OpCompositeExtract, type, &value, 1, path.indexes + path.start,
                                 MAX_PATH - path.start});
    } else if (can_stand_for(module, value, load)) {
        replace_inst(module, load, value);
    } else {
        rewrite_inst(module, load, &(InstForm){OpCopyObject, type, &value, 1, NULL, 0});
    }
}

static InstId value_after_store(const Promoter *promoter, InstId store, const Local *local) {
    Module *module = promoter->module;
    InstId part = store_value(module, store);
    if (store_pointer(module, store) == local->variable) return part;
    Path path = path_of(promoter, store_pointer(module, store));
    const uint32_t *indexes = path.indexes + path.start, length = MAX_PATH - path.start;
    Builder builder = builder_before(module, store);
    build_as(&builder, local->variable, AS_STORAGE);
    InstId whole = value_of(module, local);
    if (path.lane) {
        InstId vector = build_extract(&builder, whole, indexes, length);
        part = build_ternary(&builder, OpVectorInsertDynamic, type_id_of(module, vector), vector, part,
                             path.lane);
    }
    return build_insert(&builder, part, whole, indexes, length);
}

static void rename_block(Promoter *promoter, BlockId block) {
    Module *module = promoter->module;
    const Site *site = &promoter->sites[block_at(module, block)->order];
    InstId first = site->joins.count ? first_after_phis(module, block) : NO_INST;
    FOR_EACH (Join, join, site->joins) assign(promoter, join.local, join.phi, first);
    for (uint32_t i = site[0].first_access; i < site[1].first_access; i++) {
        InstId id = promoter->accesses.items[i].access;
        Local *local = promoter->accesses.items[i].local;
        if (!local->is_promoted) continue;
        if (opcode_of(module, id) == OpLoad) {
            rename_load(promoter, id, local);
        } else {
            assign(promoter, local, value_after_store(promoter, id, local), id);
            remove_inst(module, id);
        }
    }
    FOR_EACH (Edge, edge, site->edges)
        FOR_EACH (Join, join, promoter->sites[block_at(module, edge.target)->order].joins)
            set_operand(module, join.phi, edge.position, value_of(module, join.local));
}

static void rename_all(Promoter *promoter) {
    Module *module = promoter->module;
    const Function *function = promoter->function;
    BlockId *preorder = NEW_ARRAY(module->scratch, BlockId, function->blocks.count);
    FOR_EACH_BLOCK (block, function) preorder[block_at(module, block)->tree_position - 1] = block;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        while (promoter->undo.count && !dominates(module, LAST(promoter->undo).block, preorder[i])) {
            Undo undo = POP(promoter->undo);
            undo.local->value = undo.value;
        }
        rename_block(promoter, preorder[i]);
    }
}

static void find_locals(Promoter *promoter) {
    Module *module = promoter->module;
    RESERVE(module->scratch, promoter->locals, promoter->function->variables.count);
    FOR_EACH (InstId, variable, promoter->function->variables) {
        if (opcode_of(module, variable) != OpVariable || has_dynamic_access(module, variable) ||
            has_decoration(module, variable, DecorationVolatile))
            continue;
        Local local = {variable, variable_initializer(module, variable),
                       .unexplained = use_count(module, variable)};
        PUSH(module->scratch, promoter->locals, local);
        map_set(promoter->positions, variable, promoter->locals.count);
    }
}

bool promote_variables(Function *function) {
    Module *module = function->module;
    Promoter promoter = {.function = function, .module = module, .positions = new_map(module)};
    find_locals(&promoter);
    if (!promoter.locals.count) return false;
    promoter.chain_positions = new_map(module);
    promoter.sites = NEW_ZEROED(module->scratch, Site, function->blocks.count + 1);
    RESERVE(module->scratch, promoter.accesses, 64u);
    find_accesses(&promoter);
    if (!place_phis(&promoter)) return promoter.has_split_copies;

    promoter.debug = find_debug_variables(function);
    if (promoter.debug)
        FOR_EACH (Local, local, promoter.locals)
            if (local.is_promoted && local.value)
                note_variable_value(promoter.debug, local.variable, local.value,
                                    block_at(module, entry_block(function))->first);
    rename_all(&promoter);
    FOR_EACH (Chain, chain, promoter.chains)
        if (local_at(&promoter, chain.pointer)->is_promoted) remove_inst(module, chain.pointer);
    FOR_EACH (Local, local, promoter.locals)
        if (local.is_promoted) remove_inst(module, local.variable);
    forget_removed_variables(function);
    return true;
}
