#include "support/context.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BYTES_IN_USE = 768 << 20, MOST_KEPT_MAP_BYTES = 16 << 20 };

static void *allocate_with_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

Allocator default_allocator(void) { return (Allocator){allocate_with_malloc, release_with_free, NULL}; }

void context_init(Context *context, Allocator allocator) {
    *context = (Context){.allocator = allocator};
    context->arena = (Arena){.doublings = 1, .context = context};
    /* One large chunk is touched only as far as it is used, and growing vectors need not leave it. */
    context->scratch = (Arena){.doublings = 4, .context = context};
    context->cache.context = context;
    id_map_pool_init(&context->maps, context);
    id_map_pool_init(&context->lasting_maps, context);
}

/* Maps count against the limit, and an earlier run should not decide this one. */
static void reset_maps(IdMapPool *maps) {
    if (arena_bytes_in_use(&maps->arena) > MOST_KEPT_MAP_BYTES) id_map_pool_destroy(maps);
    id_map_give_back(maps, &maps->first);
}

void context_reset(Context *context) {
    arena_rewind(&context->arena, (ArenaMark){0});
    arena_restart(&context->scratch);
    arena_restart(&context->cache);
    reset_maps(&context->maps);
    reset_maps(&context->lasting_maps);
    context->failure = FAILURE_NONE;
    context->message[0] = '\0';
}

void context_destroy(Context *context) {
    arena_destroy(&context->arena);
    arena_destroy(&context->scratch);
    arena_destroy(&context->cache);
    id_map_pool_destroy(&context->maps);
    id_map_pool_destroy(&context->lasting_maps);
}

void require_memory(Context *context, uint64_t size) {
    uint64_t in_use = arena_bytes_in_use(&context->arena) + arena_bytes_in_use(&context->scratch) +
                      arena_bytes_in_use(&context->cache) + arena_bytes_in_use(&context->maps.arena) +
                      arena_bytes_in_use(&context->lasting_maps.arena);
    if (in_use + size > MAX_BYTES_IN_USE)
        fail(context, FAILURE_LIMIT, "the module needs more than %d MiB of memory", MAX_BYTES_IN_USE >> 20);
}

void *context_allocate(Context *context, size_t size) {
    void *memory = context->allocator.allocate(context->allocator.user, size);
    if (!memory) fail(context, FAILURE_MEMORY, "out of memory");
    return memory;
}

void context_release(Context *context, void *memory) {
    if (memory) context->allocator.release(context->allocator.user, memory);
}

void fail(Context *context, Failure failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    context->failure = failure;
    longjmp(context->unwind, 1);
}

void fail_assertion(Context *context, const char *condition, const char *function) {
    fail(context, FAILURE_INTERNAL, "a fault in spirv-hone: %s() relies on %s", function, condition);
}

void warn(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
}
