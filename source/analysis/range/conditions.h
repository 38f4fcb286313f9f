/* What the branches and switches that lead to a block say of values there.
 *
 *     if (a > 10 && a < n) { a > 5 is true, a == 3 is false, n > a is true, n is at least 12 }
 *
 * A block's facts are gathered when it is first asked about, and a question reads only the nearest few.
 */
#ifndef HONE_ANALYSIS_RANGE_CONDITIONS_H
#define HONE_ANALYSIS_RANGE_CONDITIONS_H

#include "analysis/range/comparisons.h"

typedef struct Conditions Conditions;

/* Needs a current CFG. Lasts as `ranges` does, and until the CFG changes. */
Conditions *new_conditions(Module *module, Ranges *ranges);

/* The answers hold throughout the block, and for every lane. */
Range range_in_block(Conditions *conditions, BlockId block, InstId value);
/* The outcomes that its two values can have. */
Relation outcomes_in_block(Conditions *conditions, BlockId block, const Comparison *comparison);
Truth membership_in_block(Conditions *conditions, BlockId block, const Membership *membership);
Truth comparison_in_block(Conditions *conditions, BlockId block, const Comparison *comparison);
/* Of a boolean. It does not ask again about a compare in the block itself, which the reducer has seen. */
Truth truth_in_block(Conditions *conditions, BlockId block, InstId condition);

#endif
