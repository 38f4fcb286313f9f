#include "tool/check/tune/subjects.h"

#include <stdlib.h>

/* A shader with less of the time than this cannot gain enough to be worth a line. */
static const double LEAST_SHARE = 0.001;

Subjects new_subjects(Context *context) {
    return (Subjects){context, .by_name = hash_table(&context->arena, 64), .repeats = 1};
}

Subject *subject_named(Subjects *subjects, const char *name) {
    Arena *arena = &subjects->context->arena;
    uint32_t hash = 0;
    for (const char *letter = name; *letter; letter++) hash = hash_mix(hash, (unsigned char)*letter);
    HashSlot *slot = hash_first(&subjects->by_name, hash);
    for (; slot->value; slot = hash_next(&subjects->by_name, slot, hash)) {
        Subject *subject = subjects->in_order_found.items[slot->value - 1];
        if (strcmp(subject->name, name) == 0) return subject;
    }
    Subject *subject = NEW_ZEROED(arena, Subject, 1);
    subject->name = memcpy(arena_allocate(arena, strlen(name) + 1), name, strlen(name) + 1);
    subject->choice = STRATEGY_SETTINGS;
    PUSH(arena, subjects->all, subject);
    PUSH(arena, subjects->in_order_found, subject);
    hash_fill(&subjects->by_name, slot, hash, subjects->in_order_found.count);
    return subject;
}

static int compare_costs(const void *a, const void *b) {
    const Subject *first = *(Subject *const *)a, *second = *(Subject *const *)b;
    if (first->seconds != second->seconds) return first->seconds > second->seconds ? -1 : 1;
    return strcmp(first->name, second->name);
}

void rank_subjects(Subjects *subjects) {
    if (subjects->all.count)
        qsort((void *)subjects->all.items, subjects->all.count, sizeof(Subject *), compare_costs);
    FOR_EACH (Subject *, subject, subjects->all) subjects->seconds += subject->own_seconds;
}

/* ---- What to race ---- */

static bool is_worth_racing(const Subjects *subjects, const Subject *subject) {
    return subject->seconds >= LEAST_SHARE * subjects->seconds &&
           subject->rounds[1] * subjects->repeats >= LEAST_PAIRS;
}

/* The plainest strategy that makes the same code. Only that one is raced. */
static uint32_t first_with_code(const Subject *subject, uint32_t strategy) {
    if (!subject->codes[strategy]) return STRATEGY_UNTOUCHED;
    for (uint32_t other = FIRST_PLANNED_STRATEGY; other < STRATEGY_COUNT; other++)
        if (subject->codes[other] == subject->codes[strategy]) return other;
    return strategy;
}

StrategySet enter_subjects(Subjects *subjects, StrategySet strategies) {
    StrategySet all = 0;
    FOR_EACH (Subject *, subject, subjects->all) {
        subject->entered = 0;
        for (uint32_t strategy = STRATEGY_SETTINGS; strategy < STRATEGY_COUNT; strategy++)
            if (has_strategy(strategies & ~subjects->failed, strategy) &&
                !subject->trials[strategy].is_over && first_with_code(subject, strategy) == strategy &&
                is_worth_racing(subjects, subject))
                subject->entered |= 1u << strategy;
        all |= subject->entered;
    }
    return all;
}

/* Do nine tenths of the time that can be raced at all get enough rounds? */
static bool has_enough_rounds(const Subjects *subjects, uint32_t size, uint32_t repeats) {
    enum { ENOUGH_ROUNDS = 24 };
    double raced = 0, starved = 0;
    FOR_EACH (Subject *, subject, subjects->all) {
        if (subject->rounds[1]) raced += subject->seconds;
        if (subject->rounds[1] && subject->rounds[size] * repeats < ENOUGH_ROUNDS)
            starved += subject->seconds;
    }
    return starved <= raced / 10;
}

uint32_t repeats_needed(const Subjects *subjects, uint32_t most) {
    uint32_t repeats = 1;
    while (repeats < most && !has_enough_rounds(subjects, 1, repeats)) repeats++;
    return repeats;
}

uint32_t heat_size(const Subjects *subjects) {
    uint32_t size = LARGEST_HEAT;
    while (size > 1 && !has_enough_rounds(subjects, size, subjects->repeats)) size--;
    return size;
}

void end_trials(Subjects *subjects) {
    FOR_EACH (Subject *, subject, subjects->all)
        for (uint32_t strategy = STRATEGY_SETTINGS; strategy < STRATEGY_COUNT; strategy++) {
            Trial *trial = &subject->trials[strategy];
            if (!has_strategy(subject->entered, strategy)) continue;
            trial->ratio = estimate_ratio(&subjects->context->scratch, trial->pairs);
            trial->is_over = true;
        }
}

/* ---- What to keep ---- */

static bool has_won(const Trial *trial) {
    return trial->builds && is_faster(trial->ratio) &&
           !builds_much_slower(trial->build_seconds / trial->builds,
                               trial->untouched_build_seconds / trial->builds);
}

/* If not, there is nothing to choose, and a shader with no line gets that code anyway. */
static bool has_several_codes(const Subject *subject) {
    for (uint32_t strategy = FIRST_PLANNED_STRATEGY; strategy < STRATEGY_COUNT; strategy++)
        if (subject->codes[strategy] != subject->codes[STRATEGY_SETTINGS]) return true;
    return false;
}

/* What a shader gets if it has no line. */
static const Trial *ordinary_trial(const Subject *subject) {
    return &subject->trials[first_with_code(subject, STRATEGY_SETTINGS)];
}

static bool has_ordinary_failed(const Subjects *subjects, const Subject *subject) {
    return subject->codes[STRATEGY_SETTINGS] &&
           (has_strategy(subjects->failed, STRATEGY_SETTINGS) ||
            has_strategy(subjects->failed, first_with_code(subject, STRATEGY_SETTINGS)));
}

/* A later strategy has to be clearly ahead of a plainer one. */
static uint32_t best_strategy(const Subjects *subjects, const Subject *subject) {
    const double least_lead = 0.98;
    uint32_t best = STRATEGY_SETTINGS;
    for (uint32_t strategy = FIRST_PLANNED_STRATEGY; strategy < STRATEGY_COUNT; strategy++) {
        const Trial *trial = &subject->trials[strategy];
        if (has_strategy(subjects->failed, strategy) || !has_won(trial)) continue;
        if (best == STRATEGY_SETTINGS || trial->ratio.total < least_lead * subject->trials[best].ratio.total)
            best = strategy;
    }
    return best;
}

void choose_candidates(Subjects *subjects) {
    FOR_EACH (Subject *, subject, subjects->all) {
        subject->choice = has_several_codes(subject) ? best_strategy(subjects, subject) : STRATEGY_SETTINGS;
        if (subject->choice == STRATEGY_SETTINGS && has_ordinary_failed(subjects, subject))
            subject->choice = STRATEGY_UNTOUCHED;
    }
}

static void confirm_choice(const Subjects *subjects, Subject *subject) {
    Ratio last = subject->last.ratio = estimate_ratio(&subjects->context->scratch, subject->last.pairs);
    Ratio ordinary = ordinary_trial(subject)->ratio;
    bool is_ordinary_worse = ordinary.is_known && is_slower(ordinary);
    subject->ratio = last.total;
    if (subject->choice == STRATEGY_SETTINGS && is_ordinary_worse && is_slower(last)) {
        subject->choice = STRATEGY_UNTOUCHED;
        subject->ratio = 1;
    } else if (subject->choice >= FIRST_PLANNED_STRATEGY && !is_faster(last)) {
        bool is_left_alone = is_ordinary_worse || has_ordinary_failed(subjects, subject);
        subject->choice = is_left_alone ? STRATEGY_UNTOUCHED : STRATEGY_SETTINGS;
        subject->ratio = is_left_alone || !ordinary.is_known ? 1 : ordinary.total;
        subject->last.ratio.is_known = false;
    }
}

void confirm_choices(Subjects *subjects) {
    FOR_EACH (Subject *, subject, subjects->all) confirm_choice(subjects, subject);
}

const char *why_no_line(const Subjects *subjects, const Subject *subject) {
    if (!subject->can_be_raced) return "its pipelines cannot be raced";
    if (!has_several_codes(subject)) return "all strategies give the same code";
    if (subject->seconds < LEAST_SHARE * subjects->seconds) return "too cheap to race";
    bool was_raced = false, is_measured = false;
    for (uint32_t strategy = STRATEGY_SETTINGS; strategy < STRATEGY_COUNT; strategy++) {
        const Trial *trial = &subject->trials[strategy];
        if (trial->ratio.is_known && is_faster(trial->ratio) && !has_won(trial))
            return "a faster strategy takes too long to build";
        was_raced |= trial->is_over;
        is_measured |= trial->ratio.is_known;
    }
    if (!was_raced && is_worth_racing(subjects, subject)) return "its strategies were ruled out";
    return is_measured ? NULL : "too little like work";
}
