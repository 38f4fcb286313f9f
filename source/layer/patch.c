#include "layer/patch.h"

#include "layer/identifiers.h"
#include "layer/support/chain.h"

#include <stdlib.h>
#include <string.h>

size_t create_info_size(const void *info) {
    switch (structure_type(info)) {
    case VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO: return sizeof(VkComputePipelineCreateInfo);
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO: return sizeof(VkGraphicsPipelineCreateInfo);
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR:
        return sizeof(VkRayTracingPipelineCreateInfoKHR);
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_NV:
        return sizeof(VkRayTracingPipelineCreateInfoNV);
    case VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT: return sizeof(VkShaderCreateInfoEXT);
    default: return 0;
    }
}

/* ---- Which stages the driver reads. Where it reads none, their pointers may dangle. ---- */

static bool has_shader_state(const VkGraphicsPipelineCreateInfo *info) {
    const VkGraphicsPipelineLibraryCreateInfoEXT *parts =
        find_chained(info, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    if (parts)
        return parts->flags & (VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
                               VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
    const VkPipelineCreateFlags2CreateInfo *wide =
        find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO);
    const VkPipelineLibraryCreateInfoKHR *linked =
        find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    bool is_library = (wide ? wide->flags : info->flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    return !is_library && !(linked && linked->libraryCount);
}

/* A pipeline's binaries replace its stages. The first of NVIDIA's shader groups must equal them, and the
 * program has sized the buffer of an indirectly bound pipeline for them. */
static bool must_keep_stages(const void *info) {
    const VkPipelineBinaryInfoKHR *binaries = find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR);
    return (binaries && binaries->binaryCount) ||
           find_chained(info, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_SHADER_GROUPS_CREATE_INFO_NV) ||
           find_chained(info, VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_INDIRECT_BUFFER_INFO_NV);
}

static uint32_t count_stages(const void *info) {
    if (must_keep_stages(info)) return 0;
    switch (structure_type(info)) {
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO:
        return has_shader_state(info) ? ((const VkGraphicsPipelineCreateInfo *)info)->stageCount : 0;
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR:
        return ((const VkRayTracingPipelineCreateInfoKHR *)info)->stageCount;
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_NV:
        return ((const VkRayTracingPipelineCreateInfoNV *)info)->stageCount;
    case VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT:
        return ((const VkShaderCreateInfoEXT *)info)->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT;
    default: return 1;
    }
}

/* ---- Patching ---- */

typedef struct Patcher {
    Batch *batch;
    ChooseStrategy *choose;
    void *user;
    uint32_t owner;
} Patcher;

static PatchedStage *add_stage(Patcher *patcher, Stage stage) {
    Batch *batch = patcher->batch;
    PatchedStage *added = &batch->stages[batch->stage_count++];
    *added = (PatchedStage){.owner = patcher->owner, .stage = stage};
    if (stage.shader)
        added->variant =
            acquire_variant(batch->device->instance, &stage, patcher->choose(patcher->user, &stage));
    return added;
}

static void patch_shader_object(Patcher *patcher, VkShaderCreateInfoEXT *info) {
    Shader *shader = acquire_shader(patcher->batch->device->instance, info->pCode, info->codeSize);
    const Variant *variant =
        add_stage(patcher, (Stage){shader, info->stage, info->pName, info->pSpecializationInfo})->variant;
    if (!variant) return;
    info->pCode = variant->code.words;
    info->codeSize = size_of_code(variant->code);
    patcher->batch->is_changed = true;
}

static Shader *acquire_stage_shader(Device *device, const VkPipelineShaderStageCreateInfo *info) {
    if (info->module) return acquire_module_shader(device, info->module);
    const VkShaderModuleCreateInfo *chained = find_chained(info, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    return chained ? acquire_shader(device->instance, chained->pCode, chained->codeSize) : NULL;
}

/* A stage's module takes precedence over code in its chain, so the chain stays as it is, whatever it holds.
 * So do the constants: the driver ignores those that have been frozen. */
static void patch_stage(Patcher *patcher, VkPipelineShaderStageCreateInfo *info) {
    Device *device = patcher->batch->device;
    Shader *shader = acquire_stage_shader(device, info);
    PatchedStage *patched =
        add_stage(patcher, (Stage){shader, info->stage, info->pName, info->pSpecializationInfo});
    if (!shader) patched->chain = translate_identifier(device, info);
    patcher->batch->is_changed |= patched->chain != NULL;
    if (!patched->variant) return;
    VkShaderModuleCreateInfo code = module_create_info(patched->variant->code);
    VkShaderModule module = VK_NULL_HANDLE;
    VkResult result = device->next.CreateShaderModule(device->handle, &code, NULL, &module);
    if (result == VK_SUCCESS) {
        info->module = patched->module = module;
        remember_identifier(device, &patched->stage, patched->variant->code);
        patcher->batch->is_changed = true;
        return;
    }
    log_problem(&device->instance->log,
                HASH_FORMAT ": goes through as it is: the driver refuses the new module (VkResult %d)",
                shader->hash, result);
    release_variant(patched->variant);
    patched->variant = NULL;
}

static void patch_stages(Patcher *patcher, const VkPipelineShaderStageCreateInfo **stages, uint32_t count) {
    VkPipelineShaderStageCreateInfo *copies = &patcher->batch->stage_infos[patcher->batch->stage_count];
    *stages = memcpy(copies, *stages, count * sizeof *copies);
    for (uint32_t i = 0; i < count; i++) patch_stage(patcher, &copies[i]);
}

static void patch_info(Patcher *patcher, void *info) {
    uint32_t count = count_stages(info);
    if (!count) return;
    switch (structure_type(info)) {
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO:
        patch_stages(patcher, &((VkGraphicsPipelineCreateInfo *)info)->pStages, count);
        break;
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR:
        patch_stages(patcher, &((VkRayTracingPipelineCreateInfoKHR *)info)->pStages, count);
        break;
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_NV:
        patch_stages(patcher, &((VkRayTracingPipelineCreateInfoNV *)info)->pStages, count);
        break;
    case VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT: patch_shader_object(patcher, info); break;
    default: patch_stage(patcher, &((VkComputePipelineCreateInfo *)info)->stage);
    }
}

Batch *patch_create_infos(Device *device, const void *infos, uint32_t count, ChooseStrategy *choose,
                          void *user) {
    size_t size = create_info_size(infos), capacity = 1;
    for (uint32_t i = 0; i < count; i++) capacity += count_stages((const char *)infos + i * size);
    Batch *batch = malloc(sizeof *batch);
    if (!batch) return NULL;
    *batch = (Batch){device, calloc(count, size), .stages = calloc(capacity, sizeof *batch->stages),
                     .stage_infos = calloc(capacity, sizeof *batch->stage_infos)};
    if (!batch->infos || !batch->stages || !batch->stage_infos) {
        free_batch(batch);
        return NULL;
    }
    memcpy(batch->infos, infos, count * size);
    for (Patcher patcher = {batch, choose, user, 0}; patcher.owner < count; patcher.owner++)
        patch_info(&patcher, (char *)batch->infos + patcher.owner * size);
    return batch;
}

void free_batch(Batch *batch) {
    if (!batch) return;
    const Device *device = batch->device;
    for (uint32_t i = 0; i < batch->stage_count; i++) {
        PatchedStage *patched = &batch->stages[i];
        if (patched->module) device->next.DestroyShaderModule(device->handle, patched->module, NULL);
        release_variant(patched->variant);
        release_shader(patched->stage.shader);
        free(patched->chain);
    }
    free(batch->infos);
    free(batch->stages);
    free(batch->stage_infos);
    free(batch);
}
