/* What a graphics stage takes from the stage before it, and hands to the stage after it. */
#ifndef HONE_TOOL_CHECK_REFLECT_VARYINGS_H
#define HONE_TOOL_CHECK_REFLECT_VARYINGS_H

#include "tool/check/reflect/interface.h"

enum { OUTER_LEVELS = 4, INNER_LEVELS = 2 };

#define POSITION_SLOT ((Slot){.location = ABSENT, .components = 0xf, .starts = 1, .scalar = SCALAR_FLOAT32})

/* Adds the slots, and the regions that feed and receive them. */
void reflect_varyings(Interface *interface);

/* The output variables and block members of an entry point. Their offsets are not set. */
Varyings outputs_of(const Interface *interface);

/* One slot for each variable that shares a location. */
Slots split_slots(const Interface *interface, Slots slots);

/* Does transform feedback record the stage's own outputs? */
static inline bool is_captured(const Interface *interface) {
    return model_of(interface) == ExecutionModelVertex || model_of(interface) == ExecutionModelGeometry ||
           model_of(interface) == ExecutionModelTessellationEvaluation;
}

static inline bool is_tessellated(const Interface *interface) {
    return model_of(interface) == ExecutionModelTessellationControl ||
           model_of(interface) == ExecutionModelTessellationEvaluation;
}

/* How many values of a control shader's output one patch has. */
static inline uint32_t copies_in_patch(const Interface *interface, Slot slot) {
    return slot.is_per_patch ? 1 : interface->patch_vertices;
}

VkPrimitiveTopology topology_of(const Interface *interface);

#endif
