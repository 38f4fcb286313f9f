/* A Vulkan program that does the same work many times, in each of the ways that command buffers allow.
 *
 *     client SHADER TIMES WAY...
 *
 * It reads SHADER.comp.spv, SHADER.frag.spv and cover.vert.spv. Each way has a pipeline of its own, whose
 * constant 0 is the way's number. The shaders count their runs, and the program fails unless each command ran
 * exactly once. The words "exit" and "_exit" end it there, with its device alive.
 */
#include "layer/session.h"
#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GROUPS = 4, SIDE = 8, VIEW_MASK = 5, VIEWS = 2 };

typedef struct Work {
    Session *session;
    VkQueue queue;
    VkPipeline pipeline;
    VkPipelineBindPoint point;
    VkRenderPass pass; /* with two views, or null for dynamic rendering */
    VkFramebuffer framebuffer;
    uint32_t times;
} Work;

static const VkRect2D AREA = {.extent = {SIDE, SIDE}};
static const char *shader_name;

/* ---- Pipelines ---- */

static VkPipelineShaderStageCreateInfo stage_of(const Work *work, VkShaderStageFlagBits stage,
                                                const char *name, const char *suffix,
                                                const VkSpecializationInfo *constants) {
    char file[48];
    (void)snprintf(file, sizeof file, "%s.%s", name, suffix);
    return (VkPipelineShaderStageCreateInfo){INFO(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stage,
                                             .module = create_module(work->session, file), .pName = "main",
                                             .pSpecializationInfo = constants};
}

static void create_compute(Work *work, const VkSpecializationInfo *constants) {
    VkComputePipelineCreateInfo info = {
        INFO(COMPUTE_PIPELINE_CREATE_INFO), .layout = work->session->layout,
        .stage = stage_of(work, VK_SHADER_STAGE_COMPUTE_BIT, shader_name, "comp", constants)};
    CHECK(vkCreateComputePipelines(work->session->device, NULL, 1, &info, NULL, &work->pipeline));
    vkDestroyShaderModule(work->session->device, info.stage.module, NULL);
}

static void create_graphics(Work *work, const VkSpecializationInfo *constants) {
    VkPipelineShaderStageCreateInfo stages[] = {
        stage_of(work, VK_SHADER_STAGE_VERTEX_BIT, "cover", "vert", constants),
        stage_of(work, VK_SHADER_STAGE_FRAGMENT_BIT, shader_name, "frag", constants)};
    VkPipelineRenderingCreateInfo rendering = {INFO(PIPELINE_RENDERING_CREATE_INFO), .viewMask = VIEW_MASK};
    VkGraphicsPipelineCreateInfo info = {
        INFO(GRAPHICS_PIPELINE_CREATE_INFO),
        work->pass ? NULL : &rendering,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){INFO(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){INFO(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){INFO(PIPELINE_VIEWPORT_STATE_CREATE_INFO), NULL, 0, 1,
                                                 &(VkViewport){0, 0, SIDE, SIDE, 0, 1}, 1, &AREA},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){INFO(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                      .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){INFO(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = 1},
        .layout = work->session->layout,
        .renderPass = work->pass};
    CHECK(vkCreateGraphicsPipelines(work->session->device, NULL, 1, &info, NULL, &work->pipeline));
    for (uint32_t i = 0; i < COUNT_OF(stages); i++)
        vkDestroyShaderModule(work->session->device, stages[i].module, NULL);
}

static void create_pass(Work *work) {
    VkRenderPassMultiviewCreateInfo views = {INFO(RENDER_PASS_MULTIVIEW_CREATE_INFO), NULL, 1,
                                             &(uint32_t){VIEW_MASK}, .dependencyCount = 0};
    VkRenderPassCreateInfo pass = {INFO(RENDER_PASS_CREATE_INFO), &views, .subpassCount = 1,
                                   .pSubpasses = &(VkSubpassDescription){0}};
    CHECK(vkCreateRenderPass(work->session->device, &pass, NULL, &work->pass));
    VkFramebufferCreateInfo framebuffer = {INFO(FRAMEBUFFER_CREATE_INFO), .renderPass = work->pass,
                                           .width = SIDE, .height = SIDE, .layers = 1};
    CHECK(vkCreateFramebuffer(work->session->device, &framebuffer, NULL, &work->framebuffer));
}

/* ---- Commands ---- */

static void push(const Work *work, VkCommandBuffer commands, uint32_t value) {
    vkCmdPushConstants(commands, work->session->layout, VK_SHADER_STAGE_ALL, 0, sizeof value, &value);
}

static void bind(const Work *work, VkCommandBuffer commands) {
    VkWriteDescriptorSet write = {
        INFO(WRITE_DESCRIPTOR_SET), .descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){work->session->buffer, 0, BUFFER_SIZE}};
    vkCmdBindPipeline(commands, work->point, work->pipeline);
    vkCmdPushDescriptorSet(commands, work->point, work->session->layout, 0, 1, &write);
    push(work, commands, 0);
}

static VkCommandBuffer allocate(const Work *work, VkCommandBufferLevel level) {
    VkCommandBuffer commands;
    VkCommandBufferAllocateInfo info = {INFO(COMMAND_BUFFER_ALLOCATE_INFO), NULL, work->session->pool, level,
                                        1};
    CHECK(vkAllocateCommandBuffers(work->session->device, &info, &commands));
    return commands;
}

static VkCommandBuffer begin(const Work *work, VkCommandBuffer commands, VkCommandBufferUsageFlags usage) {
    VkCommandBufferInheritanceInfo inherited = {INFO(COMMAND_BUFFER_INHERITANCE_INFO),
                                                .renderPass = work->pass};
    CHECK(vkBeginCommandBuffer(
        commands, &(VkCommandBufferBeginInfo){INFO(COMMAND_BUFFER_BEGIN_INFO), NULL, usage, &inherited}));
    bind(work, commands);
    return commands;
}

static VkCommandBuffer begin_primary(const Work *work, VkCommandBufferUsageFlags usage) {
    return begin(work, allocate(work, VK_COMMAND_BUFFER_LEVEL_PRIMARY), usage);
}

static void submit(const Work *work, const VkCommandBuffer *commands, uint32_t count, VkFence fence) {
    VkSubmitInfo info = {INFO(SUBMIT_INFO), .commandBufferCount = count, .pCommandBuffers = commands};
    CHECK(vkQueueSubmit(work->queue, 1, &info, fence));
}

static void end_and_submit(const Work *work, VkCommandBuffer commands, uint32_t times) {
    CHECK(vkEndCommandBuffer(commands));
    for (uint32_t i = 0; i < times; i++) {
        submit(work, &commands, 1, NULL);
        CHECK(vkQueueWaitIdle(work->queue));
    }
}

static void begin_rendering(VkCommandBuffer commands, VkRenderingFlags flags) {
    vkCmdBeginRendering(commands,
                        &(VkRenderingInfo){INFO(RENDERING_INFO), NULL, flags, AREA, .viewMask = VIEW_MASK});
}

static void begin_pass(const Work *work, VkCommandBuffer commands, VkSubpassContents contents) {
    VkRenderPassBeginInfo info = {INFO(RENDER_PASS_BEGIN_INFO), NULL, work->pass, work->framebuffer,
                                  .renderArea = AREA};
    vkCmdBeginRenderPass(commands, &info, contents);
}

/* ---- The ways. Each does `times` commands, which is even. ---- */

static void all_at_once(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (uint32_t i = 0; i < work->times; i++) vkCmdDispatch(commands, GROUPS, 1, 1);
    end_and_submit(work, commands, 1);
}

static void never_alike(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (uint32_t i = 0; i < work->times; i++) {
        push(work, commands, i);
        vkCmdDispatch(commands, GROUPS, 1, 1);
    }
    end_and_submit(work, commands, 1);
}

static void resubmitted(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, 0);
    vkCmdDispatch(commands, GROUPS, 1, 1);
    end_and_submit(work, commands, work->times);
}

/* Between submissions, the command buffer is begun again, or reset, or freed, or its pool is reset. */
static void recycled(const Work *work) {
    VkDevice device = work->session->device;
    VkCommandBuffer commands = allocate(work, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    VkFence fence;
    CHECK(vkCreateFence(device, &(VkFenceCreateInfo){INFO(FENCE_CREATE_INFO)}, NULL, &fence));
    for (uint32_t i = 0; i < work->times; i++) {
        vkCmdDispatchBase(begin(work, commands, 0), 0, 0, 0, GROUPS, 1, 1);
        CHECK(vkEndCommandBuffer(commands));
        VkCommandBufferSubmitInfo one = {INFO(COMMAND_BUFFER_SUBMIT_INFO), .commandBuffer = commands};
        VkSubmitInfo2 info = {INFO(SUBMIT_INFO_2), .commandBufferInfoCount = 1, .pCommandBufferInfos = &one};
        CHECK(vkQueueSubmit2(work->queue, 1, &info, fence));
        CHECK(vkWaitForFences(device, 1, &fence, true, UINT64_MAX));
        CHECK(vkResetFences(device, 1, &fence));
        if (i % 4 == 1) CHECK(vkResetCommandBuffer(commands, 0));
        if (i % 4 == 2) CHECK(vkResetCommandPool(device, work->session->pool, 0));
        if (i % 4 != 3) continue;
        vkFreeCommandBuffers(device, work->session->pool, 1, &commands);
        commands = allocate(work, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    }
    vkDestroyFence(device, fence, NULL);
}

/* It is pending twice at a time: within one call, and then through two calls. */
static void submit_in_twos(const Work *work, VkCommandBuffer commands) {
    CHECK(vkEndCommandBuffer(commands));
    for (uint32_t i = 0; i < work->times / 2; i++) {
        submit(work, (VkCommandBuffer[]){commands, commands}, 2 - i % 2, NULL);
        if (i % 2) submit(work, &commands, 1, NULL);
        CHECK(vkDeviceWaitIdle(work->session->device));
    }
}

static void simultaneous(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    vkCmdDispatch(commands, GROUPS, 1, 1);
    submit_in_twos(work, commands);
}

static void secondary_twice(const Work *work) {
    VkCommandBuffer inner = begin(work, allocate(work, VK_COMMAND_BUFFER_LEVEL_SECONDARY),
                                  VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    vkCmdDispatch(inner, GROUPS, 1, 1);
    CHECK(vkEndCommandBuffer(inner));
    VkCommandBuffer commands = begin_primary(work, 0);
    vkCmdExecuteCommands(commands, 2, (VkCommandBuffer[]){inner, inner});
    end_and_submit(work, commands, work->times / 2);
}

static VkSemaphore create_timeline(const Work *work) {
    VkSemaphoreTypeCreateInfo timeline = {INFO(SEMAPHORE_TYPE_CREATE_INFO),
                                          .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphore semaphore;
    CHECK(vkCreateSemaphore(work->session->device,
                            &(VkSemaphoreCreateInfo){INFO(SEMAPHORE_CREATE_INFO), &timeline, 0}, NULL,
                            &semaphore));
    return semaphore;
}

static VkCommandBuffer record_one_dispatch(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, 0);
    vkCmdDispatch(commands, GROUPS, 1, 1);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}

/* The work does not start before let_go() is called with its number. */
static void submit_held(const Work *work, VkCommandBuffer commands, VkSemaphore semaphore, uint64_t number) {
    uint64_t start = 2 * number + 1, end = start + 1;
    VkTimelineSemaphoreSubmitInfo values = {INFO(TIMELINE_SEMAPHORE_SUBMIT_INFO), NULL, 1, &start, 1, &end};
    VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo info = {INFO(SUBMIT_INFO), &values, 1, &semaphore, &stage, 1, &commands, 1, &semaphore};
    CHECK(vkQueueSubmit(work->queue, 1, &info, NULL));
}

/* Returns when that work has ended. */
static void let_go(const Work *work, VkSemaphore semaphore, uint64_t number) {
    VkDevice device = work->session->device;
    uint64_t start = 2 * number + 1, end = start + 1;
    CHECK(vkSignalSemaphore(device,
                            &(VkSemaphoreSignalInfo){INFO(SEMAPHORE_SIGNAL_INFO), NULL, semaphore, start}));
    CHECK(vkWaitSemaphores(
        device, &(VkSemaphoreWaitInfo){INFO(SEMAPHORE_WAIT_INFO), NULL, 0, 1, &semaphore, &end}, UINT64_MAX));
}

static void held_back(const Work *work) {
    VkSemaphore semaphore = create_timeline(work);
    VkCommandBuffer commands = record_one_dispatch(work);
    for (uint32_t i = 0; i < work->times; i++) {
        submit_held(work, commands, semaphore, i);
        let_go(work, semaphore, i);
    }
    CHECK(vkQueueWaitIdle(work->queue));
    vkDestroySemaphore(work->session->device, semaphore, NULL);
}

/* Work ends while later work still waits for the program, so nothing may wait until the device is idle. */
static void all_held_back(const Work *work) {
    VkSemaphore semaphore = create_timeline(work);
    for (uint32_t i = 0; i < work->times; i++) submit_held(work, record_one_dispatch(work), semaphore, i);
    for (uint32_t i = 0; i < work->times; i++) let_go(work, semaphore, i);
    CHECK(vkQueueWaitIdle(work->queue));
    vkDestroySemaphore(work->session->device, semaphore, NULL);
}

/* One render pass is suspended in one command buffer, and resumed in the next. */
static void draws_in_parts(const Work *work) {
    enum { FIRST_INDEX = 1000, BIAS = 5 };
    for (uint32_t i = 0; i < 3; i++) work->session->words[FIRST_INDEX + i] = BIAS + i;
    VkCommandBuffer parts[2];
    for (uint32_t i = 0; i < 2; i++) {
        parts[i] = begin_primary(work, i ? VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT : 0);
        begin_rendering(parts[i], i ? VK_RENDERING_RESUMING_BIT : VK_RENDERING_SUSPENDING_BIT);
        vkCmdBindIndexBuffer(parts[i], work->session->buffer, 0, VK_INDEX_TYPE_UINT32);
        if (!i) vkCmdDrawIndexed(parts[i], 3, 1, FIRST_INDEX, -BIAS, 0);
        vkCmdEndRendering(parts[i]);
        CHECK(vkEndCommandBuffer(parts[i]));
    }
    for (uint32_t i = 0; i < work->times; i++) {
        submit(work, parts, 2, NULL);
        CHECK(vkQueueWaitIdle(work->queue));
    }
}

static void draws_simultaneous(const Work *work) {
    VkCommandBuffer commands = begin_primary(work, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    begin_pass(work, commands, VK_SUBPASS_CONTENTS_INLINE);
    bind(work, commands); /* a subpass with several views starts with no state */
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
    submit_in_twos(work, commands);
}

static void draws_in_secondary(const Work *work) {
    VkCommandBuffer inner = begin(work, allocate(work, VK_COMMAND_BUFFER_LEVEL_SECONDARY),
                                  VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT);
    for (uint32_t i = 0; i < work->times; i++) vkCmdDraw(inner, 3, 1, 0, i % 2);
    CHECK(vkEndCommandBuffer(inner));
    VkCommandBuffer commands = begin_primary(work, 0);
    begin_pass(work, commands, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    vkCmdExecuteCommands(commands, 1, &inner);
    vkCmdEndRenderPass(commands);
    end_and_submit(work, commands, 1);
}

typedef enum Kind { DISPATCHES, DYNAMIC_DRAWS, DRAWS_IN_PASS } Kind;

static const struct {
    const char *name;
    void (*perform)(const Work *work);
    Kind kind;
} WAYS[] = {{"once", all_at_once, DISPATCHES},
            {"unlike", never_alike, DISPATCHES},
            {"resubmitted", resubmitted, DISPATCHES},
            {"recycled", recycled, DISPATCHES},
            {"simultaneous", simultaneous, DISPATCHES},
            {"secondary", secondary_twice, DISPATCHES},
            {"held-back", held_back, DISPATCHES},
            {"draws-in-parts", draws_in_parts, DYNAMIC_DRAWS},
            {"draws-simultaneous", draws_simultaneous, DRAWS_IN_PASS},
            {"draws-in-secondary", draws_in_secondary, DRAWS_IN_PASS},
            {"all-held-back", all_held_back, DISPATCHES}};

static void perform(Session *session, uint32_t way, uint32_t times) {
    bool draws = WAYS[way].kind != DISPATCHES;
    Work work = {session, .point = draws ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE,
                 .times = times};
    vkGetDeviceQueue(session->device, 0, 0, &work.queue);
    VkSpecializationMapEntry entries[] = {{99, 0, sizeof way},
                                          {0, 0, sizeof way}}; /* no shader has the first */
    if (WAYS[way].kind == DRAWS_IN_PASS) create_pass(&work);
    (draws ? create_graphics : create_compute)(&work, &(VkSpecializationInfo){2, entries, sizeof way, &way});
    session->words[0] = 0;
    WAYS[way].perform(&work);
    check_result(session->words[0] == times * (draws ? VIEWS : GROUPS) ? VK_SUCCESS : VK_ERROR_UNKNOWN,
                 WAYS[way].name);
    vkDestroyPipeline(session->device, work.pipeline, NULL);
    vkDestroyFramebuffer(session->device, work.framebuffer, NULL);
    vkDestroyRenderPass(session->device, work.pass, NULL);
}

typedef struct Program {
    VkInstance instance;
    uint32_t times;
    char **ways;
} Program;

static void use_a_device(void *user) {
    const Program *program = user;
    Session session = open_session(program->instance, TO_EXECUTE);
    for (char **name = program->ways; *name; name++) {
        if (strcmp(*name, "exit") == 0) exit(0);
        if (strcmp(*name, "_exit") == 0) _exit(0);
        uint32_t way = 0;
        while (way < COUNT_OF(WAYS) && strcmp(*name, WAYS[way].name) != 0) way++;
        check_result(way < COUNT_OF(WAYS) ? VK_SUCCESS : VK_ERROR_UNKNOWN, *name);
        perform(&session, way, program->times);
    }
    close_session(&session);
}

/* With "threads" before the ways, two threads go through them, each on a device of its own. */
int main(int count, char **arguments) {
    if (count < 4) return 2;
    bool has_threads = strcmp(arguments[3], "threads") == 0;
    shader_name = arguments[1];
    Program program = {open_instance(NULL), (uint32_t)strtoul(arguments[2], NULL, 10),
                       arguments + 3 + has_threads};
    run_on_threads(1 + has_threads, use_a_device, &program);
    vkDestroyInstance(program.instance, NULL);
    return 0;
}
