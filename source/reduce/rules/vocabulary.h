/* What the generated matcher calls. Each word of a guard is spelled for the solver too, in formulas.py. */
#ifndef HONE_REDUCE_RULES_VOCABULARY_H
#define HONE_REDUCE_RULES_VOCABULARY_H

#include "analysis/constant/float_bits.h"
#include "analysis/module/legacy_glsl.h"
#include "reduce/match.h"

#include <math.h>

/* A rule stays out of line, and small, so that the path on which none matches is short. */
#if defined(__GNUC__)
#define RULE __attribute__((noinline, cold)) static InstId
#else
#define RULE static InstId
#endif

/* A match has at least one lane if it has a constant to read or to make. */
#define FOR_EACH_LANE(lane, match) for (uint32_t lane = 0; (lane) < (match)->lanes; (lane)++)

#define COMMIT(match, index, needed, ...)                                                                    \
    ((match)->rule = (index), commit_match(match, needed, ID_LIST(__VA_ARGS__)))

static inline uint64_t shift_left(uint64_t bits, uint64_t amount) { return amount < 64 ? bits << amount : 0; }
static inline uint64_t shift_right(uint64_t bits, uint64_t amount) {
    return amount < 64 ? bits >> amount : 0;
}

/* Formulas read and make only zeros and normal numbers, which every device treats alike. */
static inline bool float_lanes(const Module *module, InstId id, double values[MAX_LANES]) {
    const Type *type = type_of(module, id);
    uint64_t lanes[MAX_LANES];
    if (!constant_lanes(module, id, lanes)) return false;
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        if (!is_ordinary_bits(lanes[lane], type->width)) return false;
        values[lane] = decode_float(lanes[lane], type->width);
    }
    return true;
}

static inline bool encode_ordinary(double value, uint32_t width, uint64_t *bits) {
    return encode_float(value, width, ROUND_TO_NEAREST, bits) && is_ordinary_bits(*bits, width);
}

#endif
