/* The pipeline of -O and -Os. */
#ifndef HONE_PIPELINE_OPTIMIZE_H
#define HONE_PIPELINE_OPTIMIZE_H

#include "ir/core/module.h"

/* Follows the goal in the module's settings. */
void optimize_module(Module *module);

/* Promotes variables, reduces, and tidies up: what a function needs after its shape has changed. Returns
 * whether anything changed. */
bool simplify_function(Function *function);

#endif
