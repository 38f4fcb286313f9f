#include "analysis/loop/iterations.h"

#include "analysis/constant/evaluate.h"

/* Each step takes memory that lasts as long as the Evolution, so all its loops share a budget too. */
enum { MAX_DEPTH = 16, MAX_STEPS = 1 << 17, MAX_SHARED_STEPS = 1 << 18 };

/* What is known of a value in one iteration. An integer always has a sum. */
typedef struct Known {
    const Constant *constant;
    const Sum *sum;
} Known;

typedef struct Walk {
    Evolution *evolution;
    const Module *module;
    const Loop *loop;
    VECTOR(Known) known;
    IdMap *places; /* in `known`, plus one */
    IdMap *taken;  /* for each block that is reached: its one live successor, or ANY_SUCCESSOR */
    Decisions decisions;
    uint32_t depth, steps;
    bool knows_a_condition, may_leave;
    bool bears_on_exit; /* in this iteration, something is known of the condition of an exit */
} Walk;

enum { ANY_SUCCESSOR = BLOCK_ID_LIMIT };

static Known known_of(Walk *walk, InstId value);

static Known from_constant(const Walk *walk, const Constant *constant) {
    Arena *arena = walk->evolution->arena;
    const Type *type = type_at(walk->module, constant->type);
    Constant *kept = NEW_ARRAY(arena, Constant, 1);
    *kept = *constant;
    return (Known){kept,
                   type->kind == TYPE_INT ? constant_sum(arena, type->width, constant->lanes[0]) : NULL};
}

static Known from_bits(const Walk *walk, InstId value, uint64_t bits) {
    return from_constant(walk, &(Constant){type_id_of(walk->module, value), {bits}});
}

static Known from_truth(const Walk *walk, InstId value, Truth truth) {
    return truth == IS_UNKNOWN ? (Known){0} : from_bits(walk, value, truth == IS_TRUE);
}

static Known from_sum(const Walk *walk, InstId value, const Sum *sum) {
    uint64_t bits;
    return is_constant_sum(sum, &bits) ? from_bits(walk, value, bits) : (Known){.sum = sum};
}

static bool is_same_known(Known a, Known b) {
    if (a.constant && b.constant && !a.sum)
        return memcmp(a.constant->lanes, b.constant->lanes, sizeof a.constant->lanes) == 0;
    return is_same_sum(a.sum, b.sum);
}

static Known known_before_loop(Walk *walk, InstId value) {
    Constant constant = {0};
    if (read_constant(walk->module, value, &constant)) return from_constant(walk, &constant);
    BlockId header = walk->loop->header;
    TypeKind kind = (TypeKind)type_of(walk->module, value)->kind;
    if (kind == TYPE_BOOL)
        return from_truth(walk, value, truth_in_block(walk->evolution->conditions, header, value));
    return kind == TYPE_INT ? from_sum(walk, value, evolution_at(walk->evolution, value, header))
                            : (Known){0};
}

static bool is_edge_taken(const Walk *walk, BlockId from, BlockId to) {
    uint32_t taken = map_get(walk->taken, from);
    return taken == to || taken == ANY_SUCCESSOR;
}

static Known join_live_inputs(Walk *walk, InstId phi) {
    BlockId block = block_of(walk->module, phi);
    Known joined = {0};
    FOR_EACH (BlockId, predecessor, block_at(walk->module, block)->predecessors) {
        InstId input = phi_input(walk->module, phi, predecessor_index);
        if (!is_edge_taken(walk, predecessor, block) || is_undef(walk->module, input)) continue;
        Known known = known_of(walk, input);
        bool is_first = !joined.constant && !joined.sum;
        if (is_first ? !known.constant && !known.sum : !is_same_known(joined, known)) return (Known){0};
        joined = known;
    }
    return joined;
}

static Known known_of_select(Walk *walk, InstId id) {
    Known condition = known_of(walk, select_condition(walk->module, id));
    if (condition.constant)
        return known_of(
            walk, operand(walk->module, id, condition.constant->lanes[0] ? SELECT_IF_TRUE : SELECT_IF_FALSE));
    Known if_true = known_of(walk, select_if_true(walk->module, id));
    return is_same_known(if_true, known_of(walk, select_if_false(walk->module, id))) ? if_true : (Known){0};
}

static Known evaluate_known(const Walk *walk, InstId id, const Known *inputs, uint32_t count) {
    Constant operands[MAX_EVALUATED_OPERANDS], result = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!inputs[i].constant) return (Known){0};
        operands[i] = *inputs[i].constant;
    }
    return evaluate(walk->module, id, operands, &result) ? from_constant(walk, &result) : (Known){0};
}

static Known known_of_operation(Walk *walk, InstId id) {
    const Module *module = walk->module;
    Opcode opcode = opcode_of(module, id);
    bool is_symbolic = is_integer_compare(opcode) || is_arithmetic(module, id),
         is_logic = opcode == OpLogicalAnd || opcode == OpLogicalOr;
    bool is_scalar = type_of(module, id)->lanes == 1;
    Known inputs[MAX_EVALUATED_OPERANDS] = {0};
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        Known input = inputs[value_position] = known_of(walk, value);
        if (!input.constant && !is_symbolic && !is_logic) return (Known){0};
        if (input.constant && is_logic && is_scalar && input.constant->lanes[0] == (opcode == OpLogicalOr))
            return input;
    }
    Known known = evaluate_known(walk, id, inputs, operand_count(module, id));
    if (known.constant || !is_symbolic || !is_scalar) return known;
    if (!is_integer_compare(opcode))
        return from_sum(walk, id, apply_arithmetic(walk->evolution, id, inputs[0].sum, inputs[1].sum));
    Viewpoint viewpoint = {.block = walk->loop->header};
    return from_truth(walk, id,
                      compare_sums(walk->evolution, opcode, inputs[0].sum, inputs[1].sum, viewpoint));
}

static Known derive(Walk *walk, InstId id) {
    const Module *module = walk->module;
    if (!is_defined_in(module, walk->loop, id)) return known_before_loop(walk, id);
    if (loop_of(walk->evolution->nest, block_of(module, id)) != walk->loop) return (Known){0};
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpPhi)
        return block_of(module, id) == walk->loop->header ? (Known){0} : join_live_inputs(walk, id);
    if (opcode == OpSelect && type_of(module, select_condition(module, id))->lanes == 1)
        return known_of_select(walk, id);
    return can_evaluate(opcode) ? known_of_operation(walk, id) : (Known){0};
}

static Known learn(Walk *walk, InstId value, Known known) {
    const Type *type = type_of(walk->module, value);
    if (!known.sum && type->kind == TYPE_INT) known.sum = plain_sum(walk->evolution, value);
    /* A flag's own constants are no news, unless a branch that chooses among them has been decided. */
    walk->knows_a_condition |=
        known.constant && type->kind == TYPE_BOOL && (block_of(walk->module, value) || walk->decisions.count);
    PUSH(walk->evolution->arena, walk->known, known);
    map_set(walk->places, value, walk->known.count);
    return known;
}

static Known known_of(Walk *walk, InstId value) {
    uint32_t place = map_get(walk->places, value);
    if (place) return walk->known.items[place - 1];
    walk->steps++;
    walk->evolution->evaluated_steps++;
    walk->depth++;
    Known known = walk->depth < MAX_DEPTH ? derive(walk, value) : (Known){0};
    walk->depth--;
    return learn(walk, value, known);
}

static uint32_t decide(Walk *walk, BlockId block) {
    const Module *module = walk->module;
    if (block_at(module, block)->successors.count < 2) return ANY_SUCCESSOR;
    InstId branch = terminator_of(module, block);
    const Constant *condition = known_of(walk, branch_condition(module, branch)).constant;
    if (!condition) return ANY_SUCCESSOR;
    PUSH(walk->evolution->arena, walk->decisions, ((Decision){branch, condition->lanes[0]}));
    return successor_for(module, block, condition->lanes[0]);
}

/* Returns whether the iteration may go round. */
static bool run_iteration(Walk *walk) {
    const Module *module = walk->module;
    const Loop *loop = walk->loop;
    map_clear(walk->taken);
    walk->decisions.count = 0;
    walk->bears_on_exit = false;
    uint32_t exits_seen = 0;
    FOR_EACH (BlockId, block, loop->cycle) {
        bool is_reached = block == loop->header;
        FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors)
            is_reached |= is_edge_taken(walk, predecessor, block);
        bool is_exit = exits_seen < loop->exits.count && loop->exits.items[exits_seen] == block;
        exits_seen += is_exit;
        walk->bears_on_exit |= is_exit && !is_reached;
        if (!is_reached) continue;
        walk->knows_a_condition = false;
        uint32_t taken = decide(walk, block);
        map_set(walk->taken, block, taken);
        walk->bears_on_exit |= is_exit && (walk->knows_a_condition || taken != ANY_SUCCESSOR);
    }
    FOR_EACH (BlockId, block, loop->exits) {
        uint32_t taken = map_get(walk->taken, block);
        walk->may_leave |= taken == ANY_SUCCESSOR || (taken && !is_in_cycle(module, loop, taken));
    }
    walk->steps += loop->cycle.count;
    return is_edge_taken(walk, loop->latch, loop->header);
}

static Walk begin_walk(Evolution *evolution, const Loop *loop) {
    Walk walk = {.evolution = evolution,
                 .module = evolution->module,
                 .loop = loop,
                 .places = evolution->spare_maps[0],
                 .taken = evolution->spare_maps[1]};
    map_clear(walk.places);
    FOR_EACH_PHI (phi, walk.module, loop->header)
        learn(&walk, phi, known_of(&walk, start_value(walk.module, loop, phi)));
    return walk;
}

/* The phis change all at once. Returns whether any has a constant. */
static bool go_round(Walk *walk, Known *next) {
    uint32_t count = 0;
    bool knows_any = false;
    FOR_EACH_PHI (phi, walk->module, walk->loop->header) {
        Known known = known_of(walk, next_value(walk->module, walk->loop, phi));
        next[count++] = known.constant ? known : (Known){0};
        knows_any |= known.constant != NULL;
    }
    map_clear(walk->places);
    count = walk->known.count = 0;
    FOR_EACH_PHI (phi, walk->module, walk->loop->header) learn(walk, phi, next[count++]);
    return knows_any;
}

bool leaves_on_first_iteration(Evolution *evolution, const Loop *loop, Decisions *decisions) {
    Walk walk = begin_walk(evolution, loop);
    bool goes_round = run_iteration(&walk);
    *decisions = walk.decisions;
    return !goes_round;
}

/* What follows the test at which the last iteration has left. */
static BlockId first_block_missed(const Walk *walk) {
    FOR_EACH (ExitTest, test, walk->loop->trips->tests) {
        BlockId block = block_of(walk->module, test.branch),
                onward = block_past_test(walk->module, walk->loop, &test);
        if (onward && !is_edge_taken(walk, block, onward)) return onward;
    }
    return NO_BLOCK;
}

void count_by_evaluation(Evolution *evolution, Loop *loop, uint32_t most_iterations) {
    if (evolution->evaluated_steps > MAX_SHARED_STEPS) return;
    TripCount *trips = loop->trips;
    Walk walk = begin_walk(evolution, loop);
    Known *next = NEW_ARRAY(evolution->arena, Known, walk.known.count);
    for (uint64_t k = 0; k < most_iterations && k <= trips->bounds.most && walk.steps < MAX_STEPS; k++) {
        if (!walk.may_leave && trips->bounds.least < k) trips->bounds.least = k;
        if (!run_iteration(&walk)) {
            if (k < trips->bounds.most) trips->past_bound = first_block_missed(&walk);
            trips->bounds.most = k;
            return;
        }
        if (!walk.bears_on_exit || !go_round(&walk, next)) return;
    }
}
