/* Small edits to a module's words, made just before it goes to the driver. */
#ifndef HONE_TOOL_CHECK_INSTRUMENT_INSTRUMENT_H
#define HONE_TOOL_CHECK_INSTRUMENT_INSTRUMENT_H

#include "tool/check/reflect/interface.h"

/* Marks every loop DontUnroll. Lavapipe's unroller miscounts some loops whose counter wraps, and can
 * exhaust memory on an Unroll hint. */
const Shader *forbid_unrolling(const Shader *shader);

/* Makes each invocation end once its loops have spent the budget of `reference`. Fails as unsupported if a
 * loop has no exit at all. */
const Shader *bound_loops(const Shader *shader, const Interface *reference);

/* Gives the descriptors of `own` the numbers that their bindings in `reference` have for the driver. */
const Shader *renumber_bindings(const Interface *own, const Interface *reference);

/* Makes transform feedback record the outputs of `own` where `reference` expects them. `shader` is that of
 * `own`, or a copy with the same ids. */
const Shader *add_transform_feedback(const Shader *shader, const Interface *own, const Interface *reference);

#endif
