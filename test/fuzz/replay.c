/* Stands in for libFuzzer, so that any compiler can run a round that is the same every time.
 *
 *     PROGRAM RUNS FILES...
 *
 * It runs the target on each file as it is, and then on RUNS mutations of them.
 */
#include "fuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = 1 << 15, GENERATIONS = 5 };

static uint64_t random_state = 1;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
    size_t at = random_below(&random_state, (uint32_t)size + 1);
    uint32_t choice = random_below(&random_state, 8);
    if (choice == 0) return at;
    if (at < size && choice > 3) {
        data[at] ^= (uint8_t)(1u << random_below(&random_state, 8));
        return size;
    }
    if (size == max_size) return size;
    memmove(data + at + 1, data + at, size - at);
    data[at] = choice == 1 || !size ? (uint8_t)random_below(&random_state, 256)
                                    : data[random_below(&random_state, (uint32_t)size)];
    return size + 1;
}

static size_t read_input(const char *path, uint8_t *data) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(data, 1, MAX_SIZE, file);
    (void)fclose(file);
    return size;
}

int main(int argument_count, char **arguments) {
    static uint8_t data[MAX_SIZE];
    if (argument_count < 3) {
        (void)fprintf(stderr, "usage: %s RUNS FILES...\n", arguments[0]);
        return EXIT_FAILURE;
    }
    char **files = arguments + 2;
    unsigned long runs = strtoul(arguments[1], NULL, 10), file_count = (unsigned long)argument_count - 2;
    for (unsigned long i = 0; i < file_count; i++) LLVMFuzzerTestOneInput(data, read_input(files[i], data));
    size_t size = 0;
    for (unsigned long run = 0; run < runs; run++) {
        if (run % GENERATIONS == 0) size = read_input(files[run / GENERATIONS % file_count], data);
        size = LLVMFuzzerCustomMutator(data, size, MAX_SIZE, random_below(&random_state, UINT32_MAX));
        LLVMFuzzerTestOneInput(data, size);
    }
    printf("%lu files and %lu mutations gave no finding\n", file_count, runs);
    return EXIT_SUCCESS;
}
