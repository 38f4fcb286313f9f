/* Gives each descriptor variable a binding, and each binding its regions.
 *
 * Variables may share a set and a binding number. Views of one buffer share its memory, and an image and a
 * sampler become a combined one. Variables that no single descriptor can serve, such as a uniform buffer and
 * a storage buffer, or a 2D image and a cube, get a binding each, and the driver gets a renumbered module.
 */
#ifndef HONE_TOOL_CHECK_REFLECT_DESCRIPTORS_H
#define HONE_TOOL_CHECK_REFLECT_DESCRIPTORS_H

#include "tool/check/reflect/interface.h"

void reflect_descriptor(Interface *interface, Instruction variable);

/* Sets the `driver_number` of every binding, once all are known. */
void number_bindings(Interface *interface);

/* Binds a region as a storage buffer of the checker's own, in set 0. Returns its number. */
uint32_t add_internal_binding(Interface *interface, uint32_t region);

/* The binding that serves a descriptor, which may be another module's. Null if there is none. */
const Binding *binding_for(const Interface *interface, const Descriptor *descriptor);

#endif
