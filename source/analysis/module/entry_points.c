#include "analysis/module/entry_points.h"

void add_callees(Module *module, FunctionVector *functions, IdMap *listed) {
    FOR_EACH (Function *, function, *functions)
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block)
                FOR_EACH_OPERAND (value, module, inst_at(module, id))
                    if (opcode_of(module, value) == OpFunction && map_add(listed, value))
                        PUSH(module->scratch, *functions, function_declared_by(module, value));
}

FunctionVector call_tree(Module *module, InstId entry_point) {
    FunctionVector functions = {0};
    IdMap *listed = new_map(module);
    InstId root = entry_point_function(module, entry_point);
    map_add(listed, root);
    PUSH(module->scratch, functions, function_declared_by(module, root));
    add_callees(module, &functions, listed);
    return functions;
}

InstVector entry_points(Module *module) {
    InstVector found = {0};
    FOR_EACH (InstId, id, module->sections[SECTION_ENTRY_POINTS])
        if (opcode_of(module, id) == OpEntryPoint) PUSH(module->scratch, found, id);
    return found;
}

uint32_t sole_execution_model(Module *module) {
    InstVector entries = entry_points(module);
    uint32_t model = entries.count ? execution_model(module, entries.items[0]) : UINT32_MAX;
    FOR_EACH (InstId, entry, entries)
        if (execution_model(module, entry) != model) return UINT32_MAX;
    return model;
}

static void add_globals_of(Module *module, InstId user, InstVector *used, IdMap *seen) {
    FOR_EACH_OPERAND (value, module, inst_at(module, user))
        if (is_variable(opcode_of(module, value)) &&
            variable_storage(module, value) != StorageClassFunction && map_add(seen, value))
            PUSH(module->scratch, *used, value);
}

InstVector variables_used_by(Module *module, InstId entry_point) {
    InstVector used = {0};
    IdMap *seen = new_map(module);
    FunctionVector functions = call_tree(module, entry_point);
    FOR_EACH (Function *, function, functions) {
        FOR_EACH (InstId, variable, function->variables) add_globals_of(module, variable, &used, seen);
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block) add_globals_of(module, id, &used, seen);
    }
    FOR_EACH (InstId, variable, used) add_globals_of(module, variable, &used, seen);
    return used;
}

InstVector interface_of(Module *module, InstId entry_point) {
    InstVector variables = {0};
    FOR_EACH_OPERAND (value, module, inst_at(module, entry_point))
        if (is_variable(opcode_of(module, value))) PUSH(module->scratch, variables, value);
    return variables;
}

void set_interface(Module *module, InstId entry_point, InstVector variables) {
    InstVector operands = {0};
    PUSH(module->scratch, operands, entry_point_function(module, entry_point));
    FOR_EACH (InstId, variable, variables)
        if (!is_removed(module, variable)) PUSH(module->scratch, operands, variable);
    InstForm form = form_of(module, entry_point);
    form.operands = operands.items;
    form.operand_count = operands.count;
    rewrite_inst(module, entry_point, &form);
}

bool unlist_variable(Module *module, InstId entry_point, InstId variable) {
    InstVector listed = interface_of(module, entry_point), kept = {0};
    FOR_EACH (InstId, other, listed)
        if (other != variable) PUSH(module->scratch, kept, other);
    if (kept.count != listed.count) set_interface(module, entry_point, kept);
    return kept.count != listed.count;
}

void replace_in_interfaces(Module *module, InstId variable, InstVector parts) {
    InstVector entries = entry_points(module);
    FOR_EACH (InstId, entry_point, entries) {
        if (!unlist_variable(module, entry_point, variable)) continue;
        InstVector listed = interface_of(module, entry_point);
        FOR_EACH (InstId, part, parts) PUSH(module->scratch, listed, part);
        set_interface(module, entry_point, listed);
    }
}
