#include "draft.h"

#include "grammar/effects.h"

#include <string.h>

Opcode opcode_at(const Draft *draft, uint32_t at) {
    Opcode opcode = at && at < draft->count ? core_opcode(draft->words[at] & 0xffff) : OpNop;
    return opcode == OPCODE_COUNT ? OpNop : opcode;
}

uint32_t word_at(const Draft *draft, uint32_t at, uint32_t index) {
    return at && at < draft->count && index < length_at(draft, at) ? draft->words[at + index] : 0;
}

uint32_t result_at(const Draft *draft, uint32_t at) {
    Opcode opcode = opcode_at(draft, at);
    return has_trait(opcode, TRAIT_HAS_RESULT) ? word_at(draft, at, 1u + has_trait(opcode, TRAIT_HAS_TYPE))
                                               : 0;
}

uint32_t type_of_id(const Draft *draft, uint32_t id) {
    uint32_t at = definition_of(draft, id);
    Opcode opcode = opcode_at(draft, at);
    return has_trait(opcode, TRAIT_HAS_TYPE) && opcode != OpFunction ? word_at(draft, at, 1) : 0;
}

bool index_draft(Draft *draft) {
    draft->inst_count = 0;
    draft->first_global = draft->first_function = draft->count;
    memset(draft->definitions, 0, sizeof draft->definitions);
    for (uint32_t at = SPIRV_HEADER_WORDS; at < draft->count; at += length_at(draft, at)) {
        if (!length_at(draft, at) || length_at(draft, at) > draft->count - at) return false;
        draft->insts[draft->inst_count++] = at;
        uint32_t result = result_at(draft, at);
        if (result && result < DRAFT_IDS) draft->definitions[result] = at;
        Opcode opcode = opcode_at(draft, at);
        bool is_type = has_trait(opcode, TRAIT_DECLARES_TYPE) || opcode == OpTypeForwardPointer;
        if (is_type && at < draft->first_global) draft->first_global = at;
        if (opcode == OpFunction && at < draft->first_function) draft->first_function = at;
    }
    return draft->inst_count != 0;
}

uint32_t enclosing(const Draft *draft, uint32_t at, Opcode opcode) {
    for (uint32_t i = draft->inst_count; i--;)
        if (draft->insts[i] <= at && opcode_at(draft, draft->insts[i]) == opcode) return draft->insts[i];
    return 0;
}

uint32_t find_id_operands(const Draft *draft, uint32_t at, uint32_t offsets[MAX_DRAFT_OPERANDS]) {
    Opcode opcode = opcode_at(draft, at);
    OperandWalk walk = walk_operands(opcode);
    uint32_t count = 0, first = 1u + has_trait(opcode, TRAIT_HAS_TYPE) + has_trait(opcode, TRAIT_HAS_RESULT);
    for (uint32_t i = first; at && i < length_at(draft, at) && count < MAX_DRAFT_OPERANDS; i++) {
        WordKind kind = walk_next(&walk);
        if (kind == WORD_ID || (opcode == OpSwitch && i % 2 == 0))
            offsets[count++] = at + i;
        else if (kind == WORD_NONE || !walk_literal(&walk, draft->words[at + i]))
            break;
    }
    return count;
}

uint32_t pick_inst(Draft *draft, uint32_t from, uint32_t to, InstFilter *filter, uint32_t argument) {
    uint32_t chosen = 0, seen = 0;
    for (uint32_t i = 0; i < draft->inst_count; i++) {
        uint32_t at = draft->insts[i];
        if (at >= from && at < to && filter(draft, at, argument) && one_in(draft, ++seen)) chosen = at;
    }
    return chosen;
}

bool is_in_body(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    Opcode opcode = opcode_at(draft, at);
    return !has_trait(opcode, TRAIT_NEVER_IN_BLOCK) && !is_terminator(opcode) && opcode != OpLabel &&
           opcode != OpPhi && opcode != OpVariable && opcode != OpLoopMerge && opcode != OpSelectionMerge &&
           opcode != OpFunctionEnd;
}

uint32_t pick_in_body(Draft *draft) {
    return pick_inst(draft, draft->first_function, draft->count, is_in_body, 0);
}

uint32_t pick_operand(Draft *draft, uint32_t at) {
    uint32_t offsets[MAX_DRAFT_OPERANDS], count = find_id_operands(draft, at, offsets);
    return count ? offsets[below(draft, count)] : 0;
}

static bool gives_type(const Draft *draft, uint32_t at, uint32_t type) {
    return type && type_of_id(draft, result_at(draft, at)) == type;
}

uint32_t pick_value(Draft *draft, uint32_t user, uint32_t type) {
    uint32_t start = enclosing(draft, user, one_in(draft, 2) ? OpLabel : OpFunction);
    uint32_t local = start ? pick_inst(draft, start, user, gives_type, type) : 0;
    uint32_t end = user < draft->first_function ? user : draft->first_function;
    uint32_t global = !local || one_in(draft, 3) ? pick_inst(draft, 0, end, gives_type, type) : 0;
    return result_at(draft, global ? global : local);
}

uint32_t new_id(Draft *draft) { return draft->words[BOUND_WORD]++; }

uint32_t splice(Draft *draft, uint32_t at, uint32_t removed, const uint32_t *words, uint32_t count) {
    if (at < SPIRV_HEADER_WORDS || at + removed > draft->count ||
        draft->count - removed + count > draft->capacity)
        return 0;
    memmove(draft->words + at + count, draft->words + at + removed,
            (draft->count - at - removed) * sizeof *words);
    if (count) memcpy(draft->words + at, words, count * sizeof *words);
    draft->count += count - removed;
    index_draft(draft);
    return count;
}

uint32_t emit(Draft *draft, uint32_t at, Opcode opcode, const uint32_t *operands, size_t count) {
    uint32_t words[MAX_DRAFT_OPERANDS + 1] = {((uint32_t)count + 1) << 16 | OPCODE_INFO[opcode].number};
    for (size_t i = 0; i < count; i++) words[i + 1] = operands[i];
    return at + splice(draft, at, 0, words, (uint32_t)count + 1);
}
