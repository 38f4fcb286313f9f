#include "tool/check/compare/judge.h"

#include <math.h>

/* A few runs only sample how far a value can move, so B gets a multiple of the farthest. */
enum { SPREAD_FACTOR = 4 };

typedef enum Agreement { AGREES, IS_EXCUSED, DISAGREES, IS_NOT_A_NUMBER } Agreement;

static Agreement agreement_at(const Evidence *evidence, uint32_t region, uint32_t offset, Scalar scalar) {
    uint64_t a = load_scalar(evidence->results[SIDE_A][region] + offset, scalar);
    uint64_t b = load_scalar(evidence->results[SIDE_B][region] + offset, scalar);
    if (evidence->is_exact) return a == b ? AGREES : DISAGREES;
    /* Vulkan lets a compiler assume that no result is NaN or infinite, so such a result binds nobody. */
    if (is_float(scalar) && !isfinite(float_value(scalar, a))) {
        bool is_alike = a == b || (isnan(float_value(scalar, a)) && isnan(float_value(scalar, b)));
        return is_alike ? IS_NOT_A_NUMBER : IS_EXCUSED;
    }
    double distance = distance_between(scalar, a, b), allowance = rounding_allowance(scalar, a);
    if (distance <= allowance) return AGREES;
    for (uint32_t i = 0; i < evidence->rounded_count; i++) {
        uint64_t other = load_scalar(evidence->rounded[i][region] + offset, scalar);
        if (distance <= allowance + SPREAD_FACTOR * distance_between(scalar, a, other)) return IS_EXCUSED;
    }
    for (uint32_t i = 0; i < evidence->defined_count; i++) {
        uint64_t other = load_scalar(evidence->defined[i][region] + offset, scalar);
        if (distance_between(scalar, a, other) > allowance) return IS_EXCUSED;
    }
    return DISAGREES;
}

/* Does one run write a part of a region that the other leaves alone? */
static bool writes_elsewhere(const Evidence *evidence, uint32_t region, Contents one, Contents other) {
    const uint8_t *before = evidence->before[region];
    const Region *layout = region_at(evidence->interface, region);
    FOR_EACH_SCALAR (at, layout) {
        size_t size = scalar_size(scalar_at(layout, at));
        if (memcmp(one[region] + at, before + at, size) != 0 &&
            memcmp(other[region] + at, before + at, size) == 0)
            return true;
    }
    return false;
}

/* A store that moves with the choice for undefined values has an undefined address, so it may hit any part of
 * its region. */
static bool has_undefined_store(const Evidence *evidence, uint32_t region) {
    return evidence->has_marked &&
           writes_elsewhere(evidence, region, evidence->marked[0], evidence->marked[1]) &&
           writes_elsewhere(evidence, region, evidence->marked[1], evidence->marked[0]);
}

Judgement judge(const Evidence *evidence) {
    Judgement judgement = {.region = ABSENT};
    for (uint32_t i = 0; i < evidence->interface->regions.count; i++) {
        const Region *region = region_at(evidence->interface, i);
        if (!region->is_output) continue;
        const uint8_t *before = evidence->before[i], *a = evidence->results[SIDE_A][i],
                      *b = evidence->results[SIDE_B][i];
        if (memcmp(before, a, region->size) == 0 && memcmp(before, b, region->size) == 0) continue;
        bool is_open = has_undefined_store(evidence, i);
        FOR_EACH_SCALAR (offset, region) {
            Scalar scalar = scalar_at(region, offset);
            Agreement agreement = agreement_at(evidence, i, offset, scalar);
            if (is_open && agreement == DISAGREES) agreement = IS_EXCUSED;
            if (agreement == DISAGREES) return (Judgement){.region = i, .offset = offset};
            judgement.excused += agreement == IS_EXCUSED;
            judgement.confirmed +=
                agreement == AGREES && memcmp(before + offset, a + offset, scalar_size(scalar)) != 0;
        }
    }
    return judgement;
}
