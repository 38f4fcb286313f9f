/* Vertex and fragment shaders are often translated to GLSL ES 1.00, for WebGL 1 and OpenGL ES 2. That
 * language has no unsigned integers, no bit operations, no integer min, max or abs, and no test for NaN. A
 * rewrite asks here before it brings in one of those. See docs/downstream.md. */
#ifndef HONE_ANALYSIS_MODULE_LEGACY_GLSL_H
#define HONE_ANALYSIS_MODULE_LEGACY_GLSL_H

#include "ir/ir.h"

/* Has the module a vertex or a fragment entry point, which a translator may get to see? */
bool has_legacy_stage(const Module *module);

bool is_unsigned_or_bit_operation(Opcode opcode);

/* Must a rewrite of this instruction keep to the operations of GLSL ES 1.00? It need not where the
 * instruction or one of its operands is beyond that language already. The answer is local, so that unsigned
 * code that later proves dead does not license any elsewhere. */
bool must_stay_legacy(const Module *module, InstId id);

/* Is it of a module with such a stage, and free of unsigned and bit operations? Walks the function. */
bool may_become_legacy_glsl(const Function *function);

#endif
