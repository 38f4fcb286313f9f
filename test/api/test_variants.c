/* One loaded module and its variants. */
#include "api/sample.h"

#include "tool/common/platform.h"

typedef struct Values {
    uint32_t count, doubled;
    double scale;
} Values;

static const hone_specialization_entry ENTRIES[] = {{0, offsetof(Values, count), sizeof(uint32_t)},
                                                    {1, offsetof(Values, doubled), sizeof(uint32_t)},
                                                    {2, offsetof(Values, scale), sizeof(double)}};

/* The optimizer is gone by the time the module is used. */
static hone_module *loaded_with(const char *flags) {
    Binary input = sample();
    hone_optimizer *optimizer = optimizer_with(flags);
    hone_module *module = NULL;
    assert_int_equal(hone_load(optimizer, input.words, input.count, &module), HONE_OK);
    hone_destroy(optimizer);
    return module;
}

/* Empty if it fails. It asserts nothing, because it runs on other threads too. */
static Binary variant_of(hone_optimizer *optimizer, const hone_module *module, Values values,
                         uint32_t entry_count) {
    hone_specialization_info info = {entry_count, ENTRIES, sizeof values, &values};
    const uint32_t *words = NULL;
    size_t count = 0;
    return hone_specialize(optimizer, module, &info, &words, &count) ? (Binary){0} : copy_of(words, count);
}

static uint32_t count_open_constants(const Binary *module) {
    return count_opcode(module, OP_SPEC_CONSTANT) + count_opcode(module, OP_SPEC_FALSE);
}

static void a_variant_has_its_values_in_its_code(void **state) {
    (void)state;
    static const char *const FLAGS[] = {"", "-O", "-Os"};
    hone_optimizer *optimizer = hone_create();
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) {
        hone_module *module = loaded_with(FLAGS[i]);
        Binary doubled = variant_of(optimizer, module, (Values){1234, 1, 3.0}, 3);
        assert_int_equal(count_open_constants(&doubled), 0);
        assert_true(has_constant(&doubled, 1234) && has_constant(&doubled, 777));
        assert_true(has_constant(&doubled, 0x40080000)); /* the high word of 3.0 */
        Binary plain = variant_of(optimizer, module, (Values){4321, 0, 3.0}, 3);
        assert_true(has_constant(&plain, 4321) && !has_constant(&plain, 1234) && !has_constant(&plain, 777));
        assert_int_equal(count_opcode(&plain, OP_CALL), !*FLAGS[i]);
        hone_module_destroy(module);
    }
    hone_destroy(optimizer);
}

static void constants_without_values_stay_open_unless_all_are_frozen(void **state) {
    (void)state;
    hone_optimizer *optimizer = optimizer_with("--strip-debug");
    hone_module *open = loaded_with("-O"), *frozen = loaded_with("--freeze-spec-const -O");
    Binary output = variant_of(optimizer, open, (Values){.count = 1234}, 1);
    assert_int_equal(count_open_constants(&output), 2);
    assert_true(count_opcode(&output, OP_NAME) > 0); /* the lender's flags play no part */
    output = variant_of(optimizer, frozen, (Values){.count = 1234}, 1);
    assert_int_equal(count_open_constants(&output), 0);
    assert_true(has_constant(&output, 1234) && !has_constant(&output, 777));

    const uint32_t *words = NULL;
    size_t count = 0;
    assert_int_equal(hone_specialize(optimizer, open, NULL, &words, &count), HONE_OK);
    output = copy_of(words, count);
    assert_int_equal(count_open_constants(&output), 3);
    hone_module_destroy(open);
    hone_module_destroy(frozen);
    hone_destroy(optimizer);
}

static void data_that_does_not_fit_is_refused(void **state) {
    (void)state;
    static const struct {
        hone_specialization_entry entry;
        const char *message;
    } CASES[] = {{{0, 0, 8}, "a value of 8 bytes does not fit constant 0 COUNT"},
                 {{2, 0, 4}, "2 SCALE (float64 = 1)"},
                 {{0, 5, 4}, "lies outside the data"},
                 {{0, UINT32_MAX, 4}, "lies outside the data"},
                 {{0, 4, 4}, "must be at least 1"},
                 {{99, 0, 4}, ""}};
    hone_optimizer *optimizer = hone_create();
    hone_module *module = loaded_with("-O");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const uint32_t data[] = {5, 0}, *words = NULL;
        size_t count = 0;
        hone_specialization_info info = {1, &CASES[i].entry, sizeof data, data};
        assert_int_equal(hone_specialize(optimizer, module, &info, &words, &count),
                         *CASES[i].message ? HONE_INVALID_ARGUMENT : HONE_OK);
        assert_message_holds(optimizer, CASES[i].message);
    }
    hone_module_destroy(module);
    hone_destroy(optimizer);
}

enum { VARIANT_COUNT = 16, THREAD_COUNT = 4 };

typedef struct Race {
    const hone_module *module;
    Binary expected[VARIANT_COUNT];
    uint32_t matches;
} Race;

static Values values_numbered(uint32_t number) { return (Values){1 + number, number & 1, number / 4.0}; }

static void make_all_variants(void *user) {
    Race *race = user;
    hone_optimizer *optimizer = hone_create();
    uint32_t matches = 0;
    for (uint32_t i = VARIANT_COUNT; i-- > 0;) {
        Binary variant = variant_of(optimizer, race->module, values_numbered(i), 3);
        matches += variant.count && are_equal(&variant, &race->expected[i]);
    }
    hone_destroy(optimizer);
    lock_program();
    race->matches += matches;
    unlock_program();
}

static void threads_share_a_module(void **state) {
    (void)state;
    static Race race;
    hone_optimizer *optimizer = hone_create();
    hone_module *module = loaded_with("-O");
    race.module = module;
    for (uint32_t i = 0; i < VARIANT_COUNT; i++)
        race.expected[i] = variant_of(optimizer, module, values_numbered(i), 3);
    run_on_threads(THREAD_COUNT, make_all_variants, &race);
    assert_int_equal(race.matches, THREAD_COUNT * VARIANT_COUNT);
    hone_module_destroy(module);
    hone_destroy(optimizer);
}

static Binary variant_assuming(hone_optimizer *optimizer, const hone_module *module, const char *assumption) {
    const uint32_t *words = NULL;
    size_t count = 0;
    hone_status status = hone_specialize_assuming(optimizer, module, NULL, &assumption, 1, &words, &count);
    assert_int_equal(status, words ? HONE_OK : HONE_INVALID_ARGUMENT);
    return words ? copy_of(words, count) : (Binary){0};
}

static void a_variant_has_its_own_assumptions_and_those_of_its_module(void **state) {
    (void)state;
    Binary input = sample_with_uniforms();
    hone_optimizer *optimizer = optimizer_with("-O --assume=limit=1..100");
    hone_module *module = NULL;
    assert_int_equal(hone_load(optimizer, input.words, input.count, &module), HONE_OK);

    Binary within = variant_assuming(optimizer, module, "count=50"),
           past = variant_assuming(optimizer, module, "push+0=200..300");
    assert_true(has_constant(&within, 50) && has_constant(&within, 777));
    assert_false(has_constant(&past, 50) || has_constant(&past, 777));

    Binary plain = variant_assuming(optimizer, module, "absent=1");
    assert_message_holds(optimizer, "no member 'absent'");
    assert_true(has_constant(&plain, 777));
    static const char *const REFUSED[] = {"count", "count=1.5", NULL};
    for (size_t i = 0; i < sizeof REFUSED / sizeof *REFUSED; i++)
        assert_int_equal(variant_assuming(optimizer, module, REFUSED[i]).count, 0);
    hone_module_destroy(module);
    hone_destroy(optimizer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_has_its_values_in_its_code),
        cmocka_unit_test(constants_without_values_stay_open_unless_all_are_frozen),
        cmocka_unit_test(a_variant_has_its_own_assumptions_and_those_of_its_module),
        cmocka_unit_test(data_that_does_not_fit_is_refused), cmocka_unit_test(threads_share_a_module)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
