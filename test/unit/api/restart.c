/* A run that outgrows its room starts again, and the caller cannot tell. */
#include "unit/fixture.h"

#include "api/optimizer.h"

/* Small, until its calls are inlined. */
static WordVector growing_module(void) {
    Text body = new_text(&context.arena);
    for (uint32_t id = FIRST_ID; id < FIRST_ID + 400; id++)
        append_text(&body, "%%%u = OpFunctionCall %%void %%work ", id);
    append_text(&body, "OpReturn");
    return assemble(SHADER(.body = text_string(&body), SHARED,
                           .functions = "%work = OpFunction %void Inline %action  %start = OpLabel "
                                        "%x = OpAtomicLoad %uint %shared %two %zero "
                                        "%is_idle = OpIEqual %bool %x %n  OpSelectionMerge %join None "
                                        "OpBranchConditional %is_idle %then %join  %then = OpLabel "
                                        "OpAtomicStore %shared %two %zero %one  OpBranch %join "
                                        "%join = OpLabel  OpReturn  OpFunctionEnd"));
}

static bool has_restarted(const hone_optimizer *optimizer) {
    return optimizer->context.least_capacity.insts || optimizer->context.least_capacity.blocks;
}

static void set_flag(hone_optimizer *optimizer, const char *flag) {
    assert_int_equal(hone_set_flag(optimizer, flag), HONE_OK);
}

static Words run(hone_optimizer *optimizer, Words input) {
    Words output;
    assert_int_equal(hone_run(optimizer, input.items, input.count, &output.items, &output.count), HONE_OK);
    return output;
}

static Words kept(Words words) {
    uint32_t *copy = NEW_ARRAY(&context.arena, uint32_t, words.count);
    return (Words){memcpy(copy, words.items, words.count * sizeof *copy), words.count};
}

static void write_down(void *diary, hone_message_kind kind, const char *text) {
    append_text(diary, "%d: %s\n", (int)kind, text);
}

static void a_restart_gives_the_words_and_the_reports_of_a_warm_run(void) {
    WordVector module = growing_module();
    Text diaries[2] = {new_text(&context.arena), new_text(&context.arena)};
    Words outputs[2];
    hone_optimizer *optimizer = hone_create();
    set_flag(optimizer, "-O");
    set_flag(optimizer, "--print-all");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        hone_set_message_callback(optimizer, write_down, &diaries[i]);
        outputs[i] = kept(run(optimizer, (Words){module.items, module.count}));
        assert_true(has_restarted(optimizer));
    }
    hone_destroy(optimizer);
    ASSERT_SAME_WORDS(outputs[0], outputs[1]);
    assert_contains(text_string(&diaries[0]), "before any pass");
    assert_string_equal(text_string(&diaries[0]), text_string(&diaries[1]));
}

static void a_restart_keeps_an_input_that_was_the_last_output(void) {
    WordVector module = growing_module();
    hone_optimizer *optimizer = hone_create();
    Words last_output = run(optimizer, (Words){module.items, module.count}), input = kept(last_output);
    assert_false(has_restarted(optimizer));
    set_flag(optimizer, "-O");
    Words restarted = kept(run(optimizer, last_output));
    assert_true(has_restarted(optimizer));
    Words warm = run(optimizer, input);
    ASSERT_SAME_WORDS(restarted, warm);
    hone_destroy(optimizer);
}

static void loading_for_variants_restarts_too(void) {
    WordVector module = growing_module();
    Words outputs[2];
    hone_optimizer *optimizer = hone_create();
    set_flag(optimizer, "-O");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        hone_module *loaded;
        assert_int_equal(hone_load(optimizer, module.items, module.count, &loaded), HONE_OK);
        assert_true(has_restarted(optimizer));
        Words output;
        assert_int_equal(hone_specialize(optimizer, loaded, NULL, &output.items, &output.count), HONE_OK);
        outputs[i] = kept(output);
        hone_module_destroy(loaded);
    }
    hone_destroy(optimizer);
    ASSERT_SAME_WORDS(outputs[0], outputs[1]);
}

TEST_GROUP(restart, UNIT_TEST(a_restart_gives_the_words_and_the_reports_of_a_warm_run),
           UNIT_TEST(a_restart_keeps_an_input_that_was_the_last_output),
           UNIT_TEST(loading_for_variants_restarts_too))
