/* What one shader stage reads of the outputs of the stage before it. C++ can include this. */
#ifndef HONE_PASS_INTERFACE_LIVE_INPUTS_H
#define HONE_PASS_INTERFACE_LIVE_INPUTS_H

#include <stdbool.h>

/* Any location or built-in past these counts as read. */
enum { TRACKED_LOCATIONS = 256, TRACKED_BUILT_INS = 5 };

typedef struct LiveInputs {
    bool locations[TRACKED_LOCATIONS];
    bool built_ins[TRACKED_BUILT_INS]; /* only PointSize, ClipDistance and CullDistance can be dead */
} LiveInputs;

#endif
