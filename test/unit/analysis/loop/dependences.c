/* The dependence test, against enumerating the iterations of random nests. Half of them have 8-bit
 * subscripts, which wrap often. */
#include "workbench.h"

#include "analysis/loop/dependence.h"

enum { NESTS = 20000, MAX_DEPTH = 3, DIMENSIONS = 2, MAX_TRIPS = 5, OFFSETS = 3 };

/* The sum of steps[level] * counter, + constant + symbolic * unknown. */
typedef struct Subscript {
    uint32_t steps[MAX_DEPTH], constant, symbolic;
} Subscript;

typedef struct Nest {
    uint32_t width, depth, dimensions, trips[MAX_DEPTH];
    bool is_triangular; /* the innermost loop runs up to the outermost counter */
    Subscript subscripts[2][DIMENSIONS];
} Nest;

static uint32_t random_step(uint32_t *seed) {
    static const uint32_t LARGE[] = {64, 128, 85, 51, 0x80000000u, 0x40000000u, 0x55555555u, 100};
    if (random_below(seed, 3) == 0) return 0;
    return random_below(seed, 8) ? random_below(seed, 7) - 3 : LARGE[random_below(seed, COUNT_OF(LARGE))];
}

static Nest random_nest(uint32_t *seed) {
    Nest nest = {.width = random_below(seed, 2) ? 8 : 32};
    nest.depth = 1 + random_below(seed, MAX_DEPTH);
    nest.dimensions = 1 + random_below(seed, DIMENSIONS);
    nest.is_triangular = nest.depth > 1 && random_below(seed, 4) == 0;
    for (uint32_t level = 0; level < nest.depth; level++)
        nest.trips[level] = 1 + random_below(seed, nest.depth == MAX_DEPTH ? 3 : MAX_TRIPS);
    for (uint32_t dimension = 0; dimension < nest.dimensions; dimension++) {
        Subscript *first = &nest.subscripts[0][dimension], *second = &nest.subscripts[1][dimension];
        for (uint32_t level = 0; level < nest.depth; level++) {
            first->steps[level] = random_step(seed);
            second->steps[level] = random_below(seed, 2) ? first->steps[level] : random_step(seed);
        }
        first->constant = random_step(seed);
        second->constant = random_below(seed, 9) - 4;
        first->symbolic = random_below(seed, 3);
        second->symbolic = random_below(seed, 6) ? first->symbolic : random_below(seed, 3);
    }
    return nest;
}

static TypeId array_of(Bench *bench, TypeId element) {
    InstId operands[] = {type_at(bench->module, element)->declaration, make_uint(bench->module, 256)};
    return declared_type(bench->module, global_of_form(bench->module, &(InstForm){OpTypeArray, NO_TYPE,
                                                                                  operands, 2, NULL, 0}));
}

static InstId build_subscript(Bench *bench, const Nest *nest, const Subscript *subscript,
                              const InstId *counters, InstId unknown) {
    InstId sum = compute(bench, OpIAdd, compute(bench, OpIMul, unknown, number(bench, subscript->symbolic)),
                         number(bench, subscript->constant));
    for (uint32_t level = 0; level < nest->depth; level++)
        sum = compute(bench, OpIAdd, sum,
                      compute(bench, OpIMul, counters[level], number(bench, subscript->steps[level])));
    return sum;
}

static Dependence analyse_nest(const Nest *nest) {
    Bench bench;
    begin_bench(&bench, nest->width);
    InstId array = add_variable(bench.function, array_of(&bench, array_of(&bench, bench.type)));
    InstId unknown = add_input(&bench), counters[MAX_DEPTH];
    BenchLoop loops[MAX_DEPTH];
    for (uint32_t level = 0; level < nest->depth; level++) {
        loops[level] = open_loop(&bench);
        counters[level] = add_counter(&bench, &loops[level], number(&bench, 0));
        InstId limit = nest->is_triangular && level + 1 == nest->depth ? counters[0]
                                                                       : number(&bench, nest->trips[level]);
        enter_body(&bench, &loops[level], compute(&bench, OpULessThan, counters[level], limit), true);
        set_phi_input(bench.module, counters[level], loops[level].latch,
                      compute(&bench, OpIAdd, counters[level], number(&bench, 1)));
    }
    for (uint32_t side = 0; side < 2; side++) {
        InstId indexes[DIMENSIONS];
        for (uint32_t i = 0; i < DIMENSIONS; i++)
            indexes[i] = build_subscript(&bench, nest, &nest->subscripts[side][i], counters, unknown);
        build_store(&bench.builder, build_access_chain(&bench.builder, array, indexes, DIMENSIONS), unknown);
    }
    for (uint32_t level = nest->depth; level--;) close_loop(&bench, &loops[level]);
    analyse_bench(&bench);

    const Loop *outermost = bench.nest.loops.items[0];
    Aliases aliases = new_aliases(bench.function);
    MemoryUses uses = {0};
    assert_true(find_memory_uses(&aliases, &outermost->cycle, true, &uses));
    assert_int_equal(uses.count, 2);
    return find_dependence(bench.evolution, &aliases, &uses.items[0], outermost, &uses.items[1], outermost);
}

static bool next_iteration(const Nest *nest, uint32_t *counters) {
    for (uint32_t level = nest->depth; level--; counters[level] = 0)
        if (++counters[level] <
            (nest->is_triangular && level + 1 == nest->depth ? MAX_TRIPS : nest->trips[level]))
            return true;
    return false;
}

static bool meet(const Nest *nest, uint32_t counters[2][MAX_DEPTH], uint32_t unknown) {
    for (uint32_t side = 0; side < 2; side++)
        if (nest->is_triangular && counters[side][nest->depth - 1] >= counters[side][0]) return false;
    for (uint32_t dimension = 0; dimension < nest->dimensions; dimension++) {
        uint32_t indexes[2];
        for (uint32_t side = 0; side < 2; side++) {
            const Subscript *subscript = &nest->subscripts[side][dimension];
            indexes[side] = subscript->constant + subscript->symbolic * unknown;
            for (uint32_t level = 0; level < nest->depth; level++)
                indexes[side] += subscript->steps[level] * counters[side][level];
        }
        if ((indexes[0] ^ indexes[1]) & width_mask(nest->width)) return false;
    }
    return true;
}

/* Returns the directions that occur in the outermost loop. */
static uint32_t enumerate(const Nest *nest, const Dependence *claim, uint32_t unknown, uint32_t number) {
    uint32_t counters[2][MAX_DEPTH] = {{0}}, found = 0;
    do {
        if (!meet(nest, counters, unknown)) continue;
        CHECK(claim->is_possible, "nest %u is not independent", number);
        for (uint32_t level = 0; level < nest->depth; level++) {
            int64_t distance = (int64_t)counters[1][level] - counters[0][level];
            uint32_t direction = distance > 0 ? IN_EARLIER_ITERATION
                                 : distance   ? IN_LATER_ITERATION
                                              : IN_SAME_ITERATION;
            CHECK(claim->levels[level].directions & direction, "nest %u has another direction", number);
            CHECK(!claim->levels[level].has_distance || claim->levels[level].distance == distance,
                  "nest %u has another distance", number);
            if (!level) found |= direction;
        }
    } while (next_iteration(nest, counters[1]) || next_iteration(nest, counters[0]));
    return found;
}

/* ZIV, and strong, weak-zero and weak-crossing SIV, with offsets that cancel. */
static bool must_be_exact(const Nest *nest) {
    const Subscript *first = nest->subscripts[0], *second = nest->subscripts[1];
    uint32_t a = first->steps[0], b = second->steps[0];
    bool is_small = a + 3 <= 6 && b + 3 <= 6 && first->constant + 3 <= 6;
    return nest->depth == 1 && nest->dimensions == 1 && is_small && first->symbolic == second->symbolic &&
           (a == b || !a || !b || a + b == 0);
}

void dependences_match_brute_force(void **state) {
    (void)state;
    uint32_t seed = 1, independent = 0, proved = 0;
    for (uint32_t number = 0; number < NESTS; number += stride) {
        Nest nest = random_nest(&seed);
        Dependence claim = analyse_nest(&nest);
        uint32_t found = 0;
        for (uint32_t i = 0; i < OFFSETS; i++)
            found |= enumerate(&nest, &claim, random_below(&seed, 9) - 4, number);
        if (must_be_exact(&nest))
            CHECK(found == (claim.is_possible ? claim.levels[0].directions : 0), "nest %u is not exact",
                  number);
        independent += !found;
        proved += !claim.is_possible;
    }
    print_message("%u of %u independent nests are proved so\n", proved, independent);
    assert_true(2 * proved > independent);
}
