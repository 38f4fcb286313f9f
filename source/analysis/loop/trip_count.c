#include "analysis/loop/trip_count.h"

enum { MAX_CONDITION_DEPTH = 4 };

static const CountBounds UNCOUNTED = {0, NO_BOUND};

static uint64_t least_of(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t divide_up(uint64_t a, uint64_t b) { return a ? (a - 1) / b + 1 : 0; }

/* The least k with low <= k step mod modulus <= high. As in Euclid's algorithm, each level halves the
 * modulus. */
static uint64_t first_multiple_within(uint64_t modulus, uint64_t step, uint64_t low, uint64_t high) {
    if (!low) return 0;
    if (!step) return NO_BOUND;
    if (2 * step > modulus)
        return first_multiple_within(modulus, modulus - step, modulus - high, modulus - low);
    if (divide_up(low, step) * step <= high) return divide_up(low, step);
    uint64_t wraps = first_multiple_within(step, (step - modulus % step) % step, low % step, high % step);
    return wraps == NO_BOUND ? NO_BOUND : divide_up(low + modulus * wraps, step);
}

/* Every ordering compare is an unsigned `<` or `<=`, once these bits of both sides are flipped. */
typedef struct Order {
    uint64_t flipped_bits;
    bool is_signed, descends, is_inclusive;
} Order;

static Order order_of(Relation relation, uint32_t width) {
    Relation strict = relation & ~(Relation)EQUAL;
    Order order = {.is_signed = strict == SIGNED_LESS || strict == SIGNED_GREATER,
                   .descends = relation & GREATER,
                   .is_inclusive = relation & EQUAL};
    order.flipped_bits = (order.is_signed ? sign_bit(width) : 0) ^ (order.descends ? width_mask(width) : 0);
    return order;
}

static bool is_inequality(Relation relation) { return relation == (ANY_INTEGER_RELATION & ~(Relation)EQUAL); }

uint64_t count_constant_trips(uint64_t start, uint64_t step, Relation relation, uint64_t limit,
                              uint32_t width) {
    uint64_t mask = width_mask(width);
    if (!(relate_integers(start, limit, width) & relation)) return 0;
    if (relation == EQUAL) return step ? 1 : NO_BOUND;
    if (is_inequality(relation))
        return first_multiple_within(mask + 1, step, (limit - start) & mask, (limit - start) & mask);
    Order order = order_of(relation, width);
    uint64_t from = start ^ order.flipped_bits,
             first_outside = (limit ^ order.flipped_bits) + order.is_inclusive;
    if (first_outside > mask) return NO_BOUND;
    return first_multiple_within(mask + 1, (order.descends ? 0 - step : step) & mask, first_outside - from,
                                 mask - from);
}

/* The loop goes on while `start + k step` stands in the relation to `limit`. */
typedef struct Race {
    Evolution *evolution;
    Viewpoint entry;
    const Sum *start, *step, *limit;
    Relation relation;
    uint32_t width;
} Race;

static const Sum *constant_of(const Race *race, uint64_t bits) {
    return constant_sum(race->evolution->arena, race->width, bits);
}

static CountBounds bounds_of(const Race *race, const Sum *sum, Order order) {
    Range range = range_of_sum(race->evolution, sum, race->entry);
    uint64_t mask = width_mask(race->width);
    uint64_t low =
        ((order.is_signed ? (uint64_t)range.signed_min : range.unsigned_min) ^ order.flipped_bits) & mask;
    uint64_t high =
        ((order.is_signed ? (uint64_t)range.signed_max : range.unsigned_max) ^ order.flipped_bits) & mask;
    return order.descends ? (CountBounds){high, low} : (CountBounds){low, high};
}

static CountFormula unguarded(const Race *race, const Sum *distance, uint64_t stride) {
    return (CountFormula){.distance = distance, .stride = constant_of(race, stride)};
}

static CountFormula guarded(const Race *race, CountFormula formula) {
    formula.is_guarded = true;
    formula.guard = compare_that_tests(race->relation, OpIEqual);
    formula.left = race->start;
    formula.right = race->limit;
    return formula;
}

/* An odd step reaches every value. An even one needs a gap with as many factors of two. */
static CountFormula count_until_equal(const Race *race, CountBounds *bounds) {
    Arena *arena = race->evolution->arena;
    const Sum *gap = subtract_sums(arena, race->limit, race->start);
    uint64_t step;
    if (!gap || !is_constant_sum(race->step, &step)) return (CountFormula){0};
    uint32_t twos = trailing_zeros(step);
    FOR_EACH_TERM (term, gap)
        if (trailing_zeros(term->coefficient) < twos) return (CountFormula){0};
    uint64_t odd = (uint64_t)(sign_extend(step >> twos, race->width - twos));
    const Sum *distance = scale_sum(arena, gap, inverse_of_odd(odd));
    CountBounds reach = bounds_of(race, distance, (Order){0});
    *bounds = (CountBounds){reach.least >> twos, reach.most >> twos};
    return unguarded(race, distance, UINT64_C(1) << twos);
}

/* The counter moves away from the limit, and gets beyond it by wrapping. */
static CountFormula count_until_wrap(const Race *race, Order order, CountBounds limit, uint64_t retreat,
                                     CountBounds *bounds) {
    if (retreat - 1 > width_mask(race->width) - limit.most) return (CountFormula){0};
    CountBounds start = bounds_of(race, race->start, order);
    if (start.most / retreat == NO_BOUND) return (CountFormula){0};
    *bounds =
        (CountBounds){start.most < limit.least ? start.least / retreat + 1 : 0, start.most / retreat + 1};
    const Sum *position = add_multiple(race->evolution->arena, constant_of(race, order.flipped_bits),
                                       race->start, order.descends ? UINT64_MAX : 1);
    CountFormula formula = unguarded(race, position, retreat);
    formula.adds_one = true;
    return guarded(race, formula);
}

static CountFormula count_until_beyond(const Race *race, Relation at_start, CountBounds *bounds) {
    Arena *arena = race->evolution->arena;
    Order order = order_of(race->relation, race->width);
    uint64_t mask = width_mask(race->width), direction = order.descends ? UINT64_MAX : 1, bits;
    CountBounds limit = bounds_of(race, race->limit, order);
    if (order.is_inclusive && limit.most == mask) return (CountFormula){0};
    limit = (CountBounds){limit.least + order.is_inclusive, limit.most + order.is_inclusive};

    const Sum *stride = scale_sum(arena, race->step, direction);
    CountBounds pace = bounds_of(race, stride, (Order){0});
    bool may_leap_over = !pace.least || pace.most - 1 > mask - limit.most;
    if (may_leap_over && !is_constant_sum(stride, &bits)) return (CountFormula){0};
    if (may_leap_over) return count_until_wrap(race, order, limit, (0 - pace.most) & mask, bounds);

    const Sum *gap =
        offset_sum(arena, scale_sum(arena, subtract_sums(arena, race->limit, race->start), direction),
                   order.is_inclusive);
    if (!gap) return (CountFormula){0};
    CountBounds start = bounds_of(race, race->start, order), reach = bounds_of(race, gap, (Order){0});
    bool is_entered = !(at_start & ~race->relation);
    reach.most = least_of(reach.most, limit.most > start.least ? limit.most - start.least : 0);
    reach.least = !is_entered ? 0 : reach.least ? reach.least : 1;
    *bounds = (CountBounds){divide_up(reach.least, pace.most), divide_up(reach.most, pace.least)};

    bool is_unit = pace.most == 1;
    CountFormula formula =
        guarded(race, (CountFormula){.distance = is_unit ? gap : offset_sum(arena, gap, UINT64_MAX),
                                     .stride = stride,
                                     .adds_one = !is_unit});
    /* With a unit stride, a gap of zero needs no guard. */
    formula.is_guarded = !is_entered && !(is_unit && !(at_start & ~race->relation & ~(Relation)EQUAL));
    return formula;
}

static CountFormula count_race(const Race *race, CountBounds *bounds) {
    uint64_t start, step, limit;
    if (race->width <= 32 && is_constant_sum(race->start, &start) && is_constant_sum(race->step, &step) &&
        is_constant_sum(race->limit, &limit)) {
        bounds->least = bounds->most = count_constant_trips(start, step, race->relation, limit, race->width);
        return unguarded(race, bounds->most == NO_BOUND ? NULL : constant_of(race, bounds->most), 1);
    }
    Relation at_start = relate_sums(race->evolution, race->start, race->limit, race->entry);
    if (!(at_start & race->relation)) {
        bounds->most = 0;
        return unguarded(race, constant_of(race, 0), 1);
    }
    if (is_zero_sum(race->step)) return (CountFormula){0};
    if (is_inequality(race->relation)) return count_until_equal(race, bounds);
    if (race->relation != EQUAL) return count_until_beyond(race, at_start, bounds);
    if (!is_constant_sum(race->step, &step)) return (CountFormula){0};
    bounds->most = 1;
    return guarded(race, unguarded(race, constant_of(race, 1), 1));
}

/* `x >>= c` comes to zero, whatever it starts from. */
static uint64_t most_shifts(Evolution *evolution, const Loop *loop, InstId value, Relation relation,
                            InstId limit) {
    const Module *module = evolution->module;
    InstId phi =
        opcode_of(module, value) == OpPhi || !block_of(module, value) || !operand_count(module, value)
            ? value
            : left_operand(module, value);
    if (opcode_of(module, phi) != OpPhi || block_of(module, phi) != loop->header) return NO_BOUND;
    InstId next = next_value(module, loop, phi);
    Opcode opcode = opcode_of(module, next);
    uint64_t shift, bits;
    if ((opcode != OpShiftRightLogical && opcode != OpShiftRightArithmetic) ||
        (value != phi && value != next) || left_operand(module, next) != phi ||
        !scalar_constant(module, right_operand(module, next), &shift) ||
        !scalar_constant(module, limit, &bits))
        return NO_BOUND;
    Range start = range_of(evolution->ranges, start_value(module, loop, phi));
    if (!shift || shift >= start.width || relate_integers(0, bits, start.width) & relation) return NO_BOUND;
    if (opcode == OpShiftRightArithmetic && start.signed_min < 0) return NO_BOUND;
    uint64_t shifts = divide_up(bit_length(start.unsigned_max), shift);
    return shifts && value == next ? shifts - 1 : shifts;
}

CountFormula count_compare(Evolution *evolution, const Loop *loop, InstId compare, bool result,
                           CountBounds *bounds) {
    const Module *module = evolution->module;
    Relation relation = relation_tested_by(opcode_of(module, compare)) ^ (result ? 0 : ANY_INTEGER_RELATION);
    InstId left = left_operand(module, compare), right = right_operand(module, compare);
    Recurrence counter, limit;
    *bounds = UNCOUNTED;
    if (!as_recurrence(evolution, evolution_at(evolution, left, block_of(module, compare)), loop, &counter) ||
        !as_recurrence(evolution, evolution_at(evolution, right, block_of(module, compare)), loop, &limit)) {
        bounds->most = least_of(most_shifts(evolution, loop, left, relation, right),
                                most_shifts(evolution, loop, right, mirror_relation(relation), left));
        return (CountFormula){0};
    }
    if (!is_zero_sum(counter.acceleration) || !is_zero_sum(limit.acceleration)) return (CountFormula){0};
    Race race = {evolution, {.block = loop->preheader}, counter.start, counter.step, limit.start,
                 relation,  counter.start->width};
    if (is_zero_sum(counter.step))
        race =
            (Race){evolution, race.entry, limit.start, limit.step, counter.start, mirror_relation(relation),
                   race.width};
    else if (relation == EQUAL || is_inequality(relation))
        race.step = subtract_sums(evolution->arena, counter.step, limit.step);
    else if (!is_zero_sum(limit.step))
        return (CountFormula){0};
    return race.step ? count_race(&race, bounds) : (CountFormula){0};
}

typedef struct Counting {
    Evolution *evolution;
    const Loop *loop;
    CountFormulas formulas;
    bool is_exact;
} Counting;

/* Is the value known, given which way the choice went? */
static bool is_known_as(const Module *module, const Choice *choice, bool side, bool wanted) {
    InstId value = side ? choice->if_true : choice->if_false;
    uint64_t bits;
    return value == choice->condition ? side == wanted
                                      : scalar_constant(module, value, &bits) && bits == wanted;
}

static CountBounds count_condition(Counting *counting, InstId condition, bool stays_if, uint32_t depth);

static CountBounds count_both(Counting *counting, InstId first, bool first_stays_if, InstId second,
                              bool second_stays_if, uint32_t depth) {
    CountBounds a = count_condition(counting, first, first_stays_if, depth + 1);
    CountBounds b = count_condition(counting, second, second_stays_if, depth + 1);
    return (CountBounds){least_of(a.least, b.least), least_of(a.most, b.most)};
}

static CountBounds count_condition(Counting *counting, InstId condition, bool stays_if, uint32_t depth) {
    Evolution *evolution = counting->evolution;
    const Module *module = evolution->module;
    bool is_own = depth < MAX_CONDITION_DEPTH &&
                  loop_of(evolution->nest, block_of(module, condition)) == counting->loop;
    Opcode opcode = is_own ? opcode_of(module, condition) : OpNop;
    if (opcode == OpLogicalNot)
        return count_condition(counting, sole_operand(module, condition), !stays_if, depth + 1);
    if (opcode == (stays_if ? OpLogicalAnd : OpLogicalOr))
        return count_both(counting, left_operand(module, condition), stays_if,
                          right_operand(module, condition), stays_if, depth);
    Choice choice;
    if (is_own && read_choice(module, condition, &choice)) {
        if (is_known_as(module, &choice, false, !stays_if))
            return count_both(counting, choice.condition, true, choice.if_true, stays_if, depth);
        if (is_known_as(module, &choice, true, !stays_if))
            return count_both(counting, choice.condition, false, choice.if_false, stays_if, depth);
    }
    uint64_t bits;
    if (scalar_constant(module, condition, &bits) && bits == stays_if)
        return (CountBounds){NO_BOUND, NO_BOUND};

    CountBounds bounds = UNCOUNTED;
    CountFormula formula = {0};
    if (is_integer_compare(opcode))
        formula = count_compare(evolution, counting->loop, condition, stays_if, &bounds);
    if (formula.distance)
        PUSH(evolution->arena, counting->formulas, formula);
    else if (bounds.least != NO_BOUND)
        counting->is_exact = false;
    return bounds;
}

static void count_exit(Counting *counting, TripCount *trips, BlockId block) {
    const Module *module = counting->evolution->module;
    const Loop *loop = counting->loop;
    if (!loop->preheader || terminator_opcode(module, block) != OpBranchConditional ||
        !runs_every_iteration(counting->evolution->nest, loop, block)) {
        counting->is_exact = false;
        trips->bounds.least = 0;
        return;
    }
    const BlockId *successors = block_at(module, block)->successors.items;
    ExitTest test = {.branch = terminator_of(module, block),
                     .stays_if = is_in_cycle(module, loop, successors[0])};
    test.bounds = count_condition(counting, branch_condition(module, test.branch), test.stays_if, 0);
    PUSH(module->scratch, trips->tests, test);
    trips->bounds.least = least_of(trips->bounds.least, test.bounds.least);
    if (test.bounds.most >= trips->bounds.most) return;
    trips->bounds.most = test.bounds.most;
    trips->past_bound = block_past_test(module, loop, &test);
}

TripCount *count_trips(Evolution *evolution, Loop *loop) {
    if (loop->trips) return loop->trips;
    summarize_blocks(evolution->nest, loop);
    TripCount *trips = NEW_ARRAY(evolution->arena, TripCount, 1);
    *trips = (TripCount){.bounds = {NO_BOUND, NO_BOUND}};
    Counting counting = {.evolution = evolution, .loop = loop, .is_exact = true};
    FOR_EACH (BlockId, block, loop->exits) count_exit(&counting, trips, block);
    FOR_EACH (CountFormula, formula, counting.formulas)
        counting.is_exact &= formula.distance->width == counting.formulas.items[0].distance->width;
    if (counting.is_exact) trips->formulas = counting.formulas;
    return loop->trips = trips;
}
