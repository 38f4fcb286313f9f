/* Reads an element from where an aggregate came from, instead of from a local copy of it. This is copy
 * propagation for aggregates.
 *
 *     copy = buffer.row; x = copy[i];    ->    x = buffer.row[i];
 *
 * The copy may be made whole or piece by piece, and between layouts. Nothing may write the source between the
 * copy and its last read. The stores are left for remove_dead_code().
 *
 * Needs aliases. Preserves the CFG.
 */
#include "analysis/memory/pointer_uses.h"
#include "analysis/motion/motion.h"
#include "pass/pass.h"

enum { MAX_VALUE_STEPS = 16, BUDGET = 1 << 16 };

typedef struct Copy {
    Aliases *aliases;
    Module *module;
    uint32_t *budget;
    Access source;    /* what the whole variable is a copy of; no root until one is found */
    uint16_t flags;   /* of the source's pointer */
    InstVector loads; /* that read the source for the copy */
} Copy;

static bool spend(const Copy *copy) { return *copy->budget && --*copy->budget; }

/* Finding the source */

static bool append_step(Access *access, uint32_t index) {
    if (access->length == MAX_PATH_STEPS || index > INT32_MAX) return false;
    access->path[access->length++] = (PathStep){NO_INST, NO_INST, (int32_t)index};
    return true;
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
    if (origin->flags & (ACCESS_VOLATILE | ACCESS_VAGUE) || memory_access_mask(module, value)) return NO_INST;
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
        if (target->path[i].base || !is_same_step(target->path[i], origin.path[origin.length + i]))
            return false;
    if (!copy->source.root) copy->source = origin;
    copy->flags |= inherited_decorations(module, load, AS_ADDRESS) |
                   inherited_decorations(module, load_pointer(module, load), AS_ADDRESS);
    if (!copy->loads.count || LAST(copy->loads) != load) PUSH(module->scratch, copy->loads, load);
    return overlap_of(copy->aliases, &copy->source, &origin) == OVERLAP_SAME;
}

static bool find_source(Copy *copy, const RootUses *uses) {
    const Module *module = copy->module;
    FOR_EACH (Use, store, uses->stores) {
        Access target;
        find_access(copy->aliases, store_pointer(module, store.inst), &target);
        if (target.flags & ACCESS_VAGUE || !comes_from_source(copy, store_value(module, store.inst), &target))
            return false;
    }
    return copy->source.root && copy->source.root != uses->root;
}

/* Is it legal? */

/* So each read sees the latest copy, made with the indexes that the source has at the read. */
static bool is_copied_before_reads(const Module *module, const RootUses *uses) {
    BlockId block = block_of(module, uses->stores.items[0].inst);
    if (block_of(module, LAST(uses->stores).inst) != block ||
        LAST(uses->stores).position > uses->loads.items[0].position)
        return false;
    FOR_EACH (Use, load, uses->loads)
        if (!dominates(module, block, block_of(module, load.inst))) return false;
    return true;
}

/* The last instruction, in the order of the blocks, that can run between `first` and `last`. */
static InstId end_of_span(const Function *function, InstId first, InstId last) {
    const Module *module = function->module;
    BlockId loop = block_at(module, block_of(module, last))->loop;
    for (; loop && !construct_holds(module, loop, block_of(module, first));
         loop = block_at(module, block_at(module, loop)->construct)->loop)
        last = terminator_of(
            module, function->blocks.items[block_at(module, block_at(module, loop)->merge)->order - 1]);
    return last;
}

static bool is_unchanged_between(const Copy *copy, InstId first, InstId last) {
    const Function *function = copy->aliases->function;
    const Module *module = copy->module;
    for (InstId id = first, end = end_of_span(function, first, last); id != end;) {
        if (!spend(copy) || may_write(copy->aliases, id, &copy->source)) return false;
        const Inst *inst = inst_at(module, id);
        id = inst->next
                 ? inst->next
                 : block_at(module, function->blocks.items[block_at(module, inst->block)->order + 1])->first;
    }
    return true;
}

static bool is_source_stable(const Copy *copy, const RootUses *uses) {
    if (is_read_only(&copy->source)) return true;
    FOR_EACH (InstId, load, copy->loads)
        if (!is_unchanged_between(copy, load, LAST(uses->loads).inst)) return false;
    return true;
}

static TypeId type_after(const Module *module, TypeId type, PathStep step) {
    return member_type(module, type, step.base ? 0 : (uint32_t)step.offset);
}

/* Does the same path lead to the same type in the source, through composites of the same lengths? */
static bool can_read_source(const Copy *copy, InstId load) {
    const Module *module = copy->module;
    Access read;
    find_access(copy->aliases, load_pointer(module, load), &read);
    TypeId own = pointee_of(module, read.root), other = pointee_of(module, copy->source.root);
    for (uint32_t i = 0; i < copy->source.length; i++)
        other = type_after(module, other, copy->source.path[i]);
    for (uint32_t i = 0; i < read.length; i++) {
        const Type *a = type_at(module, own), *b = type_at(module, other);
        if (a->kind != b->kind || a->length != b->length || (!a->length && own != other)) return false;
        own = type_after(module, own, read.path[i]);
        other = type_after(module, other, read.path[i]);
    }
    return own && own == other && !(read.flags & ACCESS_VAGUE) && !memory_access_mask(module, load);
}

static bool can_forward(const Copy *copy, const RootUses *uses) {
    /* An index into descriptors or push constants has to be uniform, which it need not be at the read. */
    if (copy->source.length < copy->source.descriptor_steps ||
        (picks_descriptor(copy->module, &copy->source) && !copy->flags) ||
        type_of(copy->module, copy->source.root)->storage == StorageClassPushConstant)
        return false;
    FOR_EACH (Use, load, uses->loads)
        if (!can_read_source(copy, load.inst)) return false;
    return is_source_stable(copy, uses);
}

/* Doing it */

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
    set_operand(module, load, LOAD_POINTER, build_access_chain(&builder, copy->source.root, indexes, count));
    inst_at(module, load)->flags |= builder.flags;
}

bool forward_aggregate_copies(Function *function) {
    if (!function->variables.count) return false;
    Module *module = function->module;
    Aliases aliases = new_aliases(function);
    RootUsesVector all = find_variable_uses(&aliases, REGION_LOCAL);
    uint32_t budget = BUDGET;
    bool changed = false;
    FOR_EACH (RootUses, uses, all) {
        if (!uses.stores.count || !uses.loads.count || variable_initializer(module, uses.root)) continue;
        Copy copy = {.aliases = &aliases, .module = module, .budget = &budget};
        if (!is_copied_before_reads(module, &uses) || !find_source(&copy, &uses) ||
            !can_forward(&copy, &uses))
            continue;
        FOR_EACH (Use, load, uses.loads) read_source(&copy, load.inst);
        changed = true;
    }
    return changed;
}
