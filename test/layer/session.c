#include "session.h"

#include "tool/common/platform.h"

#include <stdlib.h>

void check_result(VkResult result, const char *call) {
    if (result == VK_SUCCESS) return;
    (void)fprintf(stderr, "VkResult %d from %s\n", result, call);
    exit(1);
}

VkInstance open_instance(const void *chain) {
    VkInstance instance;
    VkApplicationInfo application = {INFO(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_4};
    VkInstanceCreateInfo info = {INFO(INSTANCE_CREATE_INFO), chain, .pApplicationInfo = &application,
                                 .enabledExtensionCount = chain != NULL,
                                 .ppEnabledExtensionNames = &(const char *){"VK_EXT_layer_settings"}};
    CHECK(vkCreateInstance(&info, NULL, &instance));
    return instance;
}

static VkDevice create_device(VkInstance instance, Purpose purpose) {
    static const char *const EXECUTING[] = {
        "VK_KHR_pipeline_library",     "VK_EXT_graphics_pipeline_library", "VK_EXT_shader_object",
        "VK_KHR_ray_tracing_pipeline", "VK_KHR_acceleration_structure",    "VK_KHR_deferred_host_operations"};
    static const char *const COMPILING[] = {"VK_EXT_shader_module_identifier", "VK_KHR_pipeline_binary"};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays = {
        INFO(PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR), .rayTracingPipeline = true};
    VkPhysicalDeviceShaderObjectFeaturesEXT objects = {INFO(PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT),
                                                       &rays, true};
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries = {
        INFO(PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT), &objects, true};
    VkPhysicalDevicePipelineBinaryFeaturesKHR binaries = {INFO(PHYSICAL_DEVICE_PIPELINE_BINARY_FEATURES_KHR),
                                                          NULL, true};
    VkPhysicalDeviceShaderModuleIdentifierFeaturesEXT identifiers = {
        INFO(PHYSICAL_DEVICE_SHADER_MODULE_IDENTIFIER_FEATURES_EXT), &binaries, true};
    bool executes = purpose == TO_EXECUTE;
    VkPhysicalDeviceVulkan14Features core14 = {INFO(PHYSICAL_DEVICE_VULKAN_1_4_FEATURES),
                                               executes ? (void *)&libraries : &identifiers,
                                               .maintenance5 = true, .pushDescriptor = true};
    VkPhysicalDeviceVulkan13Features core13 = {INFO(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                               &core14,
                                               .dynamicRendering = true,
                                               .synchronization2 = true,
                                               .maintenance4 = true,
                                               .subgroupSizeControl = true,
                                               .pipelineCreationCacheControl = true};
    VkPhysicalDeviceMultiviewFeatures views = {INFO(PHYSICAL_DEVICE_MULTIVIEW_FEATURES), &core13,
                                               .multiview = true};
    VkPhysicalDeviceVulkan12Features core12 = {INFO(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), &views,
                                               .timelineSemaphore = true, .bufferDeviceAddress = true};
    VkDeviceCreateInfo info = {
        INFO(DEVICE_CREATE_INFO),
        &core12,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){INFO(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = executes ? COUNT_OF(EXECUTING) : COUNT_OF(COMPILING),
        .ppEnabledExtensionNames = executes ? EXECUTING : COMPILING,
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.fragmentStoresAndAtomics = true}};
    VkPhysicalDevice physical;
    VkDevice device;
    CHECK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));
    CHECK(vkCreateDevice(physical, &info, NULL, &device));
    return device;
}

static void prepare_to_execute(Session *session) {
    VkDevice device = session->device;
    VkBufferCreateInfo buffer = {
        INFO(BUFFER_CREATE_INFO), .size = BUFFER_SIZE,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR};
    VkMemoryAllocateFlagsInfo flags = {INFO(MEMORY_ALLOCATE_FLAGS_INFO),
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    CHECK(vkCreateBuffer(device, &buffer, NULL, &session->buffer));
    CHECK(vkAllocateMemory(device,
                           &(VkMemoryAllocateInfo){INFO(MEMORY_ALLOCATE_INFO), &flags, BUFFER_SIZE, 0}, NULL,
                           &session->memory));
    CHECK(vkBindBufferMemory(device, session->buffer, session->memory, 0));
    CHECK(vkMapMemory(device, session->memory, 0, BUFFER_SIZE, 0, (void **)&session->words));
    VkCommandPoolCreateInfo pool = {INFO(COMMAND_POOL_CREATE_INFO),
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    CHECK(vkCreateCommandPool(device, &pool, NULL, &session->pool));
    VkCommandBufferAllocateInfo commands = {INFO(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = session->pool,
                                            .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device, &commands, &session->commands));
}

Session open_session(VkInstance instance, Purpose purpose) {
    Session session = {.device = create_device(instance, purpose)};
    VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL,
                                            NULL};
    VkDescriptorSetLayoutCreateInfo set = {INFO(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), NULL,
                                           VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT, 1, &binding};
    CHECK(vkCreateDescriptorSetLayout(session.device, &set, NULL, &session.set_layout));
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, sizeof(uint32_t)};
    VkPipelineLayoutCreateInfo layout = {
        INFO(PIPELINE_LAYOUT_CREATE_INFO), NULL, 0, 1, &session.set_layout, 1, &range};
    CHECK(vkCreatePipelineLayout(session.device, &layout, NULL, &session.layout));
    if (purpose == TO_EXECUTE) prepare_to_execute(&session);
    return session;
}

void close_session(Session *session) {
    vkDestroyCommandPool(session->device, session->pool, NULL);
    vkDestroyBuffer(session->device, session->buffer, NULL);
    vkFreeMemory(session->device, session->memory, NULL);
    vkDestroyPipelineLayout(session->device, session->layout, NULL);
    vkDestroyDescriptorSetLayout(session->device, session->set_layout, NULL);
    vkDestroyDevice(session->device, NULL);
}

VkShaderModuleCreateInfo read_code(const char *name) {
    char path[64];
    Bytes bytes;
    (void)snprintf(path, sizeof path, "%s.spv", name);
    check_result(read_file(path, 1 << 24, &bytes) ? VK_SUCCESS : VK_ERROR_UNKNOWN, path);
    return (VkShaderModuleCreateInfo){INFO(SHADER_MODULE_CREATE_INFO), .codeSize = bytes.size,
                                      .pCode = (void *)bytes.data};
}

VkShaderModule create_module(const Session *session, const char *name) {
    VkShaderModuleCreateInfo code = read_code(name);
    VkShaderModule module;
    CHECK(vkCreateShaderModule(session->device, &code, NULL, &module));
    free((void *)code.pCode);
    return module;
}

VkCommandBuffer begin_commands(Session *session, VkPipelineBindPoint point) {
    session->words[0] = 0;
    CHECK(vkBeginCommandBuffer(session->commands,
                               &(VkCommandBufferBeginInfo){INFO(COMMAND_BUFFER_BEGIN_INFO)}));
    VkWriteDescriptorSet write = {
        INFO(WRITE_DESCRIPTOR_SET), .descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){session->buffer, 0, sizeof(uint32_t)}};
    vkCmdPushDescriptorSet(session->commands, point, session->layout, 0, 1, &write);
    vkCmdPushConstants(session->commands, session->layout, VK_SHADER_STAGE_ALL, 0, sizeof(uint32_t),
                       &(uint32_t){0});
    return session->commands;
}

uint32_t finish_commands(Session *session) {
    VkQueue queue;
    vkGetDeviceQueue(session->device, 0, 0, &queue);
    CHECK(vkEndCommandBuffer(session->commands));
    VkSubmitInfo submission = {INFO(SUBMIT_INFO), .commandBufferCount = 1,
                               .pCommandBuffers = &session->commands};
    CHECK(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
    return session->words[0];
}
