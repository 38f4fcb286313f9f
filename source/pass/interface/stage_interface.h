/* Trimming the outputs of a stage to what the next stage reads. */
#ifndef HONE_PASS_INTERFACE_STAGE_INTERFACE_H
#define HONE_PASS_INTERFACE_STAGE_INTERFACE_H

#include "ir/core/module.h"
#include "pass/interface/live_inputs.h"

/* Adds to `live` what any entry point reads or declares. False if none has its inputs from another shader. */
bool find_live_inputs(Module *module, LiveInputs *live);
/* Is the module one stage, whose outputs go to another shader? If not, the passes below leave it alone. */
bool feeds_next_stage(Module *module);

bool remove_dead_output_stores(Module *module, const LiveInputs *live);
/* Takes the outputs that the next stage does not declare out of the interface. With null for `live`, it takes
 * those that this stage never uses. */
bool remove_dead_outputs(Module *module, const LiveInputs *live);

/* Cuts the unused tails off arrays and blocks. `storage` is Input or Output. */
bool remove_dead_components(Module *module, uint32_t storage);

#endif
