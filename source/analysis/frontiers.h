/* Dominance frontiers: where values that are defined in different blocks meet. */
#ifndef HONE_ANALYSIS_FRONTIERS_H
#define HONE_ANALYSIS_FRONTIERS_H

#include "ir/ir.h"

typedef struct Frontiers {
    Module *module;
    BlockVector *of_block; /* by block order */
    uint32_t *joined_in;   /* by block order: the last query that found the block */
    uint32_t query;
    BlockVector joins;
} Frontiers;

/* In scratch memory. Needs a current CFG. */
Frontiers find_frontiers(Function *function);

/* The iterated frontier of some blocks: all places where a phi may be needed for definitions in them. With a
 * `scope`, only among the blocks that it strictly dominates. The answer lasts until the next query. */
const BlockVector *find_joins(Frontiers *frontiers, const BlockVector *definitions, BlockId scope);

#endif
