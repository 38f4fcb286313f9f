/* Moves the variables of one descriptor set to another.
 *
 *     layout(set = 0, binding = 3)    ->    layout(set = 1, binding = 3)
 */
#include "analysis/module/survey.h"
#include "pass/lower/lower_passes.h"

bool switch_descriptor_set(Module *module, uint32_t from, uint32_t to) {
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        InstId set = find_decoration(module, id, DecorationDescriptorSet);
        if (!set || decoration_value(module, set) != from) continue;
        replace_decoration(module, id, DecorationDescriptorSet, to);
        changed = true;
    }
    return changed;
}
