#include "analysis/range/intervals.h"

Interval complement_interval(Interval interval) {
    if (interval.is_empty) return make_interval(0, UINT64_MAX, interval.width);
    if (is_full_interval(interval)) return empty_interval(interval.width);
    return make_interval(interval.last + 1, interval.first - 1, interval.width);
}

Interval offset_interval(Interval interval, uint64_t offset) {
    if (interval.is_empty) return interval;
    return make_interval(interval.first + offset, interval.last + offset, interval.width);
}

static uint64_t position_in(Interval interval, uint64_t bits) {
    return (bits - interval.first) & width_mask(interval.width);
}

bool interval_holds(Interval interval, uint64_t bits) {
    return !interval.is_empty && position_in(interval, bits) <= span_of(interval);
}

bool is_subinterval(Interval inner, Interval outer) {
    if (inner.is_empty || is_full_interval(outer)) return true;
    return interval_holds(outer, inner.first) &&
           span_of(inner) <= span_of(outer) - position_in(outer, inner.first);
}

bool intersect_intervals(Interval a, Interval b, Interval *both) {
    bool starts_in_a = interval_holds(a, b.first), starts_in_b = interval_holds(b, a.first);
    if (is_subinterval(a, b))
        *both = a;
    else if (is_subinterval(b, a))
        *both = b;
    else if (starts_in_a && starts_in_b)
        return false;
    else if (starts_in_a)
        *both = make_interval(b.first, a.last, a.width);
    else
        *both = starts_in_b ? make_interval(a.first, b.last, a.width) : empty_interval(a.width);
    return true;
}

Interval interval_of_relation(Relation relation, uint64_t constant, uint32_t width) {
    /* Each compare that lacks equality is the complement of one that has it. */
    bool is_complement = !(relation & EQUAL);
    if (is_complement) relation ^= ANY_INTEGER_RELATION;
    uint64_t first = constant, last = constant;
    if (relation == (EQUAL | UNSIGNED_LESS)) first = 0;
    if (relation == (EQUAL | SIGNED_LESS)) first = sign_bit(width);
    if (relation == (EQUAL | UNSIGNED_GREATER)) last = UINT64_MAX;
    if (relation == (EQUAL | SIGNED_GREATER)) last = sign_bit(width) - 1;
    Interval interval = make_interval(first, last, width);
    return is_complement ? complement_interval(interval) : interval;
}

Relation relation_of_interval(Interval interval, uint64_t *constant) {
    Interval rest = complement_interval(interval);
    uint64_t sign = sign_bit(interval.width);
    *constant = interval.first;
    if (is_point(interval)) return EQUAL;
    *constant = rest.first;
    if (is_point(rest)) return ANY_INTEGER_RELATION & ~EQUAL;
    if (interval.first == sign) return SIGNED_LESS;
    if (rest.first == sign) return *constant = interval.first, SIGNED_GREATER | EQUAL;
    if (!interval.first) return UNSIGNED_LESS;
    *constant = interval.first;
    return rest.first ? 0 : UNSIGNED_GREATER | EQUAL;
}

static Interval hull_of(const Range *range, bool is_signed) {
    return is_signed ? make_interval((uint64_t)range->signed_min, (uint64_t)range->signed_max, range->width)
                     : make_interval(range->unsigned_min, range->unsigned_max, range->width);
}

Truth test_range(const Range *range, Interval interval) {
    Interval rest = complement_interval(interval);
    Interval as_unsigned = hull_of(range, false), as_signed = hull_of(range, true);
    if (is_subinterval(as_unsigned, interval) || is_subinterval(as_signed, interval)) return IS_TRUE;
    if (is_subinterval(as_unsigned, rest) || is_subinterval(as_signed, rest)) return IS_FALSE;
    if (is_point(rest) && !range_holds(range, rest.first)) return IS_TRUE;
    return is_point(interval) && !range_holds(range, interval.first) ? IS_FALSE : IS_UNKNOWN;
}

Range confine_range(const Range *range, Interval interval) {
    uint32_t width = range->width;
    Range confined = *range;
    for (int is_signed = 0; is_signed < 2; is_signed++) {
        Interval both;
        if (!intersect_intervals(hull_of(&confined, is_signed), interval, &both) || both.is_empty) continue;
        /* A full hull has no ends, so `both` may wrap. */
        int64_t first = sign_extend(both.first, width), last = sign_extend(both.last, width);
        if (is_signed ? first > last : both.first > both.last) continue;
        Range bounds =
            is_signed ? signed_range(first, last, width) : unsigned_range(both.first, both.last, width);
        confined = intersect_ranges(&confined, &bounds);
    }
    return confined;
}

Interval simplest_interval(Interval interval, const Range *range) {
    uint64_t constant;
    if (relation_of_interval(interval, &constant)) return interval;
    for (int is_signed = 0; is_signed < 2; is_signed++) {
        Interval hull = hull_of(range, is_signed), both;
        if (is_full_interval(hull) || !intersect_intervals(hull, interval, &both) || both.is_empty) continue;
        uint64_t lowest = is_signed ? sign_bit(interval.width) : 0;
        if (both.first == hull.first) return make_interval(lowest, both.last, interval.width);
        if (both.last == hull.last) return make_interval(both.first, lowest - 1, interval.width);
    }
    return interval;
}
