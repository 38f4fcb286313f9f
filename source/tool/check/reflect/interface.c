#include "tool/check/reflect/interface.h"

#include "tool/check/reflect/descriptors.h"
#include "tool/check/reflect/layout.h"
#include "tool/check/reflect/varyings.h"

#include <stdio.h>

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

static Interface *reflect(const Shader *shader, Instruction entry, Specialization specialization,
                          bool is_full_size) {
    Interface *interface = NEW_ARRAY(&shader->context->arena, Interface, 1);
    *interface = (Interface){.shader = shader,
                             .entry = entry,
                             .constants = evaluate_constants(shader, specialization),
                             .is_full_size = is_full_size,
                             .budget = ABSENT,
                             .push_constants = ABSENT,
                             .positions = ABSENT,
                             .capture = ABSENT,
                             .depth = ABSENT};
    require_runnable_stage(interface);
    if (contains_opcode(shader, OpUntypedVariableKHR)) UNSUPPORTED(interface, "has untyped variables");
    Instructions variables = variables_of(shader, entry);
    FOR_EACH (Instruction, variable, variables) reflect_resource(interface, variable);
    if (model_of(interface) != ExecutionModelGLCompute) reflect_varyings(interface);
    number_bindings(interface);
    return interface;
}

Interface *reflect_interface(const Shader *shader, Instruction entry, Specialization specialization) {
    return reflect(shader, entry, specialization, false);
}

Interface *reflect_at_full_size(const Shader *shader, Instruction entry, Specialization specialization) {
    return reflect(shader, entry, specialization, true);
}

void add_budget(Interface *interface) {
    uint32_t region = add_region(interface, "budget");
    place_scalars(interface, region_at(interface, region), SCALAR_INT32, BUDGET_WORDS);
    interface->budget = interface->bindings.count;
    (void)add_internal_binding(interface, region);
    number_bindings(interface);
}

const char *find_mismatch(const Interface *interface, const Shader *other, Specialization specialization) {
    char *text = NEW_ARRAY(&other->context->arena, char, MESSAGE_CAPACITY);
    Instruction entry = matching_entry(other, interface->entry);
    if (!entry.count) {
        (void)snprintf(text, MESSAGE_CAPACITY, "B lacks the entry point %s", entry_name(interface->entry));
        return text;
    }
    const Interface *second = reflect_interface(other, entry, specialization);
    FOR_EACH (Descriptor, descriptor, second->descriptors) {
        if (binding_for(interface, &descriptor)) continue;
        (void)snprintf(text, MESSAGE_CAPACITY, "A has nothing like B's binding %u.%u", descriptor.wanted.set,
                       descriptor.wanted.number);
        return text;
    }
    return NULL;
}
