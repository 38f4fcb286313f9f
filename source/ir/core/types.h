/* Types. Scalars, vectors, matrices, pointers and the like are interned, so equal ones have one TypeId.
 * Structs, arrays and whatever is decorated keep the identity that they came with, because layout and
 * OpCopyLogical depend on it. So equal ids mean equal types, but not the reverse.
 */
#ifndef HONE_IR_CORE_TYPES_H
#define HONE_IR_CORE_TYPES_H

#include "ir/core/inst.h"

/* The interned global of this form, or NO_INST. */
InstId find_global(const Module *module, const InstForm *form);
/* Files a global that is already made. Returns an earlier one of the same form, if there is one, else it. */
InstId intern_global(Module *module, InstId id);
/* Finds or makes an interned type or constant. */
InstId global_of_form(Module *module, const InstForm *form);
/* Makes a global with an identity of its own. */
InstId add_global(Module *module, const InstForm *form);

/* Computes the digest of a type declaration, or computes it again after its length has become a constant. */
void digest_type(Module *module, InstId declaration);

static inline TypeId declared_type(const Module *module, InstId declaration) {
    return inst_at(module, declaration)->declared_type;
}

TypeId void_type(Module *module);
TypeId bool_type(Module *module);
/* The caller sees to it that the module has the capability for the width. */
TypeId int_type(Module *module, uint32_t width, bool is_signed);
TypeId float_type(Module *module, uint32_t width);
/* The scalar itself for one lane. */
TypeId vector_type(Module *module, TypeId scalar, uint32_t lanes);
TypeId matrix_type(Module *module, TypeId column, uint32_t columns);
TypeId pointer_type(Module *module, uint32_t storage, TypeId pointee);

/* NO_TYPE if the type has no such member. Where the length is not known, any index has. */
TypeId member_type(const Module *module, TypeId composite, uint64_t index);
/* What the indexes of an access chain lead to from its base, whatever its own type says. */
TypeId pointee_of_chain(const Module *module, InstId chain);

static inline TypeId pointee_of(const Module *module, InstId pointer) {
    return type_of(module, pointer)->element;
}
static inline bool is_aggregate(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

static inline bool is_array(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RUNTIME_ARRAY;
}

static inline TypeId innermost_element(const Module *module, TypeId type) {
    while (is_array(type_at(module, type))) type = type_at(module, type)->element;
    return type;
}

/* May a phi have this type? If not, the value has to be computed again where it is needed. */
static inline bool can_enter_phi(const Type *type) {
    return type->kind > TYPE_VOID && !(type->holds & (HOLDS_HANDLE | HOLDS_UNSIZED | HOLDS_STORAGE_ONLY));
}

/* May a select on one scalar condition have this type, in this module's version? */
bool can_enter_select(const Module *module, const Type *type);

/* May the module hold a constant or an OpUndef of this type, and compute with it? */
static inline bool can_be_constant(const Type *type) {
    return can_enter_phi(type) && !(type->holds & HOLDS_POINTER);
}

#endif
