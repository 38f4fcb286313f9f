/* `tune`: finds the best strategy for each shader of a running program, and writes a profile.
 *
 *     survey   The program runs untouched. It shows where the time goes, and which strategies differ.
 *     heats    A few strategies at a time take turns with the untouched shaders.
 *     last     The whole profile takes turns with them. The best of ten noisy figures is too good,
 *              so a winner has to win again, and only this run's figures are reported.
 */
#include "tool/check/commands.h"
#include "tool/check/tune/answers.h"
#include "tool/check/tune/launch.h"
#include "tool/check/tune/results.h"
#include "tool/common/platform.h"

#include <errno.h>
#include <libgen.h>
#include <math.h>
#include <spirv-hone/hone.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const StrategySet ALL_STRATEGIES = (1u << STRATEGY_COUNT) - 1;

typedef struct Tuner {
    Context *context;
    const Options *options;
    const char *user_flags, *folder;
    Subjects subjects;
    double limit; /* in seconds, or 0 */
    uint32_t runs;
} Tuner;

static void save(Context *context, const char *path, const Text *text) {
    if (!write_file(path, text_string(text), text->bytes.count))
        fail(context, FAILURE_INVALID, "%s: cannot write it: %s", path, strerror(errno));
}

static Text begin_plan(const Tuner *tuner) {
    Text plan = new_text(&tuner->context->arena);
    append_strategies(&plan, tuner->user_flags);
    return plan;
}

/* The answers of a run that fails are not read. */
static Ending run_once(Tuner *tuner, RunKind kind, const char *purpose) {
    (void)fprintf(stderr, "run %u: %s ...", ++tuner->runs, purpose);
    Ending ending = launch(tuner->context, tuner->options->program, tuner->limit);
    if (*ending.failure) {
        (void)fprintf(stderr, " the command %s\n", ending.failure);
        echo_output(tuner->context, "");
    } else {
        (void)fprintf(stderr, " %.1f s\n", ending.seconds);
        read_answers(&tuner->subjects, tuner->folder, kind);
    }
    return ending;
}

static bool run_plan(Tuner *tuner, const Text *plan, RunKind kind, const char *purpose) {
    save(tuner->context, temporary_path(tuner->context, "plan"), plan);
    for (uint32_t i = 0; i < tuner->subjects.repeats; i++)
        if (*run_once(tuner, kind, purpose).failure) return false;
    return true;
}

static const char *describe(const Tuner *tuner, const char *opening, StrategySet strategies) {
    Text text = new_text(&tuner->context->arena);
    append_text(&text, "%s", opening);
    append_strategy_names(&text, strategies);
    return text_string(&text);
}

static void rule_out(Tuner *tuner, StrategySet strategies) {
    tuner->subjects.failed |= strategies;
    (void)fprintf(stderr, "%s\n", describe(tuner, "ruled out: ", strategies));
}

/* ---- The survey ---- */

static void survey(Tuner *tuner) {
    enum { SPARE_SECONDS = 60, SLOWDOWN = 10, MOST_REPEATS = 8, REPEATS_SECONDS = 30 };
    Context *context = tuner->context;
    const char *name = tuner->options->program[0];
    Text plan = begin_plan(tuner);
    append_text(&plan, "survey\n");
    save(context, temporary_path(context, "plan"), &plan);
    unsetenv("SPIRV_HONE_PROFILE");
    Ending ending = run_once(tuner, RUN_SURVEY, "timing the untouched shaders");
    if (*ending.failure) fail(context, FAILURE_INVALID, "%s fails even with its shaders untouched", name);
    echo_output(context, "spirv-hone: ");
    if (!tuner->subjects.device)
        fail(context, FAILURE_INVALID,
             "%s made no Vulkan device under the layer; does it pass its environment on, and is it built "
             "for the same processor?",
             name);
    if (tuner->subjects.is_layer_idle)
        fail(context, FAILURE_INVALID, "the layer refuses one of its settings, and its log says which");
    rank_subjects(&tuner->subjects);
    if (!tuner->options->timeout) tuner->limit = ceil(SPARE_SECONDS + SLOWDOWN * ending.seconds);

    uint32_t most_repeats = (uint32_t)fmin(MOST_REPEATS, REPEATS_SECONDS / fmax(ending.seconds, 1));
    tuner->subjects.repeats =
        tuner->options->rounds ? tuner->options->rounds : repeats_needed(&tuner->subjects, most_repeats);
}

/* ---- The heats ---- */

static StrategySet first_strategies(StrategySet set, uint32_t count) {
    StrategySet rest = set;
    while (count--) rest &= rest - 1;
    return set & ~rest;
}

static bool run_heat(Tuner *tuner, StrategySet strategies) {
    Subjects *subjects = &tuner->subjects;
    enter_subjects(subjects, strategies);
    Text plan = begin_plan(tuner);
    FOR_EACH (Subject *, subject, subjects->all)
        if (subject->entered) append_text(&plan, "race %s %u\n", subject->name, subject->entered);
    if (!run_plan(tuner, &plan, RUN_HEAT, describe(tuner, "racing ", strategies))) return false;
    end_trials(subjects);
    return true;
}

/* The strategies of a heat that fails each get one of their own. */
static void run_heats(Tuner *tuner) {
    uint32_t size = heat_size(&tuner->subjects);
    StrategySet suspects = 0;
    for (StrategySet left; (left = enter_subjects(&tuner->subjects, ALL_STRATEGIES));) {
        StrategySet heat =
            left & suspects ? first_strategies(left & suspects, 1) : first_strategies(left, size);
        if (run_heat(tuner, heat)) continue;
        if (heat == first_strategies(heat, 1)) rule_out(tuner, heat);
        suspects |= heat;
    }
}

/* ---- The last run ---- */

static bool run_profile(Tuner *tuner, StrategySet allowed, const char *purpose) {
    Context *context = tuner->context;
    const char *path = temporary_path(context, "profile");
    Text profile = spell_profile(&tuner->subjects, tuner->user_flags, allowed),
         plan = new_text(&context->arena);
    save(context, path, &profile);
    setenv("SPIRV_HONE_PROFILE", path, true);
    append_text(&plan, "whole\n");
    FOR_EACH (Subject *, subject, tuner->subjects.all) subject->last.pairs.count = 0;
    return run_plan(tuner, &plan, RUN_WHOLE, purpose);
}

/* It may fail where no heat did, since shaders that were not raced now get the ordinary flags. */
static void run_last(Tuner *tuner) {
    Subjects *subjects = &tuner->subjects;
    uint32_t blameless_failures = 0; /* one may be chance */
    choose_candidates(subjects);
    while (!run_profile(tuner, ALL_STRATEGIES, "checking the whole profile")) {
        StrategySet chosen = 0, failed_before = subjects->failed;
        FOR_EACH (Subject *, subject, subjects->all) chosen |= 1u << subject->choice;
        for (uint32_t strategy = STRATEGY_SETTINGS; strategy < STRATEGY_COUNT; strategy++)
            if (has_strategy(chosen, strategy) &&
                !run_profile(tuner, 1u << strategy, describe(tuner, "checking only ", 1u << strategy)))
                rule_out(tuner, 1u << strategy);
        if (subjects->failed == failed_before && blameless_failures++)
            fail(tuner->context, FAILURE_INVALID,
                 "%s fails under the whole profile, and no one strategy is to blame",
                 tuner->options->program[0]);
        choose_candidates(subjects);
    }
    confirm_choices(subjects);
}

/* ---- The command ---- */

static void check_is_profile(Context *context, const char *path) {
    enum { LARGEST_PROFILE = 256 << 20 };
    Bytes old = {0};
    if (!read_file(path, LARGEST_PROFILE, &old))
        fail(context, FAILURE_INVALID, "%s: cannot read it: %s", path, strerror(errno));
    hone_optimizer *reader = hone_create();
    char cause[512] = "out of memory";
    bool is_profile = !old.size || (reader && hone_set_profile(reader, path, old.data, old.size) == HONE_OK);
    if (reader) (void)snprintf(cause, sizeof cause, "%s", hone_message(reader));
    hone_destroy(reader);
    free(old.data);
    if (!is_profile) fail(context, FAILURE_INVALID, "%s; -o replaces only a profile", cause);
}

/* Before the runs, which may take long. */
static void check_output(Context *context, const char *path) {
    if (strcmp(path, "-") == 0)
        fail(context, FAILURE_INVALID, "-o needs a file: the standard output has the table");
    if (is_folder(path)) fail(context, FAILURE_INVALID, "%s: it is a folder", path);
    char *copy = memcpy(arena_allocate(&context->arena, strlen(path) + 1), path, strlen(path) + 1);
    if (access(path, F_OK) == 0 ? access(path, W_OK) : access(dirname(copy), W_OK))
        fail(context, FAILURE_INVALID, "%s: cannot write it: %s", path, strerror(errno));
    if (would_replace(path)) check_is_profile(context, path);
}

ExitStatus tune_command(Context *context, const Options *options, Jobs jobs) {
    (void)jobs;
    const char *flags = getenv("SPIRV_HONE_FLAGS");
    Tuner tuner = {context, options, flags && *flags ? flags : "-O", .subjects = new_subjects(context),
                   .limit = options->timeout};
    check_output(context, options->output);
    tuner.folder = prepare_launches(context);
    survey(&tuner);
    if (!tuner.subjects.all.count || tuner.subjects.seconds <= 0) {
        (void)fprintf(stderr,
                      "nothing to tune: no pipeline was timed more than once, so no profile is written\n");
        return EXIT_NOTHING_DONE;
    }
    run_heats(&tuner);
    run_last(&tuner);

    Text profile = spell_profile(&tuner.subjects, tuner.user_flags, ALL_STRATEGIES);
    bool is_saved = write_file(options->output, text_string(&profile), profile.bytes.count);
    const char *cause = strerror(errno);
    print_table(&tuner.subjects);
    if (is_saved) return EXIT_FINE;
    printf("\n%s", text_string(&profile));
    fail(context, FAILURE_INVALID, "%s: cannot write it: %s; the profile follows the table", options->output,
         cause);
}
