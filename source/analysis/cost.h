/* The cost model: what instructions cost, and the thresholds that say whether a transformation pays. The
 * bounds on searches, which only keep a pass fast, stand in each pass's own file.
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

    /* What a counter and its test add to a body. */
    LOOP_OVERHEAD = 10,
    /* What one operation on a cooperative matrix counts as, where a loop may be unrolled. */
    COOPERATIVE_OPERATION_SIZE = 256,

    /* How many iterations -O runs at once, to overlap their loads, and to share them. */
    LATENCY_FACTOR = 4,
    JAM_FACTOR = 2,
    /* How much larger an array the Unroll hint is followed for. */
    HINTED_ARRAY_FACTOR = 8
};

/* clang-format off */
#define THRESHOLDS(X)                                                                                        \
    /* A branch becomes selects when its arms together cost no more than this. */                            \
    X(FLATTEN_COST_LIMIT, 8)                                                                                 \
    /* A guarded load runs unguarded when the rest of its arm costs no more than this. */                    \
    X(GUARDED_LOAD_COST_LIMIT, 8)                                                                            \
                                                                                                             \
    /* Past this many registers, fewer subgroups fit to hide the latency of memory. Fusion stays below it,   \
     * and hoisting well below, since what lives across a loop is not counted. A loop is split only where it \
     * comes near to spilling. */                                                                            \
    X(COMFORTABLE_REGISTERS, 48)                                                                             \
    X(HOISTING_REGISTERS, 32)                                                                                \
    X(SPILLING_REGISTERS, 128)                                                                               \
    /* A shader gets this many whether it uses them or not. Beyond them, a hoisted value must earn its       \
     * place. */                                                                                             \
    X(FREE_REGISTERS, 12)                                                                                    \
    X(HOISTING_GAIN_PER_REGISTER, 16)                                                                        \
    /* Sinking less than this gains nothing, and may make a side too large for the driver to flatten. */     \
    X(LEAST_SINK_GAIN, 24)                                                                                   \
    /* A load that needs a guard to leave its loop must cost this much. */                                   \
    X(GUARDED_HOIST_COST, COST_BUFFER_MEMORY)                                                                \
    /* A counter gives way to another if computing it takes no more than its phi and its step did. */        \
    X(DERIVED_COUNTER_SIZE, 2)                                                                               \
    /* -O peels or unswitches only where one of the two copies is left with no more than a counter. */       \
    X(IDLE_LOOP_SIZE, 17)                                                                                    \
                                                                                                             \
    /* Inlining may add a base, and a multiple of the instructions that the module's functions hold. */      \
    X(INLINE_GROWTH_BASE, 2048)                                                                              \
    X(INLINE_GROWTH_FACTOR, 3)                                                                               \
    X(EXHAUSTIVE_INLINE_GROWTH, 1 << 20)                                                                     \
                                                                                                             \
    /* Splitting aggregates may copy this many members: a base, and so many for each input instruction. */   \
    X(SPLIT_COPIES_BASE, 1 << 16)                                                                            \
    X(SPLIT_COPIES_FACTOR, 4)                                                                                \
                                                                                                             \
    /* Full unrolling with no hint. The size is that of all the copies that it takes to free one array. */   \
    X(UNROLL_TRIP_LIMIT, 32)                                                                                 \
    X(UNROLL_SIZE_LIMIT_FOR_ARRAY, 192)                                                                      \
    /* With a hint. The first applies where only a bound is known, so that each copy keeps its test. */      \
    X(HINTED_BOUND_LIMIT, 64)                                                                                \
    X(HINTED_TRIP_LIMIT, 4096)                                                                               \
    X(HINTED_SIZE_LIMIT, 1 << 16)                                                                            \
    /* -O follows a hint up to this size after folding, and while a function has gained no more than its     \
     * own size and a base. */                                                                               \
    X(HINTED_UNROLL_SIZE, 256)                                                                               \
    X(HINTED_GROWTH_BASE, 512)                                                                               \
    X(LEGALIZING_TRIP_LIMIT, 1 << 16)                                                                        \
    X(PEEL_TRIP_LIMIT, 4)                                                                                    \
    X(UNSWITCH_SIZE_LIMIT, 1024)                                                                             \
                                                                                                             \
    /* A driver fully unrolls up to this many trips, so -O does not unroll such a loop partially. */         \
    X(DRIVER_TRIP_LIMIT, 32)                                                                                 \
    /* The largest loop that is unrolled to overlap its loads, and the largest nest that is jammed. */       \
    X(LATENCY_LOOP_SIZE, 48)                                                                                 \
    X(JAMMED_LOOP_SIZE, 64)                                                                                  \
    /* What -O may copy unasked, to overlap loads or to split loops: this, and the function's size. */       \
    X(UNASKED_COPIES_BASE, 2048)                                                                             \
    /* Running counters in place of a division need this many trips to pay for their start. */               \
    X(LEAST_COUNTED_TRIPS, 4)                                                                                \
    /* A read of a local table becomes its formula up to this cost, or selects up to this length. */         \
    X(TABLE_FORMULA_COST, COST_BUFFER_MEMORY + 8)                                                            \
    X(SMALL_TABLE_LENGTH, 4)                                                                                 \
                                                                                                             \
    /* Copies of loops may add a base to a function, before folding, and a share for each of its blocks. */  \
    X(LOOP_GROWTH_BASE, 1 << 17)                                                                             \
    X(LEGALIZING_GROWTH_BASE, 1 << 20)                                                                       \
    X(LOOP_GROWTH_PER_BLOCK, 256)
/* clang-format on */

#define X(name, value) name,
typedef enum Threshold { THRESHOLDS(X) THRESHOLD_COUNT } Threshold;
#undef X

/* The output is correct with any values. The random tests set Settings.thresholds to others, so that small
 * programs take the paths that real ones need to be large for. */
struct Thresholds {
    uint32_t values[THRESHOLD_COUNT];
};

#define X(name, value) value,
static const Thresholds DEFAULT_THRESHOLDS = {{THRESHOLDS(X)}};
#undef X

static inline uint32_t threshold(const Module *module, Threshold which) {
    const Thresholds *chosen = module->settings.thresholds;
    return UNLIKELY(chosen) ? chosen->values[which] : DEFAULT_THRESHOLDS.values[which];
}

/* Roughly the machine instructions that it takes. What only names or regroups registers is free. */
uint32_t inst_cost(const Module *module, InstId id);

/* Is it a load or a fetch that costs at least this much? */
bool reads_memory_at(const Module *module, InstId id, uint32_t cost);

/* Does it take so long that other work should go on meanwhile? */
static inline bool waits_on_memory(const Module *module, InstId id) {
    return reads_memory_at(module, id, COST_BUFFER_MEMORY);
}

/* With its label and its merge instruction. */
uint32_t block_size(const Module *module, BlockId block);

#endif
