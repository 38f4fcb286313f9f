/* What fusion and fission both need, since both change the order of a loop's work. */
#ifndef HONE_PASS_LOOP_REORDERING_H
#define HONE_PASS_LOOP_REORDERING_H

#include "analysis/loop/dependence.h"
#include "pass/loop/rounds.h"

/* Finds what the blocks read and write. Says why their work must keep its order, or else null. */
const char *find_movable_uses(Round *round, const BlockVector *blocks, MemoryUses *uses);

/* Is its one way out a test that goes straight to the merge block? */
bool has_one_plain_exit(const Loop *loop);

#endif
