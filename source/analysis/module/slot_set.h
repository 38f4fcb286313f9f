/* A set of the slots between two stages: components of locations, and built-ins. C++ can include this. */
#ifndef HONE_ANALYSIS_MODULE_SLOT_SET_H
#define HONE_ANALYSIS_MODULE_SLOT_SET_H

#include <stdbool.h>
#include <stdint.h>

/* No device has more locations. Of the built-ins, only PointSize, ClipDistance and CullDistance are tracked.
 */
enum { TRACKED_LOCATIONS = 256, TRACKED_BUILT_INS = 5, ALL_COMPONENTS = 0xf };

typedef struct SlotSet {
    uint8_t components[TRACKED_LOCATIONS]; /* a bit for each 32-bit component of a location */
    bool built_ins[TRACKED_BUILT_INS];
    bool has_untracked; /* it also holds a slot that has no place above */
} SlotSet;

#endif
