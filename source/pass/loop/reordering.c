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
