/* Objects that are found by their contents and shared between threads.
 *
 * An entry lives while somebody holds it. After that it stays until newer idle entries fill the budget, since
 * programs often make the same module again for each pipeline. */
#ifndef HONE_LAYER_SUPPORT_CACHE_H
#define HONE_LAYER_SUPPORT_CACHE_H

#include "layer/support/map.h"

typedef struct Cache Cache;

/* The first member of a cached object, whose other members start as zero. */
typedef struct CacheEntry {
    Lock lock;       /* for its holders, who fill the object in when they first need it */
    size_t size;     /* in bytes; whoever fills it in adds what that takes */
    const void *key; /* a copy, aligned like the object */
    size_t key_size;
    uint64_t serial; /* no other entry of its cache ever has the same */

    Cache *cache;
    uint64_t hash;
    uint32_t holders;
    bool is_listed;
    struct CacheEntry *newer, *older; /* among the idle */
} CacheEntry;

struct Cache {
    Lock lock;
    Map by_hash;
    CacheEntry *newest, *oldest;
    size_t object_size, idle_size;
    uint64_t entries_made;
    void (*empty)(CacheEntry *entry); /* frees what an object was filled with; may be null */
};

void init_cache(Cache *cache, size_t object_size, void (*empty)(CacheEntry *entry));

/* No entry may be held any more. */
void destroy_cache(Cache *cache);

/* Finds or makes the entry for a key, and holds it. Null if there is no memory. */
CacheEntry *acquire_entry(Cache *cache, const void *key, size_t key_size);

typedef struct KeyPart {
    const void *bytes;
    size_t size;
} KeyPart;

/* The same for a key that is these parts, one after another. */
CacheEntry *acquire_entry_by_parts(Cache *cache, const KeyPart *parts, size_t count);

uint64_t hash_key(const char *key, size_t size);

/* Holds once more an entry that is held. */
void retain_entry(CacheEntry *entry);
void release_entry(CacheEntry *entry);

#endif
