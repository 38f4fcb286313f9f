/* Side tables: maps from a dense index to a word, where every index starts at 0.
 *
 * Indexes are shared by the whole module, and a pass touches few of them. So a map is a directory of short
 * runs of values: only those that have been written take memory, and only they are visited to empty the map.
 */
#ifndef HONE_SUPPORT_ID_MAP_H
#define HONE_SUPPORT_ID_MAP_H

#include "support/arena.h"

enum { MAP_RUN = 32 };

typedef struct MapRun {
    uint32_t values[MAP_RUN];
    struct MapRun *next; /* of its map, or of those that are free */
    uint32_t position;   /* in its map's directory */
} MapRun;

typedef struct IdMap {
    MapRun **directory; /* the runs that have not been written are the pool's `zeros` */
    uint32_t capacity;
    MapRun *written;
    struct IdMap *next;
    struct IdMapPool *pool;
} IdMap;

typedef struct IdMapPool {
    IdMap first;
    IdMap *next_free;
    MapRun zeros, *free_runs;
    Arena arena; /* holds the maps, their directories and their runs, from one run of the optimizer to the
                    next */
} IdMapPool;

void id_map_pool_init(IdMapPool *pool, Context *context);
void id_map_pool_destroy(IdMapPool *pool);

/* An empty map, which goes back to the pool when the enclosing scope ends. */
IdMap *id_map_take(IdMapPool *pool);
/* Takes back a map, and all that were taken after it. */
void id_map_give_back(IdMapPool *pool, IdMap *first);
void map_clear(IdMap *map);
NEVER_INLINE void map_open_run(IdMap *map, uint32_t index);

static inline uint32_t map_get(const IdMap *map, uint32_t index) {
    return UNLIKELY(index >= map->capacity) ? 0 : map->directory[index / MAP_RUN]->values[index % MAP_RUN];
}

static inline void map_set(IdMap *map, uint32_t index, uint32_t value) {
    if (UNLIKELY(index >= map->capacity || map->directory[index / MAP_RUN] == &map->pool->zeros))
        map_open_run(map, index);
    map->directory[index / MAP_RUN]->values[index % MAP_RUN] = value;
}

/* A map as a set: adds the index, and says whether it is new. */
static inline bool map_add(IdMap *map, uint32_t index) {
    if (map_get(map, index)) return false;
    map_set(map, index, 1);
    return true;
}

#endif
