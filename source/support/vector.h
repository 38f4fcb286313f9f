/* Growable arrays in an arena. A zeroed vector is empty. */
#ifndef HONE_SUPPORT_VECTOR_H
#define HONE_SUPPORT_VECTOR_H

#include "support/arena.h"

#define VECTOR(Type)                                                                                         \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

typedef VECTOR(uint32_t) WordVector;

/* Makes room for at least `extra` more items, in place or in a copy, and updates `capacity`. */
NEVER_INLINE void *vector_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t extra,
                               size_t item_size);

/* These evaluate `vector` more than once. The value that is pushed must not change the vector. */
#define RESERVE(arena, vector, extra)                                                                        \
    (UNLIKELY((vector).capacity - (vector).count < (extra))                                                  \
         ? (void)((vector).items = vector_grow(arena, (vector).items, (vector).count, &(vector).capacity,    \
                                               extra, sizeof *(vector).items))                               \
         : (void)0)
#define PUSH(arena, vector, value)                                                                           \
    (RESERVE(arena, vector, 1u), (vector).items[(vector).count] = (value), (void)(vector).count++)
#define POP(vector) ((vector).items[--(vector).count])
#define LAST(vector) ((vector).items[(vector).count - 1])

/* Visits the items by value, those pushed meanwhile included. `break` and `continue` work as usual. */
#define FOR_EACH(Type, item, vector)                                                                         \
    for (uint32_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                           \
        for (Type item; item##_index < (vector).count && ((item) = (vector).items[item##_index], true);      \
             item##_index++)

#endif
