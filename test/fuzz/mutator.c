/* The mutator of the module target. Most of what it gives has passed the verifier, and so reaches the passes.
 */
#include "draft.h"

#include "spirv-hone/hone.h"

#include <string.h>

enum { TRIES = 6 };

static bool passes_verifier(const Draft *draft) {
    static hone_optimizer *checker;
    if (!checker) checker = hone_create();
    const uint32_t *out;
    size_t count;
    return hone_run(checker, draft->words, draft->count, &out, &count) == HONE_OK;
}

static void mutate(Draft *draft) {
    if (one_in(draft, 5)) draft->words[GENERATOR_WORD] = below(draft, UINT32_MAX); /* it chooses the flags */
    if (one_in(draft, 40)) draft->words[VERSION_WORD] = SPIRV_VERSION(1, below(draft, 7));
    do {
        if (one_in(draft, 3))
            mutate_control_flow(draft);
        else if (one_in(draft, 4))
            mutate_declarations(draft);
        else
            mutate_values(draft);
    } while (one_in(draft, 3) && index_draft(draft));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static Draft draft;
    draft.random = seed;
    draft.capacity = max_size / 4 < DRAFT_WORDS ? (uint32_t)(max_size / 4) : DRAFT_WORDS;
    if (size / 4 > draft.capacity || one_in(&draft, 50)) return LLVMFuzzerMutate(data, size, max_size);
    for (uint32_t tries = one_in(&draft, 8) ? 1 : TRIES; tries--;) {
        draft.count = (uint32_t)(size / 4);
        memcpy(draft.words, data, draft.count * sizeof(uint32_t));
        if (!index_draft(&draft)) return LLVMFuzzerMutate(data, size, max_size);
        mutate(&draft);
        if (tries && passes_verifier(&draft)) break;
    }
    memcpy(data, draft.words, draft.count * sizeof(uint32_t));
    return draft.count * sizeof(uint32_t);
}
