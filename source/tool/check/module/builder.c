#include "tool/check/module/builder.h"

uint32_t type_with(Builder *builder, Opcode opcode, uint32_t count, uint32_t first, uint32_t second) {
    const uint32_t operands[] = {builder->bound, first, second};
    uint32_t opening = (count + 2) << 16 | OPCODE_INFO[opcode].number;
    const uint32_t *words = builder->globals.items;
    for (uint32_t at = 0; at < builder->globals.count; at += words[at] >> 16)
        if (words[at] == opening && memcmp(&words[at + 2], &operands[1], count * sizeof(uint32_t)) == 0)
            return words[at + DECLARED_TYPE];
    emit_words(builder->context, &builder->globals, opcode, operands, count + 1);
    return builder->bound++;
}

uint32_t type_with_lanes(Builder *builder, uint32_t lane, uint32_t count) {
    return count == 1 ? lane : type_with(builder, OpTypeVector, 2, lane, count);
}

uint32_t emit_scalar(Builder *builder, uint32_t type, uint32_t width, uint64_t bits) {
    const uint32_t operands[] = {type, builder->bound, (uint32_t)bits, (uint32_t)(bits >> 32)};
    emit_words(builder->context, &builder->globals, OpConstant, operands, width > 32 ? 4 : 3);
    return builder->bound++;
}

uint32_t composite_constant(Builder *builder, uint32_t type, const uint32_t *parts, uint32_t count) {
    WordVector operands = {0};
    append_words(builder->context, &operands, (const uint32_t[]){type, builder->bound}, 2);
    append_words(builder->context, &operands, parts, count);
    emit_words(builder->context, &builder->globals, OpConstantComposite, operands.items, operands.count);
    return builder->bound++;
}

uint32_t emit_splat(Builder *builder, uint32_t lane, uint32_t width, uint32_t count, uint64_t bits) {
    uint32_t one = emit_scalar(builder, lane, width, bits);
    const uint32_t parts[MAX_LANES] = {one, one, one, one};
    return count == 1 ? one
                      : composite_constant(builder, type_with_lanes(builder, lane, count), parts, count);
}

uint32_t compute(Builder *builder, Opcode opcode, uint32_t type, uint32_t first, uint32_t second) {
    const uint32_t operands[] = {type, builder->bound, first, second};
    emit_words(builder->context, &builder->body, opcode, operands, second ? 4 : 3);
    return builder->bound++;
}

uint32_t copy_under_new_id(Builder *builder, Instruction instruction) {
    append_words(builder->context, &builder->body, instruction.words, instruction.count);
    builder->body.items[builder->body.count - instruction.count + RESULT] = builder->bound;
    return builder->bound++;
}

const Shader *finish_copy(const Builder *builder, const Shader *shader) {
    WordVector words = {0};
    append_words(builder->context, &words, shader->words.items, SPIRV_HEADER_WORDS);
    const WordVector sections[] = {builder->preamble, builder->decorations, builder->globals, builder->body};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        append_words(builder->context, &words, sections[i].items, sections[i].count);
    words.items[HEADER_BOUND] = builder->bound;
    return derive_shader(shader, words);
}
