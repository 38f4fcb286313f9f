/* What one shader stage needs of the outputs of the stage before it. C++ can include this. */
#ifndef HONE_PASS_INTERFACE_LIVE_INPUTS_H
#define HONE_PASS_INTERFACE_LIVE_INPUTS_H

#include "analysis/module/slot_set.h"

typedef struct LiveInputs {
    SlotSet read;
    SlotSet declared; /* Vulkan wants an output for each of these, though it need not be written */
} LiveInputs;

#endif
