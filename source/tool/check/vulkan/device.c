#include "tool/check/vulkan/device.h"

#include <stdlib.h>

enum { MAX_DEVICES = 32, MAX_QUEUE_FAMILIES = 32 };

/* VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR, which older headers lack. */
enum { ENUMERATE_PORTABILITY = 1 };

void require_success(const Device *device, VkResult result, const char *action) {
    if (result == VK_ERROR_DEVICE_LOST) fail(device->context, FAILURE_INTERNAL, "the device was lost");
    if (result < VK_SUCCESS)
        fail(device->context, FAILURE_UNSUPPORTED, "%s failed with VkResult %d", action, (int)result);
}

static void prepare_environment(const Options *options, bool skips_llvm_passes) {
    /* One thread runs workgroups and fragments in a fixed order, and -j makes better use of the cores. */
    (void)setenv("LP_NUM_THREADS", "0", false);
    /* Each shader runs only briefly, so LLVM's optimizations cost more than they save. */
    if (skips_llvm_passes) (void)setenv("GALLIVM_PERF", "nopt", false);
    /* A shader from the cache on disk would seem to compile in no time. */
    if (options->command == COMMAND_STATS) {
        (void)setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
        (void)setenv("__GL_SHADER_DISK_CACHE", "0", true);
    }
    if (!options->gpu) return;
    (void)setenv("RADV_FORCE_FAMILY", options->gpu, true);
    (void)setenv("VK_LOADER_DRIVERS_SELECT", "*radeon*", true);
    const char *const lists[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *files = getenv(lists[i]);
        if (files && !strstr(files, "radeon")) (void)unsetenv(lists[i]);
    }
}

/* Higher is better, and 0 rules the device out. Of two drivers of a kind, the newer one wins. */
static uint64_t score_device(VkPhysicalDevice physical, uint32_t index, const Options *options) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_2) return 0;
    if (options->gpu && properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return 0;
    if (options->device) {
        char *end = NULL;
        unsigned long wanted = strtoul(options->device, &end, 10);
        if (*end ? !strstr(properties.deviceName, options->device) : wanted != index) return 0;
    }
    uint64_t kind = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
                        ? 2
                        : properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    return kind << 32 | properties.apiVersion;
}

/* The loader hides a driver that does not fully conform, such as MoltenVK, unless it is asked for. A loader
 * from before that rule refuses the request. */
static VkResult create_instance(VkInstance *instance) {
    const char *portability = "VK_KHR_portability_enumeration";
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "spirv-hone-check",
                                     .apiVersion = NEWEST_VULKAN};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .flags = ENUMERATE_PORTABILITY,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames = &portability};
    VkResult result = vkCreateInstance(&info, NULL, instance);
    if (result != VK_ERROR_EXTENSION_NOT_PRESENT) return result;
    info.flags = info.enabledExtensionCount = 0;
    return vkCreateInstance(&info, NULL, instance);
}

static void choose_physical_device(Device *device, const Options *options) {
    VkPhysicalDevice found[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (create_instance(&device->instance) < VK_SUCCESS ||
        vkEnumeratePhysicalDevices(device->instance, &count, found) < VK_SUCCESS)
        count = 0;
    uint64_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t score = score_device(found[i], i, options);
        if (score <= best) continue;
        best = score;
        device->physical = found[i];
    }
    if (best) return;
    if (options->gpu)
        fail(device->context, FAILURE_INVALID, "no RADV driver compiles for '%s'; is Mesa's installed?",
             options->gpu);
    if (options->device)
        fail(device->context, FAILURE_INVALID, "none of the %u Vulkan devices matches '%s'", count,
             options->device);
    fail(device->context, FAILURE_INVALID, "there is no Vulkan 1.2 device; Mesa's lavapipe needs no GPU");
}

static void choose_queue_family(Device *device) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES] = {0};
    uint32_t count = MAX_QUEUE_FAMILIES, wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    for (uint32_t i = count; i-- > 0;)
        if ((families[i].queueFlags & wanted) == wanted) device->queue_family = i;
    device->timestamp_bits = families[device->queue_family].timestampValidBits;
}

static void create_device(Device *device) {
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &device->enabled.features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = device->enabled.extensions.count,
                               .ppEnabledExtensionNames = device->enabled.extensions.items};
    require_success(device, vkCreateDevice(device->physical, &info, NULL, &device->handle), "vkCreateDevice");
}

void open_device(Device *device, Context *context, Arena *lasting, const Options *options,
                 bool skips_llvm_passes) {
    *device = (Device){.context = context};
    prepare_environment(options, skips_llvm_passes);
    choose_physical_device(device, options);
    vkGetPhysicalDeviceProperties(device->physical, &device->properties);
    vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    choose_queue_family(device);
    device->enabled = query_features(lasting, device->physical, options->command != COMMAND_STATS);
    const VkPhysicalDeviceVulkan12Features *core12 =
        find_structure(&device->enabled, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    device->has_addresses = core12->bufferDeviceAddress;
    create_device(device);
    vkGetDeviceQueue(device->handle, device->queue_family, 0, &device->queue);
    if (options->command == COMMAND_STATS) require_extension(device, "VK_KHR_pipeline_executable_properties");
}

void require_extension(const Device *device, const char *name) {
    if (!enables_extension(&device->enabled, name))
        fail(device->context, FAILURE_UNSUPPORTED, "%s lacks %s", device->properties.deviceName, name);
}

void *track_handle(Device *device, VkObjectType type) {
    TrackedObject tracked = {type, NEW_ZEROED(&device->context->arena, uint64_t, 1)};
    PUSH(&device->context->arena, device->tracked, tracked);
    return tracked.handle;
}

static void destroy_object(VkDevice device, TrackedObject tracked) {
#define DESTROY(Name, TYPE)                                                                                  \
    case VK_OBJECT_TYPE_##TYPE: vkDestroy##Name(device, *(Vk##Name *)tracked.handle, NULL); break
    switch (tracked.type) {
        DESTROY(Buffer, BUFFER);
        DESTROY(BufferView, BUFFER_VIEW);
        DESTROY(CommandPool, COMMAND_POOL);
        DESTROY(DescriptorPool, DESCRIPTOR_POOL);
        DESTROY(DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT);
        DESTROY(Framebuffer, FRAMEBUFFER);
        DESTROY(Image, IMAGE);
        DESTROY(ImageView, IMAGE_VIEW);
        DESTROY(Pipeline, PIPELINE);
        DESTROY(PipelineCache, PIPELINE_CACHE);
        DESTROY(PipelineLayout, PIPELINE_LAYOUT);
        DESTROY(QueryPool, QUERY_POOL);
        DESTROY(RenderPass, RENDER_PASS);
        DESTROY(Sampler, SAMPLER);
        DESTROY(ShaderModule, SHADER_MODULE);
    default: vkFreeMemory(device, *(VkDeviceMemory *)tracked.handle, NULL);
    }
#undef DESTROY
}

void release_objects(Device *device) {
    while (device->tracked.count) destroy_object(device->handle, POP(device->tracked));
    memset(&device->tracked, 0, sizeof device->tracked);
}
