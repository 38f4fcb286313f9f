/* Makes each entry point list the variables that its call tree uses, and those that matter unused.
 *
 *     OpEntryPoint Fragment %main "main" %used %unused    ->    OpEntryPoint Fragment %main "main" %used
 *
 * Changes no code.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/implicit_uses.h"
#include "pass/pass.h"

enum { USED = 1, LISTED };

/* An entry point may list one incoming payload, but a front end may list those of the whole module. */
static bool is_one_of_several_payloads(const Module *module, InstVector interface, InstId variable) {
    uint32_t storage = variable_storage(module, variable);
    if (storage != StorageClassIncomingRayPayloadKHR && storage != StorageClassIncomingCallableDataKHR)
        return false;
    FOR_EACH (InstId, other, interface)
        if (other != variable && variable_storage(module, other) == storage) return true;
    return false;
}

static bool must_stay_unused(const Module *module, InstVector interface, InstId variable) {
    if (is_used_implicitly(module, variable)) return !is_one_of_several_payloads(module, interface, variable);
    if (opcode_of(module, variable) != OpVariable || !is_input_or_output(module, variable)) return false;
    /* An initializer writes the output. */
    return module->settings.preserve_interface || variable_initializer(module, variable);
}

static bool update_interface(Module *module, InstId entry_point) {
    IdMap *states = new_map(module);
    InstVector used = variables_used_by(module, entry_point), listed = {0};
    FOR_EACH (InstId, variable, used) map_set(states, variable, USED);
    InstVector before = interface_of(module, entry_point);
    FOR_EACH (InstId, variable, before) {
        uint32_t state = map_get(states, variable);
        if (state == LISTED || (state != USED && !must_stay_unused(module, before, variable))) continue;
        map_set(states, variable, LISTED);
        PUSH(module->scratch, listed, variable);
    }
    uint32_t kept = listed.count;
    FOR_EACH (InstId, variable, used)
        if (map_get(states, variable) == USED &&
            (module->version >= SPIRV_VERSION(1, 4) || is_input_or_output(module, variable)))
            PUSH(module->scratch, listed, variable);
    if (kept == listed.count && kept == before.count) return false;
    set_interface(module, entry_point, listed);
    return true;
}

bool remove_unused_interface_variables(Module *module) {
    bool changed = false;
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        Scope scope = begin_scope(module->context);
        changed |= update_interface(module, entry_point);
        end_scope(module->context, scope);
    }
    return changed;
}
