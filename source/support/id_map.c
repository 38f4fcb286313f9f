#include "support/id_map.h"

#include "support/context.h"

void id_map_pool_init(IdMapPool *pool, Context *context) {
    pool->first = (IdMap){.context = context};
    pool->next_free = &pool->first;
    pool->bytes = 0;
}

void id_map_pool_destroy(IdMapPool *pool) {
    Context *context = pool->first.context;
    for (IdMap *map = &pool->first, *next; map; map = next) {
        next = map->next;
        context_release(context, map->entries);
        if (map != &pool->first) context_release(context, map);
    }
    id_map_pool_init(pool, context);
}

IdMap *id_map_take(IdMapPool *pool) {
    IdMap *map = pool->next_free;
    if (!map->next) {
        IdMap *spare = context_allocate(map->context, sizeof(IdMap));
        *spare = (IdMap){.context = map->context};
        map->next = spare;
    }
    pool->next_free = map->next;
    map_clear(map);
    return map;
}

void map_clear(IdMap *map) {
    if (++map->epoch) return;
    if (map->entries) memset(map->entries, 0, map->capacity * sizeof(IdMapEntry));
    map->epoch = 1;
}

void map_grow(IdMap *map, uint32_t index) {
    uint32_t capacity = index + index / 4 + 256;
    require_memory(map->context, (index + UINT64_C(256)) * sizeof(IdMapEntry));
    IdMapEntry *entries = context_allocate(map->context, capacity * sizeof(IdMapEntry));
    if (map->entries) memcpy(entries, map->entries, map->capacity * sizeof(IdMapEntry));
    memset(entries + map->capacity, 0, (capacity - map->capacity) * sizeof(IdMapEntry));
    context_release(map->context, map->entries);
    map->context->maps.bytes += (capacity - map->capacity) * sizeof(IdMapEntry);
    map->entries = entries;
    map->capacity = capacity;
}
