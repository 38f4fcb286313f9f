/* Times the program's pipelines with timestamp queries, for a report or for the tuner.
 *
 * For the tuner, several pipelines stand behind each of the program's handles, and take turns.
 */
#ifndef HONE_LAYER_TIMING_TIMING_H
#define HONE_LAYER_TIMING_TIMING_H

#include "layer/pipelines.h"

/* Sets the device's `timing` if the settings ask for it. A failure is in the log. */
void start_timing(Device *device);

/* Before the device is destroyed. Writes the report. Does nothing if timing was not started. */
void stop_timing(Device *device);

/* These two are for a device that is timed. */
PFN_vkVoidFunction find_timing_hook(const char *wanted);

/* `create` makes the pipelines as the settings ask. */
VkResult create_timed(const Creation *creation, VkResult (*create)(const Creation *creation));

#endif
