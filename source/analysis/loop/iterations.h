/* Runs a loop's iterations on what is known before the loop, following only the edges that can be taken.
 *
 * The first iteration is symbolic, and uses the conditions that guard the loop. Only constants come round to
 * the later ones, which is enough to count a loop whose counter shifts, multiplies, is a float or sets a
 * flag. */
#ifndef HONE_ANALYSIS_LOOP_ITERATIONS_H
#define HONE_ANALYSIS_LOOP_ITERATIONS_H

#include "analysis/loop/trip_count.h"

/* A branch or a switch, and the one value that its condition can have. */
typedef struct Decision {
    InstId branch;
    uint64_t bits;
} Decision;

typedef VECTOR(Decision) Decisions;

/* These take a counted loop that is in focus. */

/* True if it never takes its back edge, because of these decisions. */
bool leaves_on_first_iteration(Evolution *evolution, const Loop *loop, Decisions *decisions);
/* Narrows the bounds of its count, by running up to this many iterations. */
void count_by_evaluation(Evolution *evolution, Loop *loop, uint32_t most_iterations);

#endif
