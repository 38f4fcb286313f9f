/* The cost model: every decision on whether a transformation pays is made from these figures. */
#ifndef HONE_ANALYSIS_COST_H
#define HONE_ANALYSIS_COST_H

#include "ir/ir.h"

enum {
    /* A branch becomes selects when its arms together cost no more than this. */
    FLATTEN_COST_LIMIT = 8
};

/* Roughly the machine instructions that it takes. What only names or regroups registers is free. */
uint32_t inst_cost(const Module *module, InstId id);

#endif
