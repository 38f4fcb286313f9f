#include "ir/core/type_edit.h"

#include "ir/core/annotations.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"

static TypeId derive_type(Module *module, TypeId type, const InstForm *form) {
    InstId declaration = type_at(module, type)->declaration;
    if (has_form(module, declaration, form)) return type;
    const Inst *original = inst_at(module, declaration);
    uint16_t flags = original->flags & (INST_DECORATION_BITS | INST_DECORATED);
    if (!flags && form->opcode != OpTypeStruct && !is_array(type_at(module, type)))
        return declared_type(module, global_of_form(module, form));
    InstId derived = add_global(module, form);
    inst_at(module, derived)->flags = flags;
    inst_at(module, derived)->annotations = original->annotations;
    return declared_type(module, derived);
}

TypeId with_element(Module *module, TypeId type, TypeId element) {
    InstForm form = form_of(module, type_at(module, type)->declaration);
    InstId *operands = NEW_ARRAY(module->scratch, InstId, form.operand_count);
    memcpy(operands, form.operands, form.operand_count * sizeof(InstId));
    operands[0] = type_at(module, element)->declaration;
    form.operands = operands;
    return derive_type(module, type, &form);
}

TypeId with_length(Module *module, TypeId array, uint32_t length) {
    if (length && length == type_at(module, array)->length) return array;
    InstId element = array_element(module, type_at(module, array)->declaration);
    InstId operands[] = {element, length ? make_uint(module, length) : NO_INST};
    InstForm form = {length ? OpTypeArray : OpTypeRuntimeArray, NO_TYPE, operands, length ? 2 : 1, NULL, 0};
    return derive_type(module, array, &form);
}

static bool annotates_leading_member(const Module *module, InstId annotation, const void *count) {
    return !annotates_member(opcode_of(module, annotation)) ||
           annotated_member(module, annotation) < *(const uint32_t *)count;
}

TypeId with_members(Module *module, TypeId structure, const TypeId *members, uint32_t count) {
    InstId *operands = NEW_ARRAY(module->scratch, InstId, count);
    for (uint32_t i = 0; i < count; i++) operands[i] = type_at(module, members[i])->declaration;
    TypeId derived =
        derive_type(module, structure, &(InstForm){OpTypeStruct, NO_TYPE, operands, count, NULL, 0});
    if (count < type_at(module, structure)->length)
        filter_annotations(module, type_at(module, derived)->declaration, annotates_leading_member, &count);
    return derived;
}

TypeId with_storage(Module *module, TypeId pointer, uint32_t storage) {
    InstForm form = form_of(module, type_at(module, pointer)->declaration);
    form.literals = &storage;
    return derive_type(module, pointer, &form);
}

/* ---- Rewriting at every depth ---- */

static uint32_t part_count(const Type *type) {
    if (type->kind == TYPE_STRUCT) return type->length;
    return type->element && (type->kind != TYPE_POINTER || type->holds & HOLDS_HANDLE);
}

static TypeId part_of(const Module *module, TypeId type, uint32_t index) {
    return type_at(module, type)->kind == TYPE_STRUCT ? member_type(module, type, index)
                                                      : type_at(module, type)->element;
}

static TypeId rebuild(const TypeRewriter *rewriter, TypeId type) {
    Module *module = rewriter->module;
    uint32_t count = part_count(type_at(module, type));
    if (!count) return type;
    TypeId *parts = NEW_ARRAY(module->scratch, TypeId, count);
    for (uint32_t i = 0; i < count; i++) parts[i] = map_get(rewriter->results, part_of(module, type, i));
    return type_at(module, type)->kind == TYPE_STRUCT ? with_members(module, type, parts, count)
                                                      : with_element(module, type, parts[0]);
}

typedef struct Visit {
    TypeId type;
    bool has_parts; /* they are rewritten by the time that this is popped */
} Visit;

TypeId rewrite_type(const TypeRewriter *rewriter, TypeId type) {
    Module *module = rewriter->module;
    if (map_get(rewriter->results, type)) return map_get(rewriter->results, type);
    VECTOR(Visit) stack = {0};
    PUSH(module->scratch, stack, ((Visit){type, false}));
    while (stack.count) {
        Visit visit = POP(stack);
        if (!visit.has_parts && map_get(rewriter->results, visit.type)) continue;
        TypeId result = visit.has_parts ? rebuild(rewriter, visit.type)
                                        : rewriter->rule(module, visit.type, rewriter->argument);
        /* Until it is rebuilt it stands for itself, in case one of its parts leads back to it. */
        map_set(rewriter->results, visit.type, result ? result : visit.type);
        if (result) continue;
        PUSH(module->scratch, stack, ((Visit){visit.type, true}));
        for (uint32_t i = part_count(type_at(module, visit.type)); i--;)
            PUSH(module->scratch, stack, ((Visit){part_of(module, visit.type, i), false}));
    }
    return map_get(rewriter->results, type);
}
