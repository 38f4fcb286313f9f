#include "support/vector.h"

#include "support/context.h"

void *vector_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t extra,
                  size_t item_size) {
    uint64_t wanted = (uint64_t)count + (count > extra ? count : extra);
    if (wanted < 4) wanted = 4;
    if (wanted > UINT32_MAX || wanted > SIZE_MAX / 2 / item_size)
        fail(arena->context, FAILURE_MEMORY, "out of memory");
    void *grown = arena_allocate(arena, (size_t)wanted * item_size);
    if (count) memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)wanted;
    return grown;
}
