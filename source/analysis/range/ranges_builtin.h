/* The bounds that a module's workgroup size, and Vulkan, put on its built-in inputs. */
#ifndef HONE_ANALYSIS_RANGE_RANGES_BUILTIN_H
#define HONE_ANALYSIS_RANGE_RANGES_BUILTIN_H

#include "ir/core/inst.h"

enum { ANY_COMPONENT = 3 };

/* The greatest value that an OpLoad gives in a component; UINT64_MAX unless it reads a bounded built-in. */
uint64_t builtin_maximum(const Module *module, InstId load, uint64_t component);

#endif
