/* What becomes of the decorations that are bits, when one instruction is made from another or takes its
 * place. The whole policy is here: a pass says how the two are related, and never names a bit.
 *
 * NonUniform stays on the very operand that is consumed. RelaxedPrecision never spreads to a precise value.
 * NoContraction survives every merge. NoSignedWrap and NoUnsignedWrap are promises about one operation in one
 * place, so they go when either changes.
 */
#ifndef HONE_IR_CORE_INHERITANCE_H
#define HONE_IR_CORE_INHERITANCE_H

#include "ir/core/annotations.h"
#include "ir/core/builder.h"

enum { WRAP_PROMISES = INST_NO_SIGNED_WRAP | INST_NO_UNSIGNED_WRAP };

/* What the new instruction is to the old one. Each is the mask of what it inherits. */
typedef enum Inheritance {
    AS_SAME_OPERATION = INST_DECORATION_BITS,               /* on other lanes, or in a copy of the code */
    AS_STEP = INST_DECORATION_BITS & ~WRAP_PROMISES,        /* a step of another way to compute it */
    AS_CARRIER = INST_RELAXED_PRECISION | INST_NON_UNIFORM, /* a phi, select or copy that passes it on */
    AS_STORAGE = INST_RELAXED_PRECISION,                    /* a variable that holds it, or its content */
    AS_ADDRESS = INST_NON_UNIFORM /* a pointer or an index that leads to it, or an exact form of it */
} Inheritance;

static inline uint16_t inherited_decorations(const Module *module, InstId from, Inheritance how) {
    return (uint16_t)(inst_at(module, from)->flags & how);
}

/* Adds to what `to` has. Returns `to`. */
static inline InstId inherit_decorations(Module *module, InstId to, InstId from, Inheritance how) {
    inst_at(module, to)->flags |= inherited_decorations(module, from, how);
    return to;
}

/* All that the builder makes from now on inherits from this instruction, and from no other. */
static inline void build_as(Builder *builder, InstId from, Inheritance how) {
    builder->flags = inherited_decorations(builder->module, from, how);
}

static inline bool builds_relaxed(const Builder *builder) { return builder->flags & INST_RELAXED_PRECISION; }

static inline void build_at_full_precision(Builder *builder) {
    builder->flags &= (uint16_t)~INST_RELAXED_PRECISION;
}

static inline void build_at_precision_of(Builder *builder, InstId model) {
    build_at_full_precision(builder);
    builder->flags |= inherited_decorations(builder->module, model, AS_STORAGE);
}

/* For a value or a variable that takes the place of one member of a composite. A struct has no precision of
 * its own: its type gives each member's. */
static inline void inherit_member_precision(Module *module, InstId to, TypeId composite, uint32_t member) {
    InstId declaration = type_at(module, composite)->declaration;
    if (inst_at(module, declaration)->flags & INST_DECORATED &&
        find_member_decoration(module, declaration, member, DecorationRelaxedPrecision))
        inst_at(module, to)->flags |= INST_RELAXED_PRECISION;
}

static inline bool is_relaxed(const Module *module, InstId id) {
    return inst_at(module, id)->flags & INST_RELAXED_PRECISION;
}

static inline bool is_non_uniform(const Module *module, InstId id) {
    return inst_at(module, id)->flags & INST_NON_UNIFORM;
}

/* Has it a decoration that is not a bit, and so has no policy? */
static inline bool has_other_decorations(const Module *module, InstId id) {
    return inst_at(module, id)->flags & INST_DECORATED;
}

/* Has it a decoration that belongs to this very id, and that no rewrite would carry over? */
static inline bool has_pinned_decorations(const Module *module, InstId id) {
    return inst_at(module, id)->flags & (INST_NON_UNIFORM | INST_DECORATED);
}

static inline void drop_decorations(Module *module, InstId id, uint32_t bits) {
    inst_at(module, id)->flags &= (uint16_t)~bits;
}

/* For an instruction that is to run where it did not before. */
static inline void drop_wrap_promises(Module *module, InstId id) {
    drop_decorations(module, id, WRAP_PROMISES);
}

/* The bits of an invariant output may not depend on what else the shader computes. So beside one, a relaxed
 * value is not made precise to serve for a precise one too. */
static inline bool can_share_precision(const Module *module, InstId a, InstId b) {
    return !module->has_invariants || is_relaxed(module, a) == is_relaxed(module, b);
}

/* `survivor` is to serve for `other` too, so it is as precise as either had to be. True if that edits it. */
static inline bool merge_precision(Module *module, InstId survivor, InstId other) {
    if (!is_relaxed(module, survivor) || is_relaxed(module, other)) return false;
    drop_decorations(module, survivor, INST_RELAXED_PRECISION);
    return true;
}

/* The same for two equal operations: the survivor also promises only what both promised. */
static inline void merge_decorations(Module *module, InstId survivor, InstId other) {
    uint16_t flags = inst_at(module, other)->flags;
    drop_decorations(module, survivor, (INST_RELAXED_PRECISION | WRAP_PROMISES) & ~(uint32_t)flags);
    inst_at(module, survivor)->flags |= flags & INST_NO_CONTRACTION;
}

/* The bits of an instruction that is to do the work of `part` as well. A boolean has no precision. */
static inline uint16_t fused_decorations(const Module *module, uint16_t flags, InstId part) {
    if (!is_relaxed(module, part) && type_of(module, part)->scalar_kind != TYPE_BOOL)
        flags &= (uint16_t)~INST_RELAXED_PRECISION;
    return flags | (inst_at(module, part)->flags & INST_NO_CONTRACTION);
}

#endif
