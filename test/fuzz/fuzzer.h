/* What a fuzz target defines, and what the engine does: libFuzzer, or the seeded one of replay.c. */
#ifndef HONE_TEST_FUZZ_FUZZER_H
#define HONE_TEST_FUZZ_FUZZER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* The engine's own mutations, which know nothing but bytes. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* A number below `limit`, which is not 0. */
static inline uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*state >> 32) * limit >> 32);
}

#endif
