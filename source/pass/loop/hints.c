/* Gives every loop the hint that the user has chosen, since the best one differs by vendor.
 *
 *     [[unroll]] for (...)    ->    for (...), with --loop-hints=drop
 *
 * Only the hints about unrolling change. Runs before all other passes, and changes only loop controls.
 */
#include "pass/pass.h"

enum {
    UNROLLING_HINTS = LoopControlUnrollMask | LoopControlDontUnrollMask | LoopControlPeelCountMask |
                      LoopControlPartialCountMask,
    /* Those of the core that have a parameter, which come in the order of their bits. */
    FIRST_WITH_PARAMETER = LoopControlDependencyLengthMask,
    LAST_WITH_PARAMETER = LoopControlPartialCountMask
};

static bool set_unrolling_hint(Module *module, BlockId header, uint32_t hint) {
    uint32_t old_mask = control_mask(module, header), mask = (old_mask & ~(uint32_t)UNROLLING_HINTS) | hint;
    if (mask == old_mask) return false;
    WordVector literals = {0};
    PUSH(module->scratch, literals, mask);
    InstId old = block_at(module, header)->hints;
    uint32_t bit = FIRST_WITH_PARAMETER;
    for (uint32_t i = 1; old && i < inst_at(module, old)->literal_count;
         i++, bit <<= bit <= LAST_WITH_PARAMETER) {
        while (bit <= LAST_WITH_PARAMETER && !(old_mask & bit)) bit <<= 1;
        if (!(bit & UNROLLING_HINTS)) PUSH(module->scratch, literals, literal(module, old, i));
    }
    set_hints(module, header, literals.items, literals.count);
    return true;
}

bool override_loop_hints(Function *function) {
    Module *module = function->module;
    LoopHints choice = module->settings.loop_hints;
    uint32_t hint = choice == LOOP_HINTS_UNROLL ? LoopControlUnrollMask
                    : choice == LOOP_HINTS_ROLL ? LoopControlDontUnrollMask
                                                : 0;
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        if (is_loop_header(module, block)) changed |= set_unrolling_hint(module, block, hint);
    return changed;
}
