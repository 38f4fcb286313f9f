/* Keeps the entry points of one name, and removes the others with all that only they need.
 *
 *     OpEntryPoint Vertex %vs "vs"; OpEntryPoint Fragment %ps "ps"    ->    OpEntryPoint Fragment %ps "ps"
 *
 * Their execution modes, functions and variables go. Types, constants and capabilities are left to other
 * passes.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/users.h"
#include "pass/pass.h"
#include "support/text.h"

static const char *entry_point_name(const Module *module, InstId entry_point) {
    return literal_string(module, entry_point, 1);
}

const char *keep_entry_point_syntax(const char *value) {
    return *value ? NULL : "the name of an entry point";
}

static _Noreturn void refuse_name(Module *module, const char *name, InstVector entries) {
    Text names = new_text(module->scratch);
    FOR_EACH (InstId, entry_point, entries) {
        append_text(&names, entry_point_index ? ", '" : "'");
        append_escaped(&names, entry_point_name(module, entry_point), ESCAPE_TERMINAL);
        append_text(&names, "'");
    }
    fail(module->context, FAILURE_MISFIT, "no entry point is named '%.100s'; the module has %s", name,
         entries.count ? text_string(&names) : "none");
}

/* `kept` holds the functions and the interface variables of the entry points that stay. */
static void remove_execution_modes(Module *module, const IdMap *kept) {
    FOR_EACH (InstId, mode, module->sections[SECTION_EXECUTION_MODES])
        if (!is_removed(module, mode) && !map_get(kept, entry_point_function(module, mode)))
            remove_inst(module, mode);
}

/* A DebugEntryPoint names a DebugFunction, which the function of an entry point defines. */
static void remove_debug_entry_points(Module *module, const Function *function) {
    if (!function->debug_definition) return;
    InstId described = operand(module, function->debug_definition, 0);
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (opcode_of(module, id) == DebugEntryPoint && operand(module, id, 0) == described)
            remove_inst(module, id);
}

static void remove_variables(Module *module, InstVector candidates, const IdMap *kept) {
    Users users = find_users(module);
    FOR_EACH (InstId, variable, candidates) {
        bool is_preserved =
            has_decoration(module, variable, DecorationLinkageAttributes) ||
            (module->settings.preserve_bindings && has_decoration(module, variable, DecorationBinding));
        if (!is_preserved && !map_get(kept, variable) && !users_of(&users, variable).count)
            remove_inst(module, variable);
    }
}

bool keep_entry_point(Module *module, const char *value) {
    InstVector entries = entry_points(module), dropped = {0}, variables = {0};
    IdMap *kept = new_map(module);
    FOR_EACH (InstId, entry_point, entries) {
        if (strcmp(entry_point_name(module, entry_point), value) != 0)
            PUSH(module->scratch, dropped, entry_point);
        else
            FOR_EACH_OPERAND (named, module, inst_at(module, entry_point)) map_add(kept, named);
    }
    if (dropped.count == entries.count) refuse_name(module, value, entries);
    if (!dropped.count) return false;

    FOR_EACH (InstId, entry_point, dropped) {
        InstVector used = variables_used_by(module, entry_point), listed = interface_of(module, entry_point);
        FOR_EACH (InstId, variable, used) PUSH(module->scratch, variables, variable);
        FOR_EACH (InstId, variable, listed) PUSH(module->scratch, variables, variable);
        InstId function = entry_point_function(module, entry_point);
        if (!map_get(kept, function))
            remove_debug_entry_points(module, function_declared_by(module, function));
        remove_inst(module, entry_point);
    }
    remove_execution_modes(module, kept);
    remove_dead_functions(module);
    remove_variables(module, variables, kept);
    return true;
}
