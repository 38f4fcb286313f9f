#include "analysis/loop/sums.h"

static Sum *new_sum(Arena *arena, uint32_t width, uint32_t capacity) {
    Sum *sum = arena_allocate(arena, sizeof(Sum) + capacity * sizeof(Term));
    sum->width = width;
    sum->count = 0;
    return sum;
}

/* Terms must come in order. */
static void append_term(Sum *sum, const Term *term, uint64_t coefficient) {
    coefficient &= width_mask(sum->width);
    if (!coefficient) return;
    sum->terms[sum->count] = *term;
    sum->terms[sum->count++].coefficient = coefficient;
}

const Sum *term_sum(Arena *arena, uint32_t width, const Term *term) {
    Sum *sum = new_sum(arena, width, 1);
    append_term(sum, term, term->coefficient);
    return sum;
}

const Sum *constant_sum(Arena *arena, uint32_t width, uint64_t bits) {
    return term_sum(arena, width, &(Term){.coefficient = bits});
}

const Sum *symbol_sum(Arena *arena, uint32_t width, Symbol symbol) {
    return term_sum(arena, width, &(Term){1, 1, {symbol}});
}

static int compare_factors(const Term *a, const Term *b) {
    if (a->degree != b->degree) return a->degree < b->degree ? -1 : 1;
    for (uint32_t i = 0; i < a->degree; i++)
        if (a->factors[i] != b->factors[i]) return a->factors[i] < b->factors[i] ? -1 : 1;
    return 0;
}

const Sum *add_multiple(Arena *arena, const Sum *a, const Sum *b, uint64_t factor) {
    if (!a || !b || a->width != b->width) return NULL;
    if (!b->count) return a;
    Sum *sum = new_sum(arena, a->width, a->count + b->count);
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count ? 1 : j == b->count ? -1 : compare_factors(&a->terms[i], &b->terms[j]);
        const Term *term = order <= 0 ? &a->terms[i] : &b->terms[j];
        uint64_t coefficient = order <= 0 ? a->terms[i++].coefficient : 0;
        if (order >= 0) coefficient += factor * b->terms[j++].coefficient;
        append_term(sum, term, coefficient);
    }
    return sum->count <= MAX_TERMS ? sum : NULL;
}

const Sum *scale_sum(Arena *arena, const Sum *sum, uint64_t factor) {
    if (!sum) return NULL;
    Sum *scaled = new_sum(arena, sum->width, sum->count);
    FOR_EACH_TERM (term, sum) append_term(scaled, term, term->coefficient * factor);
    return scaled;
}

const Sum *offset_sum(Arena *arena, const Sum *sum, uint64_t offset) {
    return sum ? add_sums(arena, sum, constant_sum(arena, sum->width, offset)) : NULL;
}

static void remove_factor(Term *term, uint32_t position) {
    for (term->degree--; position < term->degree; position++)
        term->factors[position] = term->factors[position + 1];
}

/* Keeps the form normal: no term has two factors of one loop, because k k is k + 2 k(k - 1)/2. */
static const Sum *multiply_term(Arena *arena, uint32_t width, Term term, Symbol symbol) {
    uint32_t place = 0;
    for (uint32_t i = 0; i < term.degree; i++) {
        Symbol factor = term.factors[i];
        place += factor < symbol;
        if (symbol_kind(factor) == SYMBOL_VALUE || symbol_kind(symbol) == SYMBOL_VALUE ||
            symbol_index(factor) != symbol_index(symbol))
            continue;
        if (symbol_kind(factor) == SYMBOL_TRIANGLE || symbol_kind(symbol) == SYMBOL_TRIANGLE) return NULL;
        const Sum *linear = term_sum(arena, width, &term);
        term.factors[i] = make_symbol(SYMBOL_TRIANGLE, symbol_index(symbol));
        return add_multiple(arena, linear, term_sum(arena, width, &term), 2);
    }
    if (term.degree == MAX_FACTORS) return NULL;
    for (uint32_t i = term.degree++; i > place; i--) term.factors[i] = term.factors[i - 1];
    term.factors[place] = symbol;
    return term_sum(arena, width, &term);
}

static const Sum *multiply_by_symbol(Arena *arena, const Sum *sum, Symbol symbol) {
    if (!sum) return NULL;
    const Sum *product = constant_sum(arena, sum->width, 0);
    FOR_EACH_TERM (term, sum)
        product = add_sums(arena, product, multiply_term(arena, sum->width, *term, symbol));
    return product;
}

const Sum *multiply_sums(Arena *arena, const Sum *a, const Sum *b) {
    uint64_t bits;
    if (is_constant_sum(b, &bits)) return scale_sum(arena, a, bits);
    if (is_constant_sum(a, &bits)) return scale_sum(arena, b, bits);
    if (!a || !b || a->count * b->count > MAX_TERMS) return NULL;
    const Sum *product = constant_sum(arena, a->width, 0);
    FOR_EACH_TERM (term, b) {
        const Sum *part = a;
        for (uint32_t i = 0; i < term->degree; i++) part = multiply_by_symbol(arena, part, term->factors[i]);
        product = add_multiple(arena, product, part, term->coefficient);
    }
    return product;
}

void divide_sum(Arena *arena, const Sum *sum, Symbol symbol, const Sum **cofactor, const Sum **rest) {
    *cofactor = *rest = NULL;
    if (!sum) return;
    /* Taking one factor out of some terms leaves them in order. */
    Sum *with = new_sum(arena, sum->width, sum->count), *without = new_sum(arena, sum->width, sum->count);
    FOR_EACH_TERM (term, sum) {
        Term quotient = *term;
        uint32_t position = 0;
        while (position < term->degree && term->factors[position] != symbol) position++;
        if (position < term->degree) remove_factor(&quotient, position);
        append_term(position < term->degree ? with : without, &quotient, term->coefficient);
    }
    *cofactor = with;
    *rest = without;
}

bool is_constant_sum(const Sum *sum, uint64_t *bits) {
    if (!sum || sum->count > 1 || (sum->count && sum->terms[0].degree)) return false;
    *bits = sum->count ? sum->terms[0].coefficient : 0;
    return true;
}

bool is_same_sum(const Sum *a, const Sum *b) {
    if (!a || !b || a->width != b->width || a->count != b->count) return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->terms[i].coefficient != b->terms[i].coefficient || compare_factors(&a->terms[i], &b->terms[i]))
            return false;
    return true;
}

Symbol sole_symbol(const Sum *sum) {
    bool is_sole = sum && sum->count == 1 && sum->terms[0].degree == 1 && sum->terms[0].coefficient == 1;
    return is_sole ? sum->terms[0].factors[0] : 0;
}
