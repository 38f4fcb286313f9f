/* The parts of the compare reducer. compares.c calls them after begin_match(), and each gives a reducer's
 * answer. */
#ifndef HONE_REDUCE_COMPARES_H
#define HONE_REDUCE_COMPARES_H

#include "analysis/module/legacy_glsl.h"
#include "analysis/range/conditions.h"
#include "reduce/match.h"

typedef struct Compares {
    Match match;
    Ranges *ranges;
    Conditions *conditions;
} Compares;

static inline Range range_here(Compares *compares, InstId value) {
    return range_in_block(compares->conditions, compares->match.reduction->block, value);
}

static inline InstId make_truth(Compares *compares, bool truth) {
    return make_splat(compares->match.module, type_id_of(compares->match.module, compares->match.root),
                      truth);
}

/* May a test of this relation take the place of that compare? */
static inline bool may_test(const Module *module, Relation relation, InstId compare) {
    return !is_unsigned_or_bit_operation(compare_that_tests(relation, opcode_of(module, compare))) ||
           !must_stay_legacy(module, compare);
}

/* compares_constant.c */
InstId fold_compare_with_constant(Compares *compares, const Comparison *comparison);
/* Builds the test of a membership in every lane in place of a compare, with two instructions only if that is
 * allowed; else NO_INST. */
InstId build_membership(Compares *compares, const Membership *membership, InstId compare, bool allows_two);

/* compares_logic.c */
InstId fold_negated_compare(Compares *compares);
InstId fold_joined_compares(Compares *compares);
InstId fold_select_of_compare(Compares *compares);

/* compares_narrowing.c */
InstId narrow_operation(Compares *compares);

#endif
