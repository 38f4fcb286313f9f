/* Plays the loader and a driver around the layer's library. It shows what no driver at hand does, such as
 * deferring and refusing, and under the sanitizers it leaves the layer as the only suspect. */
#ifndef HONE_TEST_LAYER_MOCK_DRIVER_H
#define HONE_TEST_LAYER_MOCK_DRIVER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <vulkan/vk_layer.h>

/* A module, and a pipeline too: that is a copy of the code of its first stage, or of none. */
typedef struct MockCode {
    size_t size;
    const void *chain, *stage_chain; /* those that a pipeline was made with */
    uint32_t words[];
} MockCode;

typedef struct MockDevice {
    const void *dispatch_key;
    atomic_int live_objects;
    size_t only_module_size, only_pipeline_size; /* if not 0, code of any other size is refused */
    VkShaderModule common_module; /* if not null, the handle of every module with its size of code */
    const VkAllocationCallbacks *last_allocator; /* other than null */

    /* What a deferred operation has yet to do. */
    const VkRayTracingPipelineCreateInfoKHR *deferred_info;
    VkPipeline *deferred_pipeline;
} MockDevice;

/* These two are the layer's. */
extern PFN_vkGetInstanceProcAddr find_for_instance;
extern PFN_vkGetDeviceProcAddr find_for_device;

#define CALL(device, name) ((PFN_##name)find_for_device(device, #name))

bool load_layer(const char *path);

/* `settings` is pairs of a name and a value, and then null. */
VkInstance create_mock_instance(const char *const *settings);
void destroy_mock_instance(VkInstance instance);

VkDevice create_mock_device(VkInstance instance);

/* Answers with the number of modules and pipelines that are left. */
int destroy_mock_device(VkDevice device);

static inline MockDevice *mock_of(VkDevice device) { return (MockDevice *)device; }
static inline const MockCode *code_of(VkPipeline pipeline) { return (const MockCode *)pipeline; }

#endif
