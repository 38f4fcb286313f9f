#include "tool/check/vulkan/resources.h"

/* A shader that strays a little past a buffer reached by its address finds zeros, not the driver's heap. */
enum { SLACK_BYTES = 4096 };

enum { DEFAULT_BUDGET = 65536 };

static VkDeviceMemory allocate(Device *device, VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags =
                                           device->has_addresses ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0};
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .pNext = &flags, .allocationSize = needs.size};
    for (; info.memoryTypeIndex < device->memory.memoryTypeCount; info.memoryTypeIndex++) {
        VkMemoryPropertyFlags offered = device->memory.memoryTypes[info.memoryTypeIndex].propertyFlags;
        if (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) || (offered & wanted) != wanted) continue;
        VkDeviceMemory *memory = track_handle(device, VK_OBJECT_TYPE_DEVICE_MEMORY);
        require_success(device, vkAllocateMemory(device->handle, &info, NULL, memory), "vkAllocateMemory");
        return *memory;
    }
    fail(device->context, FAILURE_UNSUPPORTED, "the device has no suitable memory");
}

static VkDeviceMemory create_bound_buffer(Device *device, const VkBufferCreateInfo *info,
                                          VkMemoryPropertyFlags wanted, VkBuffer *buffer) {
    CREATE(device, Buffer, BUFFER, info, *buffer);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, *buffer, &needs);
    VkDeviceMemory memory = allocate(device, needs, wanted);
    require_success(device, vkBindBufferMemory(device->handle, *buffer, memory, 0), "vkBindBufferMemory");
    return memory;
}

static void create_buffer(Device *device, const Interface *interface, uint32_t index, Backing *backing) {
    const Region *region = region_at(interface, index);
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = region->size + SLACK_BYTES,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    if (region->is_output) info.usage |= VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
    if (region->pointee) info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (index == interface->capture) info.usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT;
    VkDeviceMemory memory = create_bound_buffer(
        device, &info, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
        &backing->mapped);
    backing->buffer = backing->mapped;
    if (interface->is_full_size && !region->image.usage && index != budget_region(interface))
        (void)create_bound_buffer(device, &info, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &backing->buffer);
    void *mapped = NULL;
    require_success(device, vkMapMemory(device->handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "vkMapMemory");
    backing->bytes = memset(mapped, 0, info.size);
    if (!region->pointee) return;
    if (!device->has_addresses)
        fail(device->context, FAILURE_UNSUPPORTED, "the device has no buffer addresses");
    VkBufferDeviceAddressInfo query = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = backing->buffer};
    backing->address = vkGetBufferDeviceAddress(device->handle, &query);
}

static VkImageCreateInfo describe_image(const Region *region) {
    const ImageShape *shape = &region->image;
    bool is_line = shape->view == VK_IMAGE_VIEW_TYPE_1D || shape->view == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    bool is_cube = shape->view == VK_IMAGE_VIEW_TYPE_CUBE || shape->view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageType flat = is_line ? VK_IMAGE_TYPE_1D : VK_IMAGE_TYPE_2D;
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = shape->view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : flat,
        .format = region->format,
        .extent = shape->extent,
        .mipLevels = shape->levels,
        .arrayLayers = shape->layers,
        .samples = shape->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
        .usage = shape->usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
}

static void create_image(Device *device, const Region *region, Backing *backing) {
    VkImageCreateInfo info = describe_image(region);
    VkImageFormatProperties limits;
    if (vkGetPhysicalDeviceImageFormatProperties(device->physical, info.format, info.imageType, info.tiling,
                                                 info.usage, info.flags, &limits) != VK_SUCCESS ||
        !(limits.sampleCounts & info.samples))
        fail(device->context, FAILURE_UNSUPPORTED, "the device lacks the format of %s", region->name);
    CREATE(device, Image, IMAGE, &info, backing->image);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, backing->image, &needs);
    VkDeviceMemory memory = allocate(device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    require_success(device, vkBindImageMemory(device->handle, backing->image, memory, 0),
                    "vkBindImageMemory");
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = backing->image,
                                  .viewType = region->image.view,
                                  .format = region->format,
                                  .subresourceRange = whole_image(region)};
    CREATE(device, ImageView, IMAGE_VIEW, &view, backing->view);
}

static void create_texel_view(Device *device, const Region *region, Backing *backing) {
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = backing->buffer,
                                   .format = region->format,
                                   .range = region->size};
    CREATE(device, BufferView, BUFFER_VIEW, &info, backing->texels);
}

static bool can_be_filtered(const Layouts *layouts, const Binding *image) {
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(layouts->device->physical,
                                        region_at(layouts->interface, image->first_region)->format, &format);
    return format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
}

/* Linear filtering makes a sample depend on every bit of its coordinates, and do so without jumps. Vulkan
 * allows it only if every image that the sampler meets can be filtered. */
static bool filters_linearly(const Layouts *layouts, const Binding *sampler) {
    if (sampler->samples_integers || (sampler->region_count && !can_be_filtered(layouts, sampler)))
        return false;
    FOR_EACH (Binding, image, layouts->interface->bindings)
        if (image.type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE && is_float((Scalar)image.image.scalar) &&
            !can_be_filtered(layouts, &image))
            return false;
    return true;
}

static VkSampler create_sampler(const Layouts *layouts, const Binding *binding) {
    bool is_linear = filters_linearly(layouts, binding);
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                .minFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                .mipmapMode = is_linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                        : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .compareEnable = binding->compares_depth,
                                .compareOp = VK_COMPARE_OP_LESS,
                                .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler sampler;
    CREATE(layouts->device, Sampler, SAMPLER, &info, sampler);
    return sampler;
}

static uint32_t bound_size(const Layouts *layouts, const Binding *binding, uint32_t region) {
    uint32_t size = region_at(layouts->interface, region)->size,
             limit = layouts->device->properties.limits.maxUniformBufferRange;
    return binding->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER && size > limit ? limit : size;
}

static void write_descriptors(const Resources *resources, const Binding *binding) {
    bool has_sampler = binding->type == VK_DESCRIPTOR_TYPE_SAMPLER ||
                       binding->type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {0};
    if (has_sampler) image.sampler = create_sampler(resources->layouts, binding);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = resources->sets[binding->set],
                                  .dstBinding = binding->driver_number,
                                  .descriptorCount = 1,
                                  .descriptorType = binding->type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer};
    for (; write.dstArrayElement < descriptor_count(resources->layouts, binding); write.dstArrayElement++) {
        if (binding->region_count) {
            uint32_t region = binding->first_region + write.dstArrayElement % binding->region_count;
            const Backing *backing = &resources->backings[region];
            buffer =
                (VkDescriptorBufferInfo){backing->buffer, 0, bound_size(resources->layouts, binding, region)};
            image.imageView = backing->view;
            write.pTexelBufferView = &backing->texels;
        }
        vkUpdateDescriptorSets(resources->layouts->device->handle, 1, &write, 0, NULL);
    }
}

static void create_descriptor_sets(Resources *resources) {
    const Layouts *layouts = resources->layouts;
    Device *device = layouts->device;
    VECTOR(VkDescriptorPoolSize) sizes = {0};
    FOR_EACH (Binding, binding, layouts->interface->bindings)
        PUSH(&device->context->arena, sizes,
             ((VkDescriptorPoolSize){binding.type, descriptor_count(layouts, &binding)}));
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = layouts->set_count,
                                       .poolSizeCount = sizes.count,
                                       .pPoolSizes = sizes.items};
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = layouts->set_count,
                                        .pSetLayouts = layouts->set_layouts};
    CREATE(device, DescriptorPool, DESCRIPTOR_POOL, &pool, info.descriptorPool);
    require_success(device, vkAllocateDescriptorSets(device->handle, &info, resources->sets),
                    "vkAllocateDescriptorSets");
    FOR_EACH (Binding, binding, layouts->interface->bindings) write_descriptors(resources, &binding);
}

static void create_framebuffer(Resources *resources) {
    const Layouts *layouts = resources->layouts;
    VkImageView *views = NEW_ARRAY(&layouts->device->context->arena, VkImageView, layouts->attachments.count);
    for (uint32_t i = 0; i < layouts->attachments.count; i++)
        views[i] = resources->backings[layouts->attachments.items[i]].view;
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = layouts->render_pass,
                                    .attachmentCount = layouts->attachments.count,
                                    .pAttachments = views,
                                    .width = target_side(layouts->interface),
                                    .height = target_side(layouts->interface),
                                    .layers = 1};
    CREATE(layouts->device, Framebuffer, FRAMEBUFFER, &info, resources->framebuffer);
}

static void create_command_buffer(Resources *resources) {
    Device *device = resources->layouts->device;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = device->queue_family};
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    CREATE(device, CommandPool, COMMAND_POOL, &pool, info.commandPool);
    require_success(device, vkAllocateCommandBuffers(device->handle, &info, &resources->commands),
                    "vkAllocateCommandBuffers");
}

static void create_timestamps(Resources *resources) {
    Device *device = resources->layouts->device;
    if (!device->timestamp_bits)
        fail(device->context, FAILURE_UNSUPPORTED, "%s lacks timestamps", device->properties.deviceName);
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = 2};
    CREATE(device, QueryPool, QUERY_POOL, &info, resources->timestamps);
}

uint32_t iteration_budget(const Device *device, const Options *options) {
    return options->max_iterations || is_software(device) ? options->max_iterations : DEFAULT_BUDGET;
}

Resources *create_resources(const Layouts *layouts, const Options *options) {
    Device *device = layouts->device;
    const Interface *interface = layouts->interface;
    if (interface->capture != ABSENT) require_extension(device, "VK_EXT_transform_feedback");
    Resources *resources = NEW_ARRAY(&device->context->arena, Resources, 1);
    *resources =
        (Resources){.layouts = layouts,
                    .backings = NEW_ZEROED(&device->context->arena, Backing, interface->regions.count),
                    .groups = options->groups ? options->groups : 1,
                    .budget = iteration_budget(device, options)};
    for (uint32_t i = 0; i < interface->regions.count; i++) {
        const Region *region = region_at(interface, i);
        create_buffer(device, interface, i, &resources->backings[i]);
        if (region->image.usage)
            create_image(device, region, &resources->backings[i]);
        else if (region->image.texel_size)
            create_texel_view(device, region, &resources->backings[i]);
    }
    if (layouts->set_count) create_descriptor_sets(resources);
    if (layouts->render_pass) create_framebuffer(resources);
    if (interface->is_full_size) create_timestamps(resources);
    create_command_buffer(resources);
    return resources;
}
