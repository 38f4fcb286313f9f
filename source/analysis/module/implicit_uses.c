#include "analysis/module/implicit_uses.h"

static bool decorates_any_part(const Module *module, InstId variable, uint32_t decoration) {
    return has_decoration(module, variable, decoration) || decorates_a_member(module, variable, decoration);
}

bool is_passed_through(const Module *module, InstId variable) {
    return decorates_any_part(module, variable, DecorationPassthroughNV);
}

/* Declaring one of these inputs makes a fragment shader run once for each sample. */
static bool asks_for_sample_shading(const Module *module, InstId input) {
    InstId built_in = find_decoration(module, input, DecorationBuiltIn);
    return (built_in && (decoration_value(module, built_in) == BuiltInSampleId ||
                         decoration_value(module, built_in) == BuiltInSamplePosition)) ||
           decorates_any_part(module, input, DecorationSample);
}

/* Workgroup blocks all start at one address, so the initializer of one also clears the others. */
static bool initializes_aliases(const Module *module, InstId variable) {
    if (opcode_of(module, variable) == OpUntypedVariableKHR) return operand_count(module, variable) > 1;
    InstId block = type_at(module, innermost_element(module, pointee_of(module, variable)))->declaration;
    return variable_initializer(module, variable) && has_decoration(module, block, DecorationBlock);
}

bool is_used_implicitly(const Module *module, InstId variable) {
    switch (variable_storage(module, variable)) {
    case StorageClassInput:
        return asks_for_sample_shading(module, variable) || is_passed_through(module, variable);
    case StorageClassWorkgroup: return initializes_aliases(module, variable);
    /* Vulkan wants a shader to declare the data that it is invoked with, whether it reads them or not. */
    case StorageClassIncomingRayPayloadKHR:
    case StorageClassIncomingCallableDataKHR: return true;
    default: return false;
    }
}
