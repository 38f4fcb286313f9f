/* A user of release 1.0.0: it knows only that release's header, and calls each of its functions.
 *
 *     release-client SAMPLE.spv VERTEX.spv FRAGMENT.spv FLAG...
 *
 * The sample is test/api/sample.comp, and the fragment shader ignores one output of the vertex shader.
 */
#include "1.0.0/hone.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

enum { LARGEST_MODULE = 4096, HEADER_WORDS = 5, OP_SPEC_CONSTANT = 50, OP_CALL = 57, OP_STORE = 62 };

typedef struct Binary {
    const uint32_t *words;
    size_t count;
} Binary;

static int failures;

static void expect(int holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "failed: %s\n", what);
    failures++;
}

static Binary read_module(const char *path, uint32_t *words) {
    FILE *file = fopen(path, "rb");
    size_t count = file ? fread(words, sizeof *words, LARGEST_MODULE, file) : 0;
    if (file) (void)fclose(file);
    return (Binary){words, count};
}

static uint32_t count_opcode(Binary module, uint32_t opcode) {
    uint32_t count = 0;
    for (size_t i = HEADER_WORDS; i < module.count; i += module.words[i] >> 16)
        count += (module.words[i] & 0xffff) == opcode;
    return count;
}

static hone_status run(hone_optimizer *optimizer, Binary input, Binary *output) {
    return hone_run(optimizer, input.words, input.count, &output->words, &output->count);
}

static void use_flag(const char *flag, Binary sample) {
    hone_optimizer *optimizer = hone_create();
    Binary output;
    expect(hone_set_flag(optimizer, flag) == HONE_OK && run(optimizer, sample, &output) == HONE_OK, flag);
    hone_destroy(optimizer);
}

static void note_kind(void *kinds, hone_message_kind kind, const char *text) {
    if (*text) *(unsigned *)kinds |= 1u << kind;
}

static void use_statuses_and_messages(Binary sample) {
    hone_optimizer *optimizer = hone_create();
    unsigned kinds = 0;
    Binary output;
    hone_set_message_callback(optimizer, note_kind, &kinds);
    EXPECT(hone_set_flag(optimizer, "--no-such-flag") == HONE_INVALID_ARGUMENT);
    EXPECT(strstr(hone_message(optimizer), "--no-such-flag") != NULL);
    EXPECT(run(optimizer, (Binary){sample.words + 1, sample.count - 1}, &output) == HONE_INVALID_MODULE);
    EXPECT(!output.words && !output.count && kinds == 1u << HONE_MESSAGE_ERROR);

    kinds = 0;
    EXPECT(hone_set_flag(optimizer, "-O") == HONE_OK);
    EXPECT(hone_set_flag(optimizer, "--stats") == HONE_OK && hone_set_flag(optimizer, "--dot") == HONE_OK);
    EXPECT(run(optimizer, sample, &output) == HONE_OK && !*hone_message(optimizer));
    EXPECT(count_opcode(sample, OP_CALL) == 1 && count_opcode(output, OP_CALL) == 0);
    EXPECT(kinds == (1u << HONE_MESSAGE_REPORT | 1u << HONE_MESSAGE_GRAPH));
    hone_destroy(optimizer);
}

typedef struct Heap {
    int is_full, blocks;
} Heap;

static void *allocate(void *user, size_t size) {
    Heap *heap = user;
    heap->blocks += !heap->is_full;
    return heap->is_full ? NULL : malloc(size);
}

static void release(void *user, void *memory) {
    ((Heap *)user)->blocks--;
    free(memory);
}

static void use_variants_and_an_allocator(Binary sample) {
    Heap heap = {0};
    hone_optimizer *optimizer = hone_create_with_allocator(&(hone_allocator){allocate, release, &heap});
    hone_module *module;
    heap.is_full = 1;
    EXPECT(hone_load(optimizer, sample.words, sample.count, &module) == HONE_OUT_OF_MEMORY && !module);
    heap.is_full = 0;
    EXPECT(hone_load(optimizer, sample.words, sample.count, &module) == HONE_OK);

    const uint32_t values[] = {1, 4};
    const hone_specialization_entry entries[] = {{0, 4, 4}, {1, 0, 4}};
    Binary variant;
    EXPECT(hone_specialize(optimizer, module, &(hone_specialization_info){2, entries, sizeof values, values},
                           &variant.words, &variant.count) == HONE_OK);
    EXPECT(count_opcode(sample, OP_SPEC_CONSTANT) == 2 && count_opcode(variant, OP_SPEC_CONSTANT) == 1);
    hone_destroy(optimizer);
    EXPECT(heap.blocks > 0);
    hone_module_destroy(module);
    EXPECT(heap.blocks == 0);
}

static void use_next_stage(Binary vertex, Binary fragment) {
    hone_optimizer *optimizer = hone_create();
    Binary trimmed;
    EXPECT(hone_set_next_stage(optimizer, fragment.words, fragment.count) == HONE_OK);
    EXPECT(run(optimizer, vertex, &trimmed) == HONE_OK);
    EXPECT(count_opcode(trimmed, OP_STORE) + 1 == count_opcode(vertex, OP_STORE));
    hone_destroy(optimizer);
}

int main(int count, char **arguments) {
    static uint32_t words[3][LARGEST_MODULE];
    if (count < 4) return EXIT_FAILURE;
    Binary sample = read_module(arguments[1], words[0]);
    EXPECT(strncmp(hone_version(), "1.", 2) == 0);
    use_statuses_and_messages(sample);
    use_variants_and_an_allocator(sample);
    use_next_stage(read_module(arguments[2], words[1]), read_module(arguments[3], words[2]));
    for (int i = 4; i < count; i++) use_flag(arguments[i], sample);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
