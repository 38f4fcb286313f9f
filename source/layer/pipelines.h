/* The hooks that create pipelines and shader objects. */
#ifndef HONE_LAYER_PIPELINES_H
#define HONE_LAYER_PIPELINES_H

#include "layer/patch.h"

/* One call of the program's, of any of these kinds. */
typedef struct Creation {
    Device *device;
    VkDeferredOperationKHR operation;
    VkPipelineCache cache;
    const VkAllocationCallbacks *allocator;
    uint32_t count;
    const void *infos;
    void *handles; /* of pipelines, or of shader objects */
} Creation;

/* Makes the call to the layer below. */
VkResult create_below(const Creation *creation);

/* Destroys what such a call has made, and nulls the handles. */
void destroy_below(const Creation *creation);

void forget_deferred_operations(Device *device);

VkResult VKAPI_CALL create_compute_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                             const VkComputePipelineCreateInfo *infos,
                                             const VkAllocationCallbacks *allocator, VkPipeline *pipelines);
VkResult VKAPI_CALL create_graphics_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                              const VkGraphicsPipelineCreateInfo *infos,
                                              const VkAllocationCallbacks *allocator, VkPipeline *pipelines);
VkResult VKAPI_CALL create_ray_tracing_pipelines(VkDevice handle, VkDeferredOperationKHR operation,
                                                 VkPipelineCache cache, uint32_t count,
                                                 const VkRayTracingPipelineCreateInfoKHR *infos,
                                                 const VkAllocationCallbacks *allocator,
                                                 VkPipeline *pipelines);
VkResult VKAPI_CALL create_ray_tracing_pipelines_nv(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                                    const VkRayTracingPipelineCreateInfoNV *infos,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkPipeline *pipelines);
VkResult VKAPI_CALL create_shader_objects(VkDevice handle, uint32_t count, const VkShaderCreateInfoEXT *infos,
                                          const VkAllocationCallbacks *allocator, VkShaderEXT *shaders);
VkResult VKAPI_CALL create_pipeline_binaries(VkDevice handle, const VkPipelineBinaryCreateInfoKHR *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkPipelineBinaryHandlesInfoKHR *binaries);
void VKAPI_CALL destroy_deferred_operation(VkDevice handle, VkDeferredOperationKHR operation,
                                           const VkAllocationCallbacks *allocator);

#endif
