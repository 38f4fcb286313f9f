/* Vectors, hash tables, id maps, bits and text. */
#include "unit/fixture.h"

#include "support/bits.h"

static void a_vector_keeps_its_items_as_it_grows(void) {
    WordVector squares = {0};
    for (uint32_t i = 0; i < 1000; i++) PUSH(&context.arena, squares, i * i);
    FOR_EACH (uint32_t, square, squares) assert_int_equal(square, square_index * square_index);
    assert_int_equal(POP(squares), 999 * 999);
    assert_int_equal(LAST(squares), 998 * 998);
}

static void a_walk_sees_what_is_pushed_meanwhile_and_can_break(void) {
    WordVector items = {0};
    PUSH(&context.arena, items, 0);
    FOR_EACH (uint32_t, item, items) {
        if (item == 40) break;
        PUSH(&context.arena, items, item + 1);
    }
    assert_int_equal(items.count, 41);
}

static HashSlot *slot_of(const HashTable *table, uint32_t key) {
    HashSlot *slot = hash_first(table, key % 7);
    while (slot->value && slot->value != key) slot = hash_next(table, slot, key % 7);
    return slot;
}

static void a_hash_table_finds_keys_that_collide(void) {
    HashTable table = hash_table(&context.arena, 2);
    for (uint32_t key = 2; key <= 400; key += 2) hash_fill(&table, slot_of(&table, key), key % 7, key);
    for (uint32_t key = 1; key <= 400; key++)
        assert_int_equal(slot_of(&table, key)->value, key % 2 ? 0 : key);
    assert_int_equal(table.count, 200);
}

static void a_map_starts_empty_and_grows(void) {
    IdMap *map = id_map_take(&context.maps);
    assert_int_equal(map_get(map, UINT32_MAX), 0);
    assert_true(map_add(map, 1));
    map_set(map, 100000, 9);
    assert_false(map_add(map, 1));
    assert_int_equal(map_get(map, 100000), 9);
    assert_int_equal(map_get(map, 99999), 0);
}

static void clearing_a_map_empties_every_run_that_was_written(void) {
    static const uint32_t INDEXES[] = {0, MAP_RUN - 1, MAP_RUN, 5000, 70, 90000};
    IdMap *map = id_map_take(&context.maps);
    for (uint32_t round = 1; round <= 3; round++) {
        for (size_t i = 0; i < COUNT_OF(INDEXES); i++) map_set(map, INDEXES[i], round);
        for (size_t i = 0; i < COUNT_OF(INDEXES); i++) assert_int_equal(map_get(map, INDEXES[i]), round);
        map_clear(map);
        for (size_t i = 0; i < COUNT_OF(INDEXES); i++) assert_int_equal(map_get(map, INDEXES[i]), 0);
    }
}

static void bits_are_right_at_the_edges(void) {
    assert_int_equal(width_mask(1), 1);
    assert_int_equal(width_mask(64), UINT64_MAX);
    assert_true(sign_extend(0x80, 8) == -128 && sign_extend(0x17f, 8) == 127);
    assert_true(sign_extend(sign_bit(64), 64) == INT64_MIN);
    assert_true(bit_length(0) == 0 && bit_length(UINT64_MAX) == 64);
    assert_true(trailing_zeros(0) == 64 && trailing_zeros(sign_bit(64)) == 63);
    assert_int_equal(count_ones(UINT64_MAX), 64);
    assert_true(!is_power_of_two(0) && is_power_of_two(sign_bit(64)) && !is_power_of_two(6));
}

static const char *escaped(const char *string, Escape escape) {
    Text text = new_text(&context.arena);
    append_escaped(&text, string, escape);
    return text_string(&text);
}

static void names_stay_text(void) {
    const char *name = "a\"\\\n\x1b\xc3\xa9\xff";
    assert_string_equal(escaped(name, ESCAPE_TERMINAL), "a\"\\\\x0a\\x1b\xc3\xa9\\xff");
    assert_string_equal(escaped(name, ESCAPE_JSON), "a\\\"\\\\\\u000a\\u001b\xc3\xa9\\ufffd");
    assert_string_equal(escaped("\"&\xc3", ESCAPE_GRAPHVIZ), "\\\"&amp;\\\\xc3");
}

TEST_GROUP(containers, UNIT_TEST(a_vector_keeps_its_items_as_it_grows),
           UNIT_TEST(a_walk_sees_what_is_pushed_meanwhile_and_can_break),
           UNIT_TEST(a_hash_table_finds_keys_that_collide), UNIT_TEST(a_map_starts_empty_and_grows),
           UNIT_TEST(clearing_a_map_empties_every_run_that_was_written),
           UNIT_TEST(bits_are_right_at_the_edges), UNIT_TEST(names_stay_text))
