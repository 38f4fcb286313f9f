/* What would be left of a loop if it were fully unrolled, and what that would set free. */
#ifndef HONE_PASS_LOOP_UNROLL_ESTIMATE_H
#define HONE_PASS_LOOP_UNROLL_ESTIMATE_H

#include "pass/loop/rounds.h"

/* The size of all copies together, once what depends only on the counters has been folded. Past the limit, it
 * is only a lower bound. */
uint64_t estimate_unrolled_size(Round *round, const Loop *loop, bool frees_array, uint64_t limit);

/* Does it index a local array that could live in registers, once the loops that index it are unrolled? */
bool unrolling_frees_array(Round *round, const Loop *loop);
/* Does it choose among resources, or sample at an offset that it computes? HLSL allows what Vulkan does not.
 */
bool is_illegal_as_loop(const Round *round, const Loop *loop);

/* How large the copies may be that turn an array into registers. */
uint64_t size_limit_for_array(const Module *module, const Loop *loop);

#endif
