/* Gives each element of an input or output array, and each column of such a matrix, a variable of its own at
 * the location that it had (scalar replacement of interface variables).
 *
 *     layout(location = 2) out mat2 m;    ->    location 2: vec2 m[0]; location 3: vec2 m[1]
 *
 * Each round splits one level. Where a stage has a value for each vertex, every part keeps that outer array.
 * A variable that is indexed by anything but a constant stays, with a warning. Built-ins and blocks stay too.
 *
 * Preserves the CFG.
 */
#include "analysis/memory/layout.h"
#include "analysis/module/entry_points.h"
#include "analysis/module/slots.h"
#include "analysis/module/users.h"
#include "ir/core/type_edit.h"
#include "pass/interface/variable_parts.h"
#include "pass/pass.h"

typedef struct Split {
    Module *module;
    const Users *users;
    InstId variable;
    bool is_arrayed; /* by vertex or primitive */
    TypeId type;     /* that is split: the value of one vertex */
    InstVector parts;
} Split;

/* ---- Is it legal? ---- */

static bool is_wanted(const Split *split, const SlotLayout *layout) {
    const Module *module = split->module;
    const Type *type = type_at(module, split->type);
    InstId element = type_at(module, innermost_element(module, split->type))->declaration;
    return (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX) &&
           layout->location_counts[split->type] <= TRACKED_LOCATIONS &&
           has_decoration(module, split->variable, DecorationLocation) &&
           !has_decoration(module, split->variable, DecorationPerViewNV) &&
           !has_decoration(module, element, DecorationBlock);
}

/* Does an access chain take one vertex's value, and go no further? */
static bool stops_at_vertex(const Split *split, InstId user) {
    return split->is_arrayed && is_access_chain(opcode_of(split->module, user)) &&
           chain_base(split->module, user) == split->variable && chain_index_count(split->module, user) == 1;
}

/* `position` is that of the index which chooses the part. */
static bool can_rewrite(const Split *split, InstId user, InstId pointer, uint32_t position) {
    const Module *module = split->module;
    Opcode opcode = opcode_of(module, user);
    uint64_t index;
    if (opcode == OpLoad || opcode == OpStore)
        return accessed_pointer(module, user) == pointer && !memory_access_mask(module, user) &&
               type_at(module, pointee_of(module, pointer))->length;
    return is_access_chain(opcode) && chain_index_count(module, user) > position &&
           scalar_constant(module, chain_index(module, user, position), &index) &&
           index < type_at(module, split->type)->length;
}

static bool can_split(const Split *split) {
    const Module *module = split->module;
    InstVector users = users_of(split->users, split->variable);
    FOR_EACH (InstId, user, users) {
        if (!stops_at_vertex(split, user)) {
            if (!can_rewrite(split, user, split->variable, split->is_arrayed)) return false;
            continue;
        }
        InstVector below = users_of(split->users, user);
        FOR_EACH (InstId, access, below)
            if (!can_rewrite(split, access, user, 0)) return false;
    }
    InstId initializer = variable_initializer(module, split->variable);
    return !initializer || opcode_of(module, initializer) == OpConstantNull ||
           (is_constant(module, initializer) && !split->is_arrayed);
}

/* ---- Splitting ---- */

static InstId part_initializer(const Split *split, TypeId part_type, uint32_t index) {
    InstId whole = variable_initializer(split->module, split->variable);
    if (!whole) return NO_INST;
    return split->is_arrayed ? make_null(split->module, part_type)
                             : constant_member(split->module, whole, index);
}

static void advance_decoration(Module *module, InstId part, uint32_t decoration, uint32_t distance) {
    InstId old = find_decoration(module, part, decoration);
    if (old) set_decoration(module, part, decoration, decoration_value(module, old) + distance);
}

/* Transform feedback lays its data out by the scalar rules. */
static void make_parts(Split *split, const SlotLayout *layout, const Packing *captured) {
    Module *module = split->module;
    TypeId element = type_at(module, split->type)->element;
    TypeId type =
        split->is_arrayed ? with_element(module, pointee_of(module, split->variable), element) : element;
    Footprint footprint = footprint_of(captured, element, false);
    uint32_t bytes = (uint32_t)next_offset(LAYOUT_SCALAR, footprint.size, footprint);
    for (uint32_t i = 0; i < type_at(module, split->type)->length; i++) {
        InstId part = add_part_variable(module, split->variable, type, part_initializer(split, type, i));
        advance_decoration(module, part, DecorationLocation, i * layout->location_counts[element]);
        advance_decoration(module, part, DecorationOffset, i * bytes);
        name_after(module, part, split->variable, "[%u]", i);
        PUSH(module->scratch, split->parts, part);
    }
}

/* Here and below, `vertex` is an index, or NO_INST if the variable is not arrayed. */
static InstId part_pointer(Builder *builder, InstId part, InstId vertex) {
    return build_access_chain(builder, part, &vertex, vertex != NO_INST);
}

static InstId load_parts(const Split *split, Builder *builder, InstId vertex) {
    InstVector values = {0};
    FOR_EACH (InstId, part, split->parts)
        PUSH(split->module->scratch, values, build_load(builder, part_pointer(builder, part, vertex)));
    return build_construct(builder, split->type, values.items, values.count);
}

static void store_parts(const Split *split, Builder *builder, InstId vertex, InstId value) {
    FOR_EACH (InstId, part, split->parts) {
        InstId pointer = part_pointer(builder, part, vertex);
        build_store(builder, pointer, build_extract(builder, value, &part_index, 1));
    }
}

/* The chain's index at `position` chooses the part. */
static InstId chain_into_part(const Split *split, Builder *builder, InstId chain, uint32_t position,
                              InstId vertex) {
    Module *module = split->module;
    uint64_t chosen = 0;
    scalar_constant(module, chain_index(module, chain, position), &chosen);
    InstVector indexes = {0};
    if (vertex) PUSH(module->scratch, indexes, vertex);
    while (++position < chain_index_count(module, chain))
        PUSH(module->scratch, indexes, chain_index(module, chain, position));
    return build_access_chain(builder, split->parts.items[chosen], indexes.items, indexes.count);
}

static Builder builder_for(Module *module, InstId user) {
    Builder builder = builder_before(module, user);
    build_as(&builder, user, AS_CARRIER);
    return builder;
}

/* For a user of a pointer to the value of one vertex. */
static void rewrite_user(const Split *split, InstId user, InstId vertex) {
    Module *module = split->module;
    Builder builder = builder_for(module, user);
    if (opcode_of(module, user) == OpStore) {
        store_parts(split, &builder, vertex, store_value(module, user));
        remove_inst(module, user);
    } else {
        replace_inst(module, user,
                     opcode_of(module, user) == OpLoad ? load_parts(split, &builder, vertex)
                                                       : chain_into_part(split, &builder, user, 0, vertex));
    }
}

static void rewrite_access_to_all_vertices(const Split *split, InstId access) {
    Module *module = split->module;
    Builder builder = builder_for(module, access);
    TypeId whole = pointee_of(module, split->variable);
    InstVector values = {0};
    for (uint32_t i = 0; i < type_at(module, whole)->length; i++) {
        InstId vertex = make_uint(module, i);
        if (opcode_of(module, access) == OpLoad)
            PUSH(module->scratch, values, load_parts(split, &builder, vertex));
        else
            store_parts(split, &builder, vertex, build_extract(&builder, store_value(module, access), &i, 1));
    }
    if (values.count)
        replace_inst(module, access, build_construct(&builder, whole, values.items, values.count));
    else
        remove_inst(module, access);
}

static void rewrite_arrayed_user(const Split *split, InstId user) {
    Module *module = split->module;
    if (stops_at_vertex(split, user)) {
        InstVector below = users_of(split->users, user);
        FOR_EACH (InstId, access, below) rewrite_user(split, access, chain_index(module, user, 0));
        remove_inst(module, user);
    } else if (is_access_chain(opcode_of(module, user))) {
        Builder builder = builder_for(module, user);
        replace_inst(module, user, chain_into_part(split, &builder, user, 1, chain_index(module, user, 0)));
    } else {
        rewrite_access_to_all_vertices(split, user);
    }
}

/* Reflection tools list variables in the order of their declarations, so the parts, which are the newest
 * variables, take the place of the whole. */
static void declare_in_place(const Split *split) {
    InstVector *globals = &split->module->sections[SECTION_GLOBALS];
    InstVector ordered = {0};
    FOR_EACH (InstId, id, *globals) {
        if (id == split->variable)
            FOR_EACH (InstId, part, split->parts) PUSH(split->module->scratch, ordered, part);
        if (id < split->parts.items[0] || !is_variable(opcode_of(split->module, id)))
            PUSH(split->module->scratch, ordered, id);
    }
    memcpy(globals->items, ordered.items, ordered.count * sizeof(InstId));
}

static void split_variable(Split *split, const SlotLayout *layout, const Packing *captured) {
    make_parts(split, layout, captured);
    declare_in_place(split);
    InstVector users = users_of(split->users, split->variable);
    FOR_EACH (InstId, user, users) {
        if (split->is_arrayed)
            rewrite_arrayed_user(split, user);
        else
            rewrite_user(split, user, NO_INST);
    }
    replace_in_interfaces(split->module, split->variable, split->parts);
    remove_inst(split->module, split->variable);
}

enum { SEEN_PLAIN = 1, SEEN_ARRAYED = 2 };

/* How the entry points see each input and output. Two stages may disagree. */
static IdMap *find_views(Module *module) {
    IdMap *views = new_map(module);
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        InstVector variables = interface_of(module, entry_point);
        FOR_EACH (InstId, variable, variables) {
            if (!is_input_or_output(module, variable)) continue;
            bool is_arrayed = is_arrayed_interface(module, variable, execution_model(module, entry_point));
            map_set(views, variable, map_get(views, variable) | (is_arrayed ? SEEN_ARRAYED : SEEN_PLAIN));
        }
    }
    return views;
}

static bool split_one_level(Module *module) {
    Scope scope = begin_scope(module->context);
    Users users = find_users(module);
    SlotLayout layout = slot_layout(module, sole_execution_model(module));
    Packing captured = pack_types(module, LAYOUT_SCALAR);
    const IdMap *views = find_views(module);
    InstVector variables = global_variables(module);
    bool changed = false;
    FOR_EACH (InstId, variable, variables) {
        uint32_t view = map_get(views, variable);
        Split split = {module, &users, variable, view == SEEN_ARRAYED, pointee_of(module, variable), {0}};
        if (split.is_arrayed) split.type = type_at(module, split.type)->element;
        if ((view != SEEN_PLAIN && view != SEEN_ARRAYED) || !is_wanted(&split, &layout)) continue;
        if (can_split(&split)) {
            split_variable(&split, &layout, &captured);
            changed = true;
        } else {
            warn(module->context,
                 "the %s at location %u stays whole: not every use names a part by a constant",
                 variable_storage(module, variable) == StorageClassInput ? "input" : "output",
                 decoration_value(module, find_decoration(module, variable, DecorationLocation)));
        }
    }
    end_scope(module->context, scope);
    return changed;
}

bool split_varyings(Module *module) {
    bool changed = false;
    while (split_one_level(module)) changed = true;
    return changed;
}
