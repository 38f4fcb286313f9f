/* Ranges as values: what follows from one, and what an operation makes of several. */
#include "analysis/range/ranges.h"

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t greatest(uint64_t a, uint64_t b) { return a < b ? b : a; }
static int64_t signed_least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t signed_greatest(int64_t a, int64_t b) { return a < b ? b : a; }

Range full_range(uint32_t width) {
    int64_t signed_max = (int64_t)(sign_bit(width) - 1);
    return (Range){0, 0, 0, width_mask(width), -signed_max - 1, signed_max, width};
}

Range constant_range(uint64_t bits, uint32_t width) {
    int64_t value = sign_extend(bits, width);
    bits &= width_mask(width);
    return (Range){~bits & width_mask(width), bits, bits, bits, value, value, width};
}

static bool is_empty(const Range *range) {
    return range->zeros & range->ones || range->unsigned_min > range->unsigned_max ||
           range->signed_min > range->signed_max;
}

/* Lets the bits and the two pairs of bounds narrow each other. */
static Range tighten(Range range) {
    uint32_t width = range.width;
    uint64_t mask = width_mask(width), sign = sign_bit(width);
    range.unsigned_min = greatest(range.unsigned_min, range.ones);
    range.unsigned_max = least(range.unsigned_max, ~range.zeros & mask);
    if ((range.signed_min < 0) == (range.signed_max < 0)) {
        range.unsigned_min = greatest(range.unsigned_min, (uint64_t)range.signed_min & mask);
        range.unsigned_max = least(range.unsigned_max, (uint64_t)range.signed_max & mask);
    }
    if (!((range.unsigned_min ^ range.unsigned_max) & sign)) {
        range.signed_min = signed_greatest(range.signed_min, sign_extend(range.unsigned_min, width));
        range.signed_max = signed_least(range.signed_max, sign_extend(range.unsigned_max, width));
        range.unsigned_min = (uint64_t)range.signed_min & mask;
        range.unsigned_max = (uint64_t)range.signed_max & mask;
    }
    uint64_t prefix = mask & ~width_mask(bit_length(range.unsigned_min ^ range.unsigned_max));
    range.zeros |= prefix & ~range.unsigned_min;
    range.ones |= prefix & range.unsigned_min;
    return range;
}

static Range with_unsigned_bounds(Range range, uint64_t min, uint64_t max) {
    range.unsigned_min = greatest(range.unsigned_min, min);
    range.unsigned_max = least(range.unsigned_max, max);
    return range;
}

static Range with_signed_bounds(Range range, int64_t min, int64_t max) {
    range.signed_min = signed_greatest(range.signed_min, min);
    range.signed_max = signed_least(range.signed_max, max);
    return range;
}

static Range with_bits(Range range, uint64_t zeros, uint64_t ones) {
    range.zeros |= zeros & width_mask(range.width);
    range.ones |= ones & width_mask(range.width);
    return range;
}

Range unsigned_range(uint64_t min, uint64_t max, uint32_t width) {
    return tighten(with_unsigned_bounds(full_range(width), min, max));
}

Range signed_range(int64_t min, int64_t max, uint32_t width) {
    return tighten(with_signed_bounds(full_range(width), min, max));
}

static Range tighten_or_keep(Range narrowed, const Range *original) {
    if (!is_empty(&narrowed)) narrowed = tighten(narrowed);
    return is_empty(&narrowed) ? *original : narrowed;
}

Range intersect_ranges(const Range *a, const Range *b) {
    Range both = with_unsigned_bounds(with_bits(*a, b->zeros, b->ones), b->unsigned_min, b->unsigned_max);
    return tighten_or_keep(with_signed_bounds(both, b->signed_min, b->signed_max), a);
}

Range unite_ranges(const Range *a, const Range *b) {
    return (Range){a->zeros & b->zeros,
                   a->ones & b->ones,
                   least(a->unsigned_min, b->unsigned_min),
                   greatest(a->unsigned_max, b->unsigned_max),
                   signed_least(a->signed_min, b->signed_min),
                   signed_greatest(a->signed_max, b->signed_max),
                   a->width};
}

bool range_holds(const Range *range, uint64_t bits) {
    int64_t value = sign_extend(bits, range->width);
    return !(bits & range->zeros) && !(~bits & range->ones) && bits >= range->unsigned_min &&
           bits <= range->unsigned_max && value >= range->signed_min && value <= range->signed_max;
}

Relation relate_ranges(const Range *left, const Range *right) {
    Relation impossible = 0;
    if (left->unsigned_min >= right->unsigned_max) impossible |= UNSIGNED_LESS;
    if (left->unsigned_max <= right->unsigned_min) impossible |= UNSIGNED_GREATER;
    if (left->signed_min >= right->signed_max) impossible |= SIGNED_LESS;
    if (left->signed_max <= right->signed_min) impossible |= SIGNED_GREATER;
    if (left->signed_min >= 0 || right->signed_max < 0) impossible |= ONLY_SIGNED_LESS;
    if (right->signed_min >= 0 || left->signed_max < 0) impossible |= ONLY_UNSIGNED_LESS;
    if (left->unsigned_min > right->unsigned_max || left->unsigned_max < right->unsigned_min ||
        left->signed_min > right->signed_max || left->signed_max < right->signed_min ||
        left->zeros & right->ones || left->ones & right->zeros)
        impossible |= EQUAL;
    return ANY_INTEGER_RELATION & ~impossible;
}

/* Moves each bound that is this value inwards. The range holds another value too. */
static Range without_bound(Range range, const Range *excluded) {
    range.unsigned_min += range.unsigned_min == excluded->unsigned_min;
    range.unsigned_max -= range.unsigned_max == excluded->unsigned_min;
    range.signed_min += range.signed_min == excluded->signed_min;
    range.signed_max -= range.signed_max == excluded->signed_min;
    return range;
}

Range constrain_range(const Range *left, Relation relation, const Range *right) {
    relation &= relate_ranges(left, right);
    if (!relation || is_single_value(left)) return *left;
    if (relation == EQUAL) return intersect_ranges(left, right);
    /* Some outcome is possible, so a strict bound cannot overflow. */
    bool is_strict = !(relation & EQUAL);
    Range range = *left;
    if (is_strict && is_single_value(right) && range.signed_min < range.signed_max)
        range = without_bound(range, right);
    if (!(relation & UNSIGNED_GREATER))
        range = with_unsigned_bounds(range, 0, right->unsigned_max - is_strict);
    if (!(relation & UNSIGNED_LESS))
        range = with_unsigned_bounds(range, right->unsigned_min + is_strict, UINT64_MAX);
    if (!(relation & SIGNED_GREATER))
        range = with_signed_bounds(range, INT64_MIN, right->signed_max - is_strict);
    if (!(relation & SIGNED_LESS))
        range = with_signed_bounds(range, right->signed_min + is_strict, INT64_MAX);
    return tighten_or_keep(range, left);
}

static Range complement(const Range *x) {
    uint64_t mask = width_mask(x->width);
    return (Range){x->ones,        x->zeros, mask - x->unsigned_max, mask - x->unsigned_min, ~x->signed_max,
                   ~x->signed_min, x->width};
}

/* Adds the bounds of a value that is `first` plus at most `a_span + b_span`, in each order where that does
 * not pass the end. */
static Range with_wrapped_bounds(Range range, uint64_t first, uint64_t a_span, uint64_t b_span) {
    uint32_t width = range.width;
    uint64_t mask = width_mask(width), last = (first + a_span + b_span) & mask;
    first &= mask;
    if (a_span > mask - b_span) return range;
    if (first <= last) range = with_unsigned_bounds(range, first, last);
    if (sign_extend(first, width) <= sign_extend(last, width))
        range = with_signed_bounds(range, sign_extend(first, width), sign_extend(last, width));
    return range;
}

static Range add(const Range *a, const Range *b, bool carry) {
    /* A carry is known where the least and the greatest sum agree on it. */
    uint64_t most = ~a->zeros + ~b->zeros + carry, fewest = a->ones + b->ones + carry;
    uint64_t known_carries = ~(most ^ a->zeros ^ b->zeros) | (fewest ^ a->ones ^ b->ones);
    uint64_t known = (a->zeros | a->ones) & (b->zeros | b->ones) & known_carries;
    Range sum = with_bits(full_range(a->width), ~fewest & known, fewest & known);
    sum = with_wrapped_bounds(sum, a->unsigned_min + b->unsigned_min + carry,
                              a->unsigned_max - a->unsigned_min, b->unsigned_max - b->unsigned_min);
    return with_wrapped_bounds(sum, (uint64_t)a->signed_min + (uint64_t)b->signed_min + carry,
                               (uint64_t)a->signed_max - (uint64_t)a->signed_min,
                               (uint64_t)b->signed_max - (uint64_t)b->signed_min);
}

static Range subtract(const Range *a, const Range *b) {
    Range inverse = complement(b);
    return add(a, &inverse, true);
}

static uint64_t greatest_magnitude(const Range *x) {
    return greatest(magnitude_of(x->signed_min), magnitude_of(x->signed_max));
}

static bool product_fits(uint64_t a, uint64_t b, uint64_t limit) { return !a || b <= limit / a; }

static Range multiply(const Range *a, const Range *b) {
    uint32_t width = a->width;
    uint64_t low_zeros = width_mask(trailing_zeros(~a->zeros) + trailing_zeros(~b->zeros));
    Range product = with_bits(full_range(width), low_zeros, a->ones & b->ones & 1);
    if (product_fits(a->unsigned_max, b->unsigned_max, width_mask(width)))
        return with_unsigned_bounds(product, a->unsigned_min * b->unsigned_min,
                                    a->unsigned_max * b->unsigned_max);
    if (!product_fits(greatest_magnitude(a), greatest_magnitude(b), sign_bit(width) - 1)) return product;
    int64_t p = a->signed_min * b->signed_min, q = a->signed_min * b->signed_max;
    int64_t r = a->signed_max * b->signed_min, s = a->signed_max * b->signed_max;
    return with_signed_bounds(product, signed_least(signed_least(p, q), signed_least(r, s)),
                              signed_greatest(signed_greatest(p, q), signed_greatest(r, s)));
}

/* Dividing by zero is undefined behaviour, so the divisor is not zero. */
static Range divide(Opcode opcode, const Range *a, const Range *b) {
    Range range = full_range(a->width);
    if (!b->unsigned_max) return range;
    if (opcode == OpUDiv)
        return with_unsigned_bounds(range, a->unsigned_min / b->unsigned_max,
                                    a->unsigned_max / greatest(b->unsigned_min, 1));
    if (opcode == OpUMod) return with_unsigned_bounds(range, 0, least(a->unsigned_max, b->unsigned_max - 1));
    if (b->signed_min < 0 || b->signed_max <= 0) return range;
    int64_t low = signed_greatest(b->signed_min, 1), high = b->signed_max;
    if (opcode == OpSDiv)
        return with_signed_bounds(range, a->signed_min / (a->signed_min < 0 ? low : high),
                                  a->signed_max / (a->signed_max < 0 ? high : low));
    if (a->signed_min >= 0) return with_signed_bounds(range, 0, signed_least(a->signed_max, high - 1));
    /* Vulkan leaves the remainder of a negative number undefined, but every device stays within these. */
    return with_signed_bounds(range, 1 - high, high - 1);
}

static int64_t shift_signed(int64_t value, uint64_t amount) {
    return value < 0 ? ~(~value >> amount) : value >> amount;
}

static Range shift(Opcode opcode, const Range *base, const Range *amount) {
    uint32_t width = base->width;
    uint64_t low = amount->unsigned_min, high = amount->unsigned_max;
    Range range = full_range(width);
    if (high >= width) return range;
    if (opcode == OpShiftLeftLogical) {
        Range factor = unsigned_range(UINT64_C(1) << low, UINT64_C(1) << high, width);
        range = with_bits(multiply(base, &factor), width_mask((uint32_t)low), 0);
        return low == high ? with_bits(range, base->zeros << low, base->ones << low) : range;
    }
    if (low == high) range = with_bits(range, base->zeros >> low, base->ones >> low);
    if (opcode == OpShiftRightLogical)
        return with_unsigned_bounds(range, base->unsigned_min >> high, base->unsigned_max >> low);
    return with_signed_bounds(range, shift_signed(base->signed_min, base->signed_min < 0 ? low : high),
                              shift_signed(base->signed_max, base->signed_max < 0 ? high : low));
}

static Range extract_field(Opcode opcode, uint32_t width, const Range *offset, const Range *count) {
    Range range = full_range(width);
    if (offset->unsigned_max > width || count->unsigned_max > width - offset->unsigned_max) return range;
    uint64_t mask = width_mask((uint32_t)count->unsigned_max);
    if (opcode == OpBitFieldUExtract) return with_unsigned_bounds(range, 0, mask);
    return with_signed_bounds(range, ~(int64_t)(mask >> 1), (int64_t)(mask >> 1));
}

static Range extreme(Opcode opcode, const Range *a, const Range *b) {
    Range either = unite_ranges(a, b);
    switch (opcode) {
    case GlslUMin: return with_unsigned_bounds(either, 0, least(a->unsigned_max, b->unsigned_max));
    case GlslUMax:
        return with_unsigned_bounds(either, greatest(a->unsigned_min, b->unsigned_min), UINT64_MAX);
    case GlslSMin: return with_signed_bounds(either, INT64_MIN, signed_least(a->signed_max, b->signed_max));
    default: return with_signed_bounds(either, signed_greatest(a->signed_min, b->signed_min), INT64_MAX);
    }
}

static Range clamp(bool is_signed, const Range *x, const Range *low, const Range *high) {
    if (relate_ranges(low, high) & (is_signed ? SIGNED_GREATER : UNSIGNED_GREATER))
        return full_range(x->width);
    Range raised = extreme(is_signed ? GlslSMax : GlslUMax, x, low);
    return extreme(is_signed ? GlslSMin : GlslUMin, &raised, high);
}

static Range convert(Opcode opcode, uint32_t width, const Range *x) {
    Range range = with_bits(full_range(width), x->zeros, x->ones);
    if (opcode == OpUConvert || width < x->width)
        range = with_wrapped_bounds(range, x->unsigned_min, x->unsigned_max - x->unsigned_min, 0);
    if (opcode == OpSConvert || width < x->width)
        range = with_wrapped_bounds(range, (uint64_t)x->signed_min,
                                    (uint64_t)x->signed_max - (uint64_t)x->signed_min, 0);
    return range;
}

bool has_operation_range(Opcode opcode) {
    switch (opcode) {
    case OpSNegate:
    case OpIAdd:
    case OpISub:
    case OpIMul:
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSRem:
    case OpSMod:
    case OpNot:
    case OpBitwiseAnd:
    case OpBitwiseOr:
    case OpBitwiseXor:
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
    case OpBitFieldUExtract:
    case OpBitFieldSExtract:
    case OpBitCount:
    case OpUConvert:
    case OpSConvert:
    case GlslUMin:
    case GlslUMax:
    case GlslSMin:
    case GlslSMax:
    case GlslUClamp:
    case GlslSClamp:
    case GlslSAbs:
    case GlslSSign:
    case GlslFindILsb:
    case GlslFindUMsb:
    case GlslFindSMsb: return true;
    default: return false;
    }
}

static Range loose_range(Opcode opcode, uint32_t width, const Range *operands) {
    const Range *a = &operands[0], *b = &operands[1];
    Range any = full_range(width), zero = constant_range(0, width);
    switch (opcode) {
    case OpSNegate: return subtract(&zero, a);
    case OpIAdd: return add(a, b, false);
    case OpISub: return subtract(a, b);
    case OpIMul: return multiply(a, b);
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSRem:
    case OpSMod: return divide(opcode, a, b);
    case OpNot: return complement(a);
    case OpBitwiseAnd:
        any = with_unsigned_bounds(any, 0, least(a->unsigned_max, b->unsigned_max));
        return with_bits(any, a->zeros | b->zeros, a->ones & b->ones);
    case OpBitwiseOr:
        any = with_unsigned_bounds(any, greatest(a->unsigned_min, b->unsigned_min), UINT64_MAX);
        return with_bits(any, a->zeros & b->zeros, a->ones | b->ones);
    case OpBitwiseXor:
        return with_bits(any, (a->zeros & b->zeros) | (a->ones & b->ones),
                         (a->zeros & b->ones) | (a->ones & b->zeros));
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic: return shift(opcode, a, b);
    case OpBitFieldUExtract:
    case OpBitFieldSExtract: return extract_field(opcode, width, b, &operands[2]);
    case OpBitCount: return with_unsigned_bounds(any, count_ones(a->ones), a->width - count_ones(a->zeros));
    case OpUConvert:
    case OpSConvert: return convert(opcode, width, a);
    case GlslUMin:
    case GlslUMax:
    case GlslSMin:
    case GlslSMax: return extreme(opcode, a, b);
    case GlslUClamp:
    case GlslSClamp: return clamp(opcode == GlslSClamp, a, b, &operands[2]);
    case GlslSAbs: return with_unsigned_bounds(any, 0, greatest_magnitude(a));
    case GlslSSign: return with_signed_bounds(any, a->signed_min < 0 ? -1 : 0, a->signed_max > 0);
    case GlslFindSMsb: return with_signed_bounds(any, -1, (int64_t)a->width - 2);
    default:
        return with_signed_bounds(any, a->unsigned_min ? 0 : -1, (int64_t)bit_length(a->unsigned_max) - 1);
    }
}

Range operation_range(Opcode opcode, uint32_t width, const Range *operands) {
    Range any = full_range(width);
    /* Most sums have a term of which nothing is known. */
    if ((opcode == OpIAdd || opcode == OpISub) &&
        (is_full_range(&operands[0]) || is_full_range(&operands[1])))
        return any;
    return tighten_or_keep(loose_range(opcode, width, operands), &any);
}
