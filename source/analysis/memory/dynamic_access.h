/* An array that is indexed at run time has to stay in memory. The passes that would dissolve it run many
 * times, so the first to meet such an access chain notes it, and the others only check that it is still
 * there. */
#ifndef HONE_ANALYSIS_MEMORY_DYNAMIC_ACCESS_H
#define HONE_ANALYSIS_MEMORY_DYNAMIC_ACCESS_H

#include "ir/ir.h"

static inline bool indexes_array_dynamically(const Module *module, InstId chain, InstId variable) {
    return is_access_chain(opcode_of(module, chain)) && chain_base(module, chain) == variable &&
           chain_index_count(module, chain) && !is_constant(module, chain_index(module, chain, 0)) &&
           type_at(module, pointee_of(module, variable))->kind != TYPE_VECTOR;
}

static inline void note_dynamic_access(Module *module, InstId chain) {
    InstId base = chain_base(module, chain);
    if (opcode_of(module, base) == OpVariable && indexes_array_dynamically(module, chain, base))
        inst_at(module, base)->dynamic_access = chain;
}

static inline bool has_dynamic_access(const Module *module, InstId variable) {
    return takes_shortcuts(module) &&
           indexes_array_dynamically(module, inst_at(module, variable)->dynamic_access, variable);
}

#endif
