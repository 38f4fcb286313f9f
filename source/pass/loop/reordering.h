/* What the passes need that change the order of a loop's work. */
#ifndef HONE_PASS_LOOP_REORDERING_H
#define HONE_PASS_LOOP_REORDERING_H

#include "analysis/loop/dependence.h"
#include "pass/loop/rounds.h"

/* Finds what the blocks read and write. Says why their work must keep its order, or else null. */
const char *find_movable_uses(Round *round, const BlockVector *blocks, MemoryUses *uses);

/* Is its one way out a test that goes straight to the merge block? */
bool has_one_plain_exit(const Loop *loop);

/* Is it free of branches, apart from the exit tests of it and of the loops in it? */
bool runs_straight(const Round *round, const Loop *loop);

typedef enum Variance {
    INVARIANT,
    COUNTED, /* it follows from the loop's counters, so it is known for later iterations too */
    CARRIED  /* it needs a result of the iteration before */
} Variance;

/* The Variance of each value of the loop, by its operands alone. Takes the second of the round's maps. */
const IdMap *find_variance(Round *round, const Loop *loop);

#endif
