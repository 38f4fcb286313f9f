/* Values for a module's specialization constants, and the array lengths that follow from them. */
#ifndef HONE_TOOL_CHECK_MODULE_SPECIALIZATION_H
#define HONE_TOOL_CHECK_MODULE_SPECIALIZATION_H

#include "tool/check/module/values.h"
#include "tool/check/options.h"

typedef struct SpecValue {
    uint32_t id; /* the SpecId */
    Scalar scalar;
    uint64_t bits;
} SpecValue;

/* A constant that has no value here keeps its default. */
typedef VECTOR(SpecValue) Specialization;

/* What the user sets, by SpecId, in each module of a job. */
typedef struct GivenConstants {
    Assignments sides[SIDE_COUNT];
} GivenConstants;

/* A name may come from either module, as the other may be stripped; `shaders[SIDE_B]` may be null. Fails if
 * neither has some constant, except in folders, where one command line serves many modules. */
GivenConstants find_given_constants(const Options *options, const Shader *const *shaders);

/* Variation 0 is the defaults, 1 is each default's neighbour, and the rest are drawn from the seed.
 * Constants that the user sets for either module are left out. */
Specialization vary_specialization(const Shader *shader, const GivenConstants *given, uint32_t seed,
                                   uint32_t variation);

/* `varied`, and what the user sets for this module. */
Specialization assign_specialization(const Shader *shader, Specialization varied, const Assignments *given);

/* The value of each integer or boolean constant of up to 32 bits, by id. ABSENT for every other id. */
uint32_t *evaluate_constants(const Shader *shader, Specialization specialization);

#endif
