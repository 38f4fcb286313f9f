/* A pipeline's specialization constants, as text. */
#ifndef HONE_LAYER_SHADER_CONSTANTS_H
#define HONE_LAYER_SHADER_CONSTANTS_H

#include "layer/shader/spirv.h"

#include <vulkan/vulkan_core.h>

/* Gives the bits of a value, zero-extended. False if it is no scalar, or lies outside the data. */
bool read_constant(const VkSpecializationInfo *constants, VkSpecializationMapEntry entry, uint64_t *bits);

/* Such as "0:bits0x40 3:bits0x1": a value of --set-spec-const-default-value. It has those of `constants`,
 * which may be null, that are among `declared`, or all of them if that is null. Unlike their data, the text
 * has no padding and nothing that is meant for other stages. From malloc; null if there is no memory. */
char *spell_constants(const VkSpecializationInfo *constants, const SpecIds *declared);

#endif
