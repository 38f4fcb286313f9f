/* Side tables: maps from a dense index to a word, where every index starts at 0.
 *
 * A map keeps a list of the runs of entries that have been written, and emptying it zeroes only those. That
 * keeps the work of a pass in proportion to its function, although indexes are shared by the whole module.
 */
#ifndef HONE_SUPPORT_ID_MAP_H
#define HONE_SUPPORT_ID_MAP_H

#include "support/arena.h"

enum { MAP_RUN = 32, NO_MORE_RUNS = INT32_MAX };

typedef struct IdMap {
    uint32_t *values;
    uint32_t *links; /* for each run: 0 if it is all zeros, else the next that is not, plus one */
    uint32_t capacity, first_link;
    struct IdMap *next;
    Context *context;
} IdMap;

typedef struct IdMapPool {
    IdMap first;
    IdMap *next_free;
    uint64_t bytes;
} IdMapPool;

void id_map_pool_init(IdMapPool *pool, Context *context);
void id_map_pool_destroy(IdMapPool *pool);

/* An empty map, which goes back to the pool when the enclosing scope ends. */
IdMap *id_map_take(IdMapPool *pool);
void map_clear(IdMap *map);
NEVER_INLINE void map_open_run(IdMap *map, uint32_t index);

static inline uint32_t map_get(const IdMap *map, uint32_t index) {
    return UNLIKELY(index >= map->capacity) ? 0 : map->values[index];
}

static inline void map_set(IdMap *map, uint32_t index, uint32_t value) {
    if (UNLIKELY(index >= map->capacity || !map->links[index / MAP_RUN])) map_open_run(map, index);
    map->values[index] = value;
}

/* A map as a set: adds the index, and says whether it is new. */
static inline bool map_add(IdMap *map, uint32_t index) {
    if (map_get(map, index)) return false;
    map_set(map, index, 1);
    return true;
}

#endif
