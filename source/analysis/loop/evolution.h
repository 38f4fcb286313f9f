/* Scalar evolution: each integer as a polynomial in the iterations of loops, and in values that are not
 * known. sums.h describes the form. All of it is exact at the value's width, wrapping included.
 *
 * Why polynomials. The usual chains of recurrences, such as {a, +, b}, need a rule for each operator on each
 * pair of forms. Here a loop just contributes symbols: k, the number of times that it has gone round, and k
 * (k - 1) / 2. Then {a, +, b} is a + b k, and sums, products and the recurrences of nested loops are all
 * plain arithmetic on sorted terms. Equal values have equal polynomials, so a difference cancels by itself.
 * as_recurrence() reads a chain back out.
 *
 * How a value is found. Questions are answered on demand, by following operands, and remembered. A phi of a
 * header first stands for itself, as a symbol, while its next value is worked out. If that comes to the
 * symbol plus a step which is invariant, or grows evenly, then summing the steps gives the phi in terms of k.
 * Otherwise the phi stays a symbol, as does anything else that is not arithmetic, or lies too deep. A symbol
 * is always a true answer, only a less useful one.
 *
 * The focus. It looks at some loops at a time. The phis of other loops are plain values to it, so whatever
 * does not change in the outermost loop of the focus can be computed before that loop.
 */
#ifndef HONE_ANALYSIS_LOOP_EVOLUTION_H
#define HONE_ANALYSIS_LOOP_EVOLUTION_H

#include "analysis/loop/loops.h"
#include "analysis/loop/spans.h"
#include "analysis/loop/sums.h"
#include "analysis/range/conditions.h"
#include "analysis/range/ranges.h"

typedef struct KnownSum {
    InstId value;
    const Sum *sum;
} KnownSum;

/* Lasts until the enclosing scope ends, and must not be used inside a later one. */
typedef struct Evolution {
    Module *module;
    Arena *arena;
    const LoopNest *nest;
    Ranges *ranges;
    Conditions *conditions;
    bool stops_at_shared; /* an operand that has other users is a plain value */

    Loop focus; /* only its range of blocks */
    VECTOR(KnownSum) known;
    InstVector symbol_values; /* in the order that they were met, which no id decides */
    IdMap *known_places, *symbols;
    uint32_t depth, fuel, open_phis;
    uint32_t evaluated_steps; /* in all the loops whose iterations have been run */
    IdMap *spare_maps[2];     /* for a function that is called once a loop, and clears them first */
} Evolution;

/* With nothing in focus. */
Evolution *new_evolution(const LoopNest *nest);
/* From one loop to a later neighbour, or to itself. Forgets the sums of values; symbols stay good. */
void focus_on(Evolution *evolution, const Loop *first, const Loop *last);

/* The value as a block sees it: once its own loop has ended, it is a plain value. Null unless it is an
 * integer or a vector of them. */
const Sum *evolution_at(Evolution *evolution, InstId value, BlockId block);

static inline const Sum *evolution_of(Evolution *evolution, InstId value) {
    return evolution_at(evolution, value, block_of(evolution->module, value));
}

/* An integer that stands only for itself. */
const Sum *plain_sum(Evolution *evolution, InstId value);

/* Might the instruction be a polynomial of its operands? If so, apply_arithmetic() says which, or null. */
bool is_arithmetic(const Module *module, InstId id);
const Sum *apply_arithmetic(Evolution *evolution, InstId id, const Sum *left, const Sum *right);

static inline InstId value_of_symbol(const Evolution *evolution, Symbol symbol) {
    return resolve(evolution->module, evolution->symbol_values.items[symbol_index(symbol)]);
}

static inline const Loop *loop_of_symbol(const Evolution *evolution, Symbol symbol) {
    return evolution->nest->loops.items[symbol_index(symbol)];
}

bool is_invariant_term(const Evolution *evolution, const Term *term, const Loop *loop);
bool is_invariant_sum(const Evolution *evolution, const Sum *sum, const Loop *loop);

/* {start, +, step, +, acceleration}: a step that is itself a recurrence grows by the acceleration. */
typedef struct Recurrence {
    const Sum *start, *step, *acceleration;
} Recurrence;

/* False unless all three parts stay the same throughout the loop. */
bool as_recurrence(const Evolution *evolution, const Sum *sum, const Loop *loop, Recurrence *recurrence);

/* The rest is in evolution_ranges.c, and draws on the trips that have been counted. */

/* Where a question is asked: in a block, and perhaps only after some iterations of a loop. */
typedef struct Viewpoint {
    BlockId block;
    const Loop *loop;
    uint64_t first_iteration;
} Viewpoint;

/* The greatest k with which the block may run; UINT64_MAX if none is known. */
uint64_t last_iteration_at(const Module *module, const Loop *loop, BlockId block);
/* Holds an integer that is congruent to the term. */
Span span_of_term(Evolution *evolution, const Term *term, uint32_t width, Viewpoint viewpoint);
Range range_of_sum(Evolution *evolution, const Sum *sum, Viewpoint viewpoint);
/* The outcomes that comparing the two may have. */
Relation relate_sums(Evolution *evolution, const Sum *left, const Sum *right, Viewpoint viewpoint);

/* What an integer compare of these two gives. */
Truth compare_sums(Evolution *evolution, Opcode compare, const Sum *left, const Sum *right,
                   Viewpoint viewpoint);

#endif
