/* Compiles an entry point into a pipeline that fits an interface. */
#ifndef HONE_TOOL_CHECK_VULKAN_PIPELINE_H
#define HONE_TOOL_CHECK_VULKAN_PIPELINE_H

#include "tool/check/reflect/interface.h"
#include "tool/check/vulkan/device.h"

enum { MAX_SETS = 32, MAX_ATTACHMENTS = 32 };

/* What all pipelines for one interface share. */
typedef struct Layouts {
    Device *device;
    const Interface *interface;
    uint32_t set_count;
    uint32_t least_array_length; /* of an array of descriptors */
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkPipelineLayout pipeline_layout;
    VkRenderPass render_pass;
    WordVector attachments; /* the regions of the render pass */
} Layouts;

Layouts *create_layouts(Device *device, const Interface *interface);

/* Arrays are padded on a CPU driver, as far as its limits allow, since an index past the end would be a
 * crash. */
uint32_t descriptor_count(const Layouts *layouts, const Binding *binding);

VkShaderStageFlagBits stage_of(const Interface *interface);

/* `shader` has an entry point like the interface's, and uses no resource that the interface lacks. Its loops
 * are bounded if the interface has a budget. */
VkPipeline compile_to_execute(const Layouts *layouts, const Shader *shader, Specialization specialization);
/* The same with its code as it is, so it may not end. */
VkPipeline compile_to_time(const Layouts *layouts, const Shader *shader, Specialization specialization);
/* Compiles the interface's own shader with its code as it is, and has the driver keep its statistics and its
 * machine code. */
VkPipeline compile_to_inspect(const Layouts *layouts, Specialization specialization, bool keeps_machine_code);

/* The region of each vertex attribute, in the order of their bindings. */
WordVector attribute_regions(const Interface *interface);

#endif
