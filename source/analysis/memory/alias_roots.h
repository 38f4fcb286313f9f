/* What storage classes and decorations say about the root of an access. For the analyses. */
#ifndef HONE_ANALYSIS_MEMORY_ALIAS_ROOTS_H
#define HONE_ANALYSIS_MEMORY_ALIAS_ROOTS_H

#include "analysis/memory/alias.h"

/* The fields of Access that depend on the root alone. */
typedef struct RootFacts {
    uint8_t regions, flags, descriptor_steps;
} RootFacts;

RootFacts facts_of_root(Aliases *aliases, InstId root);

/* Where a pointer of this class may lead, if nothing else is known about it. */
uint32_t regions_of_storage(uint32_t storage);

/* Is a variable of the Uniform class a uniform buffer, and not a storage buffer in the old spelling? */
bool is_uniform_block(const Module *module, InstId variable);
/* Is it a storage buffer in that spelling, of before SPIR-V 1.3? The root may be any pointer. */
bool is_buffer_block(const Module *module, InstId root);

/* Do the members lie in memory in the order of their indexes? */
bool has_ascending_offsets(Aliases *aliases, TypeId structure);

#endif
