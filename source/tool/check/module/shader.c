#include "tool/check/module/shader.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_BOUND = 0x400000, WORDS_PER_READ = 4096 };

static _Noreturn void refuse(const Shader *shader, const char *cause) {
    fail(shader->context, FAILURE_INVALID, "%s: %s", shader->path, cause);
}

uint32_t result_of(Instruction instruction) {
    if (instruction.opcode == OPCODE_COUNT || !has_trait(instruction.opcode, TRAIT_HAS_RESULT)) return 0;
    return word_of(instruction, has_trait(instruction.opcode, TRAIT_HAS_TYPE) ? RESULT : DECLARED_TYPE);
}

static void add_decoration(Shader *shader, uint32_t id, uint32_t member, uint32_t kind, uint32_t value) {
    if (id >= shader->bound) refuse(shader, "a decoration names an id past the bound");
    Decoration *added = NEW_ARRAY(&shader->context->arena, Decoration, 1);
    *added = (Decoration){member, kind, value, shader->decorations[id]};
    shader->decorations[id] = added;
}

static void apply_group(Shader *shader, Instruction instruction) {
    uint32_t group = word_of(instruction, DECORATE_TARGET);
    bool names_members = instruction.opcode == OpGroupMemberDecorate;
    if (group >= shader->bound) refuse(shader, "a decoration group is past the bound");
    for (uint32_t i = DECORATE_TARGET + 1; i < instruction.count; i += names_members ? 2 : 1)
        for (const Decoration *each = shader->decorations[group]; each; each = each->next)
            add_decoration(shader, instruction.words[i], names_members ? word_of(instruction, i + 1) : ABSENT,
                           each->kind, each->value);
}

static void index_instruction(Shader *shader, Instruction instruction) {
    uint32_t result = result_of(instruction), target = word_of(instruction, DECORATE_TARGET);
    if (result >= shader->bound) refuse(shader, "an id is past the bound");
    if (result) shader->definitions[result] = instruction;
    PUSH(&shader->context->arena, shader->instructions, instruction);
    switch (instruction.opcode) {
    case OpDecorate:
        add_decoration(shader, target, ABSENT, word_of(instruction, DECORATE_KIND),
                       word_of(instruction, DECORATE_VALUE));
        break;
    case OpMemberDecorate:
        add_decoration(shader, target, word_of(instruction, MEMBER_DECORATE_MEMBER),
                       word_of(instruction, MEMBER_DECORATE_KIND),
                       word_of(instruction, MEMBER_DECORATE_KIND + 1));
        break;
    case OpGroupDecorate:
    case OpGroupMemberDecorate: apply_group(shader, instruction); break;
    case OpEntryPoint:
        if (instruction.count <= ENTRY_NAME ||
            !memchr(entry_name(instruction), 0, sizeof(uint32_t) * (instruction.count - ENTRY_NAME)))
            refuse(shader, "an entry point has no name");
        break;
    default: break;
    }
}

static void index_shader(Shader *shader) {
    const uint32_t *words = shader->words.items;
    shader->bound = words[HEADER_BOUND];
    if (!shader->bound || shader->bound > MAX_BOUND) refuse(shader, "the id bound is out of range");
    shader->definitions = NEW_ZEROED(&shader->context->arena, Instruction, shader->bound);
    shader->decorations = NEW_ZEROED(&shader->context->arena, Decoration *, shader->bound);
    for (uint32_t at = SPIRV_HEADER_WORDS; at < shader->words.count;) {
        Instruction instruction = instruction_at(&words[at]);
        if (!instruction.count || instruction.count > shader->words.count - at)
            refuse(shader, "an instruction is cut short");
        index_instruction(shader, instruction);
        at += instruction.count;
    }
}

static uint32_t swap_bytes(uint32_t word) {
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

static void read_words(Shader *shader) {
    FILE *file = fopen(shader->path, "rb");
    if (!file) refuse(shader, strerror(errno));
    uint32_t chunk[WORDS_PER_READ];
    size_t size = sizeof chunk;
    while (size == sizeof chunk) {
        size = fread(chunk, 1, sizeof chunk, file);
        append_words(shader->context, &shader->words, chunk, size / sizeof(uint32_t));
    }
    int error = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (error) refuse(shader, strerror(error));
    if (size % sizeof(uint32_t) || shader->words.count < SPIRV_HEADER_WORDS)
        refuse(shader, "not a SPIR-V module");
}

Shader *read_shader(Context *context, const char *path) {
    Shader *shader = NEW_ARRAY(&context->arena, Shader, 1);
    *shader = (Shader){.context = context, .path = path};
    read_words(shader);
    uint32_t *words = shader->words.items;
    if (words[0] == swap_bytes(SPIRV_MAGIC))
        for (uint32_t i = 0; i < shader->words.count; i++) words[i] = swap_bytes(words[i]);
    if (words[0] != SPIRV_MAGIC) refuse(shader, "not a SPIR-V module");
    index_shader(shader);
    return shader;
}

Shader *derive_shader(const Shader *original, WordVector words) {
    Shader *shader = NEW_ARRAY(&original->context->arena, Shader, 1);
    *shader = (Shader){.context = original->context, .path = original->path, .words = words};
    index_shader(shader);
    return shader;
}

uint32_t member_decoration(const Shader *shader, uint32_t id, uint32_t member, uint32_t kind) {
    if (id >= shader->bound) return ABSENT;
    for (const Decoration *each = shader->decorations[id]; each; each = each->next)
        if (each->member == member && each->kind == kind) return each->value;
    return ABSENT;
}

Instruction find_opcode(const Shader *shader, Opcode opcode) {
    FOR_EACH (Instruction, instruction, shader->instructions)
        if (instruction.opcode == opcode) return instruction;
    return (Instruction){0};
}

/* Where the grammar cannot tell, a word counts as an id. */
static void mark_operands(const Shader *shader, Instruction user, bool *is_used) {
    bool is_known = user.opcode != OPCODE_COUNT && user.opcode != OpExtInst;
    OperandWalk walk = walk_operands(is_known ? user.opcode : OpNop);
    uint32_t first = user.opcode == OpExtInst ? EXTENDED_OPERANDS : 1;
    if (is_known)
        first += (uint32_t)has_trait(user.opcode, TRAIT_HAS_TYPE) + has_trait(user.opcode, TRAIT_HAS_RESULT);
    for (uint32_t i = first; i < user.count; i++) {
        if (is_known && walk_next(&walk) == WORD_LITERAL)
            is_known = walk_literal(&walk, user.words[i]);
        else if (user.words[i] < shader->bound)
            is_used[user.words[i]] = true;
    }
}

/* By id: is it an operand of an instruction in a function? */
static const bool *find_used_ids(const Shader *shader) {
    bool *is_used = NEW_ZEROED(&shader->context->arena, bool, shader->bound);
    bool is_in_function = false;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        is_in_function |= instruction.opcode == OpFunction;
        if (is_in_function && instruction.opcode != OpSwitch) mark_operands(shader, instruction, is_used);
    }
    return is_used;
}

Instructions entries_of(const Shader *shader) {
    Instructions entries = {0};
    FOR_EACH (Instruction, instruction, shader->instructions)
        if (instruction.opcode == OpEntryPoint) PUSH(&shader->context->arena, entries, instruction);
    if (!entries.count) fail(shader->context, FAILURE_UNSUPPORTED, "has no entry point");
    return entries;
}

bool entry_lists(Instruction entry, uint32_t variable) {
    size_t name_words = strlen(entry_name(entry)) / sizeof(uint32_t) + 1;
    for (size_t i = ENTRY_NAME + name_words; i < entry.count; i++)
        if (entry.words[i] == variable) return true;
    return false;
}

Instructions variables_of(const Shader *shader, Instruction entry) {
    bool entry_lists_all = shader->words.items[HEADER_VERSION] >= SPIRV_VERSION(1, 4);
    const bool *is_used = find_used_ids(shader);
    Instructions variables = {0};
    FOR_EACH (Instruction, variable, shader->instructions)
        if (variable.opcode == OpVariable && is_used[result_of(variable)] &&
            (!entry_lists_all || entry_lists(entry, result_of(variable))))
            PUSH(&shader->context->arena, variables, variable);
    return variables;
}

uint32_t execution_mode(const Shader *shader, Instruction entry, uint32_t kind) {
    FOR_EACH (Instruction, mode, shader->instructions)
        if (mode.opcode == OpExecutionMode && word_of(mode, MODE_KIND) == kind &&
            word_of(mode, MODE_FUNCTION) == word_of(entry, ENTRY_FUNCTION))
            return word_of(mode, MODE_VALUE);
    return ABSENT;
}

Instruction matching_entry(const Shader *shader, Instruction entry) {
    FOR_EACH (Instruction, other, shader->instructions)
        if (other.opcode == OpEntryPoint && entry_model(other) == entry_model(entry) &&
            strcmp(entry_name(other), entry_name(entry)) == 0)
            return other;
    return (Instruction){0};
}

void append_words(Context *context, WordVector *words, const uint32_t *more, size_t count) {
    for (size_t i = 0; i < count; i++) PUSH(&context->arena, *words, more[i]);
}

void emit_words(Context *context, WordVector *words, Opcode opcode, const uint32_t *operands, size_t count) {
    PUSH(&context->arena, *words, (uint32_t)(count + 1) << 16 | OPCODE_INFO[opcode].number);
    append_words(context, words, operands, count);
}
