#include "analysis/loop/evolution.h"

/* A value that lies deeper, or is reached later, stands for itself. That is still true, only less useful. */
enum { MAX_DEPTH = 24, MAX_OPEN_PHIS = 4, FUEL_PER_QUESTION = 256 };

Evolution *new_evolution(const LoopNest *nest) {
    Module *module = nest->function->module;
    Evolution *evolution = NEW_ARRAY(module->scratch, Evolution, 1);
    *evolution = (Evolution){.module = module,
                             .arena = module->scratch,
                             .nest = nest,
                             .ranges = new_ranges(module),
                             .known_places = new_map(module),
                             .symbols = new_map(module),
                             .spare_maps = {new_map(module), new_map(module)}};
    evolution->conditions = new_conditions(module, evolution->ranges);
    return evolution;
}

void focus_on(Evolution *evolution, const Loop *first, const Loop *last) {
    evolution->focus.first = first->first;
    evolution->focus.end = last->end;
    evolution->known.count = 0;
    map_clear(evolution->known_places);
}

const Sum *plain_sum(Evolution *evolution, InstId value) {
    Symbol symbol = map_get(evolution->symbols, value);
    if (!symbol) {
        symbol = make_symbol(SYMBOL_VALUE, evolution->symbol_values.count);
        PUSH(evolution->arena, evolution->symbol_values, value);
        map_set(evolution->symbols, value, symbol);
    }
    return symbol_sum(evolution->arena, type_of(evolution->module, value)->width, symbol);
}

static const Sum *remember(Evolution *evolution, InstId value, const Sum *sum) {
    PUSH(evolution->arena, evolution->known, ((KnownSum){value, sum}));
    map_set(evolution->known_places, value, evolution->known.count);
    return sum;
}

static void forget_since(Evolution *evolution, uint32_t count) {
    while (evolution->known.count > count) map_set(evolution->known_places, POP(evolution->known).value, 0);
}

bool is_arithmetic(const Module *module, InstId id) {
    const Type *type = type_of(module, id), *source;
    if (type->scalar_kind != TYPE_INT) return false;
    switch (opcode_of(module, id)) {
    case OpIAdd:
    case OpISub:
    case OpIMul:
    case OpSNegate:
    case OpNot:
    case OpShiftLeftLogical:
    case OpBitwiseOr: return true;
    case OpBitcast:
    case OpCopyObject:
        source = type_of(module, sole_operand(module, id));
        return source->scalar_kind == TYPE_INT && source->width == type->width;
    default: return false;
    }
}

static bool has_disjoint_operands(Evolution *evolution, InstId id) {
    Range left = range_of(evolution->ranges, left_operand(evolution->module, id)),
          right = range_of(evolution->ranges, right_operand(evolution->module, id));
    return !(~(left.zeros | right.zeros) & width_mask(left.width));
}

const Sum *apply_arithmetic(Evolution *evolution, InstId id, const Sum *left, const Sum *right) {
    Arena *arena = evolution->arena;
    uint64_t shift;
    switch (opcode_of(evolution->module, id)) {
    case OpIAdd: return add_sums(arena, left, right);
    case OpISub: return subtract_sums(arena, left, right);
    case OpIMul: return multiply_sums(arena, left, right);
    case OpSNegate: return scale_sum(arena, left, UINT64_MAX);
    case OpNot: return offset_sum(arena, scale_sum(arena, left, UINT64_MAX), UINT64_MAX);
    case OpBitwiseOr: return has_disjoint_operands(evolution, id) ? add_sums(arena, left, right) : NULL;
    case OpShiftLeftLogical:
        return left && is_constant_sum(right, &shift) && shift < left->width
                   ? scale_sum(arena, left, UINT64_C(1) << shift)
                   : NULL;
    default: return left;
    }
}

static bool is_invariant_symbol(const Evolution *evolution, Symbol symbol, const Loop *loop) {
    if (symbol_kind(symbol) == SYMBOL_VALUE)
        return !is_defined_in(evolution->module, loop, value_of_symbol(evolution, symbol));
    return !loop_holds(evolution->module, loop, loop_of_symbol(evolution, symbol)->header);
}

bool is_invariant_term(const Evolution *evolution, const Term *term, const Loop *loop) {
    for (uint32_t i = 0; i < term->degree; i++)
        if (!is_invariant_symbol(evolution, term->factors[i], loop)) return false;
    return true;
}

bool is_invariant_sum(const Evolution *evolution, const Sum *sum, const Loop *loop) {
    if (!sum) return false;
    FOR_EACH_TERM (term, sum)
        if (!is_invariant_term(evolution, term, loop)) return false;
    return true;
}

static bool varies_only_with(const Evolution *evolution, const Sum *sum, const Loop *loop) {
    FOR_EACH_TERM (term, sum)
        for (uint32_t i = 0; i < term->degree; i++) {
            Symbol symbol = term->factors[i];
            bool is_own = symbol_kind(symbol) != SYMBOL_VALUE && symbol_index(symbol) == loop->index;
            if (!is_own && !is_invariant_symbol(evolution, symbol, loop)) return false;
        }
    return true;
}

bool as_recurrence(const Evolution *evolution, const Sum *sum, const Loop *loop, Recurrence *recurrence) {
    if (!sum || !varies_only_with(evolution, sum, loop)) return false;
    Arena *arena = evolution->arena;
    divide_sum(arena, sum, make_symbol(SYMBOL_ITERATION, loop->index), &recurrence->step, &sum);
    divide_sum(arena, sum, make_symbol(SYMBOL_TRIANGLE, loop->index), &recurrence->acceleration,
               &recurrence->start);
    return true;
}

/* start + the sum of `increase` over the iterations so far */
static const Sum *accumulate(Evolution *evolution, const Loop *loop, const Sum *start, Recurrence increase) {
    if (!is_zero_sum(increase.acceleration)) return NULL;
    Arena *arena = evolution->arena;
    const Sum *iteration = symbol_sum(arena, start->width, make_symbol(SYMBOL_ITERATION, loop->index)),
              *triangle = symbol_sum(arena, start->width, make_symbol(SYMBOL_TRIANGLE, loop->index));
    return add_sums(arena, add_sums(arena, start, multiply_sums(arena, increase.start, iteration)),
                    multiply_sums(arena, increase.step, triangle));
}

/* Lets the phi stand for itself, and looks at what comes round in those terms. */
static const Sum *solve_recurrence(Evolution *evolution, const Loop *loop, InstId phi) {
    const Module *module = evolution->module;
    Arena *arena = evolution->arena;
    uint32_t count = evolution->known.count;
    const Sum *itself = remember(evolution, phi, plain_sum(evolution, phi));
    evolution->open_phis++;
    const Sum *next = evolution_at(evolution, next_value(module, loop, phi), loop->latch);
    evolution->open_phis--;
    forget_since(evolution, count);

    Recurrence found;
    bool accumulates = as_recurrence(evolution, subtract_sums(arena, next, itself), loop, &found);
    if (!accumulates && !(as_recurrence(evolution, next, loop, &found) && is_zero_sum(found.acceleration)))
        return NULL;
    const Sum *start = evolution_at(evolution, start_value(module, loop, phi), loop->preheader);
    if (!start) return NULL;
    if (accumulates) return accumulate(evolution, loop, start, found);
    /* It trails another recurrence by one iteration, and may start just where that one would have been. */
    return is_same_sum(start, subtract_sums(arena, found.start, found.step))
               ? subtract_sums(arena, next, found.step)
               : NULL;
}

static const Sum *join_inputs(Evolution *evolution, InstId phi) {
    const Module *module = evolution->module;
    const Sum *joined = NULL;
    FOR_EACH_OPERAND (input, module, inst_at(module, phi)) {
        if (is_undef(module, input)) continue;
        const Sum *sum = evolution_at(evolution, input, block_of(module, phi));
        if (!sum || (joined && !is_same_sum(joined, sum))) return NULL;
        joined = sum;
    }
    return joined;
}

static const Sum *derive(Evolution *evolution, InstId id) {
    const Module *module = evolution->module;
    BlockId block = block_of(module, id);
    if (opcode_of(module, id) == OpPhi) {
        if (!loop_holds(module, &evolution->focus, block)) return NULL;
        const Loop *loop = loop_of(evolution->nest, block);
        if (!loop || loop->header != block) return join_inputs(evolution, id);
        return loop->preheader && evolution->open_phis < MAX_OPEN_PHIS ? solve_recurrence(evolution, loop, id)
                                                                       : NULL;
    }
    const Sum *left = evolution_at(evolution, left_operand(module, id), block);
    const Sum *right =
        operand_count(module, id) > 1 ? evolution_at(evolution, right_operand(module, id), block) : NULL;
    return apply_arithmetic(evolution, id, left, right);
}

static bool is_opaque_to(const Evolution *evolution, InstId value, BlockId block) {
    const Module *module = evolution->module;
    if (opcode_of(module, value) != OpPhi && !is_arithmetic(module, value)) return true;
    if (evolution->stops_at_shared && evolution->depth && use_count(module, value) > 1) return true;
    const Loop *home = loop_of(evolution->nest, block_of(module, value));
    return home && !loop_holds(module, home, block);
}

const Sum *evolution_at(Evolution *evolution, InstId value, BlockId block) {
    const Type *type = type_of(evolution->module, value);
    if (type->scalar_kind != TYPE_INT) return NULL;
    uint64_t bits;
    if (splat_constant(evolution->module, value, &bits))
        return constant_sum(evolution->arena, type->width, bits);
    if (is_opaque_to(evolution, value, block)) return plain_sum(evolution, value);
    uint32_t place = map_get(evolution->known_places, value);
    if (place) return evolution->known.items[place - 1].sum;

    if (!evolution->depth) evolution->fuel = FUEL_PER_QUESTION;
    if (evolution->depth == MAX_DEPTH || !evolution->fuel) return plain_sum(evolution, value);
    evolution->fuel--;
    evolution->depth++;
    const Sum *sum = derive(evolution, value);
    evolution->depth--;
    return remember(evolution, value, sum ? sum : plain_sum(evolution, value));
}
