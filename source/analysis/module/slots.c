#include "analysis/module/slots.h"

static bool is_per_patch(const Module *module, InstId variable) {
    const Type *element = type_at(module, innermost_element(module, pointee_of(module, variable)));
    return has_decoration(module, variable, DecorationPatch) ||
           find_member_decoration(module, element->declaration, 0, DecorationPatch);
}

bool is_arrayed_interface(const Module *module, InstId variable, uint32_t model) {
    if (!is_array(type_at(module, pointee_of(module, variable)))) return false;
    bool is_input = variable_storage(module, variable) == StorageClassInput;
    switch (model) {
    case ExecutionModelTessellationControl: return !is_per_patch(module, variable);
    case ExecutionModelTessellationEvaluation: return is_input && !is_per_patch(module, variable);
    case ExecutionModelGeometry: return is_input;
    case ExecutionModelMeshEXT:
    case ExecutionModelMeshNV: return !is_input;
    case ExecutionModelFragment: return is_input && has_decoration(module, variable, DecorationPerVertexKHR);
    default: return false;
    }
}

/* A type is made after its parts. */
SlotLayout slot_layout(Module *module, uint32_t model) {
    uint32_t *counts = NEW_ZEROED(module->scratch, uint32_t, module->types.count);
    FOR_EACH (Type, type, module->types) {
        uint64_t count = type.width == 64 && type.lanes > 2 ? 2 : 1;
        if (is_array(&type) || type.kind == TYPE_MATRIX)
            count = type.length ? (uint64_t)type.length * counts[type.element] : UINT32_MAX;
        if (opcode_of(module, type.declaration) == OpTypeStruct) {
            count = 0;
            for (uint32_t i = 0; i < type.length; i++)
                count += counts[member_type(module, (TypeId)type_index, i)];
        }
        counts[type_index] = count > TRACKED_LOCATIONS ? TRACKED_LOCATIONS + 1 : (uint32_t)count;
    }
    return (SlotLayout){module, model, counts};
}

/* A value in the interface, and what is left of the access chain that leads into it. */
typedef struct Place {
    TypeId type;
    uint64_t location;
    uint32_t component;
    InstId chain;
    uint32_t position; /* of the chain's next index */
} Place;

static void add_locations(SlotSet *set, uint64_t first, uint64_t count, uint8_t components) {
    set->has_untracked |= first + count > TRACKED_LOCATIONS;
    for (uint64_t i = first; i < first + count && i < TRACKED_LOCATIONS; i++)
        set->components[i] |= components;
}

static void add_built_in(SlotSet *set, uint32_t built_in) {
    if (built_in == BuiltInPointSize || built_in == BuiltInClipDistance || built_in == BuiltInCullDistance)
        set->built_ins[built_in] = true;
    else
        set->has_untracked = true;
}

/* Only scalars and vectors, and arrays of them, can share a location. */
static uint8_t components_at(const Module *module, const Place *place) {
    const Type *type = type_at(module, innermost_element(module, place->type));
    uint64_t count = type->width == 64 ? 2u * type->lanes : type->lanes;
    if (!count || !type->width || place->component + count > 4) return ALL_COMPONENTS;
    return (uint8_t)(((1u << count) - 1) << place->component);
}

static bool next_index(const Module *module, const Place *place, uint64_t *index) {
    return is_access_chain(opcode_of(module, place->chain)) &&
           place->position < chain_index_count(module, place->chain) &&
           scalar_constant(module, chain_index(module, place->chain, place->position), index) &&
           *index < type_at(module, place->type)->length;
}

static void add_part(const SlotLayout *layout, SlotSet *set, Place place) {
    const Module *module = layout->module;
    const uint32_t *counts = layout->location_counts;
    /* What lies in a struct or a matrix takes whole locations. */
    uint8_t components = components_at(module, &place);
    for (uint64_t index; !type_at(module, place.type)->lanes && next_index(module, &place, &index);
         place.position++) {
        if (type_at(module, place.type)->kind == TYPE_STRUCT)
            for (uint32_t i = 0; i < index; i++) place.location += counts[member_type(module, place.type, i)];
        else
            place.location += index * counts[type_at(module, place.type)->element];
        place.type = member_type(module, place.type, index);
    }
    add_locations(set, place.location, counts[place.type], components);
}

static uint32_t value_or_zero(const Module *module, InstId decoration) {
    return decoration ? decoration_value(module, decoration) : 0;
}

/* The members of a block may have locations and components of their own, or be built-ins. */
static void add_members(const SlotLayout *layout, SlotSet *set, Place block) {
    const Module *module = layout->module;
    InstId declaration = type_at(module, block.type)->declaration;
    uint64_t chosen;
    bool takes_one = next_index(module, &block, &chosen);
    Place place = {NO_TYPE, block.location, 0, takes_one ? block.chain : NO_INST, block.position + 1};
    for (uint32_t member = 0; member < type_at(module, block.type)->length; member++) {
        InstId location = find_member_decoration(module, declaration, member, DecorationLocation);
        InstId built_in = find_member_decoration(module, declaration, member, DecorationBuiltIn);
        place.type = member_type(module, block.type, member);
        place.component =
            value_or_zero(module, find_member_decoration(module, declaration, member, DecorationComponent));
        if (location) place.location = decoration_value(module, location);
        if (built_in && (!takes_one || member == chosen))
            add_built_in(set, decoration_value(module, built_in));
        else if (!takes_one || member == chosen)
            add_part(layout, set, place);
        place.location += layout->location_counts[place.type];
    }
}

/* Has it an array dimension that takes no locations, other than that of an arrayed interface? */
static bool has_hidden_dimension(const Module *module, InstId variable) {
    return has_decoration(module, variable, DecorationPerViewNV) ||
           decorates_a_member(module, variable, DecorationPerViewNV) ||
           decorates_a_member(module, variable, DecorationPerVertexKHR);
}

/* False if the variable's decorations do not say where it lies. */
static bool add_variable_slots(const SlotLayout *layout, SlotSet *set, InstId variable, InstId user) {
    const Module *module = layout->module;
    InstId built_in = find_decoration(module, variable, DecorationBuiltIn);
    InstId location = find_decoration(module, variable, DecorationLocation);
    Place place = {pointee_of(module, variable), value_or_zero(module, location),
                   value_or_zero(module, find_decoration(module, variable, DecorationComponent)), user,
                   is_arrayed_interface(module, variable, layout->model)};
    if (place.position) place.type = type_at(module, place.type)->element;
    const Type *type = type_at(module, place.type);
    InstId element = type_at(module, innermost_element(module, place.type))->declaration;
    bool places_members = find_member_decoration(module, element, 0, DecorationLocation);
    if (built_in)
        add_built_in(set, decoration_value(module, built_in));
    else if (type->kind == TYPE_STRUCT && type->length <= TRACKED_LOCATIONS &&
             (location || places_members || find_member_decoration(module, element, 0, DecorationBuiltIn)))
        add_members(layout, set, place);
    else if (location && !places_members)
        add_part(layout, set, place);
    else
        return false;
    return true;
}

SlotSet slots_of(const SlotLayout *layout, InstId variable, InstId user) {
    SlotSet set = {0};
    if (has_hidden_dimension(layout->module, variable) || !add_variable_slots(layout, &set, variable, user))
        add_locations(&set, 0, UINT32_MAX, ALL_COMPONENTS);
    return set;
}

void add_slots(SlotSet *set, const SlotSet *more) {
    for (uint32_t i = 0; i < TRACKED_LOCATIONS; i++) set->components[i] |= more->components[i];
    for (uint32_t i = 0; i < TRACKED_BUILT_INS; i++) set->built_ins[i] |= more->built_ins[i];
    set->has_untracked |= more->has_untracked;
}

bool slots_overlap(const SlotSet *a, const SlotSet *b) {
    for (uint32_t i = 0; i < TRACKED_LOCATIONS; i++)
        if (a->components[i] & b->components[i]) return true;
    for (uint32_t i = 0; i < TRACKED_BUILT_INS; i++)
        if (a->built_ins[i] && b->built_ins[i]) return true;
    return false;
}
