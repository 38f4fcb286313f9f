/* Keeps source variables visible when the memory that they were declared in goes away.
 *
 *     DebugDeclare %x %variable; OpStore %variable %v    ->    DebugValue %x %v
 *     DebugDeclare %s %whole                             ->    DebugDeclare %s %part, with the member's index
 */
#include "ir/debug/debug_hooks.h"

#include "ir/cfg/cfg.h"
#include "ir/core/types.h"
#include "ir/debug/debug_info.h"

/* Memory that is passed down a chain of inlined calls is declared again by each. This bounds the records of a
 * store. */
enum { MAX_DECLARATIONS = 8 };

struct DebugVariables {
    Module *module;
    IdMap *first; /* from a variable to one of its declarations */
    IdMap *next;  /* from a declaration to another of the same variable */
};

static InstId call_of(const Module *module, InstId id) {
    return inlined_at(module, inst_at(module, id)->location);
}

/* Unrolling repeats a declaration, and one of each is enough. */
static void add_declaration(DebugVariables *variables, InstId declaration) {
    const Module *module = variables->module;
    InstId variable = operand(module, declaration, RECORD_VALUE);
    uint32_t count = 0;
    for (InstId other = map_get(variables->first, variable); other; other = map_get(variables->next, other))
        if (++count == MAX_DECLARATIONS || (describe_same_part(module, declaration, other) &&
                                            call_of(module, declaration) == call_of(module, other)))
            return;
    map_set(variables->next, declaration, map_get(variables->first, variable));
    map_set(variables->first, variable, declaration);
}

DebugVariables *find_debug_variables(Function *function) {
    Module *module = function->module;
    if (!module->has_debug_records) return NULL;
    DebugVariables *variables = NEW_ARRAY(module->scratch, DebugVariables, 1);
    *variables = (DebugVariables){module, new_map(module), new_map(module)};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            FOR_EACH_RECORD (record, module, id)
                if (is_debug_declare(opcode_of(module, record))) add_declaration(variables, record);
    return variables;
}

void note_variable_part(DebugVariables *variables, InstId whole, uint32_t member, InstId part) {
    Module *module = variables->module;
    for (InstId declaration = map_get(variables->first, whole); declaration;
         declaration = map_get(variables->next, declaration)) {
        /* Into the ring of the whole's declaration, whichever instruction holds that by now. */
        InstId record = record_of_part(module, declaration, part, &member, 1);
        inst_at(module, record)->next = inst_at(module, declaration)->next;
        inst_at(module, declaration)->next = record;
    }
}

void note_variable_value(DebugVariables *variables, InstId variable, InstId value, InstId before) {
    Module *module = variables->module;
    Location here = inst_at(module, before)->location;
    for (InstId declaration = map_get(variables->first, variable); declaration;
         declaration = map_get(variables->next, declaration)) {
        InstId record = record_of_part(module, declaration, value, NULL, 0);
        turn_into_value(module, record);
        /* The scope says which inlined call's variable this is, and an argument is stored outside the call.
         */
        if (here.scope && call_of(module, before) == call_of(module, declaration))
            inst_at(module, record)->location = here;
        attach_record(module, before, record);
    }
}

/* Where the operands of DebugGlobalVariable and DebugLocalVariable are. In OpenCL's set the line, the column
 * and the flags are literals. Both begin alike, up to the parent; a local has only its flags after that. */
typedef struct VariableLayout {
    Opcode global, local, declare, expression;
    uint32_t parent, variable, flags; /* 0 for flags that are a literal */
} VariableLayout;

static const VariableLayout LAYOUTS[] = {
    {DebugGlobalVariable, DebugLocalVariable, DebugDeclare, DebugExpression, 5, 7, 8},
    {ClDebugGlobalVariable, ClDebugLocalVariable, ClDebugDeclare, ClDebugExpression, 3, 5, 0}};

static InstId outermost_scope(const Function *function) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            Location location = inst_at(module, id)->location;
            if (!is_removed(module, location.scope) && !inlined_at(module, location)) return location.scope;
        }
    }
    return NO_INST;
}

static void declare_as_local(Function *function, const VariableLayout *layout, InstId global, InstId local,
                             InstId scope) {
    Module *module = function->module;
    InstForm form = form_of(module, global);
    form.opcode = layout->local;
    form.operand_count = layout->parent + 1 + (layout->flags != 0);
    InstId variable = add_global(module, &form);
    set_operand(module, variable, layout->parent, operand(module, scope, SCOPE_LEXICAL));
    if (layout->flags)
        set_operand(module, variable, layout->parent + 1, operand(module, global, layout->flags));

    InstId operands[] = {
        variable, local,
        global_of_form(module, &(InstForm){.opcode = layout->expression, .type = form.type})};
    InstId declaration =
        new_inst(module, &(InstForm){layout->declare, form.type, operands, COUNT_OF(operands), NULL, 0});
    inst_at(module, declaration)->location.scope = scope;
    attach_record(module, block_at(module, entry_block(function))->first, declaration);
}

void note_localized_variables(Function *function, const IdMap *locals) {
    Module *module = function->module;
    if (!module->imports[SET_DEBUG] && !module->imports[SET_OPENCL_DEBUG]) return;
    InstId scope = outermost_scope(function);
    const VariableLayout *layout = &LAYOUTS[opcode_of(module, scope) == ClDebugScope];
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        if (!scope || opcode_of(module, global) != layout->global) continue;
        InstId local = map_get(locals, operand(module, global, layout->variable));
        if (local) declare_as_local(function, layout, global, local, scope);
    }
}

void forget_untyped_variables(Module *module) {
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        const VariableLayout *layout = &LAYOUTS[opcode_of(module, global) == ClDebugGlobalVariable];
        if (opcode_of(module, global) != layout->global ||
            opcode_of(module, operand(module, global, layout->variable)) != OpUntypedVariableKHR)
            continue;
        InstForm none = {layout == LAYOUTS ? DebugInfoNone : ClDebugInfoNone,
                         type_id_of(module, global),
                         NULL,
                         0,
                         NULL,
                         0};
        set_operand(module, global, layout->variable, global_of_form(module, &none));
    }
}
