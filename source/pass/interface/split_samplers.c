/* Replaces each combined image sampler by an image and a sampler at the same binding, as WebGPU needs.
 *
 *     uniform sampler2D t; texture(t, uv)    ->    texture(sampler2D(t_image, t_sampler), uv)
 *
 * A variable or a parameter becomes the image and gets a twin for the sampler, and so does every access
 * chain, load and copy of it. A call passes both, and any other user joins them with OpSampledImage. Fails
 * where a combined value is stored, returned or chosen at run time, or has to do with an initializer.
 *
 * Preserves the CFG.
 */
#include "analysis/module/entry_points.h"
#include "analysis/module/users.h"
#include "ir/core/type_edit.h"
#include "pass/interface/variable_parts.h"
#include "pass/pass.h"

typedef struct Splitter {
    Module *module;
    TypeRewriter image_types, sampler_types;
    IdMap *samplers; /* from what has become an image to its twin */
} Splitter;

/* A sampled image, an array of them, or a pointer to such descriptors. */
static bool is_combined(const Module *module, TypeId id) {
    const Type *type = type_at(module, id);
    if (type->kind == TYPE_POINTER && type->storage == StorageClassUniformConstant) id = type->element;
    return opcode_of(module, type_at(module, innermost_element(module, id))->declaration) ==
           OpTypeSampledImage;
}

static TypeId image_part(Module *module, TypeId type, const void *unused) {
    (void)unused;
    InstId declaration = type_at(module, type)->declaration;
    return opcode_of(module, declaration) == OpTypeSampledImage
               ? declared_type(module, sole_operand(module, declaration))
               : NO_TYPE;
}

static TypeId sampler_part(Module *module, TypeId type, const void *unused) {
    if (!image_part(module, type, unused)) return NO_TYPE;
    return declared_type(module, global_of_form(module, &(InstForm){.opcode = OpTypeSampler}));
}

static _Noreturn void refuse(const Module *module, InstId user) {
    fail(module->context, FAILURE_MISFIT,
         "cannot split a combined image sampler that passes through %s; --legalize-hlsl removes most such "
         "uses",
         opcode_name(opcode_of(module, user)));
}

/* ---- Definitions ---- */

/* `id` becomes the image, and `twin` the sampler. */
static void pair_up(Splitter *splitter, InstId id, InstId twin) {
    Module *module = splitter->module;
    TypeId type = type_id_of(module, id);
    set_type(module, id, rewrite_type(&splitter->image_types, type));
    set_type(module, twin, rewrite_type(&splitter->sampler_types, type));
    name_after(module, twin, id, "_sampler");
    name_after(module, id, id, "_image");
    map_set(splitter->samplers, id, twin);
}

static bool split_variables(Splitter *splitter) {
    Module *module = splitter->module;
    bool changed = false;
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables) {
        if (!is_combined(module, type_id_of(module, variable))) continue;
        InstId pair[] = {variable,
                         add_part_variable(module, variable, pointee_of(module, variable), NO_INST)};
        pair_up(splitter, variable, pair[1]);
        replace_in_interfaces(module, variable, (InstVector){pair, 2, 2});
        changed = true;
    }
    return changed;
}

static bool split_parameters(Splitter *splitter, Function *function) {
    Module *module = splitter->module;
    InstVector parameters = {0}, types = {0};
    FOR_EACH (InstId, parameter, function->parameters) {
        PUSH(module->arena, parameters, parameter);
        if (!is_combined(module, type_id_of(module, parameter))) continue;
        PUSH(module->arena, parameters, copy_inst(module, parameter));
        pair_up(splitter, parameter, LAST(parameters));
    }
    if (parameters.count == function->parameters.count) return false;
    function->parameters = parameters;
    PUSH(module->scratch, types, type_of(module, function->declaration)->declaration);
    FOR_EACH (InstId, parameter, parameters)
        PUSH(module->scratch, types, type_of(module, parameter)->declaration);
    set_operand(
        module, function->declaration, FUNCTION_SIGNATURE,
        global_of_form(module, &(InstForm){OpTypeFunction, NO_TYPE, types.items, types.count, NULL, 0}));
    return true;
}

/* Does it give its first operand, or a part of that? */
static bool derives(Opcode opcode) {
    return is_access_chain(opcode) || opcode == OpLoad || opcode == OpCopyObject ||
           opcode == OpCompositeExtract;
}

static void split_derived(Splitter *splitter, InstId id) {
    Module *module = splitter->module;
    InstId source =
        derives(opcode_of(module, id)) ? map_get(splitter->samplers, sole_operand(module, id)) : NO_INST;
    if (!source) return;
    InstId twin = copy_inst(module, id);
    set_operand(module, twin, SOLE_OPERAND, source);
    insert_inst(module, twin, block_of(module, id), next_inst(module, id));
    pair_up(splitter, id, twin);
}

/* ---- Uses ---- */

static void pass_pairs(Splitter *splitter, InstId call) {
    Module *module = splitter->module;
    InstVector operands = {0};
    FOR_EACH_OPERAND (value, module, inst_at(module, call)) {
        if (value_position >= FIRST_CALL_ARGUMENT && is_combined(module, type_id_of(module, value)))
            refuse(module, call);
        PUSH(module->scratch, operands, value);
        if (map_get(splitter->samplers, value))
            PUSH(module->scratch, operands, map_get(splitter->samplers, value));
    }
    rewrite_inst(
        module, call,
        &(InstForm){OpFunctionCall, type_id_of(module, call), operands.items, operands.count, NULL, 0});
}

/* The result of OpSampledImage may only be sampled, and not be passed on. */
static bool can_take_joined(const Module *module, InstId user, InstId image) {
    Opcode opcode = opcode_of(module, user);
    return opcode_of(module, type_of(module, image)->declaration) == OpTypeImage && opcode != OpStore &&
           opcode != OpReturnValue && !(type_of(module, user)->holds & HOLDS_HANDLE);
}

static void join_pairs(Splitter *splitter, InstId user) {
    Module *module = splitter->module;
    FOR_EACH_OPERAND (image, module, inst_at(module, user)) {
        InstId sampler = map_get(splitter->samplers, image);
        if (!sampler) continue;
        if (!can_take_joined(module, user, image)) refuse(module, user);
        InstForm type = {OpTypeSampledImage, NO_TYPE, &type_of(module, image)->declaration, 1, NULL, 0};
        TypeId joined = declared_type(module, global_of_form(module, &type));
        Builder builder = builder_before(module, user);
        build_as(&builder, image, AS_CARRIER);
        set_operand(module, user, image_position,
                    build_binary(&builder, OpSampledImage, joined, image, sampler));
    }
}

/* The image stands for what OpImage takes out of the pair. */
static void forward_image(Splitter *splitter, InstId id) {
    Module *module = splitter->module;
    InstId image = sole_operand(module, id);
    if (!map_get(splitter->samplers, image)) return;
    rewrite_inst(module, id, &(InstForm){OpCopyObject, type_id_of(module, id), &image, 1, NULL, 0});
}

static void rewrite_body(Splitter *splitter, Function *function) {
    Module *module = splitter->module;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block) split_derived(splitter, id);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode == OpFunctionCall)
                pass_pairs(splitter, id);
            else if (opcode == OpImage)
                forward_image(splitter, id);
            else if (!derives(opcode))
                join_pairs(splitter, id);
        }
    }
}

static void refuse_initializers(const Splitter *splitter, InstVector variables) {
    const Module *module = splitter->module;
    FOR_EACH (InstId, variable, variables) {
        InstId initializer = is_removed(module, variable) ? NO_INST : variable_initializer(module, variable);
        if (initializer &&
            (map_get(splitter->samplers, variable) || map_get(splitter->samplers, initializer)))
            refuse(module, variable);
    }
}

/* ---- The types that are left over ---- */

static bool mentions_combined(const Module *module, InstId declaration) {
    if (opcode_of(module, declaration) != OpTypeFunction)
        return is_combined(module, declared_type(module, declaration));
    FOR_EACH_OPERAND (part, module, inst_at(module, declaration))
        if (is_combined(module, declared_type(module, part))) return true;
    return false;
}

/* A consumer that cannot take combined samplers may refuse their types too. */
static void remove_combined_types(Module *module) {
    InstVector all = all_instructions(module), candidates = {0}, needed = {0};
    FOR_EACH (InstId, id, all) {
        bool may_go = has_trait(opcode_of(module, id), TRAIT_DECLARES_TYPE) && mentions_combined(module, id);
        InstVector *list = may_go ? &candidates : &needed;
        PUSH(module->scratch, *list, id);
    }
    IdMap *is_needed = new_map(module);
    FOR_EACH (InstId, id, needed) {
        InstId type = type_of(module, id)->declaration;
        if (type && map_add(is_needed, type)) PUSH(module->scratch, needed, type);
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            if (has_trait(opcode_of(module, value), TRAIT_DECLARES_TYPE) && map_add(is_needed, value))
                PUSH(module->scratch, needed, value);
    }
    FOR_EACH (InstId, id, candidates)
        if (!map_get(is_needed, id)) remove_inst(module, id);
}

bool split_combined_samplers(Module *module) {
    Splitter splitter = {module,
                         {module, image_part, NULL, new_map(module)},
                         {module, sampler_part, NULL, new_map(module)},
                         new_map(module)};
    bool changed = split_variables(&splitter);
    FOR_EACH (Function *, function, module->functions) changed |= split_parameters(&splitter, function);
    if (!changed) return false;
    refuse_initializers(&splitter, global_variables(module));
    FOR_EACH_FUNCTION (function, module) {
        refuse_initializers(&splitter, function->variables);
        rewrite_body(&splitter, function);
    }
    remove_combined_types(module);
    return true;
}
