#include "analysis/loop/enumeration.h"

/* How often a block runs each time that its loop is entered; 0 if that is not known. */
static uint64_t count_runs(Evolution *evolution, Loop *loop, BlockId block) {
    const TripCount *trips = count_trips(evolution, loop);
    if (!has_constant_count(trips) || loop->exits.count != 1 ||
        !runs_every_iteration(evolution->nest, loop, block))
        return 0;
    return trips->bounds.most + dominates(evolution->module, block, loop->exits.items[0]);
}

bool enumerates(Evolution *evolution, Loop *loop, BlockId block, InstId index, uint32_t length) {
    if (!length || !loop->preheader || loop->height > MAX_LOOP_HEIGHT) return false;
    focus_on(evolution, loop, loop);
    Recurrence recurrence;
    uint64_t start, step;
    if (count_runs(evolution, loop, block) != length ||
        !as_recurrence(evolution, evolution_at(evolution, index, block), loop, &recurrence) ||
        !is_constant_sum(recurrence.start, &start) || !is_constant_sum(recurrence.step, &step) ||
        !is_zero_sum(recurrence.acceleration))
        return false;
    return step == 1 ? start == 0 : step == width_mask(recurrence.step->width) && start == length - 1;
}

bool is_run_time_value(const Module *module, InstId value) {
    enum { MAX_VISITS = 24 };
    InstId pending[MAX_VISITS] = {value};
    for (uint32_t visited = 0, count = 1; visited < count; visited++) {
        InstId id = pending[visited];
        Opcode opcode = opcode_of(module, id);
        if (opcode == OpFunctionParameter) return true;
        if (!block_of(module, id)) continue;
        if (opcode != OpPhi && (!is_pure(module, id) || opcode_effects(opcode) & EFFECT_TEXTURE)) return true;
        FOR_EACH_OPERAND (input, module, inst_at(module, id))
            if (count < MAX_VISITS && !is_constant(module, input)) pending[count++] = input;
    }
    return false;
}
