#include "pass/loop/reordering.h"

static bool is_plain_memory_work(const Module *module, const MemoryUse *use) {
    Opcode opcode = opcode_of(module, use->inst);
    return (opcode == OpLoad || opcode == OpStore) && is_plain_access(module, use->inst, &use->access);
}

const char *find_movable_uses(Round *round, const BlockVector *blocks, MemoryUses *uses) {
    const Module *module = round->module;
    FOR_EACH (BlockId, block, *blocks) {
        FOR_EACH_INST (id, module, block) {
            Effects effects = effects_of(module, id);
            if (effects & EFFECT_CONVERGENT) return "it has a barrier, a call or a convergent operation";
            if (opcode_of(module, id) == OpIsHelperInvocationEXT)
                return "it asks whether it is a helper invocation";
        }
    }
    if (!find_memory_uses(&round->aliases, blocks, true, uses)) return "it has too many accesses to compare";
    for (uint32_t i = 0; i < uses->count; i++)
        if (!is_plain_memory_work(module, &uses->items[i]))
            return "it has an atomic, volatile or image access";
    return NULL;
}

bool has_one_plain_exit(const Loop *loop) {
    return loop->exits.count == 1 && loop->trips->tests.count == 1 &&
           loop->cycle.count == loop->end - loop->first;
}
