/* Removes the functions that no entry point or export reaches. This is dead function elimination, by a walk
 * of the call graph.
 *
 * Leaves the other functions as they are, and the globals for remove_dead_declarations().
 */
#include "analysis/module/call_graph.h"
#include "pass/pass.h"

bool remove_dead_functions(Module *module) {
    CallGraph graph = build_call_graph(module);
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        if (call_node(&graph, function)->is_reached) continue;
        remove_function(function);
        changed = true;
    }
    return changed;
}
