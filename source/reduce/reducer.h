/* The graph reducer: one engine that runs all local rewrites together, to a fixed point. Constant folding,
 * peepholes, load forwarding and value numbering each expose work for the others, so as separate passes they
 * would have to be repeated. Here each is a Reducer: a function that is offered one instruction, and answers
 *
 *     NO_INST            no change
 *     the instruction    it has been changed in place: all reducers see it again, from the first
 *     another value      its users are to use that one
 *
 * The sweep. The engine walks the blocks in order, so an instruction's operands are in their final form when
 * it is offered, and one walk does what a worklist would. What a reducer builds is reduced as it is built, so
 * a replacement arrives reduced too. Only a loop's phis see a value late. If a change may let one of them go,
 * the function is swept again.
 *
 * Branches. One whose condition becomes constant is decided at once: the blocks that only its other edges
 * reach are skipped, and phis ignore those edges. That is sparse conditional constant propagation for forward
 * edges. The CFG itself is edited after the sweep, so dominators stay valid throughout.
 *
 * Saving time. Most offers would be declined, and two filters avoid them. A reducer names the opcodes that
 * concern it, and may say that some need a trigger among their operands, as folding needs a constant. And a
 * function is reduced many times with little changed in between, so an instruction that is not dirty (see
 * ir/core/dirty.h) is offered only to the reducers whose answer depends on more than its operands. Reference
 * mode uses neither triggers nor dirty marks.
 *
 * Ending. Each instruction has a budget of rewrites, so rules that undo each other still end, and the same
 * way on every run.
 */
#ifndef HONE_REDUCE_REDUCER_H
#define HONE_REDUCE_REDUCER_H

#include "ir/ir.h"

typedef struct Reduction Reduction;

/* What a reducer's answer depends on, which says when it has to see a clean instruction again. */
typedef enum Dependency {
    DEPENDS_ON_ANYTHING = STALE_WHERE_MARKED,
    DEPENDS_ON_CONDITIONS = STALE_CONDITIONS, /* its operands, and the branches that lead to its block */
    DEPENDS_ON_OPERANDS = STALE_THROUGHOUT    /* the instruction, and what feeds it */
} Dependency;

typedef struct Reducer {
    InstId (*reduce)(Reduction *reduction, void *state, InstId id);
    /* Optional. Makes the state, in scratch memory, before each sweep. */
    void *(*begin_sweep)(Reduction *reduction);
    /* Optional. Called before the first instruction of each live block. */
    void (*enter_block)(Reduction *reduction, void *state, BlockId block);
    /* Optional. The reducer is offered only the opcodes for which this is true. */
    bool (*concerns)(Opcode opcode);
    /* Optional, and fixed by `concerns`. An opcode that needs a trigger is offered only if an operand is one.
     */
    bool (*needs_trigger)(Opcode opcode), (*is_trigger)(Opcode operand);
    Dependency dependency;
} Reducer;

/* A bit for each reducer of a run, by its position. The last bit is the engine's. */
typedef uint16_t ReducerSet;
enum { MAX_REDUCERS = 15 };

/* Three tables by opcode. They are filled as opcodes are met, and last from run to run. */
typedef struct Interests {
    ReducerSet *concerned, *needing_trigger;
    ReducerSet *untriggered; /* by such an operand; so an opcode that has not been met triggers all */
} Interests;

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
    Interests interests;
    uint32_t block_watchers, asked_when_clean; /* a bit for each reducer */
    IdMap *dead_blocks, *taken_successors;
    InstId end_of_phis;
    uint32_t depth, fuel;
    bool changed, has_decided_branch, sweep_again;
};

/* Reduces to a fixed point. Needs a current CFG and leaves one. Returns whether anything changed.
 * The function then counts as reduced: a caller that leaves out some reducers has to mark it all dirty. */
bool reduce_function(Function *function, const Reducer *const *reducers, uint32_t count);

/* For a reducer that has edited another instruction, and may yet answer "no change". */
static inline void note_side_edit(Reduction *reduction) { reduction->changed = true; }

/* May control go this way, as far as the sweep knows? An edge that it has yet to reach may. */
bool is_edge_live(const Reduction *reduction, BlockId from, BlockId to);

/* Says that a terminator always goes to this successor, for a reducer that knows more than its condition
 * shows. Does nothing where the structure does not allow the branch to be folded. */
void decide_branch(Reduction *reduction, BlockId block, BlockId taken);

#endif
