/* The ways to lay out copies of a loop's body, which unrolling and peeling share. Each takes a straight loop.
 */
#ifndef HONE_PASS_LOOP_COPIES_H
#define HONE_PASS_LOOP_COPIES_H

#include "pass/loop/rounds.h"

/* A value of the loop, and the constant that it is in each copy. */
typedef struct Assumption {
    InstId value, constant;
} Assumption;

typedef VECTOR(Assumption) Assumptions;

/* What is known of the iterations that the copies stand for. */
typedef struct Iterations {
    const TripCount *trips;
    uint64_t first; /* the k of the first copy, or NO_BOUND if that is not known */
    uint32_t count; /* of copies */
    bool all_go_round;
    Assumptions assumptions;
} Iterations;

/* Reserves the growth, and makes the remark. Returns whether it has planned the edit. */
bool plan_full_unroll(Round *round, const Loop *loop, const char *reason);

/* Leaves nothing but the copies, the last of which must be sure not to go round. */
void replace_by_copies(const LoopEdit *edit, Iterations iterations);
/* Runs the copies before the loop, which goes on from where they end. */
void put_copies_before(LoopEdit *edit, Iterations iterations);
/* Makes the loop's own body the first of the copies, which keeps its tests. So do the others, unless the
 * trips are given. */
void repeat_body(const LoopEdit *edit, Iterations iterations);
/* Runs the copies this many times, in a loop of their own before the loop, which then goes on. None may
 * leave. Returns that loop's header. */
BlockId put_loop_before(LoopEdit *edit, Iterations iterations, InstId rounds);

#endif
