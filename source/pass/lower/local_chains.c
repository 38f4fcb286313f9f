/* Reads and writes local variables whole, where all their access chains have constant indexes.
 *
 *     x = v.y; v.z = x;    ->    x = extract(v, 1); v = insert(x, v, 2);
 *
 * Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"

static bool is_plain_access(const Module *module, InstId user, InstId pointer) {
    Opcode opcode = opcode_of(module, user);
    if (opcode != OpLoad && (opcode != OpStore || store_value(module, user) == pointer)) return false;
    return !memory_access_mask(module, user);
}

/* False unless each index is a constant within its bounds. */
static bool find_constant_path(Module *module, InstId chain, WordVector *path) {
    TypeId type = pointee_of(module, chain_base(module, chain));
    path->count = 0;
    for (uint32_t i = 0; i < chain_index_count(module, chain); i++) {
        uint64_t index;
        if (!scalar_constant(module, chain_index(module, chain, i), &index) ||
            index >= type_at(module, type)->length)
            return false;
        type = member_type(module, type, index);
        PUSH(module->scratch, *path, (uint32_t)index);
    }
    return true;
}

static bool can_convert(Module *module, const Users *users, InstId variable, WordVector *path) {
    if (opcode_of(module, variable) != OpVariable || has_pinned_decorations(module, variable) ||
        !can_enter_phi(type_at(module, pointee_of(module, variable))))
        return false;
    InstVector direct = users_of(users, variable);
    FOR_EACH (InstId, user, direct) {
        if (is_plain_access(module, user, variable)) continue;
        if (!is_access_chain(opcode_of(module, user)) || !find_constant_path(module, user, path))
            return false;
        InstVector accesses = users_of(users, user);
        FOR_EACH (InstId, access, accesses)
            if (!is_plain_access(module, access, user)) return false;
    }
    return true;
}

static void convert_access(Module *module, InstId access, InstId variable, const WordVector *path) {
    Builder builder = builder_before(module, access);
    build_as(&builder, variable, AS_STORAGE);
    InstId whole = build_load(&builder, variable);
    if (opcode_of(module, access) == OpLoad) {
        Opcode opcode = path->count ? OpCompositeExtract : OpCopyObject;
        rewrite_inst(module, access,
                     &(InstForm){opcode, type_id_of(module, access), &whole, 1, path->items, path->count});
        return;
    }
    set_operand(module, access, STORE_VALUE,
                build_insert(&builder, store_value(module, access), whole, path->items, path->count));
    set_operand(module, access, STORE_POINTER, variable);
}

static bool convert_variable(Module *module, const Users *users, InstId variable, WordVector *path) {
    bool changed = false;
    InstVector direct = users_of(users, variable);
    FOR_EACH (InstId, chain, direct) {
        if (!is_access_chain(opcode_of(module, chain))) continue;
        find_constant_path(module, chain, path);
        InstVector accesses = users_of(users, chain);
        FOR_EACH (InstId, access, accesses) convert_access(module, access, variable, path);
        remove_inst(module, chain);
        changed = true;
    }
    return changed;
}

bool convert_local_chains(Module *module) {
    Users users = find_users(module);
    WordVector path = {0};
    bool changed = false;
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH (InstId, variable, function->variables)
            if (can_convert(module, &users, variable, &path))
                changed |= convert_variable(module, &users, variable, &path);
    return changed;
}
