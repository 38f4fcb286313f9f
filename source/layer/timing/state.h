/* What the files of this folder share. Where a comment says "locked", the caller holds the Timing's lock. */
#ifndef HONE_LAYER_TIMING_STATE_H
#define HONE_LAYER_TIMING_STATE_H

#include "layer/timing/timing.h"
#include "tool/common/race_protocol.h"

#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define TIMING_CALLS(X) \
    X(AllocateMemory) X(BindBufferMemory) X(CmdPipelineBarrier) X(CmdResetQueryPool) X(CmdWriteTimestamp) \
    X(CreateBuffer) X(CreateFence) X(CreateQueryPool) X(DestroyBuffer) X(DestroyFence) X(DestroyQueryPool) \
    X(EndCommandBuffer) X(FreeMemory) X(GetBufferMemoryRequirements) X(GetQueryPoolResults) X(MapMemory)

/* The functions that are intercepted, by the file that does so. Each hook is named like timed_CmdDraw. */
#define PIPELINE_HOOKS(X) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(DestroyPipeline) X(CreateRenderPass) \
    X(CreateRenderPass2) X(CreateRenderPass2KHR)

#define RECORDING_HOOKS(X) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) X(FreeCommandBuffers) \
    X(BeginCommandBuffer) X(CmdExecuteCommands)

#define STATE_HOOKS(X) \
    X(CmdBindPipeline) X(CmdBindShadersEXT) X(CmdBindPipelineShaderGroupNV) X(CmdPushConstants) \
    X(CmdPushConstants2) X(CmdPushConstants2KHR) X(CmdBeginTransformFeedbackEXT) \
    X(CmdEndTransformFeedbackEXT) X(CmdBeginRenderPass) X(CmdBeginRenderPass2) X(CmdBeginRenderPass2KHR) \
    X(CmdBeginRendering) X(CmdBeginRenderingKHR)

#define WORK_HOOKS(X) \
    X(CmdDispatch) X(CmdDispatchIndirect) X(CmdDispatchBase) X(CmdDispatchBaseKHR) X(CmdDraw) \
    X(CmdDrawIndirect) X(CmdDrawIndirectCount) X(CmdDrawIndirectCountKHR) X(CmdDrawIndexed) \
    X(CmdDrawIndexedIndirect) X(CmdDrawIndexedIndirectCount) X(CmdDrawIndexedIndirectCountKHR) \
    X(CmdDrawMultiEXT) X(CmdDrawMultiIndexedEXT) X(CmdDrawMeshTasksEXT) X(CmdDrawMeshTasksIndirectEXT) \
    X(CmdDrawMeshTasksIndirectCountEXT) X(CmdTraceRaysKHR) X(CmdTraceRaysIndirectKHR)

#define QUEUE_HOOKS(X) \
    X(QueueSubmit) X(QueueSubmit2) X(QueueSubmit2KHR) X(QueueWaitIdle) X(DeviceWaitIdle) X(WaitForFences) \
    X(GetFenceStatus) X(WaitSemaphores) X(WaitSemaphoresKHR)
/* clang-format on */

#define TIMING_HOOKS(X) PIPELINE_HOOKS(X) RECORDING_HOOKS(X) STATE_HOOKS(X) WORK_HOOKS(X) QUEUE_HOOKS(X)

/* The body of a function that finds one of its file's hooks. The conditional checks the hook's type. */
#define MATCH_TIMING_HOOK(name)                                                                              \
    if (strcmp(wanted, "vk" #name) == 0)                                                                     \
        return (PFN_vkVoidFunction)(true ? timed_##name : (PFN_vk##name)NULL);

PFN_vkVoidFunction find_pipeline_hook(const char *wanted);
PFN_vkVoidFunction find_recording_hook(const char *wanted);
PFN_vkVoidFunction find_command_hook(const char *wanted);
PFN_vkVoidFunction find_queue_hook(const char *wanted);

typedef struct Account Account;
typedef struct Block Block;
typedef struct Race Race;
typedef struct Submission Submission;

typedef struct QueueFamily {
    uint64_t tick_mask; /* 0 if it has no timestamps */
    VkCommandPool pool; /* for the blocks' resets */
    Block *free_blocks;
} QueueFamily;

typedef struct Timing {
    Device *device;
    struct {
        TIMING_CALLS(DECLARE_NEXT)
        TIMING_HOOKS(DECLARE_NEXT)
    } next;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    Map pipelines, layouts, pools, command_buffers; /* by their handles */
    char *destination;                              /* of the report, or null */
    Race *race;                                     /* null unless the tuner runs the program */
    struct Timing *later;                           /* among those of the process */

    Lock lock; /* for all that follows, and for what that points to */
    Map accounts_by_name;
    Account *accounts;
    uint32_t account_count, block_count;
    uint32_t most_views; /* of any render pass */
    Submission *submissions;
    uint32_t held_back_count; /* of those, and of the ones on their way down */
    uint32_t family_count;
    QueueFamily families[];
} Timing;

static inline Timing *timing_of(const void *dispatchable) { return device_of(dispatchable)->timing; }

/* From malloc. Null for null, or if there is no memory. */
static inline char *copy_string(const char *string) {
    char *copy = string ? malloc(strlen(string) + 1) : NULL;
    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

static inline uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value ^ value >> 32) * 0xd6e8feb86659fd93u + 1;
    return hash ^ hash >> 32;
}

#endif
