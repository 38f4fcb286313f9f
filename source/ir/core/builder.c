#include "ir/core/builder.h"

#include "ir/cfg/cfg.h"
#include "ir/core/annotations.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"
#include "ir/core/types.h"

Builder builder_before(Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    return (Builder){.module = module, .block = inst->block, .before = id, .location = inst->location};
}

Builder builder_after(Module *module, InstId id) {
    Builder builder = builder_before(module, id);
    builder.before =
        opcode_of(module, id) == OpPhi ? first_after_phis(module, builder.block) : inst_at(module, id)->next;
    return builder;
}

Builder builder_after_phis(Module *module, BlockId block) {
    return builder_before(module, first_after_phis(module, block));
}

Builder builder_before_terminator(Module *module, BlockId block) {
    return builder_before(module, terminator_of(module, block));
}

InstId build(Builder *builder, const InstForm *form) {
    InstId id = new_inst(builder->module, form);
    Inst *inst = inst_at(builder->module, id);
    inst->location = builder->location;
    inst->flags = form->type ? builder->flags : 0;
    /* SPIR-V gives booleans no precision. */
    if (type_at(builder->module, form->type)->scalar_kind == TYPE_BOOL)
        inst->flags &= (uint16_t)~INST_RELAXED_PRECISION;
    insert_inst(builder->module, id, builder->block, builder->before);
    return builder->fold ? builder->fold(builder, id) : id;
}

InstId build_unary(Builder *builder, Opcode opcode, TypeId type, InstId value) {
    return build(builder, &(InstForm){opcode, type, &value, 1, NULL, 0});
}

InstId build_binary(Builder *builder, Opcode opcode, TypeId type, InstId left, InstId right) {
    return build(builder, &(InstForm){opcode, type, (InstId[]){left, right}, 2, NULL, 0});
}

InstId build_ternary(Builder *builder, Opcode opcode, TypeId type, InstId first, InstId second,
                     InstId third) {
    return build(builder, &(InstForm){opcode, type, (InstId[]){first, second, third}, 3, NULL, 0});
}

InstId build_sign_cast(Builder *builder, TypeId type, InstId value) {
    Module *module = builder->module;
    uint64_t lanes[MAX_LANES];
    if (type_id_of(module, value) == type) return value;
    if (constant_lanes(module, value, lanes)) return make_lanes(module, type, lanes);
    if (opcode_of(module, value) == OpBitcast && type_id_of(module, sole_operand(module, value)) == type)
        return sole_operand(module, value);
    return build_unary(builder, OpBitcast, type, value);
}

InstId build_construct(Builder *builder, TypeId type, const InstId *parts, uint32_t count) {
    return build(builder, &(InstForm){OpCompositeConstruct, type, parts, count, NULL, 0});
}

InstId build_extract(Builder *builder, InstId composite, const uint32_t *path, uint32_t length) {
    if (!length) return composite;
    TypeId type = type_id_of(builder->module, composite);
    for (uint32_t i = 0; i < length; i++) type = member_type(builder->module, type, path[i]);
    return build(builder, &(InstForm){OpCompositeExtract, type, &composite, 1, path, length});
}

InstId build_insert(Builder *builder, InstId object, InstId composite, const uint32_t *path,
                    uint32_t length) {
    if (!length) return object;
    TypeId type = type_id_of(builder->module, composite);
    return build(builder,
                 &(InstForm){OpCompositeInsert, type, (InstId[]){object, composite}, 2, path, length});
}

InstId build_shuffle(Builder *builder, InstId left, InstId right, const uint32_t *lanes, uint32_t count) {
    TypeId type = vector_type(builder->module, type_of(builder->module, left)->scalar, count);
    return build(builder, &(InstForm){OpVectorShuffle, type, (InstId[]){left, right}, 2, lanes, count});
}

InstId build_broadcast(Builder *builder, InstId scalar, uint32_t lanes) {
    if (lanes == 1) return scalar;
    InstId parts[MAX_LANES];
    for (uint32_t lane = 0; lane < lanes; lane++) parts[lane] = scalar;
    TypeId type = vector_type(builder->module, type_id_of(builder->module, scalar), lanes);
    return build_construct(builder, type, parts, lanes);
}

InstId build_select(Builder *builder, InstId condition, InstId if_true, InstId if_false) {
    Module *module = builder->module;
    if (module->version < SPIRV_VERSION(1, 4) && type_of(module, condition)->lanes == 1)
        condition = build_broadcast(builder, condition, type_of(module, if_true)->lanes);
    return build_ternary(builder, OpSelect, type_id_of(module, if_true), condition, if_true, if_false);
}

InstId build_load(Builder *builder, InstId pointer) {
    return build_unary(builder, OpLoad, pointee_of(builder->module, pointer), pointer);
}

InstId build_aligned_load(Builder *builder, InstId pointer, uint32_t alignment) {
    const uint32_t literals[] = {MemoryAccessAlignedMask, alignment};
    return build(builder, &(InstForm){OpLoad, pointee_of(builder->module, pointer), &pointer, 1, literals,
                                      alignment ? 2 : 0});
}

InstId build_store(Builder *builder, InstId pointer, InstId value) {
    return build_binary(builder, OpStore, NO_TYPE, pointer, value);
}

InstId build_access_chain(Builder *builder, InstId base, const InstId *indexes, uint32_t count) {
    if (!count) return base;
    Module *module = builder->module;
    InstId *operands = NEW_ARRAY(module->scratch, InstId, count + 1);
    operands[0] = base;
    TypeId pointee = pointee_of(module, base);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t member = 0;
        if (type_at(module, pointee)->kind == TYPE_STRUCT) scalar_constant(module, indexes[i], &member);
        pointee = member_type(module, pointee, member);
        operands[i + 1] = indexes[i];
    }
    TypeId type = pointer_type(module, type_of(module, base)->storage, pointee);
    return build(builder, &(InstForm){OpAccessChain, type, operands, count + 1, NULL, 0});
}

InstId build_member_pointer(Builder *builder, InstId base, const uint32_t *path, uint32_t length) {
    InstId *indexes = NEW_ARRAY(builder->module->scratch, InstId, length);
    for (uint32_t i = 0; i < length; i++) indexes[i] = make_uint(builder->module, path[i]);
    return build_access_chain(builder, base, indexes, length);
}

InstId add_phi(Module *module, BlockId block_id, TypeId type, const InstId *inputs) {
    const Block *block = block_at(module, block_id);
    InstId phi = new_inst(module, &(InstForm){OpPhi, type, inputs, block->predecessors.count, NULL, 0});
    insert_inst(module, phi, block_id, block->first);
    return phi;
}

InstId add_variable(Function *function, TypeId pointee) {
    Module *module = function->module;
    uint32_t storage = StorageClassFunction;
    InstId variable = new_inst(
        module, &(InstForm){OpVariable, pointer_type(module, storage, pointee), NULL, 0, &storage, 1});
    PUSH(module->arena, function->variables, variable);
    const Type *held = type_at(module, pointee);
    while (held->kind == TYPE_ARRAY) held = type_at(module, held->element);
    if (held->kind == TYPE_POINTER && held->storage == StorageClassPhysicalStorageBuffer)
        add_decoration(module, variable, DecorationAliasedPointer, NULL, 0);
    return variable;
}

void forget_removed_variables(Function *function) {
    uint32_t kept = 0;
    FOR_EACH (InstId, variable, function->variables)
        if (!is_removed(function->module, variable)) function->variables.items[kept++] = variable;
    function->variables.count = kept;
}
