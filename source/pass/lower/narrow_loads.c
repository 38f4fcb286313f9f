/* Loads only those parts of an input, a uniform or a resource that are then extracted.
 *
 *     all = ubo; use(all.colour);    ->    use(ubo.colour);
 *
 * The new loads stand where the old one stood, so it does not matter who writes the memory later.
 *
 * Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"
#include "support/scan.h"

static bool can_narrow(const Module *module, InstId load, InstVector users) {
    if (opcode_of(module, load) != OpLoad || memory_access_mask(module, load) ||
        !is_aggregate(type_of(module, load)))
        return false;
    InstId pointer = load_pointer(module, load);
    uint32_t storage = type_of(module, pointer)->storage;
    if (storage != StorageClassUniform && storage != StorageClassUniformConstant &&
        storage != StorageClassInput)
        return false;
    FOR_EACH (InstId, user, users)
        if (opcode_of(module, user) != OpCompositeExtract || !inst_at(module, user)->literal_count)
            return false;
    return users.count && pointee_of(module, pointer) == type_id_of(module, load);
}

static bool pays_to_narrow(const Module *module, InstId load, InstVector users, double threshold,
                           IdMap *read) {
    const Type *type = type_of(module, load);
    if (threshold >= 1 || type->holds & HOLDS_HANDLE || !type->length) return true;
    uint32_t count = 0;
    map_clear(read);
    FOR_EACH (InstId, user, users) count += map_add(read, literal(module, user, 0) % (1u << 16));
    return count < threshold * type->length;
}

static void narrow(Module *module, InstId load, InstVector users) {
    Builder builder = builder_before(module, load);
    FOR_EACH (InstId, user, users) {
        const Inst *extract = inst_at(module, user);
        build_as(&builder, is_non_uniform(module, load) ? load : user, AS_ADDRESS);
        InstId pointer = build_member_pointer(&builder, load_pointer(module, load), literals_of(extract),
                                              extract->literal_count);
        replace_inst(module, user,
                     inherit_decorations(module, build_load(&builder, pointer), user, AS_CARRIER));
    }
    remove_inst(module, load);
}

const char *narrow_loads_syntax(const char *value) {
    double threshold;
    return read_decimal(value, &threshold) ? NULL : "a number such as 0.9";
}

/* A load is narrowed if a smaller share of it than the value is read. */
bool narrow_loads(Module *module, const char *value) {
    double threshold = 0.9;
    if (value) read_decimal(value, &threshold);
    Users users = find_users(module);
    InstVector all = all_instructions(module);
    IdMap *read = new_map(module);
    bool changed = false;
    FOR_EACH (InstId, id, all) {
        InstVector extracts = users_of(&users, id);
        if (!can_narrow(module, id, extracts) || !pays_to_narrow(module, id, extracts, threshold, read))
            continue;
        narrow(module, id, extracts);
        changed = true;
    }
    return changed;
}
