/* Between SPIR-V's binary form and the IR. Both directions fail by unwinding. */
#ifndef HONE_BINARY_BINARY_H
#define HONE_BINARY_BINARY_H

#include "ir/core/module.h"

/* Reads either byte order. Checks what it needs to build the IR: the layout, operand counts and that each id
 * is defined once. verify_module() checks the rest, and is due before any pass. */
Module *load_module(Context *context, Settings settings, const uint32_t *words, size_t count);

/* Numbers ids densely, in the order of first mention. The words are in the context's arena. */
WordVector write_module(Module *module);

static inline uint32_t swap_bytes(uint32_t word) {
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

#endif
