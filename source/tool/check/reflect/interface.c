#include "tool/check/reflect/interface.h"

#include "tool/check/reflect/images.h"
#include "tool/check/reflect/layout.h"
#include "tool/check/reflect/varyings.h"

enum { RUNTIME_DESCRIPTORS = 8, MAX_DESCRIPTORS = 1 << 16, DISTINCT_DESCRIPTORS = 8, MAX_HOPS = 64 };

static void require_runnable_stage(const Interface *interface) {
    switch (model_of(interface)) {
    case ExecutionModelVertex:
    case ExecutionModelTessellationControl:
    case ExecutionModelTessellationEvaluation:
    case ExecutionModelGeometry:
    case ExecutionModelFragment:
    case ExecutionModelGLCompute: return;
    case ExecutionModelKernel: UNSUPPORTED(interface, "an OpenCL kernel");
    case ExecutionModelTaskNV:
    case ExecutionModelMeshNV:
    case ExecutionModelTaskEXT:
    case ExecutionModelMeshEXT: UNSUPPORTED(interface, "a task or mesh shader");
    default: UNSUPPORTED(interface, "a ray tracing shader");
    }
}

static bool compares_depth(Opcode opcode) {
    return opcode != OPCODE_COUNT && strstr(opcode_name(opcode), "Dref");
}

/* Does an image or a sampler come from a variable, through loads, chains and copies? */
static bool comes_from(const Shader *shader, Instruction value, uint32_t variable) {
    for (uint32_t hops = 0; hops < MAX_HOPS; hops++) {
        if (value.opcode != OpLoad && value.opcode != OpCopyObject && !is_access_chain(value)) break;
        value = follow(shader, value, FIRST_OPERAND);
    }
    return result_of(value) == variable;
}

static bool is_used_to_compare_depth(const Shader *shader, uint32_t variable) {
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (!compares_depth(instruction.opcode)) continue;
        Instruction sampled = follow(shader, instruction, FIRST_OPERAND);
        if (sampled.opcode != OpSampledImage && comes_from(shader, sampled, variable)) return true;
        if (sampled.opcode == OpSampledImage &&
            (comes_from(shader, follow(shader, sampled, FIRST_OPERAND), variable) ||
             comes_from(shader, follow(shader, sampled, SECOND_OPERAND), variable)))
            return true;
    }
    return false;
}

static VkDescriptorType image_descriptor_type(Instruction image, bool has_sampler) {
    bool is_storage = is_storage_image(image);
    if (word_of(image, IMAGE_DIM) == DimSubpassData) return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    if (word_of(image, IMAGE_DIM) == DimBuffer)
        return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    if (has_sampler) return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static VkDescriptorType descriptor_type(const Interface *interface, Instruction variable, Instruction type) {
    const Shader *shader = interface->shader;
    switch (type.opcode) {
    case OpTypeSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case OpTypeImage: return image_descriptor_type(type, false);
    case OpTypeSampledImage: return image_descriptor_type(follow(shader, type, ELEMENT_TYPE), true);
    case OpTypeStruct:
        return word_of(variable, VARIABLE_CLASS) == StorageClassStorageBuffer ||
                       decoration(shader, result_of(type), DecorationBufferBlock) != ABSENT
                   ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                   : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case OpTypeAccelerationStructureKHR: UNSUPPORTED(interface, "needs an acceleration structure");
    default: UNSUPPORTED(interface, "variable %%%u is no Vulkan descriptor", result_of(variable));
    }
}

Binding *find_binding(const Interface *interface, uint32_t set, uint32_t number) {
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        Binding *binding = &interface->bindings.items[i];
        if (binding->set == set && binding->number == number) return binding;
    }
    return NULL;
}

static void add_binding(Interface *interface, Binding binding, Instruction type) {
    const char *noun = type.opcode == OpTypeStruct ? "buffer" : "image";
    binding.first_region = interface->regions.count;
    binding.region_count = binding.count < DISTINCT_DESCRIPTORS ? binding.count : DISTINCT_DESCRIPTORS;
    if (type.opcode == OpTypeSampler) binding.region_count = 0;
    for (uint32_t i = 0; i < binding.region_count; i++) {
        uint32_t index = binding.count > 1
                             ? add_region(interface, "%s %u.%u[%u]", noun, binding.set, binding.number, i)
                             : add_region(interface, "%s %u.%u", noun, binding.set, binding.number);
        Region *region = region_at(interface, index);
        region->is_output = binding.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                            binding.type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
                            binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
        if (type.opcode == OpTypeImage) lay_out_image(interface, region, type, &binding);
    }
    PUSH(&context_of(interface)->arena, interface->bindings, binding);
}

/* Variables may share a binding: several views of one buffer, or an image and its sampler. */
static void share_binding(Interface *interface, Binding *first, Binding second, Instruction type) {
    if (first->type == second.type) return;
    bool has_sampler = first->type == VK_DESCRIPTOR_TYPE_SAMPLER || second.type == VK_DESCRIPTOR_TYPE_SAMPLER;
    bool has_image =
        first->type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE || second.type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    bool is_combined = first->type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ||
                       second.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (has_sampler + has_image + is_combined < 2)
        UNSUPPORTED(interface, "binding %u.%u has two descriptor types", first->set, first->number);
    if (first->type == VK_DESCRIPTOR_TYPE_SAMPLER) {
        add_binding(interface, second, type);
        Binding with_regions = POP(interface->bindings);
        first = find_binding(interface, second.set, second.number);
        *first = with_regions;
    }
    first->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void reflect_descriptor(Interface *interface, Instruction variable) {
    const Shader *shader = interface->shader;
    uint32_t id = result_of(variable);
    Binding binding = {.set = decoration(shader, id, DecorationDescriptorSet),
                       .number = decoration(shader, id, DecorationBinding),
                       .attachment = decoration(shader, id, DecorationInputAttachmentIndex),
                       .count = 1};
    if (binding.set == ABSENT || binding.number == ABSENT)
        UNSUPPORTED(interface, "variable %%%u has no descriptor set and binding", id);
    Instruction type = pointee_of(shader, variable);
    if (type.opcode == OpTypeArray || type.opcode == OpTypeRuntimeArray) {
        binding.count = type.opcode == OpTypeArray ? element_count(interface, type) : RUNTIME_DESCRIPTORS;
        type = follow(shader, type, ELEMENT_TYPE);
    }
    if (!binding.count || binding.count > MAX_DESCRIPTORS)
        UNSUPPORTED(interface, "binding %u.%u has %u descriptors", binding.set, binding.number,
                    binding.count);
    binding.type = descriptor_type(interface, variable, type);
    if (type.opcode == OpTypeSampledImage) type = follow(shader, type, ELEMENT_TYPE);
    binding.compares_depth = type.opcode != OpTypeStruct && is_used_to_compare_depth(shader, id);

    Binding *earlier = find_binding(interface, binding.set, binding.number);
    if (earlier)
        share_binding(interface, earlier, binding, type);
    else
        add_binding(interface, binding, type);
    if (type.opcode != OpTypeStruct) return;
    const Binding *added = find_binding(interface, binding.set, binding.number);
    for (uint32_t i = 0; i < added->region_count; i++)
        lay_out_block(interface, region_at(interface, added->first_region + i), type);
}

static void reflect_resource(Interface *interface, Instruction variable) {
    switch (word_of(variable, VARIABLE_CLASS)) {
    case StorageClassUniformConstant:
    case StorageClassUniform:
    case StorageClassStorageBuffer: reflect_descriptor(interface, variable); break;
    case StorageClassPushConstant:
        if (interface->push_constants == ABSENT)
            interface->push_constants = add_region(interface, "push constants");
        lay_out_block(interface, region_at(interface, interface->push_constants),
                      pointee_of(interface->shader, variable));
        break;
    default: break;
    }
}

Interface *reflect_interface(const Shader *shader, Instruction entry, Specialization specialization) {
    Interface *interface = NEW_ARRAY(&shader->context->arena, Interface, 1);
    *interface = (Interface){.shader = shader,
                             .entry = entry,
                             .constants = evaluate_constants(shader, specialization),
                             .push_constants = ABSENT,
                             .positions = ABSENT,
                             .capture = ABSENT,
                             .depth = ABSENT};
    require_runnable_stage(interface);
    bool entry_lists_resources = shader->words.items[HEADER_VERSION] >= SPIRV_VERSION(1, 4);
    const bool *is_used = find_used_ids(shader);
    FOR_EACH (Instruction, variable, shader->instructions) {
        if (variable.opcode == OpUntypedVariableKHR) UNSUPPORTED(interface, "has untyped variables");
        if (variable.opcode != OpVariable || !is_used[result_of(variable)]) continue;
        if (!entry_lists_resources || entry_lists(entry, result_of(variable)))
            reflect_resource(interface, variable);
    }
    if (model_of(interface) != ExecutionModelGLCompute) reflect_varyings(interface);
    return interface;
}
