/* A bump allocator whose chunks are kept when it is rewound, so that a warm run calls no malloc. */
#ifndef HONE_SUPPORT_ARENA_H
#define HONE_SUPPORT_ARENA_H

#include "support/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { ARENA_RED_ZONE = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { ARENA_RED_ZONE = 0 };
#endif

typedef struct Context Context;
typedef struct ArenaChunk ArenaChunk;

typedef struct ArenaMark {
    ArenaChunk *chunk;
    char *cursor;
    size_t free_bytes;
} ArenaMark;

typedef struct Arena {
    ArenaMark top;
    ArenaChunk *first;
    uint32_t doublings; /* of the smallest size, for the next chunk */
    Context *context;
} Arena;

/* Moves on to a chunk with at least `size` free bytes. */
COLD void arena_refill(Arena *arena, size_t size);

/* Uninitialized, aligned to 8 bytes, and never null. */
static inline void *arena_allocate(Arena *arena, size_t size) {
    size_t padded = ((size + 7) & ~(size_t)7) + ARENA_RED_ZONE;
    if (UNLIKELY(padded >= arena->top.free_bytes)) arena_refill(arena, padded);
    char *memory = arena->top.cursor;
    arena->top.cursor += padded;
    arena->top.free_bytes -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

/* Makes the latest allocation larger where it is. False if it is not the latest, or there is no space. */
static inline bool arena_extend(Arena *arena, const void *memory, size_t size, size_t new_size) {
    if ((const char *)memory + size != arena->top.cursor || new_size - size + 8 >= arena->top.free_bytes)
        return false;
    arena_allocate(arena, new_size - size);
    return true;
}

static inline void *arena_allocate_zeroed(Arena *arena, size_t size) {
    return memset(arena_allocate(arena, size), 0, size);
}

#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))
#define NEW_ZEROED(arena, Type, count) ((Type *)arena_allocate_zeroed(arena, sizeof(Type) * (size_t)(count)))

static inline ArenaMark arena_mark(const Arena *arena) { return arena->top; }

uint64_t arena_bytes_in_use(const Arena *arena);

/* Frees all that was allocated since the mark. The zero mark frees everything. */
void arena_rewind(Arena *arena, ArenaMark mark);
/* Frees everything too, and stands in the first chunk, so that a mark made now has space behind it. */
void arena_restart(Arena *arena);
void arena_destroy(Arena *arena);

#endif
