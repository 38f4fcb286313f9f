/* Specialization constants as sizes: the lengths of arrays, and the dimensions of the workgroup. */
#ifndef HONE_PASS_SPECIALIZE_SPECIALIZE_SIZES_H
#define HONE_PASS_SPECIALIZE_SPECIALIZE_SIZES_H

#include "ir/ir.h"

/* The values that are used as sizes, in scratch memory. */
IdMap *find_sizes(Module *module);

bool is_below_one(const Type *type, uint64_t bits);

/* A module may not spell out a size below 1, or a length at which an array overlaps what follows it in its
 * block. It may derive one, as the defaults of real shaders do. So such a size stays derived, as `size + 0`,
 * while all other users have the constant. The open types are those that depended on specialization. */
void hide_impossible_sizes(Module *module, const InstVector *open_types);

/* What the constants' values do, for a warning about such a size. Null if there is none. */
const char *describe_impossible_size(Module *module);

/* Reflection reads LocalSize, although the built-in WorkgroupSize overrides it. */
void update_local_sizes(Module *module);

#endif
