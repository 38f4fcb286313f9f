/* A hash map from 64-bit keys, such as Vulkan handles, to pointers that are not null. Any thread may use it.
 * It holds no memory while it is empty. A static one starts as {.lock = UNLOCKED}. */
#ifndef HONE_LAYER_SUPPORT_MAP_H
#define HONE_LAYER_SUPPORT_MAP_H

#include "layer/support/lock.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A non-dispatchable handle is a pointer on 64-bit systems, and an integer on others. */
#define HANDLE_KEY(handle) ((uint64_t)(handle))

typedef struct MapSlot {
    uint64_t key;
    void *value;
    size_t copies;
} MapSlot;

typedef struct Map {
    Lock lock;
    MapSlot *slots;
    size_t count, capacity;
} Map;

void init_map(Map *map);

/* Gives each value that is left to `release`, unless that is null. */
void destroy_map(Map *map, void (*release)(void *value));

/* False if the key has another value, or if there is no memory. A driver may give equal objects one handle,
 * so a pair that is inserted again counts as a copy, which is removed or released like any other. */
bool map_insert(Map *map, uint64_t key, void *value);

/* These answer with the key's value, or null. */
void *map_find(Map *map, uint64_t key);
void *map_remove(Map *map, uint64_t key);

#endif
