/* Runs the real reducers on expressions, and checks by the reference that each computes the same afterwards,
 * is well typed, and is no larger. test_rules.py writes its input, one expression a line:
 *
 *     MODE LANES TRIALS RULE KEEPS_NAN  OpIAdd:u8 x:u8 C:u8          (operands follow their operation)
 *
 * Each trial gives the constants C, D, ... other bits, and the values x, y, ... take SAMPLES combinations.
 * Where all combinations fit, all are tried; otherwise edge values are. `Given:T c e` puts e under `if (c)`.
 * For each line it prints how many trials fired the rule of that index, how many shrank, and any fault.
 */
#include "reference.h"

#include "ir/core/shape_rules.h"
#include "reduce/match.h"
#include "reduce/reducers.h"
#include "support/bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 256, MAX_TOKENS = 32, MAX_NAMES = 8, MAX_INSTS = 512, MAX_TEST_LANES = 2 };

typedef struct Token {
    char name[32], kind;  /* the kind is b, u, s or f */
    uint32_t width, slot; /* the slot of a variable */
    Opcode opcode;
} Token;

typedef struct Variables {
    uint32_t count;
    const Token *tokens[MAX_NAMES];
} Variables;

typedef struct Column {
    uint64_t bits[SAMPLES];
    bool is_defined[SAMPLES];
} Column;

typedef struct Exercise {
    FloatMode mode;
    uint32_t lanes, trials, rule, keeps_nan;
    Token tokens[MAX_TOKENS];
    Variables constants, values;
    Column inputs[MAX_NAMES];
    uint64_t random;

    /* Of one trial */
    uint64_t constant_bits[MAX_NAMES][MAX_TEST_LANES];
    Function *function;
    Builder builder;
    const Token *next;
    InstId parameters[MAX_NAMES], guard;
    bool has_fired, has_other_fired, is_wild[SAMPLES], is_seen[MAX_INSTS];
    const char *fault;
} Exercise;

static Exercise exercise;

static uint64_t next_random(void) {
    exercise.random = exercise.random * 6364136223846793005u + 1442695040888963407u;
    return exercise.random >> 33;
}

enum { EDGES = 20 };

static uint64_t edge_value(const Token *token, uint64_t index) {
    static const double FLOATS[EDGES] = {0,      -0.0,  1,        -1,        0.5, 2,     -4,
                                         3,      0.1,   1.5,      -2.5,      7,   1e-30, 1e30,
                                         3.4e38, 1e-40, INFINITY, -INFINITY, NAN, 0.25};
    uint64_t sign = sign_bit(token->width), last = token->width - 1;
    const int64_t small[] = {0, 1, 2, 3, 4, 5, 8, 15, 16, 90, -1, -2, -4, -16, -90};
    const uint64_t large[EDGES - COUNT_OF(small)] = {last, sign - 2, sign - 1, sign, sign + 1};
    if (token->kind == 'f') return reference_bits(FLOATS[index], token->width);
    return (index < COUNT_OF(small) ? (uint64_t)small[index] : large[index - COUNT_OF(small)]) &
           width_mask(token->width);
}

static uint32_t total_width(const Variables *variables) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < variables->count; i++) bits += variables->tokens[i]->width;
    return bits;
}

static uint64_t edge_combinations(const Variables *variables) {
    uint64_t combinations = 1;
    for (uint32_t i = 0; i < variables->count; i++) combinations *= EDGES;
    return combinations;
}

/* The bits of the variables in combination `index` of `count`. */
static void choose(const Variables *variables, uint64_t index, uint32_t count, uint64_t *bits) {
    bool tries_all = total_width(variables) < bit_length(count),
         tries_edges = edge_combinations(variables) <= count;
    bool is_past_edges = tries_edges && index >= edge_combinations(variables);
    for (uint32_t i = 0; i < variables->count; i++) {
        const Token *token = variables->tokens[i];
        if (tries_all) {
            bits[i] = index & width_mask(token->width);
            index >>= token->width;
        } else if (token->kind != 'f' && (is_past_edges || token->kind == 'b')) {
            bits[i] =
                (next_random() * 0x9e3779b97f4a7c15u) >> (64 - token->width) >> next_random() % token->width;
        } else {
            bits[i] = edge_value(token, tries_edges ? index % EDGES : next_random() % EDGES);
            index /= EDGES;
        }
    }
}

static TypeId type_of_token(Module *module, const Token *token) {
    TypeId scalar = token->kind == 'b'   ? bool_type(module)
                    : token->kind == 'f' ? float_type(module, token->width)
                                         : int_type(module, token->width, token->kind == 's');
    return vector_type(module, scalar, exercise.lanes);
}

static void enter_guarded_block(InstId guard) {
    Function *function = exercise.function;
    Module *module = function->module;
    BlockId header = exercise.builder.block, body = add_block(function), merge = add_block(function);
    InstId condition =
        exercise.lanes == 1 ? guard : build_unary(&exercise.builder, OpAll, bool_type(module), guard);
    set_conditional(function, header, condition, body, merge);
    set_construct(function, header, merge, NO_BLOCK);
    set_exit(function, merge, OpUnreachable, NO_INST);
    exercise.builder.block = body;
    exercise.guard = guard;
}

static InstId build_expression(void) {
    Module *module = exercise.builder.module;
    const Token *token = exercise.next++;
    TypeId type = type_of_token(module, token);
    if (token->name[0] == '#') {
        double value = strtod(token->name + 1, NULL);
        return make_splat(module, type,
                          token->kind == 'f' ? reference_bits(value, token->width)
                                             : (uint64_t)(int64_t)value);
    }
    if (!token->name[1] && token->name[0] < 'a')
        return make_lanes(module, type, exercise.constant_bits[token->slot]);
    if (!token->name[1]) {
        InstId *parameter = &exercise.parameters[token->slot];
        if (!*parameter)
            *parameter = new_inst(module, &(InstForm){.opcode = OpFunctionParameter, .type = type});
        return type_id_of(module, *parameter) == type
                   ? *parameter
                   : build_unary(&exercise.builder, OpBitcast, type, *parameter);
    }
    if (token->opcode == OpNop) {
        enter_guarded_block(build_expression());
        return build_expression();
    }
    InstId operands[3];
    uint32_t count = OPCODE_INFO[token->opcode].least_words;
    for (uint32_t i = 0; i < count; i++) operands[i] = build_expression();
    return build(&exercise.builder, &(InstForm){token->opcode, type, operands, count, NULL, 0});
}

/* Is it a float of which this mode promises nothing? */
static bool is_wild(const Type *type, uint64_t bits) {
    if (type->scalar_kind != TYPE_FLOAT || exercise.mode == FLOAT_STRICT) return false;
    double size = fabs(reference_float(bits, type->width));
    return !isfinite(size) || (exercise.mode == FLOAT_FAST && size != 0 && (size < 1e-4 || size > 1e4));
}

static void check_types(const Module *module, InstId id) {
    TypeId types[MAX_SHAPED_OPERANDS] = {NO_TYPE};
    Opcode opcode = opcode_of(module, id);
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) types[value_position] = type_id_of(module, value);
    TypeId type = type_id_of(module, id);
    if (opcode == OpSelect ? types[1] != type || types[2] != type
                           : has_shape_rule(opcode) && find_shape_fault(module, opcode, type, types).relation)
        exercise.fault = "is ill typed";
}

/* Computes a value for all samples, of which sample N is in lane N % lanes. Counts its new instructions. */
static uint32_t interpret(const Module *module, InstId id, Column *column) {
    const Inst *inst = inst_at(module, id);
    uint64_t lanes[MAX_LANES];
    uint32_t size = inst->block && !exercise.is_seen[id % MAX_INSTS];
    exercise.is_seen[id % MAX_INSTS] = true;
    if (constant_lanes(module, id, lanes)) {
        for (uint32_t i = 0; i < SAMPLES; i++) column->bits[i] = lanes[i & (exercise.lanes - 1)];
        memset(column->is_defined, true, sizeof column->is_defined);
    } else if (!inst->block) {
        for (uint32_t slot = 0; slot < MAX_NAMES; slot++)
            if (exercise.parameters[slot] == id) *column = exercise.inputs[slot];
    } else {
        Column operands[3];
        FOR_EACH_OPERAND (value, module, inst) size += interpret(module, value, &operands[value_position]);
        check_types(module, id);
        const Type *source = type_of(module, operand(module, id, 0)), *target = type_of(module, id);
        const Column *x = operands, *y = &operands[inst->operand_count > 1],
                     *z = &operands[inst->operand_count - 1];
        for (uint32_t i = 0; i < SAMPLES; i++) {
            const Column *arm = x->bits[i] ? y : z;
            column->bits[i] = arm->bits[i];
            column->is_defined[i] = x->is_defined[i] && arm->is_defined[i];
            if (inst->opcode != OpSelect)
                column->is_defined[i] =
                    x->is_defined[i] && y->is_defined[i] && z->is_defined[i] &&
                    reference_result((Opcode)inst->opcode, source, target,
                                     (uint64_t[]){x->bits[i], y->bits[i], z->bits[i]}, &column->bits[i]);
        }
    }
    const Type *type = type_of(module, id);
    for (uint32_t i = 0; i < SAMPLES && type->scalar_kind == TYPE_FLOAT; i++)
        exercise.is_wild[i] |= is_wild(type, column->bits[i]);
    return size;
}

static bool agree(const Type *type, uint64_t before, uint64_t after) {
    if (before == after || type->scalar_kind != TYPE_FLOAT) return before == after;
    double x = reference_float(before, type->width), y = reference_float(after, type->width);
    if (isnan(x) && isnan(y)) return true;
    return exercise.mode == FLOAT_FAST ? fabs(x - y) <= 1e-4 * (1 + fabs(x))
                                       : exercise.mode == FLOAT_DEFAULT && x == y;
}

/* Applies the rules ahead of the algebra reducer, to see which fire. */
static InstId watch_rules(Reduction *reduction, void *state, InstId id) {
    (void)state;
    Match match = new_match(reduction);
    begin_match(&match, id);
    Matcher *matcher = RULE_MATCHERS[opcode_of(match.module, id)];
    InstId answer = matcher ? matcher(&match, inst_at(match.module, id)) : NO_INST;
    if (answer) *(match.rule == exercise.rule ? &exercise.has_fired : &exercise.has_other_fired) = true;
    return answer;
}

static void report(const Column *before, const Column *after, uint32_t sample) {
    printf(" %s:", exercise.fault);
    for (uint32_t i = 0; i < exercise.constants.count; i++)
        printf(" %s=%#" PRIx64, exercise.constants.tokens[i]->name,
               exercise.constant_bits[i][sample % exercise.lanes]);
    for (uint32_t i = 0; i < exercise.values.count; i++)
        printf(" %s=%#" PRIx64, exercise.values.tokens[i]->name, exercise.inputs[i].bits[sample]);
    printf(" gave %#" PRIx64 ", now %#" PRIx64, before->bits[sample], after->bits[sample]);
}

static BlockId build_function(Context *context) {
    context_reset(context);
    Module *module = new_module(context, (Settings){.float_mode = exercise.mode}, (Capacity){1 << 16, 0});
    module->is_structured = true;
    module->version = SPIRV_VERSION(1, 3);
    module->low_capabilities = UINT64_C(1) << CapabilityInt8 | UINT64_C(1) << CapabilityInt16;
    exercise.function = add_function(module, new_inst(module, &(InstForm){.opcode = OpFunction}));
    exercise.builder = (Builder){.module = module, .block = add_block(exercise.function)};
    exercise.next = exercise.tokens;
    exercise.guard = NO_INST;
    memset(exercise.parameters, 0, sizeof exercise.parameters);
    InstId value = build_expression();
    set_exit(exercise.function, exercise.builder.block, OpReturnValue, value);
    update_cfg(exercise.function);
    return exercise.builder.block;
}

static uint32_t interpret_result(const Module *module, InstId exit, Column *column) {
    memset(exercise.is_seen, 0, sizeof exercise.is_seen);
    return interpret(module, returned_value(module, exit), column);
}

/* Answers whether the expression shrank. */
static bool run_trial(Context *context) {
    static const Reducer WATCHER = {.reduce = watch_rules};
    static const Reducer *const REDUCERS[] = {&COPY_REDUCER,    &FOLDING_REDUCER, &WATCHER,
                                              &ALGEBRA_REDUCER, &COMPARE_REDUCER, &VALUE_NUMBERING_REDUCER};
    BlockId block = build_function(context);
    const Module *module = exercise.function->module;
    InstId exit = terminator_of(module, block);
    Column before, after, guard;
    exercise.has_fired = exercise.has_other_fired = false;
    memset(exercise.is_wild, 0, sizeof exercise.is_wild);
    uint32_t size = interpret_result(module, exit, &before);
    if (exercise.guard) interpret(module, exercise.guard, &guard);
    bool was_wild[SAMPLES];
    memcpy(was_wild, exercise.is_wild, sizeof was_wild);
    /* Where the guard is never true, the expression is gone. */
    if (!reduce_function(exercise.function, REDUCERS, COUNT_OF(REDUCERS)) || is_removed(module, exit) ||
        block_at(module, block)->is_removed)
        return false;

    uint32_t new_size = interpret_result(module, exit, &after);
    if (new_size > size) exercise.fault = "grew";
    bool keeps_nan = exercise.keeps_nan && exercise.has_fired && !exercise.has_other_fired;
    const Type *type = type_of(module, returned_value(module, exit));
    for (uint32_t i = 0; i < SAMPLES; i++) {
        bool matters = before.is_defined[i] && (keeps_nan || !was_wild[i]) &&
                       (!exercise.guard || (guard.is_defined[i] && guard.bits[i]));
        if (matters && (!after.is_defined[i] || !agree(type, before.bits[i], after.bits[i])))
            exercise.fault = "differs";
        if (exercise.fault) return report(&before, &after, i), false;
    }
    return new_size < size;
}

static uint32_t slot_of(Variables *variables, const Token *token) {
    uint32_t slot = 0;
    while (slot < variables->count && variables->tokens[slot]->name[0] != token->name[0]) slot++;
    if (slot == variables->count) variables->tokens[variables->count++] = token;
    return slot;
}

static void read_token(const char *word, Token *token) {
    const char *colon = strchr(word, ':');
    snprintf(token->name, sizeof token->name, "%.*s", (int)(colon - word), word);
    token->kind = colon[1];
    token->width = (uint32_t)strtoul(colon + 2, NULL, 10);
    if (!token->name[1]) token->slot = slot_of(word[0] < 'a' ? &exercise.constants : &exercise.values, token);
    for (Opcode opcode = OpNop; opcode < OPCODE_COUNT && token->name[1] && !token->opcode; opcode++)
        if (!strcmp(opcode_name(opcode), token->name)) token->opcode = opcode;
}

static void read_exercise(char *line) {
    exercise = (Exercise){.mode = (FloatMode)strtoul(line, &line, 10)};
    uint32_t *numbers[] = {&exercise.lanes, &exercise.trials, &exercise.rule, &exercise.keeps_nan};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) *numbers[i] = (uint32_t)strtoul(line, &line, 10);
    Token *token = exercise.tokens;
    for (const char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) read_token(word, token++);
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        uint64_t bits[MAX_NAMES] = {0};
        choose(&exercise.values, sample, SAMPLES, bits);
        for (uint32_t slot = 0; slot < exercise.values.count; slot++) {
            exercise.inputs[slot].bits[sample] = bits[slot];
            exercise.inputs[slot].is_defined[sample] = true;
        }
    }
}

static void run_exercise(Context *context) {
    uint32_t fired = 0, shrank = 0, trials = exercise.trials, width = total_width(&exercise.constants);
    if (width < bit_length(trials)) trials = 1u << width;
    for (uint32_t trial = 0; trial < trials && !exercise.fault; trial++) {
        /* In every other trial the lanes differ. */
        for (uint32_t lane = 0; lane < exercise.lanes; lane++) {
            uint64_t bits[MAX_NAMES] = {0};
            choose(&exercise.constants, (trial + lane) % trials, trials, bits);
            for (uint32_t slot = 0; slot < exercise.constants.count; slot++)
                exercise.constant_bits[slot][lane] =
                    lane && trial % 2 ? exercise.constant_bits[slot][0] : bits[slot];
        }
        shrank += run_trial(context);
        fired += exercise.has_fired;
    }
    printf("|%" PRIu32 "|%" PRIu32 "\n", fired, shrank);
}

int main(void) {
    static Context context;
    context_init(&context, default_allocator());
    if (setjmp(context.unwind)) return fprintf(stderr, "%s\n", context.message), EXIT_FAILURE;
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        read_exercise(line);
        run_exercise(&context);
    }
    context_destroy(&context);
    return EXIT_SUCCESS;
}
