/* Arenas, scopes and the way out of a run. */
#include "unit/fixture.h"

#include "unit/ledger.h"

static Ledger *count_allocations(void) {
    static Ledger ledger;
    ledger = (Ledger){0};
    context.allocator = (Allocator){ledger_allocate, ledger_release, &ledger};
    return &ledger;
}

static void allocations_are_aligned_and_apart(void) {
    enum { COUNT = 600 }; /* enough for several chunks */
    unsigned char *blocks[COUNT];
    for (size_t size = 0; size < COUNT; size++) {
        blocks[size] = memset(arena_allocate(&context.arena, size), (int)size, size);
        assert_int_equal((uintptr_t)blocks[size] % 8, 0);
    }
    for (size_t size = 0; size < COUNT; size++)
        for (size_t i = 0; i < size; i++) assert_int_equal(blocks[size][i], size & 0xff);
}

static void zeroes_memory_that_was_used(void) {
    ArenaMark mark = arena_mark(&context.arena);
    uint32_t *used = memset(NEW_ARRAY(&context.arena, uint32_t, 4), 0xff, 4 * sizeof(uint32_t));
    arena_rewind(&context.arena, mark);
    uint32_t *again = NEW_ZEROED(&context.arena, uint32_t, 4);
    assert_ptr_equal(again, used);
    assert_int_equal(again[0] | again[3], 0);
}

static void use_memory(void *unused) {
    (void)unused;
    for (size_t size = 1; size < 4 << 20; size *= 3) memset(arena_allocate(&context.scratch, size), 0, size);
    map_set(id_map_take(&context.maps), 5000, 1);
    map_set(id_map_take(&context.maps), 7, 1);
}

static void a_warm_run_allocates_nothing(void) {
    Ledger *ledger = count_allocations();
    use_memory(NULL);
    size_t cold = ledger->requests;
    context_reset(&context);
    use_memory(NULL);
    assert_true(cold > 0);
    assert_int_equal(ledger->requests, cold);
}

static void destroying_releases_everything(void) {
    Ledger *ledger = count_allocations();
    arena_allocate(&context.scratch, 8);
    context_reset(&context);
    arena_allocate(&context.scratch, 2 << 20); /* takes the place of the chunk that is too small */
    use_memory(NULL);
    context_destroy(&context);
    assert_true(ledger->peak_bytes > 0 && ledger->bytes == 0);
    context = (Context){0};
}

static void a_refused_allocation_unwinds(void) {
    count_allocations()->refused_request = 1;
    expect_failure(FAILURE_MEMORY, "out of memory", use_memory, NULL);
}

static void a_scope_gives_back_memory_and_maps(void) {
    IdMap *outer = id_map_take(&context.maps);
    map_set(outer, 3, 30);
    Scope scope = begin_scope(&context);
    void *memory = arena_allocate(&context.scratch, 16);
    IdMap *inner = id_map_take(&context.maps);
    map_set(inner, 3, 31);
    end_scope(&context, scope);

    assert_ptr_equal(arena_allocate(&context.scratch, 16), memory);
    assert_ptr_equal(id_map_take(&context.maps), inner);
    assert_int_equal(map_get(inner, 3), 0);
    assert_int_equal(map_get(outer, 3), 30);
}

static void fail_at_length(void *unused) {
    (void)unused;
    fail(&context, FAILURE_LIMIT, "start%*s", 2 * MESSAGE_CAPACITY, "end");
}

static void a_long_message_is_cut(void) {
    expect_failure(FAILURE_LIMIT, "start ", fail_at_length, NULL);
    assert_int_equal(strlen(context.message), MESSAGE_CAPACITY - 1);
}

static void push_one(void *vector) { PUSH(&context.arena, *(WordVector *)vector, 1); }

static void a_vector_that_cannot_grow_stays_as_it_was(void) {
    WordVector vector = {0};
    count_allocations()->refused_request = 1;
    expect_failure(FAILURE_MEMORY, "out of memory", push_one, &vector);
    assert_int_equal(vector.capacity, 0);
    push_one(&vector);
    assert_int_equal(LAST(vector), 1);
}

TEST_GROUP(memory, UNIT_TEST(a_vector_that_cannot_grow_stays_as_it_was),
           UNIT_TEST(allocations_are_aligned_and_apart), UNIT_TEST(zeroes_memory_that_was_used),
           UNIT_TEST(a_warm_run_allocates_nothing), UNIT_TEST(destroying_releases_everything),
           UNIT_TEST(a_refused_allocation_unwinds), UNIT_TEST(a_scope_gives_back_memory_and_maps),
           UNIT_TEST(a_long_message_is_cut))
