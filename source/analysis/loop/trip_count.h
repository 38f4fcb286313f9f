/* Trip counts. A count is how many times a loop's back edge is taken, which is the k of the iteration that
 * leaves: `for (i = 0; i < 4; i++)` counts 4, and `do ... while (++i < 4)` counts 3.
 */
#ifndef HONE_ANALYSIS_LOOP_TRIP_COUNT_H
#define HONE_ANALYSIS_LOOP_TRIP_COUNT_H

#include "analysis/loop/evolution.h"

#define NO_BOUND UINT64_MAX

typedef struct CountBounds {
    uint64_t least, most; /* NO_BOUND as the least means for ever */
} CountBounds;

/* `guard(left, right) ? distance / stride + adds_one : 0`, unsigned, from values that the loop does not
 * change. */
typedef struct CountFormula {
    const Sum *distance, *stride;
    bool adds_one;
    bool is_guarded; /* else the guard is known to be true, or is OpNop */
    Opcode guard;
    const Sum *left, *right;
} CountFormula;

typedef VECTOR(CountFormula) CountFormulas;

/* A two-way branch that every iteration comes to, and that may leave the loop. */
typedef struct ExitTest {
    InstId branch;
    bool stays_if;
    CountBounds bounds; /* as if there were no other way out */
} ExitTest;

struct TripCount {
    CountBounds bounds;
    VECTOR(ExitTest) tests; /* in order */
    /* If there are any, the count is the least of them, they have one width, and only tests leave the loop.
     */
    CountFormulas formulas;
    BlockId past_bound; /* what it dominates does not run when k is the most; NO_BLOCK if there is no such
                           block */
};

static inline bool has_constant_count(const TripCount *trips) {
    return trips->bounds.least == trips->bounds.most && trips->bounds.most != NO_BOUND;
}

/* Where an iteration goes on after the test; NO_BLOCK if that is the next iteration. */
static inline BlockId block_past_test(const Module *module, const Loop *loop, const ExitTest *test) {
    BlockId block = block_of(module, test->branch);
    return block == loop->latch ? NO_BLOCK : block_at(module, block)->successors.items[!test->stays_if];
}

/* Sets Loop.trips from the recurrences of a loop that is in focus, unless it is set. */
TripCount *count_trips(Evolution *evolution, Loop *loop);

/* For how many iterations an integer compare keeps the given result. The distance is null without a formula.
 */
CountFormula count_compare(Evolution *evolution, const Loop *loop, InstId compare, bool result,
                           CountBounds *bounds);

/* The least k for which `start + k step` does not stand in the relation to `limit`, or NO_BOUND. The relation
 * is that of a compare, and the width is at most 32. */
uint64_t count_constant_trips(uint64_t start, uint64_t step, Relation relation, uint64_t limit,
                              uint32_t width);

#endif
