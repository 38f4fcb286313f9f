#include "ir/debug_hooks.h"

#include "ir/cfg.h"
#include "ir/debug_info.h"

struct InlinedScopes {
    Module *module;
    Location call;
};

InlinedScopes *begin_inlined_scopes(Module *module, InstId call) {
    if (!inst_at(module, call)->location.scope) return NULL;
    InlinedScopes *scopes = NEW_ARRAY(module->scratch, InlinedScopes, 1);
    *scopes = (InlinedScopes){module, inst_at(module, call)->location};
    return scopes;
}

void mark_as_inlined(InlinedScopes *scopes, InstId id) {
    Location *location = &inst_at(scopes->module, id)->location;
    if (!location->scope) *location = scopes->call;
}

struct DebugVariables {
    Module *module;
    IdMap *declarations;
};

DebugVariables *find_debug_variables(Function *function) {
    Module *module = function->module;
    if (!module->has_debug_records) return NULL;
    DebugVariables *variables = NEW_ARRAY(module->scratch, DebugVariables, 1);
    *variables = (DebugVariables){module, new_map(module)};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            FOR_EACH_RECORD (record, module, id)
                if (is_debug_declare(opcode_of(module, record)))
                    map_set(variables->declarations, operand(module, record, RECORD_VALUE), record);
    return variables;
}

void note_variable_part(DebugVariables *variables, InstId whole, uint32_t member, InstId part) {
    (void)variables, (void)whole, (void)member, (void)part;
}

void note_variable_value(DebugVariables *variables, InstId variable, InstId value, InstId before) {
    Module *module = variables->module;
    InstId declaration = map_get(variables->declarations, variable);
    if (!declaration) return;
    InstId record = copy_inst(module, declaration);
    inst_at(module, record)->opcode = opcode_of(module, record) == DebugDeclare ? DebugValue : ClDebugValue;
    set_operand(module, record, RECORD_VALUE, value);
    attach_record(module, before, record);
}
