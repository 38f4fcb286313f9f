#include "tool/check/reflect/interface.h"

#include "tool/check/reflect/descriptors.h"
#include "tool/check/reflect/layout.h"
#include "tool/check/reflect/varyings.h"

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
    if (contains_opcode(shader, OpUntypedVariableKHR)) UNSUPPORTED(interface, "has untyped variables");
    Instructions variables = variables_of(shader, entry);
    FOR_EACH (Instruction, variable, variables) reflect_resource(interface, variable);
    if (model_of(interface) != ExecutionModelGLCompute) reflect_varyings(interface);
    number_bindings(interface);
    return interface;
}
