/* The memory, images and descriptors behind an interface, on which pipelines are executed. */
#ifndef HONE_TOOL_CHECK_VULKAN_RESOURCES_H
#define HONE_TOOL_CHECK_VULKAN_RESOURCES_H

#include "tool/check/reflect/contents.h"
#include "tool/check/vulkan/pipeline.h"

/* Every region has a mapped buffer. An image is copied from it before a run, and back after it. At full size
 * a buffer too is in the device's own memory, and is copied in before each run. */
typedef struct Backing {
    VkBuffer mapped, buffer; /* the same, unless the second is device-local */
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
    VkQueryPool timestamps; /* at full size */
    uint32_t groups;        /* how many workgroups a compute shader gets */
    uint32_t budget;        /* how many iterations an invocation may make; 0 for any number */
} Resources;

/* What the user gave. By default loops are bounded on a GPU, and the timeout stops a CPU driver. */
uint32_t iteration_budget(const Device *device, const Options *options);

Resources *create_resources(const Layouts *layouts, const Options *options);

/* Fills in the relocations of `contents`, and makes it the input of the next run; at full size, of all later
 * runs. */
void set_inputs(const Resources *resources, Contents contents);

/* Runs a pipeline and waits for it. False if an invocation spent its budget, which leaves the outputs
 * meaningless. */
bool submit(const Resources *resources, VkPipeline pipeline);

/* Both of those. Leaves the output regions in `after`. */
bool execute(const Resources *resources, VkPipeline pipeline, Contents before, Contents after);

/* Takes the result of submit() or execute(), and fails as unsupported if it is false. */
void require_end(const Resources *resources, bool has_ended);

/* How long the dispatch or the draws of the last run at full size took. */
double seconds_taken(const Resources *resources);

static inline uint32_t budget_region(const Interface *interface) {
    return interface->budget == ABSENT ? ABSENT : interface->bindings.items[interface->budget].first_region;
}

static inline VkImageSubresourceRange whole_image(const Region *region) {
    bool is_depth = region->format == VK_FORMAT_D32_SFLOAT;
    return (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                     region->image.levels, 0, region->image.layers};
}

#endif
