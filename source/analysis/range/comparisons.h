/* Compares as statements about values, apart from how they are spelled. */
#ifndef HONE_ANALYSIS_RANGE_COMPARISONS_H
#define HONE_ANALYSIS_RANGE_COMPARISONS_H

#include "analysis/range/intervals.h"

/* `left` stands in `relation` to `right`. If only one is a constant, it is `right`. */
typedef struct Comparison {
    InstId left, right;
    Relation relation, all_outcomes;
} Comparison;

/* `value` is in `interval`. */
typedef struct Membership {
    InstId value;
    Interval interval;
} Membership;

/* Stands for a lane number, where a constant must be the same in all. */
enum { EVERY_LANE = MAX_LANES };

bool constant_in_lane(const Module *module, InstId id, uint32_t lane, uint64_t *bits);

/* Looks through a bitcast that changes only the signedness. */
InstId without_sign_cast(const Module *module, InstId value);

/* False unless it compares ordinary integers or floats. */
bool read_comparison(const Module *module, InstId id, Comparison *comparison);

static inline Comparison negate_comparison(Comparison comparison) {
    comparison.relation ^= comparison.all_outcomes;
    return comparison;
}

static inline Comparison mirror_comparison(Comparison comparison) {
    return (Comparison){comparison.right, comparison.left, mirror_relation(comparison.relation),
                        comparison.all_outcomes};
}

static inline bool compares_integers(const Comparison *comparison) {
    return comparison->all_outcomes == ANY_INTEGER_RELATION;
}

/* Is the comparison true, given the outcomes that are possible? */
static inline Truth truth_given(const Comparison *comparison, Relation possible) {
    if (!(possible & comparison->relation)) return IS_FALSE;
    return possible & ~comparison->relation ? IS_UNKNOWN : IS_TRUE;
}

/* The outcomes that `asked` can have where `known` is true. */
Relation outcomes_given(const Module *module, const Comparison *known, const Comparison *asked);

/* False unless it compares an integer with a constant. */
bool read_membership(const Module *module, const Comparison *comparison, uint32_t lane,
                     Membership *membership);

/* These restate a membership as one of an operand of its value, or answer false and leave it.
 *
 *     x + 5 in [5, 9]    ->    x in [0, 4]          x >> 4 in [0, 2]    ->    x in [0, 47]
 *
 * The first undoes only offsets, negations and sign casts. The second undoes all that it can, and takes a
 * shift's amount to be less than the width. */
bool undo_offset(const Module *module, uint32_t lane, Membership *membership);
bool undo_operation(const Module *module, Ranges *ranges, uint32_t lane, Membership *membership);

#endif
