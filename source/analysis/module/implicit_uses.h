/* The global variables that matter although no instruction names them. */
#ifndef HONE_ANALYSIS_MODULE_IMPLICIT_USES_H
#define HONE_ANALYSIS_MODULE_IMPLICIT_USES_H

#include "ir/ir.h"

/* Is it an input that the pipeline copies to the stage's outputs, in whole or in part? */
bool is_passed_through(const Module *module, InstId variable);

/* Does it change what an entry point does, or which shaders match it, merely by being in its interface? Then
 * it may neither go nor lose a part. */
bool is_used_implicitly(const Module *module, InstId variable);

#endif
