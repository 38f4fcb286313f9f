/* Does memory keep its content from one instruction to a later one? */
#ifndef HONE_ANALYSIS_MEMORY_UNWRITTEN_H
#define HONE_ANALYSIS_MEMORY_UNWRITTEN_H

#include "analysis/memory/alias.h"

/* `first` dominates `last`. This looks at all that stands between them in the order of the blocks, and at the
 * whole of each loop that repeats `last` without `first`. Each instruction takes a step from the budget, and
 * with none left the answer is no. */
bool is_unwritten_between(Aliases *aliases, const Access *access, InstId first, InstId last,
                          uint32_t *budget);

#endif
