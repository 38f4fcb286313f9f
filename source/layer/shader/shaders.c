#include "layer/shader/shaders.h"

#include <stdlib.h>

static void empty_shader(CacheEntry *entry) {
    Shader *shader = (Shader *)entry;
    free(shader->spec_ids.items);
    hone_module_destroy(shader->loaded);
    hone_module_destroy(shader->profiled);
}

void init_shader_cache(Cache *cache) { init_cache(cache, sizeof(Shader), empty_shader); }

static bool fill_in(Shader *shader) {
    Code code = {shader->entry.key, shader->entry.key_size / sizeof *code.words};
    take_lock(&shader->entry.lock);
    if (!shader->code.words && list_spec_ids(code, &shader->spec_ids)) {
        shader->code = code;
        shader->hash = hone_hash(code.words, code.count);
    }
    bool is_filled = shader->code.words != NULL;
    drop_lock(&shader->entry.lock);
    return is_filled;
}

Shader *acquire_shader(Instance *instance, const void *code, size_t size) {
    bool is_known = is_spirv(code, size);
    Shader *shader = is_known ? (Shader *)acquire_entry(&instance->shaders, code, size) : NULL;
    if (shader && fill_in(shader)) return shader;
    log_problem(&instance->log, "a shader goes through as it is: %s",
                is_known ? "out of memory" : "it is not SPIR-V");
    release_shader(shader);
    return NULL;
}

/* The program may not destroy a module while it makes a pipeline of it, so the map still holds the shader. */
Shader *acquire_module_shader(Device *device, VkShaderModule module) {
    Shader *shader = map_find(&device->modules, HANDLE_KEY(module));
    if (shader) retain_entry(&shader->entry);
    return shader;
}

void release_shader(Shader *shader) {
    if (shader) release_entry(&shader->entry);
}

static void release_value(void *shader) { release_shader(shader); }

void forget_shader_modules(Device *device) { destroy_map(&device->modules, release_value); }

/* The driver gets the original too, so the handle is real: it has the identifier that the program expects,
 * and serves in extensions that the layer does not know. */
VkResult VKAPI_CALL create_shader_module(VkDevice handle, const VkShaderModuleCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkShaderModule *module) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateShaderModule(handle, info, allocator, module);
    Shader *shader =
        result == VK_SUCCESS ? acquire_shader(device->instance, info->pCode, info->codeSize) : NULL;
    if (shader && !map_insert(&device->modules, HANDLE_KEY(*module), shader)) release_shader(shader);
    return result;
}

/* The handle is forgotten first, since another thread may get it again as soon as the driver is done. */
void VKAPI_CALL destroy_shader_module(VkDevice handle, VkShaderModule module,
                                      const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    release_shader(map_remove(&device->modules, HANDLE_KEY(module)));
    device->next.DestroyShaderModule(handle, module, allocator);
}
