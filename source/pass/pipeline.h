/* The pipeline of -O and -Os. */
#ifndef HONE_PASS_PIPELINE_H
#define HONE_PASS_PIPELINE_H

#include "ir/module.h"

/* Follows the goal in the module's settings. */
void optimize_module(Module *module);

/* Promotes variables, reduces, and tidies up: what a function needs after its shape has changed. Returns
 * whether anything changed. */
bool simplify_function(Function *function);

#endif
