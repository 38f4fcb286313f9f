#include "layer/support/cache.h"

#include <stdlib.h>
#include <string.h>

enum { IDLE_BUDGET = 16 << 20 };

void init_cache(Cache *cache, size_t object_size, void (*empty)(CacheEntry *entry)) {
    *cache = (Cache){.object_size = object_size, .empty = empty};
    init_lock(&cache->lock);
    init_map(&cache->by_hash);
}

static void free_entry(void *value) {
    CacheEntry *entry = value;
    if (entry->cache->empty) entry->cache->empty(entry);
    destroy_lock(&entry->lock);
    free(entry);
}

void destroy_cache(Cache *cache) {
    destroy_map(&cache->by_hash, free_entry);
    destroy_lock(&cache->lock);
}

uint64_t hash_key(const char *key, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t chunk = 0;
        memcpy(&chunk, key + at, size - at < sizeof chunk ? size - at : sizeof chunk);
        hash = (hash ^ chunk) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

static void enter_idle_list(Cache *cache, CacheEntry *entry) {
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
    cache->idle_size += entry->size;
}

static void leave_idle_list(Cache *cache, CacheEntry *entry) {
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
    cache->idle_size -= entry->size;
}

/* An entry whose hash another key has taken is not listed, and so not shared. */
static CacheEntry *make_entry(Cache *cache, const void *key, size_t key_size, uint64_t hash) {
    CacheEntry *entry = calloc(1, cache->object_size + key_size);
    if (!entry) return NULL;
    *entry = (CacheEntry){.size = cache->object_size + key_size,
                          .key = memcpy((char *)entry + cache->object_size, key, key_size),
                          .key_size = key_size,
                          .serial = cache->entries_made++,
                          .cache = cache,
                          .hash = hash,
                          .holders = 1};
    init_lock(&entry->lock);
    entry->is_listed = map_insert(&cache->by_hash, hash, entry);
    return entry;
}

CacheEntry *acquire_entry(Cache *cache, const void *key, size_t key_size) {
    uint64_t hash = hash_key(key, key_size);
    take_lock(&cache->lock);
    CacheEntry *entry = map_find(&cache->by_hash, hash);
    if (!entry || entry->key_size != key_size || memcmp(entry->key, key, key_size) != 0)
        entry = make_entry(cache, key, key_size, hash);
    else if (!entry->holders++)
        leave_idle_list(cache, entry);
    drop_lock(&cache->lock);
    return entry;
}

CacheEntry *acquire_entry_by_parts(Cache *cache, const KeyPart *parts, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += parts[i].size;
    char *key = malloc(size), *end = key;
    if (!key) return NULL;
    for (size_t i = 0; i < count; end += parts[i++].size) memcpy(end, parts[i].bytes, parts[i].size);
    CacheEntry *entry = acquire_entry(cache, key, size);
    free(key);
    return entry;
}

void retain_entry(CacheEntry *entry) {
    take_lock(&entry->cache->lock);
    entry->holders++;
    drop_lock(&entry->cache->lock);
}

void release_entry(CacheEntry *entry) {
    Cache *cache = entry->cache;
    take_lock(&cache->lock);
    if (!--entry->holders) {
        if (entry->is_listed)
            enter_idle_list(cache, entry);
        else
            free_entry(entry);
    }
    while (cache->idle_size > IDLE_BUDGET) {
        CacheEntry *oldest = cache->oldest;
        leave_idle_list(cache, oldest);
        free_entry(map_remove(&cache->by_hash, oldest->hash));
    }
    drop_lock(&cache->lock);
}
