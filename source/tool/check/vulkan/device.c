#include "tool/check/vulkan/device.h"

#include <stdlib.h>

enum { MAX_DEVICES = 32, MAX_QUEUE_FAMILIES = 32, MAX_FEATURES = 64 };

/* The numbers are those of the extensions' feature structures, spelled out so that older headers serve. */
typedef struct Extension {
    const char *name;
    uint32_t features;   /* a VkStructureType, or 0 */
    uint32_t capability; /* that needs the extension, or 0 */
} Extension;

static const Extension EXTENSIONS[] = {
    {"VK_EXT_transform_feedback", 1000028000, CapabilityTransformFeedback},
    {"VK_KHR_pipeline_executable_properties", 1000269000, 0},
    {"VK_EXT_robustness2", 1000286000, 0},
    {"VK_EXT_fragment_shader_interlock", 1000251000, CapabilityFragmentShaderPixelInterlockEXT},
    {"VK_EXT_shader_atomic_float", 1000260000, CapabilityAtomicFloat32AddEXT},
    {"VK_EXT_shader_atomic_float2", 1000273000, CapabilityAtomicFloat32MinMaxEXT},
    {"VK_EXT_shader_float8", 1000567000, CapabilityFloat8EXT},
    {"VK_EXT_shader_image_atomic_int64", 1000234000, CapabilityInt64ImageEXT},
    {"VK_EXT_shader_replicated_composites", 1000564000, CapabilityReplicatedCompositesEXT},
    {"VK_EXT_shader_stencil_export", 0, CapabilityStencilExportEXT},
    {"VK_EXT_shader_subgroup_ballot", 0, CapabilitySubgroupBallotKHR},
    {"VK_EXT_shader_subgroup_vote", 0, CapabilitySubgroupVoteKHR},
    {"VK_EXT_shader_viewport_index_layer", 0, CapabilityShaderViewportIndexLayerEXT},
    {"VK_KHR_compute_shader_derivatives", 1000201000, CapabilityComputeDerivativeGroupQuadsKHR},
    {"VK_KHR_cooperative_matrix", 1000506000, CapabilityCooperativeMatrixKHR},
    {"VK_KHR_fragment_shader_barycentric", 1000203000, CapabilityFragmentBarycentricKHR},
    {"VK_KHR_fragment_shading_rate", 1000226003, CapabilityFragmentShadingRateKHR},
    {"VK_KHR_shader_bfloat16", 1000141000, CapabilityBFloat16TypeKHR},
    {"VK_KHR_shader_expect_assume", 1000544000, CapabilityExpectAssumeKHR},
    {"VK_KHR_shader_float_controls2", 1000528000, CapabilityFloatControls2},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000, 0},
    {"VK_KHR_shader_quad_control", 1000235000, CapabilityQuadControlKHR},
    {"VK_KHR_shader_subgroup_rotate", 1000416000, CapabilityGroupNonUniformRotateKHR},
    {"VK_KHR_workgroup_memory_explicit_layout", 1000336000, CapabilityWorkgroupMemoryExplicitLayoutKHR},
    {"VK_NV_cooperative_matrix2", 1000593000, CapabilityTensorAddressingNV},
};

/* The shape of every feature structure. */
typedef struct Features {
    VkStructureType type;
    void *next;
    VkBool32 flags[MAX_FEATURES];
} Features;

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

static void choose_physical_device(Device *device, const Options *options) {
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "spirv-hone-check",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkPhysicalDevice found[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkCreateInstance(&info, NULL, &device->instance) < VK_SUCCESS ||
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

static uint32_t choose_queue_family(const Device *device) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES, wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & wanted) == wanted) return i;
    return 0;
}

static uint64_t available_extensions(const Device *device) {
    uint32_t count = 0;
    (void)vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL);
    VkExtensionProperties *offered = NEW_ZEROED(&device->context->arena, VkExtensionProperties, count);
    (void)vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, offered);
    uint64_t available = 0;
    for (uint32_t i = 0; i < count; i++)
        for (size_t known = 0; known < COUNT_OF(EXTENSIONS); known++)
            if (strcmp(offered[i].extensionName, EXTENSIONS[known].name) == 0)
                available |= UINT64_C(1) << known;
    return available;
}

static void *chain_features(const Device *device, VkPhysicalDeviceFeatures2 *chain, uint32_t type) {
    Features *features = NEW_ZEROED(&device->context->arena, Features, 1);
    features->type = (VkStructureType)type;
    features->next = chain->pNext;
    chain->pNext = features;
    return features;
}

/* Bounds checks make a stray access harmless and its result definite, but they distort statistics. */
static void create_device(Device *device, bool checks_bounds) {
    VkPhysicalDeviceFeatures2 chain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    (void)chain_features(device, &chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    const VkPhysicalDeviceVulkan12Features *core12 =
        chain_features(device, &chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    VkPhysicalDeviceVulkan13Features *core13 = NULL;
    if (device->properties.apiVersion >= VK_API_VERSION_1_3)
        core13 = chain_features(device, &chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    const char *names[COUNT_OF(EXTENSIONS)];
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        bool is_robustness =
            EXTENSIONS[i].features == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT;
        if (!(device->extensions >> i & 1) || (is_robustness && !checks_bounds)) continue;
        names[count++] = EXTENSIONS[i].name;
        if (EXTENSIONS[i].features) (void)chain_features(device, &chain, EXTENSIONS[i].features);
    }
    vkGetPhysicalDeviceFeatures2(device->physical, &chain);
    chain.features.robustBufferAccess &= checks_bounds;
    if (core13) core13->robustImageAccess &= checks_bounds;
    device->has_addresses = core12->bufferDeviceAddress;

    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &chain,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = count,
                               .ppEnabledExtensionNames = names};
    require_success(device, vkCreateDevice(device->physical, &info, NULL, &device->handle), "vkCreateDevice");
}

void open_device(Device *device, Context *context, const Options *options, bool skips_llvm_passes) {
    *device = (Device){.context = context};
    prepare_environment(options, skips_llvm_passes);
    choose_physical_device(device, options);
    vkGetPhysicalDeviceProperties(device->physical, &device->properties);
    vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    device->queue_family = choose_queue_family(device);
    device->extensions = available_extensions(device);
    create_device(device, options->command != COMMAND_STATS);
    vkGetDeviceQueue(device->handle, device->queue_family, 0, &device->queue);
    if (options->command == COMMAND_STATS) require_extension(device, "VK_KHR_pipeline_executable_properties");
}

void require_extension(const Device *device, const char *name) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (device->extensions >> i & 1 && strcmp(EXTENSIONS[i].name, name) == 0) return;
    fail(device->context, FAILURE_UNSUPPORTED, "%s lacks %s", device->properties.deviceName, name);
}

void require_capabilities(const Device *device, const Shader *shader) {
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode != OpCapability) continue;
        uint32_t capability = word_of(instruction, CAPABILITY_VALUE);
        if (capability == CapabilityLinkage)
            fail(device->context, FAILURE_UNSUPPORTED, "Vulkan has no Linkage capability");
        if (capability == CapabilityDescriptorHeapEXT)
            fail(device->context, FAILURE_UNSUPPORTED, "needs a descriptor heap");
        for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
            if (capability && EXTENSIONS[i].capability == capability)
                require_extension(device, EXTENSIONS[i].name);
    }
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
        DESTROY(PipelineLayout, PIPELINE_LAYOUT);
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
