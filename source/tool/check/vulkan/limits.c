#include "tool/check/vulkan/limits.h"

#include "tool/check/reflect/interface.h"
#include "tool/check/reflect/workgroup.h"

static const char *exceeded_limit(const Device *device, const Shader *shader, Instruction entry,
                                  Specialization specialization) {
    if (entry_model(entry) != ExecutionModelGLCompute) return NULL;
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    Workgroup workgroup = reflect_workgroup(shader, entry, specialization);
    if (workgroup.shared_bytes > limits->maxComputeSharedMemorySize) return "that much shared memory";
    uint64_t invocations = 1;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        if (workgroup.size[axis] == ABSENT) continue;
        invocations *= workgroup.size[axis];
        if (!invocations || workgroup.size[axis] > limits->maxComputeWorkGroupSize[axis] ||
            invocations > limits->maxComputeWorkGroupInvocations)
            return "workgroups of that size";
    }
    return NULL;
}

bool workgroup_fits(const Device *device, const Shader *shader, Instruction entry,
                    Specialization specialization) {
    return !exceeded_limit(device, shader, entry, specialization);
}

uint32_t groups_for_full_size(const Device *device, const Shader *shader, Instruction entry,
                              Specialization specialization) {
    Workgroup workgroup = reflect_workgroup(shader, entry, specialization);
    uint32_t groups = FULL_SIDE * FULL_SIDE, limit = device->properties.limits.maxComputeWorkGroupCount[0];
    for (uint32_t axis = 0; axis < AXES; axis++)
        if (workgroup.size[axis] && workgroup.size[axis] != ABSENT) groups /= workgroup.size[axis];
    return groups < limit ? groups : limit;
}

static bool declares_capability(const Shader *shader, uint32_t capability) {
    FOR_EACH (Instruction, instruction, shader->instructions)
        if (instruction.opcode == OpCapability && word_of(instruction, CAPABILITY_VALUE) == capability)
            return true;
    return false;
}

static bool emits_points_of_no_size(const Shader *shader, Instruction entry) {
    if (execution_mode(shader, entry, ExecutionModeOutputPoints) != ABSENT)
        return !declares_capability(shader, CapabilityGeometryPointSize);
    return execution_mode(shader, entry, ExecutionModePointMode) != ABSENT &&
           !declares_capability(shader, CapabilityTessellationPointSize);
}

void require_support(const Device *device, const Shader *shader, Instruction entry,
                     Specialization specialization) {
    if (declares_capability(shader, CapabilityLinkage))
        fail(device->context, FAILURE_UNSUPPORTED, "Vulkan has no Linkage capability");
    if (declares_capability(shader, CapabilityDescriptorHeapEXT))
        fail(device->context, FAILURE_UNSUPPORTED, "needs a descriptor heap");
    const char *missing = missing_feature(&device->enabled, shader);
    if (!missing) missing = exceeded_limit(device, shader, entry, specialization);
    if (missing)
        fail(device->context, FAILURE_UNSUPPORTED, "%s lacks %s", device->properties.deviceName, missing);
    /* This extension gives points a default size. */
    if (emits_points_of_no_size(shader, entry)) require_extension(device, "VK_KHR_maintenance5");
}
