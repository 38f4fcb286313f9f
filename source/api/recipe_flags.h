/* spirv-opt's flags that run a recipe here, or nothing. */
#ifndef HONE_API_RECIPE_FLAGS_H
#define HONE_API_RECIPE_FLAGS_H

#include "api/steps.h"

extern const Flag RECIPE_FLAGS[];

#endif
