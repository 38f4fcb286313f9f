#include "analysis/module/survey.h"

static void append_live(Module *module, InstVector *out, const InstVector *ids) {
    FOR_EACH (InstId, id, *ids)
        if (!is_removed(module, id)) PUSH(module->scratch, *out, id);
}

InstVector all_instructions(Module *module) {
    InstVector all = {0};
    for (uint32_t section = 0; section < SECTION_TRAILER; section++)
        append_live(module, &all, &module->sections[section]);
    FOR_EACH (Function *, function, module->functions) {
        if (is_removed(module, function->declaration)) continue;
        PUSH(module->scratch, all, function->declaration);
        append_live(module, &all, &function->parameters);
        append_live(module, &all, &function->variables);
        if (function->blocks.count) update_cfg(function);
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block) PUSH(module->scratch, all, id);
    }
    append_live(module, &all, &module->sections[SECTION_TRAILER]);
    return all;
}

InstVector global_variables(Module *module) {
    InstVector variables = {0};
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (opcode_of(module, id) == OpVariable) PUSH(module->scratch, variables, id);
    return variables;
}

static void add_user(Module *module, Users *users, InstId user) {
    FOR_EACH_OPERAND (value, module, inst_at(module, user)) {
        if (!map_get(users->positions, value)) {
            PUSH(module->scratch, users->lists, (InstVector){0});
            map_set(users->positions, value, users->lists.count);
        }
        InstVector *list = &users->lists.items[map_get(users->positions, value) - 1];
        if (!list->count || LAST(*list) != user) PUSH(module->scratch, *list, user);
    }
}

Users find_users(Module *module) {
    Users users = {.positions = new_map(module)};
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        Opcode opcode = opcode_of(module, id);
        if (opcode != OpEntryPoint && !has_trait(opcode, TRAIT_DEBUG_INFO)) add_user(module, &users, id);
        FOR_EACH_ANNOTATION (annotation, module, id)
            if (operand_count(module, annotation) > 1) add_user(module, &users, annotation);
    }
    return users;
}

InstVector users_through_chains(Module *module, const Users *users, InstId pointer) {
    InstVector found = {0}, direct = users_of(users, pointer);
    append_live(module, &found, &direct);
    FOR_EACH (InstId, user, found) {
        if (!is_access_chain(opcode_of(module, user))) continue;
        direct = users_of(users, user);
        append_live(module, &found, &direct);
    }
    return found;
}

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

InstVector interface_of(Module *module, InstId entry_point) {
    InstVector variables = {0};
    FOR_EACH_OPERAND (value, module, inst_at(module, entry_point))
        if (is_variable(opcode_of(module, value))) PUSH(module->scratch, variables, value);
    return variables;
}

void set_interface(Module *module, InstId entry_point, InstVector variables) {
    InstVector operands = {0};
    PUSH(module->scratch, operands, entry_point_function(module, entry_point));
    append_live(module, &operands, &variables);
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

TypeId array_like(Module *module, TypeId array, TypeId element, uint32_t length) {
    InstForm form = form_of(module, type_at(module, array)->declaration);
    InstId operands[2] = {type_at(module, element)->declaration, form.operands[form.operand_count - 1]};
    if (length) operands[1] = make_uint(module, length);
    form.operands = operands;
    return declared_type(module, add_global(module, &form));
}

InstId build_member_pointer(Builder *builder, InstId base, const uint32_t *path, uint32_t length) {
    InstId *indexes = NEW_ARRAY(builder->module->scratch, InstId, length);
    for (uint32_t i = 0; i < length; i++) indexes[i] = make_uint(builder->module, path[i]);
    return build_access_chain(builder, base, indexes, length);
}

static bool is_other_decoration(const Module *module, InstId annotation, const void *decoration) {
    return is_name(opcode_of(module, annotation)) ||
           decoration_kind(module, annotation) != *(const uint32_t *)decoration;
}

void replace_decoration(Module *module, InstId target, uint32_t decoration, uint32_t value) {
    filter_annotations(module, target, is_other_decoration, &decoration);
    add_decoration(module, target, decoration, &value, 1);
}

bool is_decoration(const Module *module, InstId annotation, const void *unused) {
    (void)unused;
    return !is_name(opcode_of(module, annotation));
}
