/* Runs of integers that may wrap round. Every compare of a value with a constant asks whether the value is in
 * one, whichever its order and whichever side the constant is on. */
#ifndef HONE_ANALYSIS_RANGE_INTERVALS_H
#define HONE_ANALYSIS_RANGE_INTERVALS_H

#include "analysis/range/ranges.h"

/* From `first` upwards to `last`, inclusive. */
typedef struct Interval {
    uint64_t first, last;
    uint32_t width;
    bool is_empty;
} Interval;

typedef enum Truth { IS_FALSE, IS_TRUE, IS_UNKNOWN } Truth;

static inline Interval make_interval(uint64_t first, uint64_t last, uint32_t width) {
    return (Interval){first & width_mask(width), last & width_mask(width), width, false};
}

static inline Interval empty_interval(uint32_t width) { return (Interval){0, 0, width, true}; }

/* One less than its size. */
static inline uint64_t span_of(Interval interval) {
    return (interval.last - interval.first) & width_mask(interval.width);
}

static inline bool is_full_interval(Interval interval) {
    return span_of(interval) == width_mask(interval.width);
}
static inline bool is_point(Interval interval) { return !interval.is_empty && !span_of(interval); }

Interval complement_interval(Interval interval);
Interval offset_interval(Interval interval, uint64_t offset);
bool interval_holds(Interval interval, uint64_t bits);
bool is_subinterval(Interval inner, Interval outer);
/* False if what they share is two runs. */
bool intersect_intervals(Interval a, Interval b, Interval *both);

/* The values that stand to a constant in a relation that one integer compare tests. */
Interval interval_of_relation(Relation relation, uint64_t constant, uint32_t width);
/* The reverse, for an interval that is neither empty nor full. 0 if no single compare tests it. */
Relation relation_of_interval(Interval interval, uint64_t *constant);

/* Is a value of this range in the interval? */
Truth test_range(const Range *range, Interval interval);
/* Narrows a range by knowing that the value is in the interval. */
Range confine_range(const Range *range, Interval interval);
/* An interval that one compare tests and that agrees with this one within the range; failing that, this one.
 */
Interval simplest_interval(Interval interval, const Range *range);

#endif
