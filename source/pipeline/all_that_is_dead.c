/* Removes all the code and declarations that nothing observable depends on, and simplifies nothing.
 *
 *     float scratch; float f() {...} void main() { scratch = x * y; }    ->    void main() {}
 */
#include "pass/pass.h"
#include "pipeline/recipes.h"

bool remove_all_that_is_dead(Module *module) {
    bool changed = RUN_MODULE_PASS(module, remove_dead_functions);
    /* Only as a local can a variable be seen to be written and never read. */
    changed |= RUN_MODULE_PASS(module, localize_private_variables);
    FOR_EACH_FUNCTION (function, module) changed |= RUN_PASS(function, remove_dead_code);
    changed |= RUN_MODULE_PASS(module, remove_dead_functions);
    changed |= RUN_MODULE_PASS(module, remove_dead_declarations);
    return changed;
}
