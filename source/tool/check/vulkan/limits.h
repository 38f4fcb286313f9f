/* Whether Vulkan allows an entry point on a device. A driver need not refuse one that it does not allow. */
#ifndef HONE_TOOL_CHECK_VULKAN_LIMITS_H
#define HONE_TOOL_CHECK_VULKAN_LIMITS_H

#include "tool/check/module/specialization.h"
#include "tool/check/vulkan/device.h"

/* Fails as unsupported, naming the feature or the limit that the device lacks. */
void require_support(const Device *device, const Shader *shader, Instruction entry,
                     Specialization specialization);

/* Are the workgroup and its memory within the limits? Specialization constants may decide both. */
bool workgroup_fits(const Device *device, const Shader *shader, Instruction entry,
                    Specialization specialization);

/* How many workgroups make a dispatch of full size. */
uint32_t groups_for_full_size(const Device *device, const Shader *shader, Instruction entry,
                              Specialization specialization);

#endif
