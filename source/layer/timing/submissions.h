/* Prepares recordings before they are submitted, and reads their timestamps once they are complete. */
#ifndef HONE_LAYER_TIMING_SUBMISSIONS_H
#define HONE_LAYER_TIMING_SUBMISSIONS_H

#include "layer/timing/state.h"

/* Locked. Reads all that is left. The device must be idle. */
void finish_submissions(Timing *timing);

#endif
