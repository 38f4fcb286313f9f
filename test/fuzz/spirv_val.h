/* spirv-val, within the process. */
#ifndef HONE_TEST_FUZZ_SPIRV_VAL_H
#define HONE_TEST_FUZZ_SPIRV_VAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* If it does not, `complaint` gets the reason. A module on which it throws an exception is not accepted. */
bool spirv_val_accepts(bool for_vulkan, const uint32_t *words, size_t count, char *complaint,
                       size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
