/* Three ways to give specialization constants values: --specialize, a variant's data, and new defaults. */
#ifndef HONE_API_SPECIALIZATION_H
#define HONE_API_SPECIALIZATION_H

#include "api/optimizer.h"

extern const Flag SPECIALIZATION_FLAGS[];

/* Freezes the constants that the options give values. Refuses a bad one with a list of the module's own. */
void apply_specialization(hone_optimizer *optimizer, const Options *options, Module *module);

/* Folds the code that depends on frozen constants, for a run that has no recipe to do so. */
bool fold_specialized_code(Module *module);

#endif
