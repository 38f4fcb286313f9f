/* Gives a local table that only ever holds one constant that constant as its initializer, and keeps one such
 * variable for each constant.
 *
 *     t1 = TABLE; x = t1[i]; t2 = TABLE; y = t2[j];    ->    t = TABLE (initializer); x = t[i]; y = t[j];
 *
 * What a load could see before the store was undefined, so it may as well be the constant. The table stays in
 * its function, where drivers look for constant data, and so the interface of no entry point changes.
 *
 * Needs aliases. Preserves the CFG.
 */
#include "analysis/memory/pointer_uses.h"
#include "pass/pass.h"

static bool is_fixed_value(const Module *module, InstId value) {
    return is_constant(module, value) || is_spec_constant(module, value);
}

static InstId constant_stored_whole(const Module *module, const RootUses *uses) {
    InstId constant = variable_initializer(module, uses->root);
    FOR_EACH (Use, store, uses->stores) {
        InstId value = store_value(module, store.inst);
        if (store_pointer(module, store.inst) != uses->root || (constant && value != constant))
            return NO_INST;
        constant = value;
    }
    return is_fixed_value(module, constant) ? constant : NO_INST;
}

/* The element that a store gives a constant, or UINT64_MAX. */
static uint64_t element_set_by(const Module *module, InstId variable, InstId store) {
    InstId pointer = store_pointer(module, store);
    uint64_t index;
    bool is_element = is_access_chain(opcode_of(module, pointer)) &&
                      chain_base(module, pointer) == variable && chain_index_count(module, pointer) == 1 &&
                      scalar_constant(module, chain_index(module, pointer, 0), &index);
    return is_element && is_constant(module, store_value(module, store)) ? index : UINT64_MAX;
}

static InstId constant_stored_by_element(Module *module, const RootUses *uses) {
    TypeId type = pointee_of(module, uses->root);
    uint32_t length = type_at(module, type)->length;
    /* A sparse table is shorter as stores. */
    if (!length || length > 2 * uses->stores.count || length > SPIRV_MAX_INSTRUCTION_WORDS - 3 ||
        type_at(module, type)->kind == TYPE_COOPERATIVE || variable_initializer(module, uses->root))
        return NO_INST;
    InstId *members = NEW_ZEROED(module->scratch, InstId, length);
    FOR_EACH (Use, store, uses->stores) {
        uint64_t index = element_set_by(module, uses->root, store.inst);
        InstId value = store_value(module, store.inst);
        if (index >= length || (members[index] && members[index] != value)) return NO_INST;
        members[index] = value;
    }
    for (uint32_t i = 0; i < length; i++)
        if (!members[i]) members[i] = make_null(module, member_type(module, type, i));
    return make_composite(module, type, members, length);
}

static InstId sole_content(Module *module, const RootUses *uses) {
    if (!can_be_constant(type_at(module, pointee_of(module, uses->root)))) return NO_INST;
    InstId constant = constant_stored_whole(module, uses);
    return constant ? constant : constant_stored_by_element(module, uses);
}

static void initialize(Module *module, const RootUses *uses, InstId constant) {
    uint32_t storage = StorageClassFunction;
    FOR_EACH (Use, store, uses->stores) remove_inst(module, store.inst);
    rewrite_inst(module, uses->root,
                 &(InstForm){OpVariable, type_id_of(module, uses->root), &constant, 1, &storage, 1});
}

bool share_constant_tables(Function *function) {
    if (!function->variables.count) return false;
    Module *module = function->module;
    Aliases aliases = new_aliases(function);
    RootUsesVector all = find_variable_uses(&aliases, REGION_LOCAL);
    IdMap *tables = new_map(module);
    bool changed = false;
    FOR_EACH (RootUses, uses, all) {
        InstId constant = sole_content(module, &uses), table = map_get(tables, constant);
        if (!constant) continue;
        if (uses.stores.count) initialize(module, &uses, constant);
        changed |= uses.stores.count != 0;
        if (!table) {
            map_set(tables, constant, uses.root);
        } else if (type_id_of(module, table) == type_id_of(module, uses.root) &&
                   same_decorations(module, table, uses.root)) {
            merge_precision(module, table, uses.root);
            replace_inst(module, uses.root, table);
            changed = true;
        }
    }
    return changed;
}
