#include "device.h"

#include <stdio.h>
#include <stdlib.h>

static void check(VkResult result, const char *call) {
    if (result >= VK_SUCCESS) return;
    (void)fprintf(stderr, "Vulkan error %d in %s\n", result, call);
    exit(EXIT_FAILURE);
}

#define CHECK(call) check(call, #call)

static uint32_t find_compute_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[16];
    uint32_t count = sizeof families / sizeof *families, family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) family++;
    return family;
}

/* Vulkan promises every buffer a type of memory that the host sees coherently. */
static uint32_t find_host_memory(VkPhysicalDevice physical, uint32_t allowed_types) {
    const VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint32_t type = 0;
    while (!(allowed_types >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        type++;
    return type;
}

static void create_buffer(Device *device, VkPhysicalDevice physical, VkDeviceSize size) {
    VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                 .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    CHECK(vkCreateBuffer(device->device, &buffer, NULL, &device->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->device, device->buffer, &needs);
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                   .memoryTypeIndex = find_host_memory(physical, needs.memoryTypeBits)};
    CHECK(vkAllocateMemory(device->device, &memory, NULL, &device->memory));
    CHECK(vkBindBufferMemory(device->device, device->buffer, device->memory, 0));
    CHECK(vkMapMemory(device->device, device->memory, 0, size, 0, &device->contents));
}

static void create_descriptors(Device *device) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo set_layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = 1, .pBindings = &binding};
    CHECK(vkCreateDescriptorSetLayout(device->device, &set_layout, NULL, &device->set_layout));
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &device->set_layout};
    CHECK(vkCreatePipelineLayout(device->device, &layout, NULL, &device->pipeline_layout));

    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    CHECK(vkCreateDescriptorPool(device->device, &pool, NULL, &device->descriptor_pool));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = device->descriptor_pool, .descriptorSetCount = 1,
                                       .pSetLayouts = &device->set_layout};
    CHECK(vkAllocateDescriptorSets(device->device, &set, &device->set));
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = device->set,
                                  .descriptorCount = 1, .descriptorType = type,
                                  .pBufferInfo = &(VkDescriptorBufferInfo){device->buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
}

static void create_queue(Device *device, VkPhysicalDevice physical) {
    uint32_t family = find_compute_family(physical);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo logical = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    CHECK(vkCreateDevice(physical, &logical, NULL, &device->device));
    vkGetDeviceQueue(device->device, family, 0, &device->queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    CHECK(vkCreateCommandPool(device->device, &pool, NULL, &device->command_pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = device->command_pool, .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device->device, &commands, &device->commands));
}

Device open_device(VkDeviceSize buffer_size) {
    Device device = {0};
    VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    CHECK(vkCreateInstance(&instance, NULL, &device.instance));
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(device.instance, &count, &physical));
    check(count ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED, "the search for a device");
    create_queue(&device, physical);
    create_buffer(&device, physical, buffer_size);
    create_descriptors(&device);
    return device;
}

void close_device(Device *device) {
    vkDestroyCommandPool(device->device, device->command_pool, NULL);
    vkDestroyDescriptorPool(device->device, device->descriptor_pool, NULL);
    vkDestroyPipelineLayout(device->device, device->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(device->device, device->set_layout, NULL);
    vkDestroyBuffer(device->device, device->buffer, NULL);
    vkFreeMemory(device->device, device->memory, NULL);
    vkDestroyDevice(device->device, NULL);
    vkDestroyInstance(device->instance, NULL);
}

static VkPipeline create_pipeline(const Device *device, const uint32_t *words, size_t count) {
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = count * sizeof *words, .pCode = words};
    VkComputePipelineCreateInfo compute = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .layout = device->pipeline_layout,
                                           .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
    CHECK(vkCreateShaderModule(device->device, &code, NULL, &compute.stage.module));
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(vkCreateComputePipelines(device->device, VK_NULL_HANDLE, 1, &compute, NULL, &pipeline));
    vkDestroyShaderModule(device->device, compute.stage.module, NULL);
    return pipeline;
}

void dispatch(const Device *device, const uint32_t *words, size_t count) {
    VkPipeline pipeline = create_pipeline(device, words, count);
    VkCommandBuffer commands = device->commands;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, device->pipeline_layout, 0, 1,
                            &device->set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));

    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(device->queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(device->queue));
    CHECK(vkResetCommandPool(device->device, device->command_pool, 0));
    vkDestroyPipeline(device->device, pipeline, NULL);
}
