/* How many bytes a type may take in an explicit layout, before it runs into the next member or element. */
#ifndef HONE_PASS_SPECIALIZE_ARRAY_LIMITS_H
#define HONE_PASS_SPECIALIZE_ARRAY_LIMITS_H

#include "ir/ir.h"

/* The tightest limit that any of these declarations gives each type. They are in the module's order. */
IdMap *find_size_limits(Module *module, const InstVector *declarations);

/* Would this many elements exceed the array's limit? The last one's padding does not count. */
bool exceeds_size_limit(const Module *module, const IdMap *limits, InstId array, uint64_t length);

#endif
