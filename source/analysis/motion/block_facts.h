/* What the motion analysis remembers about each block: how far it reads into each uniform buffer, and whether
 * it may read the clock or end the function. A read that has been removed since still shows that its range is
 * bound, so the facts last as long as the CFG does. For motion.c. */
#ifndef HONE_ANALYSIS_MOTION_BLOCK_FACTS_H
#define HONE_ANALYSIS_MOTION_BLOCK_FACTS_H

#include "analysis/memory/alias.h"

typedef struct BlockFacts BlockFacts;

bool is_single_uniform_buffer(const Module *module, const Access *access);

/* Whenever the block runs, does a load run too that reaches the end of what the first `length` steps name?
 * The access is of a single uniform buffer, and those steps are constants. */
bool is_read_as_far(Aliases *aliases, const Access *access, uint32_t length, BlockId block);

/* Does the module declare what it takes? */
bool may_read_clock(const Module *module);
bool has_clock_between(Function *function, BlockId first, BlockId last);

#endif
