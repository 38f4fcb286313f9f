/* Names and decorations. They hang on their target, so they go when it goes and are copied when it is.
 *
 * An annotation is an OpName, OpDecorate or the like that stands in no block. Its target operand is a mere
 * placeholder, because copies of an instruction share one list; so a list is never changed in place.
 * Decoration groups do not outlive the loader, and the commonest decorations are bits of Inst.flags.
 */
#ifndef HONE_IR_CORE_ANNOTATIONS_H
#define HONE_IR_CORE_ANNOTATIONS_H

#include "ir/core/inst.h"

#define FOR_EACH_ANNOTATION(annotation, module, target)                                                      \
    for (InstId annotation = inst_at(module, target)->annotations; annotation;                               \
         (annotation) = inst_at(module, annotation)->next)

static inline bool is_name(Opcode opcode) { return opcode == OpName || opcode == OpMemberName; }

static inline bool annotates_member(Opcode opcode) {
    return opcode == OpMemberName || opcode == OpMemberDecorate || opcode == OpMemberDecorateString ||
           opcode == OpMemberDecorateIdEXT;
}

static inline uint32_t annotated_member(const Module *module, InstId annotation) {
    return literal(module, annotation, 0);
}

/* Of an annotation that is not a name: which decoration it is, and the first literal after that. */
static inline uint32_t decoration_kind(const Module *module, InstId annotation) {
    return literal(module, annotation, annotates_member(opcode_of(module, annotation)));
}

static inline uint32_t decoration_value(const Module *module, InstId annotation) {
    return literal(module, annotation, 1u + annotates_member(opcode_of(module, annotation)));
}

/* The decorations that are bits: bit N of Inst.flags stands for FLAG_DECORATIONS[N]. */
extern const uint32_t FLAG_DECORATIONS[5];
/* The bit that stands for a decoration, or 0. */
uint16_t decoration_flag(uint32_t decoration);

/* NO_INST if there is none. Neither finds a decoration that is a bit. */
InstId find_decoration(const Module *module, InstId target, uint32_t decoration);
InstId find_member_decoration(const Module *module, InstId struct_declaration, uint32_t member,
                              uint32_t decoration);

static inline bool has_decoration(const Module *module, InstId target, uint32_t decoration) {
    return inst_at(module, target)->flags & INST_DECORATED && find_decoration(module, target, decoration);
}

/* Of a variable that is a block, or an array of them. */
bool decorates_a_member(const Module *module, InstId variable, uint32_t decoration);

/* Null if it has none. It comes from the input, so it may hold any bytes. */
const char *name_of(const Module *module, InstId target);

/* Compares the decorations that are not bits. */
bool same_decorations(const Module *module, InstId a, InstId b);

/* Puts a new annotation first in the target's list. */
void attach_annotation(Module *module, InstId target, InstId annotation);
/* Adds a decoration with its literal operands, unless the target has one of that kind. */
void add_decoration(Module *module, InstId target, uint32_t decoration, const uint32_t *values,
                    uint32_t count);
/* Gives the target, or one of its members, a decoration that takes one number, in place of any that it has.
 */
void set_decoration(Module *module, InstId target, uint32_t decoration, uint32_t value);
void set_member_decoration(Module *module, InstId struct_declaration, uint32_t member, uint32_t decoration,
                           uint32_t value);
/* From the target itself, and not from its members. */
void remove_decoration(Module *module, InstId target, uint32_t decoration);
/* An AnnotationFilter that drops the names. */
bool is_decoration(const Module *module, InstId annotation, const void *unused);

typedef bool AnnotationFilter(const Module *module, InstId annotation, const void *argument);
/* Keeps the annotations for which `keep` is true. They are copies, which the caller may then change. */
void filter_annotations(Module *module, InstId target, AnnotationFilter *keep, const void *argument);

#endif
