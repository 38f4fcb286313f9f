/* Which locations, components and built-ins an input or an output takes, by Vulkan's rules for location and
 * component assignment. What cannot be worked out is taken to cover every location. */
#ifndef HONE_ANALYSIS_MODULE_SLOTS_H
#define HONE_ANALYSIS_MODULE_SLOTS_H

#include "analysis/module/slot_set.h"
#include "ir/ir.h"

typedef struct SlotLayout {
    const Module *module;
    uint32_t model;
    const uint32_t *location_counts; /* by type; more than TRACKED_LOCATIONS if it is not known */
} SlotLayout;

/* In scratch memory. It knows the types that there are now. */
SlotLayout slot_layout(Module *module, uint32_t model);

/* What a direct user of the variable reaches: a part if it is an access chain, and else all. It may be
 * NO_INST. */
SlotSet slots_of(const SlotLayout *layout, InstId variable, InstId user);

void add_slots(SlotSet *set, const SlotSet *more);
/* Do they share a tracked slot? */
bool slots_overlap(const SlotSet *a, const SlotSet *b);

/* Is this input or output an array with an element for each vertex or primitive? */
bool is_arrayed_interface(const Module *module, InstId variable, uint32_t model);

#endif
