/* Constants. They are interned, so equal ids mean equal values; but zero has two spellings, so compare bits
 * to learn that values differ. A specialization constant is a symbol, and no constant in this sense.
 * Bits are zero-extended: a bool is 0 or 1, and a float is its encoding.
 */
#ifndef HONE_IR_CORE_CONSTANTS_H
#define HONE_IR_CORE_CONSTANTS_H

#include "ir/core/inst.h"

static inline bool is_undef(const Module *module, InstId id) { return opcode_of(module, id) == OpUndef; }

/* The members of a composite constant may still be undefined, or specialization constants. */
static inline bool is_constant(const Module *module, InstId id) {
    return has_trait(opcode_of(module, id), TRAIT_DECLARES_CONSTANT);
}

static inline bool is_spec_constant(const Module *module, InstId id) {
    return has_trait(opcode_of(module, id), TRAIT_DECLARES_SPEC_CONSTANT);
}

/* These read constants of bool, integer and float type, and answer false for anything else. */
bool unusual_scalar_constant(const Module *module, InstId id, uint64_t *bits);

static inline bool scalar_constant(const Module *module, InstId id, uint64_t *bits) {
    const Inst *inst = inst_at(module, id);
    if (inst->opcode != OpConstant || type_at(module, inst->type)->width != 32)
        return !inst->block && unusual_scalar_constant(module, id, bits);
    *bits = literals_of(inst)[0];
    return true;
}

/* A scalar, or a vector whose lanes are all equal. */
bool splat_constant(const Module *module, InstId id, uint64_t *bits);
/* A scalar or a vector: fills as many lanes as its type has. */
bool constant_lanes(const Module *module, InstId id, uint64_t lanes[MAX_LANES]);

/* A member of a composite constant or of an undefined value; NO_INST for any other value. */
InstId constant_member(Module *module, InstId id, uint32_t index);

/* These make constants, for types that pass can_be_constant(). Bits beyond the width are dropped. */
/* A scalar, or a vector with these bits in every lane. */
InstId make_splat(Module *module, TypeId type, uint64_t bits);
/* A scalar or a vector. */
InstId make_lanes(Module *module, TypeId type, const uint64_t *lanes);
InstId make_composite(Module *module, TypeId type, const InstId *members, uint32_t count);
InstId make_null(Module *module, TypeId type);
InstId make_undef(Module *module, TypeId type);
InstId make_bool(Module *module, bool value);
InstId make_uint(Module *module, uint32_t value);

#endif
