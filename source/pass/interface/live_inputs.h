/* What one shader stage needs of the outputs of the stage before it. C++ can include this. */
#ifndef HONE_PASS_INTERFACE_LIVE_INPUTS_H
#define HONE_PASS_INTERFACE_LIVE_INPUTS_H

#include "analysis/module/slot_set.h"

typedef struct LiveInputs {
    SlotSet read;
} LiveInputs;

#endif
