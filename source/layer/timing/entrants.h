/* The pipelines that stand behind one of the program's, and the order in which they take turns. */
#ifndef HONE_LAYER_TIMING_ENTRANTS_H
#define HONE_LAYER_TIMING_ENTRANTS_H

#include "layer/timing/race.h"

enum { MAX_ENTRANTS = 24 };

typedef struct Entrant {
    VkPipeline handle;
    Label label;
    bool has_run;
} Entrant;

/* In words. */
typedef struct PushRange {
    uint32_t start, end;
} PushRange;

typedef struct TimedPipeline {
    Account *account;
    PushRange push_range;
    uint32_t views;  /* at least as many as it draws to */
    bool is_sampled; /* the tuner wants its single times */

    /* A lone entrant is the program's own pipeline, and has no handle here. Otherwise the first is untouched.
     */
    Entrant entrants[MAX_ENTRANTS];
    uint32_t entrant_count;
    Map rounds; /* the one in progress for each kind of work */
    uint64_t rounds_begun;
} TimedPipeline;

typedef struct Turn {
    uint32_t entrant;
    uint32_t weight; /* 0 if the tuner is not to hear of it */
    uint64_t round;
} Turn;

/* Builds what the plan asks for. `info` is one create-info, whose stages have the account's subjects. */
void enter_race(Timing *timing, TimedPipeline *pipeline, const void *info);
void destroy_entrants(Timing *timing, TimedPipeline *pipeline);

/* Locked. `work` is a hash of all that is known of a command. */
Turn take_turn(Timing *timing, TimedPipeline *pipeline, uint64_t work);

#endif
