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
 */
#ifndef HONE_REDUCE_REDUCER_H
#define HONE_REDUCE_REDUCER_H

#include "ir/ir.h"

typedef struct Reduction Reduction;

typedef struct Reducer {
    InstId (*reduce)(Reduction *reduction, void *state, InstId id);
    /* Optional. Makes the state, in scratch memory, before each sweep. */
    void *(*begin_sweep)(Reduction *reduction);
    /* Optional. Called before the first instruction of each live block. */
    void (*enter_block)(Reduction *reduction, void *state, BlockId block);
    /* Optional. The reducer is offered only the opcodes for which this is true. */
    bool (*concerns)(Opcode opcode);
} Reducer;

enum { MAX_REDUCERS = 7 };

struct Reduction {
    Function *function;
    Module *module;
    /* Builds before the current instruction, with its location, its precision and its NonUniform. */
    Builder builder;
    BlockId block;

    /* The rest is the engine's own. */
    const Reducer *const *reducers;
    uint32_t reducer_count;
    void *states[MAX_REDUCERS];
    uint8_t
        concerned[OPCODE_COUNT]; /* a bit for each reducer, and one above them; 0 until the opcode is met */
    IdMap *live_blocks, *taken_successors;
    InstId end_of_phis;
    uint32_t depth, fuel;
    bool changed, has_decided_branch, sweep_again;
};

/* Reduces to a fixed point. Needs a current CFG and leaves one. Returns whether anything changed. */
bool reduce_function(Function *function, const Reducer *const *reducers, uint32_t count);

/* May control go this way, as far as the sweep knows? An edge that it has yet to reach may. */
bool is_edge_live(const Reduction *reduction, BlockId from, BlockId to);

/* Says that a terminator always goes to this successor, for a reducer that knows more than its condition
 * shows. Does nothing where the structure does not allow the branch to be folded. */
void decide_branch(Reduction *reduction, BlockId block, BlockId taken);

#endif
