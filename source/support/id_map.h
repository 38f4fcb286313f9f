/* Side tables: maps from a dense index to a word, where every index starts at 0.
 *
 * An entry counts only while it carries the map's epoch, so emptying a map costs nothing. That keeps the
 * work of a pass in proportion to its function, although indexes are shared by the whole module.
 */
#ifndef HONE_SUPPORT_ID_MAP_H
#define HONE_SUPPORT_ID_MAP_H

#include "support/arena.h"

typedef struct IdMapEntry {
    uint32_t epoch, value;
} IdMapEntry;

typedef struct IdMap {
    IdMapEntry *entries;
    uint32_t capacity, epoch;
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
COLD void map_grow(IdMap *map, uint32_t index);

static inline uint32_t map_get(const IdMap *map, uint32_t index) {
    return index < map->capacity && map->entries[index].epoch == map->epoch ? map->entries[index].value : 0;
}

static inline void map_set(IdMap *map, uint32_t index, uint32_t value) {
    if (UNLIKELY(index >= map->capacity)) map_grow(map, index);
    map->entries[index] = (IdMapEntry){map->epoch, value};
}

/* A map as a set: adds the index, and says whether it is new. */
static inline bool map_add(IdMap *map, uint32_t index) {
    if (map_get(map, index)) return false;
    map_set(map, index, 1);
    return true;
}

#endif
