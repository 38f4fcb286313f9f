#include "layer/identifiers.h"

#include "layer/shader/constants.h"
#include "layer/support/chain.h"

#include <stdlib.h>
#include <string.h>

typedef VkPipelineShaderStageModuleIdentifierCreateInfoEXT IdentifierInfo;
#define IDENTIFIER_INFO VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT

/* Its key is the original's identifier and the constants. */
typedef struct Translation {
    CacheEntry entry;
    VkShaderModuleIdentifierEXT changed; /* empty if there is none */
} Translation;

void begin_identifiers(Device *device, const VkDeviceCreateInfo *info) {
    const VkPhysicalDeviceShaderModuleIdentifierFeaturesEXT *features =
        find_chained(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_FEATURES_EXT);
    device->has_identifiers =
        features && features->shaderModuleIdentifier && device->next.GetShaderModuleCreateInfoIdentifierEXT;
    init_cache(&device->identifiers, sizeof(Translation), NULL);
}

static Translation *acquire_translation(Device *device, const uint8_t *identifier, uint32_t size,
                                        const VkSpecializationInfo *constants) {
    char *text = spell_constants(constants, NULL);
    if (!text) return NULL;
    KeyPart key[] = {{text, strlen(text) + 1}, {identifier, size}};
    CacheEntry *entry = acquire_entry_by_parts(&device->identifiers, key, sizeof key / sizeof *key);
    free(text);
    return (Translation *)entry;
}

static VkShaderModuleIdentifierEXT identify(const Device *device, Code code) {
    VkShaderModuleCreateInfo info = module_create_info(code);
    VkShaderModuleIdentifierEXT result = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_IDENTIFIER_EXT};
    device->next.GetShaderModuleCreateInfoIdentifierEXT(device->handle, &info, &result);
    return result;
}

void remember_identifier(Device *device, const Stage *stage, Code changed) {
    if (!device->has_identifiers) return;
    VkShaderModuleIdentifierEXT original = identify(device, stage->shader->code);
    Translation *translation =
        acquire_translation(device, original.identifier, original.identifierSize, stage->constants);
    if (!translation) return;
    take_lock(&translation->entry.lock);
    translation->changed = identify(device, changed);
    drop_lock(&translation->entry.lock);
    release_entry(&translation->entry);
}

/* ---- A chain is copied as far as the identifier, and shares the rest. ---- */

typedef union Link {
    VkBaseInStructure base;
    IdentifierInfo identifier;
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroup_size;
    VkPipelineRobustnessCreateInfo robustness;
    VkDebugUtilsObjectNameInfoEXT name;
    VkShaderModuleValidationCacheCreateInfoEXT validation_cache;
} Link;

enum { MOST_LINKS = 5 };

typedef struct Chain {
    Link links[MOST_LINKS];
    VkShaderModuleIdentifierEXT identifier;
} Chain;

static size_t size_of_link(const VkBaseInStructure *link) {
    Link known;
    switch (link->sType) {
    case IDENTIFIER_INFO: return sizeof known.identifier;
    case VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO:
        return sizeof known.subgroup_size;
    case VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO: return sizeof known.robustness;
    case VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT: return sizeof known.name;
    case VK_STRUCTURE_TYPE_SHADER_MODULE_VALIDATION_CACHE_CREATE_INFO_EXT:
        return sizeof known.validation_cache;
    default: return 0;
    }
}

/* Fails at a structure of unknown size. */
static bool copy_chain(Chain *chain, const VkBaseInStructure *next) {
    for (Link *link = chain->links; link < chain->links + MOST_LINKS && size_of_link(next); link++) {
        memcpy(link, next, size_of_link(next));
        if (next->sType == IDENTIFIER_INFO) {
            link->identifier.identifierSize = chain->identifier.identifierSize;
            link->identifier.pIdentifier = chain->identifier.identifier;
            return true;
        }
        next = next->pNext;
        link->base.pNext = (const VkBaseInStructure *)(link + 1);
    }
    return false;
}

void *translate_identifier(Device *device, VkPipelineShaderStageCreateInfo *info) {
    const IdentifierInfo *given = device->has_identifiers ? find_chained(info, IDENTIFIER_INFO) : NULL;
    if (!given || !given->identifierSize) return NULL;
    Translation *translation =
        acquire_translation(device, given->pIdentifier, given->identifierSize, info->pSpecializationInfo);
    if (!translation) return NULL;
    take_shared_lock(&translation->entry.lock);
    VkShaderModuleIdentifierEXT changed = translation->changed;
    drop_shared_lock(&translation->entry.lock);
    release_entry(&translation->entry);

    Chain *chain = changed.identifierSize ? malloc(sizeof *chain) : NULL;
    if (!chain) return NULL;
    chain->identifier = changed;
    if (copy_chain(chain, info->pNext)) {
        info->pNext = chain->links;
        return chain;
    }
    free(chain);
    return NULL;
}
