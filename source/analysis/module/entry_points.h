/* Entry points: the functions that they reach, and the variables that they list. Lists are in scratch memory.
 */
#ifndef HONE_ANALYSIS_MODULE_ENTRY_POINTS_H
#define HONE_ANALYSIS_MODULE_ENTRY_POINTS_H

#include "ir/ir.h"

typedef VECTOR(Function *) FunctionVector;

/* Adds the functions that those in the list can reach. `listed` holds the declarations of all of them. */
void add_callees(Module *module, FunctionVector *functions, IdMap *listed);
/* The function of an entry point, and all that it can reach. */
FunctionVector call_tree(Module *module, InstId entry_point);

InstVector entry_points(Module *module);

static inline uint32_t execution_model(const Module *module, InstId entry_point) {
    return literal(module, entry_point, 0);
}

/* The execution model of all entry points; UINT32_MAX if they differ or there is none. */
uint32_t sole_execution_model(Module *module);
/* The global variables that its call tree names, in the order of their first use. */
InstVector variables_used_by(Module *module, InstId entry_point);

static inline bool is_input_or_output(const Module *module, InstId variable) {
    uint32_t storage = variable_storage(module, variable);
    return storage == StorageClassInput || storage == StorageClassOutput;
}

/* The variables that an entry point lists. */
InstVector interface_of(Module *module, InstId entry_point);
void set_interface(Module *module, InstId entry_point, InstVector variables);
/* Returns whether it was listed. */
bool unlist_variable(Module *module, InstId entry_point, InstId variable);
/* Every entry point that lists the variable lists the parts instead. */
void replace_in_interfaces(Module *module, InstId variable, InstVector parts);

#endif
