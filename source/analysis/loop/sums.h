/* Polynomials over integers that wrap: the normal form of scalar evolution.
 *
 *     x + 2x + y - 3y + 4 - 1    is    3 + 3x - 2y
 *
 * A recurrence is a polynomial too. With k the number of times that its loop has gone round,
 *
 *     {a, +, b}    is    a + b k          {a, +, b, +, c}    is    a + b k + c k(k - 1)/2
 *
 * so adding polynomials is all it takes to gather like terms, to fold the recurrences of one loop, to drop
 * a zero step and to nest recurrences. A null Sum is one that cannot be computed: every function here takes
 * one, and gives one where the result would be too large.
 */
#ifndef HONE_ANALYSIS_LOOP_SUMS_H
#define HONE_ANALYSIS_LOOP_SUMS_H

#include "support/arena.h"
#include "support/bits.h"

/* A value that is not known, or a loop's k, or its k(k - 1)/2. The index is the caller's. */
typedef uint32_t Symbol;
typedef enum SymbolKind { SYMBOL_VALUE = 1, SYMBOL_ITERATION, SYMBOL_TRIANGLE } SymbolKind;

static inline Symbol make_symbol(SymbolKind kind, uint32_t index) { return index << 2 | (uint32_t)kind; }
static inline SymbolKind symbol_kind(Symbol symbol) { return (SymbolKind)(symbol & 3); }
static inline uint32_t symbol_index(Symbol symbol) { return symbol >> 2; }

enum { MAX_FACTORS = 3, MAX_TERMS = 12 };

typedef struct Term {
    uint64_t coefficient; /* never 0 */
    uint32_t degree;
    Symbol factors[MAX_FACTORS]; /* ascending */
} Term;

typedef struct Sum {
    uint32_t width, count;
    Term terms[]; /* by degree, then by factors */
} Sum;

#define FOR_EACH_TERM(term, sum)                                                                             \
    for (const Term *(term) = (sum)->terms; (term) < (sum)->terms + (sum)->count; (term)++)

const Sum *constant_sum(Arena *arena, uint32_t width, uint64_t bits);
const Sum *symbol_sum(Arena *arena, uint32_t width, Symbol symbol);
const Sum *term_sum(Arena *arena, uint32_t width, const Term *term);

/* a + factor * b */
const Sum *add_multiple(Arena *arena, const Sum *a, const Sum *b, uint64_t factor);
const Sum *scale_sum(Arena *arena, const Sum *sum, uint64_t factor);
const Sum *offset_sum(Arena *arena, const Sum *sum, uint64_t offset);
const Sum *multiply_sums(Arena *arena, const Sum *a, const Sum *b);

static inline const Sum *add_sums(Arena *arena, const Sum *a, const Sum *b) {
    return add_multiple(arena, a, b, 1);
}

static inline const Sum *subtract_sums(Arena *arena, const Sum *a, const Sum *b) {
    return add_multiple(arena, a, b, UINT64_MAX);
}

/* Writes a sum as `rest + symbol * cofactor`, where `rest` lacks the symbol. */
void divide_sum(Arena *arena, const Sum *sum, Symbol symbol, const Sum **cofactor, const Sum **rest);

/* These are false, or 0, for a sum that cannot be computed. */
bool is_constant_sum(const Sum *sum, uint64_t *bits);
bool is_same_sum(const Sum *a, const Sum *b);
Symbol sole_symbol(const Sum *sum);
/* Does it mention the iteration of any loop? */
static inline bool has_iteration(const Sum *sum) {
    FOR_EACH_TERM (term, sum)
        for (uint32_t i = 0; i < term->degree; i++)
            if (symbol_kind(term->factors[i]) != SYMBOL_VALUE) return true;
    return false;
}

static inline bool is_zero_sum(const Sum *sum) { return sum && !sum->count; }

#endif
