/* Just enough Vulkan to run a compute shader over one buffer. Any failure ends the program. */
#ifndef UBERSHADER_DEVICE_H
#define UBERSHADER_DEVICE_H

#include <vulkan/vulkan.h>

typedef struct Device {
    VkInstance instance;
    VkDevice device;
    VkQueue queue;
    VkDeviceMemory memory;
    VkBuffer buffer;
    void *contents; /* of the buffer, which is at set 0, binding 0 */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet set;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
} Device;

/* The first device that the loader lists. */
Device open_device(VkDeviceSize buffer_size);
void close_device(Device *device);

/* Runs one workgroup, and waits for it. */
void dispatch(const Device *device, const uint32_t *words, size_t count);

#endif
