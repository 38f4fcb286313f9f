/* The loops of a function, and how they nest. A loop construct whose back edge cannot be reached is only a
 * wrapper, and no loop here: its blocks belong to the loop around it.
 *
 * All of this describes the CFG as it was when find_loops() ran, and lasts until the enclosing scope ends. */
#ifndef HONE_ANALYSIS_LOOP_LOOPS_H
#define HONE_ANALYSIS_LOOP_LOOPS_H

#include "ir/ir.h"

/* Looking at a loop reads all of it, so a block is read once for each loop around it. Taller loops are left
 * alone. */
enum { MAX_LOOP_HEIGHT = 8 };

typedef struct Loop Loop;
typedef struct TripCount TripCount;

struct Loop {
    BlockId header, latch, merge;
    BlockId preheader;   /* the one block that enters it, or NO_BLOCK */
    uint32_t first, end; /* the orders of its blocks */
    Loop *parent, *previous_sibling;
    uint32_t index;
    uint32_t height; /* 0 if it holds no other loop */

    /* Filled by summarize_blocks(). */
    BlockVector cycle; /* the blocks that lead to the back edge, in order; the others are on their way out */
    BlockVector exits; /* those of them that may leave it */
    Effects cycle_effects; /* of their instructions, without the terminators */
    Effects effects;       /* the same for all of its blocks */
    uint32_t size;         /* in instructions of the binary */
    uint32_t depth;        /* the greatest Block.depth in it */
    bool returns;          /* it can be left other than through its merge block */
    bool has_call;         /* whose callee may end the invocation */

    TripCount *trips; /* see trip_count.h; null until they are counted */
};

typedef struct LoopNest {
    Function *function;
    VECTOR(Loop *) loops;      /* each before those that it holds */
    VECTOR(Loop *) inside_out; /* each after those that it holds; neighbours are in order */
    IdMap *by_header;
} LoopNest;

LoopNest find_loops(Function *function);
/* Takes time in proportion to the loop, the first time and after `size` has been set to 0. */
void summarize_blocks(const LoopNest *nest, Loop *loop);

/* The innermost loop that holds a block, or null. */
static inline Loop *loop_of(const LoopNest *nest, BlockId block) {
    uint32_t place = map_get(nest->by_header, block_at(nest->function->module, block)->loop);
    return place ? nest->loops.items[place - 1] : NULL;
}

static inline bool loop_holds(const Module *module, const Loop *loop, BlockId block) {
    return block_at(module, block)->order - loop->first < loop->end - loop->first;
}

static inline bool is_defined_in(const Module *module, const Loop *loop, InstId value) {
    return loop_holds(module, loop, block_of(module, value));
}

/* Does the block run once in each iteration that goes round? */
static inline bool runs_every_iteration(const LoopNest *nest, const Loop *loop, BlockId block) {
    return loop_of(nest, block) == loop && dominates(nest->function->module, block, loop->latch);
}

/* Does the block lead to the back edge? Needs summarize_blocks(). */
bool is_in_cycle(const Module *module, const Loop *loop, BlockId block);

#define FOR_EACH_LOOP_BLOCK(block, function, loop)                                                           \
    for (uint32_t block##_order = (loop)->first, block##_once = 1; block##_once; block##_once = 0)           \
        for (BlockId block;                                                                                  \
             block##_order < (loop)->end && ((block) = (function)->blocks.items[block##_order], true);       \
             block##_order++)

/* The inputs of a phi in the header of a loop that has a preheader. */
static inline InstId start_value(const Module *module, const Loop *loop, InstId phi) {
    return phi_input_from(module, phi, loop->preheader);
}

static inline InstId next_value(const Module *module, const Loop *loop, InstId phi) {
    return phi_input_from(module, phi, loop->latch);
}

/* The parameter of a loop control, such as LoopControlPartialCountMask; 0 if the header lacks it. */
uint32_t loop_hint_parameter(const Module *module, BlockId header, uint32_t control);

/* A value as `condition ? if_true : if_false`: a select, or a phi that joins the two sides of one branch. */
typedef struct Choice {
    InstId condition, if_true, if_false;
} Choice;

bool read_choice(const Module *module, InstId value, Choice *choice);

#endif
