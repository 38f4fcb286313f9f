/* The cost model: every decision on whether a transformation pays is made from these figures.
 *
 * A cost is in units of one ALU operation on one lane, a size is in instructions of the binary, and a
 * register holds 32 bits of one invocation. Drivers unroll small loops and flatten small branches themselves,
 * so what no hint asks for has to make the module smaller, or do what a driver cannot. */
#ifndef HONE_ANALYSIS_COST_H
#define HONE_ANALYSIS_COST_H

#include "ir/ir.h"

enum {
    COST_ALU = 1,
    COST_TRANSCENDENTAL = 4,
    COST_INTEGER_DIVISION = 16,
    COST_CONSTANT_MEMORY = 1, /* inputs, uniforms and an invocation's own variables */
    COST_SHARED_MEMORY = 4,
    COST_BUFFER_MEMORY = 12,
    COST_TEXTURE = 16,

    /* A branch becomes selects when its arms together cost no more than this. Where invocations may disagree,
     * both arms run anyway and the branch costs more. */
    FLATTEN_COST_LIMIT = 8,
    DIVERGENT_FLATTEN_COST_LIMIT = 16,

    /* Past this many registers, fewer subgroups fit to hide the latency of memory. Fusion stays below it, and
       hoisting well below, since what lives across a loop is not counted. A loop is split only where it comes
       near to spilling. */
    COMFORTABLE_REGISTERS = 48,
    HOISTING_REGISTERS = 32,
    SPILLING_REGISTERS = 128,
    /* A shader gets this many whether it uses them or not. Beyond them, a hoisted value must earn its place.
     */
    FREE_REGISTERS = 12,
    HOISTING_GAIN_PER_REGISTER = 16,
    /* Sinking less than this gains nothing, and may make a side too large for the driver to flatten. */
    LEAST_SINK_GAIN = 24,
    /* A load that needs a guard to leave its loop must cost this much. */
    GUARDED_HOIST_COST = COST_BUFFER_MEMORY,
    /* A counter gives way to another if computing it takes no more than its phi and its step did. */
    DERIVED_COUNTER_SIZE = 2,
    /* -O peels or unswitches only where one of the two copies is left with no more than a counter. */
    IDLE_LOOP_SIZE = 17,

    /* What inlining may add to a module: a base, and a multiple of the instructions that its functions hold.
     */
    INLINE_GROWTH_BASE = 2048,
    INLINE_GROWTH_FACTOR = 3,
    EXHAUSTIVE_INLINE_GROWTH = 1 << 20,

    /* What a counter and its test add to a body. */
    LOOP_OVERHEAD = 10,

    /* Full unrolling with no hint. The size is that of all the copies that it takes to free one array. */
    UNROLL_TRIP_LIMIT = 32,
    UNROLL_SIZE_LIMIT_FOR_ARRAY = 192,
    /* With a hint; the first applies where only a bound is known, so that each copy keeps its test. */
    HINTED_BOUND_LIMIT = 64,
    HINTED_TRIP_LIMIT = 4096,
    HINTED_SIZE_LIMIT = 1 << 16,
    LEGALIZING_TRIP_LIMIT = 1 << 16,
    PEEL_TRIP_LIMIT = 4,
    UNSWITCH_SIZE_LIMIT = 1024,

    /* What copies of loops may add to a function, before folding: a base, and a share for each of its blocks.
     */
    LOOP_GROWTH_BASE = 1 << 17,
    LEGALIZING_GROWTH_BASE = 1 << 20,
    LOOP_GROWTH_PER_BLOCK = 256
};

/* Roughly the machine instructions that it takes. What only names or regroups registers is free. */
uint32_t inst_cost(const Module *module, InstId id);

/* With its label and its merge instruction. */
uint32_t block_size(const Module *module, BlockId block);

#endif
