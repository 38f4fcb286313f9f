/* A Vulkan device with every feature that a shader might ask for, and the objects made for one job. */
#ifndef HONE_TOOL_CHECK_VULKAN_DEVICE_H
#define HONE_TOOL_CHECK_VULKAN_DEVICE_H

#include "tool/check/options.h"
#include "tool/check/vulkan/features.h"

typedef struct TrackedObject {
    VkObjectType type;
    void *handle; /* where the handle is kept */
} TrackedObject;

typedef struct Device {
    Context *context;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    VkQueue queue;
    uint32_t queue_family, timestamp_bits;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    FeatureSet enabled;
    bool has_addresses;
    VECTOR(TrackedObject) tracked; /* in the context's arena */
} Device;

/* Opens the device that the options choose: by default a GPU, and a CPU driver where there is none.
 * `lasting` outlives the device. Without LLVM's passes, lavapipe compiles twice as fast, and fails on a few
 * shaders. */
void open_device(Device *device, Context *context, Arena *lasting, const Options *options,
                 bool skips_llvm_passes);

static inline bool is_software(const Device *device) {
    return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/* These fail as unsupported, naming what the device lacks. */
void require_extension(const Device *device, const char *name);

void require_success(const Device *device, VkResult result, const char *action);

/* Room for a handle, which is destroyed by release_objects() unless it is still null. */
void *track_handle(Device *device, VkObjectType type);
void release_objects(Device *device);

/* Creates an object that lives until release_objects(): CREATE(device, Sampler, SAMPLER, &info, sampler). */
#define CREATE(device, Name, TYPE, info, result)                                                             \
    do {                                                                                                     \
        Vk##Name *created = track_handle(device, VK_OBJECT_TYPE_##TYPE);                                     \
        require_success(device, vkCreate##Name((device)->handle, info, NULL, created), "vkCreate" #Name);    \
        (result) = *created;                                                                                 \
    } while (0)

#define EXTENSION_FUNCTION(device, name) ((PFN_##name)vkGetDeviceProcAddr((device)->handle, #name))

#endif
