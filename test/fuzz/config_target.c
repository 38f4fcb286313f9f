/* Fuzzes the reader of -Oconfig files and response files. */
#include "fuzzer.h"

#include "tool/hone/words.h"

#include <stdlib.h>

/* Words cannot hold more than the text, nor stand on lines that it lacks or that come earlier. */
static bool are_plausible(Words words, size_t size) {
    size_t letters = 0;
    uint32_t line = 1;
    FOR_EACH (Word, word, words) {
        if (word.line < line) return false;
        line = word.line;
        letters += strlen(word.text);
    }
    return letters <= size && line <= size + 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Context context;
    context_init(&context, default_allocator());
    if (setjmp(context.unwind)) {
        if (context.failure != FAILURE_INVALID || !strstr(context.message, "the-file")) abort();
    } else if (!are_plausible(split_words(&context, "the-file", (const char *)data, size), size)) {
        abort();
    }
    context_destroy(&context);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    (void)seed;
    return LLVMFuzzerMutate(data, size, max_size);
}
