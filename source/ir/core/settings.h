/* What the user has asked of a run, as far as passes need to know. Zero is the default throughout. */
#ifndef HONE_IR_CORE_SETTINGS_H
#define HONE_IR_CORE_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum FloatMode {
    FLOAT_DEFAULT, /* exact, apart from the sign of zero, NaN and infinity */
    FLOAT_STRICT,  /* exact */
    FLOAT_FAST     /* may also reassociate and use inexact reciprocals */
} FloatMode;

typedef enum Goal {
    GOAL_SPEED,
    GOAL_SIZE,
    GOAL_LEGALITY /* HLSL legalization: whatever frees resources from variables pays */
} Goal;

typedef enum LoopHints { LOOP_HINTS_KEEP, LOOP_HINTS_DROP, LOOP_HINTS_UNROLL, LOOP_HINTS_ROLL } LoopHints;

/* The shapes that fragile drivers and translators break on. */
enum {
    AVOID_WRAPPERS = 1 << 0, /* one-case switches, and loops that run once */
    AVOID_UNDEF = 1 << 1,
    AVOID_STRUCT_PHIS = 1 << 2,
    AVOID_MIXED_SIGNS = 1 << 3,
    AVOID_UNREACHABLE_IN_LOOPS = 1 << 4
};

enum { DEFAULT_MAX_ID_BOUND = 0x3fffff, MAX_PASSES = 192 };

typedef struct PassObserver PassObserver;
typedef struct RemarkLog RemarkLog;
typedef struct Thresholds Thresholds;

typedef struct Settings {
    FloatMode float_mode;
    Goal goal;
    uint32_t avoided_shapes;
    bool preserve_bindings, preserve_interface, preserve_spec_constants;
    bool assume_loops_end;
    bool is_for_driver; /* no translator will read the output */
    LoopHints loop_hints;
    bool has_unroll_limit;
    uint32_t unroll_limit;
    bool verify_after_each_pass;
    bool assume_bound_descriptors; /* see can_speculate_at_safe_index() */
    bool is_reference_mode;        /* takes no shortcuts: see dirty.h */
    bool limits_passes;
    uint32_t pass_limit;                       /* if so, how many may run */
    uint32_t disabled_passes[MAX_PASSES / 32]; /* a bit for each row of the pass table */
    uint32_t max_id_bound;                     /* 0 stands for DEFAULT_MAX_ID_BOUND */
    const Thresholds *thresholds;              /* null for the defaults of analysis/cost.h */
    RemarkLog *remarks;                        /* null when nobody reads them */
    PassObserver *observer;                    /* null when nobody watches */
} Settings;

#endif
