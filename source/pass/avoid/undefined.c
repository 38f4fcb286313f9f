/* Makes every undefined value zero, and every undefined component of a shuffle the first one.
 *
 *     x = phi(a, undef);    ->    x = phi(a, 0);
 *
 * A handle or a pointer has no zero, and stays undefined. Leaves the CFG as it is.
 */
#include "pass/pass.h"

static bool define_components(Module *module, InstId shuffle) {
    InstForm form = form_of(module, shuffle);
    uint32_t *components = NEW_ARRAY(module->scratch, uint32_t, form.literal_count);
    bool changed = false;
    for (uint32_t i = 0; i < form.literal_count; i++) {
        components[i] = form.literals[i] == UINT32_MAX ? 0 : form.literals[i];
        changed |= components[i] != form.literals[i];
    }
    form.literals = components;
    if (changed) rewrite_inst(module, shuffle, &form);
    return changed;
}

bool define_undefined_values(Module *module) {
    bool changed = false;
    const InstVector *globals = &module->sections[SECTION_GLOBALS];
    for (uint32_t i = 0; i < globals->count; i++) {
        InstId id = globals->items[i];
        if (!is_undef(module, id) || !can_be_constant(type_of(module, id))) continue;
        replace_inst(module, id, make_null(module, type_id_of(module, id)));
        changed = true;
    }
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH_BLOCK (block, function)
            SCAN_INSTS (id, module, block)
                if (opcode_of(module, id) == OpVectorShuffle) changed |= define_components(module, id);
    return changed;
}
