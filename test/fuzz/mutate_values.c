/* Mutations of operands, opcodes, constants and decorations. Most of them keep the types right. */
#include "draft.h"

#include "grammar/effects.h"
#include "ir/core/shape_rules.h"

static uint32_t edge_word(Draft *draft) {
    static const uint32_t EDGES[] = {0,          1,          2,          3,          4,          7,
                                     8,          16,         31,         32,         33,         64,
                                     255,        0xffff,     0x10000,    0x7fffffff, 0x80000000, 0xfffffffe,
                                     0xffffffff, 0x3f800000, 0xbf800000, 0x3f000000, 0x40000000, 0x7f800000,
                                     0xff800000, 0x7fc00000, 0x7f7fffff};
    return one_in(draft, 3) ? below(draft, 5) : EDGES[below(draft, COUNT_OF(EDGES))];
}

static bool is_any(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    return opcode_at(draft, at) != OpName && opcode_at(draft, at) != OpMemberName;
}

static uint32_t pick_anywhere(Draft *draft) {
    uint32_t from = one_in(draft, 8) ? 0 : one_in(draft, 4) ? draft->first_global : draft->first_function;
    return pick_inst(draft, from, draft->count, is_any, 0);
}

static void change_operand_of(Draft *draft, uint32_t at) {
    uint32_t offset = pick_operand(draft, at);
    if (!offset) return;
    uint32_t id = draft->words[offset], type = type_of_id(draft, id);
    Opcode kind = opcode_at(draft, definition_of(draft, id));
    uint32_t other = type ? pick_value(draft, at, type)
                          : result_at(draft, pick_inst(draft, 0, draft->count, has_opcode, kind));
    if (other) draft->words[offset] = other;
}

static void change_operand(Draft *draft) { change_operand_of(draft, pick_anywhere(draft)); }

static void swap_operands(Draft *draft) {
    uint32_t at = pick_anywhere(draft), first = pick_operand(draft, at), second = pick_operand(draft, at);
    uint32_t id = draft->words[first];
    draft->words[first] = draft->words[second];
    draft->words[second] = id;
}

static void change_literal(Draft *draft) {
    uint32_t at =
        one_in(draft, 2) ? pick_inst(draft, 0, draft->count, has_opcode, OpConstant) : pick_anywhere(draft);
    uint32_t last = at ? at + length_at(draft, at) - 1 : 0;
    if (last > at)
        draft->words[last] = one_in(draft, 3) ? draft->words[last] + below(draft, 3) - 1 : edge_word(draft);
}

static bool take_same_operands(Opcode a, Opcode b) {
    return OPCODE_INFO[a].set == OPCODE_INFO[b].set &&
           strcmp(OPCODE_INFO[a].signature, OPCODE_INFO[b].signature) == 0 &&
           OPCODE_INFO[a].traits == OPCODE_INFO[b].traits &&
           memcmp(&SHAPE_RULES[a], &SHAPE_RULES[b], sizeof(ShapeRule)) == 0 &&
           (has_shape_rule(a) || !OPCODE_EFFECTS[a] == !OPCODE_EFFECTS[b]);
}

static void change_opcode(Draft *draft) {
    uint32_t at = pick_in_body(draft), seen = 0;
    bool is_extended = opcode_at(draft, at) == OpExtInst && length_at(draft, at) > 4;
    Opcode old = is_extended ? extended_opcode(SET_GLSL, word_at(draft, at, 4)) : opcode_at(draft, at),
           chosen = old;
    if (!at || old == OPCODE_COUNT) return;
    for (Opcode other = OpUndef; other <= SET_INFO[SET_GLSL].last; other++)
        if (take_same_operands(old, other) && one_in(draft, ++seen)) chosen = other;
    if (is_extended)
        draft->words[at + 4] = OPCODE_INFO[chosen].number;
    else
        draft->words[at] = (draft->words[at] & 0xffff0000) | OPCODE_INFO[chosen].number;
}

/* Gives an operand a new constant, specialization constant or undefined value. */
static void use_new_constant(Draft *draft) {
    uint32_t offset = pick_operand(draft, pick_inst(draft, draft->first_function, draft->count, is_any, 0));
    uint32_t type = offset ? type_of_id(draft, draft->words[offset]) : 0, end = draft->first_function;
    if (!type) return;
    uint32_t id = draft->words[offset] = new_id(draft), declaration = definition_of(draft, type);
    Opcode kind = one_in(draft, 4) ? OpNop : opcode_at(draft, declaration);
    uint32_t size = word_at(draft, declaration, kind == OpTypeVector ? 3 : 2);
    bool is_spec = one_in(draft, 6);
    if (kind == OpTypeInt || kind == OpTypeFloat) {
        uint32_t mask = size < 32 ? 0x7f : UINT32_MAX;
        uint32_t words[] = {type, id, edge_word(draft) & mask, edge_word(draft)};
        emit(draft, end, is_spec ? OpSpecConstant : OpConstant, words, size > 32 ? 4 : 3);
    } else if (kind == OpTypeBool) {
        EMIT(draft, end,
             is_spec            ? OpSpecConstantTrue
             : one_in(draft, 2) ? OpConstantTrue
                                : OpConstantFalse,
             type, id);
    } else if (kind == OpTypeVector && size <= 4) {
        uint32_t words[6] = {type, id};
        for (uint32_t i = 0; i < size; i++)
            words[2 + i] = pick_value(draft, end - 1, word_at(draft, declaration, 2));
        emit(draft, end, is_spec ? OpSpecConstantComposite : OpConstantComposite, words, 2 + size);
    } else {
        EMIT(draft, end, one_in(draft, 2) ? OpUndef : OpConstantNull, type, id);
    }
}

static uint32_t elements_of(const Draft *draft, uint32_t type) {
    uint32_t at = definition_of(draft, type);
    if (opcode_at(draft, at) == OpTypeVector) at = definition_of(draft, word_at(draft, at, 2));
    if (opcode_at(draft, at) == OpTypeInt) return word_at(draft, at, 3) ? ELEMENT_SIGNED : ELEMENT_UNSIGNED;
    return opcode_at(draft, at) == OpTypeFloat  ? ELEMENT_FLOAT
           : opcode_at(draft, at) == OpTypeBool ? ELEMENT_BOOL
                                                : 0;
}

/* An operation that can take and give one type, or OpCopyObject. */
static Opcode pick_operation(Draft *draft, uint32_t type) {
    Opcode chosen = OpCopyObject, last = SET_INFO[one_in(draft, 3) ? SET_GLSL : SET_CORE].last;
    uint32_t seen = 0, elements = elements_of(draft, type);
    for (Opcode opcode = OpUndef; opcode <= last; opcode++) {
        const ShapeRule *rule = &SHAPE_RULES[opcode];
        bool keeps_type = rule->result <= RELATION_SAME_BUT_SIGN &&
                          rule->others[1] <= RELATION_SAME_BUT_SIGN &&
                          (rule->others[0] <= RELATION_SAME_BUT_SIGN || rule->others[0] == RELATION_INTS);
        if (rule->elements & elements && keeps_type && one_in(draft, ++seen)) chosen = opcode;
    }
    return chosen;
}

static void emit_operation(Draft *draft, uint32_t at, uint32_t type, uint32_t id, uint32_t value) {
    Opcode opcode = pick_operation(draft, type);
    uint32_t words[8] = {type, id}, count = 2;
    if (OPCODE_INFO[opcode].set) {
        words[count++] =
            result_at(draft, pick_inst(draft, 0, draft->first_global, has_opcode, OpExtInstImport));
        words[count++] = OPCODE_INFO[opcode].number;
    }
    uint32_t operands = OPCODE_INFO[opcode].leading_ids, kept = below(draft, operands);
    for (uint32_t i = 0; i < operands; i++) {
        uint32_t other = i == kept ? 0 : pick_value(draft, at, type);
        words[count++] = other ? other : value;
    }
    emit(draft, at, OPCODE_INFO[opcode].set ? OpExtInst : opcode, words, count);
}

static void emit_member_change(Draft *draft, uint32_t at, uint32_t type, uint32_t id, uint32_t value) {
    uint32_t declaration = definition_of(draft, type), other = pick_value(draft, at, type);
    Opcode kind = opcode_at(draft, declaration);
    uint32_t lanes = word_at(draft, declaration, 3), index = below(draft, 2), member = new_id(draft);
    if (kind == OpTypeVector && lanes <= 4 && one_in(draft, 2)) {
        uint32_t words[8] = {type, id, value, other};
        for (uint32_t i = 0; i < lanes; i++)
            words[4 + i] = one_in(draft, 9) ? UINT32_MAX : below(draft, 2 * lanes);
        emit(draft, at, OpVectorShuffle, words, 4 + lanes);
        return;
    }
    uint32_t member_type = word_at(draft, declaration, kind == OpTypeStruct ? 2 + index : 2);
    at = EMIT(draft, at, OpCompositeExtract, member_type, member, other, index);
    EMIT(draft, at, OpCompositeInsert, type, id, member, value,
         kind == OpTypeStruct ? index : below(draft, 2));
}

/* Passes an operand through a new instruction. */
static void wrap_operand(Draft *draft) {
    uint32_t at = pick_in_body(draft), offset = pick_operand(draft, at), value = draft->words[offset];
    uint32_t type = offset ? type_of_id(draft, value) : 0;
    if (!type) return;
    uint32_t id = draft->words[offset] = new_id(draft);
    Opcode kind = opcode_at(draft, definition_of(draft, type));
    uint32_t bool_type = result_at(draft, pick_inst(draft, 0, draft->count, has_opcode, OpTypeBool));
    bool is_composite =
        kind == OpTypeVector || kind == OpTypeMatrix || kind == OpTypeArray || kind == OpTypeStruct;
    if (one_in(draft, 5))
        EMIT(draft, at, OpSelect, type, id, pick_value(draft, at, bool_type), value,
             pick_value(draft, at, type));
    else if (is_composite && one_in(draft, 2))
        emit_member_change(draft, at, type, id, value);
    else if (kind == OpTypePointer && one_in(draft, 2))
        EMIT(draft, at, OpAccessChain, type, id, value);
    else
        emit_operation(draft, at, type, id, value);
}

static bool is_pointer(const Draft *draft, uint32_t at, uint32_t unused) {
    (void)unused;
    return opcode_at(draft, definition_of(draft, type_of_id(draft, result_at(draft, at)))) == OpTypePointer;
}

static void add_memory_access(Draft *draft) {
    uint32_t at = pick_in_body(draft);
    uint32_t type = word_at(draft, pick_inst(draft, 0, at, is_pointer, 0), 1);
    uint32_t pointer = pick_value(draft, at, type), pointee = word_at(draft, definition_of(draft, type), 3);
    uint32_t value = pick_value(draft, at, pointee), id = new_id(draft);
    if (one_in(draft, 4))
        EMIT(draft, at, OpCopyMemory, pointer, pick_value(draft, at, type));
    else if (value && one_in(draft, 2))
        emit(draft, at, OpStore, (uint32_t[]){pointer, value, MemoryAccessVolatileMask},
             2u + one_in(draft, 8));
    else
        emit(draft, at, OpLoad, (uint32_t[]){pointee, id, pointer, MemoryAccessVolatileMask},
             3u + one_in(draft, 8));
}

static void add_initializer(Draft *draft) {
    uint32_t at = pick_inst(draft, 0, draft->count, has_opcode, OpVariable), type = word_at(draft, at, 1);
    if (!at || length_at(draft, at) != 4) return;
    uint32_t id = new_id(draft), variable = word_at(draft, at, 2), storage = word_at(draft, at, 3);
    splice(draft, at, 4, NULL, 0);
    EMIT(draft, at, OpVariable, type, variable, storage, id);
    EMIT(draft, at < draft->first_function ? at : draft->first_function, OpConstantNull,
         word_at(draft, definition_of(draft, type), 3), id);
}

static void replace_uses(Draft *draft, uint32_t old, uint32_t replacement) {
    for (uint32_t i = 0; old && i < draft->inst_count; i++) {
        uint32_t offsets[MAX_DRAFT_OPERANDS], count = find_id_operands(draft, draft->insts[i], offsets);
        while (count--)
            if (draft->words[offsets[count]] == old) draft->words[offsets[count]] = replacement;
    }
}

static void delete_inst(Draft *draft) {
    uint32_t at = one_in(draft, 4) ? pick_anywhere(draft) : pick_in_body(draft), id = result_at(draft, at);
    if (!at) return;
    replace_uses(draft, id, pick_value(draft, at, type_of_id(draft, id)));
    splice(draft, at, length_at(draft, at), NULL, 0);
}

/* Moves an instruction, or copies it with another operand. */
static void repeat_inst(Draft *draft) {
    uint32_t from = pick_in_body(draft), words[MAX_DRAFT_OPERANDS],
             length = from ? length_at(draft, from) : 0;
    if (!length || length > MAX_DRAFT_OPERANDS) return;
    memcpy(words, draft->words + from, length * sizeof *words);
    bool moves = one_in(draft, 3);
    if (moves)
        splice(draft, from, length, NULL, 0);
    else if (result_at(draft, from))
        words[1 + has_trait(opcode_at(draft, from), TRAIT_HAS_TYPE)] = new_id(draft);
    uint32_t to = pick_inst(draft, from - (moves ? below(draft, from) % 64 : 0), from + 96, is_in_body, 0);
    if (splice(draft, to, 0, words, length) && !moves && one_in(draft, 2)) change_operand_of(draft, to);
}

static void add_decoration(Draft *draft) {
    static const uint32_t DECORATIONS[] = {
        DecorationRelaxedPrecision, DecorationNoContraction, DecorationNonUniform, DecorationNoSignedWrap,
        DecorationVolatile,         DecorationRestrict,      DecorationAliased,    DecorationCoherent,
        DecorationNonWritable,      DecorationInvariant,     DecorationUniform,    DecorationSpecId,
        DecorationArrayStride};
    uint32_t decoration = DECORATIONS[below(draft, COUNT_OF(DECORATIONS))];
    uint32_t words[] = {result_at(draft, pick_anywhere(draft)), decoration, 4 * below(draft, 5)};
    emit(draft, draft->first_global, OpDecorate, words,
         decoration == DecorationSpecId || decoration == DecorationArrayStride ? 3 : 2);
}

/* Any instruction of the grammar, with operands of the right kinds at best. */
static void add_wild_inst(Draft *draft) {
    Opcode opcode = (Opcode)below(draft, SET_INFO[SET_CORE].last + 1);
    uint32_t at = has_trait(opcode, TRAIT_NEVER_IN_BLOCK) ? draft->first_function : pick_in_body(draft);
    uint32_t words[MAX_DRAFT_OPERANDS], count = 0;
    if (has_trait(opcode, TRAIT_HAS_TYPE)) words[count++] = word_at(draft, pick_in_body(draft), 1);
    if (has_trait(opcode, TRAIT_HAS_RESULT)) words[count++] = new_id(draft);
    for (const char *letter = OPCODE_INFO[opcode].signature; *letter && *letter != '?'; letter++)
        words[count++] =
            *letter == 'i' ? result_at(draft, pick_inst(draft, 0, at, is_any, 0)) : below(draft, 4);
    emit(draft, at, opcode, words, count);
}

/* These two care nothing for types. */
static void change_any_id(Draft *draft) {
    uint32_t at = pick_anywhere(draft);
    uint32_t offset = result_at(draft, at) && one_in(draft, 3) ? at + 1 : pick_operand(draft, at);
    if (offset) draft->words[offset] = result_at(draft, pick_inst(draft, 0, draft->count, is_any, 0));
}

static void change_length(Draft *draft) {
    uint32_t at = pick_anywhere(draft), words[MAX_DRAFT_OPERANDS + 1], length = at ? length_at(draft, at) : 0;
    if (length < 2 || length > MAX_DRAFT_OPERANDS) return;
    memcpy(words, draft->words + at, length * sizeof *words);
    words[length] = one_in(draft, 2) ? words[length - 1] : below(draft, 4);
    uint32_t changed = one_in(draft, 2) ? length + 1 : length - 1;
    words[0] = changed << 16 | (words[0] & 0xffff);
    splice(draft, at, length, words, changed);
}

void mutate_values(Draft *draft) {
    static void (*const MUTATIONS[])(Draft *) = {
        change_operand,  change_operand, change_operand, swap_operands,     change_literal,
        change_literal,  change_opcode,  change_opcode,  use_new_constant,  use_new_constant,
        wrap_operand,    wrap_operand,   wrap_operand,   add_memory_access, add_memory_access,
        add_initializer, delete_inst,    delete_inst,    repeat_inst,       repeat_inst,
        add_decoration,  add_wild_inst,  change_any_id,  change_any_id,     change_length};
    MUTATIONS[below(draft, COUNT_OF(MUTATIONS))](draft);
}
