/* Fuzzes hone_set_flag() with a flag a line, and then runs what was taken on a small module, so that values
 * which only a pass reads are parsed too. */
#include "random_flag.h"
#include "small_module.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hone_optimizer *optimizer = hone_create();
    for (size_t start = 0, length; start < size; start += length + 1) {
        const uint8_t *end = memchr(data + start, '\n', size - start);
        length = end ? (size_t)(end - data) - start : size - start;
        char *flag = calloc(length + 1, 1); /* of the exact size, so that a read past its end is caught */
        judge(optimizer, hone_set_flag(optimizer, memcpy(flag, data + start, length)));
        free(flag);
    }
    const uint32_t *out;
    size_t count;
    judge(optimizer, hone_run(optimizer, MODULE, COUNT_OF(MODULE), &out, &count));
    hone_destroy(optimizer);
    return 0;
}

/* Now and then it adds the name of a pass, which bytes alone would hardly spell. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t random = seed;
    if (random_below(&random, 4) || max_size - size < 2) return LLVMFuzzerMutate(data, size, max_size);
    PassFlagCursor cursor;
    const Flag *flag = random_pass_flag(&random, &cursor);
    (void)snprintf((char *)data + size, max_size - size, "\n%s%s", flag->name, flag->value ? "=1" : "");
    return size + strlen((char *)data + size);
}
