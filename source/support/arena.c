#include "support/arena.h"

#include "support/context.h"

struct ArenaChunk {
    ArenaChunk *next;
    uint64_t size;  /* 64 bits keep the bytes that follow aligned */
    uint64_t start; /* how much the arena had handed out when it came to this chunk */
};

enum { SMALLEST_CHUNK = 16 << 10, MOST_DOUBLINGS = 6 };

static char *bytes_of(ArenaChunk *chunk) { return (char *)(chunk + 1); }

static ArenaChunk *new_chunk(Arena *arena, size_t needed) {
    size_t size = (size_t)SMALLEST_CHUNK << arena->doublings;
    if (size < needed)
        size = needed;
    else if (arena->doublings < MOST_DOUBLINGS)
        arena->doublings++;
    ArenaChunk *chunk = context_allocate(arena->context, sizeof(ArenaChunk) + size);
    *chunk = (ArenaChunk){.size = size};
    arena->context->held_bytes += size;
    ASAN_POISON_MEMORY_REGION(bytes_of(chunk), size);
    return chunk;
}

uint64_t arena_bytes_in_use(const Arena *arena) {
    return arena->top.chunk ? arena->top.chunk->start + arena->top.chunk->size - arena->top.free_bytes : 0;
}

static void release_chunk(Arena *arena, ArenaChunk **link) {
    ArenaChunk *chunk = *link;
    *link = chunk->next;
    arena->context->held_bytes -= chunk->size;
    ASAN_UNPOISON_MEMORY_REGION(bytes_of(chunk), (size_t)chunk->size);
    context_release(arena->context, chunk);
}

void arena_refill(Arena *arena, size_t size) {
    require_memory(arena->context, size);
    uint64_t in_use = arena_bytes_in_use(arena);
    ArenaChunk **link = arena->top.chunk ? &arena->top.chunk->next : &arena->first;
    /* Chunks that are too small give way, so that kept memory is bounded by the largest run. */
    uint64_t released = 0;
    while (*link && (*link)->size < size && released < size) {
        released += (*link)->size;
        release_chunk(arena, link);
    }
    ArenaChunk *chunk = *link;
    if (!chunk || chunk->size < size) {
        chunk = new_chunk(arena, size);
        chunk->next = *link;
        *link = chunk;
    }
    chunk->start = in_use;
    arena->top = (ArenaMark){chunk, bytes_of(chunk), (size_t)chunk->size};
}

void arena_rewind(Arena *arena, ArenaMark mark) {
#ifdef HAS_ADDRESS_SANITIZER
    for (ArenaChunk *chunk = mark.chunk; chunk != arena->top.chunk;) {
        chunk = chunk ? chunk->next : arena->first;
        ASAN_POISON_MEMORY_REGION(bytes_of(chunk), (size_t)chunk->size);
    }
    ASAN_POISON_MEMORY_REGION(mark.cursor,
                              mark.free_bytes - (mark.chunk == arena->top.chunk ? arena->top.free_bytes : 0));
#endif
    arena->top = mark;
}

void arena_restart(Arena *arena) {
    ArenaChunk *first = arena->first;
    arena_rewind(arena, (ArenaMark){0});
    if (first) arena->top = (ArenaMark){first, bytes_of(first), (size_t)first->size};
}

void arena_destroy(Arena *arena) {
    while (arena->first) release_chunk(arena, &arena->first);
    arena->top = (ArenaMark){0};
}
