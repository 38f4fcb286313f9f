/* The part of avoid_untranslatable_shapes() that is about values. */
#ifndef HONE_PASS_CFG_TRANSLATOR_VALUES_H
#define HONE_PASS_CFG_TRANSLATOR_VALUES_H

#include "ir/ir.h"

/* A buffer reference that is a value of its own, and not a path or a variable. */
static inline bool is_computed_address(const Module *module, InstId id) {
    const Type *type = type_of(module, id);
    return type->kind == TYPE_POINTER && type->storage == StorageClassPhysicalStorageBuffer &&
           type_at(module, type->element)->kind == TYPE_STRUCT && opcode_of(module, id) != OpPhi &&
           !first_index_of(opcode_of(module, id));
}

/* Needs a current CFG, and preserves it. */
bool mend_values(Function *function);

#endif
