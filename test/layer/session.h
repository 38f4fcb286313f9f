/* The plumbing of the test client: a device with one storage buffer, whose first word shaders add to. Any
 * failure ends the program. */
#ifndef HONE_TEST_LAYER_SESSION_H
#define HONE_TEST_LAYER_SESSION_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#define COUNT_OF(array) (uint32_t)(sizeof(array) / sizeof *(array))
#define INFO(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) check_result(call, #call)
#define FIND(session, name) ((PFN_##name)vkGetDeviceProcAddr((session)->device, #name))

typedef struct Session {
    VkDevice device;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;

    /* Only for sessions that execute. */
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint32_t *words;
    VkCommandPool pool;
    VkCommandBuffer commands;
} Session;

enum { BUFFER_SIZE = 4096 };

/* The buffer's memory, and so the session, is for lavapipe. RADV without a GPU can only compile. */
typedef enum Purpose { TO_EXECUTE, TO_COMPILE } Purpose;

void check_result(VkResult result, const char *call);

VkInstance open_instance(const void *chain);
Session open_session(VkInstance instance, Purpose purpose);
void close_session(Session *session);

/* Reads NAME.spv from the current folder. The code is from malloc. */
VkShaderModuleCreateInfo read_code(const char *name);
VkShaderModule create_module(const Session *session, const char *name);

/* Clears the buffer's first word, and binds the buffer and a push constant of zero. */
VkCommandBuffer begin_commands(Session *session, VkPipelineBindPoint point);

/* Executes them, and answers with the buffer's first word. */
uint32_t finish_commands(Session *session);

#endif
