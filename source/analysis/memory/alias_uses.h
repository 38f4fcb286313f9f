/* The loads and stores of each variable that a function has all to itself. */
#ifndef HONE_ANALYSIS_MEMORY_ALIAS_USES_H
#define HONE_ANALYSIS_MEMORY_ALIAS_USES_H

#include "analysis/memory/alias.h"

typedef struct Use {
    InstId inst;
    uint32_t position; /* grows with the order of the function's instructions */
} Use;

typedef struct VariableUses {
    InstId variable;
    VECTOR(Use) loads, stores; /* in order */
    uint32_t unexplained;      /* uses of its address that are none of these */
} VariableUses;

typedef VECTOR(VariableUses) VariableUsesVector;

/* The variables of the given regions that nothing touches but plain loads and stores of this function, in the
 * order of their first use. Only local, private and shared memory can qualify. */
VariableUsesVector find_variable_uses(Aliases *aliases, uint32_t regions);

#endif
