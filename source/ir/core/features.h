/* Declaring and withdrawing capabilities and extensions. module.h has the questions about them. */
#ifndef HONE_IR_CORE_FEATURES_H
#define HONE_IR_CORE_FEATURES_H

#include "ir/core/module.h"

/* Each returns whether it changed the module. Int8, Int16 and Float16 decide whether passes may compute with
 * those types, so a change to one of them brings every type's digest up to date. */
bool add_capability(Module *module, uint32_t capability);
bool remove_capability(Module *module, uint32_t capability);
bool add_extension(Module *module, const char *name);
bool remove_extension(Module *module, const char *name);

/* Only up to 1.3: later versions have rules of their own for interfaces and buffer blocks. */
static inline void require_version(Module *module, uint32_t version) {
    if (module->version < version) module->version = version;
}

#endif
