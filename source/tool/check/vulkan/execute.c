/* One run: upload the images, dispatch or draw, download the images. */
#include "tool/check/vulkan/bench.h"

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

/* A vertex shader gets many short draws, each of which numbers its vertices from zero. */
static void record_draws(const Bench *bench) {
    const Interface *interface = bench->frame->interface;
    WordVector attributes = attribute_regions(interface);
    bool is_vertex = model_of(interface) == ExecutionModelVertex;
    uint32_t draws = is_vertex ? DRAW_COUNT : 1, vertices = interface->vertices_per_draw * DRAW_COUNT / draws;
    for (uint32_t draw = 0; draw < draws; draw++) {
        for (uint32_t i = 0; i < attributes.count; i++) {
            VkDeviceSize offset =
                (VkDeviceSize)draw * region_at(interface, attributes.items[i])->size / draws;
            vkCmdBindVertexBuffers(bench->commands, i, 1, &bench->backings[attributes.items[i]].buffer,
                                   &offset);
        }
        vkCmdDraw(bench->commands, vertices, is_vertex ? INSTANCE_COUNT : 1, 0, draw % 2);
    }
}

static void record_captured_draws(const Bench *bench) {
    const Device *device = bench->frame->device;
    uint32_t capture = bench->frame->interface->capture;
    VkDeviceSize offset = 0, size = region_at(bench->frame->interface, capture)->size;
    EXTENSION_FUNCTION(device, vkCmdBindTransformFeedbackBuffersEXT)
    (bench->commands, 0, 1, &bench->backings[capture].buffer, &offset, &size);
    EXTENSION_FUNCTION(device, vkCmdBeginTransformFeedbackEXT)(bench->commands, 0, 0, NULL, NULL);
    record_draws(bench);
    EXTENSION_FUNCTION(device, vkCmdEndTransformFeedbackEXT)(bench->commands, 0, 0, NULL, NULL);
}

static void record_work(const Bench *bench, VkPipeline pipeline) {
    const Frame *frame = bench->frame;
    const Interface *interface = frame->interface;
    VkPipelineBindPoint point =
        frame->render_pass ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(bench->commands, point, pipeline);
    if (frame->set_count)
        vkCmdBindDescriptorSets(bench->commands, point, frame->layout, 0, frame->set_count, bench->sets, 0,
                                NULL);
    if (interface->push_constants != ABSENT && region_at(interface, interface->push_constants)->size)
        vkCmdPushConstants(bench->commands, frame->layout, stage_of(interface), 0,
                           region_at(interface, interface->push_constants)->size,
                           bench->backings[interface->push_constants].bytes);
    if (!frame->render_pass) {
        vkCmdDispatch(bench->commands, bench->groups, 1, 1);
        return;
    }
    VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = frame->render_pass,
                                   .framebuffer = bench->framebuffer,
                                   .renderArea = {{0, 0}, {TARGET_SIDE, TARGET_SIDE}}};
    vkCmdBeginRenderPass(bench->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    if (interface->capture != ABSENT)
        record_captured_draws(bench);
    else
        record_draws(bench);
    vkCmdEndRenderPass(bench->commands);
}

static void record(const Bench *bench, VkPipeline pipeline) {
    const Device *device = bench->frame->device;
    const Interface *interface = bench->frame->interface;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require_success(device, vkBeginCommandBuffer(bench->commands, &begin), "vkBeginCommandBuffer");
    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (bench->backings[i].image)
            upload_image(bench->commands, region_at(interface, i), &bench->backings[i]);
    wait_for_all(bench->commands);
    record_work(bench, pipeline);
    wait_for_all(bench->commands);
    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (bench->backings[i].image && region_at(interface, i)->is_output)
            download_image(bench->commands, region_at(interface, i), &bench->backings[i]);
    wait_for_all(bench->commands);
    require_success(device, vkEndCommandBuffer(bench->commands), "vkEndCommandBuffer");
}

void execute(const Bench *bench, VkPipeline pipeline, Contents before, Contents after) {
    const Device *device = bench->frame->device;
    const Interface *interface = bench->frame->interface;
    for (uint32_t i = 0; i < interface->regions.count; i++) {
        const Region *region = region_at(interface, i);
        FOR_EACH (Link, link, region->links)
            store_scalar(before[i] + link.offset, SCALAR_INT64, bench->backings[link.region].address);
        memcpy(bench->backings[i].bytes, before[i], region->size);
    }
    record(bench, pipeline);
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &bench->commands};
    require_success(device, vkQueueSubmit(device->queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
    require_success(device, vkQueueWaitIdle(device->queue), "vkQueueWaitIdle");
    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (region_at(interface, i)->is_output)
            memcpy(after[i], bench->backings[i].bytes, region_at(interface, i)->size);
}
