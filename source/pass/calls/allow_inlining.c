/* Takes DontInline off every function, imported ones included. Changes no code. */
#include "pass/pass.h"

bool allow_inlining(Module *module) {
    bool changed = false;
    FOR_EACH (Function *, function, module->functions) {
        if (is_removed(module, function->declaration)) continue;
        uint32_t control = function_control(function) & ~(uint32_t)FunctionControlDontInlineMask;
        if (control == function_control(function)) continue;
        InstForm form = form_of(module, function->declaration);
        form.literals = &control;
        rewrite_inst(module, function->declaration, &form);
        changed = true;
    }
    return changed;
}
