/* What one optimizer keeps between runs: its memory, and the way out of a run that fails.
 *
 * Nothing below the API checks for failure. An allocation that fails, or input that is refused, calls
 * fail(), which unwinds to the API boundary. That leaks nothing, because the context owns all memory.
 */
#ifndef HONE_SUPPORT_CONTEXT_H
#define HONE_SUPPORT_CONTEXT_H

#include "support/arena.h"
#include "support/compiler.h"
#include "support/id_map.h"

#include <setjmp.h>
#include <stdarg.h>

typedef enum Failure {
    FAILURE_NONE,
    FAILURE_INVALID,     /* the input breaks a rule of SPIR-V */
    FAILURE_MISFIT,      /* a flag asks for what cannot be done to this module */
    FAILURE_UNSUPPORTED, /* the input holds something that the grammar lacks */
    FAILURE_LIMIT,       /* the input or the output is past a documented limit */
    FAILURE_MEMORY,
    FAILURE_RESTART, /* the run has asked for more capacity, and is to be started again */
    FAILURE_INTERNAL /* a fault of the optimizer */
} Failure;

typedef struct Allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} Allocator;

/* How many instructions and blocks a module has capacity for: see ir/core/module.h. */
typedef struct Capacity {
    uint32_t insts, blocks;
} Capacity;

/* A table that is worked out once and kept between runs, with all that it depends on. */
typedef struct Memo {
    uint8_t key[128];
    uint16_t columns[3][1408];
} Memo;

enum { MESSAGE_CAPACITY = 1024 };

struct Context {
    Allocator allocator;
    Arena arena;             /* lives until the next run */
    Arena scratch;           /* lives until the enclosing scope ends */
    Arena cache;             /* lives until the pass ends: for analyses that grow inside later scopes */
    IdMapPool maps;          /* each lives until the enclosing scope ends */
    IdMapPool lasting_maps;  /* until the next run */
    uint64_t held_bytes;     /* in the chunks of its arenas, used or not */
    Capacity least_capacity; /* what runs have asked for beyond the estimate */
    Memo reducer_memo;       /* see reduce/reducer.c */
    jmp_buf unwind;          /* set by whoever starts a run */
    Failure failure;
    char message[MESSAGE_CAPACITY];
};

/* The allocator over malloc and free. */
Allocator default_allocator(void);

/* A context must stay where it was initialized. */
void context_init(Context *context, Allocator allocator);
/* Forgets the last run, and keeps its memory for the next. */
void context_reset(Context *context);
/* Gives back all memory. The context may be used again. */
void context_destroy(Context *context);

/* Fails if this much more would take the arenas and the maps past their limit. */
void require_memory(Context *context, uint64_t size);

/* Memory that outlives a run. Allocation fails by unwinding. */
void *context_allocate(Context *context, size_t size);
void context_release(Context *context, void *memory);

COLD _Noreturn void fail(Context *context, Failure failure, const char *format, ...) PRINTF_LIKE(3, 4);
COLD _Noreturn void fail_assertion(Context *context, const char *condition, const char *function);
/* Leaves a message for a run that succeeds. It takes the place of an earlier one. */
void warn(Context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ending a scope frees the scratch memory and the maps taken since it began. Every pass runs in a scope,
 * so only a function that is called many times in one pass needs its own. A scratch vector must not grow
 * inside a scope that began after it. */
typedef struct Scope {
    ArenaMark scratch;
    IdMap *maps;
} Scope;

static inline Scope begin_scope(Context *context) {
    return (Scope){arena_mark(&context->scratch), context->maps.next_free};
}

static inline void end_scope(Context *context, Scope scope) {
    arena_rewind(&context->scratch, scope.scratch);
    if (scope.maps != context->maps.next_free) id_map_give_back(&context->maps, scope.maps);
}

#endif
