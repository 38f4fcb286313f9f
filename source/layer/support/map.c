/* Open addressing with linear probing. Removal shifts later entries back, so there are no tombstones. */
#include "layer/support/map.h"

#include <stdlib.h>

void init_map(Map *map) {
    *map = (Map){.slots = NULL};
    init_lock(&map->lock);
}

void destroy_map(Map *map, void (*release)(void *value)) {
    for (size_t i = 0; release && i < map->capacity; i++)
        for (MapSlot slot = map->slots[i]; slot.value && slot.copies; slot.copies--) release(slot.value);
    free(map->slots);
    destroy_lock(&map->lock);
}

static size_t home_of(const Map *map, uint64_t key) {
    return (size_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15u >> 32) & (map->capacity - 1);
}

/* The key's slot, or the free one that it would take. */
static MapSlot *probe(const Map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->slots[at].value && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static bool grow(Map *map) {
    size_t old_capacity = map->capacity, capacity = old_capacity ? 2 * old_capacity : 16;
    MapSlot *old = map->slots, *slots = calloc(capacity, sizeof *slots);
    if (!slots) return false;
    map->slots = slots;
    map->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].value) *probe(map, old[i].key) = old[i];
    free(old);
    return true;
}

bool map_insert(Map *map, uint64_t key, void *value) {
    take_lock(&map->lock);
    MapSlot *slot = 2 * map->count < map->capacity || grow(map) ? probe(map, key) : NULL;
    if (slot && !slot->value) {
        *slot = (MapSlot){key, value, 0};
        map->count++;
    }
    bool is_inserted = slot && slot->value == value;
    if (is_inserted) slot->copies++;
    drop_lock(&map->lock);
    return is_inserted;
}

void *map_find(Map *map, uint64_t key) {
    take_shared_lock(&map->lock);
    void *value = map->count ? probe(map, key)->value : NULL;
    drop_shared_lock(&map->lock);
    return value;
}

static void vacate(Map *map, size_t hole) {
    size_t mask = map->capacity - 1;
    for (size_t at = (hole + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->slots[hole] = map->slots[at];
        hole = at;
    }
    map->slots[hole].value = NULL;
    if (--map->count) return;
    free(map->slots);
    map->slots = NULL;
    map->capacity = 0;
}

void *map_remove(Map *map, uint64_t key) {
    take_lock(&map->lock);
    MapSlot *slot = map->count ? probe(map, key) : NULL;
    void *value = slot ? slot->value : NULL;
    if (value && !--slot->copies) vacate(map, (size_t)(slot - map->slots));
    drop_lock(&map->lock);
    return value;
}
