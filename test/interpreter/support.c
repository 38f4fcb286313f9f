/* The way out of a run, arenas, hash tables, and the values that come from the seed. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "real.h"

void stop(Machine *m, Fault fault, const char *format, ...) {
    Trace *trace = m->trace;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trace->sentence, sizeof trace->sentence, format, arguments);
    va_end(arguments);
    if (m->current) {
        size_t length = strlen(trace->sentence);
        snprintf(trace->sentence + length, sizeof trace->sentence - length,
                 m->current->result ? ", at %s %%%u" : ", at %s", SpvOpToString(m->current->opcode),
                 m->current->result);
    }
    trace->fault = fault;
    longjmp(m->way_out, 1);
}

void doubt(Machine *m, const char *reason) {
    if (!m->trace->doubt) m->trace->doubt = reason;
}

/* ---- Arenas ---- */

struct Allocation {
    Allocation *next;
    max_align_t bytes[];
};

enum { ALLOCATION_SIZE = 60 << 10, ARENA_LIMIT = 1 << 30 };

void *allocate(Machine *m, Arena *arena, size_t size) {
    size = (size + 16) & ~(size_t)15;
    if (size > arena->left) {
        size_t capacity = size > ALLOCATION_SIZE ? size : ALLOCATION_SIZE;
        arena->total += capacity;
        Allocation *allocation = arena->total <= ARENA_LIMIT ? malloc(sizeof *allocation + capacity) : NULL;
        if (!allocation) stop(m, FAULT_UNSUPPORTED, "needs too much memory");
        allocation->next = arena->allocations;
        arena->allocations = allocation;
        arena->free = (char *)allocation->bytes;
        arena->left = capacity;
    }
    void *bytes = memset(arena->free, 0, size);
    arena->free += size;
    arena->left -= size;
    return bytes;
}

void release(Arena *arena) {
    for (Allocation *allocation = arena->allocations, *next; allocation; allocation = next) {
        next = allocation->next;
        free(allocation);
    }
}

void allocate_value(Machine *m, uint32_t id) {
    Id *value = &m->ids[id];
    if (!value->type) stop(m, FAULT_UNSUPPORTED, "uses %%%u, which has no value", id);
    bool is_constant = m->trace->lane_count == 0; /* Lanes are counted once the declarations are read. */
    value->stride = is_constant ? 0 : value->type->cells;
    size_t copies = is_constant ? 1 : m->trace->lane_count;
    value->cells = allocate(m, &m->arena, copies * value->type->cells * sizeof(Cell));
}

/* ---- Hash tables ---- */

uint64_t hash(uint64_t a, uint64_t b) {
    uint64_t x = (a ^ a >> 31) * UINT64_C(0x9e3779b97f4a7c15) + b + 1;
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static Entry *probe(const Table *table, uint64_t first, uint64_t second) {
    for (uint64_t at = hash(first, second);; at++) {
        Entry *entry = &table->entries[at & (table->capacity - 1)];
        if (!entry->key[0] || (entry->key[0] == first && entry->key[1] == second)) return entry;
    }
}

const Entry *table_find(const Table *table, uint64_t first, uint64_t second) {
    const Entry *entry = table->count ? probe(table, first, second) : NULL;
    return entry && entry->key[0] ? entry : NULL;
}

Entry *table_insert(Machine *m, Table *table, uint64_t first, uint64_t second) {
    if (2 * table->count >= table->capacity) {
        Table grown = {.capacity = table->capacity ? 4 * table->capacity : 64, .count = table->count};
        grown.entries = allocate(m, &m->trace->arena, grown.capacity * sizeof(Entry));
        for (uint32_t i = 0; i < table->capacity; i++) {
            const Entry *old = &table->entries[i];
            if (old->key[0]) *probe(&grown, old->key[0], old->key[1]) = *old;
        }
        *table = grown;
    }
    Entry *entry = probe(table, first, second);
    table->count += !entry->key[0];
    entry->key[0] = first;
    entry->key[1] = second;
    return entry;
}

/* ---- Inputs ---- */

static uint64_t seeded_integer(uint32_t kind, uint64_t random, uint32_t width) {
    uint64_t sign = UINT64_C(1) << (width - 1);
    const uint64_t edges[] = {0, 1, UINT64_MAX, UINT64_MAX - 1, sign, sign - 1, sign + 1, 31, 32, 255, 256};
    if (kind < 24) return random % 8;
    if (kind < 36) return random % 64;
    if (kind < 46) return edges[random % (sizeof edges / sizeof *edges)];
    if (kind < 50) return (UINT64_C(1) << random % width) - (random >> 8 & 1);
    return random;
}

static double seeded_float(uint32_t kind, uint64_t random) {
    static const double EDGES[] = {0.0, -0.0, 1.0, -1.0, 0.5, 2.0},
                        RARE[] = {INFINITY, -INFINITY, NAN, 1e30, 1e-30};
    if (kind < 1) return RARE[random % (sizeof RARE / sizeof *RARE)];
    if (kind < 10) return EDGES[random % (sizeof EDGES / sizeof *EDGES)];
    if (kind < 24) return (double)(random % 65) / 8 - 4;
    return (double)(random % 6000001) / 1000003 - 2;
}

Cell seeded_value(const Machine *m, const Type *scalar, uint64_t key) {
    enum { REGIONS = 4, REGION_SIZE = 1 << 20 };
    const RunOptions *options = &m->trace->options;
    uint64_t random = hash(options->seed, key), bits;
    uint32_t kind = (uint32_t)(hash(random, 0) % 64);
    if (scalar->kind == SpvOpTypePointer)
        bits = (1 + random % REGIONS) * REGION_SIZE;
    else if (scalar->is_float)
        bits = encode_float(options->small_inputs ? (double)(1 + random % 1021) / 1024
                                                  : seeded_float(kind, random),
                            scalar->width);
    else
        bits = options->small_inputs ? random % 4 : seeded_integer(kind, random, scalar->width);
    return (Cell){.bits = low_bits(bits, scalar->width)};
}
