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

/* Must what is built for this loop keep to the operations of GLSL ES 1.00? */
bool is_legacy_loop(const Module *module, const TripCount *trips);

/* Its bits are an unsigned number. It may have a signed type only for a closed form of a legacy loop. */
InstId build_count(Builder *builder, const Evolution *evolution, const TripCount *trips, bool is_signed);
uint32_t count_size(const TripCount *trips);

/* False where the count or the recurrence needs an operation that a legacy loop must not get. */
bool may_build_closed_form(const Module *module, const TripCount *trips, const Recurrence *recurrence);

/* The value that a recurrence has when k is `iteration`, an unsigned number of any width. */
InstId build_closed_form(Builder *builder, const Evolution *evolution, const Recurrence *recurrence,
                         InstId iteration, TypeId type);
uint32_t closed_form_size(const Recurrence *recurrence);

#endif
