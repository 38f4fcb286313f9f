#include "pass/pass.h"

#include "ir/verify/verify.h"

static ALWAYS_INLINE PassScope open_frame(Module *module, Function *function, const char *name) {
    PassObserver *observer = module->settings.observer;
    if (observer) observer->begin(observer, name);
    if (function) {
        update_cfg(function);
    } else {
        /* What a pass over the module does to globals and settings leaves no unrest. */
        FOR_EACH_FUNCTION (each, module) each->is_reduced = false;
    }
    return (PassScope){begin_scope(module->context), arena_mark(&module->context->cache)};
}

static ALWAYS_INLINE bool close_frame(Module *module, Function *function, const char *name, PassScope scope,
                                      bool changed) {
    PassObserver *observer = module->settings.observer;
    end_scope(module->context, scope.scope);
    arena_rewind(&module->context->cache, scope.cache);
    if (function) {
        update_cfg(function);
        if (module->settings.verify_after_each_pass) verify_after_pass(function, name);
    } else {
        FOR_EACH_FUNCTION (each, module) update_cfg(each);
        if (module->settings.verify_after_each_pass) verify_module_after_pass(module, name);
    }
    if (observer) observer->end(observer, name, module, function, changed);
    return changed;
}

PassScope begin_pass(Module *module, Function *function, const char *name) {
    return open_frame(module, function, name);
}

bool end_pass(Module *module, Function *function, const char *name, PassScope scope, bool changed) {
    return close_frame(module, function, name, scope, changed);
}

/* Most passes find nothing to do in a small shader, so the frame is much of their cost. */
bool run_function_pass(Function *function, FunctionPass *pass, const char *name) {
    PassScope scope = open_frame(function->module, function, name);
    return close_frame(function->module, function, name, scope, pass(function));
}

bool run_module_pass(Module *module, ModulePass *pass, const char *name) {
    PassScope scope = begin_pass(module, NULL, name);
    return end_pass(module, NULL, name, scope, pass(module));
}
