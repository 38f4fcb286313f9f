/* The bounds of sums. A sum is bounded as a true integer, and only then reduced to its width. */
#include "analysis/loop/trip_count.h"

uint64_t last_iteration_at(const Module *module, const Loop *loop, BlockId block) {
    if (!loop->trips) return NO_BOUND;
    uint64_t most = loop->trips->bounds.most;
    bool is_past = loop->trips->past_bound && dominates(module, loop->trips->past_bound, block);
    return is_past && most ? most - 1 : most;
}

static Range range_of_value_symbol(Evolution *evolution, Symbol symbol, Viewpoint viewpoint) {
    return range_in_block(evolution->conditions, viewpoint.block, value_of_symbol(evolution, symbol));
}

static Span span_of_symbol(Evolution *evolution, Symbol symbol, Viewpoint viewpoint) {
    if (symbol_kind(symbol) == SYMBOL_VALUE) {
        Range range = range_of_value_symbol(evolution, symbol, viewpoint);
        if ((uint64_t)range.signed_max - (uint64_t)range.signed_min <=
            range.unsigned_max - range.unsigned_min)
            return make_span(range.signed_min, range.signed_max);
        return make_span(saturate(range.unsigned_min), saturate(range.unsigned_max));
    }
    const Loop *loop = loop_of_symbol(evolution, symbol);
    int64_t first = loop == viewpoint.loop ? saturate(viewpoint.first_iteration) : 0;
    int64_t last = saturate(last_iteration_at(evolution->module, loop, viewpoint.block));
    Span iterations = make_span(first < last ? first : last, last);
    if (symbol_kind(symbol) == SYMBOL_ITERATION) return iterations;
    Span twice = span_of_product(last, last - 1);
    return is_bounded(twice) ? make_span(0, twice.high / 2) : twice;
}

Span span_of_term(Evolution *evolution, const Term *term, uint32_t width, Viewpoint viewpoint) {
    Span span = point_span(sign_extend(term->coefficient, width));
    for (uint32_t i = 0; i < term->degree; i++)
        span = multiply_spans(span, span_of_symbol(evolution, term->factors[i], viewpoint));
    return span;
}

Range range_of_sum(Evolution *evolution, const Sum *sum, Viewpoint viewpoint) {
    uint32_t width = sum->width;
    uint64_t mask = width_mask(width), bits;
    if (is_constant_sum(sum, &bits)) return constant_range(bits, width);
    if (symbol_kind(sole_symbol(sum)) == SYMBOL_VALUE)
        return range_of_value_symbol(evolution, sole_symbol(sum), viewpoint);
    Span span = point_span(0);
    FOR_EACH_TERM (term, sum) span = add_spans(span, span_of_term(evolution, term, width, viewpoint));

    if (!is_bounded(span) || (uint64_t)(span.high - span.low) > mask) return full_range(width);
    Range range = full_range(width);
    return confine_range(&range, make_interval((uint64_t)span.low, (uint64_t)span.high, width));
}

Relation relate_sums(Evolution *evolution, const Sum *left, const Sum *right, Viewpoint viewpoint) {
    if (!left || !right) return ANY_INTEGER_RELATION;
    if (is_same_sum(left, right)) return EQUAL;
    Symbol a = sole_symbol(left), b = sole_symbol(right);
    if (symbol_kind(a) == SYMBOL_VALUE && symbol_kind(b) == SYMBOL_VALUE) {
        Comparison comparison = {value_of_symbol(evolution, a), value_of_symbol(evolution, b), EQUAL,
                                 ANY_INTEGER_RELATION};
        return outcomes_in_block(evolution->conditions, viewpoint.block, &comparison);
    }
    Range left_range = range_of_sum(evolution, left, viewpoint),
          right_range = range_of_sum(evolution, right, viewpoint);
    Relation outcomes = relate_ranges(&left_range, &right_range);
    /* What the two have in common cancels, however little is known of it. */
    const Sum *difference = outcomes & EQUAL ? subtract_sums(evolution->arena, left, right) : NULL;
    if (!difference || difference->count >= left->count + right->count) return outcomes;
    Range range = range_of_sum(evolution, difference, viewpoint);
    return range_holds(&range, 0) ? outcomes : outcomes & ~(Relation)EQUAL;
}

Truth compare_sums(Evolution *evolution, Opcode compare, const Sum *left, const Sum *right,
                   Viewpoint viewpoint) {
    return truth_given(&(Comparison){.relation = relation_tested_by(compare)},
                       relate_sums(evolution, left, right, viewpoint));
}
