/* Dependence analysis: in which iterations two accesses of one invocation may touch the same memory.
 *
 * Each dimension of an access gives an equation between two sums, modulo the width of the index. It is solved
 * over the true integers only where its bounds prove that nothing wraps. What other invocations do shows as
 * the barriers and atomics that order it, which depend on all that they can reach. */
#ifndef HONE_ANALYSIS_LOOP_DEPENDENCE_H
#define HONE_ANALYSIS_LOOP_DEPENDENCE_H

#include "analysis/loop/trip_count.h"
#include "analysis/memory/alias.h"

typedef struct MemoryUse {
    InstId inst;
    bool writes;
    Access access;
} MemoryUse;

typedef VECTOR(MemoryUse) MemoryUses;

/* Adds the writes, and with `with_reads` the reads of memory that can change, in order. False if there are
 * more than it is affordable to pair. */
bool find_memory_uses(Aliases *aliases, const BlockVector *blocks, bool with_reads, MemoryUses *uses);

/* When the first access runs, compared with the second. */
enum {
    IN_EARLIER_ITERATION = 1 << 0,
    IN_SAME_ITERATION = 1 << 1,
    IN_LATER_ITERATION = 1 << 2,
    IN_ANY_ITERATION = 7
};

typedef struct DependenceLevel {
    const Loop *loops[2]; /* the same loop twice, unless they are two that might be fused */
    uint32_t directions;
    bool has_distance;
    int64_t distance; /* the second's iteration less the first's */
} DependenceLevel;

enum { MAX_DEPENDENCE_LEVELS = 4 };

typedef struct Dependence {
    bool is_possible;
    uint32_t level_count; /* for the loops around both, the outermost first */
    DependenceLevel levels[MAX_DEPENDENCE_LEVELS];
} Dependence;

/* Each use comes with the outermost loop to consider, which is in focus. Those two count as one level. */
Dependence find_dependence(Evolution *evolution, Aliases *aliases, const MemoryUse *first,
                           const Loop *first_loop, const MemoryUse *second, const Loop *second_loop);

#endif
