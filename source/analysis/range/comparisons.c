#include "analysis/range/comparisons.h"

#include "analysis/constant/evaluate.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"
#include "ir/core/types.h"

bool constant_in_lane(const Module *module, InstId id, uint32_t lane, uint64_t *bits) {
    uint64_t lanes[MAX_LANES];
    if (!is_constant(module, id)) return false;
    if (type_of(module, id)->lanes == 1) return scalar_constant(module, id, bits);
    if (lane == EVERY_LANE) return splat_constant(module, id, bits);
    if (!constant_lanes(module, id, lanes)) return false;
    *bits = lanes[lane];
    return true;
}

InstId without_sign_cast(const Module *module, InstId value) {
    if (opcode_of(module, value) != OpBitcast) return value;
    InstId source = sole_operand(module, value);
    const Type *from = type_of(module, source), *to = type_of(module, value);
    return from->scalar_kind == TYPE_INT && to->scalar_kind == TYPE_INT && from->width == to->width ? source
                                                                                                    : value;
}

bool read_comparison(const Module *module, InstId id, Comparison *comparison) {
    Opcode opcode = opcode_of(module, id);
    if (!is_compare(opcode)) return false;
    InstId left = left_operand(module, id), right = right_operand(module, id);
    *comparison = (Comparison){left, right, relation_tested_by(opcode), all_outcomes_of(opcode)};
    if (is_constant(module, left) && !is_constant(module, right))
        *comparison = mirror_comparison(*comparison);
    /* Each use of an undefined value may see another. */
    return type_of(module, left)->width && !is_undef(module, left) && !is_undef(module, right);
}

static Relation relate_values(const Module *module, InstId left, InstId right, Relation all_outcomes) {
    uint64_t a, b;
    if (left == right) return EQUAL;
    if (!constant_in_lane(module, left, EVERY_LANE, &a) || !constant_in_lane(module, right, EVERY_LANE, &b))
        return all_outcomes;
    uint32_t width = type_of(module, left)->width;
    return all_outcomes == ANY_FLOAT_RELATION ? relate_floats(a, b, width) : relate_integers(a, b, width);
}

Relation outcomes_given(const Module *module, const Comparison *known, const Comparison *asked) {
    Relation all = asked->all_outcomes;
    if (known->left == asked->right && known->right == asked->left) return mirror_relation(known->relation);
    if (known->left != asked->left) return all;
    return chain_relations(known->relation, relate_values(module, known->right, asked->right, all), all);
}

bool read_membership(const Module *module, const Comparison *comparison, uint32_t lane,
                     Membership *membership) {
    uint64_t constant;
    if (!compares_integers(comparison) || !constant_in_lane(module, comparison->right, lane, &constant))
        return false;
    uint32_t width = type_of(module, comparison->left)->width;
    *membership = (Membership){comparison->left, interval_of_relation(comparison->relation, constant, width)};
    return true;
}

/* An operation whose operands are constants, except one. */
typedef struct Step {
    const Module *module;
    Opcode opcode;
    InstId variable;
    uint32_t position; /* of the variable */
    uint32_t width;    /* of the result */
    uint64_t operands[MAX_RANGE_OPERANDS];
} Step;

static bool read_step(const Module *module, InstId id, uint32_t lane, Step *step) {
    const Inst *inst = inst_at(module, id);
    if (!has_operation_range((Opcode)inst->opcode) || inst->flags & INST_DECORATED) return false;
    *step = (Step){.module = module, .opcode = (Opcode)inst->opcode, .width = type_of(module, id)->width};
    FOR_EACH_OPERAND (value, module, inst) {
        if (constant_in_lane(module, value, lane, &step->operands[value_position])) continue;
        if (step->variable) return false;
        step->variable = value;
        step->position = value_position;
    }
    const Type *type = type_of(module, step->variable);
    return type->scalar_kind == TYPE_INT && can_be_constant(type) && !is_undef(module, step->variable);
}

static uint64_t constant_of(const Step *step) { return step->operands[!step->position]; }

static uint64_t apply(const Step *step, uint64_t x) {
    uint64_t operands[MAX_EVALUATED_OPERANDS] = {step->operands[0], step->operands[1], step->operands[2]};
    if (step->opcode == OpUConvert) return x;
    if (step->opcode == OpSConvert)
        return (uint64_t)sign_extend(x, type_of(step->module, step->variable)->width) &
               width_mask(step->width);
    operands[step->position] = x;
    evaluate_integer(step->opcode, step->width, operands, &x);
    return x;
}

/* The values x for which `minuend - x` is in the interval. */
static Interval reflect_interval(Interval interval, uint64_t minuend) {
    if (interval.is_empty) return interval;
    return make_interval(minuend - interval.last, minuend - interval.first, interval.width);
}

static bool solve_offset(const Step *step, Interval *interval) {
    uint64_t constant = constant_of(step);
    switch (step->opcode) {
    case OpIAdd: *interval = offset_interval(*interval, 0 - constant); return true;
    case OpISub:
        *interval =
            step->position ? reflect_interval(*interval, constant) : offset_interval(*interval, constant);
        return true;
    case OpSNegate: *interval = reflect_interval(*interval, 0); return true;
    case OpNot: *interval = reflect_interval(*interval, UINT64_MAX); return true;
    default: return false;
    }
}

bool undo_offset(const Module *module, uint32_t lane, Membership *membership) {
    InstId source = without_sign_cast(module, membership->value);
    Step step;
    if (source == membership->value) {
        if (!read_step(module, source, lane, &step) || !solve_offset(&step, &membership->interval))
            return false;
        source = step.variable;
    }
    membership->value = source;
    return true;
}

/* An exclusive or, or an odd factor, sends one value to each. */
static bool solve_permutation(const Step *step, Interval *interval) {
    Interval rest = complement_interval(*interval);
    if (!is_point(*interval) && !is_point(rest)) return false;
    uint64_t point = is_point(rest) ? rest.first : interval->first;
    point = step->opcode == OpIMul ? point * inverse_of_odd(constant_of(step)) : point ^ constant_of(step);
    *interval = make_interval(point, point, step->width);
    if (is_point(rest)) *interval = complement_interval(*interval);
    return true;
}

/* Tries every amount. Those past the last go with it, unless it stands alone. */
static bool solve_shifted_constant(const Step *step, Interval *interval) {
    uint32_t width = type_of(step->module, step->variable)->width;
    uint64_t hits = 0;
    for (uint32_t amount = 0; amount < step->width; amount++)
        hits |= (uint64_t)interval_holds(*interval, apply(step, amount)) << amount;
    bool is_complement = hits & 1;
    if (is_complement) hits ^= width_mask(step->width);
    uint64_t first = trailing_zeros(hits), last = bit_length(hits) - 1;
    if (hits && count_ones(hits) != last - first + 1) return false;
    if (last == step->width - 1 && first != last) last = UINT64_MAX;
    *interval = hits ? make_interval(first, last, width) : empty_interval(width);
    if (is_complement) *interval = complement_interval(*interval);
    return true;
}

/* A step that never decreases, in signed or unsigned order, from the lowest value up to `limit`. Adding a
 * bias, which is the sign bit or 0, turns that order into the unsigned one. */
typedef struct Slope {
    const Step *step;
    uint64_t input_bias, output_bias, limit;
} Slope;

static uint64_t height_at(const Slope *slope, uint64_t x) {
    return apply(slope->step, x ^ slope->input_bias) ^ slope->output_bias;
}

/* The slope's limit reaches the height. */
static uint64_t first_to_reach(const Slope *slope, uint64_t height) {
    uint64_t low = 0, high = height ? slope->limit : 0;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (height_at(slope, middle) >= height)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool solve_slope(const Step *step, bool is_signed, uint64_t limit, Interval *interval) {
    uint32_t width = type_of(step->module, step->variable)->width;
    Slope slope = {step, is_signed ? sign_bit(width) : 0, is_signed ? sign_bit(step->width) : 0,
                   limit & width_mask(width)};
    Interval heights = offset_interval(*interval, slope.output_bias);
    bool is_complement = heights.is_empty || heights.first > heights.last;
    if (is_complement) heights = complement_interval(heights);

    uint64_t top = height_at(&slope, slope.limit);
    *interval = empty_interval(width);
    if (!heights.is_empty && heights.first <= top) {
        uint64_t first = first_to_reach(&slope, heights.first);
        uint64_t end = heights.last < top ? first_to_reach(&slope, heights.last + 1) : 0;
        if (heights.last >= top || first < end)
            *interval = offset_interval(make_interval(first, end - 1, width), slope.input_bias);
    }
    if (is_complement) *interval = complement_interval(*interval);
    return true;
}

static bool solve_product(const Step *step, Ranges *ranges, uint64_t factor, Interval *interval) {
    uint64_t limit = range_of(ranges, step->variable).unsigned_max;
    return factor && limit <= width_mask(step->width) / factor && solve_slope(step, false, limit, interval);
}

static bool is_low_mask(uint64_t bits) { return !(bits & (bits + 1)); }

static bool solve(const Step *step, Ranges *ranges, Interval *interval) {
    Opcode opcode = step->opcode;
    uint32_t width = step->width;
    uint64_t constant = constant_of(step);
    switch (opcode) {
    case OpBitwiseXor: return solve_permutation(step, interval);
    case OpIMul:
        return (constant & 1 && solve_permutation(step, interval)) ||
               solve_product(step, ranges, constant, interval);
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
        if (step->position) return solve_shifted_constant(step, interval);
        if (constant >= width) return false;
        if (opcode == OpShiftLeftLogical)
            return solve_product(step, ranges, UINT64_C(1) << constant, interval);
        return solve_slope(step, opcode == OpShiftRightArithmetic, UINT64_MAX, interval);
    case OpUDiv: return !step->position && constant && solve_slope(step, false, UINT64_MAX, interval);
    case OpSDiv:
        return !step->position && sign_extend(constant, width) > 0 &&
               solve_slope(step, true, UINT64_MAX, interval);
    case OpBitwiseAnd:
        return is_low_mask(constant ^ width_mask(width)) && solve_slope(step, false, UINT64_MAX, interval);
    case OpBitwiseOr: return is_low_mask(constant) && solve_slope(step, false, UINT64_MAX, interval);
    case OpUConvert:
    case OpSConvert:
        return type_of(step->module, step->variable)->width < width &&
               solve_slope(step, opcode == OpSConvert, UINT64_MAX, interval);
    case GlslUMin:
    case GlslUMax: return solve_slope(step, false, UINT64_MAX, interval);
    case GlslSMin:
    case GlslSMax:
    case GlslSSign: return solve_slope(step, true, UINT64_MAX, interval);
    default: return solve_offset(step, interval);
    }
}

bool undo_operation(const Module *module, Ranges *ranges, uint32_t lane, Membership *membership) {
    Step step;
    if (!read_step(module, membership->value, lane, &step)) return undo_offset(module, lane, membership);
    if (!solve(&step, ranges, &membership->interval)) return false;
    membership->value = step.variable;
    return true;
}
