/* Turns the image at each of the given bindings, and the sampler there, into one combined image sampler.
 *
 *     texture(sampler2D(t, s), uv)    ->    uniform sampler2D t; texture(t, uv)
 *
 * The image's variable, access chains and loads take the combined type. An OpSampledImage of the two halves
 * of one descriptor is the load itself, and any other user gets the image from OpImage. A combined descriptor
 * may also be read through separate variables, so whatever cannot be converted stays right as it is.
 *
 * Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "ir/core/type_edit.h"
#include "pass/interface/bindings.h"
#include "pass/pass.h"
#include "support/scan.h"

/* The literals of OpTypeImage. */
enum { IMAGE_DIM = 0, IMAGE_SAMPLED = 4, ONLY_FOR_STORAGE = 2 };

/* ---- The flag's value: "SET:BINDING ..." ---- */

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

static bool scan_binding(const char **text, Binding *binding) {
    const char *rest = skip_spaces(*text);
    if (!scan_number(&rest, &binding->set) || *rest++ != ':' || !scan_number(&rest, &binding->number))
        return false;
    *text = rest;
    return true;
}

const char *combine_samplers_syntax(const char *value) {
    const char *rest = value;
    for (Binding binding; scan_binding(&rest, &binding);) {
    }
    return rest != value && !*skip_spaces(rest) ? NULL : "a list such as \"0:1 0:2\", each SET:BINDING";
}

static bool is_listed(const char *list, Binding binding) {
    for (Binding listed; scan_binding(&list, &listed);)
        if (listed.set == binding.set && listed.number == binding.number) return true;
    return false;
}

/* ---- Is it legal? ---- */

static bool can_be_sampled(const Module *module, InstId image_type) {
    return literal(module, image_type, IMAGE_SAMPLED) != ONLY_FOR_STORAGE &&
           (literal(module, image_type, IMAGE_DIM) != DimBuffer || module->version < SPIRV_VERSION(1, 6));
}

static bool is_only_loaded(const Module *module, InstVector users) {
    FOR_EACH (InstId, user, users) {
        bool loads_one = opcode_of(module, user) == OpLoad && type_of(module, user)->kind == TYPE_OPAQUE;
        if (!loads_one && !is_access_chain(opcode_of(module, user))) return false;
    }
    return true;
}

static bool is_same_index(const Module *module, InstId a, InstId b) {
    uint64_t a_bits, b_bits;
    return a == b ||
           (scalar_constant(module, a, &a_bits) && scalar_constant(module, b, &b_bits) && a_bits == b_bits);
}

/* Do two pointers lead to the same descriptor, through variables of their own? */
static bool is_same_descriptor(const Module *module, InstId a, InstId b) {
    for (; is_access_chain(opcode_of(module, a)); a = chain_base(module, a), b = chain_base(module, b)) {
        if (!is_access_chain(opcode_of(module, b)) || operand_count(module, a) != operand_count(module, b))
            return false;
        for (uint32_t i = 0; i < chain_index_count(module, a); i++)
            if (!is_same_index(module, chain_index(module, a, i), chain_index(module, b, i))) return false;
    }
    Binding first, second;
    return find_binding(module, a, &first) && find_binding(module, b, &second) && first.set == second.set &&
           first.number == second.number;
}

/* Does the user join the loaded image with the sampler of the same descriptor? */
static bool joins_own_sampler(const Module *module, InstId user, InstId load) {
    if (opcode_of(module, user) != OpSampledImage || type_id_of(module, user) != type_id_of(module, load))
        return false;
    InstId sampler = right_operand(module, user);
    return opcode_of(module, sampler) == OpLoad &&
           is_same_descriptor(module, load_pointer(module, load), load_pointer(module, sampler));
}

/* ---- Converting ---- */

static TypeId with_sampler(Module *module, TypeId type, const void *unused) {
    (void)unused;
    InstId image = type_at(module, type)->declaration;
    if (opcode_of(module, image) != OpTypeImage) return NO_TYPE;
    return declared_type(
        module, global_of_form(module, &(InstForm){OpTypeSampledImage, NO_TYPE, &image, 1, NULL, 0}));
}

static void redirect_users(Module *module, InstId load, TypeId image_type, InstVector users) {
    Builder builder = builder_after(module, load);
    build_as(&builder, load, AS_CARRIER);
    InstId image = build_unary(&builder, OpImage, image_type, load);
    FOR_EACH (InstId, user, users) {
        if (joins_own_sampler(module, user, load)) {
            inherit_decorations(module, load, user, AS_ADDRESS);
            merge_precision(module, load, user);
            replace_inst(module, user, load);
            continue;
        }
        FOR_EACH_OPERAND (value, module, inst_at(module, user))
            if (value == load) set_operand(module, user, value_position, image);
    }
    if (!use_count(module, image)) remove_inst(module, image);
}

static bool convert_image(const TypeRewriter *combined, const Users *users, InstId variable) {
    Module *module = combined->module;
    InstVector derived = users_through_chains(module, users, variable);
    if (!can_be_sampled(module, descriptor_type(module, variable)) || !is_only_loaded(module, derived) ||
        variable_initializer(module, variable))
        return false;
    set_type(module, variable, rewrite_type(combined, type_id_of(module, variable)));
    FOR_EACH (InstId, id, derived) {
        TypeId old_type = type_id_of(module, id);
        set_type(module, id, rewrite_type(combined, old_type));
        if (opcode_of(module, id) == OpLoad) redirect_users(module, id, old_type, users_of(users, id));
    }
    return true;
}

/* Returns whether the sampler has gone. It stays while it is used with another image. */
static bool remove_sampler(Module *module, const Users *users, InstId variable) {
    InstVector derived = users_through_chains(module, users, variable);
    while (derived.count) {
        InstId id = POP(derived);
        bool only_reads = opcode_of(module, id) == OpLoad || is_access_chain(opcode_of(module, id));
        if (only_reads && !use_count(module, id)) remove_inst(module, id);
    }
    if (use_count(module, variable)) return false;
    remove_inst(module, variable);
    return true;
}

static InstVector listed_variables(Module *module, const char *list, Opcode type) {
    InstVector variables = global_variables(module), listed = {0};
    FOR_EACH (InstId, variable, variables) {
        Binding binding;
        if (opcode_of(module, descriptor_type(module, variable)) == type &&
            find_binding(module, variable, &binding) && is_listed(list, binding))
            PUSH(module->scratch, listed, variable);
    }
    return listed;
}

static void warn_of(const Module *module, InstId variable, const char *what, const char *why) {
    Binding binding = {0};
    find_binding(module, variable, &binding);
    warn(module->context, "the %s at set %u, binding %u stays a variable of its own: %s", what, binding.set,
         binding.number, why);
}

static bool shares_descriptor(const Module *module, InstId sampler, InstVector images) {
    FOR_EACH (InstId, image, images)
        if (is_same_descriptor(module, image, sampler)) return true;
    return false;
}

bool combine_samplers(Module *module, const char *value) {
    InstVector images = listed_variables(module, value, OpTypeImage), converted = {0};
    InstVector samplers = listed_variables(module, value, OpTypeSampler);
    Users users = find_users(module);
    TypeRewriter combined = {module, with_sampler, NULL, new_map(module)};
    FOR_EACH (InstId, image, images) {
        if (convert_image(&combined, &users, image))
            PUSH(module->scratch, converted, image);
        else
            warn_of(
                module, image, "image",
                "it cannot be sampled, has an initializer, or is passed on by its address or as an array");
    }
    FOR_EACH (InstId, sampler, samplers)
        if (!shares_descriptor(module, sampler, converted) || !remove_sampler(module, &users, sampler))
            warn_of(module, sampler, "sampler",
                    "it is not used with a converted image of that binding alone");
    return converted.count != 0;
}
