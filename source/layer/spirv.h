/* The little that the layer reads of a module by itself. Any words are safe to pass. */
#ifndef HONE_LAYER_SPIRV_H
#define HONE_LAYER_SPIRV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Code {
    const uint32_t *words;
    size_t count;
} Code;

/* Whole words, with SPIR-V's header. The functions below take only such code. */
bool is_spirv(const void *bytes, size_t size);

bool has_spec_ids(Code code);

/* Does `changed` declare a capability, an extension or a version that `original` does not? The program need
 * not have enabled it. */
bool needs_more_than(Code changed, Code original);

#endif
