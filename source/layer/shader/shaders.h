/* The program's SPIR-V modules. The layer keeps one copy of each, however often and in whatever way the
 * program hands it over. Nothing is optimized here: that waits for a pipeline, which brings the constants. */
#ifndef HONE_LAYER_SHADER_SHADERS_H
#define HONE_LAYER_SHADER_SHADERS_H

#include "layer/dispatch.h"
#include "layer/shader/spirv.h"

#include <inttypes.h>

#define HASH_FORMAT "%016" PRIx64

typedef struct Shader {
    CacheEntry entry;
    Code code;
    uint64_t hash; /* its name in the log, in dumps and in profiles */
    SpecIds spec_ids;

    /* optimize.c loads these when it first needs them, under the entry's lock. */
    hone_module *loaded, *profiled;
} Shader;

static inline VkShaderModuleCreateInfo module_create_info(Code code) {
    return (VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = size_of_code(code), .pCode = code.words};
}

void init_shader_cache(Cache *cache);

/* These answer with a shader that is to be released. Null stands for code that is not SPIR-V, or for a lack
 * of memory, and is in the log. */
Shader *acquire_shader(Instance *instance, const void *code, size_t size);
Shader *acquire_module_shader(Device *device, VkShaderModule module);

/* Does nothing with null. */
void release_shader(Shader *shader);

void forget_shader_modules(Device *device);

VkResult VKAPI_CALL create_shader_module(VkDevice handle, const VkShaderModuleCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkShaderModule *module);
void VKAPI_CALL destroy_shader_module(VkDevice handle, VkShaderModule module,
                                      const VkAllocationCallbacks *allocator);

#endif
