/* The algebra that no rule can spell, because it changes types or mixes lanes. algebra.c calls it, after
 * begin_match(). Each gives a reducer's answer. */
#ifndef HONE_REDUCE_ALGEBRA_H
#define HONE_REDUCE_ALGEBRA_H

#include "reduce/match.h"

/* algebra_casts.c */
InstId drop_sign_casts(Match *match, uint32_t first_operand);
InstId fold_bitcast(Match *match);
InstId fold_integer_conversion(Match *match);
InstId fold_float_conversion(Match *match);

/* algebra_vectors.c */
InstId fold_scaling(Match *match);
InstId fold_dot(Match *match);
InstId fold_matrix_product(Match *match);
InstId fold_geometry(Match *match);
/* `first_divisions` maps a divisor to the latest division by it that may share its reciprocal. */
InstId share_reciprocal(Match *match, IdMap *first_divisions);

#endif
