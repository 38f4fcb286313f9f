/* Replaces a load by the value that is known to be there, and drops a store that changes nothing. This is
 * store-to-load forwarding and redundant load elimination.
 *
 *     a[i] = x; a[i + 1] = y; use(a[i]);    ->    a[i] = x; a[i + 1] = y; use(x);
 *     a = x; if (c) a = y; use(a);          ->    a = x; if (c) a = y; use(phi(x, y));
 *     use(light.color.r, light.color.g);    ->    c = light.color; use(c.r, c.g);
 *
 * The reducer sweeps the blocks in order, and this file keeps two records as it goes. The table maps an
 * access path, which is a root and its indexes, to the loads and stores of just that path, the latest first.
 * The log lists everything that may write, in the order of the sweep, and a position in it serves as a time.
 *
 * A load looks up its path, and then each shorter prefix, since the value of a whole holds its parts. An
 * entry is of use if it dominates the load and nothing that was logged since may overlap the load. Nothing is
 * ever invalidated, so a store costs one push however large the table is, and the alias queries are paid only
 * by loads that have found a candidate. Each looks at no more than MAX_SCAN events.
 *
 * The log is linear and control flow is not, which takes two more kinds of event. Where a block starts, the
 * latest writes may lie in blocks that do not lead to it, such as the other arm of an `if`: a skip event
 * jumps over them. And a loop header is also reached from writes that the sweep has yet to see: a loop event
 * stands for all those of the loop, and is filled in when a load first meets it.
 *
 * If no entry dominates, three more sources are tried. At the nearest join above, each predecessor may know
 * the value, and a phi joins them. A vector may be known lane by lane. And loads of several lanes of one
 * read-only vector become one load of it, where the bound range is known to reach that far.
 *
 * A store looks up its own path in the same way, and goes if that value is still there. Stores that are
 * overwritten later are the business of pass/memory/dead_stores.c.
 *
 * Needs aliases and motion. Also joins an access chain to the chain that is its base.
 */
#include "analysis/motion/motion.h"
#include "reduce/reducers.h"
#include "reduce/shapes.h"

/* The events that one load may look at, and the writes of a loop that are told apart. */
enum { MAX_SCAN = 96, MAX_LOOP_WRITES = 32, MAX_CHAIN_INDEXES = 32 };
/* How far a load looks: at the facts of one path, up the dominator tree, and down the edges into joins. */
enum { MAX_FACTS_TRIED = 8, MAX_CLIMB = 8, MAX_EDGES = 12 };

typedef enum EventKind {
    EVENT_WRITE,
    EVENT_LOOP, /* stands for the writes that come round the back edge, which the sweep has yet to see */
    EVENT_SKIP  /* the events since `start` are in blocks that do not lead to this one */
} EventKind;

typedef struct Event {
    EventKind kind;
    BlockId block;
    uint32_t start;
    uint32_t count, other_regions; /* a loop knows only the regions of the writes beyond MAX_LOOP_WRITES */
    InstId pointer;                /* of a lone store, which stands for its `writes` */
    const Access *writes;          /* those of a loop or a lone store are null until a load asks */
} Event;

typedef struct Fact {
    InstId inst;          /* a store, a load, or the extract or phi that a load has become */
    uint32_t time;        /* the length of the log just after it */
    uint32_t earlier;     /* the position of the one that it hides in the table, plus one */
    const Access *access; /* its path starts with the key's; that of a widened load goes on to a lane */
} Fact;

/* A point that the sweep has reached. */
typedef struct Place {
    BlockId block;
    uint32_t time;
} Place;

typedef struct Memory {
    Aliases aliases;
    Reduction *reduction;
    Module *module;
    VECTOR(Event) log;
    VECTOR(Fact) facts;
    HashTable paths;               /* positions in `facts`, plus one */
    IdMap *filed;                  /* for each root, the filing_bit() of every key in the table */
    IdMap *entry_time, *exit_time; /* of each block that the sweep has entered, and left */
    BlockId block;
    uint32_t facts_before_call; /* how many there were at the last instruction that may not return */
    InstId current;             /* the load or store that is being reduced */
} Memory;

/* The log */

static void log_write(Memory *memory, const Access *access) {
    PUSH(memory->module->scratch, memory->log, ((Event){EVENT_WRITE, .count = 1, .writes = access}));
}

static void log_effects(Memory *memory, InstId id) {
    if (may_not_return(opcode_of(memory->module, id))) memory->facts_before_call = memory->facts.count;
    Access *access = NEW_ARRAY(memory->module->scratch, Access, 1);
    find_writes(&memory->aliases, id, access);
    if (access->regions) log_write(memory, access);
}

static void enter_block(Reduction *reduction, void *state, BlockId id) {
    Memory *memory = state;
    Module *module = reduction->module;
    const Block *block = block_at(module, id);
    BlockId left = memory->block;
    memory->block = id;
    if (!block->order) return;
    map_set(memory->exit_time, left, memory->log.count);
    if (block->predecessors.count == 1 && block->predecessors.items[0] == left) return;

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
    map_set(memory->entry_time, id, memory->log.count);
}

static Place here(const Memory *memory) { return (Place){memory->block, memory->log.count}; }

static void summarize_loop(Memory *memory, Event *loop) {
    Module *module = memory->module;
    Access *writes = NEW_ARRAY(module->scratch, Access, MAX_LOOP_WRITES + 1);
    loop->writes = writes;
    if (!module->is_structured || !is_loop_header(module, loop->block)) {
        loop->other_regions = REGIONS_WRITABLE;
        return;
    }
    FOR_EACH_BLOCK_IN (block, memory->reduction->function, loop->block) {
        SCAN_INSTS (id, module, block) {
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
    if (event->pointer && !event->writes) event->writes = keep_access(&memory->aliases, event->pointer);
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

static bool is_unchanged(Memory *memory, const Access *access, uint32_t since, Place until) {
    if (is_read_only(access)) return true;
    for (uint32_t time = until.time, steps = 0; time > since; steps++) {
        Event *event = &memory->log.items[--time];
        if (steps == MAX_SCAN || may_change(memory, event, access)) return false;
        if (event->kind == EVENT_SKIP && dominates(memory->module, event->block, until.block))
            time = event->start;
    }
    return true;
}

/* The table. A path is filed under itself, or with KEY_LANE under the vector that it is a lane of. */

/* Accesses with different flags do not stand in for each other. A release, for one, publishes only stores
 * that are NonPrivatePointer. */
enum { KEY_LANE = 1 << 0, KEY_NON_PRIVATE = 1 << 1, KEY_NON_UNIFORM = INST_NON_UNIFORM };

typedef struct Key {
    const Access *access;
    uint32_t length, flags;
} Key;

static uint32_t hash_key(Key key) {
    _Static_assert(MAX_PATH_STEPS < 16, "a length takes four bits here, and half of a word in filing_bit()");
    uint32_t hash = hash_mix(key.flags, key.access->root);
    for (uint32_t i = 0; i < key.length; i++)
        hash = hash_mix(hash_mix(hash, key.access->path[i].base), (uint32_t)key.access->path[i].offset);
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

static uint32_t filing_bit(Key key) { return 1u << (key.length + (key.flags & KEY_LANE ? 16 : 0)); }

/* The position of the latest fact under the key, plus one. Most keys are ruled out without hashing. */
static ALWAYS_INLINE uint32_t latest_fact(const Memory *memory, Key key) {
    return map_get(memory->filed, key.access->root) & filing_bit(key)
               ? slot_for(memory, key, hash_key(key))->value
               : 0;
}

static void remember(Memory *memory, Key key, InstId id, uint32_t time) {
    map_set(memory->filed, key.access->root, map_get(memory->filed, key.access->root) | filing_bit(key));
    uint32_t hash = hash_key(key);
    HashSlot *slot = slot_for(memory, key, hash);
    PUSH(memory->module->scratch, memory->facts, ((Fact){id, time, slot->value, key.access}));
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
    if (pointer != root)
        FOR_EACH_OPERAND (part, module, inst_at(module, pointer))
            if (block_of(module, part)) return false;
    uint32_t storage = type_of(module, root)->storage;
    bool is_free = storage == StorageClassUniformConstant ||
                   (storage == StorageClassPushConstant && type_of(module, fact->inst)->lanes) ||
                   (storage == StorageClassInput && has_decoration(module, root, DecorationBuiltIn));
    return is_free && can_speculate(&memory->aliases, fact->inst, entry_block(memory->aliases.function));
}

/* Not into the header of a loop, which translators can write as a `for` only if it holds just the test. */
static void load_earlier(Module *module, InstId load, BlockId block) {
    while (is_loop_header(module, block)) block = block_at(module, block)->dominator;
    InstId pointer = load_pointer(module, load);
    if (!is_available_in(module, pointer, block))
        move_inst(module, pointer, block, terminator_of(module, block));
    move_inst(module, load, block, terminator_of(module, block));
}

/* The latest access from this one back that is still there and has run before the block, or can be made to.
 */
static const Fact *usable_fact(Memory *memory, uint32_t position, BlockId block) {
    Module *module = memory->module;
    for (uint32_t tried = 0; position && tried < MAX_FACTS_TRIED; tried++) {
        const Fact *fact = &memory->facts.items[position - 1];
        position = fact->earlier;
        if (fact->inst == memory->current || is_removed(module, fact->inst)) continue;
        BlockId home = block_of(module, fact->inst);
        if (dominates(module, home, block)) return fact;
        if (!is_free_to_load(memory, fact)) continue;
        load_earlier(module, fact->inst, common_dominator(module, home, block));
        note_side_edit(memory->reduction);
        return fact;
    }
    return NULL;
}

static ALWAYS_INLINE const Fact *recall(Memory *memory, Key key, BlockId block) {
    uint32_t position = latest_fact(memory, key);
    return position ? usable_fact(memory, position, block) : NULL;
}

static InstId value_of(const Module *module, const Fact *fact) {
    return opcode_of(module, fact->inst) == OpStore ? store_value(module, fact->inst) : fact->inst;
}

/* The value under the key, if the part of it that the key's access names is still in memory. */
static InstId value_at(Memory *memory, Key key, Place place) {
    const Module *module = memory->module;
    const Fact *fact = recall(memory, key, place.block);
    if (!fact || is_tied_to_store(module, value_of(module, fact)) ||
        !is_unchanged(memory, key.access, fact->time, place))
        return NO_INST;
    if (opcode_of(module, fact->inst) != OpStore && !can_share_precision(module, fact->inst, memory->current))
        return NO_INST;
    if (merge_precision(memory->module, fact->inst, memory->current)) note_side_edit(memory->reduction);
    return value_of(module, fact);
}

/* Values that differ by predecessor */

/* The nearest join above the place, if the memory is still as it was there. */
static BlockId join_above(Memory *memory, Key key, Place place) {
    const Module *module = memory->module;
    BlockId id = place.block;
    for (uint32_t steps = 0; block_at(module, id)->predecessors.count == 1 && steps < MAX_CLIMB; steps++)
        id = block_at(module, id)->dominator;
    bool is_join = block_at(module, id)->predecessors.count > 1 && !is_loop_header(module, id);
    return is_join && is_unchanged(memory, key.access, map_get(memory->entry_time, id), place) ? id
                                                                                               : NO_BLOCK;
}

typedef struct Search {
    Key key;
    TypeId type;
    uint32_t edges_left; /* which also bounds the recursion */
    bool is_trial;       /* nothing is built, and the answer only says whether there would be one */
} Search;

static InstId value_by_edge(Memory *memory, Search *search, BlockId join) {
    Module *module = memory->module;
    const BlockVector *predecessors = &block_at(module, join)->predecessors;
    if (!join || predecessors->count > search->edges_left) return NO_INST;
    search->edges_left -= predecessors->count;
    InstId inputs[MAX_EDGES] = {NO_INST};
    FOR_EACH (BlockId, from, *predecessors) {
        if (!is_edge_live(memory->reduction, from, join)) return NO_INST;
        Place end = {from, map_get(memory->exit_time, from)};
        InstId value = value_at(memory, search->key, end);
        if (!value) value = value_by_edge(memory, search, join_above(memory, search->key, end));
        if (type_id_of(module, value) != search->type) return NO_INST;
        inputs[from_index] = value;
    }
    if (search->is_trial) return inputs[0];
    InstId phi = add_phi(module, join, search->type, inputs);
    inherit_decorations(module, phi, memory->current, AS_STORAGE);
    return phi;
}

/* A phi is longer than a load, but keeps a store from being read back. */
static bool phi_pays(const Memory *memory, Key key, TypeId type) {
    const Module *module = memory->module;
    return module->settings.goal != GOAL_SIZE && type_at(module, type)->lanes && latest_fact(memory, key);
}

static InstId joined_value(Memory *memory, Key key, TypeId type) {
    const Module *module = memory->module;
    if (!module->is_structured || !can_be_constant(type_at(module, type)) || !phi_pays(memory, key, type))
        return NO_INST;
    BlockId join = join_above(memory, key, here(memory));
    if (!value_by_edge(memory, &(Search){key, type, MAX_EDGES, true}, join)) return NO_INST;
    InstId phi = value_by_edge(memory, &(Search){key, type, MAX_EDGES, false}, join);
    remember(memory, key, phi, map_get(memory->entry_time, join));
    return phi;
}

/* Loads and stores */

static Key key_of(Memory *memory, InstId id, InstId pointer) {
    const Access *access = keep_access(&memory->aliases, pointer);
    bool is_non_private = memory_access_mask(memory->module, id) & MemoryAccessNonPrivatePointerMask;
    return (Key){access, access->length,
                 (inst_at(memory->module, pointer)->flags & KEY_NON_UNIFORM) |
                     (is_non_private ? KEY_NON_PRIVATE : 0)};
}

static bool can_track(const Module *module, InstId id, const Access *access) {
    return is_plain_access(module, id, access) && !(access->flags & ACCESS_VAGUE);
}

/* Most inputs and outputs are accessed just once. Then the table has nothing to tell, and nobody to tell it.
 * A lane of a vector does not count, because share_vector_load() has a use for it. */
static bool is_lone(const Module *module, InstId pointer) {
    if (use_count(module, pointer) > 1) return false;
    InstId root = is_access_chain(opcode_of(module, pointer)) ? chain_base(module, pointer) : pointer;
    return use_count(module, root) == 1 && opcode_of(module, root) == OpVariable &&
           (root == pointer || !type_at(module, pointee_of(module, root))->lanes);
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

/* The longest start of the key's path that has a known value, with its length in the key. */
static InstId known_whole(Memory *memory, Key *key) {
    for (;; key->length--) {
        InstId value = value_at(memory, *key, here(memory));
        if (value || !key->length || key->access->path[key->length - 1].base) return value;
    }
}

static InstId known_value(Memory *memory, Key key) {
    InstId whole = known_whole(memory, &key);
    return whole ? build_part(&memory->reduction->builder, whole, key.access, key.length) : NO_INST;
}

/* A vector of which some lanes were stored one by one, and the others are known too. */
static InstId known_lanes(Memory *memory, Key key, TypeId type) {
    uint32_t count = type_at(memory->module, type)->lanes, lengths[MAX_LANES];
    if (!is_plain_vector(type_at(memory->module, type)) || key.length == MAX_PATH_STEPS) return NO_INST;
    if (!(map_get(memory->filed, key.access->root) & filing_bit((Key){.length = key.length + 1})))
        return NO_INST;
    Access lane;
    extend_access(key.access, &lane);
    InstId parts[MAX_LANES];
    for (uint32_t i = 0; i < count; i++) {
        lane.path[key.length] = (PathStep){.offset = (int32_t)i};
        Key found = {&lane, lane.length, key.flags};
        parts[i] = known_whole(memory, &found);
        if (!parts[i] || type_of(memory->module, parts[i])->holds) return NO_INST;
        lengths[i] = found.length;
    }
    for (uint32_t i = 0; i < count; i++) {
        lane.path[key.length].offset = (int32_t)i;
        parts[i] = build_part(&memory->reduction->builder, parts[i], &lane, lengths[i]);
        if (!parts[i]) return NO_INST;
    }
    return build_construct(&memory->reduction->builder, type, parts, count);
}

/* Drivers load just the lanes that are used of these. */
static bool can_widen(const Module *module, InstId load, const Access *access) {
    if (!is_read_only(access) || !(access->flags & ACCESS_VARIABLE) || memory_access_mask(module, load) ||
        has_pinned_decorations(module, load) || type_of(module, load)->holds)
        return false;
    uint32_t storage = variable_storage(module, access->root);
    return storage == StorageClassInput || storage == StorageClassPushConstant ||
           storage == StorageClassUniform;
}

static PathStep last_step(const Access *access) { return access->path[access->length - 1]; }

/* Of what the last step indexes; 0 if that is no vector. */
static uint32_t lanes_around(const Module *module, const Access *access) {
    TypeId type = pointee_of(module, access->root);
    for (uint32_t i = 0; i + 1 < access->length; i++)
        type = member_type(module, type, access->path[i].base ? 0 : (uint32_t)access->path[i].offset);
    return type_at(module, type)->lanes;
}

static bool is_fixed_lane(const Module *module, const Access *access) {
    return access->length && !last_step(access).base &&
           (uint32_t)last_step(access).offset < lanes_around(module, access);
}

/* The range that is bound may end inside a vector, and then a load of all of it may give zeros for all of it.
 * So its last lane has to be read anyway: by one of these two loads, or by another. */
static bool is_whole_vector_bound(Memory *memory, Key key, const Access *earlier) {
    const Module *module = memory->module;
    if (variable_storage(module, key.access->root) != StorageClassUniform || key.access->length == key.length)
        return true;
    uint32_t last = lanes_around(module, earlier) - 1;
    return (uint32_t)last_step(earlier).offset == last || (uint32_t)last_step(key.access).offset == last ||
           is_dereferenceable(&memory->aliases, key.access, key.length, memory->block);
}

/* Turns an earlier load of one lane into a load of its vector, which `key` names. */
static bool widen_earlier_load(Memory *memory, Key key) {
    Module *module = memory->module;
    const Fact *found = recall(memory, (Key){key.access, key.length, KEY_LANE}, memory->block);
    if (!found || opcode_of(module, found->inst) != OpLoad) return false;
    Fact lane = *found;
    /* A buffer's lane is not fetched ahead of a branch or a call that may skip its load. */
    if (variable_storage(module, key.access->root) == StorageClassUniform &&
        (block_of(module, lane.inst) != memory->block ||
         found < memory->facts.items + memory->facts_before_call))
        return false;
    if (!is_whole_vector_bound(memory, key, lane.access)) return false;
    InstId indexes[MAX_PATH_STEPS];
    for (uint32_t i = 0; i < key.length; i++) indexes[i] = resolve(module, lane.access->path[i].index);
    Builder builder = builder_before(module, lane.inst);
    build_as(&builder, lane.inst, AS_STORAGE);
    InstId vector = build_load(&builder, build_access_chain(&builder, key.access->root, indexes, key.length));
    uint32_t index = (uint32_t)last_step(lane.access).offset;
    rewrite_inst(module, lane.inst,
                 &(InstForm){OpCompositeExtract, type_id_of(module, lane.inst), &vector, 1, &index, 1});
    remember(memory, key, vector, memory->log.count);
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
    if (widen_earlier_load(memory, vector)) return known_value(memory, key);
    if (is_lane) remember(memory, (Key){key.access, vector.length, KEY_LANE}, load, memory->log.count);
    return NO_INST;
}

static InstId reduce_load(Memory *memory, InstId id) {
    Module *module = memory->module;
    if (is_lone(module, load_pointer(module, id))) return NO_INST;
    Key key = key_of(memory, id, load_pointer(module, id));
    if (!can_track(module, id, key.access)) return NO_INST;
    memory->current = id;
    TypeId type = type_id_of(module, id);
    InstId value = known_value(memory, key);
    if (!value && !is_read_only(key.access) && !has_pinned_decorations(module, id)) {
        value = joined_value(memory, key, type);
        if (!value) value = known_lanes(memory, key, type);
    }
    if (!value && !key.flags && type_of(module, id)->lanes && can_widen(module, id, key.access))
        value = share_vector_load(memory, id, key);
    if (value && type_id_of(module, value) == type && can_stand_for(module, value, id)) return value;
    remember(memory, key, id, memory->log.count);
    return NO_INST;
}

static void reduce_store(Memory *memory, InstId id) {
    Module *module = memory->module;
    InstId pointer = store_pointer(module, id), value = store_value(module, id);
    if (is_lone(module, pointer) && !is_undef(module, value)) {
        PUSH(module->scratch, memory->log, ((Event){EVENT_WRITE, .count = 1, .pointer = pointer}));
        return;
    }
    Key key = key_of(memory, id, pointer);
    bool is_tracked = can_track(module, id, key.access);
    if (is_tracked) {
        memory->current = id;
        const Fact *fact = recall(memory, key, memory->block);
        if (is_undef(module, value) || (fact && value_of(module, fact) == value &&
                                        is_unchanged(memory, key.access, fact->time, here(memory)))) {
            remove_inst(module, id);
            return;
        }
    }
    log_write(memory, key.access);
    if (is_tracked) remember(memory, key, id, memory->log.count);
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
    inherit_decorations(module, id, base, AS_ADDRESS);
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
                       .paths = hash_table(module->scratch, 16 + count_insts(reduction->function) / 4),
                       .filed = new_map(module),
                       .entry_time = new_map(module),
                       .exit_time = new_map(module)};
    return memory;
}

static bool concerns_memory(Opcode opcode) {
    return opcode == OpLoad || is_access_chain(opcode) ||
           (opcode_effects(opcode) & EFFECT_WRITES && !is_terminator(opcode));
}

const Reducer MEMORY_REDUCER = {.reduce = reduce_memory,
                                .begin_sweep = begin_sweep,
                                .enter_block = enter_block,
                                .concerns = concerns_memory};
