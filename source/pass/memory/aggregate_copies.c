/* Reads an element from where an aggregate came from, instead of from a local copy of it (array copy
 * propagation).
 *
 *     copy = buffer.row; x = copy[i];    ->    x = buffer.row[i];
 *
 * Every store to the variable must bring what the same path names below one place in memory, the source. The
 * copy may be made whole, piece by piece or by loops, and between layouts. A read must lie within what was
 * copied, since the rest of the source may be unbound or another invocation's. Nothing may write the source
 * between the copy and its last read.
 *
 * Needs SSA form and aliases. Preserves the CFG, and leaves the stores for remove_dead_code().
 */
#include "analysis/cost.h"
#include "analysis/loop/enumeration.h"
#include "analysis/loop/pressure.h"
#include "analysis/memory/coverage.h"
#include "analysis/memory/layout.h"
#include "analysis/memory/pointer_uses.h"
#include "analysis/memory/unwritten.h"
#include "analysis/motion/motion.h"
#include "pass/pass.h"

enum { MAX_VALUE_STEPS = 16, MAX_TYPE_DEPTH = 16, BUDGET = 1 << 17 };
/* Converting between layouts member by member may take this many instructions more than the copy did. */
enum { SPARE_CONVERSION_SIZE = 32 };

typedef struct Forwarder {
    Aliases aliases;
    uint32_t budget;
    Evolution *evolution; /* null until a loop may be a copy */
    LoopNest nest;
    IdMap *starts; /* from each load or loop that begins a piece of a copy to the copy's variable */
} Forwarder;

typedef struct Copy {
    Forwarder *forwarder;
    Aliases *aliases;
    Module *module;
    const RootUses *uses;
    Access source;      /* what the whole variable is a copy of; no root until one is found */
    uint16_t flags;     /* of the source's pointer */
    uint32_t alignment; /* of the source's root; 0 if no load states one */
    Coverage coverage;  /* of the variable */
    uint32_t size;      /* the instructions that regroup what is copied */
    bool is_made_by_loop;
    BlockId first_block; /* the earliest that holds one of its starts */
    BlockId last_block;  /* of the latest store, or the header of the loops that repeat it */
} Copy;

static bool spend(const Copy *copy) { return copy->forwarder->budget && --copy->forwarder->budget; }

static bool is_at_most_aligned(const Module *module, InstId load) {
    return !memory_access_mask(module, load) || sole_alignment(module, load);
}

static uint32_t alignment_along(const Module *module, const Access *access, const Access *rest,
                                uint32_t alignment) {
    uint32_t path[2 * MAX_PATH_STEPS], length = 0;
    for (uint32_t i = 0; i < access->length; i++)
        path[length++] = access->path[i].base ? 1 : (uint32_t)access->path[i].offset;
    for (uint32_t i = 0; rest && i < rest->length; i++)
        path[length++] = rest->path[i].base ? 1 : (uint32_t)rest->path[i].offset;
    return common_alignment(module, pointee_of(module, access->root), path, length, alignment);
}

/* Finding the source */

static bool append_step(Access *access, uint32_t index) {
    if (access->length == MAX_PATH_STEPS || index > INT32_MAX) return false;
    access->path[access->length++] = (PathStep){NO_INST, NO_INST, (int32_t)index};
    return true;
}

static void note_start(Copy *copy, InstId id) {
    const Module *module = copy->module;
    BlockId block = block_of(module, id);
    map_set(copy->forwarder->starts, id, copy->uses->root);
    if (!copy->first_block || block_at(module, block)->order < block_at(module, copy->first_block)->order)
        copy->first_block = block;
}

/* The memory that a value was loaded from. Returns the load, or NO_INST. */
static InstId find_origin(Copy *copy, InstId value, Access *origin) {
    const Module *module = copy->module;
    InstId steps[MAX_VALUE_STEPS];
    uint32_t count = 0;
    for (; opcode_of(module, value) != OpLoad; value = sole_operand(module, value)) {
        Opcode opcode = opcode_of(module, value);
        if (count == MAX_VALUE_STEPS || (opcode != OpCompositeExtract && opcode != OpCopyLogical))
            return NO_INST;
        steps[count++] = value;
    }
    find_access(copy->aliases, load_pointer(module, value), origin);
    if (origin->flags & (ACCESS_VOLATILE | ACCESS_VAGUE) || !is_at_most_aligned(module, value))
        return NO_INST;
    uint32_t alignment = alignment_along(module, origin, NULL, sole_alignment(module, value));
    if (alignment > copy->alignment) copy->alignment = alignment;
    copy->size += count;
    while (count--)
        for (uint32_t i = 0; i < inst_at(module, steps[count])->literal_count; i++)
            if (!append_step(origin, literal(module, steps[count], i))) return NO_INST;
    return value;
}

/* Does the value come from the same place in the source as `target` is in the variable? Recursion is bounded
 * by the length of a path. */
static bool comes_from_source(Copy *copy, InstId value, Access *target) {
    Module *module = copy->module;
    if (!spend(copy)) return false;
    if (opcode_of(module, value) == OpCompositeConstruct) {
        if (constituent_count(module, value) != type_of(module, value)->length) return false;
        copy->size++;
        FOR_EACH_OPERAND (part, module, inst_at(module, value)) {
            if (!append_step(target, part_position) || !comes_from_source(copy, part, target)) return false;
            target->length--;
        }
        return true;
    }
    Access origin;
    InstId load = find_origin(copy, value, &origin);
    if (!load || origin.length < target->length) return false;
    origin.length = (uint8_t)(origin.length - target->length);
    for (uint32_t i = 0; i < target->length; i++)
        if (!is_same_step(target->path[i], origin.path[origin.length + i])) return false;
    if (!copy->source.root) copy->source = origin;
    copy->flags |= inherited_decorations(module, load, AS_ADDRESS) |
                   inherited_decorations(module, load_pointer(module, load), AS_ADDRESS);
    note_start(copy, load);
    return overlap_of(copy->aliases, &copy->source, &origin) == OVERLAP_SAME;
}

/* Copies that loops make */

static Evolution *require_evolution(Forwarder *forwarder) {
    if (forwarder->evolution) return forwarder->evolution;
    forwarder->nest = find_loops(forwarder->aliases.function);
    return forwarder->evolution = new_evolution(&forwarder->nest);
}

static uint32_t count_variable_steps(const Access *access) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < access->length; i++) count += access->path[i].base != NO_INST;
    return count;
}

static TypeId type_after(const Module *module, TypeId type, PathStep step) {
    return member_type(module, type, step.base ? 0 : (uint32_t)step.offset);
}

static bool enumerates_a_step(const Copy *copy, Loop *loop, BlockId block, const Access *target) {
    const Module *module = copy->module;
    TypeId type = pointee_of(module, target->root);
    for (uint32_t i = 0; i < target->length; type = type_after(module, type, target->path[i++]))
        if (target->path[i].base && enumerates(copy->forwarder->evolution, loop, block, target->path[i].index,
                                               type_at(module, type)->length))
            return true;
    return false;
}

static bool is_source_invariant(const Copy *copy, const Loop *loop) {
    for (uint32_t i = 0; i < copy->source.length; i++)
        if (copy->source.path[i].base && is_defined_in(copy->module, loop, copy->source.path[i].index))
            return false;
    return !is_defined_in(copy->module, loop, copy->source.root);
}

/* The outermost of the loops that repeat a store for all values of its indexes, one loop for each index. Null
 * if there are no such loops. */
static const Loop *find_copying_loop(const Copy *copy, InstId store, const Access *target) {
    const LoopNest *nest = require_evolution(copy->forwarder)->nest;
    Loop *loop = NULL;
    for (uint32_t left = count_variable_steps(target); left; left--) {
        BlockId block = loop ? loop->preheader : block_of(copy->module, store);
        loop = loop_of(nest, block);
        if (!loop || !enumerates_a_step(copy, loop, block, target)) return NULL;
    }
    return is_source_invariant(copy, loop) ? loop : NULL;
}

/* Is it legal? */

/* Each store dominates the next, and the last all reads. So a read sees the latest copy, made with the
 * indexes that the source has at the read. */
static bool add_piece(Copy *copy, InstId store) {
    Module *module = copy->module;
    Access target;
    find_access(copy->aliases, store_pointer(module, store), &target);
    if (target.flags & ACCESS_VAGUE || !comes_from_source(copy, store_value(module, store), &target))
        return false;
    BlockId block = block_of(module, store);
    if (count_variable_steps(&target)) {
        const Loop *loop = find_copying_loop(copy, store, &target);
        if (!loop || block_at(module, block_of(module, copy->uses->loads.items[0].inst))->order < loop->end)
            return false;
        block = loop->header;
        copy->is_made_by_loop = true;
        note_start(copy, block_at(module, block)->first);
    }
    if (copy->last_block && !dominates(module, copy->last_block, block)) return false;
    copy->last_block = block;
    cover(module, &copy->coverage, &target, &copy->forwarder->budget);
    return true;
}

static bool is_copied_before_reads(Copy *copy) {
    const RootUses *uses = copy->uses;
    if (LAST(uses->stores).position > uses->loads.items[0].position) return false;
    FOR_EACH (Use, store, uses->stores)
        if (!add_piece(copy, store.inst)) return false;
    FOR_EACH (Use, load, uses->loads)
        if (!dominates(copy->module, copy->last_block, block_of(copy->module, load.inst))) return false;
    return copy->source.root && copy->source.root != uses->root;
}

static bool is_source_stable(const Copy *copy) {
    if (is_read_only(&copy->source)) return true;
    const Module *module = copy->module;
    InstId id = block_at(module, copy->first_block)->first;
    while (map_get(copy->forwarder->starts, id) != copy->uses->root) {
        if (!spend(copy)) return false;
        id = next_inst(module, id);
    }
    return is_unwritten_between(copy->aliases, &copy->source, id, LAST(copy->uses->loads).inst,
                                &copy->forwarder->budget);
}

/* Do the types differ in layout at most, as OpCopyLogical demands? Adds to `size` what a conversion takes
 * without it. */
static bool match_logically(const Copy *copy, TypeId own, TypeId other, uint32_t depth, uint64_t *size) {
    if (own == other) return true;
    const Module *module = copy->module;
    const Type *a = type_at(module, own), *b = type_at(module, other);
    if (depth == MAX_TYPE_DEPTH || !is_aggregate(a) || a->kind != b->kind || !a->length ||
        a->length != b->length || a->holds ||
        (is_array(a) && array_length(module, a->declaration) != array_length(module, b->declaration)))
        return false;
    uint64_t members = 0;
    for (uint32_t i = 0; i < (is_array(a) ? 1 : a->length); i++)
        if (!spend(copy) || !match_logically(copy, member_type(module, own, i), member_type(module, other, i),
                                             depth + 1, &members))
            return false;
    *size += 1 + a->length + members * (is_array(a) ? a->length : 1);
    if (*size > UINT32_MAX) *size = UINT32_MAX;
    return true;
}

static bool can_read_source(const Copy *copy, InstId load, uint64_t *conversion_size) {
    const Module *module = copy->module;
    Access read;
    find_access(copy->aliases, load_pointer(module, load), &read);
    if (read.flags & ACCESS_VAGUE || !is_at_most_aligned(module, load) ||
        !is_covered(module, &copy->coverage, &read, &copy->forwarder->budget))
        return false;
    TypeId own = pointee_of(module, read.root), other = pointee_of(module, copy->source.root);
    for (uint32_t i = 0; i < copy->source.length; i++)
        other = type_after(module, other, copy->source.path[i]);
    for (uint32_t i = 0; i < read.length; i++) {
        const Type *a = type_at(module, own), *b = type_at(module, other);
        if (a->kind != b->kind && !(is_array(a) && is_array(b))) return false;
        own = type_after(module, own, read.path[i]);
        other = type_after(module, other, read.path[i]);
    }
    return own && match_logically(copy, own, other, 0, conversion_size);
}

static bool has_logical_copies(const Module *module) { return module->version >= SPIRV_VERSION(1, 4); }

static bool can_forward(const Copy *copy, uint64_t *conversion_size) {
    /* An index into descriptors or push constants has to be uniform, which it need not be at the read. */
    if (copy->source.length < copy->source.descriptor_steps ||
        (picks_descriptor(copy->module, &copy->source) && !copy->flags) ||
        type_of(copy->module, copy->source.root)->storage == StorageClassPushConstant)
        return false;
    FOR_EACH (Use, load, copy->uses->loads)
        if (!can_read_source(copy, load.inst, conversion_size)) return false;
    return is_source_stable(copy);
}

static bool is_indexed_at_run_time(const Copy *copy) {
    Access read;
    FOR_EACH (Use, load, copy->uses->loads) {
        find_access(copy->aliases, load_pointer(copy->module, load.inst), &read);
        for (uint32_t i = 0; i < read.length; i++)
            if (read.path[i].base && is_run_time_value(copy->module, read.path[i].base)) return true;
    }
    return false;
}

/* What a loop has copied, and only counters index, is a cache in registers once those loops are unrolled. */
static bool forwarding_pays(const Copy *copy, uint64_t conversion_size) {
    if (copy->is_made_by_loop && !is_indexed_at_run_time(copy) &&
        registers_for(copy->module, pointee_of(copy->module, copy->uses->root)) <=
            threshold(copy->module, SPILLING_REGISTERS))
        return false;
    return has_logical_copies(copy->module) || conversion_size <= copy->size + SPARE_CONVERSION_SIZE;
}

/* Doing it */

/* Recursion is bounded by MAX_TYPE_DEPTH. */
static InstId build_in_layout(Builder *builder, InstId value, TypeId type) {
    Module *module = builder->module;
    if (type_id_of(module, value) == type) return value;
    if (has_logical_copies(module)) return build_unary(builder, OpCopyLogical, type, value);
    uint32_t length = type_at(module, type)->length;
    InstId *members = NEW_ARRAY(module->scratch, InstId, length);
    for (uint32_t i = 0; i < length; i++)
        members[i] =
            build_in_layout(builder, build_extract(builder, value, &i, 1), member_type(module, type, i));
    return build_construct(builder, type, members, length);
}

static void read_source(const Copy *copy, InstId load) {
    Module *module = copy->module;
    Access read;
    find_access(copy->aliases, load_pointer(module, load), &read);
    InstId indexes[2 * MAX_PATH_STEPS];
    uint32_t count = 0;
    for (; count < copy->source.length; count++) {
        PathStep step = copy->source.path[count];
        indexes[count] = step.index ? step.index : make_uint(module, (uint32_t)step.offset);
    }
    for (uint32_t i = 0; i < read.length; i++) indexes[count++] = read.path[i].index;
    Builder builder = builder_before(module, load);
    builder.flags = copy->flags | inherited_decorations(module, load_pointer(module, load), AS_ADDRESS);
    InstId pointer = build_access_chain(&builder, copy->source.root, indexes, count);
    uint32_t alignment = alignment_along(module, &copy->source, &read, copy->alignment);
    if (pointee_of(module, pointer) == type_id_of(module, load)) {
        const uint32_t literals[] = {MemoryAccessAlignedMask, alignment};
        rewrite_inst(module, load,
                     &(InstForm){OpLoad, type_id_of(module, load), &pointer, 1, literals, alignment ? 2 : 0});
        inst_at(module, load)->flags |= builder.flags;
        return;
    }
    InstId value =
        build_in_layout(&builder, build_aligned_load(&builder, pointer, alignment), type_id_of(module, load));
    replace_inst(module, load, inherit_decorations(module, value, load, AS_CARRIER));
}

bool forward_aggregate_copies(Function *function) {
    if (!function->variables.count) return false;
    Module *module = function->module;
    Forwarder forwarder = {new_aliases(function), BUDGET, .starts = new_map(module)};
    RootUsesVector all = find_variable_uses(&forwarder.aliases, REGION_LOCAL);
    bool changed = false;
    FOR_EACH (RootUses, uses, all) {
        if (!uses.stores.count || !uses.loads.count || variable_initializer(module, uses.root)) continue;
        Copy copy = {.forwarder = &forwarder, .aliases = &forwarder.aliases, .module = module, .uses = &uses};
        uint64_t conversion_size = 0;
        if (!is_copied_before_reads(&copy) || !can_forward(&copy, &conversion_size) ||
            !forwarding_pays(&copy, conversion_size))
            continue;
        FOR_EACH (Use, load, uses.loads) read_source(&copy, load.inst);
        changed = true;
    }
    return changed;
}
