/* The quick way through the long stretches of a module: the insides of blocks, annotations and declarations.
 * It stops before whatever is unusual or wrong, and then the full loader takes that and words the message. */
#include "binary/loader.h"

/* The loader's fields, where the compiler can keep them in registers. */
typedef struct Cursor {
    uint32_t *words, *end;
    InstId *by_id;
    uint32_t bound;
    Opcode opcode; /* of the instruction at `words`: OpNop if that is cut short or not known */
    uint32_t length;
} Cursor;

static ALWAYS_INLINE void advance(Cursor *cursor) {
    cursor->words += cursor->length;
    cursor->opcode = OpNop;
    if (UNLIKELY(cursor->words == cursor->end)) return;
    uint32_t number = cursor->words[0] & 0xffff;
    cursor->length = cursor->words[0] >> 16;
    if (!UNLIKELY(cursor->length > (size_t)(cursor->end - cursor->words) || number >= CORE_NUMBER_LIMIT))
        cursor->opcode = (Opcode)OPCODE_BY_CORE_NUMBER[number];
}

static ALWAYS_INLINE Cursor cursor_at(const Loader *loader, uint32_t offset) {
    Cursor cursor = {loader->words + offset, loader->words + loader->word_count, loader->by_id,
                     loader->dense_bound, .length = 0};
    advance(&cursor);
    return cursor;
}

static ALWAYS_INLINE InstId known_id(const Cursor *cursor, uint32_t id) {
    return UNLIKELY(id >= cursor->bound) ? NO_INST : cursor->by_id[id];
}

static NEVER_INLINE InstId mention_at(Loader *loader, const uint32_t *words, uint32_t id) {
    loader->raw.opcode = core_opcode(words[0] & 0xffff);
    loader->raw.offset = (uint32_t)(words - loader->words);
    return resolve(loader->module, mention(loader, id));
}

/* NO_INST unless it is a type that has been declared. */
static ALWAYS_INLINE InstId known_type(const Module *module, const Cursor *cursor, uint32_t id) {
    InstId declaration = known_id(cursor, id);
    return UNLIKELY(!has_trait(opcode_of(module, declaration), TRAIT_DECLARES_TYPE)) ? NO_INST : declaration;
}

static ALWAYS_INLINE bool is_ordinary(Opcode opcode) {
    return (OPCODE_EFFECTS[opcode] & (EFFECT_LISTED | EFFECT_ENDS_BLOCK)) == EFFECT_LISTED &&
           opcode != OpPhi && opcode != OpUndef;
}

/* An id may have been named or decorated before it is defined. NO_INST if it is defined already. */
static ALWAYS_INLINE InstId claim_result(Module *module, const Cursor *cursor, uint32_t id) {
    if (UNLIKELY(!id || id >= cursor->bound)) return NO_INST;
    InstId claimed = cursor->by_id[id];
    if (claimed)
        return is_removed(module, claimed) && !inst_at(module, claimed)->replacement ? claimed : NO_INST;
    claimed = cursor->by_id[id] = allocate_inst(module);
    inst_at(module, claimed)->source_id = id;
    return claimed;
}

/* GLSL.std.450's instructions have opcodes of their own, and two more words before their operands. */
static ALWAYS_INLINE Opcode identify(const Module *module, const Cursor *cursor) {
    enum { SET = 3, NUMBER = 4 };
    if (cursor->opcode != OpExtInst || cursor->length <= NUMBER) return cursor->opcode;
    InstId set = known_id(cursor, cursor->words[SET]);
    Opcode opcode = extended_opcode(SET_GLSL, cursor->words[NUMBER]);
    return set && set == module->imports[SET_GLSL] && opcode != OPCODE_COUNT ? opcode : OpNop;
}

/* An ordinary instruction has both a type and a result, or neither. Null for any other. */
static ALWAYS_INLINE Inst *decode_ordinary(Loader *loader, const Cursor *cursor, InstId *id) {
    Module *module = loader->module;
    Opcode opcode = cursor->opcode;
    enum { BARE_HEAD = 1, VALUE_HEAD = 3, EXTENDED_HEAD = 5 }; /* the words before the operands */
    uint32_t head = has_trait(opcode, TRAIT_HAS_RESULT) ? VALUE_HEAD : BARE_HEAD;
    if (UNLIKELY(!is_ordinary(opcode))) {
        if (!is_ordinary(opcode = identify(module, cursor))) return NULL;
        head = EXTENDED_HEAD;
    }
    const OpcodeInfo *info = &OPCODE_INFO[opcode];
    const uint32_t count = cursor->length - head;
    const uint32_t id_count = count < info->leading_ids ? count : info->leading_ids;
    if (UNLIKELY(cursor->length < head + info->least_words)) return NULL;
    if (count > id_count && !(info->traits & TRAIT_LITERAL_TAIL)) return NULL;
    TypeId type = NO_TYPE;
    if (head == BARE_HEAD) {
        *id = allocate_inst(module);
    } else {
        InstId declaration = known_type(module, cursor, cursor->words[1]);
        if (!declaration) return NULL;
        type = declared_type(module, declaration);
        if (UNLIKELY(!(*id = claim_result(module, cursor, cursor->words[2])))) return NULL;
    }
    Inst *inst = inst_at(module, *id);
    InstId *operands = (InstId *)cursor->words + head;
    inst->opcode = (uint16_t)opcode;
    note_opcode(module, opcode);
    inst->type = type;
    inst->operands = operands;
    inst->operand_count = id_count;
    inst->literal_count = (uint16_t)(count - id_count);
    for (InstId *end = operands + id_count; operands != end; operands++) {
        InstId value = known_id(cursor, *operands);
        if (UNLIKELY(is_removed(module, value))) value = mention_at(loader, cursor->words, *operands);
        inst_at(module, *operands = value)->use_count++;
    }
    return inst;
}

/* Four declarations are most of all. Each has four words: a type, a result and a literal, in some order. */
typedef struct Layout {
    uint8_t type, result, literal;
} Layout;

static ALWAYS_INLINE bool find_layout(const Cursor *cursor, Layout *layout) {
    switch (cursor->length == 4 ? cursor->opcode : OpNop) {
    case OpConstant: *layout = (Layout){1, 2, 3}; return true;
    case OpVariable: *layout = (Layout){1, 2, 3}; return cursor->words[3] <= StorageClassStorageBuffer;
    case OpTypeVector: *layout = (Layout){2, 1, 3}; return true;
    case OpTypePointer: *layout = (Layout){3, 1, 2}; return cursor->words[2] <= StorageClassStorageBuffer;
    default: return false;
    }
}

/* NO_INST if it is not one of those. */
static ALWAYS_INLINE InstId decode_declaration(Loader *loader, const Cursor *cursor) {
    Module *module = loader->module;
    Layout layout;
    if (!find_layout(cursor, &layout)) return NO_INST;
    uint32_t *words = cursor->words, literal = words[layout.literal];
    InstId type = known_type(module, cursor, words[layout.type]);
    InstId id = type ? claim_result(module, cursor, words[layout.result]) : NO_INST;
    if (!id) return NO_INST;
    /* A value has the type, and a type is made of it. */
    bool is_value = layout.type == 1;
    Inst *inst = inst_at(module, id);
    words[2] = type;
    words[3] = literal;
    inst->opcode = (uint16_t)cursor->opcode;
    inst->type = is_value ? declared_type(module, type) : NO_TYPE;
    inst->operands = (InstId *)words + 2 + is_value;
    inst->operand_count = !is_value;
    inst->literal_count = 1;
    inst->location = loader->location;
    return id;
}

static ALWAYS_INLINE void load_variables(Loader *loader, Cursor *cursor) {
    for (InstId id; cursor->opcode == OpVariable && (id = decode_declaration(loader, cursor));
         advance(cursor))
        PUSH(loader->module->arena, loader->function->variables, id);
}

uint32_t load_ordinary_insts(Loader *loader, uint32_t offset) {
    Block *block = block_at(loader->module, loader->block);
    Cursor cursor = cursor_at(loader, offset);
    if (loader->records.count || block->merge) return offset;
    if (loader->block == entry_block(loader->function)) load_variables(loader, &cursor);
    InstId id, *link = block->last ? &inst_at(loader->module, block->last)->next : &block->first;
    for (Inst *inst; (inst = decode_ordinary(loader, &cursor, &id)); advance(&cursor)) {
        inst->location = loader->location;
        inst->block = loader->block;
        inst->previous = block->last;
        block->last = *link = id;
        block->inst_count++;
        link = &inst->next;
    }
    return (uint32_t)(cursor.words - loader->words);
}

/* The words are those after the target. */
static ALWAYS_INLINE bool is_plain_annotation(Opcode opcode, const uint32_t *words, uint32_t count) {
    switch (opcode) {
    case OpName: return string_length(words, count) == count;
    case OpMemberName: return count > 1 && string_length(words + 1, count - 1) == count - 1;
    case OpDecorate: return is_plain_decoration(words, count);
    case OpMemberDecorate: return is_plain_decoration(words + 1, count - 1);
    default: return false;
    }
}

uint32_t load_ordinary_annotations(Loader *loader, uint32_t offset) {
    Module *module = loader->module;
    Cursor cursor = cursor_at(loader, offset);
    for (; cursor.length > 2 && is_plain_annotation(cursor.opcode, cursor.words + 2, cursor.length - 2);
         advance(&cursor)) {
        uint32_t *words = cursor.words + 1, literal_count = cursor.length - 2;
        InstId target = known_id(&cursor, words[0]);
        if (!target) target = mention_at(loader, cursor.words, words[0]);
        uint16_t flag = literal_count == 1 && cursor.opcode == OpDecorate ? decoration_flag(words[1]) : 0;
        inst_at(module, target)->flags |= flag;
        if (flag) continue;
        InstId id = allocate_inst(module);
        Inst *annotation = inst_at(module, id);
        words[0] = target;
        annotation->opcode = (uint16_t)cursor.opcode;
        annotation->operands = (InstId *)words;
        annotation->operand_count = 1;
        annotation->literal_count = (uint16_t)literal_count;
        annotation->location = loader->location;
        PUSH(module->scratch, loader->annotations, id);
    }
    return (uint32_t)(cursor.words - loader->words);
}

uint32_t load_ordinary_declarations(Loader *loader, uint32_t offset) {
    Cursor cursor = cursor_at(loader, offset);
    for (InstId id; (id = decode_declaration(loader, &cursor)); advance(&cursor)) declare_global(loader, id);
    return (uint32_t)(cursor.words - loader->words);
}
