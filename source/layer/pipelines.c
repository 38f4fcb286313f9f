/* A call goes down whole, so that derivative pipelines, linked shaders and early returns keep their meaning.
 */
#include "layer/pipelines.h"

#include "layer/shader/policy.h"
#include "layer/support/chain.h"
#include "layer/timing/timing.h"

#include <string.h>

VkResult create_below(const Creation *creation) {
    const Device *device = creation->device;
    const Creation call = *creation;
    switch (structure_type(call.infos)) {
    case VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO:
        return device->next.CreateComputePipelines(device->handle, call.cache, call.count, call.infos,
                                                   call.allocator, call.handles);
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO:
        return device->next.CreateGraphicsPipelines(device->handle, call.cache, call.count, call.infos,
                                                    call.allocator, call.handles);
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR:
        return device->next.CreateRayTracingPipelinesKHR(
            device->handle, call.operation, call.cache, call.count, call.infos, call.allocator, call.handles);
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_NV:
        return device->next.CreateRayTracingPipelinesNV(device->handle, call.cache, call.count, call.infos,
                                                        call.allocator, call.handles);
    default:
        return device->next.CreateShadersEXT(device->handle, call.count, call.infos, call.allocator,
                                             call.handles);
    }
}

/* A layer that refuses a call leaves them as they are. */
static void clear_handles(const Creation *creation) {
    memset(creation->handles, 0, creation->count * sizeof(VkPipeline));
}

void destroy_below(const Creation *creation) {
    const Device *device = creation->device;
    const VkShaderEXT *shaders = creation->handles;
    const VkPipeline *pipelines = creation->handles;
    for (uint32_t i = 0; i < creation->count; i++) {
        if (structure_type(creation->infos) == VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT)
            device->next.DestroyShaderEXT(device->handle, shaders[i], creation->allocator);
        else
            device->next.DestroyPipeline(device->handle, pipelines[i], creation->allocator);
    }
    clear_handles(creation);
}

/* The driver does not say which shader it refuses. If it refuses the originals too, none is to blame. */
static VkResult create_patched(const Creation *original, const Batch *batch) {
    if (!batch) log_problem(&original->device->instance->log, "a call goes through as it is: out of memory");
    if (!batch || !batch->is_changed) return create_below(original);
    Creation patched = *original;
    patched.infos = batch->infos;
    clear_handles(&patched);
    VkResult refusal = create_below(&patched);
    if (refusal >= VK_SUCCESS) return refusal;
    destroy_below(&patched);
    VkResult result = create_below(original);
    for (uint32_t i = 0; result >= VK_SUCCESS && i < batch->stage_count; i++)
        if (batch->stages[i].variant)
            log_problem(&batch->device->instance->log,
                        HASH_FORMAT
                        ": goes through as it is: the driver refuses a call with its new code (VkResult %d)",
                        batch->stages[i].stage.shader->hash, refusal);
    return result;
}

static VkResult create_optimized(const Creation *creation) {
    Device *device = creation->device;
    Batch *batch =
        patch_create_infos(device, creation->infos, creation->count, choose_by_settings, device->instance);

    /* A deferred operation reads the infos until it is complete, as it must be before it is used again or
     * destroyed. */
    if (creation->operation) {
        free_batch(map_remove(&device->deferred, HANDLE_KEY(creation->operation)));
        if (batch && map_insert(&device->deferred, HANDLE_KEY(creation->operation), batch))
            return create_patched(creation, batch);
        free_batch(batch);
        batch = NULL;
    }
    VkResult result = create_patched(creation, batch);
    free_batch(batch);
    return result;
}

static VkResult create(const Creation *creation) {
    if (!creation->count) return VK_SUCCESS;
    return creation->device->timing ? create_timed(creation, create_optimized) : create_optimized(creation);
}

static void free_value(void *batch) { free_batch(batch); }

void forget_deferred_operations(Device *device) { destroy_map(&device->deferred, free_value); }

void VKAPI_CALL destroy_deferred_operation(VkDevice handle, VkDeferredOperationKHR operation,
                                           const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    free_batch(map_remove(&device->deferred, HANDLE_KEY(operation)));
    device->next.DestroyDeferredOperationKHR(handle, operation, allocator);
}

VkResult VKAPI_CALL create_compute_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                             const VkComputePipelineCreateInfo *infos,
                                             const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    return create(&(Creation){device_of(handle), VK_NULL_HANDLE, cache, allocator, count, infos, pipelines});
}

VkResult VKAPI_CALL create_graphics_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                              const VkGraphicsPipelineCreateInfo *infos,
                                              const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    return create(&(Creation){device_of(handle), VK_NULL_HANDLE, cache, allocator, count, infos, pipelines});
}

VkResult VKAPI_CALL create_ray_tracing_pipelines(VkDevice handle, VkDeferredOperationKHR operation,
                                                 VkPipelineCache cache, uint32_t count,
                                                 const VkRayTracingPipelineCreateInfoKHR *infos,
                                                 const VkAllocationCallbacks *allocator,
                                                 VkPipeline *pipelines) {
    return create(&(Creation){device_of(handle), operation, cache, allocator, count, infos, pipelines});
}

VkResult VKAPI_CALL create_ray_tracing_pipelines_nv(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                                    const VkRayTracingPipelineCreateInfoNV *infos,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkPipeline *pipelines) {
    return create(&(Creation){device_of(handle), VK_NULL_HANDLE, cache, allocator, count, infos, pipelines});
}

VkResult VKAPI_CALL create_shader_objects(VkDevice handle, uint32_t count, const VkShaderCreateInfoEXT *infos,
                                          const VkAllocationCallbacks *allocator, VkShaderEXT *shaders) {
    return create(
        &(Creation){device_of(handle), VK_NULL_HANDLE, VK_NULL_HANDLE, allocator, count, infos, shaders});
}

/* Given a create-info, this looks in the driver's own cache, where the pipeline lies under its optimized
 * code. */
VkResult VKAPI_CALL create_pipeline_binaries(VkDevice handle, const VkPipelineBinaryCreateInfoKHR *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkPipelineBinaryHandlesInfoKHR *binaries) {
    Device *device = device_of(handle);
    const void *wanted = info->pPipelineCreateInfo ? info->pPipelineCreateInfo->pNext : NULL;
    Batch *batch = wanted && create_info_size(wanted)
                       ? patch_create_infos(device, wanted, 1, choose_by_settings, device->instance)
                       : NULL;
    VkPipelineCreateInfoKHR pipeline = {VK_STRUCTURE_TYPE_PIPELINE_CREATE_INFO_KHR,
                                        batch ? batch->infos : NULL};
    VkPipelineBinaryCreateInfoKHR patched = *info;
    if (batch) patched.pPipelineCreateInfo = &pipeline;
    VkResult result = device->next.CreatePipelineBinariesKHR(handle, &patched, allocator, binaries);
    free_batch(batch);
    return result;
}
