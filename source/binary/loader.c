/* Cuts the words into instructions, and tells their ids from their literals. */
#include "binary/loader.h"

#include "binary/binary.h"

#include <stdio.h>

enum { MAX_MODULE_WORDS = 1 << 26 };

void refuse(const Loader *loader, Failure failure, const char *format, ...) {
    char cause[MESSAGE_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const RawInst *raw = &loader->raw;
    if (raw->opcode == OPCODE_COUNT)
        fail(loader->module->context, failure, "word %u: %s", raw->offset, cause);
    fail(loader->module->context, failure, "word %u: %s: %s", raw->offset, opcode_name(raw->opcode), cause);
}

static InstId make_blank(Module *module, uint32_t id) {
    InstId blank = allocate_inst(module);
    inst_at(module, blank)->source_id = id;
    return blank;
}

static NEVER_INLINE InstId look_up_sparse(Loader *loader, uint32_t id) {
    if (!id || id >= loader->bound)
        refuse(loader, FAILURE_INVALID, "id %%%u is outside the module's bound of %u", id, loader->bound);
    uint32_t hash = hash_mix(0, id);
    HashSlot *slot = hash_first(&loader->by_sparse_id, hash);
    while (slot->value && inst_at(loader->module, slot->value)->source_id != id)
        slot = hash_next(&loader->by_sparse_id, slot, hash);
    if (slot->value) return slot->value;
    InstId blank = make_blank(loader->module, id);
    hash_fill(&loader->by_sparse_id, slot, hash, blank);
    return blank;
}

/* Finds the instruction of an id, or makes a blank one. */
static ALWAYS_INLINE InstId look_up(Loader *loader, uint32_t id) {
    if (UNLIKELY(!id || id >= loader->dense_bound)) return look_up_sparse(loader, id);
    InstId *entry = &loader->by_id[id];
    return *entry ? *entry : (*entry = make_blank(loader->module, id));
}

InstId mention_slowly(Loader *loader, uint32_t id) {
    uint32_t known = loader->module->inst_count;
    InstId found = look_up(loader, id);
    if (found >= known)
        PUSH(loader->module->scratch, loader->forward_uses, ((ForwardUse){found, loader->raw.offset}));
    return found;
}

static bool completes_pointer(const RawInst *raw, const Inst *declared) {
    return declared->opcode == OpTypeForwardPointer &&
           (raw->opcode == OpTypePointer || raw->opcode == OpTypeUntypedPointerKHR);
}

static ALWAYS_INLINE InstId define(Loader *loader) {
    const RawInst *raw = &loader->raw;
    Module *module = loader->module;
    InstId id =
        has_trait(raw->opcode, TRAIT_HAS_RESULT) ? look_up(loader, raw->result) : allocate_inst(module);
    Inst *inst = inst_at(module, id);
    if (UNLIKELY(inst->opcode != OpNop || inst->replacement) && !completes_pointer(raw, inst))
        refuse(loader, FAILURE_INVALID, "id %%%u is defined twice", raw->result);
    inst->opcode = (uint16_t)raw->opcode;
    inst->flags |= raw->flags;
    inst->type = raw->type;
    inst->location = loader->location;
    return id;
}

InstId define_inst(Loader *loader) { return define(loader); }

/* Puts the ids first and the literals after them, and returns how many are ids. */
static NEVER_INLINE uint32_t sort_words(Loader *loader) {
    const RawInst *raw = &loader->raw;
    Scope scope = begin_scope(loader->module->context);
    bool *is_id = NEW_ARRAY(loader->module->scratch, bool, raw->count);
    uint32_t id_count = 0;
    OperandWalk walk = walk_operands(raw->opcode);
    for (uint32_t i = 0; i < raw->count; i++) {
        WordKind kind = walk_next(&walk);
        if (kind == WORD_NONE) refuse(loader, FAILURE_INVALID, "it has too many operands");
        if (kind == WORD_LITERAL && !walk_literal(&walk, raw->words[i]))
            refuse(loader, FAILURE_UNSUPPORTED, "operand value %u is not known", raw->words[i]);
        is_id[i] = kind == WORD_ID;
        id_count += is_id[i];
    }
    if (!walk_may_end(&walk))
        refuse(loader, FAILURE_INVALID, walk.in_string ? "a string does not end" : "it has too few operands");
    size_t size = raw->count * sizeof *raw->words;
    const uint32_t *unsorted = memcpy(arena_allocate(loader->module->scratch, size), raw->words, size);
    for (uint32_t i = 0, ids = 0, literals = id_count; i < raw->count; i++)
        raw->words[is_id[i] ? ids++ : literals++] = unsorted[i];
    end_scope(loader->module->context, scope);
    return id_count;
}

/* The same for the model, the function, the name and the interface, if they are of the usual kind. */
static NEVER_INLINE bool sort_entry_point(Loader *loader, uint32_t *id_count) {
    enum { NAME = 2, MOST_NAME_WORDS = 16 };
    uint32_t *words = loader->raw.words, count = loader->raw.count,
             literals[1 + MOST_NAME_WORDS] = {words[0]};
    uint32_t length = string_length(words + NAME, count - NAME);
    if (words[0] > ExecutionModelKernel || !length || length > MOST_NAME_WORDS) return false;
    memcpy(literals + 1, words + NAME, length * sizeof *words);
    *id_count = count - 1 - length;
    words[0] = words[1];
    memmove(words + 1, words + NAME + length, (*id_count - 1) * sizeof *words);
    memcpy(words + *id_count, literals, (1 + length) * sizeof *words);
    return true;
}

static ALWAYS_INLINE uint32_t put_ids_first(Loader *loader) {
    const RawInst *raw = &loader->raw;
    const OpcodeInfo *info = &OPCODE_INFO[raw->opcode];
    uint32_t *words = raw->words, count = raw->count, ids = info->leading_ids;
    if (count <= ids || ids == UNBOUNDED_IDS) return count;
    if (info->traits & TRAIT_LITERAL_TAIL) return ids;
    if (raw->opcode == OpEntryPoint && sort_entry_point(loader, &ids)) return ids;
    if (count == 2 && is_literal_then_id(raw->opcode)) {
        uint32_t literal = words[0];
        words[0] = words[1];
        words[1] = literal;
        return 1;
    }
    return is_literal_tail(raw->opcode, words + ids, count - ids) ? ids : sort_words(loader);
}

InstId decode_inst(Loader *loader) {
    uint32_t id_count = put_ids_first(loader), *words = loader->raw.words;
    for (uint32_t i = 0; i < id_count; i++) words[i] = mention(loader, words[i]);
    InstId id = define(loader);
    Inst *inst = inst_at(loader->module, id);
    inst->operands = (InstId *)words;
    inst->operand_count = id_count;
    inst->literal_count = (uint16_t)(loader->raw.count - id_count);
    return id;
}

static TypeId type_named(Loader *loader, uint32_t id) {
    const Inst *declaration = inst_at(loader->module, mention(loader, id));
    if (UNLIKELY(declaration->replacement)) declaration = inst_at(loader->module, declaration->replacement);
    if (!has_trait((Opcode)declaration->opcode, TRAIT_DECLARES_TYPE))
        refuse(loader, FAILURE_INVALID, "its result type %%%u is %s", id,
               declaration->opcode == OpNop ? "not defined" : "not a type");
    return declaration->declared_type;
}

/* Gives an instruction of a known set its own opcode. */
static void identify_extended(Loader *loader) {
    RawInst *raw = &loader->raw;
    Module *module = loader->module;
    InstId import = resolve(module, mention(loader, raw->words[0]));
    if (opcode_of(module, import) != OpExtInstImport)
        refuse(loader, FAILURE_INVALID, "%%%u is not an imported instruction set", raw->words[0]);
    for (uint32_t set = SET_CORE + 1; set < SET_COUNT; set++) {
        if (module->imports[set] != import) continue;
        Opcode opcode = extended_opcode((InstructionSet)set, raw->words[1]);
        if (opcode == OPCODE_COUNT)
            refuse(loader, FAILURE_UNSUPPORTED, "instruction %u of %s is not known", raw->words[1],
                   SET_INFO[set].name);
        if (raw->opcode == OpExtInstWithForwardRefsKHR) raw->flags = INST_FORWARD_REFERENCE;
        raw->opcode = opcode;
        raw->words += 2;
        raw->count -= 2;
        if (raw->count < OPCODE_INFO[opcode].least_words)
            refuse(loader, FAILURE_INVALID, "it has too few operands");
        return;
    }
}

_Noreturn static void refuse_first_word(const Loader *loader, uint32_t word, uint32_t words_left) {
    uint32_t length = word >> 16;
    if (!length) refuse(loader, FAILURE_INVALID, "the instruction's word count is 0");
    if (length > words_left)
        refuse(loader, FAILURE_INVALID, "the module is cut short: the instruction has %u of its %u words",
               words_left, length);
    refuse(loader, FAILURE_UNSUPPORTED, "opcode %u is not known", word & 0xffff);
}

/* Returns the instruction's length in words. */
static uint32_t read_raw_inst(Loader *loader, uint32_t offset) {
    RawInst *raw = &loader->raw;
    uint32_t *next = loader->words + offset;
    const uint32_t first = *next++, length = first >> 16, end = loader->word_count;
    const Opcode opcode = core_opcode(first & 0xffff);
    raw->opcode = opcode;
    raw->offset = offset;
    if (UNLIKELY(length - 1 >= end - offset || opcode == OPCODE_COUNT))
        refuse_first_word(loader, first, end - offset);
    const OpcodeInfo *info = &OPCODE_INFO[opcode];
    const bool has_type = info->traits & TRAIT_HAS_TYPE, has_result = info->traits & TRAIT_HAS_RESULT;
    const uint32_t head = 1u + has_type + has_result;
    if (length < head + info->least_words) refuse(loader, FAILURE_INVALID, "it has too few operands");
    raw->type = has_type ? type_named(loader, *next++) : NO_TYPE;
    raw->result = has_result ? *next++ : 0;
    raw->flags = 0;
    raw->words = next;
    raw->count = length - head;
    if (opcode == OpExtInst || opcode == OpExtInstWithForwardRefsKHR) identify_extended(loader);
    return length;
}

static uint32_t *copy_in_host_order(Context *context, const uint32_t *words, size_t count) {
    if (!count) fail(context, FAILURE_INVALID, "the module is empty");
    if (count > MAX_MODULE_WORDS)
        fail(context, FAILURE_LIMIT, "the module is larger than %d MiB", MAX_MODULE_WORDS >> 18);
    if (words[0] != SPIRV_MAGIC && swap_bytes(words[0]) != SPIRV_MAGIC)
        fail(context, FAILURE_INVALID, "word 0: not SPIR-V: it starts with 0x%08x, not with 0x%08x", words[0],
             SPIRV_MAGIC);
    uint32_t *copy = NEW_ARRAY(&context->arena, uint32_t, count);
    if (words[0] == SPIRV_MAGIC) return memcpy(copy, words, count * sizeof *words);
    for (size_t i = 0; i < count; i++) copy[i] = swap_bytes(words[i]);
    return copy;
}

/* A small module is not worth counting: it gets the least capacity that there is. */
static Capacity count_insts_and_blocks(const uint32_t *words, size_t count) {
    enum { SMALL_MODULE_WORDS = 1 << 13 };
    Capacity counted = {0};
    if (count < SMALL_MODULE_WORDS) return counted;
    for (size_t offset = SPIRV_HEADER_WORDS; offset < count && words[offset] >> 16;
         offset += words[offset] >> 16) {
        counted.insts++;
        counted.blocks += (words[offset] & 0xffff) == OPCODE_INFO[OpLabel].number;
    }
    return counted;
}

static void read_header(Loader *loader) {
    Module *module = loader->module;
    const uint32_t *words = loader->words, count = loader->word_count;
    if (count < SPIRV_HEADER_WORDS)
        fail(module->context, FAILURE_INVALID, "word %u: the module is cut short, inside its header", count);
    module->version = words[1];
    module->generator = words[2];
    loader->bound = words[3];
    if (module->version & 0xff0000ff || module->version < SPIRV_VERSION(1, 0))
        fail(module->context, FAILURE_INVALID, "word 1: 0x%08x is not a version of SPIR-V", module->version);
    if (module->version > SPIRV_VERSION(1, 6))
        fail(module->context, FAILURE_UNSUPPORTED, "word 1: SPIR-V %u.%u is not known", module->version >> 16,
             module->version >> 8 & 0xff);
    loader->dense_bound = loader->bound <= 4 * count ? loader->bound : 0;
    if (loader->dense_bound)
        loader->by_id = NEW_ZEROED(module->scratch, InstId, loader->bound);
    else
        loader->by_sparse_id = hash_table(module->scratch, 64);
    RESERVE(module->scratch, loader->forward_uses, 64u);
    RESERVE(module->scratch, loader->annotations, 128u);
}

static void check_complete(Loader *loader) {
    Module *module = loader->module;
    loader->raw = (RawInst){.opcode = OPCODE_COUNT, .offset = loader->word_count};
    if (loader->function) refuse(loader, FAILURE_INVALID, "the module is cut short, inside a function");
    FOR_EACH (ForwardUse, use, loader->forward_uses) {
        Opcode opcode = opcode_of(module, resolve(module, use.id));
        if (opcode != OpNop && opcode != OpTypeForwardPointer) continue;
        loader->raw.offset = use.offset;
        refuse(loader, FAILURE_INVALID, "id %%%u is used but not defined%s",
               inst_at(module, use.id)->source_id,
               loader->stage < STAGE_FUNCTIONS ? "; the module may be cut short" : "");
    }
    if (!module->sections[SECTION_MEMORY_MODEL].count)
        refuse(loader, FAILURE_INVALID, "the module has no OpMemoryModel; it may be cut short");
    bool has_graph = has_capability(module, CapabilityGraphARM);
    if (!module->sections[SECTION_ENTRY_POINTS].count && !has_capability(module, CapabilityLinkage) &&
        !has_graph)
        refuse(loader, FAILURE_INVALID, "the module has no OpEntryPoint; it may be cut short");
}

Module *load_module(Context *context, Settings settings, const uint32_t *words, size_t count) {
    Scope scope = begin_scope(context);
    Loader loader = {.words = copy_in_host_order(context, words, count), .word_count = (uint32_t)count};
    loader.module = new_module(context, settings, count_insts_and_blocks(loader.words, count));
    read_header(&loader);
    for (uint32_t offset = SPIRV_HEADER_WORDS; offset < count;) {
        offset += read_raw_inst(&loader, offset);
        if (loader.function)
            load_in_function(&loader);
        else
            load_global(&loader);
        if (!takes_shortcuts(loader.module)) continue;
        if (loader.block)
            offset = load_ordinary_insts(&loader, offset);
        else if (loader.stage == STAGE_ANNOTATIONS)
            offset = load_ordinary_annotations(&loader, offset);
        else if (loader.stage == STAGE_GLOBALS)
            offset = load_ordinary_declarations(&loader, offset);
    }
    attach_pending_annotations(&loader);
    check_complete(&loader);
    end_scope(context, scope);
    return loader.module;
}
