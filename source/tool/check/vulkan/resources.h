/* The memory, images and descriptors behind an interface, on which pipelines are executed. */
#ifndef HONE_TOOL_CHECK_VULKAN_RESOURCES_H
#define HONE_TOOL_CHECK_VULKAN_RESOURCES_H

#include "tool/check/reflect/contents.h"
#include "tool/check/vulkan/pipeline.h"

/* Every region has a mapped buffer. That of an image is copied in before a run, and out after it. */
typedef struct Backing {
    VkBuffer buffer;
    uint8_t *bytes;
    VkDeviceAddress address;
    VkBufferView texels;
    VkImage image;
    VkImageView view;
} Backing;

typedef struct Resources {
    const Layouts *layouts;
    Backing *backings; /* by region */
    VkDescriptorSet sets[MAX_SETS];
    VkFramebuffer framebuffer;
    VkCommandBuffer commands;
    uint32_t groups; /* how many workgroups a compute shader gets */
} Resources;

Resources *create_resources(const Layouts *layouts, uint32_t groups);

/* Runs a pipeline on `before`, whose relocations it fills in. Leaves the output regions in `after`. */
void execute(const Resources *resources, VkPipeline pipeline, Contents before, Contents after);

static inline VkImageSubresourceRange whole_image(const Region *region) {
    bool is_depth = region->format == VK_FORMAT_D32_SFLOAT;
    return (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                     region->image.levels, 0, region->image.layers};
}

#endif
