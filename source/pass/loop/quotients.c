/* Keeps the quotient and the remainder of a counter as counters of their own. This is strength reduction of
 * division.
 *
 *     for (i = a; i < n; i++)        ->    q = a / w; r = a % w;
 *         f(i / w, i % w);                 for (i = a; i < n; i++) { f(q, r); if (++r == w) { r = 0; q++; } }
 *
 * The dividend is any affine recurrence that never wraps, and the divisor is invariant. A longer step is
 * divided once too, and its two parts are added with a carry. test/rules/divisions.smt2 proves both forms.
 *
 * A loop pass: see rounds.h. Needs scalar evolution and ranges. Preserves the CFG.
 */
#include "pass/loop/expansion.h"
#include "pass/loop/rounds.h"
#include "pass/values/divisions.h"

enum { MAX_COUNTED_DIVISIONS = 4 };

typedef struct Counted {
    InstId dividend, divisor;
    Recurrence recurrence;
    QuotientAndRemainder now;
} Counted;

typedef struct Counters {
    Counted items[MAX_COUNTED_DIVISIONS];
    uint32_t count;
    InstVector divisions;
} Counters;

static Range range_at(Evolution *evolution, InstId value, BlockId block) {
    Range range = range_of_sum(evolution, evolution_at(evolution, value, block), (Viewpoint){.block = block});
    if (!is_available_in(evolution->module, value, block)) return range;
    Range tested = range_in_block(evolution->conditions, block, value);
    return intersect_ranges(&range, &tested);
}

static bool never_wraps(Evolution *evolution, const Loop *loop, InstId value, const Sum *step) {
    uint64_t longest = range_of_sum(evolution, step, (Viewpoint){.block = loop->latch}).unsigned_max;
    return range_at(evolution, value, loop->latch).unsigned_max <= width_mask(step->width) - longest;
}

static bool can_count(Round *round, const Loop *loop, InstId division, Recurrence *recurrence) {
    const Module *module = round->module;
    Evolution *evolution = round->evolution;
    InstId dividend = left_operand(module, division), divisor = right_operand(module, division);
    BlockId block = block_of(module, division);
    if (!has_run_time_divisor(module, division) || is_defined_in(module, loop, divisor) ||
        type_of(module, division)->lanes != 1 || !can_rewrite_division(module, division) ||
        !as_recurrence(evolution, evolution_at(evolution, dividend, block), loop, recurrence) ||
        is_zero_sum(recurrence->step) || !is_zero_sum(recurrence->acceleration) ||
        has_iteration(recurrence->start) || has_iteration(recurrence->step))
        return false;
    if (is_signed_division(opcode_of(module, division)) &&
        (range_at(evolution, dividend, block).signed_min < 0 ||
         range_at(evolution, divisor, block).signed_min < 0))
        return false;
    return never_wraps(evolution, loop, dividend, recurrence->step);
}

static Counted *find_counted(const Module *module, Counters *counters, InstId division) {
    for (Counted *each = counters->items; each < counters->items + counters->count; each++)
        if (each->dividend == left_operand(module, division) &&
            each->divisor == right_operand(module, division))
            return each;
    return NULL;
}

static void note_division(Round *round, const Loop *loop, Counters *counters, InstId division) {
    const Module *module = round->module;
    Counted counted = {.dividend = left_operand(module, division),
                       .divisor = right_operand(module, division)};
    if (!can_count(round, loop, division, &counted.recurrence)) return;
    if (!find_counted(module, counters, division)) {
        if (counters->count == MAX_COUNTED_DIVISIONS) return;
        counters->items[counters->count++] = counted;
    }
    PUSH(module->scratch, counters->divisions, division);
}

static QuotientAndRemainder build_increment(Builder *builder, QuotientAndRemainder now, InstId divisor) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, divisor);
    InstId zero = make_splat(module, type, 0), one = make_splat(module, type, 1);
    InstId more = build_binary(builder, OpIAdd, type, now.remainder, one);
    InstId carries = build_binary(builder, OpIEqual, bool_type(module), more, divisor);
    InstId quotient =
        build_binary(builder, OpIAdd, type, now.quotient, build_select(builder, carries, one, zero));
    return (QuotientAndRemainder){quotient, build_select(builder, carries, zero, more)};
}

/* The test comes before the sum of the remainders, which might wrap. */
static QuotientAndRemainder build_addition(Builder *before, Builder *builder, QuotientAndRemainder now,
                                           InstId step, InstId divisor) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, divisor);
    QuotientAndRemainder parts = build_division(before, step, divisor);
    InstId gap = build_binary(before, OpISub, type, divisor, parts.remainder);
    InstId long_jump = build_binary(before, OpIAdd, type, parts.quotient, make_splat(module, type, 1));
    InstId fall = build_unary(before, OpSNegate, type, gap);
    InstId carries = build_binary(builder, OpUGreaterThanEqual, bool_type(module), now.remainder, gap);
    InstId jump = build_select(builder, carries, long_jump, parts.quotient);
    InstId change = build_select(builder, carries, fall, parts.remainder);
    InstId quotient = build_binary(builder, OpIAdd, type, now.quotient, jump);
    return (QuotientAndRemainder){quotient, build_binary(builder, OpIAdd, type, now.remainder, change)};
}

static InstId add_counter(Module *module, const Loop *loop, InstId start) {
    return add_phi(module, loop->header, type_id_of(module, start), (InstId[]){start, start});
}

static void build_counters(Round *round, const Loop *loop, Counted *counted) {
    Module *module = round->module;
    Builder before = builder_before_loop(module, loop), last = builder_before_terminator(module, loop->latch);
    InstId divisor = build_safe_divisor(&before, round->evolution->ranges, counted->divisor);
    TypeId type = type_id_of(module, divisor);
    QuotientAndRemainder first = build_division(
        &before, build_sum(&before, round->evolution, counted->recurrence.start, type), divisor);
    counted->now.quotient = add_counter(module, loop, first.quotient);
    counted->now.remainder = add_counter(module, loop, first.remainder);
    uint64_t bits;
    QuotientAndRemainder next =
        is_constant_sum(counted->recurrence.step, &bits) && bits == 1
            ? build_increment(&last, counted->now, divisor)
            : build_addition(&before, &last, counted->now,
                             build_sum(&before, round->evolution, counted->recurrence.step, type), divisor);
    set_phi_input(module, counted->now.quotient, loop->latch, next.quotient);
    set_phi_input(module, counted->now.remainder, loop->latch, next.remainder);
}

bool count_quotients(Round *round, Loop *loop) {
    Module *module = round->module;
    if (module->settings.goal != GOAL_SPEED ||
        loop->trips->bounds.most < threshold(module, LEAST_COUNTED_TRIPS) ||
        awaits_specialization(module, loop))
        return false;
    Counters counters = {0};
    FOR_EACH (BlockId, block, loop->cycle) {
        if (!runs_every_iteration(&round->nest, loop, block)) continue;
        SCAN_INSTS (id, module, block)
            if (is_integer_division(opcode_of(module, id))) note_division(round, loop, &counters, id);
    }
    if (!counters.count) return false;
    for (uint32_t i = 0; i < counters.count; i++) build_counters(round, loop, &counters.items[i]);
    /* Last first, since one division may be the dividend by which a later one is found. */
    while (counters.divisions.count) {
        InstId division = POP(counters.divisions);
        replace_division(module, division, find_counted(module, &counters, division)->now);
    }
    remark_applied(round->function, loop->header, "quotient",
                   "counts a quotient and a remainder, in place of dividing");
    return plan_edit(round, (Plan){.carry_out = await_folding, .loop = loop});
}
