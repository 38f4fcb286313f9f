/* Where a resource is bound. */
#ifndef HONE_PASS_INTERFACE_BINDINGS_H
#define HONE_PASS_INTERFACE_BINDINGS_H

#include "ir/ir.h"

typedef struct Binding {
    uint32_t set, number;
} Binding;

/* False unless the variable has both a descriptor set and a binding. */
static inline bool find_binding(const Module *module, InstId variable, Binding *binding) {
    InstId set = find_decoration(module, variable, DecorationDescriptorSet);
    InstId number = find_decoration(module, variable, DecorationBinding);
    if (set && number) *binding = (Binding){decoration_value(module, set), decoration_value(module, number)};
    return set && number;
}

/* The declaration of the type of a variable's descriptors, whether it holds one or an array. */
static inline InstId descriptor_type(const Module *module, InstId variable) {
    return type_at(module, innermost_element(module, pointee_of(module, variable)))->declaration;
}

#endif
