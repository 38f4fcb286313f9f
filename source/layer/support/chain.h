/* Vulkan's pNext chains. */
#ifndef HONE_LAYER_SUPPORT_CHAIN_H
#define HONE_LAYER_SUPPORT_CHAIN_H

#include <vulkan/vulkan_core.h>

static inline VkStructureType structure_type(const void *structure) {
    return ((const VkBaseInStructure *)structure)->sType;
}

/* The first structure of a type among those that follow `head`, or null. */
static inline const void *find_chained(const void *head, VkStructureType type) {
    const VkBaseInStructure *next = ((const VkBaseInStructure *)head)->pNext;
    while (next && next->sType != type) next = next->pNext;
    return next;
}

#endif
