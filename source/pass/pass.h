/* How a pass is run. A pass starts with a current CFG and a scope of its own, may leave the CFG stale, and
 * returns whether it changed anything. */
#ifndef HONE_PASS_PASS_H
#define HONE_PASS_PASS_H

#include "ir/ir.h"

typedef bool FunctionPass(Function *function);
typedef bool ModulePass(Module *module);

/* For those who time or print each pass. The function is null for a module pass, here and below. */
struct PassObserver {
    void (*begin)(PassObserver *observer, const char *name);
    void (*end)(PassObserver *observer, const char *name, Module *module, Function *function, bool changed);
};

typedef struct PassScope {
    Scope scope;
    ArenaMark cache;
} PassScope;

/* These frame a pass that takes further arguments. end_pass() returns `changed`. */
PassScope begin_pass(Module *module, Function *function, const char *name);
bool end_pass(Module *module, Function *function, const char *name, PassScope scope, bool changed);

bool run_function_pass(Function *function, FunctionPass *pass, const char *name);
bool run_module_pass(Module *module, ModulePass *pass, const char *name);

#define RUN_PASS(function, pass) run_function_pass(function, pass, #pass)
#define RUN_MODULE_PASS(module, pass) run_module_pass(module, pass, #pass)

#endif
