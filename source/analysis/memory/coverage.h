/* Which parts of a variable a set of stores has written, as a tree that follows its type. In a path here, an
 * index that is not constant stands for every element. */
#ifndef HONE_ANALYSIS_MEMORY_COVERAGE_H
#define HONE_ANALYSIS_MEMORY_COVERAGE_H

#include "analysis/memory/alias.h"

/* Starts out zeroed, and grows in scratch memory. */
typedef struct Coverage {
    bool is_whole;
    uint32_t whole_members;
    struct Coverage *members; /* null until a part of it is written */
} Coverage;

/* Both take a step from the budget for each member that they make or visit. With none left, less is covered.
 */
void cover(Module *module, Coverage *coverage, const Access *written, uint32_t *budget);
bool is_covered(const Module *module, const Coverage *coverage, const Access *read, uint32_t *budget);

#endif
