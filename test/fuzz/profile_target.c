/* Fuzzes hone_set_profile(), and then follows what was taken in a run and in a variant of a small module. */
#include "fuzzer.h"
#include "small_module.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint32_t VALUES[] = {64, 0};
    static const hone_specialization_entry ENTRIES[] = {{0, 0, 4}, {1, 4, 4}};
    static const hone_specialization_info INFO = {COUNT_OF(ENTRIES), ENTRIES, sizeof VALUES, VALUES};
    hone_optimizer *optimizer = hone_create();
    hone_status status = hone_set_profile(optimizer, "the-file", (const char *)data, size);
    if (status && (status != HONE_INVALID_ARGUMENT || !strstr(hone_message(optimizer), "the-file"))) abort();

    const uint32_t *out;
    size_t count;
    hone_module *module = NULL;
    if (!status) judge(optimizer, hone_run(optimizer, MODULE, COUNT_OF(MODULE), &out, &count));
    if (!status) judge(optimizer, hone_load(optimizer, MODULE, COUNT_OF(MODULE), &module));
    hone_destroy(optimizer);
    optimizer = hone_create();
    if (module) judge(optimizer, hone_specialize(optimizer, module, &INFO, &out, &count));
    if (module) judge(optimizer, hone_specialize(optimizer, module, NULL, &out, &count));
    hone_module_destroy(module);
    hone_destroy(optimizer);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    (void)seed;
    return LLVMFuzzerMutate(data, size, max_size);
}
