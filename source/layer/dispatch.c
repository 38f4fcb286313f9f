/* The layer's side of the loader's protocol: its entry point, its hooks, and the lives of instances and
 * devices. */
#include "layer/dispatch.h"

#include "layer/identifiers.h"
#include "layer/pipelines.h"
#include "layer/shader/policy.h"
#include "layer/shader/profile.h"
#include "layer/shader/shaders.h"
#include "layer/shader/variants.h"
#include "layer/support/chain.h"
#include "layer/timing/timing.h"

#include <stdlib.h>
#include <string.h>

/* The device functions that the layer intercepts. */
#define DEVICE_HOOKS(X)                                                                                      \
    X(GetDeviceProcAddr, get_device_function)                                                                \
    X(DestroyDevice, destroy_device)                                                                         \
    X(CreateShaderModule, create_shader_module)                                                              \
    X(DestroyShaderModule, destroy_shader_module)                                                            \
    X(CreateComputePipelines, create_compute_pipelines)                                                      \
    X(CreateGraphicsPipelines, create_graphics_pipelines)                                                    \
    X(CreateRayTracingPipelinesKHR, create_ray_tracing_pipelines)                                            \
    X(CreateRayTracingPipelinesNV, create_ray_tracing_pipelines_nv)                                          \
    X(CreateShadersEXT, create_shader_objects)                                                               \
    X(CreatePipelineBinariesKHR, create_pipeline_binaries)                                                   \
    X(DestroyDeferredOperationKHR, destroy_deferred_operation)

#define INSTANCE_HOOKS(X)                                                                                    \
    X(GetInstanceProcAddr, get_instance_function)                                                            \
    X(CreateInstance, create_instance)                                                                       \
    X(DestroyInstance, destroy_instance)                                                                     \
    X(CreateDevice, create_device)

static Map instances = {.lock = UNLOCKED}, devices = {.lock = UNLOCKED};

/* A dispatchable object starts with a pointer to the loader's table, which it shares with its parent. */
static uint64_t dispatch_key(const void *dispatchable) { return (uintptr_t) * (void *const *)dispatchable; }

Instance *instance_of(const void *dispatchable) { return map_find(&instances, dispatch_key(dispatchable)); }
Device *device_of(const void *dispatchable) { return map_find(&devices, dispatch_key(dispatchable)); }

/* ---- Instances ---- */

static void free_instance(Instance *instance) {
    destroy_cache(&instance->variants);
    destroy_cache(&instance->shaders);
    close_profile(instance->profile);
    close_log(&instance->log);
    free_settings(&instance->settings);
    free(instance);
}

static Instance *new_instance(const VkInstanceCreateInfo *info) {
    Instance *instance = calloc(1, sizeof *instance);
    if (!instance) return NULL;
    instance->settings = read_settings(info);
    instance->log = open_log(instance->settings.log);
    if (instance->settings.refused)
        log_problem(&instance->log, "the setting '%s' is ignored: it is unknown, or not a string",
                    instance->settings.refused);
    init_shader_cache(&instance->shaders);
    init_variant_cache(&instance->variants);
    begin_policy(instance);
    return instance;
}

static VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                           const VkAllocationCallbacks *allocator, VkInstance *handle) {
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO;
    const VkLayerInstanceCreateInfo *link = find_chained(info, type);
    while (link && link->function != VK_LAYER_LINK_INFO) link = find_chained(link, type);
    if (!link) return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetInstanceProcAddr find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    ((VkLayerInstanceCreateInfo *)link)->u.pLayerInfo = link->u.pLayerInfo->pNext; /* the loader's memory */

    VkResult result = ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(info, allocator, handle);
    if (result != VK_SUCCESS) return result;
    Instance *instance = new_instance(info);
    if (!instance || !map_insert(&instances, dispatch_key(*handle), instance)) {
        if (instance) free_instance(instance);
        ((PFN_vkDestroyInstance)find(*handle, "vkDestroyInstance"))(*handle, allocator);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    instance->handle = *handle;
    instance->next.GetInstanceProcAddr = find;
#define FIND_FOR_INSTANCE(name) instance->next.name = (PFN_vk##name)find(*handle, "vk" #name);
    NEXT_INSTANCE_FUNCTIONS(FIND_FOR_INSTANCE)
    return VK_SUCCESS;
}

static void VKAPI_CALL destroy_instance(VkInstance handle, const VkAllocationCallbacks *allocator) {
    if (!handle) return;
    Instance *instance = map_remove(&instances, dispatch_key(handle));
    instance->next.DestroyInstance(handle, allocator);
    free_instance(instance);
}

/* ---- Devices ---- */

static const VkLayerDeviceCreateInfo *find_loader_info(const VkDeviceCreateInfo *info,
                                                       VkLayerFunction function) {
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    const VkLayerDeviceCreateInfo *found = find_chained(info, type);
    while (found && found->function != function) found = find_chained(found, type);
    return found;
}

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkDevice *handle) {
    const VkLayerDeviceCreateInfo *link = find_loader_info(info, VK_LAYER_LINK_INFO),
                                  *callback = find_loader_info(info, VK_LOADER_DATA_CALLBACK);
    Instance *instance = instance_of(physical);
    if (!link || !callback || !instance) return VK_ERROR_INITIALIZATION_FAILED;
    const VkLayerDeviceLink *below = link->u.pLayerInfo;
    PFN_vkGetDeviceProcAddr find = below->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)below->pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice");
    ((VkLayerDeviceCreateInfo *)link)->u.pLayerInfo = below->pNext; /* the loader's memory */

    VkResult result = create(physical, info, allocator, handle);
    if (result != VK_SUCCESS) return result;
    Device *device = calloc(1, sizeof *device);
    if (!device || !map_insert(&devices, dispatch_key(*handle), device)) {
        free(device);
        ((PFN_vkDestroyDevice)find(*handle, "vkDestroyDevice"))(*handle, allocator);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    *device = (Device){*handle, physical, instance, .next.GetDeviceProcAddr = find,
                       .set_loader_data = callback->u.pfnSetDeviceLoaderData};
#define FIND_FOR_DEVICE(name) device->next.name = (PFN_vk##name)find(*handle, "vk" #name);
    NEXT_DEVICE_FUNCTIONS(FIND_FOR_DEVICE)
    init_map(&device->modules);
    init_map(&device->deferred);
    begin_identifiers(device, info);
    start_timing(device);
    return VK_SUCCESS;
}

static void VKAPI_CALL destroy_device(VkDevice handle, const VkAllocationCallbacks *allocator) {
    if (!handle) return;
    Device *device = map_remove(&devices, dispatch_key(handle));
    stop_timing(device);
    forget_deferred_operations(device);
    forget_shader_modules(device);
    destroy_cache(&device->identifiers);
    device->next.DestroyDevice(handle, allocator);
    free(device);
}

/* ---- Finding functions ---- */

/* The conditional checks the hook's type. */
#define MATCH_HOOK(name, hook)                                                                               \
    if (strcmp(wanted, "vk" #name) == 0) return (PFN_vkVoidFunction)(true ? (hook) : (PFN_vk##name)NULL);

static PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice handle, const char *wanted);

static PFN_vkVoidFunction find_device_hook(const char *wanted) {
    DEVICE_HOOKS(MATCH_HOOK)
    return NULL;
}

/* A function that the device lacks stays missing, since programs test for extensions in this way. */
static PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice handle, const char *wanted) {
    const Device *device = device_of(handle);
    PFN_vkVoidFunction next = device->next.GetDeviceProcAddr(handle, wanted);
    PFN_vkVoidFunction hook = next ? find_device_hook(wanted) : NULL;
    if (next && !hook && device->timing) hook = find_timing_hook(wanted);
    return hook ? hook : next;
}

static PFN_vkVoidFunction VKAPI_CALL get_instance_function(VkInstance handle, const char *wanted) {
    INSTANCE_HOOKS(MATCH_HOOK)
    Instance *instance = handle ? instance_of(handle) : NULL;
    PFN_vkVoidFunction next = instance ? instance->next.GetInstanceProcAddr(handle, wanted) : NULL;
    PFN_vkVoidFunction hook = next ? find_device_hook(wanted) : NULL;
    return hook ? hook : next;
}

#ifndef _WIN32 /* which has exports.def */
__attribute__((visibility("default")))
#endif
VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    enum { INTERFACE_VERSION = 2 };
    if (pVersionStruct->loaderLayerInterfaceVersion < INTERFACE_VERSION)
        return VK_ERROR_INITIALIZATION_FAILED;
    pVersionStruct->loaderLayerInterfaceVersion = INTERFACE_VERSION;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
