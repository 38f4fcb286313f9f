/* Removes the stores to the outputs that the next stage never reads, and the outputs that it does not
 * declare.
 *
 *     layout(location = 1) out vec3 normal; ... normal = n;    ->    nothing, where location 1 is no input
 *
 * Outputs that share a location are told apart by their components.
 *
 * Preserves the CFG.
 */
#include "pass/interface/stage_interface.h"

#include "analysis/module/entry_points.h"
#include "analysis/module/implicit_uses.h"
#include "analysis/module/slots.h"
#include "analysis/module/users.h"
#include "pass/pass.h"

typedef struct Stage {
    Module *module;
    Users users;
    SlotLayout layout;
} Stage;

static Stage analyze_stage(Module *module, uint32_t model) {
    return (Stage){module, find_users(module), slot_layout(module, model)};
}

static void add_input(const Stage *stage, InstId variable, LiveInputs *live) {
    SlotSet whole = slots_of(&stage->layout, variable, NO_INST);
    add_slots(&live->declared, &whole);
    if (is_passed_through(stage->module, variable)) add_slots(&live->read, &whole);
    InstVector users = users_of(&stage->users, variable);
    FOR_EACH (InstId, user, users) {
        SlotSet slots = slots_of(&stage->layout, variable, user);
        add_slots(&live->read, &slots);
    }
}

bool find_live_inputs(Module *module, LiveInputs *live) {
    Stage stage = analyze_stage(module, 0);
    bool found = false;
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        stage.layout.model = execution_model(module, entry_point);
        if (stage.layout.model == ExecutionModelVertex || stage.layout.model > ExecutionModelFragment)
            continue;
        found = true;
        /* The rasterizer comes before a fragment shader, and reads these itself. */
        if (stage.layout.model == ExecutionModelFragment)
            live->read.built_ins[BuiltInPointSize] = live->read.built_ins[BuiltInClipDistance] =
                live->read.built_ins[BuiltInCullDistance] = true;
        InstVector variables = interface_of(module, entry_point);
        FOR_EACH (InstId, variable, variables)
            if (variable_storage(module, variable) == StorageClassInput) add_input(&stage, variable, live);
    }
    return found;
}

bool feeds_next_stage(Module *module) {
    uint32_t model = sole_execution_model(module);
    return model < ExecutionModelFragment || model == ExecutionModelMeshEXT || model == ExecutionModelMeshNV;
}

static bool lies_outside(const Stage *stage, InstId variable, InstId access, const SlotSet *set) {
    SlotSet slots = slots_of(&stage->layout, variable, access);
    return !slots.has_untracked && !slots_overlap(&slots, set);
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
        if (!lies_outside(stage, variable, user, &live->read)) continue;
        InstVector below = users_through_chains(module, &stage->users, user);
        while (below.count) remove_inst(module, POP(below));
        remove_inst(module, user);
        changed = true;
    }
    return changed;
}

bool remove_dead_output_stores(Module *module, const LiveInputs *live) {
    if (!feeds_next_stage(module)) return false;
    Stage stage = analyze_stage(module, sole_execution_model(module));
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
    return stage->layout.model != ExecutionModelTessellationControl &&
           stage->layout.model < ExecutionModelFragment && element->kind != TYPE_STRUCT && !element->holds &&
           is_only_accessed(module, users, true);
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
        set_type(module, pointer, pointer_type(module, StorageClassPrivate, pointee_of(module, pointer)));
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
    Stage stage = analyze_stage(module, sole_execution_model(module));
    bool changed = false;
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables) {
        if (!is_uncaptured_output(module, variable) || !has_location(module, variable)) continue;
        InstVector users = users_through_chains(module, &stage.users, variable);
        if (live ? !lies_outside(&stage, variable, NO_INST, &live->declared)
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
