/* The extensions and features that a device is created with: all that a shader might ask for. */
#ifndef HONE_TOOL_CHECK_VULKAN_FEATURES_H
#define HONE_TOOL_CHECK_VULKAN_FEATURES_H

#include "tool/check/vulkan/enablers.h"

typedef struct FeatureSet {
    uint32_t version; /* of Vulkan: the device's, or the newest that the checker uses if that is older */
    VECTOR(const char *) extensions;
    VkPhysicalDeviceFeatures2 features;     /* the head of a chain */
    VkPhysicalDeviceProperties2 properties; /* likewise */
} FeatureSet;

#define NEWEST_VULKAN VK_API_VERSION_1_3

/* Bounds checks make a stray access harmless and its result definite, but they distort statistics. */
FeatureSet query_features(Arena *arena, VkPhysicalDevice physical, bool checks_bounds);

bool enables_extension(const FeatureSet *set, const char *name);

/* The feature or property structure of a type, or null if the device has none. */
const void *find_structure(const FeatureSet *set, uint32_t type);

/* The name of something that a module's version, capabilities or extensions need and the set lacks, or null.
 */
const char *missing_feature(const FeatureSet *set, const Shader *shader);

#endif
