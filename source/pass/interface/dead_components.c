/* Cuts the unused end off the arrays and blocks that a stage takes in or puts out.
 *
 *     in vec4 weights[8]; ... weights[2] ...    ->    in vec4 weights[3];
 *
 * Arrays are cut only at the two ends of the pipeline, where no other shader has to match them.
 *
 * Preserves the CFG.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/implicit_uses.h"
#include "analysis/module/slots.h"
#include "analysis/module/users.h"
#include "pass/interface/stage_interface.h"
#include "pass/pass.h"

/* How many leading parts the users address, by their index at `position`; UINT32_MAX if that is not known. */
static uint32_t used_length(const Module *module, InstVector users, uint32_t position) {
    uint64_t last = 0, index;
    FOR_EACH (InstId, user, users) {
        if (!is_access_chain(opcode_of(module, user)) || chain_index_count(module, user) <= position ||
            !scalar_constant(module, chain_index(module, user, position), &index))
            return UINT32_MAX;
        if (index > last) last = index;
    }
    return last < UINT32_MAX ? (uint32_t)last + 1 : UINT32_MAX;
}

static TypeId leading_members(Module *module, TypeId type, uint32_t length) {
    TypeId *members = NEW_ARRAY(module->scratch, TypeId, length);
    for (uint32_t i = 0; i < length; i++) members[i] = member_type(module, type, i);
    return with_members(module, type, members, length);
}

static bool shorten(Module *module, InstId variable, InstVector users, uint32_t model) {
    uint32_t storage = variable_storage(module, variable);
    bool is_arrayed = is_arrayed_interface(module, variable, model);
    TypeId whole = pointee_of(module, variable), part = is_arrayed ? type_at(module, whole)->element : whole;
    bool is_struct = type_at(module, part)->kind == TYPE_STRUCT;
    bool faces_no_shader =
        model == (storage == StorageClassInput ? ExecutionModelVertex : ExecutionModelFragment);
    if (!is_struct && !(type_at(module, part)->kind == TYPE_ARRAY && faces_no_shader)) return false;
    uint32_t length = used_length(module, users, is_arrayed);
    if (length >= type_at(module, part)->length || variable_initializer(module, variable)) return false;

    TypeId shorter = is_struct ? leading_members(module, part, length) : with_length(module, part, length);
    if (is_arrayed) shorter = with_element(module, whole, shorter);
    set_type(module, variable, pointer_type(module, storage, shorter));
    return true;
}

bool remove_dead_components(Module *module, uint32_t storage) {
    uint32_t model = sole_execution_model(module);
    if (model > ExecutionModelFragment) return false;
    bool changed = false;
    Users users = find_users(module);
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables)
        if (variable_storage(module, variable) == storage && !is_used_implicitly(module, variable))
            changed |= shorten(module, variable, users_of(&users, variable), model);
    return changed;
}

/* No other stage can be trimmed without a look at the one before it. */
bool remove_dead_vertex_components(Module *module) {
    return sole_execution_model(module) == ExecutionModelVertex &&
           remove_dead_components(module, StorageClassInput);
}
