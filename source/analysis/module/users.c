#include "analysis/module/users.h"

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
