#include "support/hash_table.h"

HashTable hash_table(Arena *arena, uint32_t expected_count) {
    uint32_t size = 16;
    while (size / 2 < expected_count) size *= 2;
    return (HashTable){NEW_ZEROED(arena, HashSlot, size), size - 1, 0, arena};
}

void hash_table_grow(HashTable *table) {
    HashTable grown = hash_table(table->arena, table->mask + 1);
    for (uint32_t i = 0; i <= table->mask; i++) {
        HashSlot slot = table->slots[i];
        if (!slot.value) continue;
        uint32_t position = slot.hash;
        while (grown.slots[position & grown.mask].value) position++;
        grown.slots[position & grown.mask] = slot;
    }
    grown.count = table->count;
    *table = grown;
}
