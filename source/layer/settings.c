#include "layer/settings.h"

#include "layer/support/chain.h"
#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>

/* Several strings are one text, with spaces between them. */
static char *join_strings(const char *const *strings, uint32_t count) {
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) size += strlen(strings[i]) + 1;
    char *text = size > count ? malloc(size) : NULL, *end = text;
    for (uint32_t i = 0; text && i < count; i++) {
        size_t length = strlen(strings[i]);
        memcpy(end, strings[i], length);
        end += length;
        *end++ = i + 1 < count ? ' ' : '\0';
    }
    return text;
}

static char **member_named(LayerSettings *settings, const char *wanted) {
#define MATCH_SETTING(name, variable)                                                                        \
    if (strcmp(wanted, #name) == 0) return &settings->name;
    LAYER_SETTINGS(MATCH_SETTING)
    return NULL;
}

static void take_setting(LayerSettings *settings, const VkLayerSettingEXT *given) {
    if (strcmp(given->pLayerName, LAYER_NAME) != 0) return;
    char **member = member_named(settings, given->pSettingName);
    if (!member || given->type != VK_LAYER_SETTING_TYPE_STRING_EXT)
        settings->refused = given->pSettingName;
    else if (!*member)
        *member = join_strings(given->pValues, given->valueCount);
}

LayerSettings read_settings(const VkInstanceCreateInfo *info) {
#define READ_VARIABLE(name, variable) .name = read_environment(variable),
    LayerSettings settings = {LAYER_SETTINGS(READ_VARIABLE)};
    const VkStructureType type = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT;
    for (const VkLayerSettingsCreateInfoEXT *list = find_chained(info, type); list;
         list = find_chained(list, type))
        for (uint32_t i = 0; i < list->settingCount; i++) take_setting(&settings, &list->pSettings[i]);
    return settings;
}

void free_settings(LayerSettings *settings) {
#define FREE_SETTING(name, variable) free(settings->name);
    LAYER_SETTINGS(FREE_SETTING)
}
