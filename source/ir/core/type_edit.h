/* Types that are like another but for one thing. The original stays as it is.
 *
 * The result has the original's names and decorations, offsets and strides included: a caller that changes a
 * size mends those. Where nothing differs, the result is the original. Otherwise a struct, an array or a
 * decorated type is new at every call, so a caller that needs one identity remembers it.
 */
#ifndef HONE_IR_CORE_TYPE_EDIT_H
#define HONE_IR_CORE_TYPE_EDIT_H

#include "ir/core/types.h"

/* Of a vector, a matrix, an array or a typed pointer. */
TypeId with_element(Module *module, TypeId type, TypeId element);
/* Of an array of any kind. A length of 0 gives a runtime array. */
TypeId with_length(Module *module, TypeId array, uint32_t length);
/* With fewer members than before, the annotations of those at the end go too. */
TypeId with_members(Module *module, TypeId structure, const TypeId *members, uint32_t count);
TypeId with_storage(Module *module, TypeId pointer, uint32_t storage);

/* What a type becomes, or NO_TYPE to have it rebuilt from what its parts become. */
typedef TypeId TypeRule(Module *module, TypeId type, const void *argument);

/* Applies a rule at every depth of a type, and gives the same answer each time. It does not look behind a
 * physical pointer, where a type may refer to itself. */
typedef struct TypeRewriter {
    Module *module;
    TypeRule *rule;
    const void *argument;
    IdMap *results; /* starts as new_map() */
} TypeRewriter;

TypeId rewrite_type(const TypeRewriter *rewriter, TypeId type);

#endif
