/* The layer's state for each instance and device, and the functions of the layer below. */
#ifndef HONE_LAYER_DISPATCH_H
#define HONE_LAYER_DISPATCH_H

#include "layer/settings.h"
#include "layer/support/cache.h"
#include "layer/support/log.h"

#include <spirv-hone/hone.h>
#include <vulkan/vk_layer.h>

/* What the layer calls. A function that the program has not enabled is null. */
#define NEXT_INSTANCE_FUNCTIONS(X)                                                                           \
    X(DestroyInstance)                                                                                       \
    X(GetPhysicalDeviceMemoryProperties)                                                                     \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                                \
    X(GetPhysicalDeviceProperties)

#define NEXT_DEVICE_FUNCTIONS(X)                                                                             \
    X(DestroyDevice)                                                                                         \
    X(CreateShaderModule)                                                                                    \
    X(DestroyShaderModule)                                                                                   \
    X(CreateComputePipelines)                                                                                \
    X(CreateGraphicsPipelines)                                                                               \
    X(CreateRayTracingPipelinesKHR)                                                                          \
    X(CreateRayTracingPipelinesNV)                                                                           \
    X(CreateShadersEXT)                                                                                      \
    X(CreatePipelineBinariesKHR)                                                                             \
    X(DestroyPipeline)                                                                                       \
    X(DestroyShaderEXT)                                                                                      \
    X(DestroyDeferredOperationKHR)                                                                           \
    X(GetShaderModuleCreateInfoIdentifierEXT)

#define DECLARE_NEXT(name) PFN_vk##name name;

typedef struct Instance {
    VkInstance handle;
    struct {
        PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
        NEXT_INSTANCE_FUNCTIONS(DECLARE_NEXT)
    } next;
    LayerSettings settings;
    Log log;
    bool optimizes; /* false if a setting is wrong */
    struct Profile *profile;
    Cache shaders, variants; /* its devices share them */
} Instance;

typedef struct Device {
    VkDevice handle;
    VkPhysicalDevice physical;
    Instance *instance;
    struct {
        PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
        NEXT_DEVICE_FUNCTIONS(DECLARE_NEXT)
    } next;
    PFN_vkSetDeviceLoaderData set_loader_data; /* for dispatchable objects that the layer makes itself */
    Map modules;                               /* VkShaderModule to Shader */
    Map deferred;                              /* VkDeferredOperationKHR to the Batch that it reads */
    bool has_identifiers;
    Cache identifiers;
    struct Timing *timing;
} Device;

/* From the instance or one of its physical devices. */
Instance *instance_of(const void *dispatchable);

/* From the device, or one of its queues or command buffers. */
Device *device_of(const void *dispatchable);

#endif
