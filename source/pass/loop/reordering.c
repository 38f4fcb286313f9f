#include "pass/loop/reordering.h"
#include "analysis/motion/motion.h"

const char *find_movable_uses(Round *round, const BlockVector *blocks, MemoryUses *uses) {
    const char *obstacle = obstacle_to_reordering(&round->aliases, blocks);
    if (obstacle) return obstacle;
    return find_memory_uses(&round->aliases, blocks, true, uses) ? NULL
                                                                 : "it has too many accesses to compare";
}

bool has_one_plain_exit(const Loop *loop) {
    return loop->exits.count == 1 && loop->trips->tests.count == 1 &&
           loop->cycle.count == loop->end - loop->first;
}

bool runs_straight(const Round *round, const Loop *loop) {
    FOR_EACH_LOOP_BLOCK (block, round->function, loop) {
        const Loop *innermost = loop_of(&round->nest, block);
        if (block_at(round->module, block)->successors.count > 1 &&
            !(innermost->exits.count && innermost->exits.items[0] == block))
            return false;
    }
    return true;
}

static Variance variance_of(Round *round, const Loop *loop, const IdMap *variance, InstId id) {
    const Module *module = round->module;
    Recurrence recurrence;
    if (opcode_of(module, id) == OpPhi && block_of(module, id) == loop->header)
        return as_recurrence(round->evolution, evolution_of(round->evolution, id), loop, &recurrence)
                   ? COUNTED
                   : CARRIED;
    uint32_t most = INVARIANT;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (map_get(variance, value) > most) most = map_get(variance, value);
    return (Variance)most;
}

/* Only an inner loop has values that come round without passing a phi of the header, and it gets a second
 * sweep. */
const IdMap *find_variance(Round *round, const Loop *loop) {
    IdMap *variance = round->maps[1];
    map_clear(variance);
    for (uint32_t sweeps = loop->height ? 2 : 1; sweeps; sweeps--)
        FOR_EACH_LOOP_BLOCK (block, round->function, loop)
            SCAN_INSTS (id, round->module, block)
                map_set(variance, id, variance_of(round, loop, variance, id));
    return variance;
}
