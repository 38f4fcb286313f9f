/* What is known of each shader with its constants, and what follows from that. */
#ifndef HONE_TOOL_CHECK_TUNE_SUBJECTS_H
#define HONE_TOOL_CHECK_TUNE_SUBJECTS_H

#include "support/context.h"
#include "support/hash_table.h"
#include "tool/check/tune/statistics.h"
#include "tool/check/tune/strategies.h"

/* The most strategies in one run. More would share the work too thinly, and lose more to one failure. */
enum { LARGEST_HEAT = 4 };

typedef struct Trial {
    Pairs pairs;
    Ratio ratio;
    double build_seconds, untouched_build_seconds;
    uint32_t builds;
    bool is_over;
} Trial;

typedef struct Subject {
    const char *name; /* as in tool/common/race_protocol.h */

    /* From the survey. */
    bool can_be_raced;
    uint64_t uses;
    double seconds;                    /* of its pipelines */
    double own_seconds;                /* with those of each pipeline parted among its shaders */
    uint64_t codes[STRATEGY_COUNT];    /* 0 where it is that of the untouched shader */
    uint32_t rounds[LARGEST_HEAT + 1]; /* of like work in one run, by the number of strategies in it */

    StrategySet entered; /* in the current run */
    Trial trials[STRATEGY_COUNT];
    Trial last; /* in the run of the whole profile */

    uint32_t choice; /* STRATEGY_SETTINGS stands for no line */
    double ratio;    /* to be expected of that */
} Subject;

typedef struct Subjects {
    Context *context;
    VECTOR(Subject *) all; /* after the survey, the costliest first */
    HashTable by_name;
    VECTOR(Subject *) in_order_found;
    const char *device;
    bool is_layer_idle;
    double seconds;
    uint32_t repeats; /* of each run after the survey */
    StrategySet failed;
} Subjects;

Subjects new_subjects(Context *context);

/* Adds one if the name is new. */
Subject *subject_named(Subjects *subjects, const char *name);
void rank_subjects(Subjects *subjects);

/* Enters each subject for those of the strategies whose code has not had its trial. Gives all that are
 * entered. */
StrategySet enter_subjects(Subjects *subjects, StrategySet strategies);

/* How often a run must be made to give enough rounds where the time goes, and then how many strategies can
 * share it. Each is at least 1. */
uint32_t repeats_needed(const Subjects *subjects, uint32_t most);
uint32_t heat_size(const Subjects *subjects);

/* Ends the trials for which subjects are entered. */
void end_trials(Subjects *subjects);

/* Sets each choice from the trials. */
void choose_candidates(Subjects *subjects);

/* Takes back each choice that the last run does not bear out. */
void confirm_choices(Subjects *subjects);

/* Why a subject has no line. Null if it is just that no strategy won. */
const char *why_no_line(const Subjects *subjects, const Subject *subject);

#endif
