/* The reducers. reducer.h says how they are run. */
#ifndef HONE_REDUCE_REDUCERS_H
#define HONE_REDUCE_REDUCERS_H

#include "reduce/reducer.h"

/* Removes copies, and phis whose live inputs agree. */
extern const Reducer COPY_REDUCER;
/* Replaces a member of a block by the value that the user has given it. */
extern const Reducer ASSUMPTION_REDUCER;
/* Evaluates instructions whose operands are constants. */
extern const Reducer FOLDING_REDUCER;
/* Shortens chains of extracts, inserts, constructs and shuffles, and computes on broadcasts once. */
extern const Reducer SHAPE_REDUCER;
/* Applies the rules of the .rules files. */
extern const Reducer ALGEBRA_REDUCER;
/* Decides and simplifies compares, from known bits, ranges and the branches that lead to them. */
extern const Reducer COMPARE_REDUCER;
/* Combines access chains, and replaces a load by the value that is known to be there. */
extern const Reducer MEMORY_REDUCER;
/* Replaces a pure instruction by an equal one that dominates it. It goes last, so it files final forms. */
extern const Reducer VALUE_NUMBERING_REDUCER;
/* Its state, for those who number something smaller than a function. */
void *new_value_table(Module *module, uint32_t inst_count);

#endif
