/* The bytes of every region of an interface at one moment. */
#ifndef HONE_TOOL_CHECK_REFLECT_CONTENTS_H
#define HONE_TOOL_CHECK_REFLECT_CONTENTS_H

#include "tool/check/reflect/interface.h"

typedef uint8_t *const *Contents; /* by region */

Contents new_contents(const Interface *interface);

/* Draws every input from the seed, or zeroes it if `distribution` is null. What a region gets depends on its
 * name and not on the other regions, so a module that lost an unused one gets the same values. */
void fill_contents(const Interface *interface, Contents contents, uint64_t seed,
                   const Distribution *distribution);

/* Gives each vertex the values that the user set for its inputs. */
void assign_inputs(const Interface *interface, Contents contents, const Assignments *inputs);

/* Sets consecutive scalars from each offset that the user gave. */
void assign_push_constants(const Interface *interface, Contents contents, const Assignments *given);

/* Copies `from`, moving each float input by a few units of the last place. */
void perturb_contents(const Interface *interface, Contents from, Contents to, uint64_t seed);

/* Visits the offset of each scalar of a region, and of each byte of padding. */
#define FOR_EACH_SCALAR(offset, region)                                                                      \
    for (uint32_t offset = 0; (offset) < (region)->size; (offset) += scalar_size(scalar_at(region, offset)))

static inline Scalar scalar_at(const Region *region, uint32_t offset) {
    return (Scalar)region->scalars[offset];
}

#endif
