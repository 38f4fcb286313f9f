/* Giving specialization constants their values, and folding the declarations that depend on them. */
#ifndef HONE_PASS_SPECIALIZE_SPECIALIZE_H
#define HONE_PASS_SPECIALIZE_SPECIALIZE_H

#include "pass/pass.h"

/* A scalar specialization constant. */
typedef struct SpecConstant {
    InstId id;
    uint32_t spec_id;
    uint64_t default_bits; /* when it was listed; zero-extended, as in constants.h */
    bool has_spec_id;
    bool is_size;   /* it is itself an array's length or a workgroup's size, so it must be at least 1 */
    bool is_chosen; /* to be frozen */
} SpecConstant;

typedef VECTOR(SpecConstant) SpecConstants;

/* In scratch memory and in the module's order, with none chosen. Several may have one SpecId. */
SpecConstants list_spec_constants(Module *module);

/* In bits. Unlike the digest of its type, this also knows the width of a number that we cannot compute with.
 */
uint32_t spec_constant_width(const Module *module, InstId constant);

/* Refuses a value below 1 for a size. */
bool set_default_bits(Module *module, const SpecConstant *constant, uint64_t bits);

/* Freezes the chosen constants at their defaults, and folds the derived ones. Function bodies are left to the
 * reducer. Fails as the verifier does if an array's new length does not suit its uses. */
bool specialize_constants(Module *module, SpecConstants constants);

/* Its first half, with all constants chosen: --freeze-spec-const. The second is fold_spec_constants(). */
bool freeze_spec_constants(Module *module);

/* For a derived constant: the value that it has whatever the open constants are given, or NO_INST. */
InstId fold_spec_operation(Module *module, InstId id);

#endif
