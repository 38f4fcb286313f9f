/* VK_EXT_shader_module_identifier.
 *
 * The program knows the identifier of its own code, but the driver's caches know a pipeline by the optimized
 * code. The layer translates for the stages that it has seen. For any other the driver answers
 * VK_PIPELINE_COMPILE_REQUIRED, as it always may, and the program comes back with the code. */
#ifndef HONE_LAYER_IDENTIFIERS_H
#define HONE_LAYER_IDENTIFIERS_H

#include "layer/shader/variants.h"

void begin_identifiers(Device *device, const VkDeviceCreateInfo *info);

/* Notes that a stage's code was replaced with `changed`. */
void remember_identifier(Device *device, const Stage *stage, Code changed);

/* If the stage is given by an identifier that has a translation, gives it a chain with that one in its place.
 * Answers with the chain's memory, from malloc, and else with null. */
void *translate_identifier(Device *device, VkPipelineShaderStageCreateInfo *info);

#endif
