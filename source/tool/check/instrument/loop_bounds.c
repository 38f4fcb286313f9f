/* Makes every invocation end. A GPU that runs an endless loop stalls the whole machine until it is reset.
 *
 * An invocation starts with a budget of iterations, and each loop header spends one. Once none is left, each
 * branch takes its shortest way out of the function. Only conditions change, so the control flow graph stays
 * structured and every definition still dominates its uses.
 *
 * The budget comes from a buffer. An invocation that spends it all zeroes it there, which tells the host and
 * cuts short the invocations that start later.
 */
#include "tool/check/instrument/instrument.h"

#include "tool/check/module/builder.h"

enum { BRANCH_TARGET = 1, CONDITION = 1, TRUE_TARGET = 2, FALSE_TARGET = 3 };
enum { SELECTOR = 1, DEFAULT_TARGET = 2 };

typedef struct Bounder {
    const Shader *shader;
    Builder *builder;
    uint32_t *distances; /* by label: the fewest branches to an exit of the function, or ABSENT */
    uint32_t buffer, buffer_class, remaining; /* two variables, and the storage class of the first */
    uint32_t word, zero, one;
} Bounder;

/* ---- The shortest ways out ---- */

static bool ends_invocation(Opcode opcode) { return opcode == OpKill || opcode == OpTerminateInvocation; }

static bool is_exit(Opcode opcode) {
    return opcode == OpReturn || opcode == OpReturnValue || ends_invocation(opcode);
}

static Instruction selector_type(const Shader *shader, Instruction branch) {
    return follow(shader, follow(shader, branch, SELECTOR), RESULT_TYPE);
}

static uint32_t literal_words(const Shader *shader, Instruction branch) {
    return word_of(selector_type(shader, branch), SCALAR_WIDTH) > 32 ? 2 : 1;
}

static uint32_t distance_at(const Bounder *bounder, Instruction branch, uint32_t position) {
    return bounder->distances[result_of(follow(bounder->shader, branch, position))];
}

/* The position of the target that is nearest to an exit. 0 if the instruction is no branch. */
static uint32_t nearest_target(const Bounder *bounder, Instruction branch) {
    if (branch.opcode == OpBranch) return BRANCH_TARGET;
    if (branch.opcode == OpBranchConditional)
        return distance_at(bounder, branch, FALSE_TARGET) < distance_at(bounder, branch, TRUE_TARGET)
                   ? FALSE_TARGET
                   : TRUE_TARGET;
    if (branch.opcode != OpSwitch) return 0;
    uint32_t nearest = DEFAULT_TARGET, step = literal_words(bounder->shader, branch) + 1;
    for (uint32_t at = DEFAULT_TARGET + step; at < branch.count; at += step)
        if (distance_at(bounder, branch, at) < distance_at(bounder, branch, nearest)) nearest = at;
    return nearest;
}

/* Most branches go forward, so a few backward sweeps reach the fixed point. True if a distance shrank. */
static bool sweep_distances(const Bounder *bounder) {
    const Instructions *instructions = &bounder->shader->instructions;
    uint32_t distance = ABSENT;
    bool has_changed = false;
    for (uint32_t i = instructions->count; i-- > 0;) {
        Instruction instruction = instructions->items[i];
        uint32_t target = nearest_target(bounder, instruction);
        if (is_exit(instruction.opcode)) distance = 0;
        if (target && distance_at(bounder, instruction, target) != ABSENT)
            distance = distance_at(bounder, instruction, target) + 1;
        if (instruction.opcode != OpLabel) continue;
        if (result_of(instruction) && distance < bounder->distances[result_of(instruction)]) {
            bounder->distances[result_of(instruction)] = distance;
            has_changed = true;
        }
        distance = ABSENT;
    }
    return has_changed;
}

/* ---- The budget ---- */

static uint32_t pointer_to(const Bounder *bounder, uint32_t storage_class, uint32_t type) {
    return type_with(bounder->builder, OpTypePointer, 2, storage_class, type);
}

static uint32_t declare_variable(const Bounder *bounder, uint32_t storage_class, uint32_t type) {
    Builder *builder = bounder->builder;
    uint32_t pointer = pointer_to(bounder, storage_class, type);
    EMIT(builder->context, &builder->globals, OpVariable, pointer, builder->bound, storage_class);
    return builder->bound++;
}

/* The buffer's types are new ones, since the module's own may have other decorations. */
static void declare_budget(Bounder *bounder, const Binding *binding) {
    Builder *builder = bounder->builder;
    Context *context = builder->context;
    bounder->word = unsigned_type(builder);
    bounder->zero = emit_scalar(builder, bounder->word, 32, 0);
    bounder->one = emit_scalar(builder, bounder->word, 32, 1);
    uint32_t length = emit_scalar(builder, bounder->word, 32, BUDGET_WORDS);
    uint32_t array = builder->bound++, block = builder->bound++;
    EMIT(context, &builder->globals, OpTypeArray, array, bounder->word, length);
    EMIT(context, &builder->globals, OpTypeStruct, block, array);
    bool is_old = bounder->shader->words.items[HEADER_VERSION] < SPIRV_VERSION(1, 3);
    bounder->buffer_class = is_old ? StorageClassUniform : StorageClassStorageBuffer;
    bounder->buffer = declare_variable(bounder, bounder->buffer_class, block);
    bounder->remaining = declare_variable(bounder, StorageClassPrivate, bounder->word);
    EMIT(context, &builder->decorations, OpDecorate, array, DecorationArrayStride, sizeof(uint32_t));
    EMIT(context, &builder->decorations, OpDecorate, block, is_old ? DecorationBufferBlock : DecorationBlock);
    EMIT(context, &builder->decorations, OpMemberDecorate, block, 0, DecorationOffset, 0);
    EMIT(context, &builder->decorations, OpDecorate, bounder->buffer, DecorationDescriptorSet, binding->set);
    EMIT(context, &builder->decorations, OpDecorate, bounder->buffer, DecorationBinding,
         binding->driver_number);
}

static uint32_t buffer_word(const Bounder *bounder, uint32_t index) {
    Builder *builder = bounder->builder;
    uint32_t type = pointer_to(bounder, bounder->buffer_class, bounder->word);
    EMIT(builder->context, &builder->body, OpAccessChain, type, builder->bound, bounder->buffer,
         bounder->zero, index);
    return builder->bound++;
}

static uint32_t load_word(const Bounder *bounder, uint32_t pointer) {
    return compute(bounder->builder, OpLoad, bounder->word, pointer, 0);
}

static void store_word(const Bounder *bounder, uint32_t pointer, uint32_t value) {
    EMIT(bounder->builder->context, &bounder->builder->body, OpStore, pointer, value);
}

static uint32_t is_spent(const Bounder *bounder) {
    uint32_t remaining = load_word(bounder, bounder->remaining);
    return compute(bounder->builder, OpIEqual, boolean_type(bounder->builder), remaining, bounder->zero);
}

static uint32_t select_if_spent(const Bounder *bounder, uint32_t type, uint32_t spent, uint32_t otherwise) {
    Builder *builder = bounder->builder;
    uint32_t condition = is_spent(bounder);
    EMIT(builder->context, &builder->body, OpSelect, type, builder->bound, condition, spent, otherwise);
    return builder->bound++;
}

static void spend_iteration(const Bounder *bounder) {
    uint32_t fewer = compute(bounder->builder, OpISub, bounder->word, load_word(bounder, bounder->remaining),
                             bounder->one);
    store_word(bounder, bounder->remaining, select_if_spent(bounder, bounder->word, bounder->zero, fewer));
}

/* With iterations to spare, the zero goes to the word that nobody reads. That saves a branch. */
static void report_budget(const Bounder *bounder) {
    store_word(bounder,
               buffer_word(bounder, select_if_spent(bounder, bounder->word, bounder->zero, bounder->one)),
               bounder->zero);
}

/* ---- Steering ---- */

static uint64_t literal_before(const Shader *shader, Instruction branch, uint32_t target) {
    uint64_t last = word_of(branch, target - 1);
    return literal_words(shader, branch) == 1 ? last : last << 32 | word_of(branch, target - 2);
}

static bool has_case(const Shader *shader, Instruction branch, uint64_t value) {
    uint32_t step = literal_words(shader, branch) + 1;
    for (uint32_t at = DEFAULT_TARGET + step; at < branch.count; at += step)
        if (literal_before(shader, branch, at) == value) return true;
    return false;
}

static uint32_t steered_selector(const Bounder *bounder, Instruction branch, uint32_t target) {
    Instruction type = selector_type(bounder->shader, branch);
    uint64_t value = target == DEFAULT_TARGET ? 0 : literal_before(bounder->shader, branch, target);
    while (target == DEFAULT_TARGET && has_case(bounder->shader, branch, value)) value++;
    uint32_t constant = emit_scalar(bounder->builder, result_of(type), word_of(type, SCALAR_WIDTH), value);
    return select_if_spent(bounder, result_of(type), constant, word_of(branch, SELECTOR));
}

static uint32_t steered_condition(const Bounder *bounder, Instruction branch, uint32_t target) {
    Builder *builder = bounder->builder;
    uint32_t boolean = boolean_type(builder), spent = is_spent(bounder),
             condition = word_of(branch, CONDITION);
    if (target == TRUE_TARGET) return compute(builder, OpLogicalOr, boolean, condition, spent);
    return compute(builder, OpLogicalAnd, boolean, condition,
                   compute(builder, OpLogicalNot, boolean, spent, 0));
}

/* Nothing may come between a merge instruction, whose count is 0 if there is none, and its branch. */
static void end_block(const Bounder *bounder, uint32_t label, Instruction merge, Instruction branch) {
    Builder *builder = bounder->builder;
    if (merge.opcode == OpLoopMerge) {
        if (bounder->distances[label] == ABSENT)
            fail(builder->context, FAILURE_UNSUPPORTED, "loop %%%u has no exit", label);
        spend_iteration(bounder);
    }
    uint32_t target = nearest_target(bounder, branch), operand = word_of(branch, CONDITION);
    if (branch.opcode == OpBranchConditional) operand = steered_condition(bounder, branch, target);
    if (branch.opcode == OpSwitch) operand = steered_selector(bounder, branch, target);
    append_words(builder->context, &builder->body, merge.words, merge.count);
    append_words(builder->context, &builder->body, branch.words, branch.count);
    if (branch.count > CONDITION)
        builder->body.items[builder->body.count - branch.count + CONDITION] = operand;
}

/* ---- The copy ---- */

/* May it stand before the last variable of a function? */
static bool may_open_function(Opcode opcode) {
    return opcode == OpFunction || opcode == OpLabel || opcode == OpVariable || opcode == OpLine ||
           opcode == OpNoLine || opcode == OpExtInst;
}

static void copy_functions(const Bounder *bounder, uint32_t first, Instruction entry) {
    const Instructions *instructions = &bounder->shader->instructions;
    Instruction merge = {0};
    uint32_t label = 0;
    bool is_in_entry = false, lacks_budget = false;
    for (uint32_t i = first; i < instructions->count; i++) {
        Instruction instruction = instructions->items[i];
        Opcode opcode = instruction.opcode;
        if (opcode == OpFunction)
            lacks_budget = is_in_entry = result_of(instruction) == word_of(entry, ENTRY_FUNCTION);
        if (opcode == OpLabel) label = result_of(instruction);
        if (lacks_budget && !may_open_function(opcode)) {
            store_word(bounder, bounder->remaining, load_word(bounder, buffer_word(bounder, bounder->zero)));
            lacks_budget = false;
        }
        if (ends_invocation(opcode) || (is_in_entry && opcode == OpReturn)) report_budget(bounder);
        if (opcode == OpLoopMerge || opcode == OpSelectionMerge) {
            merge = instruction;
        } else if (nearest_target(bounder, instruction)) {
            end_block(bounder, label, merge, instruction);
            merge = (Instruction){0};
        } else {
            append_words(bounder->shader->context, &bounder->builder->body, instruction.words,
                         instruction.count);
        }
    }
}

/* From SPIR-V 1.4 on, an entry point lists every global that it uses. */
static void copy_preamble(const Bounder *bounder, uint32_t count) {
    Context *context = bounder->shader->context;
    WordVector *words = &bounder->builder->preamble;
    for (uint32_t i = 0; i < count; i++) {
        Instruction instruction = bounder->shader->instructions.items[i];
        append_words(context, words, instruction.words, instruction.count);
        if (instruction.opcode != OpEntryPoint ||
            bounder->shader->words.items[HEADER_VERSION] < SPIRV_VERSION(1, 4))
            continue;
        const uint32_t added[] = {bounder->buffer, bounder->remaining};
        words->items[words->count - instruction.count] += (uint32_t)COUNT_OF(added) << 16;
        append_words(context, words, added, COUNT_OF(added));
    }
}

static bool ends_preamble(Opcode opcode) {
    return opcode == OpTypeForwardPointer || opcode == OpLine || opcode == OpNoLine ||
           (opcode != OPCODE_COUNT && has_trait(opcode, TRAIT_DECLARES_TYPE));
}

const Shader *bound_loops(const Shader *shader, const Interface *reference) {
    if (!contains_opcode(shader, OpLoopMerge)) return shader;
    Builder builder = begin_copy(shader);
    Bounder bounder = {.shader = shader,
                       .builder = &builder,
                       .distances = NEW_ARRAY(&shader->context->arena, uint32_t, shader->bound)};
    memset(bounder.distances, 0xff, sizeof(uint32_t) * shader->bound);
    while (sweep_distances(&bounder)) continue;

    const Instruction *items = shader->instructions.items;
    uint32_t count = shader->instructions.count, types = 0;
    while (types < count && !ends_preamble(items[types].opcode)) types++;
    uint32_t functions = types;
    for (; functions < count && items[functions].opcode != OpFunction; functions++)
        append_words(shader->context, &builder.globals, items[functions].words, items[functions].count);
    declare_budget(&bounder, &reference->bindings.items[reference->budget]);
    copy_preamble(&bounder, types);
    copy_functions(&bounder, functions, matching_entry(shader, reference->entry));
    return finish_copy(&builder, shader);
}
