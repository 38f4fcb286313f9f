/* Runs, flags and messages, through the public header. */
#include "api/sample.h"

#include <stdio.h>
#include <string.h>

static hone_status status_of_run(hone_optimizer *optimizer, const Binary *input) {
    const uint32_t *words = input->words;
    size_t count = 1;
    hone_status status = hone_run(optimizer, input->words, input->count, &words, &count);
    assert_true(status == HONE_OK || (!words && !count));
    return status;
}

static void with_no_pass_the_output_is_a_copy_of_the_input(void **state) {
    (void)state;
    Binary input = sample(), original = input;
    hone_optimizer *optimizer = optimizer_with("--preserve-bindings");
    const uint32_t *words = NULL;
    size_t count = 0;
    assert_int_equal(hone_run(optimizer, input.words, input.count, &words, &count), HONE_OK);
    memset(input.words, 0, sizeof input.words);
    Binary output = copy_of(words, count);
    assert_true(are_equal(&output, &original));
    assert_string_equal(hone_message(optimizer), "");
    hone_destroy(optimizer);
}

static void the_last_output_may_be_the_next_input(void **state) {
    (void)state;
    static const char *const FLAGS[] = {"", "-O", "-Os", "--freeze-spec-const"};
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++) {
        Binary expected = sample(), input = expected;
        hone_optimizer *optimizer = optimizer_with(FLAGS[i]);
        const uint32_t *words = input.words;
        size_t count = input.count;
        for (int round = 0; round < 3; round++) {
            expected = optimized(FLAGS[i], &expected);
            assert_int_equal(hone_run(optimizer, words, count, &words, &count), HONE_OK);
            assert_int_equal(hone_set_flag(optimizer, "--validate-after-all"), HONE_OK);
            Binary output = copy_of(words, count);
            assert_true(are_equal(&output, &expected));
        }
        hone_destroy(optimizer);
    }
}

static void an_optimizer_outlives_a_bad_module(void **state) {
    (void)state;
    Binary input = sample(), expected = optimized("-O", &input), cut = input;
    hone_optimizer *optimizer = optimizer_with("-O");
    for (cut.count = 0; cut.count < input.count; cut.count++) {
        assert_int_equal(status_of_run(optimizer, &cut), HONE_INVALID_MODULE);
        assert_string_not_equal(hone_message(optimizer), "");
    }
    Binary output = output_of(optimizer, &input);
    assert_true(are_equal(&output, &expected));
    assert_string_equal(hone_message(optimizer), "");
    assert_int_equal(count_opcode(&output, OP_CALL), 0);
    hone_destroy(optimizer);
}

static void refused_flags_say_why_and_change_nothing(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"--strip-debgu", "did you mean '--strip-debug'"},
                                           {"--zzzzzz", "unknown flag '--zzzzzz'"},
                                           {"", "unknown flag"},
                                           {"-O=2", "takes no value"},
                                           {"--modify-maximal-reconvergence=on", "'add' or"},
                                           {"-Oconfig=flags.txt", "option of the program"},
                                           {"--target-env", "needs a value"},
                                           {"--target-env=vulkan9", "vulkan1.4"},
                                           {"--max-id-bound=100", "from 4194303"},
                                           {"--max-id-bound=4294967296", "whole number"},
                                           {"--remarks=xml", "json"},
                                           {"--specialize=3", "ID=VALUE"},
                                           {"--set-spec-const-default-value=0:9 1", "ID:VALUE"},
                                           {"--set-spec-const-default-value=0:9 0:8", "each id once"}};
    hone_optimizer *optimizer = hone_create();
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(hone_set_flag(optimizer, CASES[i][0]), HONE_INVALID_ARGUMENT);
        assert_message_holds(optimizer, CASES[i][1]);
    }
    Binary input = sample(), output = output_of(optimizer, &input);
    assert_true(are_equal(&input, &output));
    hone_destroy(optimizer);
}

static void null_pointers_are_refused(void **state) {
    (void)state;
    Binary input = sample();
    hone_optimizer *optimizer = hone_create();
    const uint32_t *words = NULL;
    size_t count = 0;
    assert_int_equal(hone_set_flag(NULL, "-O"), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_set_flag(optimizer, NULL), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_set_next_stage(optimizer, NULL, 5), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_load(optimizer, input.words, input.count, NULL), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_specialize(optimizer, NULL, NULL, &words, &count), HONE_INVALID_ARGUMENT);
    assert_int_equal(hone_run(NULL, input.words, input.count, &words, &count), HONE_INVALID_ARGUMENT);
    count = 1;
    assert_int_equal(hone_run(optimizer, NULL, 5, &words, &count), HONE_INVALID_ARGUMENT);
    assert_int_equal(count, 0);
    assert_int_equal(hone_run(optimizer, input.words, input.count, NULL, &count), HONE_INVALID_ARGUMENT);
    assert_message_holds(optimizer, "hone_run was given a null pointer");
    assert_null(hone_create_with_allocator(NULL));
    assert_non_null(hone_message(NULL));
    hone_module_destroy(NULL);
    hone_destroy(NULL);
    hone_destroy(optimizer);
}

typedef struct Inbox {
    uint32_t counts[HONE_MESSAGE_GRAPH + 1];
    char last[200];
} Inbox;

static void receive(void *user, hone_message_kind kind, const char *text) {
    Inbox *inbox = user;
    inbox->counts[kind]++;
    (void)snprintf(inbox->last, sizeof inbox->last, "%s", text);
}

static Binary with_unknown_opcode(void) {
    Binary module = sample();
    module.words[module.count++] = 1u << 16 | 0xfff0;
    return module;
}

static void an_unknown_opcode_comes_back_unchanged_with_a_warning(void **state) {
    (void)state;
    Inbox inbox = {0};
    hone_optimizer *optimizer = optimizer_with("-O");
    hone_set_message_callback(optimizer, receive, &inbox);
    Binary input = with_unknown_opcode(), output = output_of(optimizer, &input);
    assert_true(are_equal(&input, &output));
    assert_message_holds(optimizer, "opcode 65520 is not known, so the module is left unchanged");
    assert_int_equal(inbox.counts[HONE_MESSAGE_WARNING], 1);
    assert_int_equal(inbox.counts[HONE_MESSAGE_ERROR], 0);

    /* Unchanged, it would compute with other values than those asked for. */
    hone_module *module = NULL;
    assert_int_equal(hone_load(optimizer, input.words, input.count, &module), HONE_UNSUPPORTED_MODULE);
    assert_int_equal(hone_set_flag(optimizer, "--specialize=0=5"), HONE_OK);
    assert_int_equal(status_of_run(optimizer, &input), HONE_UNSUPPORTED_MODULE);
    assert_int_equal(inbox.counts[HONE_MESSAGE_ERROR], 2);
    assert_string_equal(inbox.last, hone_message(optimizer));
    hone_destroy(optimizer);
}

static void reports_go_to_the_callback_and_change_no_byte(void **state) {
    (void)state;
    Inbox inbox = {0};
    Binary input = sample(), expected = optimized("-O", &input);
    hone_optimizer *optimizer =
        optimizer_with("-O --stats --time-report --print-all --remarks --explain-loops --dot");
    hone_set_message_callback(optimizer, receive, &inbox);
    Binary output = output_of(optimizer, &input);
    assert_true(are_equal(&output, &expected));
    assert_true(inbox.counts[HONE_MESSAGE_REPORT] >= 4);
    assert_int_equal(inbox.counts[HONE_MESSAGE_GRAPH], 1);

    hone_set_message_callback(optimizer, NULL, NULL);
    output = output_of(optimizer, &input);
    assert_true(are_equal(&output, &expected));
    assert_int_equal(inbox.counts[HONE_MESSAGE_GRAPH], 1);
    hone_destroy(optimizer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_pass_the_output_is_a_copy_of_the_input),
        cmocka_unit_test(the_last_output_may_be_the_next_input),
        cmocka_unit_test(an_optimizer_outlives_a_bad_module),
        cmocka_unit_test(refused_flags_say_why_and_change_nothing),
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(an_unknown_opcode_comes_back_unchanged_with_a_warning),
        cmocka_unit_test(reports_go_to_the_callback_and_change_no_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
