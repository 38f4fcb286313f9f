/* The lives of command pools, command buffers and recordings. A reset needs no hook: a command buffer cannot
 * be submitted again until it has been begun. */
#include "layer/timing/recording.h"

#include <stdlib.h>
#include <string.h>

typedef struct CommandPool {
    QueueFamily *family;
    CommandBuffer *buffers;
} CommandPool;

void release_recording(Recording *recording) {
    if (!recording || --recording->holders) return;
    for (uint32_t i = 0; i < recording->secondary_count; i++) release_recording(recording->secondaries[i]);
    for (Block *block = recording->blocks, *next; block; block = next) {
        next = block->next;
        give_back_block(block);
    }
    free(recording->secondaries);
    free(recording->measurements);
    free(recording);
}

CommandBuffer *find_command_buffer(Timing *timing, VkCommandBuffer handle) {
    CommandBuffer *buffer = map_find(&timing->command_buffers, (uintptr_t)handle);
    return buffer && buffer->recording ? buffer : NULL;
}

bool reserve_queries(CommandBuffer *buffer, uint32_t count, bool is_in_render_pass) {
    Timing *timing = buffer->timing;
    Recording *recording = buffer->recording;
    if (recording->blocks && recording->blocks->used + count <= BLOCK_QUERIES) return true;
    if (count > BLOCK_QUERIES || (is_simultaneous(recording) && is_in_render_pass)) return false;
    take_lock(&timing->lock);
    Block *block = take_block(timing, buffer->family);
    drop_lock(&timing->lock);
    if (!block) return false;
    block->next = recording->blocks;
    recording->blocks = block;
    if (is_simultaneous(recording))
        timing->next.CmdResetQueryPool(buffer->handle, block->queries, 0, BLOCK_QUERIES);
    return true;
}

Measurement *add_measurement(CommandBuffer *buffer, TimedPipeline *pipeline, uint32_t slot_count,
                             bool is_in_render_pass) {
    Recording *recording = buffer->recording;
    uint32_t queries = 2 * pipeline->views * slot_count;
    if (!reserve_queries(buffer, queries, is_in_render_pass)) return NULL;
    if (recording->count == recording->capacity) {
        uint32_t capacity = 2 * recording->capacity + 16;
        Measurement *grown = realloc(recording->measurements, capacity * sizeof *grown);
        if (!grown) return NULL;
        recording->measurements = grown;
        recording->capacity = capacity;
    }
    Block *block = recording->blocks;
    Measurement *added = &recording->measurements[recording->count++];
    *added = (Measurement){pipeline,
                           pipeline->account,
                           .block = block,
                           .first_query = block->used,
                           .views = pipeline->views,
                           .slot_count = slot_count};
    block->used += queries;
    return added;
}

/* ---- Command buffers ---- */

static void end_recording(CommandBuffer *buffer) {
    take_lock(&buffer->timing->lock);
    release_recording(buffer->recording);
    drop_lock(&buffer->timing->lock);
    buffer->recording = NULL;
}

static void forget_command_buffer(Timing *timing, VkCommandBuffer handle) {
    CommandBuffer *buffer = map_remove(&timing->command_buffers, (uintptr_t)handle);
    if (!buffer) return;
    end_recording(buffer);
    *buffer->link = buffer->next;
    if (buffer->next) buffer->next->link = buffer->link;
    free(buffer);
}

static bool add_command_buffer(Timing *timing, CommandPool *pool, VkCommandBuffer handle) {
    uint32_t push_words = timing->properties.limits.maxPushConstantsSize / 4;
    CommandBuffer *buffer = malloc(sizeof *buffer + sizeof(uint32_t[2]) * push_words);
    if (!buffer || !map_insert(&timing->command_buffers, (uintptr_t)handle, buffer)) {
        free(buffer);
        return false;
    }
    *buffer = (CommandBuffer){pool->buffers, &pool->buffers, handle,
                              timing,        pool->family,   .push_words = push_words};
    if (buffer->next) buffer->next->link = &buffer->next;
    pool->buffers = buffer;
    return true;
}

static void VKAPI_CALL timed_FreeCommandBuffers(VkDevice device, VkCommandPool pool, uint32_t count,
                                                const VkCommandBuffer *handles) {
    Timing *timing = timing_of(device);
    for (uint32_t i = 0; i < count; i++) forget_command_buffer(timing, handles[i]);
    timing->next.FreeCommandBuffers(device, pool, count, handles);
}

/* One that went unseen could execute a timed secondary, whose queries and arguments nobody would prepare. */
static VkResult VKAPI_CALL timed_AllocateCommandBuffers(VkDevice device,
                                                        const VkCommandBufferAllocateInfo *info,
                                                        VkCommandBuffer *handles) {
    Timing *timing = timing_of(device);
    VkResult result = timing->next.AllocateCommandBuffers(device, info, handles);
    CommandPool *pool = map_find(&timing->pools, HANDLE_KEY(info->commandPool));
    for (uint32_t i = 0; result == VK_SUCCESS && pool && i < info->commandBufferCount; i++) {
        if (add_command_buffer(timing, pool, handles[i])) continue;
        timed_FreeCommandBuffers(device, info->commandPool, info->commandBufferCount, handles);
        memset((void *)handles, 0, info->commandBufferCount * sizeof(VkCommandBuffer));
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    return result;
}

static VkResult VKAPI_CALL timed_BeginCommandBuffer(VkCommandBuffer handle,
                                                    const VkCommandBufferBeginInfo *info) {
    Timing *timing = timing_of(handle);
    CommandBuffer *buffer = map_find(&timing->command_buffers, (uintptr_t)handle);
    if (buffer) {
        end_recording(buffer);
        buffer->recording = malloc(sizeof *buffer->recording);
        if (!buffer->recording) return VK_ERROR_OUT_OF_HOST_MEMORY;
        *buffer->recording = (Recording){.holders = 1, .usage = info->flags};
        buffer->is_capturing = false;
        memset(buffer->bound, 0, sizeof buffer->bound);
        memset(buffer->push_constants, 0, sizeof(uint32_t[2]) * buffer->push_words);
    }
    return timing->next.BeginCommandBuffer(handle, info);
}

static void hold_secondary(Recording *recording, Recording *secondary) {
    secondary->holders++;
    recording->secondaries[recording->secondary_count++] = secondary;
}

/* Locked. */
static bool add_secondary(Recording *recording, Recording *secondary) {
    size_t count = (size_t)recording->secondary_count + secondary->secondary_count + 1;
    Recording **grown = realloc(recording->secondaries, count * sizeof(Recording *));
    if (!grown) return false;
    recording->secondaries = grown;
    hold_secondary(recording, secondary);
    for (uint32_t i = 0; i < secondary->secondary_count; i++)
        hold_secondary(recording, secondary->secondaries[i]);
    recording->is_incomplete |= secondary->is_incomplete;
    return true;
}

static void VKAPI_CALL timed_CmdExecuteCommands(VkCommandBuffer handle, uint32_t count,
                                                const VkCommandBuffer *handles) {
    Timing *timing = timing_of(handle);
    CommandBuffer *buffer = find_command_buffer(timing, handle);
    take_lock(&timing->lock);
    for (uint32_t i = 0; buffer && i < count; i++) {
        const CommandBuffer *secondary = find_command_buffer(timing, handles[i]);
        if (secondary && !add_secondary(buffer->recording, secondary->recording))
            buffer->recording->is_incomplete = true;
    }
    drop_lock(&timing->lock);
    if (buffer) memset(buffer->bound, 0, sizeof buffer->bound);
    timing->next.CmdExecuteCommands(handle, count, handles);
}

/* ---- Pools ---- */

/* Protected work may not be queried. */
static VkResult VKAPI_CALL timed_CreateCommandPool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkCommandPool *handle) {
    Timing *timing = timing_of(device);
    VkResult result = timing->next.CreateCommandPool(device, info, allocator, handle);
    if (result != VK_SUCCESS || info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT) return result;
    QueueFamily *family = &timing->families[info->queueFamilyIndex];
    if (!family->tick_mask) return result;
    CommandPool *pool = malloc(sizeof *pool);
    if (pool) *pool = (CommandPool){.family = family};
    if (pool && map_insert(&timing->pools, HANDLE_KEY(*handle), pool)) return result;
    free(pool);
    timing->next.DestroyCommandPool(device, *handle, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

static void free_pool(void *value) {
    CommandPool *pool = value;
    for (CommandBuffer *buffer = pool ? pool->buffers : NULL, *next; buffer; buffer = next) {
        next = buffer->next;
        forget_command_buffer(buffer->timing, buffer->handle);
    }
    free(pool);
}

static void VKAPI_CALL timed_DestroyCommandPool(VkDevice device, VkCommandPool handle,
                                                const VkAllocationCallbacks *allocator) {
    Timing *timing = timing_of(device);
    free_pool(map_remove(&timing->pools, HANDLE_KEY(handle)));
    timing->next.DestroyCommandPool(device, handle, allocator);
}

void forget_command_pools(Timing *timing) {
    destroy_map(&timing->pools, free_pool);
    destroy_map(&timing->command_buffers, NULL);
}

PFN_vkVoidFunction find_recording_hook(const char *wanted) {
    RECORDING_HOOKS(MATCH_TIMING_HOOK)
    return NULL;
}
