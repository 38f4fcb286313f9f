#include "support/vector.h"

#include "support/context.h"

void *vector_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t extra,
                  size_t item_size) {
    uint64_t wanted = (uint64_t)count + (count > extra ? count : extra);
    /* Scratch memory is soon free again, so it can be generous. */
    uint64_t least = arena != &arena->context->arena ? (item_size > 16 ? 8 : 16) : 4;
    if (wanted < least) wanted = least;
    if (wanted > UINT32_MAX || wanted > SIZE_MAX / 2 / item_size)
        fail(arena->context, FAILURE_MEMORY, "out of memory");
    size_t size = (size_t)wanted * item_size;
    void *grown = items;
    if (!count || !arena_extend(arena, items, *capacity * item_size, size)) {
        grown = arena_allocate(arena, size);
        if (count) memcpy(grown, items, count * item_size);
    }
    *capacity = (uint32_t)wanted; /* last, since a vector may outlive a failure */
    return grown;
}
