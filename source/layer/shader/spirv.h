/* The little that the layer reads of a module by itself. Any words are safe to pass. */
#ifndef HONE_LAYER_SHADER_SPIRV_H
#define HONE_LAYER_SHADER_SPIRV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Code {
    const uint32_t *words;
    size_t count;
} Code;

static inline size_t size_of_code(Code code) { return code.count * sizeof *code.words; }

/* Whole words, with SPIR-V's header. The functions below take only such code. */
bool is_spirv(const void *bytes, size_t size);

bool is_same_code(Code a, Code b);

typedef struct SpecIds {
    uint32_t *items; /* from malloc */
    uint32_t count;
} SpecIds;

/* False if there is no memory. */
bool list_spec_ids(Code code, SpecIds *ids);
bool has_spec_id(const SpecIds *ids, uint32_t id);

/* Does `changed` declare a capability, an extension or a version that `original` does not? The program need
 * not have enabled it. */
bool needs_more_than(Code changed, Code original);

#endif
