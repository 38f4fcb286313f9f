/* Turns what scalar evolution has found back into instructions. Each `_size` says how many its builder makes.
 */
#ifndef HONE_PASS_LOOP_EXPANSION_H
#define HONE_PASS_LOOP_EXPANSION_H

#include "analysis/loop/trip_count.h"

/* The sum has only values for symbols, and they are available. The type has its width. */
InstId build_sum(Builder *builder, const Evolution *evolution, const Sum *sum, TypeId type);
uint32_t sum_size(const Sum *sum);

static inline bool can_build_count(const TripCount *trips) {
    return trips->formulas.count || (has_constant_count(trips) && trips->bounds.most <= UINT32_MAX);
}

/* An unsigned integer. */
InstId build_count(Builder *builder, const Evolution *evolution, const TripCount *trips);
uint32_t count_size(const TripCount *trips);

/* The value that a recurrence has when k is `iteration`, an unsigned integer of any width. */
InstId build_closed_form(Builder *builder, const Evolution *evolution, const Recurrence *recurrence,
                         InstId iteration, TypeId type);
uint32_t closed_form_size(const Recurrence *recurrence);

#endif
