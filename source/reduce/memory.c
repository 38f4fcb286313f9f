/* Replaces a load by the value that is known to be there, and drops a store that changes nothing.
 *
 *     a[i] = x; a[i + 1] = y; use(a[i]);    ->    a[i] = x; a[i + 1] = y; use(x);
 *     use(light.color.r, light.color.g);    ->    c = light.color; use(c.r, c.g);
 *
 * A table holds the latest load or store of each path, and a log holds all that may write, in the order of
 * the blocks. What a dominating access saw or stored is still there if nothing in the log since then overlaps
 * it.
 */
#include "analysis/alias.h"
#include "reduce/reducers.h"

/* The events that one load may look at, and the writes of a loop that are told apart. */
enum { MAX_SCAN = 96, MAX_LOOP_WRITES = 32, MAX_CHAIN_INDEXES = 32 };

typedef enum EventKind {
    EVENT_WRITE,
    EVENT_LOOP, /* stands for the writes that come round the back edge, which the sweep has yet to see */
    EVENT_SKIP  /* the events since `start` are in blocks that do not lead to this one */
} EventKind;

typedef struct Event {
    EventKind kind;
    BlockId block;
    uint32_t start;
    uint32_t count, other_regions; /* a loop knows only the regions of the writes that it has no room for */
    const Access *writes;          /* of a loop, null until a load asks */
} Event;

typedef struct Fact {
    InstId inst;   /* a store, a load, or the extract that a load has become */
    uint32_t time; /* the length of the log just after it */
    const Access *access;
} Fact;

typedef struct Memory {
    Aliases aliases;
    Reduction *reduction;
    Module *module;
    VECTOR(Event) log;
    VECTOR(Fact) facts;
    HashTable paths;  /* positions in `facts`, plus one */
    IdMap *exit_time; /* of each block that the sweep has left */
    BlockId block;
} Memory;

/* The log */

static void log_write(Memory *memory, const Access *access) {
    PUSH(memory->module->scratch, memory->log, ((Event){EVENT_WRITE, .count = 1, .writes = access}));
}

static void log_effects(Memory *memory, InstId id) {
    Access *access = NEW_ARRAY(memory->module->scratch, Access, 1);
    find_writes(&memory->aliases, id, access);
    if (access->regions) log_write(memory, access);
}

static void enter_block(Reduction *reduction, void *state, BlockId id) {
    Memory *memory = state;
    Module *module = reduction->module;
    const Block *block = block_at(module, id);
    map_set(memory->exit_time, memory->block, memory->log.count);
    memory->block = id;

    uint32_t latest = 0;
    bool has_back_edge = false;
    FOR_EACH (BlockId, predecessor, block->predecessors) {
        uint32_t time = map_get(memory->exit_time, predecessor);
        has_back_edge |= block_at(module, predecessor)->order >= block->order;
        if (time > latest) latest = time;
    }
    if (latest < memory->log.count)
        PUSH(module->scratch, memory->log, ((Event){EVENT_SKIP, id, .start = latest}));
    if (has_back_edge) PUSH(module->scratch, memory->log, ((Event){EVENT_LOOP, .block = id}));
}

static void summarize_loop(Memory *memory, Event *loop) {
    Module *module = memory->module;
    Access *writes = NEW_ARRAY(module->scratch, Access, MAX_LOOP_WRITES + 1);
    loop->writes = writes;
    if (!module->is_structured || !is_loop_header(module, loop->block)) {
        loop->other_regions = REGIONS_WRITABLE;
        return;
    }
    FOR_EACH_BLOCK_IN (block, memory->reduction->function, loop->block) {
        FOR_EACH_INST (id, module, block) {
            if (!(opcode_effects(opcode_of(module, id)) & EFFECT_WRITES)) continue;
            find_writes(&memory->aliases, id, &writes[loop->count]);
            if (loop->count == MAX_LOOP_WRITES)
                loop->other_regions |= writes[loop->count].regions;
            else if (writes[loop->count].regions)
                loop->count++;
        }
    }
}

static bool may_change(Memory *memory, Event *event, const Access *access) {
    if (event->kind == EVENT_LOOP) {
        if (!event->writes) summarize_loop(memory, event);
        if (event->other_regions & access->regions) return true;
    }
    for (uint32_t i = 0; i < event->count; i++)
        if (event->writes[i].regions & access->regions &&
            overlap_of(&memory->aliases, &event->writes[i], access) != OVERLAP_NONE)
            return true;
    return false;
}

static bool is_unchanged_since(Memory *memory, uint32_t since, const Access *access) {
    if (is_read_only(access)) return true;
    for (uint32_t time = memory->log.count, steps = 0; time > since; steps++) {
        Event *event = &memory->log.items[--time];
        if (steps == MAX_SCAN || may_change(memory, event, access)) return false;
        if (event->kind == EVENT_SKIP && dominates(memory->module, event->block, memory->block))
            time = event->start;
    }
    return true;
}

/* The table. A path is filed under itself, or with KEY_LANE under the vector that it is a lane of. */

enum { KEY_NON_UNIFORM = INST_NON_UNIFORM, KEY_LANE = INST_NON_UNIFORM << 1 };

typedef struct Key {
    const Access *access;
    uint32_t length, flags;
} Key;

static uint32_t hash_key(Key key) {
    uint32_t hash = hash_mix(key.flags, key.access->root);
    for (uint32_t i = 0; i < key.length; i++)
        hash = hash_mix(hash + key.access->path[i].base, (uint32_t)key.access->path[i].offset);
    /* The length and the flags are kept exactly, so that only the path is left to compare. */
    return hash << 8 >> 8 | (key.length << 4 | key.flags) << 24;
}

static bool begins_with(const Access *access, Key key) {
    if (access->root != key.access->root) return false;
    for (uint32_t i = 0; i < key.length; i++)
        if (!is_same_step(access->path[i], key.access->path[i])) return false;
    return true;
}

static HashSlot *slot_for(const Memory *memory, Key key, uint32_t hash) {
    HashSlot *slot = hash_first(&memory->paths, hash);
    while (slot->value && !begins_with(memory->facts.items[slot->value - 1].access, key))
        slot = hash_next(&memory->paths, slot, hash);
    return slot;
}

static void remember(Memory *memory, Key key, InstId id) {
    PUSH(memory->module->scratch, memory->facts, ((Fact){id, memory->log.count, key.access}));
    uint32_t hash = hash_key(key);
    HashSlot *slot = slot_for(memory, key, hash);
    if (slot->value)
        slot->value = memory->facts.count;
    else
        hash_fill(&memory->paths, slot, hash, memory->facts.count);
}

/* What is in registers from the start, or only names a resource, costs nothing to load early. */
static bool is_free_to_load(Memory *memory, const Fact *fact) {
    const Module *module = memory->module;
    if (!is_read_only(fact->access) || opcode_of(module, fact->inst) != OpLoad) return false;
    InstId pointer = load_pointer(module, fact->inst), root = fact->access->root;
    if (pointer != root && chain_base(module, pointer) != root) return false;
    for (uint32_t i = 0; i < fact->access->length; i++)
        if (block_of(module, chain_index(module, pointer, i))) return false;
    uint32_t storage = type_of(module, root)->storage;
    bool is_free = storage == StorageClassUniformConstant ||
                   (storage == StorageClassPushConstant && type_of(module, fact->inst)->lanes) ||
                   (storage == StorageClassInput && has_decoration(module, root, DecorationBuiltIn));
    return is_free && can_speculate_load(&memory->aliases, fact->inst);
}

static void load_earlier(Module *module, InstId load, BlockId block) {
    InstId pointer = load_pointer(module, load);
    if (!is_available_in(module, pointer, block))
        move_inst(module, pointer, block, terminator_of(module, block));
    move_inst(module, load, block, terminator_of(module, block));
}

/* The latest access under the key, if it is still there and has run before `id`, or can be made to. */
static const Fact *recall(Memory *memory, Key key, InstId id) {
    const HashSlot *slot = slot_for(memory, key, hash_key(key));
    if (!slot->value) return NULL;
    const Fact *fact = &memory->facts.items[slot->value - 1];
    if (fact->inst == id || is_removed(memory->module, fact->inst)) return NULL;
    BlockId block = block_of(memory->module, fact->inst);
    if (dominates(memory->module, block, memory->block)) return fact;
    if (!is_free_to_load(memory, fact)) return NULL;
    load_earlier(memory->module, fact->inst, common_dominator(memory->module, block, memory->block));
    return fact;
}

static InstId value_of(const Module *module, const Fact *fact) {
    return opcode_of(module, fact->inst) == OpStore ? store_value(module, fact->inst) : fact->inst;
}

/* Loads and stores */

static Key key_of(Memory *memory, InstId pointer) {
    Access *access = NEW_ARRAY(memory->module->scratch, Access, 1);
    find_access(&memory->aliases, pointer, access);
    return (Key){access, access->length, inst_at(memory->module, pointer)->flags & KEY_NON_UNIFORM};
}

static bool can_track(const Module *module, InstId id, const Access *access) {
    return is_plain_access(module, id, access) && !(access->flags & ACCESS_VAGUE);
}

/* The part of `whole` that the path leads to after its first `length` steps, or NO_INST if it has none. */
static InstId build_part(Builder *builder, InstId whole, const Access *access, uint32_t length) {
    uint32_t steps[MAX_PATH_STEPS];
    TypeId type = type_id_of(builder->module, whole);
    for (uint32_t i = length; i < access->length; i++) {
        steps[i] = (uint32_t)access->path[i].offset;
        const Type *composite = type_at(builder->module, type);
        if (steps[i] >= composite->length || composite->holds & (HOLDS_HANDLE | HOLDS_STORAGE_ONLY))
            return NO_INST;
        type = member_type(builder->module, type, steps[i]);
    }
    return build_extract(builder, whole, steps + length, access->length - length);
}

static InstId known_value(Memory *memory, InstId load, Key key) {
    Module *module = memory->module;
    for (;; key.length--) {
        const Fact *fact = recall(memory, key, load);
        if (fact && is_unchanged_since(memory, fact->time, key.access)) {
            /* A load that two share is as precise as either had to be. */
            inst_at(module, fact->inst)->flags &=
                (uint16_t)(inst_at(module, load)->flags | ~INST_RELAXED_PRECISION);
            return build_part(&memory->reduction->builder, value_of(module, fact), key.access, key.length);
        }
        if (!key.length || key.access->path[key.length - 1].base) return NO_INST;
    }
}

/* Drivers load just the lanes that are used of these, and the whole vector is there if a lane is. */
static bool can_widen(const Module *module, InstId load, const Access *access) {
    if (!is_read_only(access) || !(access->flags & ACCESS_VARIABLE) || memory_access_mask(module, load) ||
        inst_at(module, load)->flags & (INST_NON_UNIFORM | INST_DECORATED) || type_of(module, load)->holds)
        return false;
    uint32_t storage = variable_storage(module, access->root);
    return storage == StorageClassInput || storage == StorageClassPushConstant ||
           storage == StorageClassUniform;
}

static PathStep last_step(const Access *access) { return access->path[access->length - 1]; }

static bool is_fixed_lane(const Module *module, const Access *access) {
    if (!access->length || last_step(access).base) return false;
    TypeId type = pointee_of(module, access->root);
    for (uint32_t i = 0; i + 1 < access->length; i++)
        type = member_type(module, type, access->path[i].base ? 0 : (uint32_t)access->path[i].offset);
    return (uint32_t)last_step(access).offset < type_at(module, type)->lanes;
}

/* Turns an earlier load of one lane into a load of its vector, which `key` names. */
static bool widen_earlier_load(Memory *memory, InstId load, Key key) {
    Module *module = memory->module;
    const Fact *found = recall(memory, (Key){key.access, key.length, KEY_LANE}, load);
    if (!found || opcode_of(module, found->inst) != OpLoad) return false;
    Fact lane = *found;
    /* A buffer's lane that only one branch needs is not fetched ahead of that branch. */
    if (variable_storage(module, key.access->root) == StorageClassUniform &&
        block_of(module, lane.inst) != memory->block)
        return false;
    InstId indexes[MAX_PATH_STEPS];
    for (uint32_t i = 0; i < key.length; i++) indexes[i] = resolve(module, lane.access->path[i].index);
    Builder builder = builder_before(module, lane.inst);
    builder.flags = inst_at(module, lane.inst)->flags & INST_RELAXED_PRECISION;
    InstId vector = build_load(&builder, build_access_chain(&builder, key.access->root, indexes, key.length));
    uint32_t index = (uint32_t)last_step(lane.access).offset;
    rewrite_inst(module, lane.inst,
                 &(InstForm){OpCompositeExtract, type_id_of(module, lane.inst), &vector, 1, &index, 1});
    remember(memory, key, vector);
    return true;
}

/* Gets the value from a load of the whole vector, if that is no longer than loading lanes. */
static InstId share_vector_load(Memory *memory, InstId load, Key key) {
    bool is_lane = type_of(memory->module, load)->lanes == 1;
    if (is_lane && !is_fixed_lane(memory->module, key.access)) return NO_INST;
    Key vector = {key.access, key.length - is_lane, 0};
    Builder *builder = &memory->reduction->builder;
    if (is_lane && !vector.length)
        return build_part(builder, build_load(builder, key.access->root), key.access, 0);
    if (widen_earlier_load(memory, load, vector)) return known_value(memory, load, key);
    if (is_lane) remember(memory, (Key){key.access, vector.length, KEY_LANE}, load);
    return NO_INST;
}

static InstId reduce_load(Memory *memory, InstId id) {
    Module *module = memory->module;
    Key key = key_of(memory, load_pointer(module, id));
    if (!can_track(module, id, key.access)) return NO_INST;
    InstId value = known_value(memory, id, key);
    if (!value && !key.flags && type_of(module, id)->lanes && can_widen(module, id, key.access))
        value = share_vector_load(memory, id, key);
    if (value && type_id_of(module, value) == type_id_of(module, id) && can_stand_for(module, value, id))
        return value;
    remember(memory, key, id);
    return NO_INST;
}

static void reduce_store(Memory *memory, InstId id) {
    Module *module = memory->module;
    Key key = key_of(memory, store_pointer(module, id));
    bool is_tracked = can_track(module, id, key.access);
    if (is_tracked) {
        InstId value = store_value(module, id);
        const Fact *fact = recall(memory, key, id);
        if (is_undef(module, value) ||
            (fact && value_of(module, fact) == value && is_unchanged_since(memory, fact->time, key.access))) {
            remove_inst(module, id);
            return;
        }
    }
    log_write(memory, key.access);
    if (is_tracked) remember(memory, key, id);
}

/* Access chains */

static InstId reduce_chain(Module *module, InstId id) {
    InstId base = chain_base(module, id);
    if (!chain_index_count(module, id))
        return type_id_of(module, base) == type_id_of(module, id) ? base : NO_INST;
    if (!is_access_chain(opcode_of(module, base))) return NO_INST;
    Inst *outer = inst_at(module, id), *inner = inst_at(module, base);
    if (inner->flags & INST_DECORATED || inner->operand_count + outer->operand_count > MAX_CHAIN_INDEXES)
        return NO_INST;

    InstId operands[MAX_CHAIN_INDEXES];
    uint32_t count = 0;
    FOR_EACH_OPERAND (value, module, inner) operands[count++] = value;
    for (uint32_t i = 0; i < chain_index_count(module, id); i++)
        operands[count++] = chain_index(module, id, i);
    Opcode opcode = inner->opcode == outer->opcode ? (Opcode)inner->opcode : OpAccessChain;
    rewrite_inst(module, id, &(InstForm){opcode, outer->type, operands, count, NULL, 0});
    outer->flags |= inner->flags & INST_NON_UNIFORM;
    return id;
}

static InstId reduce_memory(Reduction *reduction, void *state, InstId id) {
    Opcode opcode = opcode_of(reduction->module, id);
    switch (opcode) {
    case OpAccessChain:
    case OpInBoundsAccessChain: return reduce_chain(reduction->module, id);
    case OpLoad: return reduce_load(state, id);
    case OpStore: reduce_store(state, id); return NO_INST;
    default:
        if (opcode_effects(opcode) & EFFECT_WRITES && !is_terminator(opcode)) log_effects(state, id);
        return NO_INST;
    }
}

static void *begin_sweep(Reduction *reduction) {
    Module *module = reduction->module;
    Memory *memory = NEW_ARRAY(module->scratch, Memory, 1);
    *memory = (Memory){.aliases = new_aliases(reduction->function),
                       .reduction = reduction,
                       .module = module,
                       .paths = hash_table(module->scratch, 32),
                       .exit_time = new_map(module)};
    return memory;
}

const Reducer MEMORY_REDUCER = {
    .reduce = reduce_memory, .begin_sweep = begin_sweep, .enter_block = enter_block};
