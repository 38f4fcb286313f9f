/* The recipes of loop transformations.
 *
 * Each that a flag asks for is safe on any function. One that has loops is first brought into SSA form, and
 * is left simplified, with a current CFG. Each needs no scope of its own, and returns whether it changed
 * anything. */
#ifndef HONE_PIPELINE_LOOP_RECIPES_H
#define HONE_PIPELINE_LOOP_RECIPES_H

#include "ir/core/module.h"

/* The choice of -O, -Os and --legalize-hlsl, for a function that has been simplified. */
bool optimize_loops(Function *function);

/* The last that -O does to loops: unrolls those that wait on loads. */
bool unroll_for_latency(Function *function);

/* --loop-unroll-and-jam=N */
bool jam_loops(Function *function, uint32_t factor);
/* --loop-unroll: follows the Unroll and PartialCount hints. */
bool unroll_hinted_loops(Function *function);
/* --loop-unroll-partial=N: repeats the body of each innermost loop that is not marked DontUnroll. */
bool unroll_loops_partially(Function *function, uint32_t factor);
/* --loop-invariant-code-motion */
bool hoist_loop_invariants(Function *function);
/* --loop-peeling: `threshold` is --loop-peeling-threshold=N, the instructions that peeling may add to a
 * function. */
enum { DEFAULT_PEELING_THRESHOLD = 1000 };
bool peel_loops(Function *function, uint32_t threshold);
/* --loop-unswitch */
bool unswitch_loops(Function *function);
/* --loop-fusion=N: fuses neighbours where the result needs at most N registers. */
bool fuse_loops(Function *function, uint32_t max_registers);
/* --loop-fission=N: splits the loops that need more than N registers. */
bool split_loops(Function *function, uint32_t register_threshold);

#endif
