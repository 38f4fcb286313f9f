/* Checks all that the passes rely on. Fails by unwinding, with the place and the cause. */
#ifndef HONE_IR_VERIFY_H
#define HONE_IR_VERIFY_H

#include "ir/module.h"

/* For a module that was just loaded. Leaves the CFG of every function current. */
void verify_module(Module *module);

/* For a function that a pass has changed: a fault is the optimizer's own, and the message names the pass. */
void verify_after_pass(Function *function, const char *pass_name);

#endif
