#include "pass/pass.h"

#include "ir/verify.h"

static void finish_pass(Function *function, const char *name) {
    update_cfg(function);
    if (function->module->settings.verify_after_each_pass) verify_after_pass(function, name);
}

bool run_function_pass(Function *function, FunctionPass *pass, const char *name) {
    update_cfg(function);
    Scope scope = begin_scope(function->module->context);
    bool changed = pass(function);
    end_scope(function->module->context, scope);
    finish_pass(function, name);
    return changed;
}

bool run_module_pass(Module *module, ModulePass *pass, const char *name) {
    Scope scope = begin_scope(module->context);
    bool changed = pass(module);
    end_scope(module->context, scope);
    FOR_EACH_FUNCTION (function, module) finish_pass(function, name);
    return changed;
}
