/* Makes the pointers into memory with an explicit layout untyped (SPV_KHR_untyped_pointers). The type that a
 * pointer had moves to the instructions that need it.
 *
 *     OpAccessChain %float_pointer %buffer %0    ->    OpUntypedAccessChainKHR %pointer %Block %buffer %0
 *
 * The instructions change first, while their operands still tell their types. Then the pointer types change
 * in place, and those that have become equal merge.
 */
#include "analysis/module/users.h"
#include "ir/core/shape_rules.h"
#include "ir/debug/debug_hooks.h"
#include "ir/verify/verify.h"
#include "pass/cleanup/duplicates.h"
#include "pass/lower/plain_accesses.h"
#include "pass/pass.h"

typedef struct Untyper {
    Module *module;
    bool takes_workgroup, takes_uniform;
} Untyper;

/* Some of their instructions take only typed pointers. */
static const uint32_t CAPABILITIES_THAT_NEED_TYPES[] = {CapabilityRawAccessChainsNV,
                                                        CapabilityGraphARM,
                                                        CapabilityCooperativeMatrixNV,
                                                        CapabilityCooperativeMatrixTensorAddressingNV,
                                                        CapabilityCooperativeMatrixBlockLoadsNV,
                                                        CapabilityCooperativeVectorNV,
                                                        CapabilityCooperativeVectorTrainingNV};

static bool can_be_untyped(const Module *module) {
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES_THAT_NEED_TYPES); i++)
        if (has_capability(module, CAPABILITIES_THAT_NEED_TYPES[i])) return false;
    return module->is_structured && !has_extension(module, "SPV_INTEL_predicated_io");
}

/* Are all variables of that storage class blocks, or arrays of them? Only an explicit layout makes Workgroup
 * ones so, and a Uniform one may be a BufferBlock, which is known as such only through its pointer's type. */
static bool holds_only_blocks(Module *module, uint32_t storage) {
    InstVector variables = global_variables(module);
    FOR_EACH (InstId, variable, variables) {
        TypeId block = innermost_element(module, pointee_of(module, variable));
        if (variable_storage(module, variable) == storage && block &&
            !has_decoration(module, type_at(module, block)->declaration, DecorationBlock))
            return false;
    }
    return true;
}

static bool loses_pointee(const Untyper *untyper, const Type *type) {
    if (type->kind != TYPE_POINTER || !type->element) return false;
    switch (type->storage) {
    case StorageClassUniform: return untyper->takes_uniform;
    case StorageClassStorageBuffer:
    case StorageClassPushConstant:
    case StorageClassPhysicalStorageBuffer: return true;
    case StorageClassWorkgroup: return untyper->takes_workgroup;
    default: return false;
    }
}

static bool becomes_untyped(const Untyper *untyper, InstId value) {
    return loses_pointee(untyper, type_of(untyper->module, value));
}

/* OpNop if it has none. Each takes the type of a pointee before the operands of the original. */
static Opcode untyped_opcode(Opcode opcode) {
    switch (opcode) {
    case OpVariable: return OpUntypedVariableKHR;
    case OpAccessChain: return OpUntypedAccessChainKHR;
    case OpInBoundsAccessChain: return OpUntypedInBoundsAccessChainKHR;
    case OpPtrAccessChain: return OpUntypedPtrAccessChainKHR;
    case OpInBoundsPtrAccessChain: return OpUntypedInBoundsPtrAccessChainKHR;
    case OpArrayLength: return OpUntypedArrayLengthKHR;
    default: return OpNop;
    }
}

static void name_pointee(Module *module, InstId id, InstId pointer) {
    InstForm form = form_of(module, id);
    InstId *operands = NEW_ARRAY(module->scratch, InstId, form.operand_count + 1);
    operands[0] = type_at(module, pointee_of(module, pointer))->declaration;
    for (uint32_t i = 0; i < form.operand_count; i++) operands[i + 1] = form.operands[i];
    form.opcode = untyped_opcode(form.opcode);
    form.operands = operands;
    form.operand_count++;
    rewrite_inst(module, id, &form);
}

/* The stride of a cooperative matrix counts pointees, and bytes where there are none. */
static void count_stride_in_bytes(Module *module, InstId id) {
    enum { LOAD_STRIDE = 2, STORE_STRIDE = 3, LAYOUT_COLUMN_MAJOR = 1 };
    uint32_t position = opcode_of(module, id) == OpCooperativeMatrixLoadKHR ? LOAD_STRIDE : STORE_STRIDE;
    uint64_t layout, count;
    if (operand_count(module, id) <= position) return;
    /* In ARM's blocked layouts it is the size of a block. */
    if (scalar_constant(module, operand(module, id, position - 1), &layout) && layout > LAYOUT_COLUMN_MAJOR)
        return;
    Shape pointee = shape_of(module, pointee_of(module, accessed_pointer(module, id)));
    uint32_t bytes = pointee.length * pointee.width / 8;
    InstId stride = operand(module, id, position);
    TypeId type = type_id_of(module, stride);
    if (type_at(module, type)->kind != TYPE_INT) return;
    Builder builder = builder_before(module, id);
    stride = scalar_constant(module, stride, &count)
                 ? make_splat(module, type, count * bytes)
                 : build_binary(&builder, OpIMul, type, stride, make_splat(module, type, bytes));
    set_operand(module, id, position, stride);
}

static void convert_inst(const Untyper *untyper, InstId id) {
    Module *module = untyper->module;
    Opcode opcode = opcode_of(module, id);
    if (untyped_opcode(opcode)) {
        InstId pointer = opcode == OpVariable ? id : accessed_pointer(module, id);
        if (becomes_untyped(untyper, pointer)) name_pointee(module, id, pointer);
    } else if (opcode == OpCopyMemory) {
        if (becomes_untyped(untyper, copy_target(module, id)) ||
            becomes_untyped(untyper, copy_source(module, id)))
            split_copy(module, id);
    } else if (has_output_pointer(opcode)) {
        if (becomes_untyped(untyper, right_operand(module, id))) split_output(module, id);
    } else if (opcode == OpCooperativeMatrixLoadKHR || opcode == OpCooperativeMatrixStoreKHR) {
        if (becomes_untyped(untyper, accessed_pointer(module, id))) count_stride_in_bytes(module, id);
    }
}

static bool convert_type(const Untyper *untyper, InstId declaration) {
    Module *module = untyper->module;
    if (opcode_of(module, declaration) != OpTypePointer) return false;
    const Type *type = type_at(module, declared_type(module, declaration));
    if (!loses_pointee(untyper, type)) return false;
    uint32_t storage = type->storage;
    rewrite_inst(module, declaration, &(InstForm){OpTypeUntypedPointerKHR, NO_TYPE, NULL, 0, &storage, 1});
    inst_at(module, declaration)->flags &= (uint16_t)~INST_FORWARD_POINTER;
    digest_type(module, declaration);
    return true;
}

bool make_pointers_untyped(Module *module) {
    if (!can_be_untyped(module)) return false;
    /* One of two such pointers could stay typed, and the choice between two layouts would be lost. */
    if (mixes_pointers(module)) {
        warn(module->context, "pointers stay typed: their types disagree, so run --legalize-hlsl first");
        return false;
    }
    bool has_layout = has_capability(module, CapabilityWorkgroupMemoryExplicitLayoutKHR);
    Untyper untyper = {module, has_layout && holds_only_blocks(module, StorageClassWorkgroup),
                       holds_only_blocks(module, StorageClassUniform)};
    InstVector all = all_instructions(module);
    bool changed = false;
    FOR_EACH (InstId, id, all) convert_inst(&untyper, id);
    FOR_EACH (InstId, id, all) changed |= convert_type(&untyper, id);
    if (!changed) return false;
    forget_untyped_variables(module);
    merge_types_without_identity(module);
    add_extension(module, "SPV_KHR_untyped_pointers");
    add_capability(module, CapabilityUntypedPointersKHR);
    return true;
}
