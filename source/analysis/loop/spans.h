/* Spans of true integers, which do not wrap. What grows too large for them is unbounded. */
#ifndef HONE_ANALYSIS_LOOP_SPANS_H
#define HONE_ANALYSIS_LOOP_SPANS_H

#include "support/bits.h"

typedef struct Span {
    int64_t low, high;
} Span;

/* Small enough that two ends can be added. */
#define SPAN_LIMIT (INT64_C(1) << 61)

static inline bool is_bounded(Span a) { return a.high < SPAN_LIMIT; }

static inline Span make_span(int64_t low, int64_t high) {
    if (low <= -SPAN_LIMIT || high >= SPAN_LIMIT) return (Span){-SPAN_LIMIT, SPAN_LIMIT};
    return (Span){low, high};
}

static inline Span point_span(int64_t value) { return make_span(value, value); }
static inline Span unbounded_span(void) { return point_span(SPAN_LIMIT); }
static inline int64_t saturate(uint64_t value) { return value < SPAN_LIMIT ? (int64_t)value : SPAN_LIMIT; }

static inline Span unite_spans(Span a, Span b) {
    return (Span){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline Span add_spans(Span a, Span b) {
    return is_bounded(a) && is_bounded(b) ? make_span(a.low + b.low, a.high + b.high) : unbounded_span();
}

static inline Span span_of_product(int64_t a, int64_t b) {
    bool fits = bit_length(magnitude_of(a)) + bit_length(magnitude_of(b)) < 64;
    return !a || !b ? point_span(0) : fits ? point_span(a * b) : unbounded_span();
}

static inline Span scale_span(Span a, int64_t factor) {
    return unite_spans(span_of_product(a.low, factor), span_of_product(a.high, factor));
}

static inline Span multiply_spans(Span a, Span b) {
    return unite_spans(scale_span(a, b.low), scale_span(a, b.high));
}

#endif
