/* One run: upload what is in the device's own memory, dispatch or draw, download the images. */
#include "tool/check/vulkan/resources.h"

#include "support/bits.h"
#include "tool/check/reflect/images.h"

static void wait_for_all(VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
                                                VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                         NULL, 0, NULL);
}

static VkBufferImageCopy level_copy(const Region *region, uint32_t level) {
    VkBufferImageCopy copy = {
        .imageSubresource = {whole_image(region).aspectMask, level, 0, region->image.layers},
        .imageExtent = level_extent(&region->image, level)};
    for (uint32_t earlier = 0; earlier < level; earlier++)
        copy.bufferOffset += level_size(&region->image, earlier);
    return copy;
}

static void upload_image(VkCommandBuffer commands, const Region *region, const Backing *backing) {
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = backing->image,
                                    .subresourceRange = whole_image(region)};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         NULL, 0, NULL, 1, &barrier);
    if (region->image.is_multisampled) {
        /* Samples cannot be copied from a buffer, so all get the value of the first texel. */
        VkClearColorValue color;
        memcpy(&color, backing->bytes, sizeof color);
        vkCmdClearColorImage(commands, backing->image, VK_IMAGE_LAYOUT_GENERAL, &color, 1,
                             &barrier.subresourceRange);
        return;
    }
    for (uint32_t level = 0; level < region->image.levels; level++) {
        VkBufferImageCopy copy = level_copy(region, level);
        vkCmdCopyBufferToImage(commands, backing->buffer, backing->image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    }
}

static void download_image(VkCommandBuffer commands, const Region *region, const Backing *backing) {
    VkBufferImageCopy copy = level_copy(region, 0);
    vkCmdCopyImageToBuffer(commands, backing->image, VK_IMAGE_LAYOUT_GENERAL, backing->buffer, 1, &copy);
}

/* At full size, instances repeat the draws. A stage that multiplies its primitives gets fewer. */
static uint32_t instance_count(const Interface *interface) {
    enum { AMPLIFICATION = 16 };
    bool is_vertex = model_of(interface) == ExecutionModelVertex;
    if (!interface->is_full_size || model_of(interface) == ExecutionModelFragment)
        return is_vertex ? INSTANCE_COUNT : 1;
    return FULL_SIDE * FULL_SIDE /
           (DRAW_COUNT * interface->vertices_per_draw * (is_vertex ? 1 : AMPLIFICATION));
}

/* A vertex shader gets many short draws, each of which numbers its vertices from zero. */
static void record_draws(const Resources *resources) {
    const Interface *interface = resources->layouts->interface;
    WordVector attributes = attribute_regions(interface);
    bool is_vertex = model_of(interface) == ExecutionModelVertex;
    uint32_t draws = is_vertex ? DRAW_COUNT : 1, vertices = interface->vertices_per_draw * DRAW_COUNT / draws;
    for (uint32_t draw = 0; draw < draws; draw++) {
        for (uint32_t i = 0; i < attributes.count; i++) {
            VkDeviceSize offset =
                (VkDeviceSize)draw * region_at(interface, attributes.items[i])->size / draws;
            vkCmdBindVertexBuffers(resources->commands, i, 1,
                                   &resources->backings[attributes.items[i]].buffer, &offset);
        }
        vkCmdDraw(resources->commands, vertices, instance_count(interface), 0, draw % 2);
    }
}

static void record_captured_draws(const Resources *resources) {
    const Device *device = resources->layouts->device;
    uint32_t capture = resources->layouts->interface->capture;
    VkDeviceSize offset = 0, size = region_at(resources->layouts->interface, capture)->size;
    EXTENSION_FUNCTION(device, vkCmdBindTransformFeedbackBuffersEXT)
    (resources->commands, 0, 1, &resources->backings[capture].buffer, &offset, &size);
    EXTENSION_FUNCTION(device, vkCmdBeginTransformFeedbackEXT)(resources->commands, 0, 0, NULL, NULL);
    record_draws(resources);
    EXTENSION_FUNCTION(device, vkCmdEndTransformFeedbackEXT)(resources->commands, 0, 0, NULL, NULL);
}

static void record_work(const Resources *resources, VkPipeline pipeline) {
    const Layouts *layouts = resources->layouts;
    const Interface *interface = layouts->interface;
    VkPipelineBindPoint point =
        layouts->render_pass ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(resources->commands, point, pipeline);
    if (layouts->set_count)
        vkCmdBindDescriptorSets(resources->commands, point, layouts->pipeline_layout, 0, layouts->set_count,
                                resources->sets, 0, NULL);
    if (interface->push_constants != ABSENT && region_at(interface, interface->push_constants)->size)
        vkCmdPushConstants(resources->commands, layouts->pipeline_layout, stage_of(interface), 0,
                           region_at(interface, interface->push_constants)->size,
                           resources->backings[interface->push_constants].bytes);
    if (!layouts->render_pass) {
        vkCmdDispatch(resources->commands, resources->groups, 1, 1);
        return;
    }
    VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = layouts->render_pass,
                                   .framebuffer = resources->framebuffer,
                                   .renderArea = {{0, 0}, {target_side(interface), target_side(interface)}}};
    vkCmdBeginRenderPass(resources->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    if (interface->capture != ABSENT)
        record_captured_draws(resources);
    else
        record_draws(resources);
    vkCmdEndRenderPass(resources->commands);
}

static void upload(VkCommandBuffer commands, const Region *region, const Backing *backing) {
    if (backing->image) upload_image(commands, region, backing);
    if (backing->buffer != backing->mapped && region->size)
        vkCmdCopyBuffer(commands, backing->mapped, backing->buffer, 1, &(VkBufferCopy){.size = region->size});
}

static void record_timed_work(const Resources *resources, VkPipeline pipeline) {
    vkCmdResetQueryPool(resources->commands, resources->timestamps, 0, 2);
    vkCmdWriteTimestamp(resources->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, resources->timestamps, 0);
    record_work(resources, pipeline);
    vkCmdWriteTimestamp(resources->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, resources->timestamps, 1);
}

static void record(const Resources *resources, VkPipeline pipeline) {
    const Device *device = resources->layouts->device;
    const Interface *interface = resources->layouts->interface;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require_success(device, vkBeginCommandBuffer(resources->commands, &begin), "vkBeginCommandBuffer");
    for (uint32_t i = 0; i < interface->regions.count; i++)
        upload(resources->commands, region_at(interface, i), &resources->backings[i]);
    wait_for_all(resources->commands);
    if (interface->is_full_size)
        record_timed_work(resources, pipeline);
    else
        record_work(resources, pipeline);
    wait_for_all(resources->commands);
    for (uint32_t i = 0; !interface->is_full_size && i < interface->regions.count; i++)
        if (resources->backings[i].image && region_at(interface, i)->is_output)
            download_image(resources->commands, region_at(interface, i), &resources->backings[i]);
    wait_for_all(resources->commands);
    require_success(device, vkEndCommandBuffer(resources->commands), "vkEndCommandBuffer");
}

void set_inputs(const Resources *resources, Contents contents) {
    const Interface *interface = resources->layouts->interface;
    for (uint32_t i = 0; i < interface->regions.count; i++) {
        const Region *region = region_at(interface, i);
        FOR_EACH (Relocation, relocation, region->relocations)
            store_scalar(contents[i] + relocation.offset, SCALAR_INT64,
                         resources->backings[relocation.region].address);
        memcpy(resources->backings[i].bytes, contents[i], region->size);
    }
}

bool submit(const Resources *resources, VkPipeline pipeline) {
    const Device *device = resources->layouts->device;
    uint32_t budget = budget_region(resources->layouts->interface);
    if (budget != ABSENT) store_scalar(resources->backings[budget].bytes, SCALAR_INT32, resources->budget);
    record(resources, pipeline);
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &resources->commands};
    require_success(device, vkQueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE), "vkQueueSubmit");
    require_success(device, vkQueueWaitIdle(device->queue), "vkQueueWaitIdle");
    return budget == ABSENT || load_scalar(resources->backings[budget].bytes, SCALAR_INT32);
}

bool execute(const Resources *resources, VkPipeline pipeline, Contents before, Contents after) {
    const Interface *interface = resources->layouts->interface;
    set_inputs(resources, before);
    bool has_ended = submit(resources, pipeline);
    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (region_at(interface, i)->is_output)
            memcpy(after[i], resources->backings[i].bytes, region_at(interface, i)->size);
    return has_ended;
}

void require_end(const Resources *resources, bool has_ended) {
    if (!has_ended)
        UNSUPPORTED(resources->layouts->interface, "its loops reach %u iterations", resources->budget);
}

double seconds_taken(const Resources *resources) {
    const Device *device = resources->layouts->device;
    uint64_t ticks[2];
    require_success(device,
                    vkGetQueryPoolResults(device->handle, resources->timestamps, 0, 2, sizeof ticks, ticks,
                                          sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "reading timestamps");
    return (double)((ticks[1] - ticks[0]) & width_mask(device->timestamp_bits)) *
           device->properties.limits.timestampPeriod * 1e-9;
}
