#include "support/id_map.h"

void id_map_pool_init(IdMapPool *pool, Context *context) {
    *pool = (IdMapPool){.first.pool = pool, .next_free = &pool->first, .arena.context = context};
}

void id_map_pool_destroy(IdMapPool *pool) {
    arena_destroy(&pool->arena);
    id_map_pool_init(pool, pool->arena.context);
}

IdMap *id_map_take(IdMapPool *pool) {
    IdMap *map = pool->next_free;
    if (!map->next) {
        map->next = NEW_ZEROED(&pool->arena, IdMap, 1);
        map->next->pool = pool;
    }
    pool->next_free = map->next;
    return map;
}

void id_map_give_back(IdMapPool *pool, IdMap *first) {
    for (IdMap *map = first; map != pool->next_free; map = map->next) map_clear(map);
    pool->next_free = first;
}

void map_clear(IdMap *map) {
    IdMapPool *pool = map->pool;
    while (map->written) {
        MapRun *run = map->written;
        map->written = run->next;
        map->directory[run->position] = &pool->zeros;
        run->next = pool->free_runs;
        pool->free_runs = run;
    }
}

static COLD void grow_directory(IdMap *map, uint32_t index) {
    uint32_t old_count = map->capacity / MAP_RUN, count = index / MAP_RUN + index / MAP_RUN / 2 + 16;
    MapRun **directory = NEW_ARRAY(&map->pool->arena, MapRun *, count);
    for (uint32_t i = 0; i < count; i++) directory[i] = i < old_count ? map->directory[i] : &map->pool->zeros;
    map->directory = directory;
    map->capacity = count * MAP_RUN;
}

void map_open_run(IdMap *map, uint32_t index) {
    IdMapPool *pool = map->pool;
    if (index >= map->capacity) grow_directory(map, index);
    MapRun *run = pool->free_runs;
    if (run)
        pool->free_runs = run->next;
    else
        run = NEW_ARRAY(&pool->arena, MapRun, 1);
    *run = (MapRun){.next = map->written, .position = index / MAP_RUN};
    map->written = map->directory[index / MAP_RUN] = run;
}
