#include "layer/timing/pipelines.h"

#include "layer/support/chain.h"
#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>

static uint32_t with_view_mask(uint32_t views, uint32_t mask) {
    uint32_t count = 0;
    for (; mask; mask &= mask - 1) count++;
    return count > views ? count : views;
}

static Strategy leave_untouched(void *user, const Stage *stage) {
    (void)user;
    (void)stage;
    return (Strategy){.flags = NULL};
}

static VkPipelineLayout layout_of(const void *info) {
    switch (structure_type(info)) {
    case VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO:
        return ((const VkComputePipelineCreateInfo *)info)->layout;
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO:
        return ((const VkGraphicsPipelineCreateInfo *)info)->layout;
    default: return VK_NULL_HANDLE; /* it is never raced, so its push constants do not matter */
    }
}

static const VkPipelineLibraryCreateInfoKHR *libraries_of(const void *info) {
    if (structure_type(info) == VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR)
        return ((const VkRayTracingPipelineCreateInfoKHR *)info)->pLibraryInfo;
    return find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
}

static void add_library(TimedPipeline *pipeline, Subjects *subjects, const TimedPipeline *library) {
    if (library->views > pipeline->views) pipeline->views = library->views;
    for (uint32_t i = 0; i < library->account->subjects.count; i++)
        add_subject(subjects, copy_string(library->account->subjects.names[i]));
}

/* False if a library is unknown, and with it the number of views. */
static bool describe(Timing *timing, TimedPipeline *pipeline, const void *info) {
    const PushRange *range = map_find(&timing->layouts, HANDLE_KEY(layout_of(info)));
    if (range) pipeline->push_range = *range;
    if (structure_type(info) == VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO) {
        const VkPipelineRenderingCreateInfo *rendering =
            find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
        take_lock(&timing->lock);
        pipeline->views = with_view_mask(timing->most_views, rendering ? rendering->viewMask : 1);
        drop_lock(&timing->lock);
    }

    Subjects subjects = {0};
    const VkPipelineLibraryCreateInfoKHR *libraries = libraries_of(info);
    bool is_known = true;
    for (uint32_t i = 0; libraries && i < libraries->libraryCount; i++) {
        const TimedPipeline *library = map_find(&timing->pipelines, HANDLE_KEY(libraries->pLibraries[i]));
        if (library) add_library(pipeline, &subjects, library);
        is_known &= library != NULL;
    }
    Batch *batch = patch_create_infos(timing->device, info, 1, leave_untouched, NULL);
    for (uint32_t i = 0; batch && i < batch->stage_count; i++)
        if (batch->stages[i].stage.shader) add_subject(&subjects, name_subject(&batch->stages[i].stage));
    free_batch(batch);
    pipeline->account = open_account(timing, subjects);
    return pipeline->account && is_known;
}

void free_timed_pipeline(Timing *timing, TimedPipeline *pipeline) {
    if (!pipeline) return;
    destroy_entrants(timing, pipeline);
    destroy_map(&pipeline->rounds, free);
    free(pipeline);
}

static TimedPipeline *new_timed_pipeline(Timing *timing, const void *info) {
    TimedPipeline *pipeline = malloc(sizeof *pipeline);
    if (!pipeline) return NULL;
    *pipeline = (TimedPipeline){.views = 1, .entrant_count = 1};
    init_map(&pipeline->rounds);
    if (!describe(timing, pipeline, info)) {
        free_timed_pipeline(timing, pipeline);
        return NULL;
    }
    if (timing->race) enter_race(timing, pipeline, info);
    return pipeline;
}

/* In a race the program's own pipeline is untouched. It is made last: a driver's cache would flatter the
 * entrant that came after it, and its creation feedback is the one that is to stay. */
VkResult create_timed(const Creation *creation, VkResult (*create)(const Creation *creation)) {
    Timing *timing = creation->device->timing;
    if (timing->race) create = create_below;
    bool is_timed = structure_type(creation->infos) != VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT;
    TimedPipeline **pipelines = is_timed ? calloc(creation->count, sizeof(TimedPipeline *)) : NULL;
    if (!pipelines) return create(creation);
    for (uint32_t i = 0; i < creation->count; i++)
        pipelines[i] =
            new_timed_pipeline(timing, (const char *)creation->infos + i * create_info_size(creation->infos));

    double start = seconds_now();
    VkResult result = create(creation);
    double seconds = (seconds_now() - start) / creation->count;

    /* A deferred operation writes the handles later. */
    const VkPipeline *handles = result == VK_OPERATION_DEFERRED_KHR ? NULL : creation->handles;
    for (uint32_t i = 0; i < creation->count; i++) {
        if (!pipelines[i] || !handles || !handles[i] ||
            !map_insert(&timing->pipelines, HANDLE_KEY(handles[i]), pipelines[i])) {
            free_timed_pipeline(timing, pipelines[i]);
            continue;
        }
        take_lock(&timing->lock);
        pipelines[i]->account->creation.count++;
        pipelines[i]->account->creation.seconds += seconds;
        drop_lock(&timing->lock);
    }
    free(pipelines);
    return result;
}

static void VKAPI_CALL timed_DestroyPipeline(VkDevice device, VkPipeline handle,
                                             const VkAllocationCallbacks *allocator) {
    Timing *timing = timing_of(device);
    free_timed_pipeline(timing, map_remove(&timing->pipelines, HANDLE_KEY(handle)));
    timing->next.DestroyPipeline(device, handle, allocator);
}

/* ---- Layouts: which push constants a pipeline can read ---- */

static VkResult VKAPI_CALL timed_CreatePipelineLayout(VkDevice device, const VkPipelineLayoutCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkPipelineLayout *handle) {
    Timing *timing = timing_of(device);
    VkResult result = timing->next.CreatePipelineLayout(device, info, allocator, handle);
    PushRange *range = result == VK_SUCCESS && info->pushConstantRangeCount ? malloc(sizeof *range) : NULL;
    if (!range) return result;
    *range = (PushRange){UINT32_MAX, 0};
    for (uint32_t i = 0; i < info->pushConstantRangeCount; i++) {
        VkPushConstantRange given = info->pPushConstantRanges[i];
        if (given.offset / 4 < range->start) range->start = given.offset / 4;
        if ((given.offset + given.size) / 4 > range->end) range->end = (given.offset + given.size) / 4;
    }
    if (!map_insert(&timing->layouts, HANDLE_KEY(*handle), range)) free(range);
    return result;
}

static void VKAPI_CALL timed_DestroyPipelineLayout(VkDevice device, VkPipelineLayout handle,
                                                   const VkAllocationCallbacks *allocator) {
    Timing *timing = timing_of(device);
    free(map_remove(&timing->layouts, HANDLE_KEY(handle)));
    timing->next.DestroyPipelineLayout(device, handle, allocator);
}

/* ---- Render passes: under multiview, a timestamp takes a query for each view ---- */

static void note_view_mask(Timing *timing, uint32_t mask) {
    take_lock(&timing->lock);
    timing->most_views = with_view_mask(timing->most_views, mask);
    drop_lock(&timing->lock);
}

static VkResult VKAPI_CALL timed_CreateRenderPass(VkDevice device, const VkRenderPassCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkRenderPass *pass) {
    Timing *timing = timing_of(device);
    const VkRenderPassMultiviewCreateInfo *views =
        find_chained(info, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
    for (uint32_t i = 0; views && i < views->subpassCount; i++) note_view_mask(timing, views->pViewMasks[i]);
    return timing->next.CreateRenderPass(device, info, allocator, pass);
}

#define CREATE_RENDER_PASS_2(name)                                                                           \
    static VkResult VKAPI_CALL timed_##name(VkDevice device, const VkRenderPassCreateInfo2 *info,            \
                                            const VkAllocationCallbacks *allocator, VkRenderPass *pass) {    \
        Timing *timing = timing_of(device);                                                                  \
        for (uint32_t i = 0; i < info->subpassCount; i++)                                                    \
            note_view_mask(timing, info->pSubpasses[i].viewMask);                                            \
        return timing->next.name(device, info, allocator, pass);                                             \
    }

CREATE_RENDER_PASS_2(CreateRenderPass2)
CREATE_RENDER_PASS_2(CreateRenderPass2KHR)

PFN_vkVoidFunction find_pipeline_hook(const char *wanted) {
    PIPELINE_HOOKS(MATCH_TIMING_HOOK)
    return NULL;
}
