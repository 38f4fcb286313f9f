/* An open-addressed table of nonzero words, each filed under a hash. The caller owns the keys:
 *
 *     HashSlot *slot = hash_first(table, hash);
 *     while (slot->value && !same_key(slot->value)) slot = hash_next(table, slot, hash);
 *     if (!slot->value) hash_fill(table, slot, hash, value);
 */
#ifndef HONE_SUPPORT_HASH_TABLE_H
#define HONE_SUPPORT_HASH_TABLE_H

#include "support/arena.h"

typedef struct HashSlot {
    uint32_t hash, value;
} HashSlot;

typedef struct HashTable {
    HashSlot *slots;
    uint32_t mask, count;
    Arena *arena;
} HashTable;

static inline uint32_t hash_mix(uint32_t hash, uint32_t word) {
    uint64_t product = (uint64_t)(hash ^ word) * 0x9e3779b97f4a7c15u + hash;
    return (uint32_t)(product >> 32);
}

HashTable hash_table(Arena *arena, uint32_t expected_count);
NEVER_INLINE void hash_table_grow(HashTable *table);

static inline HashSlot *hash_scan(const HashTable *table, uint32_t position, uint32_t hash) {
    HashSlot *slot = &table->slots[position & table->mask];
    while (slot->value && slot->hash != hash) slot = &table->slots[++position & table->mask];
    return slot;
}

/* The first and the next slot that is filed under the hash, or else the empty slot where it would go. */
static inline HashSlot *hash_first(const HashTable *table, uint32_t hash) {
    return hash_scan(table, hash, hash);
}

static inline HashSlot *hash_next(const HashTable *table, const HashSlot *slot, uint32_t hash) {
    return hash_scan(table, (uint32_t)(slot - table->slots) + 1, hash);
}

/* Fills an empty slot. All slot pointers are stale afterwards. */
static inline void hash_fill(HashTable *table, HashSlot *slot, uint32_t hash, uint32_t value) {
    *slot = (HashSlot){hash, value};
    if (UNLIKELY(++table->count > table->mask / 2)) hash_table_grow(table);
}

#endif
