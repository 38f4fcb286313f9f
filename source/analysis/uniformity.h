/* Uniformity: which values are the same in all the invocations of a workgroup, or of a draw, that get to them
 * together. A branch on such a value splits no subgroup, and leaves no invocation behind at a barrier. */
#ifndef HONE_ANALYSIS_UNIFORMITY_H
#define HONE_ANALYSIS_UNIFORMITY_H

#include "analysis/loop/loops.h"
#include "analysis/memory/alias.h"

typedef struct Uniformity Uniformity;

/* Of the values that the function has now. Lasts until the enclosing scope ends. */
Uniformity *find_uniformity(const LoopNest *nest, Aliases *aliases);

/* A value that invocations take out of a loop in different iterations is uniform only inside it. */
bool is_uniform_in(const Uniformity *uniformity, InstId value, BlockId block);

#endif
