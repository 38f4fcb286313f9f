/* Dominance frontiers: where values that are defined in different blocks meet. */
#ifndef HONE_ANALYSIS_FRONTIERS_H
#define HONE_ANALYSIS_FRONTIERS_H

#include "ir/ir.h"

typedef struct FrontierLink {
    BlockId join;
    uint32_t next;
} FrontierLink;

typedef struct Frontiers {
    Module *module;
    VECTOR(FrontierLink) links; /* the first is none, and ends each list */
    uint32_t *of_block;         /* by block order: the start of its list */
    uint32_t *joined_in;        /* by block order: the last query that found the block */
    uint32_t query;
    BlockVector joins;
} Frontiers;

/* In scratch memory. Needs a current CFG. */
Frontiers find_frontiers(Function *function);

/* The iterated frontier of some blocks: all places where a phi may be needed for definitions in them. With a
 * `scope`, only among the blocks that it strictly dominates. The answer lasts until the next query. */
const BlockVector *find_joins(Frontiers *frontiers, const BlockVector *definitions, BlockId scope);

#endif
