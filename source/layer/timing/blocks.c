#include "layer/timing/blocks.h"

#include <stdlib.h>

/* Each may take one of the 4096 allocations that a device need allow. */
enum { MAX_BLOCKS = 1024 };

static void destroy_block(Timing *timing, Block *block) {
    VkDevice device = timing->device->handle;
    if (block->reset) timing->next.FreeCommandBuffers(device, block->family->pool, 1, &block->reset);
    timing->next.DestroyQueryPool(device, block->queries, NULL);
    timing->next.DestroyBuffer(device, block->buffer, NULL);
    timing->next.FreeMemory(device, block->memory, NULL);
    free(block);
}

static bool record_reset(Timing *timing, Block *block) {
    VkDevice device = timing->device->handle;
    QueueFamily *family = block->family;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = (uint32_t)(family - timing->families)};
    if (!family->pool && timing->next.CreateCommandPool(device, &pool, NULL, &family->pool)) return false;
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = family->pool, .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    if (timing->next.AllocateCommandBuffers(device, &one, &block->reset) ||
        timing->device->set_loader_data(device, block->reset) ||
        timing->next.BeginCommandBuffer(block->reset, &begin))
        return false;
    timing->next.CmdResetQueryPool(block->reset, block->queries, 0, BLOCK_QUERIES);
    return timing->next.EndCommandBuffer(block->reset) == VK_SUCCESS;
}

/* Vulkan promises every buffer a type that is visible and coherent. */
static uint32_t host_memory_type(const Timing *timing, uint32_t allowed) {
    const VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t type = 0;
    while (!(allowed >> type & 1) || (timing->memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        type++;
    return type;
}

static bool map_arguments(Timing *timing, Block *block) {
    VkDevice device = timing->device->handle;
    VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                 .size = BLOCK_QUERIES / 2 * sizeof(Arguments),
                                 .usage = VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    if (timing->next.CreateBuffer(device, &buffer, NULL, &block->buffer)) return false;
    VkMemoryRequirements needs;
    timing->next.GetBufferMemoryRequirements(device, block->buffer, &needs);
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                   .memoryTypeIndex = host_memory_type(timing, needs.memoryTypeBits)};
    return !timing->next.AllocateMemory(device, &memory, NULL, &block->memory) &&
           !timing->next.BindBufferMemory(device, block->buffer, block->memory, 0) &&
           !timing->next.MapMemory(device, block->memory, 0, VK_WHOLE_SIZE, 0, (void **)&block->arguments);
}

static Block *new_block(Timing *timing, QueueFamily *family) {
    Block *block = timing->block_count < MAX_BLOCKS ? malloc(sizeof *block) : NULL;
    if (!block) return NULL;
    *block = (Block){.family = family};
    VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = BLOCK_QUERIES};
    if (timing->next.CreateQueryPool(timing->device->handle, &queries, NULL, &block->queries) ||
        !record_reset(timing, block) || (timing->race && !map_arguments(timing, block))) {
        destroy_block(timing, block);
        return NULL;
    }
    if (++timing->block_count == MAX_BLOCKS)
        log_problem(&timing->device->instance->log, "so many commands are recorded that some are not timed");
    return block;
}

Block *take_block(Timing *timing, QueueFamily *family) {
    Block *block = family->free_blocks;
    if (!block) return new_block(timing, family);
    family->free_blocks = block->next;
    return block;
}

void give_back_block(Block *block) {
    block->used = 0;
    block->next = block->family->free_blocks;
    block->family->free_blocks = block;
}

void destroy_blocks(Timing *timing) {
    for (uint32_t i = 0; i < timing->family_count; i++) {
        QueueFamily *family = &timing->families[i];
        while (family->free_blocks) destroy_block(timing, take_block(timing, family));
        timing->next.DestroyCommandPool(timing->device->handle, family->pool, NULL);
    }
}
