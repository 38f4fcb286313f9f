/* Mutations of branches and constructs. Phis are mended afterwards, so that many results are valid. */
#include "draft.h"

#include "grammar/effects.h"
#include "support/compiler.h"

static bool is_merge(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    return opcode_at(draft, at) == OpLoopMerge || opcode_at(draft, at) == OpSelectionMerge;
}

static bool ends_block(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    return is_terminator(opcode_at(draft, at));
}

static uint32_t next_end_of_block(const Draft *draft, uint32_t at) {
    while (at < draft->count && !ends_block(draft, at, 0) && !is_merge(draft, at, 0))
        at += length_at(draft, at);
    return at;
}

static bool can_split_before(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    Opcode opcode = opcode_at(draft, at);
    return !has_trait(opcode, TRAIT_NEVER_IN_BLOCK) && opcode != OpLabel && opcode != OpPhi &&
           opcode != OpVariable && opcode != OpFunctionEnd;
}

static uint32_t pick_scalar(Draft *draft, uint32_t user, Opcode kind) {
    return pick_value(draft, user, result_at(draft, pick_inst(draft, 0, draft->count, has_opcode, kind)));
}

/* Mostly the merge block or the continue target of a header that comes earlier. */
static uint32_t pick_target(Draft *draft, uint32_t at) {
    uint32_t function = enclosing(draft, at, OpFunction);
    for (uint32_t tries = 0; tries < 4 && !one_in(draft, 12); tries++) {
        uint32_t merge = pick_inst(draft, function, at, is_merge, 0);
        uint32_t label =
            word_at(draft, merge, opcode_at(draft, merge) == OpLoopMerge ? 1 + below(draft, 2) : 1);
        if (definition_of(draft, label) > at) return label;
    }
    return result_at(draft,
                     pick_inst(draft, one_in(draft, 3) ? function : at, at + 128, has_opcode, OpLabel));
}

static bool branches_to(const Draft *draft, uint32_t at, uint32_t label) {
    uint32_t offsets[MAX_DRAFT_OPERANDS];
    for (uint32_t count = ends_block(draft, at, 0) ? find_id_operands(draft, at, offsets) : 0; count--;)
        if (draft->words[offsets[count]] == label) return true;
    return false;
}

/* Gives a phi one input for each predecessor, and keeps those that it has. */
static void mend_phi(Draft *draft, uint32_t phi) {
    uint32_t label = result_at(draft, enclosing(draft, phi, OpLabel)), source = 0;
    uint32_t words[MAX_DRAFT_OPERANDS] = {word_at(draft, phi, 1), word_at(draft, phi, 2)}, count = 2;
    for (uint32_t i = 0; i < draft->inst_count && count < MAX_DRAFT_OPERANDS; i++) {
        uint32_t at = draft->insts[i], value = 0;
        if (opcode_at(draft, at) == OpLabel) source = result_at(draft, at);
        if (!branches_to(draft, at, label)) continue;
        for (uint32_t word = 4; word < length_at(draft, phi); word += 2)
            if (word_at(draft, phi, word) == source) value = word_at(draft, phi, word - 1);
        words[count++] = value ? value : pick_value(draft, at, words[0]);
        words[count++] = source;
    }
    splice(draft, phi, length_at(draft, phi), NULL, 0);
    emit(draft, phi, OpPhi, words, count);
}

static void mend_phis(Draft *draft) {
    for (uint32_t i = 0; i < draft->inst_count; i++)
        if (opcode_at(draft, draft->insts[i]) == OpPhi) mend_phi(draft, draft->insts[i]);
}

/* Ends a block with a way out, or with a choice between one and `onward`. */
static uint32_t emit_exit(Draft *draft, uint32_t at, uint32_t onward) {
    uint32_t target = pick_target(draft, at), condition = pick_scalar(draft, at, OpTypeBool);
    uint32_t result = word_at(draft, enclosing(draft, at, OpFunction), 1);
    switch (below(draft, 8)) {
    case 0: return emit(draft, at, one_in(draft, 2) ? OpKill : OpUnreachable, NULL, 0);
    case 1:
    case 2:
        if (opcode_at(draft, definition_of(draft, result)) == OpTypeVoid)
            return emit(draft, at, OpReturn, NULL, 0);
        return EMIT(draft, at, OpReturnValue, pick_value(draft, at, result));
    case 3:
    case 4: return EMIT(draft, at, OpBranch, target);
    case 5: return EMIT(draft, at, OpBranchConditional, condition, onward, target);
    default: return EMIT(draft, at, OpBranchConditional, condition, target, onward);
    }
}

static void change_terminator(Draft *draft) {
    uint32_t at = pick_inst(draft, draft->first_function, draft->count, ends_block, 0);
    if (!at) return;
    uint32_t onward = word_at(draft, at, length_at(draft, at) - 1);
    splice(draft, at, length_at(draft, at), NULL, 0);
    emit_exit(draft, at, onward);
}

static void change_target(Draft *draft) {
    uint32_t at =
        pick_inst(draft, draft->first_function, draft->count, one_in(draft, 8) ? is_merge : ends_block, 0);
    uint32_t offsets[MAX_DRAFT_OPERANDS], count = find_id_operands(draft, at, offsets);
    if (count)
        draft->words[offsets[count - 1 - below(draft, count > 1 ? count - 1 : 1)]] = pick_target(draft, at);
}

static void add_case(Draft *draft) {
    uint32_t at = pick_inst(draft, 0, draft->count, has_opcode, OpSwitch);
    if (!at) return;
    uint32_t end = at + length_at(draft, at), words[] = {below(draft, 12), pick_target(draft, at)};
    if (draft->count + 2 > draft->capacity) return;
    draft->words[at] += 2 << 16;
    splice(draft, end, 0, words, 2);
}

static void change_hints(Draft *draft) {
    uint32_t at = pick_inst(draft, 0, draft->count, is_merge, 0);
    if (at) draft->words[at + length_at(draft, at) - 1] = below(draft, 3);
}

static void add_phi(Draft *draft) {
    uint32_t label = pick_inst(draft, draft->first_function, draft->count, has_opcode, OpLabel);
    uint32_t user = pick_inst(draft, label, label + 64, can_split_before, 0);
    uint32_t offsets[MAX_DRAFT_OPERANDS], count = find_id_operands(draft, user, offsets);
    if (!label || !count) return;
    uint32_t *operand = &draft->words[offsets[below(draft, count)]], type = type_of_id(draft, *operand);
    if (!type) return;
    *operand = new_id(draft);
    EMIT(draft, label + 2, OpPhi, type, *operand);
}

static void rename_phi_sources(Draft *draft, uint32_t old, uint32_t label) {
    for (uint32_t i = 0; i < draft->inst_count; i++) {
        uint32_t at = draft->insts[i];
        for (uint32_t word = 4; opcode_at(draft, at) == OpPhi && word < length_at(draft, at); word += 2)
            if (draft->words[at + word] == old) draft->words[at + word] = label;
    }
}

typedef enum Wrapper {
    WRAP_IN_BLOCK,
    WRAP_IN_SELECTION,
    WRAP_IN_SWITCH,
    WRAP_IN_LOOP,
    WRAPPER_COUNT
} Wrapper;

typedef struct Labels {
    uint32_t header, body, latch, merge;
} Labels;

static void open_wrapper(Draft *draft, uint32_t at, Wrapper wrapper, Labels labels) {
    uint32_t condition = pick_scalar(draft, at, wrapper == WRAP_IN_SWITCH ? OpTypeInt : OpTypeBool);
    at = EMIT(draft, at, OpBranch, labels.header);
    at = EMIT(draft, at, OpLabel, labels.header);
    if (wrapper == WRAP_IN_LOOP)
        at = EMIT(draft, at, OpLoopMerge, labels.merge, labels.latch, below(draft, 2));
    else if (wrapper != WRAP_IN_BLOCK)
        at = EMIT(draft, at, OpSelectionMerge, labels.merge, 0);
    if (wrapper == WRAP_IN_SWITCH)
        at = emit(draft, at, OpSwitch, (uint32_t[]){condition, labels.body, 1, labels.merge},
                  2 + 2 * below(draft, 2));
    else if (wrapper == WRAP_IN_SELECTION || (wrapper == WRAP_IN_LOOP && one_in(draft, 2)))
        at = EMIT(draft, at, OpBranchConditional, condition, labels.body, labels.merge);
    else
        at = EMIT(draft, at, OpBranch, labels.body);
    EMIT(draft, at, OpLabel, labels.body);
}

static void close_wrapper(Draft *draft, uint32_t at, Wrapper wrapper, Labels labels) {
    uint32_t onward = wrapper == WRAP_IN_LOOP ? labels.latch : labels.merge;
    uint32_t condition = pick_scalar(draft, at, OpTypeBool);
    at = one_in(draft, 2) ? emit_exit(draft, at, onward) : EMIT(draft, at, OpBranch, onward);
    if (wrapper == WRAP_IN_LOOP) {
        at = EMIT(draft, at, OpLabel, labels.latch);
        at = one_in(draft, 4) ? EMIT(draft, at, OpBranch, labels.header)
                              : EMIT(draft, at, OpBranchConditional, condition, labels.header, labels.merge);
    }
    EMIT(draft, at, OpLabel, labels.merge);
}

/* Puts some instructions of a block, or all up to a place in a later block, into a new construct. */
static void wrap_in_construct(Draft *draft) {
    uint32_t start = pick_inst(draft, draft->first_function, draft->count, can_split_before, 0);
    if (!start) return;
    uint32_t limit = next_end_of_block(draft, start);
    bool goes_on = opcode_at(draft, limit) == OpSelectionMerge || opcode_at(draft, limit) == OpBranch;
    uint32_t later = goes_on ? definition_of(draft, word_at(draft, limit, 1)) : 0;
    if (later > limit && one_in(draft, 2)) limit = next_end_of_block(draft, later);
    uint32_t last_label = enclosing(draft, limit, OpLabel);
    uint32_t end = pick_inst(draft, last_label > start ? last_label : start, limit + 1, can_split_before, 0);
    if (end < start) return;
    Labels labels = {.header = new_id(draft)};
    labels.body = new_id(draft);
    labels.latch = new_id(draft);
    labels.merge = new_id(draft);
    Wrapper wrapper = (Wrapper)below(draft, WRAPPER_COUNT);
    rename_phi_sources(draft, result_at(draft, last_label), labels.merge);
    rename_phi_sources(draft, result_at(draft, enclosing(draft, start, OpLabel)), labels.body);
    close_wrapper(draft, end, wrapper, labels);
    open_wrapper(draft, start, wrapper, labels);
}

void mutate_control_flow(Draft *draft) {
    static void (*const MUTATIONS[])(Draft *) = {change_terminator, change_terminator, change_target,
                                                 change_target,     add_case,          change_hints,
                                                 add_phi,           add_phi,           wrap_in_construct,
                                                 wrap_in_construct, wrap_in_construct, wrap_in_construct};
    MUTATIONS[below(draft, COUNT_OF(MUTATIONS))](draft);
    mend_phis(draft);
}
