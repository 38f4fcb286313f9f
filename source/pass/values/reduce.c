/* The passes that run the graph reducer: with all reducers for -O, and with a few for each of spirv-opt's
 * flags, so that a flag does only its own kind of work. reduce/reducer.h explains the engine.
 *
 * They need nothing but the CFG, and may fold its branches.
 */
#include "pass/pass.h"
#include "reduce/reducers.h"

static bool takes_part(const Module *module, PassId row) {
    return !is_disabled(module, row) && (row != PASS_ASSUMPTION_REDUCER || module->assumptions.count);
}

static bool reduce_with(Function *function, const PassId *rows, uint32_t count) {
    const Reducer *reducers[MAX_REDUCERS];
    uint32_t enabled = 0;
    for (uint32_t i = 0; i < count; i++)
        if (takes_part(function->module, rows[i])) reducers[enabled++] = PASSES[rows[i]].reducer;
    return reduce_function(function, reducers, enabled);
}

bool reduce_instructions(Function *function) {
    static const PassId ALL[] = {PASS_COPY_REDUCER,   PASS_ASSUMPTION_REDUCER,     PASS_FOLDING_REDUCER,
                                 PASS_SHAPE_REDUCER,  PASS_ALGEBRA_REDUCER,        PASS_COMPARE_REDUCER,
                                 PASS_MEMORY_REDUCER, PASS_VALUE_NUMBERING_REDUCER};
    _Static_assert(COUNT_OF(ALL) <= MAX_REDUCERS, "ReducerSet is too narrow");
    return reduce_with(function, ALL, COUNT_OF(ALL));
}

/* The reducers that were left out have yet to see what is clean now. */
static bool partly_reduced(Function *function, bool changed) {
    mark_all_dirty(function);
    return changed;
}

#define REDUCE_WITH(function, ...)                                                                           \
    partly_reduced(function, reduce_with(function, (const PassId[]){__VA_ARGS__},                            \
                                         COUNT_OF(((const PassId[]){__VA_ARGS__}))))

/* The engine itself folds the branches. */
bool remove_dead_branches(Function *function) { return REDUCE_WITH(function, PASS_COPY_REDUCER); }

bool propagate_constants(Function *function) {
    return REDUCE_WITH(function, PASS_COPY_REDUCER, PASS_FOLDING_REDUCER);
}

bool simplify_instructions(Function *function) {
    bool changed = REDUCE_WITH(function, PASS_COPY_REDUCER, PASS_FOLDING_REDUCER, PASS_SHAPE_REDUCER,
                               PASS_ALGEBRA_REDUCER, PASS_COMPARE_REDUCER);
    if (changed) restore_sign_casts(function);
    return make_offsets_constant(function) || changed;
}

bool remove_redundancy(Function *function) {
    return REDUCE_WITH(function, PASS_MEMORY_REDUCER, PASS_VALUE_NUMBERING_REDUCER);
}

static InstId reduce_chains_only(Reduction *reduction, void *state, InstId id) {
    return is_access_chain(opcode_of(reduction->module, id)) ? MEMORY_REDUCER.reduce(reduction, state, id)
                                                             : NO_INST;
}

bool combine_access_chains(Function *function) {
    Reducer chains = MEMORY_REDUCER;
    chains.reduce = reduce_chains_only;
    return partly_reduced(function, reduce_function(function, (const Reducer *const[]){&chains}, 1));
}

static InstId number_within_block(Reduction *reduction, void *state, InstId id) {
    return VALUE_NUMBERING_REDUCER.reduce(reduction, *(void **)state, id);
}

static void *begin_local_numbering(Reduction *reduction) {
    return NEW_ARRAY(reduction->module->scratch, void *, 1);
}

static void forget_other_blocks(Reduction *reduction, void *state, BlockId block) {
    *(void **)state = new_value_table(reduction->module, block_at(reduction->module, block)->inst_count);
}

bool remove_local_redundancy(Function *function) {
    static const Reducer LOCAL_NUMBERING = {.reduce = number_within_block,
                                            .begin_sweep = begin_local_numbering,
                                            .enter_block = forget_other_blocks};
    return partly_reduced(function, reduce_function(function, (const Reducer *const[]){&LOCAL_NUMBERING}, 1));
}
