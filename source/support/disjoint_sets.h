/* Sets of the numbers below a count, which can be joined. Each set has a weight: the sum of what was added to
 * it. */
#ifndef HONE_SUPPORT_DISJOINT_SETS_H
#define HONE_SUPPORT_DISJOINT_SETS_H

#include "support/arena.h"

typedef struct DisjointSets {
    uint32_t *parents;
    int32_t *weights;
} DisjointSets;

static inline DisjointSets disjoint_sets(Arena *arena, uint32_t count) {
    DisjointSets sets = {NEW_ARRAY(arena, uint32_t, count), NEW_ZEROED(arena, int32_t, count)};
    for (uint32_t i = 0; i < count; i++) sets.parents[i] = i;
    return sets;
}

static inline uint32_t leader_of(DisjointSets *sets, uint32_t member) {
    for (; sets->parents[member] != member; member = sets->parents[member])
        sets->parents[member] = sets->parents[sets->parents[member]];
    return member;
}

/* The leader of `b` leads both. */
static inline void join_sets(DisjointSets *sets, uint32_t a, uint32_t b) {
    uint32_t from = leader_of(sets, a), to = leader_of(sets, b);
    if (from == to) return;
    sets->parents[from] = to;
    sets->weights[to] += sets->weights[from];
}

static inline void add_weight(DisjointSets *sets, uint32_t member, int32_t weight) {
    sets->weights[leader_of(sets, member)] += weight;
}

static inline int32_t weight_of_set(DisjointSets *sets, uint32_t member) {
    return sets->weights[leader_of(sets, member)];
}

#endif
