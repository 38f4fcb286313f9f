/* The hooks of commands: those that do a pipeline's work, and those that set what it depends on. */
#include "layer/timing/recording.h"

#include <string.h>

static const VkPipelineBindPoint BIND_POINTS[] = {[BIND_GRAPHICS] = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                                  [BIND_COMPUTE] = VK_PIPELINE_BIND_POINT_COMPUTE,
                                                  [BIND_RAYS] = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR};

/* ---- Measuring ---- */

typedef enum IndirectForm { NO_INDIRECT_FORM, AS_DISPATCH, AS_DRAW, AS_INDEXED_DRAW } IndirectForm;

/* One command of the program's, on its way down. */
typedef struct Command {
    Timing *timing;
    BindPoint point;
    CommandBuffer *buffer;
    Measurement *measurement; /* null if it is not timed */
    bool is_raced;
} Command;

/* The size of the command, and the push constants that its pipeline can read. */
static uint64_t hash_work(const Command *command, const TimedPipeline *pipeline, uint64_t hash) {
    const CommandBuffer *buffer = command->buffer;
    const uint32_t *words =
        buffer->push_constants + (command->point == BIND_COMPUTE ? buffer->push_words : 0);
    for (uint32_t i = pipeline->push_range.start; i < pipeline->push_range.end && i < buffer->push_words; i++)
        hash = mix(hash, words[i]);
    return hash;
}

static uint64_t hash_values(const uint64_t *values, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) hash = mix(hash, values[i]);
    return hash;
}

#define SIZE(...) hash_values((uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static void write_timestamp(const Command *command, uint32_t query) {
    command->timing->next.CmdWriteTimestamp(command->buffer->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                            command->measurement->block->queries, query);
}

static void bind(const Command *command, VkPipeline pipeline) {
    if (command->is_raced)
        command->timing->next.CmdBindPipeline(command->buffer->handle, BIND_POINTS[command->point], pipeline);
}

/* Without the barrier, the work would start while earlier work holds the timestamp back. A render pass allows
 * no such barrier. */
static void open_slot(const Command *command, uint32_t slot, uint32_t entrant) {
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    bind(command, command->measurement->pipeline->entrants[entrant].handle);
    if (command->point != BIND_GRAPHICS)
        command->timing->next.CmdPipelineBarrier(command->buffer->handle, all, all, 0, 0, NULL, 0, NULL, 0,
                                                 NULL);
    write_timestamp(command, query_of(command->measurement, slot));
}

static void close_slot(const Command *command, uint32_t slot) {
    write_timestamp(command, query_of(command->measurement, slot) + command->measurement->views);
}

static void record_all_entrants(const Command *command, IndirectForm form) {
    const Timing *timing = command->timing;
    const Measurement *measurement = command->measurement;
    VkCommandBuffer handle = command->buffer->handle;
    VkBuffer arguments = measurement->block->buffer;
    for (uint32_t slot = 0, count = measurement->slot_count; slot < count; slot++) {
        VkDeviceSize offset = query_of(measurement, slot) / 2 * sizeof(Arguments);
        open_slot(command, slot, (slot + count - measurement->rotation) % count);
        if (form == AS_DISPATCH) timing->next.CmdDispatchIndirect(handle, arguments, offset);
        if (form == AS_DRAW) timing->next.CmdDrawIndirect(handle, arguments, offset, 1, 0);
        if (form == AS_INDEXED_DRAW) timing->next.CmdDrawIndexedIndirect(handle, arguments, offset, 1, 0);
        close_slot(command, slot);
    }
}

/* The program's own pipeline is bound again afterwards, for the commands that have no hook. */
static void end_command(const Command *command) {
    if (!command->measurement) return;
    if (command->measurement->slot_count == 1) close_slot(command, 0);
    bind(command, command->buffer->bound[command->point].handle);
}

/* False if indirect commands have been recorded in its place. Otherwise it is to be passed down. */
static bool begin_command(Command *command, VkCommandBuffer handle, uint64_t size, IndirectForm form,
                          Arguments arguments) {
    Timing *timing = command->timing = timing_of(handle);
    CommandBuffer *buffer = command->buffer = find_command_buffer(timing, handle);
    TimedPipeline *pipeline = buffer ? buffer->bound[command->point].pipeline : NULL;
    if (!pipeline) return true;
    command->is_raced = pipeline->entrant_count > 1;
    if (command->is_raced && buffer->is_capturing) return true;
    bool has_all_entrants = command->is_raced && form != NO_INDIRECT_FORM &&
                            !(buffer->recording->usage & VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    Measurement *measurement = command->measurement = add_measurement(
        buffer, pipeline, has_all_entrants ? pipeline->entrant_count : 1, command->point == BIND_GRAPHICS);
    if (!measurement) return true;
    measurement->work = hash_work(command, pipeline, size);
    measurement->has_fixed_turn = command->is_raced && !has_all_entrants;
    if (has_all_entrants) {
        measurement->arguments = arguments;
        measurement->rotation =
            (uint32_t)(mix(timing->race->seed, (uintptr_t)measurement) % pipeline->entrant_count);
        record_all_entrants(command, form);
        return false;
    }
    if (measurement->has_fixed_turn) {
        take_lock(&timing->lock);
        measurement->turn = take_turn(timing, pipeline, measurement->work);
        drop_lock(&timing->lock);
    }
    open_slot(command, 0, measurement->turn.entrant);
    return true;
}

/* The body of a hook. The arguments that follow the handle come last. */
#define MEASURE_OR_REPLACE(name, bind_point, size, form, arguments, ...)                                     \
    Command command = {.point = (bind_point)};                                                               \
    if (begin_command(&command, handle, size, form, arguments))                                              \
        command.timing->next.name(handle, __VA_ARGS__);                                                      \
    end_command(&command)

#define MEASURE(name, bind_point, size, ...)                                                                 \
    MEASURE_OR_REPLACE(name, bind_point, size, NO_INDIRECT_FORM, (Arguments){0}, __VA_ARGS__)

/* ---- Work ---- */

static void VKAPI_CALL timed_CmdDispatch(VkCommandBuffer handle, uint32_t x, uint32_t y, uint32_t z) {
    Arguments arguments = {{x, y, z}};
    MEASURE_OR_REPLACE(CmdDispatch, BIND_COMPUTE, SIZE(x, y, z), AS_DISPATCH, arguments, x, y, z);
}

/* An indirect draw needs a feature to start at another instance than the first. */
static void VKAPI_CALL timed_CmdDraw(VkCommandBuffer handle, uint32_t count, uint32_t instances,
                                     uint32_t first, uint32_t first_instance) {
    Arguments arguments = {{count, instances, first}};
    MEASURE_OR_REPLACE(CmdDraw, BIND_GRAPHICS, SIZE(count, instances, first, first_instance),
                       first_instance ? NO_INDIRECT_FORM : AS_DRAW, arguments, count, instances, first,
                       first_instance);
}

static void VKAPI_CALL timed_CmdDrawIndexed(VkCommandBuffer handle, uint32_t count, uint32_t instances,
                                            uint32_t first, int32_t offset, uint32_t first_instance) {
    Arguments arguments = {{count, instances, first, (uint32_t)offset}};
    MEASURE_OR_REPLACE(CmdDrawIndexed, BIND_GRAPHICS,
                       SIZE(count, instances, first, (uint32_t)offset, first_instance),
                       first_instance ? NO_INDIRECT_FORM : AS_INDEXED_DRAW, arguments, count, instances,
                       first, offset, first_instance);
}

#define DISPATCH_BASE(name)                                                                                  \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, uint32_t base_x, uint32_t base_y,            \
                                        uint32_t base_z, uint32_t x, uint32_t y, uint32_t z) {               \
        MEASURE(name, BIND_COMPUTE, SIZE(base_x, base_y, base_z, x, y, z), base_x, base_y, base_z, x, y, z); \
    }

DISPATCH_BASE(CmdDispatchBase)
DISPATCH_BASE(CmdDispatchBaseKHR)

/* The size of an indirect command is not known here, so its place stands for it. */
static void VKAPI_CALL timed_CmdDispatchIndirect(VkCommandBuffer handle, VkBuffer buffer,
                                                 VkDeviceSize offset) {
    MEASURE(CmdDispatchIndirect, BIND_COMPUTE, SIZE(HANDLE_KEY(buffer), offset), buffer, offset);
}

#define DRAW_INDIRECT(name)                                                                                  \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, VkBuffer buffer, VkDeviceSize offset,        \
                                        uint32_t count, uint32_t stride) {                                   \
        MEASURE(name, BIND_GRAPHICS, SIZE(HANDLE_KEY(buffer), offset, count), buffer, offset, count,         \
                stride);                                                                                     \
    }

DRAW_INDIRECT(CmdDrawIndirect)
DRAW_INDIRECT(CmdDrawIndexedIndirect)
DRAW_INDIRECT(CmdDrawMeshTasksIndirectEXT)

#define DRAW_INDIRECT_COUNT(name)                                                                            \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, VkBuffer buffer, VkDeviceSize offset,        \
                                        VkBuffer counts, VkDeviceSize place, uint32_t most,                  \
                                        uint32_t stride) {                                                   \
        MEASURE(name, BIND_GRAPHICS, SIZE(HANDLE_KEY(buffer), offset, HANDLE_KEY(counts), place, most),      \
                buffer, offset, counts, place, most, stride);                                                \
    }

DRAW_INDIRECT_COUNT(CmdDrawIndirectCount)
DRAW_INDIRECT_COUNT(CmdDrawIndirectCountKHR)
DRAW_INDIRECT_COUNT(CmdDrawIndexedIndirectCount)
DRAW_INDIRECT_COUNT(CmdDrawIndexedIndirectCountKHR)
DRAW_INDIRECT_COUNT(CmdDrawMeshTasksIndirectCountEXT)

static void VKAPI_CALL timed_CmdDrawMeshTasksEXT(VkCommandBuffer handle, uint32_t x, uint32_t y, uint32_t z) {
    MEASURE(CmdDrawMeshTasksEXT, BIND_GRAPHICS, SIZE(x, y, z), x, y, z);
}

/* Both kinds of draw start with their first element and their count. */
static uint64_t hash_draws(const void *draws, uint32_t count, uint32_t stride, uint32_t instances) {
    uint64_t hash = instances;
    for (size_t i = 0; i < count; i++) {
        VkMultiDrawInfoEXT draw;
        memcpy(&draw, (const char *)draws + i * stride, sizeof draw);
        hash = mix(mix(hash, draw.firstVertex), draw.vertexCount);
    }
    return hash;
}

static void VKAPI_CALL timed_CmdDrawMultiEXT(VkCommandBuffer handle, uint32_t count,
                                             const VkMultiDrawInfoEXT *draws, uint32_t instances,
                                             uint32_t first_instance, uint32_t stride) {
    MEASURE(CmdDrawMultiEXT, BIND_GRAPHICS, hash_draws(draws, count, stride, instances), count, draws,
            instances, first_instance, stride);
}

static void VKAPI_CALL timed_CmdDrawMultiIndexedEXT(VkCommandBuffer handle, uint32_t count,
                                                    const VkMultiDrawIndexedInfoEXT *draws,
                                                    uint32_t instances, uint32_t first_instance,
                                                    uint32_t stride, const int32_t *offset) {
    MEASURE(CmdDrawMultiIndexedEXT, BIND_GRAPHICS, hash_draws(draws, count, stride, instances), count, draws,
            instances, first_instance, stride, offset);
}

typedef const VkStridedDeviceAddressRegionKHR *Table;

static void VKAPI_CALL timed_CmdTraceRaysKHR(VkCommandBuffer handle, Table generation, Table miss, Table hit,
                                             Table callable, uint32_t x, uint32_t y, uint32_t z) {
    MEASURE(CmdTraceRaysKHR, BIND_RAYS, SIZE(x, y, z), generation, miss, hit, callable, x, y, z);
}

static void VKAPI_CALL timed_CmdTraceRaysIndirectKHR(VkCommandBuffer handle, Table generation, Table miss,
                                                     Table hit, Table callable, VkDeviceAddress address) {
    MEASURE(CmdTraceRaysIndirectKHR, BIND_RAYS, address, generation, miss, hit, callable, address);
}

/* ---- What is bound ---- */

static void note_bound(Timing *timing, VkCommandBuffer handle, VkPipelineBindPoint point,
                       VkPipeline pipeline) {
    CommandBuffer *buffer = find_command_buffer(timing, handle);
    for (BindPoint i = 0; buffer && i < BIND_POINT_COUNT; i++)
        if (BIND_POINTS[i] == point)
            buffer->bound[i] = (Bound){pipeline, map_find(&timing->pipelines, HANDLE_KEY(pipeline))};
}

static void VKAPI_CALL timed_CmdBindPipeline(VkCommandBuffer handle, VkPipelineBindPoint point,
                                             VkPipeline pipeline) {
    Timing *timing = timing_of(handle);
    note_bound(timing, handle, point, pipeline);
    timing->next.CmdBindPipeline(handle, point, pipeline);
}

static void VKAPI_CALL timed_CmdBindPipelineShaderGroupNV(VkCommandBuffer handle, VkPipelineBindPoint point,
                                                          VkPipeline pipeline, uint32_t group) {
    Timing *timing = timing_of(handle);
    note_bound(timing, handle, point, VK_NULL_HANDLE);
    timing->next.CmdBindPipelineShaderGroupNV(handle, point, pipeline, group);
}

static void VKAPI_CALL timed_CmdBindShadersEXT(VkCommandBuffer handle, uint32_t count,
                                               const VkShaderStageFlagBits *stages,
                                               const VkShaderEXT *shaders) {
    Timing *timing = timing_of(handle);
    for (uint32_t i = 0; i < count; i++)
        note_bound(timing, handle,
                   BIND_POINTS[stages[i] == VK_SHADER_STAGE_COMPUTE_BIT ? BIND_COMPUTE : BIND_GRAPHICS],
                   VK_NULL_HANDLE);
    timing->next.CmdBindShadersEXT(handle, count, stages, shaders);
}

static Timing *note_push(VkCommandBuffer handle, VkShaderStageFlags stages, uint32_t offset, uint32_t size,
                         const void *values) {
    Timing *timing = timing_of(handle);
    CommandBuffer *buffer = find_command_buffer(timing, handle);
    if (!buffer || ((uint64_t)offset + size + 3) / 4 > buffer->push_words) return timing;
    uint32_t *graphics = buffer->push_constants + offset / 4;
    if (stages != VK_SHADER_STAGE_COMPUTE_BIT) memcpy(graphics, values, size);
    if (stages & VK_SHADER_STAGE_COMPUTE_BIT) memcpy(graphics + buffer->push_words, values, size);
    return timing;
}

static void VKAPI_CALL timed_CmdPushConstants(VkCommandBuffer handle, VkPipelineLayout layout,
                                              VkShaderStageFlags stages, uint32_t offset, uint32_t size,
                                              const void *values) {
    Timing *timing = note_push(handle, stages, offset, size, values);
    timing->next.CmdPushConstants(handle, layout, stages, offset, size, values);
}

#define PUSH_CONSTANTS_2(name)                                                                               \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, const VkPushConstantsInfo *info) {           \
        note_push(handle, info->stageFlags, info->offset, info->size, info->pValues)                         \
            ->next.name(handle, info);                                                                       \
    }

PUSH_CONSTANTS_2(CmdPushConstants2)
PUSH_CONSTANTS_2(CmdPushConstants2KHR)

#define TRANSFORM_FEEDBACK(name, is_active)                                                                  \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, uint32_t first, uint32_t count,              \
                                        const VkBuffer *counters, const VkDeviceSize *offsets) {             \
        Timing *timing = timing_of(handle);                                                                  \
        CommandBuffer *buffer = find_command_buffer(timing, handle);                                         \
        if (buffer) buffer->is_capturing = is_active;                                                        \
        timing->next.name(handle, first, count, counters, offsets);                                          \
    }

TRANSFORM_FEEDBACK(CmdBeginTransformFeedbackEXT, true)
TRANSFORM_FEEDBACK(CmdEndTransformFeedbackEXT, false)

/* ---- Render passes ---- */

/* A recording that resets its own queries cannot do so within a render pass, so it takes some beforehand. */
static Timing *prepare_for_pass(VkCommandBuffer handle, bool is_resumed) {
    Timing *timing = timing_of(handle);
    CommandBuffer *buffer = find_command_buffer(timing, handle);
    if (buffer && is_simultaneous(buffer->recording))
        reserve_queries(buffer, BLOCK_QUERIES * 3 / 4, is_resumed);
    return timing;
}

static void VKAPI_CALL timed_CmdBeginRenderPass(VkCommandBuffer handle, const VkRenderPassBeginInfo *info,
                                                VkSubpassContents contents) {
    prepare_for_pass(handle, false)->next.CmdBeginRenderPass(handle, info, contents);
}

#define BEGIN_RENDER_PASS_2(name)                                                                            \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, const VkRenderPassBeginInfo *info,           \
                                        const VkSubpassBeginInfo *subpass) {                                 \
        prepare_for_pass(handle, false)->next.name(handle, info, subpass);                                   \
    }

BEGIN_RENDER_PASS_2(CmdBeginRenderPass2)
BEGIN_RENDER_PASS_2(CmdBeginRenderPass2KHR)

#define BEGIN_RENDERING(name)                                                                                \
    static void VKAPI_CALL timed_##name(VkCommandBuffer handle, const VkRenderingInfo *info) {               \
        prepare_for_pass(handle, info->flags &VK_RENDERING_RESUMING_BIT)->next.name(handle, info);           \
    }

BEGIN_RENDERING(CmdBeginRendering)
BEGIN_RENDERING(CmdBeginRenderingKHR)

PFN_vkVoidFunction find_command_hook(const char *wanted) {
    WORK_HOOKS(MATCH_TIMING_HOOK)
    STATE_HOOKS(MATCH_TIMING_HOOK)
    return NULL;
}
