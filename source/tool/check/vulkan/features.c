#include "tool/check/vulkan/features.h"

#include <stdio.h>

enum { EXTENSION_NAME = 1, NAME_CAPACITY = 96 };

static const void *find_in_chain(const void *head, uint32_t type) {
    const VkBaseInStructure *structure = head;
    while (structure && (uint32_t)structure->sType != type) structure = structure->pNext;
    return structure;
}

const void *find_structure(const FeatureSet *set, uint32_t type) {
    const void *features = find_in_chain(&set->features, type);
    return features ? features : find_in_chain(&set->properties, type);
}

bool enables_extension(const FeatureSet *set, const char *name) {
    FOR_EACH (const char *, extension, set->extensions)
        if (strcmp(extension, name) == 0) return true;
    return false;
}

static void *add_to_chain(void **next, void *structure, uint32_t type) {
    *(VkBaseOutStructure *)structure = (VkBaseOutStructure){(VkStructureType)type, *next};
    return *next = structure;
}

/* A vendor's extension may share its structure with the one that succeeded it. */
static void *add_features(Arena *arena, FeatureSet *set, uint32_t type) {
    if (find_structure(set, type)) return NULL;
    return add_to_chain(&set->features.pNext, NEW_ZEROED(arena, Features, 1), type);
}

static void add_extensions(Arena *arena, FeatureSet *set, VkPhysicalDevice physical, bool checks_bounds) {
    uint32_t count = 0;
    (void)vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *offered = NEW_ZEROED(arena, VkExtensionProperties, count);
    (void)vkEnumerateDeviceExtensionProperties(physical, NULL, &count, offered);
    for (uint32_t known = 0; known < DEVICE_EXTENSION_COUNT; known++) {
        DeviceExtension extension = DEVICE_EXTENSIONS[known];
        if (!checks_bounds && strcmp(extension.name, VK_EXT_ROBUSTNESS_2_EXTENSION_NAME) == 0) continue;
        for (uint32_t i = 0; i < count; i++) {
            if (strcmp(offered[i].extensionName, extension.name) != 0) continue;
            PUSH(arena, set->extensions, extension.name);
            if (extension.features && extension.core_since > VK_API_VERSION_MINOR(set->version))
                (void)add_features(arena, set, extension.features);
            break;
        }
    }
}

static void query_properties(Arena *arena, FeatureSet *set, VkPhysicalDevice physical) {
    void **next = &set->properties.pNext;
    (void)add_to_chain(next, NEW_ZEROED(arena, VkPhysicalDeviceVulkan11Properties, 1),
                       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    (void)add_to_chain(next, NEW_ZEROED(arena, VkPhysicalDeviceVulkan12Properties, 1),
                       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
    vkGetPhysicalDeviceProperties2(physical, &set->properties);
}

/* The checker updates no descriptor after binding it, and some devices cannot have that and bounds checks at
 * once. */
static void disable_update_after_bind(VkPhysicalDeviceVulkan12Features *core12) {
    core12->descriptorBindingUniformBufferUpdateAfterBind = VK_FALSE;
    core12->descriptorBindingStorageBufferUpdateAfterBind = VK_FALSE;
    core12->descriptorBindingUniformTexelBufferUpdateAfterBind = VK_FALSE;
    core12->descriptorBindingStorageTexelBufferUpdateAfterBind = VK_FALSE;
}

FeatureSet query_features(Arena *arena, VkPhysicalDevice physical, bool checks_bounds) {
    FeatureSet set = {.features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                      .properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    query_properties(arena, &set, physical);
    uint32_t version = set.properties.properties.apiVersion;
    set.version = version < NEWEST_VULKAN ? version : NEWEST_VULKAN;
    (void)add_features(arena, &set, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    VkPhysicalDeviceVulkan12Features *core12 =
        add_features(arena, &set, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    VkPhysicalDeviceVulkan13Features *core13 = NULL;
    if (set.version >= VK_API_VERSION_1_3)
        core13 = add_features(arena, &set, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    add_extensions(arena, &set, physical, checks_bounds);
    vkGetPhysicalDeviceFeatures2(physical, &set.features);
    disable_update_after_bind(core12);
    set.features.features.robustBufferAccess &= checks_bounds;
    if (core13) core13->robustImageAccess &= checks_bounds;
    return set;
}

static bool is_enabled(const FeatureSet *set, const Enabler *enabler) {
    if (enabler->version) return set->version >= enabler->version;
    if (enabler->is_extension) return enables_extension(set, enabler->name);
    const uint8_t *structure = find_structure(set, enabler->structure);
    uint32_t bits = 0;
    if (structure) memcpy(&bits, structure + enabler->offset, sizeof bits);
    return bits & enabler->mask;
}

/* `name` is that of the extension, if `capability` is ABSENT. */
static const char *missing_enabler(const FeatureSet *set, uint32_t capability, const char *name) {
    const char *missing = name;
    for (const Enabler *enabler = ENABLERS + ENABLER_COUNT; enabler-- > ENABLERS;) {
        if (enabler->capability != capability ||
            (capability == ABSENT && strcmp(enabler->subject, name) != 0))
            continue;
        if (is_enabled(set, enabler)) return NULL;
        missing = enabler->name;
    }
    return missing;
}

const char *missing_feature(const FeatureSet *set, const Shader *shader) {
    if (shader->words.items[HEADER_VERSION] > SPIRV_VERSION(1, 5) && set->version < VK_API_VERSION_1_3)
        return "Vulkan 1.3";
    char *name = NEW_ARRAY(&shader->context->arena, char, NAME_CAPACITY);
    FOR_EACH (Instruction, instruction, shader->instructions) {
        uint32_t capability = ABSENT;
        if (instruction.opcode == OpCapability) {
            capability = word_of(instruction, CAPABILITY_VALUE);
            (void)snprintf(name, NAME_CAPACITY, "capability %u", capability);
        } else if (instruction.opcode == OpExtension) {
            (void)snprintf(name, NAME_CAPACITY, "%.*s", (int)sizeof(uint32_t) * (int)(instruction.count - 1),
                           (const char *)&instruction.words[EXTENSION_NAME]);
        } else {
            continue;
        }
        const char *missing = missing_enabler(set, capability, name);
        if (missing) return missing;
    }
    return NULL;
}
