/* A TimedPipeline stands beside each of the program's pipelines. */
#ifndef HONE_LAYER_TIMING_PIPELINES_H
#define HONE_LAYER_TIMING_PIPELINES_H

#include "layer/timing/entrants.h"

/* Does nothing with null. */
void free_timed_pipeline(Timing *timing, TimedPipeline *pipeline);

#endif
