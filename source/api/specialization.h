/* Three ways to give specialization constants values: --specialize, a variant's data, and new defaults. */
#ifndef HONE_API_SPECIALIZATION_H
#define HONE_API_SPECIALIZATION_H

#include "api/optimizer.h"

extern const Flag SPECIALIZATION_FLAGS[];

/* Freezes the constants that the options give values. Refuses a bad one with a list of the module's own. */
void apply_specialization(hone_optimizer *optimizer, const Options *options, Module *module);

/* A constant that has a SpecId, as the options leave it. */
typedef struct ConstantValue {
    uint64_t default_bits, bits; /* in the input, and after the options */
    uint32_t spec_id, width;
    bool is_bool, is_integer;
    bool is_frozen; /* by --specialize */
} ConstantValue;

typedef VECTOR(ConstantValue) ConstantValues;

/* In the module's arena. It changes the module's defaults, and refuses a bad value as a run would. */
ConstantValues list_constant_values(hone_optimizer *optimizer, const Options *options, Module *module);

/* The value that the constant has in a pipeline. An entry that is malformed counts as none. */
uint64_t value_in_variant(const ConstantValue *constant, const hone_specialization_info *info);

/* Folds the code that depends on frozen constants, for a run that has no recipe to do so. */
bool fold_specialized_code(Module *module);

#endif
