/* What the recurrences of a loop say about its body. This is induction variable simplification.
 *
 * Their ranges decide compares:
 *
 *     for (i = 0; i < 100; i++) if (i >= 0 && i < 200) f(i);    ->    for (i = 0; i < 100; i++) f(i);
 *
 * One counter serves for several, and what they cancel out of leaves the loop:
 *
 *     for (i = 0, k = 5; i < n; i++, k++)    ->    x = 5 * n;
 *         f(k, (k - i) * n);                       for (i = 0; i < n; i++) f(i + 5, x);
 *
 * A loop pass: see rounds.h. Needs scalar evolution and ranges. Preserves the CFG.
 */
#include "analysis/module/legacy_glsl.h"
#include "pass/loop/expansion.h"
#include "pass/loop/rounds.h"

enum { MAX_COUNTERS = 16 };

static Truth decide_compare(Evolution *evolution, InstId id) {
    const Module *module = evolution->module;
    BlockId block = block_of(module, id);
    const Sum *left = evolution_at(evolution, left_operand(module, id), block);
    const Sum *right = evolution_at(evolution, right_operand(module, id), block);
    if (!left || !right || (!has_iteration(left) && !has_iteration(right))) return IS_UNKNOWN;
    return compare_sums(evolution, opcode_of(module, id), left, right, (Viewpoint){.block = block});
}

/* The test that bounds the loop can go either way, so there is no need to ask. */
static bool is_sole_test(const Module *module, const Loop *loop, InstId id) {
    return loop->exits.count == 1 &&
           id == branch_condition(module, terminator_of(module, loop->exits.items[0]));
}

/* Nor can a counter decide the test of an inner loop that runs up to a specialization constant. */
static bool is_needless_to_ask(const Module *module, const Loop *loop, const Loop *home, InstId id) {
    return is_sole_test(module, loop, id) ||
           (home->trips && is_sole_test(module, home, id) && awaits_specialization(module, home));
}

/* WebGL 1 needs the test at the top, even where a break always comes first. */
static bool is_legacy_test(const Module *module, const Loop *loop, InstId id) {
    InstId branch = terminator_of(module, loop->header);
    return opcode_of(module, branch) == OpBranchConditional && id == branch_condition(module, branch) &&
           must_stay_legacy(module, id);
}

bool decide_compares(Round *round, Loop *loop) {
    Module *module = round->module;
    bool changed = false;
    FOR_EACH_LOOP_BLOCK (block, round->function, loop) {
        const Loop *home = loop_of(&round->nest, block);
        FOR_EACH_INST (id, module, block) {
            if (!is_integer_compare(opcode_of(module, id)) || is_needless_to_ask(module, loop, home, id) ||
                is_legacy_test(module, home, id))
                continue;
            Truth truth = decide_compare(round->evolution, id);
            if (truth == IS_UNKNOWN) continue;
            replace_inst(module, id, make_splat(module, type_id_of(module, id), truth == IS_TRUE));
            changed = true;
        }
    }
    if (!changed) return false;
    remark_applied(round->function, loop->header, "range", "the range of a counter decides a compare");
    return plan_edit(round, (Plan){.carry_out = await_folding, .loop = loop});
}

typedef struct Counter {
    InstId phi;
    Recurrence recurrence;
} Counter;

/* The counter as `factor * base + offset`, where the factor is a constant. */
static bool relate_counters(Evolution *evolution, const Counter *counter, const Counter *base,
                            uint64_t *factor, const Sum **offset) {
    const Module *module = evolution->module;
    const Sum *step = counter->recurrence.step, *base_step = base->recurrence.step;
    if (type_of(module, counter->phi)->lanes != type_of(module, base->phi)->lanes ||
        step->width != base_step->width)
        return false;
    if (!step->count || !base_step->count || is_relaxed(module, base->phi)) return false;
    int64_t dividend = sign_extend(step->terms[0].coefficient, step->width),
            divisor = sign_extend(base_step->terms[0].coefficient, step->width);
    *factor = magnitude_of(dividend) / magnitude_of(divisor);
    if (!is_power_of_two(*factor)) return false;
    if ((dividend < 0) != (divisor < 0)) *factor = 0 - *factor;
    *offset = add_multiple(evolution->arena, evolution_of(evolution, counter->phi),
                           evolution_of(evolution, base->phi), 0 - *factor);
    return *offset && !has_iteration(*offset);
}

/* Where its next value has other users, that addition stays. */
static bool deriving_pays(const Module *module, const Loop *loop, const Counter *counter, uint64_t factor,
                          const Sum *offset) {
    uint32_t size = sum_size(offset) + !is_zero_sum(offset) + (factor != 1 && factor != UINT64_MAX);
    return size + (use_count(module, next_value(module, loop, counter->phi)) > 1) <=
           threshold(module, DERIVED_COUNTER_SIZE);
}

static bool derive_counter(Round *round, const Loop *loop, const Counter *counter, const Counter *base) {
    Module *module = round->module;
    uint64_t factor;
    const Sum *offset;
    if (!relate_counters(round->evolution, counter, base, &factor, &offset) ||
        !deriving_pays(module, loop, counter, factor, offset))
        return false;
    TypeId type = type_id_of(module, counter->phi);
    Builder before = builder_before_loop(module, loop), inside = builder_after_phis(module, loop->header);
    build_as(&inside, counter->phi, AS_ADDRESS);
    InstId start = build_sum(&before, round->evolution, offset, type), value = base->phi;
    if (factor != 1 && factor != UINT64_MAX)
        value = build_binary(&inside, OpIMul, type, value, make_splat(module, type, factor));
    replace_inst(module, counter->phi,
                 factor == UINT64_MAX ? build_binary(&inside, OpISub, type, start, value)
                                      : build_binary(&inside, OpIAdd, type, value, start));
    return true;
}

static bool hoist_cancellations(Round *round, const Loop *loop) {
    Module *module = round->module;
    bool changed = false;
    FOR_EACH (BlockId, block, loop->cycle) {
        FOR_EACH_INST (id, module, block) {
            if ((opcode_of(module, id) != OpISub && opcode_of(module, id) != OpIAdd) ||
                is_non_uniform(module, id))
                continue;
            const Sum *sum = evolution_of(round->evolution, id),
                      *left = evolution_at(round->evolution, left_operand(module, id), block);
            if (!is_invariant_sum(round->evolution, sum, loop) || !has_iteration(left) ||
                sum_size(sum) > threshold(module, DERIVED_COUNTER_SIZE))
                continue;
            Builder builder = builder_before_loop(module, loop);
            replace_inst(module, id, build_sum(&builder, round->evolution, sum, type_id_of(module, id)));
            changed = true;
        }
    }
    return changed;
}

/* The counter that the exit tests comes first and so stays, because drivers find the trip count from it. */
static uint32_t find_counters(Round *round, const Loop *loop, Counter *counters) {
    uint32_t count = 0;
    FOR_EACH_PHI (phi, round->module, loop->header) {
        Counter counter = {.phi = phi};
        if (count == MAX_COUNTERS ||
            !as_recurrence(round->evolution, evolution_of(round->evolution, phi), loop, &counter.recurrence))
            continue;
        counters[count++] = counter;
        if (!is_tested_counter(round->module, loop, phi)) continue;
        counters[count - 1] = counters[0];
        counters[0] = counter;
    }
    return count;
}

bool merge_counters(Round *round, Loop *loop) {
    Counter counters[MAX_COUNTERS];
    uint32_t count = find_counters(round, loop, counters);
    if (count < 2) return false;
    bool changed = hoist_cancellations(round, loop);
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t base = 0; base < i && !is_removed(round->module, counters[i].phi); base++)
            if (!is_removed(round->module, counters[base].phi))
                changed |= derive_counter(round, loop, &counters[i], &counters[base]);
    if (!changed) return false;
    remark_applied(round->function, loop->header, "counter", "one counter serves for several");
    return plan_edit(round, (Plan){.carry_out = await_folding, .loop = loop});
}
