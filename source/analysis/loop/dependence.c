/* One test stands for the classic ones. For each loop and direction it asks whether the equation's bounds
 * hold a solution that its coefficients divide. That is ZIV with no loop; it is exact for strong, weak-zero
 * and weak-crossing SIV with one; and it is the GCD and Banerjee tests with several. */
#include "analysis/loop/dependence.h"

enum { MAX_MEMORY_USES = 48 };

bool find_memory_uses(Aliases *aliases, const BlockVector *blocks, bool with_reads, MemoryUses *uses) {
    Module *module = aliases->module;
    FOR_EACH (BlockId, block, *blocks) {
        for (InstId id = block_at(module, block)->first; id != terminator_of(module, block);
             id = inst_at(module, id)->next) {
            Effects effects = effects_of(module, id);
            if (!(effects & (with_reads ? EFFECT_READS | EFFECT_WRITES : EFFECT_WRITES))) continue;
            MemoryUse use = {.inst = id, .writes = true};
            find_writes(aliases, id, &use.access);
            if (use.access.regions) PUSH(module->scratch, *uses, use);
            use.writes = false;
            if (with_reads) find_reads(aliases, id, &use.access);
            if (with_reads && use.access.regions & REGIONS_WRITABLE) PUSH(module->scratch, *uses, use);
            if (uses->count > MAX_MEMORY_USES) return false;
        }
    }
    return true;
}

typedef struct Pair {
    Evolution *evolution;
    Dependence dependence;
    BlockId blocks[2];
    int64_t last_iterations[MAX_DEPENDENCE_LEVELS][2];
} Pair;

/* With i and j the iterations of the two accesses at each level:
 * the sum of (steps[level][0] i - steps[level][1] j) + constant + rest = 0. */
typedef struct Equation {
    int64_t steps[MAX_DEPENDENCE_LEVELS][2];
    int64_t constant;
    Span rest;
    uint64_t rest_divisor; /* 0 if there is no rest */
    uint32_t width;
} Equation;

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

static void add_to_rest(Pair *pair, Equation *equation, const Term *term, uint32_t side) {
    Span span =
        span_of_term(pair->evolution, term, equation->width, (Viewpoint){.block = pair->blocks[side]});
    equation->rest = add_spans(equation->rest, side ? scale_span(span, -1) : span);
    equation->rest_divisor = greatest_common_divisor(
        equation->rest_divisor, magnitude_of(sign_extend(term->coefficient, equation->width)));
}

/* Returns the invariant terms, which may cancel those of the other side. */
static const Sum *take_varying_terms(Pair *pair, Equation *equation, const Sum *subscript, uint32_t side) {
    Arena *arena = pair->evolution->arena;
    const Dependence *dependence = &pair->dependence;
    const Sum *invariant = constant_sum(arena, subscript->width, 0);
    FOR_EACH_TERM (term, subscript) {
        if (is_invariant_term(pair->evolution, term, dependence->levels[0].loops[side])) {
            invariant = add_sums(arena, invariant, term_sum(arena, subscript->width, term));
            continue;
        }
        uint32_t level = 0;
        while (level < dependence->level_count &&
               term->factors[0] !=
                   make_symbol(SYMBOL_ITERATION, dependence->levels[level].loops[side]->index))
            level++;
        int64_t step = sign_extend(term->coefficient, subscript->width);
        if (term->degree == 1 && level < dependence->level_count && is_bounded(point_span(step)))
            equation->steps[level][side] = step;
        else
            add_to_rest(pair, equation, term, side);
    }
    return invariant;
}

static bool set_up_equation(Pair *pair, InstId first_index, InstId second_index, Equation *equation) {
    const Sum *first = evolution_at(pair->evolution, first_index, pair->blocks[0]);
    const Sum *second = evolution_at(pair->evolution, second_index, pair->blocks[1]);
    if (!first || !second || first->width != second->width) return false;
    *equation = (Equation){.width = first->width};
    first = take_varying_terms(pair, equation, first, 0);
    second = take_varying_terms(pair, equation, second, 1);
    const Sum *offset = subtract_sums(pair->evolution->arena, first, second);
    if (!offset) return false;
    /* What the branches before one access say of a value holds for both, whenever both run. */
    FOR_EACH_TERM (term, offset) {
        if (term->degree)
            add_to_rest(pair, equation, term, 0);
        else
            equation->constant = sign_extend(term->coefficient, equation->width);
    }
    return true;
}

/* Of a i - b j, where 0 <= i < j. It is linear, so its extremes lie at the corners. */
static Span span_with_first_earlier(int64_t a, int64_t b, int64_t last_i, int64_t last_j) {
    if (last_j == SPAN_LIMIT) return a || b ? unbounded_span() : point_span(0);
    if (last_i >= last_j) last_i = last_j - 1;
    Span at_start = scale_span(make_span(1, last_j), -b);
    Span at_end = add_spans(span_of_product(a, last_i), scale_span(make_span(last_i + 1, last_j), -b));
    return unite_spans(at_start, at_end);
}

static Span span_of_level(const int64_t *steps, const int64_t *last, uint32_t directions) {
    Span span = {SPAN_LIMIT, -SPAN_LIMIT};
    if (directions & IN_SAME_ITERATION)
        span = scale_span(make_span(0, last[0] < last[1] ? last[0] : last[1]), steps[0] - steps[1]);
    if (directions & IN_EARLIER_ITERATION)
        span = unite_spans(span, span_with_first_earlier(steps[0], steps[1], last[0], last[1]));
    if (directions & IN_LATER_ITERATION)
        span = unite_spans(span, span_with_first_earlier(-steps[1], -steps[0], last[1], last[0]));
    return span;
}

static bool may_be_solved(const Pair *pair, const Equation *equation, bool *may_wrap) {
    Span span = add_spans(equation->rest, point_span(equation->constant));
    uint64_t divisor = equation->rest_divisor;
    for (uint32_t level = 0; level < pair->dependence.level_count; level++) {
        const int64_t *steps = equation->steps[level];
        uint32_t directions = pair->dependence.levels[level].directions;
        span = add_spans(span, span_of_level(steps, pair->last_iterations[level], directions));
        divisor = greatest_common_divisor(divisor, magnitude_of(steps[0] - steps[1]));
        if (directions != IN_SAME_ITERATION)
            divisor = greatest_common_divisor(divisor, magnitude_of(steps[0]));
    }
    uint64_t mask = width_mask(equation->width);
    *may_wrap = !is_bounded(span) || magnitude_of(span.low) > mask || magnitude_of(span.high) > mask;
    /* Modulo a power of two, only the factors of two still have to divide. */
    if (*may_wrap) return trailing_zeros((uint64_t)equation->constant) >= trailing_zeros(divisor);
    return span.low <= 0 && span.high >= 0 && (!divisor || magnitude_of(equation->constant) % divisor == 0);
}

static void narrow_directions(Pair *pair, const Equation *equation, DependenceLevel *level) {
    uint32_t candidates = level->directions, possible = 0;
    bool may_wrap;
    for (uint32_t direction = IN_EARLIER_ITERATION; direction <= IN_LATER_ITERATION; direction <<= 1) {
        level->directions = direction;
        if (candidates & direction && may_be_solved(pair, equation, &may_wrap)) possible |= direction;
    }
    level->directions = possible;
    pair->dependence.is_possible = possible;
}

/* a i - a j + c = 0 fixes the distance. */
static void find_distance(Pair *pair, const Equation *equation) {
    DependenceLevel *found = NULL;
    int64_t step = 0;
    for (uint32_t level = 0; level < pair->dependence.level_count; level++) {
        const int64_t *steps = equation->steps[level];
        if (!steps[0] && !steps[1]) continue;
        if (found || steps[0] != steps[1]) return;
        found = &pair->dependence.levels[level];
        step = steps[0];
    }
    if (!found || equation->rest_divisor) return;
    if (found->has_distance && found->distance != equation->constant / step)
        pair->dependence.is_possible = false;
    found->has_distance = true;
    found->distance = equation->constant / step;
}

static void test_dimension(Pair *pair, InstId first_index, InstId second_index) {
    Dependence *dependence = &pair->dependence;
    Equation equation;
    bool may_wrap;
    if (!set_up_equation(pair, first_index, second_index, &equation)) return;
    dependence->is_possible = may_be_solved(pair, &equation, &may_wrap);
    for (uint32_t level = 0; level < dependence->level_count && dependence->is_possible; level++)
        if (equation.steps[level][0] || equation.steps[level][1])
            narrow_directions(pair, &equation, &dependence->levels[level]);
    if (dependence->is_possible && may_be_solved(pair, &equation, &may_wrap) && !may_wrap)
        find_distance(pair, &equation);
}

static void add_level(Pair *pair, const Loop *first, const Loop *second) {
    uint32_t level = pair->dependence.level_count++;
    int64_t *last = pair->last_iterations[level];
    last[0] = saturate(last_iteration_at(pair->evolution->module, first, pair->blocks[0]));
    last[1] = saturate(last_iteration_at(pair->evolution->module, second, pair->blocks[1]));
    uint32_t directions =
        IN_SAME_ITERATION | (last[1] ? IN_EARLIER_ITERATION : 0u) | (last[0] ? IN_LATER_ITERATION : 0u);
    pair->dependence.levels[level] = (DependenceLevel){.loops = {first, second}, .directions = directions};
}

static void add_inner_levels(Pair *pair, const Loop *outer) {
    while (pair->dependence.level_count < MAX_DEPENDENCE_LEVELS) {
        const Loop *inner = loop_of(pair->evolution->nest, pair->blocks[0]);
        while (inner != outer && inner->parent != outer) inner = inner->parent;
        if (inner == outer || !loop_holds(pair->evolution->module, inner, pair->blocks[1])) return;
        add_level(pair, inner, inner);
        outer = inner;
    }
}

Dependence find_dependence(Evolution *evolution, Aliases *aliases, const MemoryUse *first,
                           const Loop *first_loop, const MemoryUse *second, const Loop *second_loop) {
    const Module *module = evolution->module;
    const Access *a = &first->access, *b = &second->access;
    if (!may_share_root(aliases, a, b)) return (Dependence){0};
    Pair pair = {evolution,
                 {.is_possible = true},
                 {block_of(module, first->inst), block_of(module, second->inst)},
                 {{0}}};
    add_level(&pair, first_loop, second_loop);
    add_inner_levels(&pair, first_loop);
    if (!a->root || a->root != b->root || is_defined_in(module, first_loop, a->root)) return pair.dependence;

    for (uint32_t i = 0; i < a->length && i < b->length && pair.dependence.is_possible; i++) {
        InstId index = a->path[i].index;
        if (i >= a->descriptor_steps)
            test_dimension(&pair, index, b->path[i].index);
        else if (index != b->path[i].index || is_defined_in(module, first_loop, index))
            break;
    }
    return pair.dependence;
}
