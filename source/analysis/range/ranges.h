/* What is known of an integer without running the shader: its bits, and its bounds in both orders.
 *
 * Ranges are computed when they are asked for, and kept. They follow operands to a fixed depth, and know
 * nothing of what comes round a loop. conditions.h narrows them by the branches that lead to a block.
 */
#ifndef HONE_ANALYSIS_RANGE_RANGES_H
#define HONE_ANALYSIS_RANGE_RANGES_H

#include "analysis/range/relations.h"
#include "ir/core/inst.h"

/* Holds for every lane of a vector. The bounds are inclusive. */
typedef struct Range {
    uint64_t zeros, ones; /* the bits that are known to be 0, and to be 1 */
    uint64_t unsigned_min, unsigned_max;
    int64_t signed_min, signed_max;
    uint32_t width;
} Range;

Range full_range(uint32_t width);
Range constant_range(uint64_t bits, uint32_t width);
Range unsigned_range(uint64_t min, uint64_t max, uint32_t width);
Range signed_range(int64_t min, int64_t max, uint32_t width);
/* Of a value that is in both. Where none can be, the code is unreachable and the answer is `a`. */
Range intersect_ranges(const Range *a, const Range *b);
/* Of a value that is in either. */
Range unite_ranges(const Range *a, const Range *b);

bool range_holds(const Range *range, uint64_t bits);
static inline bool is_single_value(const Range *range) { return range->unsigned_min == range->unsigned_max; }

static inline bool is_full_range(const Range *range) {
    uint64_t mask = width_mask(range->width);
    return !(range->zeros | range->ones) && range->unsigned_max - range->unsigned_min == mask &&
           (uint64_t)range->signed_max - (uint64_t)range->signed_min == mask;
}

/* The outcomes that comparing two such values may have. */
Relation relate_ranges(const Range *left, const Range *right);
/* Narrows `left` by knowing that it stands in this relation to `right`. */
Range constrain_range(const Range *left, Relation relation, const Range *right);

enum { MAX_RANGE_OPERANDS = 3 };

/* Does it compute lane by lane from integers, in a way that operation_range() knows? */
bool has_operation_range(Opcode opcode);
bool can_derive_range(const Module *module, InstId id);
/* The range of its result, of this width. A result that may be undefined has the full range. */
Range operation_range(Opcode opcode, uint32_t width, const Range *operands);

typedef struct Ranges Ranges;

/* Lasts until the enclosing scope ends, and stays true as long as each value keeps its meaning. It may be
 * used inside scopes that begin later. */
Ranges *new_ranges(Module *module);
/* The value is an integer scalar or vector. */
Range range_of(Ranges *ranges, InstId value);

#endif
