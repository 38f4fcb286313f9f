/* Profiles through the public header: hashes, and the line that a variant follows. */
#include "api/sample.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const hone_specialization_entry ENTRIES[] = {{0, 0, 4}, {1, 4, 4}, {77, 0, 4}};

/* Each "@" in the lines stands for the sample's hash. */
static hone_status set_lines(hone_optimizer *optimizer, const char *lines) {
    Binary input = sample();
    char text[1024] = "spirv-hone profile 1\n", *end = text + strlen(text);
    for (; *lines; lines++) {
        if (*lines == '@')
            end += snprintf(end, 17, "%016" PRIx64, hone_hash(input.words, input.count));
        else
            *end++ = *lines;
    }
    return hone_set_profile(optimizer, "test.profile", text, (size_t)(end - text));
}

/* The optimizer and its profile are gone by the time the module is used. */
static hone_module *loaded_with(const char *flags, const char *lines) {
    Binary input = sample();
    hone_optimizer *optimizer = optimizer_with(flags);
    hone_module *module = NULL;
    assert_int_equal(set_lines(optimizer, lines), HONE_OK);
    assert_int_equal(hone_load(optimizer, input.words, input.count, &module), HONE_OK);
    hone_destroy(optimizer);
    return module;
}

static Binary variant_of(const hone_module *module, uint32_t count, uint32_t doubled, bool is_tuned) {
    uint32_t values[] = {count, doubled};
    hone_specialization_info info = {3, ENTRIES, sizeof values, values};
    hone_optimizer *optimizer = hone_create();
    const uint32_t *words = NULL;
    size_t word_count = 0;
    assert_int_equal(hone_is_tuned(module, &info), is_tuned);
    assert_int_equal(hone_specialize(optimizer, module, &info, &words, &word_count), HONE_OK);
    assert_int_equal(strstr(hone_message(optimizer), "no line for shader") == NULL, is_tuned);
    Binary output = copy_of(words, word_count);
    hone_destroy(optimizer);
    return output;
}

static void the_hash_is_fixed_and_ignores_byte_order(void **state) {
    (void)state;
    static const uint32_t WORDS[] = {0x07230203, 0x00010000, 1, 2, 0};
    static const uint32_t SWAPPED[] = {0x03022307, 0x00000100, 0x01000000, 0x02000000, 0};
    assert_int_equal(hone_hash(WORDS, 5), 0xcc3a7d5b8689deae);
    assert_int_equal(hone_hash(SWAPPED, 5), hone_hash(WORDS, 5));
    assert_int_equal(hone_hash(NULL, 0), 0);
}

static void a_variant_follows_the_line_for_its_values(void **state) {
    (void)state;
    Binary input = sample();
    hone_module *module = loaded_with("-O", "@ - untouched\n@ 0=40,1=1 frozen\n@ 0=0x29,9=9 frozen -O\n");
    Binary output = variant_of(module, 3, 0, true);
    assert_true(are_equal(&output, &input));
    output = variant_of(module, 40, 2, true);
    Binary expected = optimized("--specialize=0=40 --specialize=1=true", &input);
    assert_true(are_equal(&output, &expected));
    output = variant_of(module, 41, 0, true);
    expected = optimized("--specialize=0=41 --specialize=1=false -O", &input);
    assert_true(are_equal(&output, &expected));
    output = variant_of(module, 40, 0, false);
    assert_int_equal(count_opcode(&output, OP_CALL), 0);
    assert_true(has_constant(&output, 40));
    assert_true(hone_is_tuned(module, NULL));
    assert_false(hone_is_tuned(NULL, NULL));
    hone_module_destroy(module);
}

static void open_constants_get_their_values_as_defaults(void **state) {
    (void)state;
    Binary input = sample();
    hone_module *module = loaded_with("--freeze-spec-const -O", "@ * open -O\n@ 0=50 untouched\n");
    Binary output = variant_of(module, 40, 1, true);
    Binary defaulted =
        optimized("--set-spec-const-default-value=0:40 --set-spec-const-default-value=1:true", &input);
    Binary expected = optimized("-O", &defaulted), again = optimized("--freeze-spec-const -O", &output);
    assert_int_equal(count_opcode(&output, OP_SPEC_CONSTANT), count_opcode(&expected, OP_SPEC_CONSTANT));
    assert_true(has_constant(&again, 40) && has_constant(&again, 777));
    output = variant_of(module, 50, 0, true);
    expected = optimized("--set-spec-const-default-value=0:50", &input);
    assert_true(are_equal(&output, &expected));
    hone_module_destroy(module);
}

static void flags_beside_the_profile_hold_in_a_variant(void **state) {
    (void)state;
    hone_module *module = loaded_with("--specialize=0=60 -O --strip-debug", "@ 0=60,1=1 frozen\n");
    Binary output = variant_of(module, 5, 1, true);
    assert_int_equal(count_opcode(&output, OP_NAME), 0);
    assert_int_equal(count_opcode(&output, OP_CALL), 1);
    assert_true(has_constant(&output, 60) && has_constant(&output, 777));
    hone_module_destroy(module);
}

static void a_refused_profile_changes_nothing(void **state) {
    (void)state;
    Binary input = sample();
    hone_optimizer *optimizer = optimizer_with("-O");
    assert_int_equal(set_lines(optimizer, "@ * untouched\n"), HONE_OK);
    assert_int_equal(set_lines(optimizer, "@ - open -Os\n@ * open -Ox\n"), HONE_INVALID_ARGUMENT);
    assert_message_holds(optimizer, "test.profile:3: unknown flag '-Ox'");
    assert_int_equal(hone_set_profile(optimizer, NULL, "", 0), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_set_profile(optimizer, "test.profile", NULL, 1), HONE_INVALID_ARGUMENT);
    Binary output = output_of(optimizer, &input), expected = optimized("-O", &input);
    assert_true(are_equal(&output, &input));
    assert_int_equal(set_lines(optimizer, ""), HONE_OK);
    output = output_of(optimizer, &input);
    assert_true(are_equal(&output, &expected));
    hone_destroy(optimizer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hash_is_fixed_and_ignores_byte_order),
                                       cmocka_unit_test(a_variant_follows_the_line_for_its_values),
                                       cmocka_unit_test(open_constants_get_their_values_as_defaults),
                                       cmocka_unit_test(flags_beside_the_profile_hold_in_a_variant),
                                       cmocka_unit_test(a_refused_profile_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
