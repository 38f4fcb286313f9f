/* spirv-opt's flags for single passes, and what each runs here. */
#ifndef HONE_API_PASS_FLAGS_H
#define HONE_API_PASS_FLAGS_H

#include "api/steps.h"

extern const Flag PASS_FLAGS[];

#endif
