#include "mock_driver.h"

#include "layer/support/chain.h"
#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>

PFN_vkGetInstanceProcAddr find_for_instance;
PFN_vkGetDeviceProcAddr find_for_device;

/* ---- The driver ---- */

static void *new_dispatchable(size_t size) {
    void **object = calloc(1, size);
    return *object = object;
}

static MockCode *new_code(VkDevice device, const void *words, size_t size) {
    MockCode *code = calloc(1, sizeof *code + size);
    code->size = size;
    if (size) memcpy(code->words, words, size);
    mock_of(device)->live_objects++;
    return code;
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                VkInstance *instance) {
    (void)info, (void)allocator;
    *instance = new_dispatchable(sizeof(void *));
    return VK_SUCCESS;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device) {
    (void)physical, (void)info, (void)allocator;
    *device = new_dispatchable(sizeof(MockDevice));
    return VK_SUCCESS;
}

/* The functions that play the loader free these two, after a last look. */
static void destroy_instance(VkInstance instance, const VkAllocationCallbacks *allocator) {
    (void)instance, (void)allocator;
}
static void destroy_device(VkDevice device, const VkAllocationCallbacks *allocator) {
    (void)device, (void)allocator;
}

static VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkShaderModule *module) {
    (void)allocator;
    size_t only = mock_of(device)->only_module_size;
    if (only && info->codeSize != only) return VK_ERROR_INVALID_SHADER_NV;
    VkShaderModule common = mock_of(device)->common_module;
    bool is_common = common && ((const MockCode *)common)->size == info->codeSize;
    *module = is_common ? common : (VkShaderModule)new_code(device, info->pCode, info->codeSize);
    return VK_SUCCESS;
}

static void destroy_module(VkDevice device, VkShaderModule module, const VkAllocationCallbacks *allocator) {
    (void)allocator;
    if (!module || module == mock_of(device)->common_module) return;
    mock_of(device)->live_objects--;
    free(module);
}

static void destroy_pipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks *allocator) {
    destroy_module(device, (VkShaderModule)pipeline, allocator);
}

static VkPipeline build(VkDevice device, const void *chain, const VkPipelineShaderStageCreateInfo *stage) {
    if (!stage) return (VkPipeline)new_code(device, NULL, 0);
    const MockCode *module = (const MockCode *)stage->module;
    const VkShaderModuleCreateInfo *chained =
        find_chained(stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    size_t size = module ? module->size : chained->codeSize, only = mock_of(device)->only_pipeline_size;
    if (only && size != only) return VK_NULL_HANDLE;
    MockCode *code = new_code(device, module ? module->words : chained->pCode, size);
    code->chain = chain;
    code->stage_chain = stage->pNext;
    return (VkPipeline)code;
}

static VkResult create_compute(VkDevice device, VkPipelineCache cache, uint32_t count,
                               const VkComputePipelineCreateInfo *infos,
                               const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    (void)cache;
    VkResult result = VK_SUCCESS;
    if (allocator) mock_of(device)->last_allocator = allocator;
    for (uint32_t i = 0; i < count; i++) {
        bool has_binaries = find_chained(&infos[i], VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR);
        pipelines[i] = build(device, infos[i].pNext, has_binaries ? NULL : &infos[i].stage);
        if (!pipelines[i]) result = VK_ERROR_UNKNOWN;
    }
    return result;
}

/* The tests make only graphics pipelines without shaders. */
static VkResult create_graphics(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const VkGraphicsPipelineCreateInfo *infos,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    (void)cache, (void)allocator;
    for (uint32_t i = 0; i < count; i++) pipelines[i] = build(device, infos[i].pNext, NULL);
    return VK_SUCCESS;
}

static VkResult defer_rays(VkDevice device, VkDeferredOperationKHR operation, VkPipelineCache cache,
                           uint32_t count, const VkRayTracingPipelineCreateInfoKHR *info,
                           const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
    (void)operation, (void)cache, (void)count, (void)allocator;
    mock_of(device)->deferred_info = info;
    mock_of(device)->deferred_pipeline = pipeline;
    return VK_OPERATION_DEFERRED_KHR;
}

static VkResult join(VkDevice device, VkDeferredOperationKHR operation) {
    (void)operation;
    const MockDevice *mock = mock_of(device);
    *mock->deferred_pipeline = build(device, mock->deferred_info->pNext, mock->deferred_info->pStages);
    return *mock->deferred_pipeline ? VK_SUCCESS : VK_ERROR_UNKNOWN;
}

static void destroy_operation(VkDevice device, VkDeferredOperationKHR operation,
                              const VkAllocationCallbacks *allocator) {
    (void)device, (void)operation, (void)allocator;
}

/* The one binary is a pipeline. */
static VkResult create_binaries(VkDevice device, const VkPipelineBinaryCreateInfoKHR *info,
                                const VkAllocationCallbacks *allocator,
                                VkPipelineBinaryHandlesInfoKHR *handles) {
    return create_compute(device, VK_NULL_HANDLE, 1, info->pPipelineCreateInfo->pNext, allocator,
                          (VkPipeline *)handles->pPipelineBinaries);
}

static PFN_vkVoidFunction find_in_driver(const char *name) {
#define OFFER(wanted, function)                                                                              \
    if (strcmp(name, #wanted) == 0) return (PFN_vkVoidFunction)(PFN_##wanted){function}
    OFFER(vkCreateInstance, create_instance);
    OFFER(vkDestroyInstance, destroy_instance);
    OFFER(vkCreateDevice, create_device);
    OFFER(vkDestroyDevice, destroy_device);
    OFFER(vkCreateShaderModule, create_module);
    OFFER(vkDestroyShaderModule, destroy_module);
    OFFER(vkDestroyPipeline, destroy_pipeline);
    OFFER(vkCreateComputePipelines, create_compute);
    OFFER(vkCreateGraphicsPipelines, create_graphics);
    OFFER(vkCreateRayTracingPipelinesKHR, defer_rays);
    OFFER(vkDeferredOperationJoinKHR, join);
    OFFER(vkDestroyDeferredOperationKHR, destroy_operation);
    OFFER(vkCreatePipelineBinariesKHR, create_binaries);
    return NULL;
}

static PFN_vkVoidFunction find_instance_function(VkInstance instance, const char *name) {
    (void)instance;
    return find_in_driver(name);
}

static PFN_vkVoidFunction find_device_function(VkDevice device, const char *name) {
    (void)device;
    return find_in_driver(name);
}

/* ---- The loader ---- */

bool load_layer(const char *path) {
    void *library = load_library(path);
    PFN_vkNegotiateLoaderLayerInterfaceVersion negotiate =
        library ? (PFN_vkNegotiateLoaderLayerInterfaceVersion)find_function(
                      library, "vkNegotiateLoaderLayerInterfaceVersion")
                : NULL;
    VkNegotiateLayerInterface agreed = {LAYER_NEGOTIATE_INTERFACE_STRUCT, .loaderLayerInterfaceVersion = 2};
    if (!negotiate || negotiate(&agreed) != VK_SUCCESS) return false;
    find_for_instance = agreed.pfnGetInstanceProcAddr;
    find_for_device = agreed.pfnGetDeviceProcAddr;
    return true;
}

VkInstance create_mock_instance(const char *const *settings) {
    VkLayerSettingEXT list[8];
    uint32_t count = 0;
    for (; *settings; settings += 2)
        list[count++] = (VkLayerSettingEXT){"VK_LAYER_SPIRV_HONE_optimizer", settings[0],
                                            VK_LAYER_SETTING_TYPE_STRING_EXT, 1, &settings[1]};
    VkLayerSettingsCreateInfoEXT given = {VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, NULL, count,
                                          list};
    VkLayerInstanceCreateInfo link = {
        VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
        &given,
        VK_LAYER_LINK_INFO,
        {.pLayerInfo = &(VkLayerInstanceLink){NULL, find_instance_function, NULL}}};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = &link};
    VkInstance instance = NULL;
    ((PFN_vkCreateInstance)find_for_instance(NULL, "vkCreateInstance"))(&info, NULL, &instance);
    return instance;
}

void destroy_mock_instance(VkInstance instance) {
    ((PFN_vkDestroyInstance)find_for_instance(instance, "vkDestroyInstance"))(instance, NULL);
    free(instance);
}

/* The instance stands in for its physical device, whose dispatch key it shares. */
VkDevice create_mock_device(VkInstance instance) {
    VkLayerDeviceCreateInfo callback = {VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                        .function = VK_LOADER_DATA_CALLBACK};
    VkLayerDeviceCreateInfo link = {
        VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
        &callback,
        VK_LAYER_LINK_INFO,
        {.pLayerInfo = &(VkLayerDeviceLink){NULL, find_instance_function, find_device_function}}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &link};
    VkDevice device = NULL;
    ((PFN_vkCreateDevice)find_for_instance(instance, "vkCreateDevice"))((VkPhysicalDevice)instance, &info,
                                                                        NULL, &device);
    return device;
}

int destroy_mock_device(VkDevice device) {
    CALL(device, vkDestroyDevice)(device, NULL);
    int left = mock_of(device)->live_objects;
    free(device);
    return left;
}
