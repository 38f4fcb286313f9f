/* The graph reducer: one engine that offers each instruction of a function to a list of reducers.
 *
 * It sweeps the blocks in order, so inputs are visited before their users. A reducer answers with
 *
 *     NO_INST            no change
 *     the instruction    it has been changed in place: all reducers see it again, from the first
 *     another value      its users are to use that one
 *
 * What a reducer builds is reduced as it is built, so a replacement arrives reduced. A branch whose condition
 * becomes constant is decided at once: what only its other edges reach is skipped, and phis ignore those
 * edges. Where a change reaches the phis of a loop that the sweep has passed, it sweeps again.
 *
 * A function is reduced many times, and mostly little has changed in between. Edits leave unrest on an
 * instruction, and a sweep passes it on to users, a step weaker each time. What has none is settled, and is
 * not offered to the reducers that look only at an instruction and at what feeds it.
 */
#ifndef HONE_REDUCE_REDUCER_H
#define HONE_REDUCE_REDUCER_H

#include "ir/ir.h"

typedef struct Reduction Reduction;

/* What a reducer's answer depends on, which says when it has to see a settled instruction again. */
typedef enum Sight {
    SEES_ALL,
    SEES_CONDITIONS, /* the next, and the branches that lead to the block */
    SEES_OPERANDS    /* the instruction, and what feeds it */
} Sight;

typedef struct Reducer {
    InstId (*reduce)(Reduction *reduction, void *state, InstId id);
    /* Optional. Makes the state, in scratch memory, before each sweep. */
    void *(*begin_sweep)(Reduction *reduction);
    /* Optional. Called before the first instruction of each live block. */
    void (*enter_block)(Reduction *reduction, void *state, BlockId block);
    /* Optional. The reducer is offered only the opcodes for which this is true. */
    bool (*concerns)(Opcode opcode);
    /* Optional, and fixed by `concerns`. An opcode that needs a cue is offered only if an operand is one. */
    bool (*needs_cue)(Opcode opcode), (*is_cue)(Opcode operand);
    Sight sight;
} Reducer;

enum { MAX_REDUCERS = 7 };

typedef struct ActiveReducer {
    InstId (*reduce)(Reduction *reduction, void *state, InstId id);
    void *state;
} ActiveReducer;

struct Reduction {
    Function *function;
    Module *module;
    /* Builds before the current instruction, with its location, its precision and its NonUniform. */
    Builder builder;
    BlockId block;

    /* The rest is the engine's own. */
    const Reducer *const *reducers;
    uint32_t reducer_count;
    ActiveReducer active[MAX_REDUCERS];
    uint32_t *interests;                         /* by opcode; 0 until it is met */
    uint32_t block_watchers, asked_when_settled; /* a bit for each reducer */
    IdMap *dead_blocks, *taken_successors;
    InstId end_of_phis;
    uint32_t depth, fuel;
    bool changed, trusts_unrest, has_decided_branch, sweep_again;
};

/* Reduces to a fixed point. Needs a current CFG and leaves one. Returns whether anything changed. */
bool reduce_function(Function *function, const Reducer *const *reducers, uint32_t count);

/* May control go this way, as far as the sweep knows? An edge that it has yet to reach may. */
bool is_edge_live(const Reduction *reduction, BlockId from, BlockId to);

/* Says that a terminator always goes to this successor, for a reducer that knows more than its condition
 * shows. Does nothing where the structure does not allow the branch to be folded. */
void decide_branch(Reduction *reduction, BlockId block, BlockId taken);

#endif
