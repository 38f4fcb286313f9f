/* Finds out how far rounding can move the outputs of a module. */
#ifndef HONE_TOOL_CHECK_INSTRUMENT_ROUNDING_H
#define HONE_TOOL_CHECK_INSTRUMENT_ROUNDING_H

#include "tool/check/module/shader.h"

enum { ROUNDING_CHOICES = 4 };

/* A copy in which each 32-bit operation that rounds is off by one or three units of the last place, in a
 * direction of its own. Round results, and those marked NoContraction, stay as they are. */
const Shader *perturb_rounding(const Shader *shader, uint32_t choice);

#endif
