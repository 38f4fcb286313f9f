/* What the user asks of the layer, through VK_EXT_layer_settings or the environment. */
#ifndef HONE_LAYER_SETTINGS_H
#define HONE_LAYER_SETTINGS_H

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#define LAYER_NAME "VK_LAYER_SPIRV_HONE_optimizer"

/* Each row has a setting's name, which is also its member, and its environment variable. */
#define LAYER_SETTINGS(X)                                                                                    \
    X(flags, "SPIRV_HONE_FLAGS")                                                                             \
    X(profile, "SPIRV_HONE_PROFILE")                                                                         \
    X(log, "SPIRV_HONE_LOG")                                                                                 \
    X(dump, "SPIRV_HONE_DUMP")                                                                               \
    X(timing, "SPIRV_HONE_TIMING")                                                                           \
    X(only, "SPIRV_HONE_ONLY")                                                                               \
    X(skip, "SPIRV_HONE_SKIP")

/* Each is text, or null if it is not set or is empty. */
typedef struct LayerSettings {
#define DECLARE_SETTING(name, variable) char *name;
    LAYER_SETTINGS(DECLARE_SETTING)
#undef DECLARE_SETTING
    const char
        *refused; /* the name of one that was unknown or not text; it lives as long as the create-info */
} LayerSettings;

/* The environment wins over the program, since its user cannot change the program. */
LayerSettings read_settings(const VkInstanceCreateInfo *info);
void free_settings(LayerSettings *settings);

#endif
