#include "tool/check/reflect/descriptors.h"

#include "tool/check/reflect/images.h"
#include "tool/check/reflect/layout.h"

#include <stdio.h>

enum { RUNTIME_DESCRIPTORS = 8, MAX_DESCRIPTORS = 1 << 16, DISTINCT_DESCRIPTORS = 8 };
enum { CALLEE = 3, FIRST_ARGUMENT = 4 };

/* ---- How an image or a sampler is used ---- */

static bool is_marked(const Shader *shader, const bool *marks, Instruction user, uint32_t position) {
    return marks[result_of(follow(shader, user, position))];
}

/* Parameters follow their function. True if one was not marked before. */
static bool mark_parameters(const Shader *shader, bool *marks, Instruction call) {
    Instruction parameter = follow(shader, call, CALLEE);
    const uint32_t *end = shader->words.items + shader->words.count;
    bool has_changed = false;
    for (uint32_t i = FIRST_ARGUMENT; i < call.count && parameter.count;) {
        if (parameter.words + parameter.count == end) break;
        parameter = instruction_at(parameter.words + parameter.count);
        if (parameter.opcode != OpFunctionParameter) continue;
        if (is_marked(shader, marks, call, i++) && !marks[result_of(parameter)])
            has_changed = marks[result_of(parameter)] = true;
    }
    return has_changed;
}

/* By id: is it the variable, or made from it? */
static const bool *find_derived(const Shader *shader, uint32_t variable) {
    bool *marks = NEW_ZEROED(&shader->context->arena, bool, shader->bound);
    marks[variable] = true;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (Instruction, user, shader->instructions) {
            if (user.opcode == OpFunctionCall) has_changed |= mark_parameters(shader, marks, user);
            bool combines = user.opcode == OpSampledImage;
            if (!combines && user.opcode != OpLoad && user.opcode != OpCopyObject && user.opcode != OpImage &&
                !is_access_chain(user))
                continue;
            marks[result_of(user)] |= is_marked(shader, marks, user, FIRST_OPERAND) ||
                                      (combines && is_marked(shader, marks, user, SECOND_OPERAND));
        }
    }
    return marks;
}

static void find_uses(const Shader *shader, Descriptor *descriptor) {
    const bool *is_derived = find_derived(shader, descriptor->variable);
    FOR_EACH (Instruction, user, shader->instructions) {
        if (user.opcode == OpSampledImage && is_derived[result_of(user)]) {
            Instruction image = follow(shader, follow(shader, user, RESULT_TYPE), ELEMENT_TYPE);
            descriptor->wanted.samples_integers |= follow(shader, image, ELEMENT_TYPE).opcode == OpTypeInt;
        }
        if (user.opcode != OPCODE_COUNT && is_marked(shader, is_derived, user, FIRST_OPERAND))
            descriptor->wanted.compares_depth |= strstr(opcode_name(user.opcode), "Dref") != NULL;
    }
}

/* ---- What a variable asks for ---- */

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

static ImageKind kind_of_image(const Shader *shader, Instruction type) {
    Instruction sampled = follow(shader, type, ELEMENT_TYPE);
    return (ImageKind){.dimension = word_of(type, IMAGE_DIM),
                       .is_arrayed = word_of(type, IMAGE_ARRAYED),
                       .is_multisampled = word_of(type, IMAGE_MULTISAMPLED),
                       .format = word_of(type, IMAGE_FORMAT),
                       .scalar = scalar_of_type(sampled),
                       .is_signed = word_of(sampled, INT_IS_SIGNED)};
}

static Descriptor describe(const Interface *interface, Instruction variable) {
    const Shader *shader = interface->shader;
    uint32_t id = result_of(variable);
    Binding wanted = {.set = decoration(shader, id, DecorationDescriptorSet),
                      .number = decoration(shader, id, DecorationBinding),
                      .attachment = decoration(shader, id, DecorationInputAttachmentIndex),
                      .count = 1};
    if (wanted.set == ABSENT || wanted.number == ABSENT)
        UNSUPPORTED(interface, "variable %%%u has no descriptor set and binding", id);
    Instruction type = pointee_of(shader, variable);
    if (type.opcode == OpTypeArray || type.opcode == OpTypeRuntimeArray) {
        wanted.count = type.opcode == OpTypeArray ? element_count(interface, type) : RUNTIME_DESCRIPTORS;
        type = follow(shader, type, ELEMENT_TYPE);
    }
    if (!wanted.count || wanted.count > MAX_DESCRIPTORS)
        UNSUPPORTED(interface, "binding %u.%u has %u descriptors", wanted.set, wanted.number, wanted.count);
    wanted.type = descriptor_type(interface, variable, type);
    if (type.opcode == OpTypeSampledImage) type = follow(shader, type, ELEMENT_TYPE);
    if (type.opcode == OpTypeImage) wanted.image = kind_of_image(shader, type);
    Descriptor descriptor = {id, type, wanted};
    if (type.opcode != OpTypeStruct) find_uses(shader, &descriptor);
    return descriptor;
}

/* ---- Bindings ---- */

static bool is_for_sampling(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static bool is_same_place(const Binding *a, const Binding *b) {
    return !a->is_internal && a->set == b->set && a->number == b->number;
}

static bool images_agree(const Binding *a, const Binding *b) {
    return a->type == VK_DESCRIPTOR_TYPE_SAMPLER || b->type == VK_DESCRIPTOR_TYPE_SAMPLER ||
           memcmp(&a->image, &b->image, sizeof a->image) == 0;
}

const Binding *binding_for(const Interface *interface, const Descriptor *descriptor) {
    const Binding *wanted = &descriptor->wanted;
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        const Binding *binding = &interface->bindings.items[i];
        bool serves =
            binding->type == wanted->type ||
            (binding->type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER && is_for_sampling(wanted->type));
        if (is_same_place(binding, wanted) && serves && images_agree(binding, wanted)) return binding;
    }
    return NULL;
}

static Binding *binding_to_share(const Interface *interface, const Binding *wanted) {
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        Binding *binding = &interface->bindings.items[i];
        bool combines = is_for_sampling(binding->type) && is_for_sampling(wanted->type);
        if (is_same_place(binding, wanted) && (binding->type == wanted->type || combines) &&
            images_agree(binding, wanted))
            return binding;
    }
    return NULL;
}

/* The second binding with one number is named "buffer 0.1#2". */
static void add_regions(Interface *interface, Binding *binding, Instruction type) {
    uint32_t ordinal = 1;
    for (const Binding *other = interface->bindings.items; other != binding; other++)
        ordinal += is_same_place(other, binding);
    char suffix[16] = "";
    if (ordinal > 1) (void)snprintf(suffix, sizeof suffix, "#%u", ordinal);
    const char *noun = type.opcode == OpTypeStruct ? "buffer" : "image";
    binding->first_region = interface->regions.count;
    binding->region_count = binding->count < DISTINCT_DESCRIPTORS ? binding->count : DISTINCT_DESCRIPTORS;
    for (uint32_t i = 0; i < binding->region_count; i++) {
        uint32_t index =
            binding->count > 1
                ? add_region(interface, "%s %u.%u%s[%u]", noun, binding->set, binding->number, suffix, i)
                : add_region(interface, "%s %u.%u%s", noun, binding->set, binding->number, suffix);
        Region *region = region_at(interface, index);
        region->is_output = binding->type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                            binding->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
                            binding->type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
        if (type.opcode == OpTypeImage) lay_out_image(interface, region, type, binding);
    }
}

static void share_binding(Binding *binding, const Binding *wanted) {
    if (binding->type == VK_DESCRIPTOR_TYPE_SAMPLER) binding->image = wanted->image;
    if (binding->type != wanted->type) binding->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (binding->count < wanted->count) binding->count = wanted->count;
    binding->compares_depth |= wanted->compares_depth;
    binding->samples_integers |= wanted->samples_integers;
}

void reflect_descriptor(Interface *interface, Instruction variable) {
    Arena *arena = &context_of(interface)->arena;
    Descriptor descriptor = describe(interface, variable);
    PUSH(arena, interface->descriptors, descriptor);
    Binding *binding = binding_to_share(interface, &descriptor.wanted);
    if (binding) {
        share_binding(binding, &descriptor.wanted);
    } else {
        PUSH(arena, interface->bindings, descriptor.wanted);
        binding = &interface->bindings.items[interface->bindings.count - 1];
    }
    if (!binding->region_count && descriptor.type.opcode != OpTypeSampler)
        add_regions(interface, binding, descriptor.type);
    for (uint32_t i = 0; descriptor.type.opcode == OpTypeStruct && i < binding->region_count; i++)
        lay_out_block(interface, region_at(interface, binding->first_region + i), descriptor.type);
}

static bool is_number_taken(const Interface *interface, uint32_t set, uint32_t number) {
    FOR_EACH (Binding, binding, interface->bindings)
        if (binding.set == set && binding.number == number) return true;
    return false;
}

uint32_t add_internal_binding(Interface *interface, uint32_t region) {
    Binding binding = {.count = 1,
                       .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                       .first_region = region,
                       .region_count = 1,
                       .is_internal = true};
    while (is_number_taken(interface, 0, binding.number)) binding.number++;
    PUSH(&context_of(interface)->arena, interface->bindings, binding);
    return binding.number;
}

void number_bindings(Interface *interface) {
    uint32_t spare = 0;
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        Binding *binding = &interface->bindings.items[i];
        bool is_first = true;
        for (uint32_t j = 0; j < i; j++) is_first &= !is_same_place(&interface->bindings.items[j], binding);
        while (!is_first && is_number_taken(interface, binding->set, spare)) spare++;
        binding->driver_number = is_first ? binding->number : spare++;
    }
}
