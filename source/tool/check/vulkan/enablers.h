/* What Vulkan requires of a device before a module may declare a capability or a SPIR-V extension.
 *
 * generate.py writes the tables from Vulkan's registry. Structure types are spelled as numbers, so that the
 * checker builds with headers that are older than the tables.
 */
#ifndef HONE_TOOL_CHECK_VULKAN_ENABLERS_H
#define HONE_TOOL_CHECK_VULKAN_ENABLERS_H

#include "tool/check/module/shader.h"

#include <vulkan/vulkan.h>

/* An extension that the checker enables wherever it is offered. */
typedef struct DeviceExtension {
    const char *name;
    uint32_t features;   /* the VkStructureType of its features, or 0 */
    uint32_t core_since; /* the minor version of Vulkan from which a core structure holds those features */
} DeviceExtension;

/* One way to be allowed a capability or a SPIR-V extension. Any one of its enablers is enough. */
typedef struct Enabler {
    uint32_t capability; /* ABSENT for a SPIR-V extension */
    const char *subject; /* the name of the capability or the SPIR-V extension */
    const char *name;    /* of the version, the device extension, the feature or the property */
    bool is_extension;
    uint32_t version;
    uint32_t structure, offset, mask; /* where a feature or a property is, and the bits that must be set */
} Enabler;

/* The shape of every feature structure. */
typedef struct Features {
    VkStructureType type;
    void *next;
    VkBool32 flags[64];
} Features;

#define FEATURE(type, index) .structure = (type), .offset = offsetof(Features, flags[index]), .mask = VK_TRUE
#define PROPERTY(Type, type, member, bits)                                                                   \
    .structure = (type), .offset = offsetof(Type, member), .mask = (bits)

extern const DeviceExtension DEVICE_EXTENSIONS[];
extern const Enabler ENABLERS[];
extern const uint32_t DEVICE_EXTENSION_COUNT, ENABLER_COUNT;

#endif
