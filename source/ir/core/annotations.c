#include "ir/core/annotations.h"

#include "ir/core/types.h"

const uint32_t FLAG_DECORATIONS[5] = {DecorationRelaxedPrecision, DecorationNoContraction,
                                      DecorationNonUniform, DecorationNoSignedWrap, DecorationNoUnsignedWrap};

uint16_t decoration_flag(uint32_t decoration) {
    for (uint32_t bit = 0; bit < COUNT_OF(FLAG_DECORATIONS); bit++)
        if (FLAG_DECORATIONS[bit] == decoration) return (uint16_t)(1u << bit);
    return 0;
}

InstId find_decoration(const Module *module, InstId target, uint32_t decoration) {
    FOR_EACH_ANNOTATION (annotation, module, target) {
        Opcode opcode = opcode_of(module, annotation);
        if (opcode != OpName && !annotates_member(opcode) &&
            decoration_kind(module, annotation) == decoration)
            return annotation;
    }
    return NO_INST;
}

InstId find_member_decoration(const Module *module, InstId struct_declaration, uint32_t member,
                              uint32_t decoration) {
    FOR_EACH_ANNOTATION (annotation, module, struct_declaration) {
        Opcode opcode = opcode_of(module, annotation);
        if (opcode != OpMemberName && annotates_member(opcode) &&
            annotated_member(module, annotation) == member &&
            decoration_kind(module, annotation) == decoration)
            return annotation;
    }
    return NO_INST;
}

bool decorates_a_member(const Module *module, InstId variable, uint32_t decoration) {
    InstId block = type_at(module, innermost_element(module, pointee_of(module, variable)))->declaration;
    FOR_EACH_ANNOTATION (annotation, module, block)
        if (!is_name(opcode_of(module, annotation)) && decoration_kind(module, annotation) == decoration)
            return true;
    return false;
}

const char *name_of(const Module *module, InstId target) {
    FOR_EACH_ANNOTATION (annotation, module, target)
        if (opcode_of(module, annotation) == OpName) return literal_string(module, annotation, 0);
    return NULL;
}

static InstId skip_names(const Module *module, InstId annotation) {
    while (is_name(opcode_of(module, annotation))) annotation = inst_at(module, annotation)->next;
    return annotation;
}

bool same_decorations(const Module *module, InstId a, InstId b) {
    a = skip_names(module, inst_at(module, a)->annotations);
    b = skip_names(module, inst_at(module, b)->annotations);
    while (a != b) {
        if (!a || !b) return false;
        InstForm form = form_of(module, a);
        if (!has_form(module, b, &form)) return false;
        a = skip_names(module, inst_at(module, a)->next);
        b = skip_names(module, inst_at(module, b)->next);
    }
    return true;
}

void attach_annotation(Module *module, InstId target_id, InstId annotation_id) {
    Inst *target = inst_at(module, target_id), *annotation = inst_at(module, annotation_id);
    annotation->operands[0] = NO_INST;
    annotation->next = target->annotations;
    target->annotations = annotation_id;
    if (!is_name((Opcode)annotation->opcode)) target->flags |= INST_DECORATED;
}

void add_decoration(Module *module, InstId target, uint32_t decoration, const uint32_t *values,
                    uint32_t count) {
    inst_at(module, target)->flags |= decoration_flag(decoration);
    if (decoration_flag(decoration) || find_decoration(module, target, decoration)) return;
    uint32_t *literals = NEW_ARRAY(module->scratch, uint32_t, count + 1);
    literals[0] = decoration;
    for (uint32_t i = 0; i < count; i++) literals[i + 1] = values[i];
    attach_annotation(module, target,
                      new_inst(module, &(InstForm){OpDecorate, NO_TYPE, NULL, 1, literals, count + 1}));
}

static bool is_another(const Module *module, InstId annotation, const void *unwanted) {
    (void)module;
    return annotation != *(const InstId *)unwanted;
}

void remove_decoration(Module *module, InstId target, uint32_t decoration) {
    inst_at(module, target)->flags &= (uint16_t)~decoration_flag(decoration);
    for (InstId old; (old = find_decoration(module, target, decoration));)
        filter_annotations(module, target, is_another, &old);
}

void set_decoration(Module *module, InstId target, uint32_t decoration, uint32_t value) {
    remove_decoration(module, target, decoration);
    add_decoration(module, target, decoration, &value, 1);
}

void set_member_decoration(Module *module, InstId struct_declaration, uint32_t member, uint32_t decoration,
                           uint32_t value) {
    InstId old = find_member_decoration(module, struct_declaration, member, decoration);
    if (old) filter_annotations(module, struct_declaration, is_another, &old);
    InstForm form = {OpMemberDecorate, NO_TYPE, NULL, 1, (uint32_t[]){member, decoration, value}, 3};
    attach_annotation(module, struct_declaration, new_inst(module, &form));
}

bool is_decoration(const Module *module, InstId annotation, const void *unused) {
    (void)unused;
    return !is_name(opcode_of(module, annotation));
}

void filter_annotations(Module *module, InstId target_id, AnnotationFilter *keep, const void *argument) {
    Inst *target = inst_at(module, target_id);
    InstId kept = NO_INST, *end = &kept;
    target->flags &= (uint16_t)~INST_DECORATED;
    FOR_EACH_ANNOTATION (annotation, module, target_id) {
        if (!keep(module, annotation, argument)) continue;
        *end = copy_inst(module, annotation);
        end = &inst_at(module, *end)->next;
        if (!is_name(opcode_of(module, annotation))) target->flags |= INST_DECORATED;
    }
    target->annotations = kept;
}
