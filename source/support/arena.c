#include "support/arena.h"

#include "support/context.h"

struct ArenaChunk {
    ArenaChunk *next;
    uint64_t size;  /* 64 bits keep the bytes that follow aligned */
    uint64_t start; /* how much the arena had handed out when it came to this chunk */
};

enum { SMALLEST_CHUNK = 64 << 10, LARGEST_ORDINARY_CHUNK = 1 << 20, MAX_BYTES_IN_USE = 768 << 20 };

static char *bytes_of(ArenaChunk *chunk) { return (char *)(chunk + 1); }

static ArenaChunk *new_chunk(Arena *arena, size_t needed) {
    size_t size = arena->top.chunk ? 2 * (size_t)arena->top.chunk->size : SMALLEST_CHUNK;
    if (size > LARGEST_ORDINARY_CHUNK) size = LARGEST_ORDINARY_CHUNK;
    if (size < needed) size = needed;
    ArenaChunk *chunk = context_allocate(arena->context, sizeof(ArenaChunk) + size);
    *chunk = (ArenaChunk){.size = size};
    ASAN_POISON_MEMORY_REGION(bytes_of(chunk), size);
    return chunk;
}

static uint64_t bytes_in_use(const Arena *arena) {
    return arena->top.chunk ? arena->top.chunk->start + arena->top.chunk->size - arena->top.room : 0;
}

void arena_refill(Arena *arena, size_t size) {
    Context *context = arena->context;
    uint64_t in_use = bytes_in_use(arena);
    if (in_use + size + bytes_in_use(arena == &context->scratch ? &context->arena : &context->scratch) >
        MAX_BYTES_IN_USE)
        fail(context, FAILURE_LIMIT, "the module needs more than %d MiB of memory", MAX_BYTES_IN_USE >> 20);
    ArenaChunk **link = arena->top.chunk ? &arena->top.chunk->next : &arena->first;
    ArenaChunk *chunk = *link;
    if (!chunk || chunk->size < size) {
        /* A chunk that is too small gives way, so that kept memory is bounded by the largest run. */
        ArenaChunk *larger = new_chunk(arena, size);
        if (chunk) {
            larger->next = chunk->next;
            ASAN_UNPOISON_MEMORY_REGION(bytes_of(chunk), (size_t)chunk->size);
            context_release(arena->context, chunk);
        }
        *link = chunk = larger;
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
                              mark.room - (mark.chunk == arena->top.chunk ? arena->top.room : 0));
#endif
    arena->top = mark;
}

void arena_destroy(Arena *arena) {
    while (arena->first) {
        ArenaChunk *chunk = arena->first;
        arena->first = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(bytes_of(chunk), (size_t)chunk->size);
        context_release(arena->context, chunk);
    }
    arena->top = (ArenaMark){0};
}
