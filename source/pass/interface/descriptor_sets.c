/* Moves the variables of one descriptor set to another.
 *
 *     layout(set = 0, binding = 3)    ->    layout(set = 1, binding = 3)
 *
 * Changes only decorations.
 */
#include "pass/pass.h"
#include "support/scan.h"

static bool read_sets(const char *text, uint32_t *from, uint32_t *to) {
    return scan_number(&text, from) && *text++ == ':' && read_number(text, to);
}

const char *switch_descriptor_set_syntax(const char *value) {
    uint32_t from, to;
    return read_sets(value, &from, &to) ? NULL : "two set numbers, FROM:TO";
}

bool switch_descriptor_set(Module *module, const char *value) {
    uint32_t from = 0, to = 0;
    read_sets(value, &from, &to);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        InstId set = find_decoration(module, id, DecorationDescriptorSet);
        if (!set || decoration_value(module, set) != from) continue;
        set_decoration(module, id, DecorationDescriptorSet, to);
        changed = true;
    }
    return changed;
}
