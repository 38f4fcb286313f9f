#include "tool/check/tune/results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { HASH_DIGITS = 16, MOST_ROWS = 20 };

static const char *constants_of(const Subject *subject) {
    const char *colon = strchr(subject->name, ':');
    return colon ? colon + 1 : "-";
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Subject *const *)a)->name, (*(Subject *const *)b)->name);
}

/* No line has a figure, so that tuning again changes only the lines whose strategies change. */
Text spell_profile(const Subjects *subjects, const char *user_flags, StrategySet allowed) {
    Arena *arena = &subjects->context->arena;
    Text text = new_text(arena);
    append_text(&text, "spirv-hone profile 1\ndevice ");
    append_escaped(&text, subjects->device, ESCAPE_TERMINAL);
    append_text(&text, "\n# Tuned beside these flags: ");
    append_escaped(&text, user_flags, ESCAPE_TERMINAL);
    append_text(&text, "\n");

    size_t size = subjects->all.count * sizeof(Subject *);
    Subject **sorted = memcpy(arena_allocate(arena, size), (const void *)subjects->all.items, size);
    qsort((void *)sorted, subjects->all.count, sizeof(Subject *), compare_names);
    for (uint32_t i = 0; i < subjects->all.count; i++) {
        uint32_t choice = has_strategy(allowed, sorted[i]->choice) ? sorted[i]->choice : STRATEGY_UNTOUCHED;
        const Strategy *strategy = &STRATEGIES[choice];
        if (choice == STRATEGY_SETTINGS) continue;
        append_text(&text, "%.*s %s %s%s%s\n", HASH_DIGITS, sorted[i]->name, constants_of(sorted[i]),
                    strategy->treatment, *strategy->flags ? " " : "", strategy->flags);
    }
    return text;
}

static void print_row(const Subjects *subjects, const Subject *subject) {
    Ratio last = subject->last.ratio;
    char noise[32] = "";
    if (last.is_known && subject->choice != STRATEGY_UNTOUCHED)
        (void)snprintf(noise, sizeof noise, "%.2f to %.2f", last.low, last.high);
    printf("%.*s %8" PRIu64 " %11.3f %11.3f %6.2f  %-14s %-15s %s", HASH_DIGITS, subject->name, subject->uses,
           1e3 * subject->seconds, 1e3 * subject->seconds * subject->ratio, subject->ratio, noise,
           STRATEGIES[subject->choice].name, constants_of(subject));
    const char *reason = subject->choice == STRATEGY_SETTINGS ? why_no_line(subjects, subject) : NULL;
    if (reason) printf("  (%s)", reason);
    printf("\n");
}

void print_table(const Subjects *subjects) {
    printf("%-*s %8s %11s %11s %6s  %-14s %-15s %s\n", HASH_DIGITS, "shader", "uses", "before ms", "after ms",
           "ratio", "noise", "strategy", "constants");
    uint32_t rows = 0, lines = 0;
    double after = subjects->seconds;
    FOR_EACH (Subject *, subject, subjects->all) {
        if (subject->uses && rows++ < MOST_ROWS) print_row(subjects, subject);
        lines += subject->choice != STRATEGY_SETTINGS;
        after -= subject->own_seconds * (1 - subject->ratio);
    }
    if (rows > MOST_ROWS) printf("and %u cheaper shaders\n", rows - MOST_ROWS);
    printf("total: %.3f ms before, %.3f ms after, ratio %.3f; the profile has %u line%s\n",
           1e3 * subjects->seconds, 1e3 * after, after / subjects->seconds, lines, lines == 1 ? "" : "s");
}
