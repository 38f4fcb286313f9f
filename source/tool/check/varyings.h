/* What a graphics stage takes from the stage before it, and hands to the stage after it. */
#ifndef HONE_TOOL_CHECK_VARYINGS_H
#define HONE_TOOL_CHECK_VARYINGS_H

#include "tool/check/interface.h"

enum { PATCH_VERTICES = 4, TESSELLATION_LEVELS = 6 };

/* Adds the slots, and the regions that feed and receive them. */
void reflect_varyings(Interface *interface);

/* The output variables and block members of an entry point. Their offsets are not set. */
Varyings outputs_of(const Interface *interface);

/* Does transform feedback record the stage's own outputs? */
static inline bool is_captured(const Interface *interface) {
    return model_of(interface) == ExecutionModelVertex || model_of(interface) == ExecutionModelGeometry ||
           model_of(interface) == ExecutionModelTessellationEvaluation;
}

static inline bool is_tessellated(const Interface *interface) {
    return model_of(interface) == ExecutionModelTessellationControl ||
           model_of(interface) == ExecutionModelTessellationEvaluation;
}

VkPrimitiveTopology topology_of(const Interface *interface);

#endif
