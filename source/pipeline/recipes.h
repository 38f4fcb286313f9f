/* Recipes: sequences of passes. Each that returns a bool says whether anything changed. */
#ifndef HONE_PIPELINE_RECIPES_H
#define HONE_PIPELINE_RECIPES_H

#include "ir/core/module.h"

/* -O and -Os, by the goal in the module's settings. */
void optimize_module(Module *module);

/* --legalize-hlsl */
void legalize_module(Module *module);

/* --avoid, for a mask of AVOID_ bits. Unless it may simplify, it does no other work. */
void avoid_shapes(Module *module, uint32_t shapes, bool may_simplify);
uint32_t count_module_wrappers(Module *module);

/* Promotes variables, reduces, and tidies up: what a function needs after its shape has changed. */
bool simplify_function(Function *function);

/* Removes all the code and declarations that nothing observable depends on. */
bool remove_all_that_is_dead(Module *module);

#endif
