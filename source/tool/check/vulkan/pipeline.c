#include "tool/check/vulkan/pipeline.h"

#include "tool/check/instrument/instrument.h"
#include "tool/check/reflect/varyings.h"
#include "tool/check/vulkan/adjacent_stages.h"
#include "tool/check/vulkan/limits.h"

enum { MAX_STAGES = 5, PADDED_DESCRIPTORS = 256 };

VkShaderStageFlagBits stage_of(const Interface *interface) {
    /* SPIR-V and Vulkan number the first six stages in the same order. */
    return (VkShaderStageFlagBits)(1U << model_of(interface));
}

uint32_t descriptor_count(const Layouts *layouts, const Binding *binding) {
    bool is_padded = binding->count > 1 && binding->count < layouts->least_array_length;
    return is_padded ? layouts->least_array_length : binding->count;
}

static bool descriptors_fit(const Layouts *layouts) {
#define TYPE(name) (1U << VK_DESCRIPTOR_TYPE_##name)
    const VkPhysicalDeviceLimits *device = &layouts->device->properties.limits;
    const struct {
        uint32_t types, most;
    } limits[] = {
        {TYPE(SAMPLER) | TYPE(COMBINED_IMAGE_SAMPLER), device->maxPerStageDescriptorSamplers},
        {TYPE(SAMPLED_IMAGE) | TYPE(COMBINED_IMAGE_SAMPLER) | TYPE(UNIFORM_TEXEL_BUFFER),
         device->maxPerStageDescriptorSampledImages},
        {TYPE(STORAGE_IMAGE) | TYPE(STORAGE_TEXEL_BUFFER), device->maxPerStageDescriptorStorageImages},
        {TYPE(UNIFORM_BUFFER), device->maxPerStageDescriptorUniformBuffers},
        {TYPE(STORAGE_BUFFER), device->maxPerStageDescriptorStorageBuffers},
        {TYPE(INPUT_ATTACHMENT), device->maxPerStageDescriptorInputAttachments},
        {~TYPE(SAMPLER), device->maxPerStageResources - device->maxColorAttachments}};
#undef TYPE
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        uint64_t count = 0;
        FOR_EACH (Binding, binding, layouts->interface->bindings)
            if (limits[i].types >> binding.type & 1) count += descriptor_count(layouts, &binding);
        if (count > limits[i].most) return false;
    }
    return true;
}

static void choose_padding(Layouts *layouts) {
    layouts->least_array_length = is_software(layouts->device) ? PADDED_DESCRIPTORS : 1;
    for (; !descriptors_fit(layouts); layouts->least_array_length /= 2)
        if (layouts->least_array_length == 1)
            UNSUPPORTED(layouts->interface, "%s lacks that many descriptors",
                        layouts->device->properties.deviceName);
}

static VkDescriptorSetLayout create_set_layout(const Layouts *layouts, uint32_t set) {
    const Interface *interface = layouts->interface;
    VECTOR(VkDescriptorSetLayoutBinding) bindings = {0};
    FOR_EACH (Binding, binding, interface->bindings) {
        VkDescriptorSetLayoutBinding entry = {binding.driver_number, binding.type,
                                              descriptor_count(layouts, &binding), stage_of(interface), NULL};
        if (binding.is_internal && model_of(interface) == ExecutionModelTessellationControl)
            entry.stageFlags |= VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
        if (binding.set == set) PUSH(&context_of(interface)->arena, bindings, entry);
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = bindings.count,
                                            .pBindings = bindings.items};
    VkDescriptorSetLayout layout;
    CREATE(layouts->device, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT, &info, layout);
    return layout;
}

static void create_pipeline_layout(Layouts *layouts) {
    const Interface *interface = layouts->interface;
    const VkPhysicalDeviceLimits *limits = &layouts->device->properties.limits;
    FOR_EACH (Binding, binding, interface->bindings) {
        if (binding.set >= MAX_SETS || binding.set >= limits->maxBoundDescriptorSets)
            UNSUPPORTED(interface, "the device has no descriptor set %u", binding.set);
        if (binding.number > UINT16_MAX) UNSUPPORTED(interface, "uses binding %u", binding.number);
        if (binding.set >= layouts->set_count) layouts->set_count = binding.set + 1;
    }
    for (uint32_t set = 0; set < layouts->set_count; set++)
        layouts->set_layouts[set] = create_set_layout(layouts, set);
    VkPushConstantRange range = {.stageFlags = stage_of(interface)};
    if (interface->push_constants != ABSENT)
        range.size = region_at(interface, interface->push_constants)->size;
    if (range.size > limits->maxPushConstantsSize)
        UNSUPPORTED(interface, "the device cannot hold %u bytes of push constants", range.size);
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = layouts->set_count,
                                       .pSetLayouts = layouts->set_layouts,
                                       .pushConstantRangeCount = range.size != 0,
                                       .pPushConstantRanges = &range};
    CREATE(layouts->device, PipelineLayout, PIPELINE_LAYOUT, &info, layouts->pipeline_layout);
}

typedef struct References {
    VkAttachmentReference items[MAX_ATTACHMENTS];
    uint32_t count;
} References;

static void attach(Layouts *layouts, References *references, uint32_t position, uint32_t region) {
    if (position >= MAX_ATTACHMENTS) UNSUPPORTED(layouts->interface, "uses attachment %u", position);
    while (references->count <= position)
        references->items[references->count++] =
            (VkAttachmentReference){VK_ATTACHMENT_UNUSED, VK_IMAGE_LAYOUT_GENERAL};
    references->items[position].attachment = layouts->attachments.count;
    PUSH(&layouts->device->context->arena, layouts->attachments, region);
}

static VkAttachmentDescription describe_attachment(VkFormat format, bool is_multisampled) {
    return (VkAttachmentDescription){.format = format,
                                     .samples =
                                         is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
                                     .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
}

static VkRenderPass create_render_pass(Device *device, const VkAttachmentDescription *attachments,
                                       uint32_t count, const VkSubpassDescription *subpass) {
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = count,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = subpass};
    VkRenderPass render_pass;
    CREATE(device, RenderPass, RENDER_PASS, &info, render_pass);
    return render_pass;
}

static void create_main_render_pass(Layouts *layouts) {
    const Interface *interface = layouts->interface;
    References colors = {0}, inputs = {0}, depth = {0};
    if (model_of(interface) == ExecutionModelFragment) {
        FOR_EACH (Slot, slot, interface->outputs) attach(layouts, &colors, slot.location, slot.region);
    }
    if (colors.count > layouts->device->properties.limits.maxColorAttachments)
        UNSUPPORTED(interface, "the device has fewer than %u render targets", colors.count);
    FOR_EACH (Binding, binding, interface->bindings)
        for (uint32_t i = 0; binding.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT && i < binding.region_count;
             i++)
            attach(layouts, &inputs, binding.attachment + i, binding.first_region + i);
    if (interface->depth != ABSENT) attach(layouts, &depth, 0, interface->depth);

    uint32_t count = layouts->attachments.count;
    VkAttachmentDescription *attachments =
        NEW_ARRAY(&context_of(interface)->arena, VkAttachmentDescription, count);
    for (uint32_t i = 0; i < count; i++) {
        const Region *region = region_at(interface, layouts->attachments.items[i]);
        attachments[i] = describe_attachment(region->format, region->image.is_multisampled);
    }
    VkSubpassDescription subpass = {.inputAttachmentCount = inputs.count,
                                    .pInputAttachments = inputs.items,
                                    .colorAttachmentCount = colors.count,
                                    .pColorAttachments = colors.items,
                                    .pDepthStencilAttachment = depth.count ? depth.items : NULL};
    layouts->render_pass = create_render_pass(layouts->device, attachments, count, &subpass);
}

/* Gives the sink fragment shader somewhere to write. */
static VkRenderPass create_sink_render_pass(Device *device) {
    VkAttachmentDescription attachment = describe_attachment(VK_FORMAT_R32_SFLOAT, false);
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    return create_render_pass(device, &attachment, 1, &subpass);
}

Layouts *create_layouts(Device *device, const Interface *interface) {
    Layouts *layouts = NEW_ARRAY(&device->context->arena, Layouts, 1);
    *layouts = (Layouts){.device = device, .interface = interface};
    choose_padding(layouts);
    create_pipeline_layout(layouts);
    if (model_of(interface) != ExecutionModelGLCompute) create_main_render_pass(layouts);
    return layouts;
}

typedef struct Stages {
    VkPipelineShaderStageCreateInfo items[MAX_STAGES];
    uint32_t count;
} Stages;

static void add_stage(Device *device, Stages *stages, VkShaderStageFlagBits stage, WordVector words) {
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = words.count * sizeof(uint32_t),
                                     .pCode = words.items};
    VkPipelineShaderStageCreateInfo *added = &stages->items[stages->count++];
    *added = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    CREATE(device, ShaderModule, SHADER_MODULE, &info, added->module);
}

static const VkSpecializationInfo *describe_specialization(Arena *arena, Specialization specialization) {
    VkSpecializationMapEntry *entries = NEW_ARRAY(arena, VkSpecializationMapEntry, specialization.count);
    for (uint32_t i = 0; i < specialization.count; i++) {
        uint32_t offset = (uint32_t)(i * sizeof(SpecValue) + offsetof(SpecValue, bits));
        SpecValue value = specialization.items[i];
        entries[i] = (VkSpecializationMapEntry){value.id, offset, scalar_size(value.scalar)};
    }
    VkSpecializationInfo *info = NEW_ARRAY(arena, VkSpecializationInfo, 1);
    *info = (VkSpecializationInfo){specialization.count, entries, specialization.count * sizeof(SpecValue),
                                   specialization.items};
    return info;
}

WordVector attribute_regions(const Interface *interface) {
    WordVector regions = {0};
    FOR_EACH (Slot, slot, interface->inputs) PUSH(&context_of(interface)->arena, regions, slot.region);
    if (interface->positions != ABSENT) PUSH(&context_of(interface)->arena, regions, interface->positions);
    return regions;
}

static VkPipelineVertexInputStateCreateInfo describe_attributes(const Layouts *layouts) {
    const Interface *interface = layouts->interface;
    Arena *arena = &context_of(interface)->arena;
    WordVector regions = attribute_regions(interface);
    if (regions.count > layouts->device->properties.limits.maxVertexInputBindings)
        UNSUPPORTED(interface, "the device has fewer than %u vertex attributes", regions.count);
    VkVertexInputBindingDescription *bindings =
        NEW_ARRAY(arena, VkVertexInputBindingDescription, regions.count);
    VkVertexInputAttributeDescription *attributes =
        NEW_ARRAY(arena, VkVertexInputAttributeDescription, regions.count);
    for (uint32_t i = 0; i < regions.count; i++) {
        const Region *region = region_at(interface, regions.items[i]);
        uint32_t location =
            model_of(interface) == ExecutionModelVertex ? interface->inputs.items[i].location : i;
        uint32_t stride = region->size / (DRAW_COUNT * interface->vertices_per_draw);
        bindings[i] = (VkVertexInputBindingDescription){i, stride, VK_VERTEX_INPUT_RATE_VERTEX};
        attributes[i] = (VkVertexInputAttributeDescription){location, i, region->format, 0};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = regions.count,
        .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = regions.count,
        .pVertexAttributeDescriptions = attributes};
}

/* Components that the shader does not declare are undefined, so they are masked. */
static VkPipelineColorBlendStateCreateInfo describe_targets(const Interface *interface, bool has_sink) {
    VkPipelineColorBlendAttachmentState *targets =
        NEW_ZEROED(&context_of(interface)->arena, VkPipelineColorBlendAttachmentState, MAX_ATTACHMENTS);
    VkPipelineColorBlendStateCreateInfo state = {.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = has_sink,
                                                 .pAttachments = targets};
    if (has_sink) targets[0].colorWriteMask = VK_COLOR_COMPONENT_R_BIT;
    if (model_of(interface) != ExecutionModelFragment) return state;
    FOR_EACH (Slot, slot, interface->outputs) {
        targets[slot.location].colorWriteMask = slot.components;
        if (slot.location >= state.attachmentCount) state.attachmentCount = slot.location + 1;
    }
    return state;
}

static void add_adjacent_stages(const Layouts *layouts, Stages *stages, bool has_sink) {
    const Interface *interface = layouts->interface;
    if (model_of(interface) != ExecutionModelVertex)
        add_stage(layouts->device, stages, VK_SHADER_STAGE_VERTEX_BIT, passthrough_vertex_shader(interface));
    if (model_of(interface) == ExecutionModelTessellationEvaluation)
        add_stage(layouts->device, stages, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                  passthrough_control_shader(interface));
    if (model_of(interface) == ExecutionModelTessellationControl)
        add_stage(layouts->device, stages, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
                  sink_evaluation_shader(interface));
    if (has_sink)
        add_stage(layouts->device, stages, VK_SHADER_STAGE_FRAGMENT_BIT, sink_fragment_shader(interface));
}

/* Given no cache, a driver uses its own, and a module that it has seen would seem to compile in no time. */
static VkPipelineCache empty_cache(Device *device) {
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    VkPipelineCache cache;
    CREATE(device, PipelineCache, PIPELINE_CACHE, &info, cache);
    return cache;
}

static VkResult create_graphics_pipeline(const Layouts *layouts, Stages *stages, VkPipelineCreateFlags flags,
                                         VkPipelineCache cache, VkPipeline *pipeline) {
    const Interface *interface = layouts->interface;
    bool is_fragment = model_of(interface) == ExecutionModelFragment;
    bool has_sink = !is_fragment && flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    uint32_t side = target_side(interface);
    add_adjacent_stages(layouts, stages, has_sink);
    VkPipelineVertexInputStateCreateInfo attributes = describe_attributes(layouts);
    VkPipelineColorBlendStateCreateInfo targets = describe_targets(interface, has_sink);
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stageCount = stages->count,
        .pStages = stages->items,
        .pVertexInputState = &attributes,
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = topology_of(interface)},
        .pTessellationState =
            &(VkPipelineTessellationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                .patchControlPoints = interface->vertices_per_draw},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                .viewportCount = 1,
                .pViewports = &(VkViewport){0, 0, (float)side, (float)side, 0, 1},
                .scissorCount = 1,
                .pScissors = &(VkRect2D){{0, 0}, {side, side}}},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .rasterizerDiscardEnable = !is_fragment && !has_sink,
                .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                .depthTestEnable = interface->depth != ABSENT,
                .depthWriteEnable = interface->depth != ABSENT,
                .depthCompareOp = VK_COMPARE_OP_ALWAYS},
        .pColorBlendState = &targets,
        .layout = layouts->pipeline_layout,
        .renderPass = has_sink ? create_sink_render_pass(layouts->device) : layouts->render_pass};
    return vkCreateGraphicsPipelines(layouts->device->handle, cache, 1, &info, NULL, pipeline);
}

static VkPipeline compile(const Layouts *layouts, const Shader *shader, Specialization specialization,
                          VkPipelineCreateFlags flags) {
    Device *device = layouts->device;
    require_support(device, shader, matching_entry(shader, layouts->interface->entry), specialization);
    Stages stages = {0};
    add_stage(device, &stages, stage_of(layouts->interface), shader->words);
    stages.items[0].pName = entry_name(layouts->interface->entry);
    stages.items[0].pSpecializationInfo = describe_specialization(&device->context->arena, specialization);
    VkPipelineCache cache =
        flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR ? empty_cache(device) : VK_NULL_HANDLE;
    VkPipeline *pipeline = track_handle(device, VK_OBJECT_TYPE_PIPELINE);
    VkComputePipelineCreateInfo compute = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .flags = flags,
                                           .stage = stages.items[0],
                                           .layout = layouts->pipeline_layout};
    require_success(device,
                    model_of(layouts->interface) == ExecutionModelGLCompute
                        ? vkCreateComputePipelines(device->handle, cache, 1, &compute, NULL, pipeline)
                        : create_graphics_pipeline(layouts, &stages, flags, cache, pipeline),
                    "compiling");
    return *pipeline;
}

static bool renumbers_bindings(const Interface *interface) {
    FOR_EACH (Binding, binding, interface->bindings)
        if (binding.driver_number != binding.number) return true;
    return false;
}

/* Makes a module fit the bindings and the capture of an interface. Its code stays as it is. */
static const Shader *adapt(const Shader *shader, Specialization specialization, const Interface *reference) {
    if (!reference->captured.count && !renumbers_bindings(reference)) return shader;
    const Interface *own =
        reflect_interface(shader, matching_entry(shader, reference->entry), specialization);
    shader = renumber_bindings(own, reference);
    return reference->captured.count ? add_transform_feedback(shader, own, reference) : shader;
}

VkPipeline compile_to_execute(const Layouts *layouts, const Shader *shader, Specialization specialization) {
    shader = adapt(shader, specialization, layouts->interface);
    if (layouts->interface->budget != ABSENT) shader = bound_loops(shader, layouts->interface);
    if (is_software(layouts->device)) shader = forbid_unrolling(shader);
    return compile(layouts, shader, specialization, 0);
}

VkPipeline compile_to_time(const Layouts *layouts, const Shader *shader, Specialization specialization) {
    return compile(layouts, adapt(shader, specialization, layouts->interface), specialization, 0);
}

VkPipeline compile_to_inspect(const Layouts *layouts, Specialization specialization,
                              bool keeps_machine_code) {
    VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    if (keeps_machine_code) flags |= VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    return compile(layouts, renumber_bindings(layouts->interface, layouts->interface), specialization, flags);
}
