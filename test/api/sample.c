#include "api/sample.h"

#include "sample.comp.h"
#include "uniforms.comp.h"

#include <stdio.h>
#include <string.h>

enum { HEADER_WORDS = 5 };

Binary copy_of(const uint32_t *words, size_t count) {
    Binary copy = {.count = count < LARGEST_MODULE ? count : LARGEST_MODULE};
    memcpy(copy.words, words, copy.count * sizeof *words);
    return copy;
}

Binary sample(void) { return copy_of(sample_comp, sizeof sample_comp / sizeof *sample_comp); }
Binary sample_with_uniforms(void) {
    return copy_of(uniforms_comp, sizeof uniforms_comp / sizeof *uniforms_comp);
}

bool are_equal(const Binary *a, const Binary *b) {
    return a->count == b->count && memcmp(a->words, b->words, a->count * sizeof *a->words) == 0;
}

hone_optimizer *optimizer_with(const char *flags) {
    hone_optimizer *optimizer = hone_create();
    assert_non_null(optimizer);
    for (; *flags; flags += strspn(flags, " ")) {
        char flag[100];
        flags += snprintf(flag, sizeof flag, "%.*s", (int)strcspn(flags, " "), flags);
        assert_int_equal(hone_set_flag(optimizer, flag), HONE_OK);
    }
    return optimizer;
}

Binary output_of(hone_optimizer *optimizer, const Binary *input) {
    const uint32_t *words = NULL;
    size_t count = 0;
    assert_int_equal(hone_run(optimizer, input->words, input->count, &words, &count), HONE_OK);
    return copy_of(words, count);
}

Binary optimized(const char *flags, const Binary *input) {
    hone_optimizer *optimizer = optimizer_with(flags);
    Binary output = output_of(optimizer, input);
    hone_destroy(optimizer);
    return output;
}

uint32_t count_opcode(const Binary *module, uint32_t opcode) {
    uint32_t count = 0;
    for (size_t i = HEADER_WORDS; i < module->count; i += module->words[i] >> 16)
        count += (module->words[i] & 0xffff) == opcode;
    return count;
}

bool has_constant(const Binary *module, uint32_t word) {
    for (size_t i = HEADER_WORDS; i < module->count; i += module->words[i] >> 16)
        if ((module->words[i] & 0xffff) == OP_CONSTANT &&
            module->words[i + (module->words[i] >> 16) - 1] == word)
            return true;
    return false;
}

void assert_message_holds(const hone_optimizer *optimizer, const char *part) {
    if (!strstr(hone_message(optimizer), part)) fail_msg("'%s' lacks '%s'", hone_message(optimizer), part);
}
