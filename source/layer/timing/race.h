/* The layer's side of race_protocol.h. Any thread may write to the answer. */
#ifndef HONE_LAYER_TIMING_RACE_H
#define HONE_LAYER_TIMING_RACE_H

#include "layer/timing/accounts.h"

struct Race {
    char *plan; /* which the strategies' flags and the masks point into */
    Strategy strategies[MAX_STRATEGIES];
    uint32_t strategy_count;
    Map masks; /* the text of each, by the hash of its subject's name */
    bool is_survey, is_whole;
    FILE *answer;
    uint64_t seed, rounds; /* the Timing's lock guards the count */
};

/* One of the pipelines behind a handle: this stage has this strategy. */
typedef struct Label {
    uint32_t stage, strategy;
} Label;

/* Null if it fails, with a line in the log. */
Race *join_race(const Timing *timing, const char *folder);
void leave_race(Race *race);

uint64_t hash_name(const char *name);

/* A bit for each strategy that is to be raced on the subject. */
uint32_t planned_strategies(Race *race, const char *subject);

/* Locked. */
void tell_pipeline(Race *race, const Account *account);
void tell_use(Race *race, Account *account);

/* Locked. Starts a line: `kind` and the three numbers that say whom it is about. */
FILE *tell_about(Race *race, const char *kind, const Account *account, Label label);

#endif
