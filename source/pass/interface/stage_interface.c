/* Removes the outputs that the next stage never reads, and the stores to them.
 *
 *     layout(location = 1) out vec3 normal; ... normal = n;    ->    nothing, where location 1 is not read
 *
 * The unit is a location, whatever components it is shared by.
 */
#include "pass/interface/stage_interface.h"

#include "analysis/module/survey.h"
#include "pass/pass.h"

/* The part of the interface that an access reaches. */
typedef struct Slots {
    LiveInputs reached;
    bool is_untracked; /* some of it is never dead */
} Slots;

typedef struct Stage {
    Module *module;
    Users users;
    uint32_t *sizes; /* of each type, in locations */
    uint32_t model;
} Stage;

static uint32_t at_most_all(uint64_t locations) {
    return locations > TRACKED_LOCATIONS ? TRACKED_LOCATIONS + 1 : (uint32_t)locations;
}

/* A type is made after its parts. An array whose length is not known reaches past all locations. */
static uint32_t *measure_types(Module *module) {
    uint32_t *sizes = NEW_ZEROED(module->scratch, uint32_t, module->types.count);
    FOR_EACH (Type, type, module->types) {
        uint64_t size = type.width == 64 && type.lanes > 2 ? 2 : 1;
        if (is_array(&type) || type.kind == TYPE_MATRIX)
            size = type.length ? (uint64_t)type.length * sizes[type.element] : UINT32_MAX;
        if (opcode_of(module, type.declaration) == OpTypeStruct) {
            size = 0;
            for (uint32_t i = 0; i < type.length; i++)
                size += sizes[member_type(module, (TypeId)type_index, i)];
        }
        sizes[type_index] = at_most_all(size);
    }
    return sizes;
}

static Stage survey_stage(Module *module, uint32_t model) {
    return (Stage){module, find_users(module), measure_types(module), model};
}

static void add_locations(Slots *slots, uint64_t first, uint64_t count) {
    slots->is_untracked |= first + count > TRACKED_LOCATIONS;
    for (uint64_t i = first; i < first + count && i < TRACKED_LOCATIONS; i++)
        slots->reached.locations[i] = true;
}

static void add_built_in(Slots *slots, uint32_t built_in) {
    if (built_in == BuiltInPointSize || built_in == BuiltInClipDistance || built_in == BuiltInCullDistance)
        slots->reached.built_ins[built_in] = true;
    else
        slots->is_untracked = true;
}

static bool constant_index(const Module *module, InstId access, uint32_t position, TypeId type,
                           uint64_t *index) {
    return is_access_chain(opcode_of(module, access)) && position < chain_index_count(module, access) &&
           scalar_constant(module, chain_index(module, access, position), index) &&
           *index < type_at(module, type)->length;
}

/* Follows an access from its index at `position`, into a value of this type at this location. */
static void add_part(const Stage *stage, Slots *slots, InstId access, uint32_t position, TypeId type,
                     uint64_t location) {
    const Module *module = stage->module;
    for (uint64_t index;
         !type_at(module, type)->lanes && constant_index(module, access, position, type, &index);
         position++) {
        if (type_at(module, type)->kind == TYPE_STRUCT)
            for (uint32_t i = 0; i < index; i++) location += stage->sizes[member_type(module, type, i)];
        else
            location += index * stage->sizes[type_at(module, type)->element];
        type = member_type(module, type, index);
    }
    add_locations(slots, location, stage->sizes[type]);
}

/* The members of a block may have locations of their own, or be built-ins. */
static void add_members(const Stage *stage, Slots *slots, InstId access, uint32_t position, TypeId type,
                        uint64_t location) {
    const Module *module = stage->module;
    InstId declaration = type_at(module, type)->declaration;
    uint64_t chosen;
    bool takes_one = constant_index(module, access, position, type, &chosen);
    for (uint32_t member = 0; member < type_at(module, type)->length; member++) {
        InstId own = find_member_decoration(module, declaration, member, DecorationLocation);
        InstId built_in = find_member_decoration(module, declaration, member, DecorationBuiltIn);
        if (own) location = decoration_value(module, own);
        if (built_in && (!takes_one || member == chosen))
            add_built_in(slots, decoration_value(module, built_in));
        else if (!takes_one || member == chosen)
            add_part(stage, slots, takes_one ? access : NO_INST, position + 1,
                     member_type(module, type, member), location);
        location += stage->sizes[member_type(module, type, member)];
    }
}

/* Has it an array dimension that takes no locations, other than that of an arrayed interface? */
static bool has_hidden_dimension(const Module *module, InstId variable) {
    return has_decoration(module, variable, DecorationPerViewNV) ||
           decorates_a_member(module, variable, DecorationPerViewNV) ||
           decorates_a_member(module, variable, DecorationPerVertexKHR);
}

/* `access` is a direct user of the variable, or NO_INST for all of it. */
static Slots slots_of(const Stage *stage, InstId variable, InstId access) {
    const Module *module = stage->module;
    Slots slots = {0};
    if (has_hidden_dimension(module, variable)) {
        add_locations(&slots, 0, UINT32_MAX);
        return slots;
    }
    InstId built_in = find_decoration(module, variable, DecorationBuiltIn);
    InstId location = find_decoration(module, variable, DecorationLocation);
    uint32_t position = is_arrayed_interface(module, variable, stage->model);
    TypeId type =
        position ? type_at(module, pointee_of(module, variable))->element : pointee_of(module, variable);
    InstId element = type_at(module, innermost_element(module, type))->declaration;
    if (built_in) {
        add_built_in(&slots, decoration_value(module, built_in));
    } else if (type_at(module, type)->kind == TYPE_STRUCT &&
               type_at(module, type)->length <= TRACKED_LOCATIONS &&
               (location || find_member_decoration(module, element, 0, DecorationLocation) ||
                find_member_decoration(module, element, 0, DecorationBuiltIn))) {
        add_members(stage, &slots, access, position, type, location ? decoration_value(module, location) : 0);
    } else if (location && !find_member_decoration(module, element, 0, DecorationLocation)) {
        add_part(stage, &slots, access, position, type, decoration_value(module, location));
    } else {
        add_locations(&slots, 0, UINT32_MAX);
    }
    return slots;
}

static void add_reads(const Stage *stage, InstId variable, LiveInputs *live) {
    InstVector users = users_of(&stage->users, variable);
    FOR_EACH (InstId, user, users) {
        Slots slots = slots_of(stage, variable, user);
        for (uint32_t i = 0; i < TRACKED_LOCATIONS; i++) live->locations[i] |= slots.reached.locations[i];
        for (uint32_t i = 0; i < TRACKED_BUILT_INS; i++) live->built_ins[i] |= slots.reached.built_ins[i];
    }
}

bool find_live_inputs(Module *module, LiveInputs *live) {
    Stage stage = survey_stage(module, 0);
    bool found = false;
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        stage.model = execution_model(module, entry_point);
        if (stage.model == ExecutionModelVertex || stage.model > ExecutionModelFragment) continue;
        found = true;
        /* The rasterizer comes before a fragment shader, and reads these itself. */
        if (stage.model == ExecutionModelFragment)
            live->built_ins[BuiltInPointSize] = live->built_ins[BuiltInClipDistance] =
                live->built_ins[BuiltInCullDistance] = true;
        InstVector variables = interface_of(module, entry_point);
        FOR_EACH (InstId, variable, variables)
            if (variable_storage(module, variable) == StorageClassInput) add_reads(&stage, variable, live);
    }
    return found;
}

bool feeds_next_stage(Module *module) {
    uint32_t model = sole_execution_model(module);
    return model < ExecutionModelFragment || model == ExecutionModelMeshEXT || model == ExecutionModelMeshNV;
}

static bool is_dead(const Stage *stage, InstId variable, InstId access, const LiveInputs *live) {
    Slots slots = slots_of(stage, variable, access);
    bool is_read = slots.is_untracked;
    for (uint32_t i = 0; i < TRACKED_LOCATIONS; i++)
        is_read |= slots.reached.locations[i] && live->locations[i];
    for (uint32_t i = 0; i < TRACKED_BUILT_INS; i++)
        is_read |= slots.reached.built_ins[i] && live->built_ins[i];
    return !is_read;
}

/* Transform feedback captures an output that has an offset, whoever else reads it. */
static bool is_uncaptured_output(const Module *module, InstId variable) {
    return variable_storage(module, variable) == StorageClassOutput &&
           !has_decoration(module, variable, DecorationOffset) &&
           !decorates_a_member(module, variable, DecorationOffset);
}

static bool is_only_accessed(const Module *module, InstVector users, bool may_be_loaded) {
    FOR_EACH (InstId, user, users) {
        Opcode opcode = opcode_of(module, user);
        if (opcode == OpStore && type_of(module, store_value(module, user))->kind != TYPE_POINTER) continue;
        if (!is_access_chain(opcode) && !(opcode == OpLoad && may_be_loaded)) return false;
    }
    return true;
}

static bool remove_stores_to(Stage *stage, InstId variable, const LiveInputs *live) {
    Module *module = stage->module;
    if (!is_only_accessed(module, users_through_chains(module, &stage->users, variable), false)) return false;
    bool changed = false;
    InstVector users = users_of(&stage->users, variable);
    FOR_EACH (InstId, user, users) {
        if (!is_dead(stage, variable, user, live)) continue;
        InstVector below = users_through_chains(module, &stage->users, user);
        while (below.count) remove_inst(module, POP(below));
        remove_inst(module, user);
        changed = true;
    }
    return changed;
}

bool remove_dead_output_stores(Module *module, const LiveInputs *live) {
    if (!feeds_next_stage(module)) return false;
    Stage stage = survey_stage(module, sole_execution_model(module));
    bool changed = false;
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables)
        if (is_uncaptured_output(module, variable)) changed |= remove_stores_to(&stage, variable, live);
    return changed;
}

/* A shader may read its own outputs back. Where no other invocation sees them, they are plain variables. */
static bool can_be_private(const Stage *stage, InstId variable, InstVector users) {
    const Module *module = stage->module;
    const Type *element = type_at(module, innermost_element(module, pointee_of(module, variable)));
    return stage->model != ExecutionModelTessellationControl && stage->model < ExecutionModelFragment &&
           element->kind != TYPE_STRUCT && !element->holds && is_only_accessed(module, users, true);
}

static bool is_name_annotation(const Module *module, InstId annotation, const void *unused) {
    return !is_decoration(module, annotation, unused);
}

static void make_private(Module *module, InstId variable, InstVector users) {
    *literals_of(inst_at(module, variable)) = StorageClassPrivate;
    filter_annotations(module, variable, is_name_annotation, NULL);
    PUSH(module->scratch, users, variable);
    FOR_EACH (InstId, pointer, users) {
        if (pointer != variable && !is_access_chain(opcode_of(module, pointer))) continue;
        TypeId type = pointer_type(module, StorageClassPrivate, pointee_of(module, pointer));
        inst_at(module, pointer)->type = type;
    }
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries)
        if (module->version < SPIRV_VERSION(1, 4)) unlist_variable(module, entry_point, variable);
}

/* Built-ins are left declared: a stage may be required to have them. */
static bool has_location(const Module *module, InstId variable) {
    InstId element = type_at(module, innermost_element(module, pointee_of(module, variable)))->declaration;
    return has_decoration(module, variable, DecorationLocation) ||
           find_member_decoration(module, element, 0, DecorationLocation);
}

bool remove_dead_outputs(Module *module, const LiveInputs *live) {
    if (!feeds_next_stage(module) || module->settings.preserve_interface) return false;
    Stage stage = survey_stage(module, sole_execution_model(module));
    bool changed = false;
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables) {
        if (!is_uncaptured_output(module, variable) || !has_location(module, variable)) continue;
        InstVector users = users_through_chains(module, &stage.users, variable);
        if (live ? !is_dead(&stage, variable, NO_INST, live)
                 : users.count || variable_initializer(module, variable))
            continue;
        if (!users.count)
            remove_inst(module, variable);
        else if (can_be_private(&stage, variable, users))
            make_private(module, variable, users);
        else
            continue;
        changed = true;
    }
    return changed;
}
