/* The tuner's statistics and choices, on times that come from a seeded generator and not from a clock. */
#include "tool/check/tune/subjects.h"

#include <math.h>

#include <cmocka.h>

enum { OPEN = FIRST_PLANNED_STRATEGY, FROZEN, DROPPED, ROLLED };

static Context context;
static uint64_t random_state;

static double uniform(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (double)(random_state >> 11) / (double)((uint64_t)1 << 53);
}

/* As on a busy machine: up to a third more, and one time in ten up to fifty times as much. */
static double disturbed(double seconds) {
    seconds *= 1 + uniform() / 3;
    return uniform() < 0.1 ? seconds * (1 + 49 * uniform()) : seconds;
}

static Pairs with_pairs(Pairs pairs, uint32_t count, uint64_t work, double seconds, double ratio) {
    for (uint32_t i = 0; i < count; i++) {
        Pair pair = {work, .weight = 1};
        pair.untouched = disturbed(seconds);
        pair.rival = disturbed(seconds * ratio);
        PUSH(&context.arena, pairs, pair);
    }
    return pairs;
}

static Pairs pairs_of(uint32_t count, double ratio) { return with_pairs((Pairs){0}, count, 0, 1, ratio); }
static Ratio estimate(Pairs pairs) { return estimate_ratio(&context.scratch, pairs); }

static void equal_shaders_hardly_ever_win(void **state) {
    (void)state;
    uint32_t verdicts = 0, trials = 0;
    for (uint32_t count = 1; count <= 64; count++)
        for (int i = 0; i < 32; i++, trials++) {
            Ratio ratio = estimate(with_pairs(pairs_of(count, 1), count / 2, 1, 3, 1));
            verdicts += is_faster(ratio) || is_slower(ratio);
        }
    assert_true(verdicts < trials / 100);
}

static void a_true_difference_shows_through_noise(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++) {
        Ratio faster = estimate(pairs_of(100, 0.8)), slower = estimate(pairs_of(100, 1.25));
        assert_true(is_faster(faster) && !is_slower(faster) && is_slower(slower) && !is_faster(slower));
        assert_true(fabs(faster.total - 0.8) < 0.06 && faster.low <= faster.total &&
                    faster.total <= faster.high);
    }
    assert_false(is_faster(estimate(pairs_of(20000, 0.985)))); /* certain, but a trifle */
}

static void a_few_pairs_prove_nothing(void **state) {
    (void)state;
    Pair pairs[LEAST_PAIRS];
    for (uint32_t i = 0; i < LEAST_PAIRS; i++) pairs[i] = (Pair){0, 2, 1, 1};
    assert_false(is_faster(estimate((Pairs){pairs, LEAST_PAIRS - 1, LEAST_PAIRS})));
    assert_true(is_faster(estimate((Pairs){pairs, LEAST_PAIRS, LEAST_PAIRS})));
    pairs[0].rival = 2;
    assert_false(is_faster(estimate((Pairs){pairs, LEAST_PAIRS, LEAST_PAIRS})));
}

static void work_counts_by_its_time(void **state) {
    (void)state;
    assert_true(is_slower(estimate(with_pairs(pairs_of(500, 0.5), 50, 1, 1000, 1.5))));
    /* Most of the time is a little better, and the rest is far worse. */
    Ratio mixed = estimate(with_pairs(pairs_of(900, 0.8), 50, 1, 1, 10));
    assert_true(mixed.high < 0.9 && mixed.total > 1.2 && !is_faster(mixed));
}

/* ---- Choices ---- */

/* One shader, for which each strategy makes other code, except that the ordinary flags are `open`. */
static Subject *only_subject(Subjects *subjects) {
    *subjects = new_subjects(&context);
    Subject *subject = subject_named(subjects, "0123456789abcdef");
    subject->seconds = subject->own_seconds = 1;
    for (uint32_t size = 1; size <= LARGEST_HEAT; size++) subject->rounds[size] = 100 / (1 + size);
    for (uint32_t strategy = OPEN; strategy <= ROLLED; strategy++) subject->codes[strategy] = strategy;
    subject->codes[STRATEGY_SETTINGS] = OPEN;
    rank_subjects(subjects);
    return subject;
}

static void race(Subjects *subjects, uint32_t strategy, double ratio, double build_seconds) {
    assert_int_equal(enter_subjects(subjects, 1u << strategy), 1u << strategy);
    subjects->all.items[0]->trials[strategy] = (Trial){
        pairs_of(200, ratio), .builds = 1, .build_seconds = build_seconds, .untouched_build_seconds = 0.1};
    end_trials(subjects);
}

static uint32_t final_choice(Subjects *subjects, double last_ratio) {
    choose_candidates(subjects);
    subjects->all.items[0]->last.pairs = pairs_of(200, last_ratio);
    confirm_choices(subjects);
    return subjects->all.items[0]->choice;
}

static void the_same_code_is_raced_once(void **state) {
    (void)state;
    Subjects subjects;
    Subject *subject = only_subject(&subjects);
    subject->codes[ROLLED] = FROZEN;
    assert_int_equal(enter_subjects(&subjects, UINT32_MAX), 1u << OPEN | 1u << FROZEN | 1u << DROPPED);
    assert_int_equal(heat_size(&subjects), 3);
    subject->rounds[1] = 3;
    assert_int_equal(enter_subjects(&subjects, UINT32_MAX), 0);
    subjects.repeats = repeats_needed(&subjects, 100);
    assert_int_equal(subjects.repeats, 8);
    assert_int_not_equal(enter_subjects(&subjects, UINT32_MAX), 0);
}

static void a_winner_must_build_in_time_and_win_again(void **state) {
    (void)state;
    Subjects subjects;
    only_subject(&subjects);
    race(&subjects, FROZEN, 0.7, 0.1);
    race(&subjects, DROPPED, 0.5, 0.15);
    race(&subjects, ROLLED, 0.2, 1);
    assert_int_equal(final_choice(&subjects, 0.5), DROPPED);
    assert_int_equal(final_choice(&subjects, 1), STRATEGY_SETTINGS);
    subjects.failed = 1u << DROPPED;
    assert_int_equal(final_choice(&subjects, 0.7), FROZEN);
}

static void a_shader_that_the_ordinary_flags_harm_is_left_untouched(void **state) {
    (void)state;
    Subjects subjects;
    only_subject(&subjects);
    race(&subjects, OPEN, 1.5, 0.1);
    assert_int_equal(final_choice(&subjects, 1.5), STRATEGY_UNTOUCHED);
    assert_int_equal(final_choice(&subjects, 1), STRATEGY_SETTINGS);
    subjects.failed = 1u << OPEN;
    assert_int_equal(final_choice(&subjects, 1), STRATEGY_UNTOUCHED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_shaders_hardly_ever_win),
        cmocka_unit_test(a_true_difference_shows_through_noise),
        cmocka_unit_test(a_few_pairs_prove_nothing),
        cmocka_unit_test(work_counts_by_its_time),
        cmocka_unit_test(the_same_code_is_raced_once),
        cmocka_unit_test(a_winner_must_build_in_time_and_win_again),
        cmocka_unit_test(a_shader_that_the_ordinary_flags_harm_is_left_untouched)};
    context_init(&context, default_allocator());
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    context_destroy(&context);
    return failures;
}
