/* The passes on a stage's interface that SPIRV-Tools offers to programs but has no flags for. They are here
 * for the library that stands in for it, so C++ can include this. */
#ifndef HONE_API_INTERFACE_STEPS_H
#define HONE_API_INTERFACE_STEPS_H

#include "spirv-hone/hone.h"

#include "pass/interface/live_inputs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum InterfaceStep {
    ANALYZE_LIVE_INPUTS,       /* adds to `live` */
    REMOVE_DEAD_OUTPUT_STORES, /* reads `live` */
    REMOVE_DEAD_INPUT_COMPONENTS,
    REMOVE_DEAD_OUTPUT_COMPONENTS,
    REMOVE_UNUSED_OUTPUTS
} InterfaceStep;

/* `live` is used when the step runs, and must last as long as the optimizer. */
hone_status add_interface_step(hone_optimizer *optimizer, InterfaceStep step, LiveInputs *live);

#ifdef __cplusplus
}
#endif

#endif
