/* Gives each element of an array or a struct of descriptors a variable and a binding of its own.
 *
 *     layout(binding = 4) uniform texture2D t[2];    ->    binding 4: t[0]; binding 5: t[1]
 *
 * Each round splits one level. A variable that is indexed by anything but a constant stays, with a warning.
 *
 * Preserves the CFG.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/users.h"
#include "pass/interface/bindings.h"
#include "pass/interface/variable_parts.h"
#include "pass/pass.h"

enum { SPLIT_DESCRIPTOR_ARRAYS = 1, SPLIT_DESCRIPTOR_STRUCTS = 2 };

/* SPIR-V's universal limit on global variables. */
enum { MAX_PARTS = 65535 };

typedef struct Split {
    Module *module;
    const Users *users;
    const uint32_t *binding_counts; /* by type */
    InstId variable;
    TypeId type;
    InstId *parts; /* made when they are first needed */
    uint32_t *bindings;
} Split;

static bool is_buffer(const Module *module, const Type *type) {
    return has_decoration(module, type->declaration, DecorationBlock) ||
           has_decoration(module, type->declaration, DecorationBufferBlock) ||
           find_member_decoration(module, type->declaration, 0, DecorationOffset);
}

static uint32_t kind_of_split(const Module *module, const Type *type) {
    if (!is_aggregate(type) || !type->length || is_removed(module, type->declaration)) return 0;
    return type->kind == TYPE_ARRAY  ? SPLIT_DESCRIPTOR_ARRAYS
           : is_buffer(module, type) ? 0
                                     : SPLIT_DESCRIPTOR_STRUCTS;
}

/* How many bindings each type takes once it is split all the way. A type is made after its parts. */
static uint32_t *count_bindings(Module *module) {
    uint32_t *counts = NEW_ZEROED(module->scratch, uint32_t, module->types.count);
    FOR_EACH (Type, type, module->types) {
        uint32_t kind = kind_of_split(module, &type);
        counts[type_index] = kind == SPLIT_DESCRIPTOR_ARRAYS ? type.length * counts[type.element] : !kind;
        for (uint32_t i = 0; kind == SPLIT_DESCRIPTOR_STRUCTS && i < type.length; i++)
            counts[type_index] += counts[member_type(module, (TypeId)type_index, i)];
    }
    return counts;
}

static bool can_split(const Module *module, InstId variable, InstVector users) {
    uint32_t length = type_at(module, pointee_of(module, variable))->length;
    FOR_EACH (InstId, user, users) {
        uint64_t index;
        if (opcode_of(module, user) == OpLoad) continue;
        if (!is_access_chain(opcode_of(module, user)) || !chain_index_count(module, user) ||
            !scalar_constant(module, chain_index(module, user, 0), &index) || index >= length)
            return false;
    }
    return length <= MAX_PARTS && !variable_initializer(module, variable);
}

static const char *member_name(const Module *module, InstId declaration, uint32_t member) {
    FOR_EACH_ANNOTATION (annotation, module, declaration)
        if (opcode_of(module, annotation) == OpMemberName && annotated_member(module, annotation) == member)
            return literal_string(module, annotation, 1);
    return NULL;
}

static void name_part(const Split *split, InstId part, uint32_t index) {
    Module *module = split->module;
    const Type *type = type_at(module, split->type);
    const char *member = member_name(module, type->declaration, index);
    if (member)
        name_after(module, part, split->variable, ".%s", member);
    else
        name_after(module, part, split->variable, type->kind == TYPE_ARRAY ? "[%u]" : ".%u", index);
}

/* What decorates a member decorates the variable that it becomes. */
static void inherit_member_decorations(const Split *split, InstId part, uint32_t index) {
    Module *module = split->module;
    FOR_EACH_ANNOTATION (annotation, module, type_at(module, split->type)->declaration) {
        InstForm form = form_of(module, annotation);
        if (form.opcode == OpMemberDecorate && annotated_member(module, annotation) == index)
            add_decoration(module, part, decoration_kind(module, annotation), form.literals + 2,
                           form.literal_count - 2);
    }
}

static InstId part_at(Split *split, uint32_t index) {
    if (split->parts[index]) return split->parts[index];
    Module *module = split->module;
    InstId part =
        add_part_variable(module, split->variable, member_type(module, split->type, index), NO_INST);
    set_decoration(module, part, DecorationBinding, split->bindings[index]);
    inherit_member_decorations(split, part, index);
    name_part(split, part, index);
    return split->parts[index] = part;
}

static void split_chain(Split *split, InstId chain) {
    Module *module = split->module;
    uint64_t index = 0;
    scalar_constant(module, chain_index(module, chain, 0), &index);
    InstId part = part_at(split, (uint32_t)index);
    if (chain_index_count(module, chain) == 1) {
        replace_inst(module, chain, part);
        return;
    }
    InstForm form = form_of(module, chain);
    form.operands++;
    form.operand_count--;
    rewrite_inst(module, chain, &form);
    set_operand(module, chain, CHAIN_BASE, part);
}

static void split_load(Split *split, InstId load) {
    Module *module = split->module;
    Builder builder = builder_before(module, load);
    InstVector users = users_of(split->users, load), loads = {0};
    FOR_EACH (InstId, user, users) {
        InstForm form = form_of(module, user);
        if (form.opcode != OpCompositeExtract || !form.literal_count) continue;
        build_as(&builder, user, AS_CARRIER);
        InstId part = build_load(&builder, part_at(split, form.literals[0]));
        replace_inst(module, user, build_extract(&builder, part, form.literals + 1, form.literal_count - 1));
    }
    if (!use_count(module, load)) {
        remove_inst(module, load);
        return;
    }
    build_as(&builder, load, AS_CARRIER);
    for (uint32_t i = 0; i < type_at(module, split->type)->length; i++)
        PUSH(module->scratch, loads, build_load(&builder, part_at(split, i)));
    replace_inst(module, load, build_construct(&builder, split->type, loads.items, loads.count));
}

static void list_parts_in_interface(Split *split, InstId entry_point) {
    Module *module = split->module;
    if (!unlist_variable(module, entry_point, split->variable)) return;
    InstVector listed = interface_of(module, entry_point);
    for (uint32_t i = 0; i < type_at(module, split->type)->length; i++)
        PUSH(module->scratch, listed, part_at(split, i));
    set_interface(module, entry_point, listed);
}

static void split_variable(Split *split) {
    Module *module = split->module;
    uint32_t length = type_at(module, split->type)->length;
    split->parts = NEW_ZEROED(module->scratch, InstId, length);
    split->bindings = NEW_ARRAY(module->scratch, uint32_t, length);
    uint32_t binding = decoration_value(module, find_decoration(module, split->variable, DecorationBinding));
    for (uint32_t i = 0; i < length; i++) {
        split->bindings[i] = binding;
        binding += split->binding_counts[member_type(module, split->type, i)];
        if (module->settings.preserve_bindings) part_at(split, i);
    }
    InstVector users = users_of(split->users, split->variable), entries = entry_points(module);
    FOR_EACH (InstId, user, users)
        (opcode_of(module, user) == OpLoad ? split_load : split_chain)(split, user);
    FOR_EACH (InstId, entry_point, entries) list_parts_in_interface(split, entry_point);
    remove_inst(module, split->variable);
}

static bool split_one_level(Module *module, uint32_t kinds) {
    Scope scope = begin_scope(module->context);
    Users users = find_users(module);
    const uint32_t *binding_counts = count_bindings(module);
    InstVector variables = global_variables(module);
    bool changed = false;
    FOR_EACH (InstId, variable, variables) {
        TypeId type = pointee_of(module, variable);
        Binding binding;
        if (!find_binding(module, variable, &binding) ||
            !(kind_of_split(module, type_at(module, type)) & kinds))
            continue;
        if (!can_split(module, variable, users_of(&users, variable))) {
            warn(module->context,
                 "the descriptors at set %u, binding %u stay together: not every use names one by a constant",
                 binding.set, binding.number);
            continue;
        }
        split_variable(&(Split){module, &users, binding_counts, variable, type, NULL, NULL});
        changed = true;
    }
    end_scope(module->context, scope);
    return changed;
}

static bool split_all_levels(Module *module, uint32_t kinds) {
    bool changed = false;
    while (split_one_level(module, kinds)) changed = true;
    return changed;
}

bool split_descriptors(Module *module) {
    return split_all_levels(module, SPLIT_DESCRIPTOR_ARRAYS | SPLIT_DESCRIPTOR_STRUCTS);
}

bool split_descriptor_arrays(Module *module) { return split_all_levels(module, SPLIT_DESCRIPTOR_ARRAYS); }

bool split_descriptor_structs(Module *module) { return split_all_levels(module, SPLIT_DESCRIPTOR_STRUCTS); }
