/* Finds out which outputs of a module hang on something that SPIR-V leaves undefined. */
#ifndef HONE_TOOL_CHECK_INSTRUMENT_UNDEFINED_H
#define HONE_TOOL_CHECK_INSTRUMENT_UNDEFINED_H

#include "tool/check/module/shader.h"

enum { UNDEFINED_CHOICES = 2 };

/* A copy that computes what the module does wherever that is defined, and makes a choice wherever it is not:
 *
 *     a variable with no initializer, OpUndef    ->    the choice's value
 *     an index or a shift that is too large      ->    a small one
 *     an integer divisor of zero                 ->    another divisor
 *     a NaN or an infinity from a function       ->    the choice's value
 *
 * An output that is not the same in the module and in each copy is not defined by the module. */
const Shader *define_undefined(const Shader *shader, uint32_t choice);

/* define_undefined(), except that each store to a buffer or an image writes a marker, whatever the choice,
 * and keeps its indexes unguarded. So two choices write different places only if an address, or a branch, is
 * undefined. */
const Shader *mark_stores(const Shader *shader, uint32_t choice);

#endif
