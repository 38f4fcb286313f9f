/* Makes an array of arrays of descriptors one array, since Vulkan has no others.
 *
 *     Texture2D t[2][3]; t[i][j]    ->    Texture2D t[6]; t[3 * i + j]
 *
 * Changes the types of the variables, and their access chains. Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "pass/interface/bindings.h"
#include "pass/pass.h"

typedef struct Dimensions {
    uint32_t count;
    uint64_t length; /* of the flat array; 0 if the outermost is a runtime array */
} Dimensions;

static bool measure(const Module *module, TypeId outermost, Dimensions *dimensions) {
    *dimensions = (Dimensions){0, 1};
    for (const Type *type = type_at(module, outermost); is_array(type);
         type = type_at(module, type->element)) {
        if (!type->length && (dimensions->count || type->kind != TYPE_RUNTIME_ARRAY)) return false;
        dimensions->count++;
        dimensions->length *= type->length;
        if (dimensions->length > UINT32_MAX) return false;
    }
    return dimensions->count > 1;
}

static bool all_reach_a_descriptor(const Module *module, InstVector users, uint32_t dimensions) {
    FOR_EACH (InstId, user, users) {
        if (!is_access_chain(opcode_of(module, user)) || chain_index_count(module, user) < dimensions)
            return false;
        for (uint32_t i = 0; i < dimensions; i++)
            if (type_of(module, chain_index(module, user, i))->width != 32) return false;
    }
    return true;
}

static void flatten_chain(Module *module, InstId chain, uint32_t dimensions) {
    Builder builder = builder_before(module, chain);
    build_as(&builder, chain, AS_ADDRESS);
    TypeId array = pointee_of(module, chain_base(module, chain)), word = int_type(module, 32, false);
    InstId index = chain_index(module, chain, 0);
    for (uint32_t i = 1; i < dimensions; i++) {
        array = type_at(module, array)->element;
        index =
            build_binary(&builder, OpIMul, word, index, make_uint(module, type_at(module, array)->length));
        index = build_binary(&builder, OpIAdd, word, index, chain_index(module, chain, i));
    }
    InstId base = chain_base(module, chain);
    InstForm form = form_of(module, chain);
    form.operands += dimensions - 1;
    form.operand_count -= dimensions - 1;
    rewrite_inst(module, chain, &form);
    set_operand(module, chain, CHAIN_BASE, base);
    set_operand(module, chain, FIRST_CHAIN_INDEX, index);
}

static bool flatten(Module *module, InstId variable, InstVector users) {
    TypeId array = pointee_of(module, variable);
    Dimensions dimensions;
    if (!has_decoration(module, variable, DecorationBinding) || variable_initializer(module, variable) ||
        !measure(module, array, &dimensions) || !all_reach_a_descriptor(module, users, dimensions.count))
        return false;
    FOR_EACH (InstId, chain, users) flatten_chain(module, chain, dimensions.count);
    TypeId flat = with_element(module, array, innermost_element(module, array));
    if (dimensions.length) flat = with_length(module, flat, (uint32_t)dimensions.length);
    set_type(module, variable, pointer_type(module, variable_storage(module, variable), flat));
    return true;
}

bool flatten_descriptor_arrays(Module *module) {
    Users users = find_users(module);
    InstVector variables = global_variables(module);
    bool changed = false;
    FOR_EACH (InstId, variable, variables) changed |= flatten(module, variable, users_of(&users, variable));
    return changed;
}

/* For the flag. A recipe, which may try again, calls the pass above. */
bool legalize_descriptor_arrays(Module *module) {
    bool changed = flatten_descriptor_arrays(module);
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables) {
        const Type *type = type_at(module, pointee_of(module, variable));
        Binding binding;
        if (is_array(type) && is_array(type_at(module, type->element)) &&
            find_binding(module, variable, &binding))
            warn(module->context,
                 "the descriptors at set %u, binding %u stay an array of arrays: not every use is one access "
                 "chain to a descriptor",
                 binding.set, binding.number);
    }
    return changed;
}
