/* Reads a local table of a few values with selects.
 *
 *     float t[3] = {a, b, c}; x = t[i];    ->    x = i == 0 ? a : i == 1 ? b : c;
 *
 * For an array that is written only whole or at constant indexes, each read at a run-time index becomes a
 * read of every element and a chain of selects. All indexes are then constant, so the array is split and
 * promoted, and its values take part in folding. A table of constants is left for the driver's constant
 * memory.
 *
 * Preserves the CFG, and leaves the variable for split_aggregates().
 */
#include "analysis/cost.h"
#include "analysis/loop/enumeration.h"
#include "analysis/memory/pointer_uses.h"
#include "pass/pass.h"

static InstId run_time_index(const Module *module, InstId access) {
    InstId pointer = accessed_pointer(module, access);
    return is_access_chain(opcode_of(module, pointer)) && chain_index_count(module, pointer) &&
                   !is_constant(module, chain_index(module, pointer, 0))
               ? chain_index(module, pointer, 0)
               : NO_INST;
}

static bool names_element_or_whole(const Module *module, InstId access, InstId variable) {
    InstId pointer = accessed_pointer(module, access);
    return pointer == variable ||
           (is_access_chain(opcode_of(module, pointer)) && chain_base(module, pointer) == variable &&
            chain_index_count(module, pointer) == 1);
}

static bool is_filled_with_values(const Module *module, const RootUses *uses) {
    bool is_computed = false;
    FOR_EACH (Use, store, uses->stores) {
        if (!names_element_or_whole(module, store.inst, uses->root) || run_time_index(module, store.inst))
            return false;
        is_computed |= !is_constant(module, store_value(module, store.inst));
    }
    return is_computed;
}

static bool is_small_array(const Module *module, InstId variable) {
    const Type *array = type_at(module, pointee_of(module, variable));
    return is_array(array) && array->length && array->length <= threshold(module, SMALL_TABLE_LENGTH) &&
           type_at(module, array->element)->lanes && can_be_constant(array);
}

static bool has_small_array(const Function *function) {
    FOR_EACH (InstId, variable, function->variables)
        if (is_small_array(function->module, variable)) return true;
    return false;
}

static bool selecting_pays(const Module *module, const RootUses *uses) {
    if (!is_small_array(module, uses->root) || !is_filled_with_values(module, uses)) return false;
    const Type *array = type_at(module, pointee_of(module, uses->root));
    uint32_t reads = 0;
    FOR_EACH (Use, load, uses->loads) {
        InstId index = run_time_index(module, load.inst);
        if (!names_element_or_whole(module, load.inst, uses->root) ||
            (index && (has_pinned_decorations(module, load.inst) || !is_run_time_value(module, index))))
            return false;
        reads += index != NO_INST;
    }
    return reads && reads * array->length <= 2 * threshold(module, SMALL_TABLE_LENGTH);
}

static void read_by_selects(Module *module, InstId variable, InstId load) {
    InstId index = run_time_index(module, load), chosen = NO_INST;
    Builder builder = builder_before(module, load);
    build_as(&builder, load, AS_STORAGE);
    for (uint32_t i = type_at(module, pointee_of(module, variable))->length; i--;) {
        InstId position = make_splat(module, type_id_of(module, index), i);
        InstId element = build_load(&builder, build_access_chain(&builder, variable, &position, 1));
        Builder tester = builder_before(module, load);
        chosen = chosen ? build_select(&builder,
                                       build_binary(&tester, OpIEqual, bool_type(module), index, position),
                                       element, chosen)
                        : element;
    }
    replace_inst(module, load, chosen);
}

bool select_from_small_tables(Function *function) {
    if (!has_small_array(function)) return false;
    Module *module = function->module;
    Aliases aliases = new_aliases(function);
    RootUsesVector all = find_variable_uses(&aliases, REGION_LOCAL);
    bool changed = false;
    FOR_EACH (RootUses, uses, all) {
        if (!selecting_pays(module, &uses)) continue;
        FOR_EACH (Use, load, uses.loads)
            if (run_time_index(module, load.inst)) read_by_selects(module, uses.root, load.inst);
        changed = true;
    }
    return changed;
}
