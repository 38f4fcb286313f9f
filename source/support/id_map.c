#include "support/id_map.h"

#include "support/context.h"

void id_map_pool_init(IdMapPool *pool, Context *context) {
    pool->first = (IdMap){.first_link = NO_MORE_RUNS, .context = context};
    pool->next_free = &pool->first;
    pool->bytes = 0;
}

void id_map_pool_destroy(IdMapPool *pool) {
    Context *context = pool->first.context;
    for (IdMap *map = &pool->first, *next; map; map = next) {
        next = map->next;
        context_release(context, map->values);
        if (map != &pool->first) context_release(context, map);
    }
    id_map_pool_init(pool, context);
}

IdMap *id_map_take(IdMapPool *pool) {
    IdMap *map = pool->next_free;
    if (!map->next) {
        IdMap *spare = context_allocate(map->context, sizeof(IdMap));
        *spare = (IdMap){.first_link = NO_MORE_RUNS, .context = map->context};
        map->next = spare;
    }
    pool->next_free = map->next;
    map_clear(map);
    return map;
}

void map_clear(IdMap *map) {
    while (map->first_link != NO_MORE_RUNS) {
        size_t run = map->first_link - 1;
        map->first_link = map->links[run];
        map->links[run] = 0;
        /* In halves, which compilers do with a few wide stores. */
        memset(&map->values[run * MAP_RUN], 0, MAP_RUN / 2 * sizeof *map->values);
        memset(&map->values[run * MAP_RUN + MAP_RUN / 2], 0, MAP_RUN / 2 * sizeof *map->values);
    }
}

static COLD void grow(IdMap *map, uint32_t index) {
    uint64_t runs = (index + UINT64_C(256)) * 9 / 8 / MAP_RUN,
             size = runs * (MAP_RUN + 1) * sizeof *map->values;
    require_memory(map->context, size);
    uint32_t *values = memset(context_allocate(map->context, (size_t)size), 0, (size_t)size);
    uint32_t *links = values + runs * MAP_RUN, old_runs = map->capacity / MAP_RUN;
    if (map->values) {
        memcpy(values, map->values, map->capacity * sizeof *values);
        memcpy(links, map->links, old_runs * sizeof *links);
        context_release(map->context, map->values);
    }
    map->context->maps.bytes += size - (uint64_t)old_runs * (MAP_RUN + 1) * sizeof *values;
    map->values = values;
    map->links = links;
    map->capacity = (uint32_t)runs * MAP_RUN;
}

void map_open_run(IdMap *map, uint32_t index) {
    if (index >= map->capacity) grow(map, index);
    map->links[index / MAP_RUN] = map->first_link;
    map->first_link = index / MAP_RUN + 1;
}
