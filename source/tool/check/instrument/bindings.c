#include "tool/check/instrument/instrument.h"

#include "tool/check/reflect/descriptors.h"

/* The decoration of a group may cover variables that need different numbers. */
static void set_binding(const Interface *own, WordVector words, uint32_t variable, uint32_t number) {
    FOR_EACH (Instruction, instruction, own->shader->instructions) {
        if (instruction.opcode != OpDecorate || word_of(instruction, DECORATE_TARGET) != variable ||
            word_of(instruction, DECORATE_KIND) != DecorationBinding || instruction.count <= DECORATE_VALUE)
            continue;
        words.items[instruction.words - own->shader->words.items + DECORATE_VALUE] = number;
        return;
    }
    UNSUPPORTED(own, "variable %%%u takes a shared binding from a decoration group", variable);
}

const Shader *renumber_bindings(const Interface *own, const Interface *reference) {
    WordVector words = {0};
    append_words(context_of(own), &words, own->shader->words.items, own->shader->words.count);
    FOR_EACH (Descriptor, descriptor, own->descriptors) {
        const Binding *binding = binding_for(reference, &descriptor);
        if (binding && binding->driver_number != binding->number)
            set_binding(own, words, descriptor.variable, binding->driver_number);
    }
    return derive_shader(own->shader, words);
}
