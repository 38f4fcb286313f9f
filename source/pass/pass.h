/* How a pass is run. A pass starts with a current CFG and a scope of its own, may leave the CFG stale, and
 * returns whether it changed anything. */
#ifndef HONE_PASS_PASS_H
#define HONE_PASS_PASS_H

#include "ir/ir.h"

typedef bool FunctionPass(Function *function);
typedef bool ModulePass(Module *module);

bool run_function_pass(Function *function, FunctionPass *pass, const char *name);
bool run_module_pass(Module *module, ModulePass *pass, const char *name);

#define RUN_PASS(function, pass) run_function_pass(function, pass, #pass)
#define RUN_MODULE_PASS(module, pass) run_module_pass(module, pass, #pass)

#endif
