/* A Vulkan program that knows nothing of the layer. It makes its shaders in every way that Vulkan has,
 * executes them, and prints what they computed.
 *
 *     test-layer-client SCENARIO...     in a folder with the modules that test_layer.py builds
 */
#include "session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* See shaders/. No module has the last constant. */
typedef struct Constants {
    uint32_t count;
    VkBool32 doubles;
    uint32_t width, foreign;
} Constants;

static const VkSpecializationMapEntry ENTRIES[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {99, 12, 4}};
static const VkSpecializationInfo FIVE = {COUNT_OF(ENTRIES), ENTRIES, sizeof(Constants),
                                          &(Constants){5, false, 2, 1}},
                                  FIVE_AGAIN = {COUNT_OF(ENTRIES), ENTRIES, sizeof(Constants),
                                                &(Constants){5, false, 2, 2}},
                                  SEVEN = {COUNT_OF(ENTRIES), ENTRIES, sizeof(Constants),
                                           &(Constants){7, true, 8, 1}};

static VkPipelineShaderStageCreateInfo stage_info(VkShaderStageFlagBits kind, VkShaderModule module,
                                                  const VkSpecializationInfo *constants) {
    return (VkPipelineShaderStageCreateInfo){
        INFO(PIPELINE_SHADER_STAGE_CREATE_INFO), NULL, 0, kind, module, "main", constants};
}

/* ---- Compute ---- */

static VkComputePipelineCreateInfo compute_info(const Session *session, VkShaderModule module,
                                                const VkSpecializationInfo *constants) {
    return (VkComputePipelineCreateInfo){INFO(COMPUTE_PIPELINE_CREATE_INFO), .layout = session->layout,
                                         .basePipelineIndex = -1,
                                         .stage = stage_info(VK_SHADER_STAGE_COMPUTE_BIT, module, constants)};
}

static void dispatch_and_destroy(Session *session, VkPipeline pipeline) {
    VkCommandBuffer commands = begin_commands(session, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, 1, 1, 1);
    printf(" %u", finish_commands(session));
    vkDestroyPipeline(session->device, pipeline, NULL);
}

/* One call with a derivative among its pipelines. The module is gone before they run. */
static void compute(Session *session) {
    VkShaderModule module = create_module(session, "compute");
    VkComputePipelineCreateInfo infos[] = {
        compute_info(session, module, &FIVE), compute_info(session, module, &SEVEN),
        compute_info(session, module, NULL), compute_info(session, module, &FIVE_AGAIN)};
    infos[0].flags = VK_PIPELINE_CREATE_ALLOW_DERIVATIVES_BIT;
    infos[1].flags = VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    infos[1].basePipelineIndex = 0;
    VkPipeline pipelines[COUNT_OF(infos)];
    CHECK(vkCreateComputePipelines(session->device, VK_NULL_HANDLE, COUNT_OF(infos), infos, NULL, pipelines));
    vkDestroyShaderModule(session->device, module, NULL);
    for (uint32_t i = 0; i < COUNT_OF(infos); i++) dispatch_and_destroy(session, pipelines[i]);
}

/* The module has two entry points, whose sizes are LocalSizeId. */
static void chained(Session *session) {
    VkShaderModuleCreateInfo code = read_code("two-entries");
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        INFO(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO), &code, 8};
    for (int i = 0; i < 2; i++) {
        VkComputePipelineCreateInfo info = compute_info(session, VK_NULL_HANDLE, &SEVEN);
        info.stage.pNext = &size;
        info.stage.pName = i ? "other" : "main";
        VkPipeline pipeline;
        CHECK(vkCreateComputePipelines(session->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
        dispatch_and_destroy(session, pipeline);
    }
    free((void *)code.pCode);
}

/* ---- Graphics: a triangle over one pixel ---- */

static const VkViewport VIEWPORT = {0, 0, 1, 1, 0, 1};
static const VkRect2D PIXEL = {{0, 0}, {1, 1}};

static VkPipeline create_graphics(const Session *session, const void *chain, VkPipelineCreateFlags flags,
                                  uint32_t stage_count, const VkPipelineShaderStageCreateInfo *stages) {
    VkGraphicsPipelineCreateInfo info = {
        INFO(GRAPHICS_PIPELINE_CREATE_INFO),
        chain,
        flags,
        stage_count,
        stages,
        &(VkPipelineVertexInputStateCreateInfo){INFO(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)},
        &(VkPipelineInputAssemblyStateCreateInfo){INFO(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){INFO(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                               NULL, 0, 1, &VIEWPORT, 1, &PIXEL},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){INFO(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                      .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){INFO(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){INFO(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO)},
        .layout = session->layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(session->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void draw(Session *session) {
    vkCmdBeginRendering(session->commands,
                        &(VkRenderingInfo){INFO(RENDERING_INFO), .renderArea = PIXEL, .layerCount = 1});
    vkCmdDraw(session->commands, 3, 1, 0, 0);
    vkCmdEndRendering(session->commands);
    printf(" %u", finish_commands(session));
}

static void draw_and_destroy(Session *session, VkPipeline pipeline) {
    vkCmdBindPipeline(begin_commands(session, VK_PIPELINE_BIND_POINT_GRAPHICS),
                      VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    draw(session);
    vkDestroyPipeline(session->device, pipeline, NULL);
}

static void graphics(Session *session) {
    VkPipelineShaderStageCreateInfo stages[] = {
        stage_info(VK_SHADER_STAGE_VERTEX_BIT, create_module(session, "vertex"), &FIVE),
        stage_info(VK_SHADER_STAGE_FRAGMENT_BIT, create_module(session, "fragment"), &SEVEN)};
    VkPipeline pipeline = create_graphics(session, NULL, 0, COUNT_OF(stages), stages);
    for (uint32_t i = 0; i < COUNT_OF(stages); i++)
        vkDestroyShaderModule(session->device, stages[i].module, NULL);
    draw_and_destroy(session, pipeline);
}

static void libraries(Session *session) {
    VkShaderModuleCreateInfo code = read_code("fragment");
    VkPipelineShaderStageCreateInfo stages[] = {
        stage_info(VK_SHADER_STAGE_VERTEX_BIT, create_module(session, "vertex"), &FIVE),
        stage_info(VK_SHADER_STAGE_FRAGMENT_BIT, VK_NULL_HANDLE, &SEVEN)};
    stages[1].pNext = &code;
    const VkGraphicsPipelineLibraryFlagsEXT parts[] = {
        VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
        VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
        VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
        VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT};
    VkPipeline pipelines[COUNT_OF(parts)];
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        VkGraphicsPipelineLibraryCreateInfoEXT part = {INFO(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT), NULL,
                                                       parts[i]};
        bool has_stage = i < COUNT_OF(stages);
        pipelines[i] = create_graphics(session, &part, VK_PIPELINE_CREATE_LIBRARY_BIT_KHR, has_stage,
                                       has_stage ? &stages[i] : NULL);
    }
    vkDestroyShaderModule(session->device, stages[0].module, NULL);
    free((void *)code.pCode);
    VkPipelineLibraryCreateInfoKHR linked = {INFO(PIPELINE_LIBRARY_CREATE_INFO_KHR), NULL, COUNT_OF(parts),
                                             pipelines};
    draw_and_destroy(session, create_graphics(session, &linked, 0, 0, NULL));
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) vkDestroyPipeline(session->device, pipelines[i], NULL);
}

/* ---- Shader objects ---- */

static const VkPushConstantRange PUSHED = {VK_SHADER_STAGE_ALL, 0, sizeof(uint32_t)};

static VkShaderCreateInfoEXT object_info(const Session *session, VkShaderStageFlagBits kind, const char *name,
                                         const VkSpecializationInfo *constants) {
    VkShaderModuleCreateInfo code = read_code(name);
    return (VkShaderCreateInfoEXT){INFO(SHADER_CREATE_INFO_EXT),
                                   .stage = kind,
                                   .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                   code.codeSize,
                                   code.pCode,
                                   "main",
                                   1,
                                   &session->set_layout,
                                   1,
                                   &PUSHED,
                                   constants};
}

/* It is made again from its binary, and that one runs. */
static void binary_object(Session *session) {
    VkShaderCreateInfoEXT info = object_info(session, VK_SHADER_STAGE_COMPUTE_BIT, "compute", &SEVEN);
    VkShaderEXT shader;
    CHECK(FIND(session, vkCreateShadersEXT)(session->device, 1, &info, NULL, &shader));
    free((void *)info.pCode);
    CHECK(FIND(session, vkGetShaderBinaryDataEXT)(session->device, shader, &info.codeSize, NULL));
    void *binary = malloc(info.codeSize);
    CHECK(FIND(session, vkGetShaderBinaryDataEXT)(session->device, shader, &info.codeSize, binary));
    FIND(session, vkDestroyShaderEXT)(session->device, shader, NULL);
    info.codeType = VK_SHADER_CODE_TYPE_BINARY_EXT;
    info.pCode = binary;
    CHECK(FIND(session, vkCreateShadersEXT)(session->device, 1, &info, NULL, &shader));
    free(binary);
    VkCommandBuffer commands = begin_commands(session, VK_PIPELINE_BIND_POINT_COMPUTE);
    FIND(session, vkCmdBindShadersEXT)(commands, 1, &info.stage, &shader);
    vkCmdDispatch(commands, 1, 1, 1);
    printf(" %u", finish_commands(session));
    FIND(session, vkDestroyShaderEXT)(session->device, shader, NULL);
}

static void set_dynamic_state(const Session *session) {
    VkCommandBuffer commands = session->commands;
    vkCmdSetViewportWithCount(commands, 1, &VIEWPORT);
    vkCmdSetScissorWithCount(commands, 1, &PIXEL);
    vkCmdSetRasterizerDiscardEnable(commands, false);
    vkCmdSetPrimitiveTopology(commands, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    vkCmdSetPrimitiveRestartEnable(commands, false);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
    vkCmdSetDepthTestEnable(commands, false);
    vkCmdSetDepthWriteEnable(commands, false);
    vkCmdSetDepthBiasEnable(commands, false);
    vkCmdSetStencilTestEnable(commands, false);
    FIND(session, vkCmdSetVertexInputEXT)(commands, 0, NULL, 0, NULL);
    FIND(session, vkCmdSetPolygonModeEXT)(commands, VK_POLYGON_MODE_FILL);
    FIND(session, vkCmdSetRasterizationSamplesEXT)(commands, VK_SAMPLE_COUNT_1_BIT);
    FIND(session, vkCmdSetSampleMaskEXT)(commands, VK_SAMPLE_COUNT_1_BIT, &(VkSampleMask){1});
    FIND(session, vkCmdSetAlphaToCoverageEnableEXT)(commands, false);
}

static void linked_objects(Session *session) {
    const VkShaderStageFlagBits kinds[] = {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};
    VkShaderCreateInfoEXT infos[] = {object_info(session, kinds[0], "vertex", &FIVE),
                                     object_info(session, kinds[1], "fragment", &SEVEN)};
    infos[0].flags = infos[1].flags = VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
    infos[0].nextStage = kinds[1];
    VkShaderEXT shaders[COUNT_OF(kinds)];
    CHECK(FIND(session, vkCreateShadersEXT)(session->device, COUNT_OF(kinds), infos, NULL, shaders));
    FIND(session, vkCmdBindShadersEXT)
    (begin_commands(session, VK_PIPELINE_BIND_POINT_GRAPHICS), COUNT_OF(kinds), kinds, shaders);
    set_dynamic_state(session);
    draw(session);
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        FIND(session, vkDestroyShaderEXT)(session->device, shaders[i], NULL);
        free((void *)infos[i].pCode);
    }
}

/* ---- Ray tracing ---- */

static void ray_tracing(Session *session) {
    enum { TABLE_OFFSET = 1024, HANDLE_SIZE = 32 };
    VkDevice device = session->device;
    VkPipelineShaderStageCreateInfo stage =
        stage_info(VK_SHADER_STAGE_RAYGEN_BIT_KHR, create_module(session, "rays"), &SEVEN);
    VkRayTracingShaderGroupCreateInfoKHR group = {
        INFO(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR), .closestHitShader = VK_SHADER_UNUSED_KHR,
        .anyHitShader = VK_SHADER_UNUSED_KHR, .intersectionShader = VK_SHADER_UNUSED_KHR};
    VkRayTracingPipelineCreateInfoKHR info = {
        INFO(RAY_TRACING_PIPELINE_CREATE_INFO_KHR), NULL, 0, 1, &stage, 1, &group, .layout = session->layout};
    VkPipeline pipeline;
    CHECK(FIND(session, vkCreateRayTracingPipelinesKHR)(device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info,
                                                        NULL, &pipeline));
    vkDestroyShaderModule(device, stage.module, NULL);

    CHECK(FIND(session, vkGetRayTracingShaderGroupHandlesKHR)(device, pipeline, 0, 1, HANDLE_SIZE,
                                                              (char *)session->words + TABLE_OFFSET));
    VkDeviceAddress base = vkGetBufferDeviceAddress(
        device, &(VkBufferDeviceAddressInfo){INFO(BUFFER_DEVICE_ADDRESS_INFO), NULL, session->buffer});
    VkStridedDeviceAddressRegionKHR table = {base + TABLE_OFFSET, HANDLE_SIZE, HANDLE_SIZE}, none = {0};
    VkCommandBuffer commands = begin_commands(session, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
    FIND(session, vkCmdTraceRaysKHR)(commands, &table, &none, &none, &none, 1, 1, 1);
    printf(" %u", finish_commands(session));
    vkDestroyPipeline(device, pipeline, NULL);
}

/* ---- Finding a pipeline again, on RADV. These print each VkResult. ---- */

static void try_to_create(const Session *session, VkPipelineCache cache,
                          const VkComputePipelineCreateInfo *info) {
    VkPipeline pipeline;
    printf(" %d", vkCreateComputePipelines(session->device, cache, 1, info, NULL, &pipeline));
    vkDestroyPipeline(session->device, pipeline, NULL);
}

/* By identifier before it is compiled, then with code, and again in both ways without compiling. */
static void identifiers(Session *session) {
    VkPipelineCache cache;
    CHECK(vkCreatePipelineCache(
        session->device, &(VkPipelineCacheCreateInfo){INFO(PIPELINE_CACHE_CREATE_INFO)}, NULL, &cache));
    VkComputePipelineCreateInfo by_code = compute_info(session, create_module(session, "compute"), &SEVEN),
                                by_identifier = compute_info(session, VK_NULL_HANDLE, &SEVEN);
    VkShaderModuleIdentifierEXT identifier = {INFO(SHADER_MODULE_IDENTIFIER_EXT)};
    FIND(session, vkGetShaderModuleIdentifierEXT)(session->device, by_code.stage.module, &identifier);
    VkPipelineShaderStageModuleIdentifierCreateInfoEXT given = {
        INFO(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT), NULL, identifier.identifierSize,
        identifier.identifier};
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo
        size = {INFO(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO), NULL, 32},
        size_and_identifier = size;
    size_and_identifier.pNext = &given;
    by_code.stage.pNext = &size;
    by_identifier.stage.pNext = &size_and_identifier;
    by_identifier.flags = VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
    try_to_create(session, cache, &by_identifier);
    try_to_create(session, cache, &by_code);
    by_code.flags = by_identifier.flags;
    try_to_create(session, cache, &by_code);
    vkDestroyShaderModule(session->device, by_code.stage.module, NULL);
    try_to_create(session, cache, &by_identifier);
    by_identifier.stage.pSpecializationInfo = &FIVE;
    try_to_create(session, cache, &by_identifier);
    vkDestroyPipelineCache(session->device, cache, NULL);
}

static void binaries(Session *session) {
    VkDevice device = session->device;
    VkComputePipelineCreateInfo info = compute_info(session, create_module(session, "compute"), &SEVEN);
    info.pNext = &(VkPipelineCreateFlags2CreateInfo){INFO(PIPELINE_CREATE_FLAGS_2_CREATE_INFO), NULL,
                                                     VK_PIPELINE_CREATE_2_CAPTURE_DATA_BIT_KHR};
    VkPipelineBinaryCreateInfoKHR source = {INFO(PIPELINE_BINARY_CREATE_INFO_KHR)};
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &source.pipeline));
    VkPipelineBinaryKHR binary;
    VkPipelineBinaryHandlesInfoKHR handles = {INFO(PIPELINE_BINARY_HANDLES_INFO_KHR), NULL, 1, &binary};
    CHECK(FIND(session, vkCreatePipelineBinariesKHR)(device, &source, NULL, &handles));
    vkDestroyPipeline(device, source.pipeline, NULL);
    vkDestroyShaderModule(device, info.stage.module, NULL);
    info.stage.module = VK_NULL_HANDLE;
    info.pNext = &(VkPipelineBinaryInfoKHR){INFO(PIPELINE_BINARY_INFO_KHR), NULL, 1, &binary};
    try_to_create(session, VK_NULL_HANDLE, &info);
    FIND(session, vkDestroyPipelineBinaryKHR)(device, binary, NULL);
}

static const struct {
    const char *name;
    void (*run)(Session *session);
    Purpose purpose;
} SCENARIOS[] = {
    {"compute", compute, TO_EXECUTE},
    {"chained", chained, TO_EXECUTE},
    {"graphics", graphics, TO_EXECUTE},
    {"libraries", libraries, TO_EXECUTE},
    {"binary-object", binary_object, TO_EXECUTE},
    {"linked-objects", linked_objects, TO_EXECUTE},
    {"ray-tracing", ray_tracing, TO_EXECUTE},
    {"identifiers", identifiers, TO_COMPILE},
    {"binaries", binaries, TO_COMPILE},
};

/* Each scenario has a device of its own. The variable CLIENT_FLAGS goes to the layer as a setting. */
int main(int count, char **arguments) {
    const char *flags = getenv("CLIENT_FLAGS");
    VkLayerSettingEXT setting = {"VK_LAYER_SPIRV_HONE_optimizer", "flags", VK_LAYER_SETTING_TYPE_STRING_EXT,
                                 1, &flags};
    VkLayerSettingsCreateInfoEXT settings = {INFO(LAYER_SETTINGS_CREATE_INFO_EXT), NULL, 1, &setting};
    VkInstance instance = open_instance(flags ? &settings : NULL);
    for (int i = 1; i < count; i++) {
        for (uint32_t j = 0; j < COUNT_OF(SCENARIOS); j++) {
            if (strcmp(arguments[i], SCENARIOS[j].name) != 0) continue;
            Session session = open_session(instance, SCENARIOS[j].purpose);
            printf("%s:", arguments[i]);
            SCENARIOS[j].run(&session);
            printf("\n");
            close_session(&session);
        }
    }
    vkDestroyInstance(instance, NULL);
    return 0;
}
