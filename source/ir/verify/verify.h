/* Checks all that the passes rely on. Fails by unwinding, with the place and the cause.
 *
 * It is no validator: it accepts whatever passes can handle, and so two things that passes must expect.
 * Functions may be recursive. And as in HLSL that has yet to be legalized, handles and logical pointers may
 * be stored, selected and returned, and where two types should be one, aggregates may differ in identity and
 * pointers in storage class.
 */
#ifndef HONE_IR_VERIFY_VERIFY_H
#define HONE_IR_VERIFY_VERIFY_H

#include "ir/core/module.h"

/* For a module that was just loaded. Leaves the CFG of every function current. */
void verify_module(Module *module);

/* For a module whose constants have just got their values: passes may have run, but a fault is the input's.
 */
void verify_specialized_module(Module *module);

/* Does a pointer stand anywhere for one with another storage class or pointee? It verifies the whole module
 * to tell. */
bool mixes_pointers(Module *module);

/* For what a pass has changed: a fault is the optimizer's own, and the message names the pass. These also
 * check the IR's own links and counts. */
void verify_after_pass(Function *function, const char *pass_name);
void verify_module_after_pass(Module *module, const char *pass_name);

#endif
