#include "tool/check/module/assembly.h"

uint32_t type_with(Assembly *assembly, Opcode opcode, uint32_t count, uint32_t first, uint32_t second) {
    const uint32_t operands[] = {assembly->bound, first, second};
    uint32_t opening = (count + 2) << 16 | OPCODE_INFO[opcode].number;
    const uint32_t *words = assembly->globals.items;
    for (uint32_t at = 0; at < assembly->globals.count; at += words[at] >> 16)
        if (words[at] == opening && memcmp(&words[at + 2], &operands[1], count * sizeof(uint32_t)) == 0)
            return words[at + DECLARED_TYPE];
    emit_words(assembly->context, &assembly->globals, opcode, operands, count + 1);
    return assembly->bound++;
}

uint32_t type_with_lanes(Assembly *assembly, uint32_t lane, uint32_t count) {
    return count == 1 ? lane : type_with(assembly, OpTypeVector, 2, lane, count);
}

uint32_t emit_scalar(Assembly *assembly, uint32_t type, uint32_t width, uint64_t bits) {
    const uint32_t operands[] = {type, assembly->bound, (uint32_t)bits, (uint32_t)(bits >> 32)};
    emit_words(assembly->context, &assembly->globals, OpConstant, operands, width > 32 ? 4 : 3);
    return assembly->bound++;
}

uint32_t composite_constant(Assembly *assembly, uint32_t type, const uint32_t *parts, uint32_t count) {
    WordVector operands = {0};
    append_words(assembly->context, &operands, (const uint32_t[]){type, assembly->bound}, 2);
    append_words(assembly->context, &operands, parts, count);
    emit_words(assembly->context, &assembly->globals, OpConstantComposite, operands.items, operands.count);
    return assembly->bound++;
}

uint32_t emit_splat(Assembly *assembly, uint32_t lane, uint32_t width, uint32_t count, uint64_t bits) {
    uint32_t one = emit_scalar(assembly, lane, width, bits);
    const uint32_t parts[MOST_LANES] = {one, one, one, one};
    return count == 1 ? one
                      : composite_constant(assembly, type_with_lanes(assembly, lane, count), parts, count);
}

uint32_t compute(Assembly *assembly, Opcode opcode, uint32_t type, uint32_t first, uint32_t second) {
    const uint32_t operands[] = {type, assembly->bound, first, second};
    emit_words(assembly->context, &assembly->body, opcode, operands, second ? 4 : 3);
    return assembly->bound++;
}

uint32_t copy_under_new_id(Assembly *assembly, Instruction instruction) {
    append_words(assembly->context, &assembly->body, instruction.words, instruction.count);
    assembly->body.items[assembly->body.count - instruction.count + RESULT] = assembly->bound;
    return assembly->bound++;
}

const Shader *finish_copy(const Assembly *assembly, const Shader *shader) {
    WordVector words = {0};
    append_words(assembly->context, &words, shader->words.items, SPIRV_HEADER_WORDS);
    append_words(assembly->context, &words, assembly->globals.items, assembly->globals.count);
    append_words(assembly->context, &words, assembly->body.items, assembly->body.count);
    words.items[HEADER_BOUND] = assembly->bound;
    return derive_shader(shader, words);
}
