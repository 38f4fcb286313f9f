#include "ir/core/constants.h"

#include "ir/core/operands.h"
#include "ir/core/types.h"
#include "support/bits.h"

bool unusual_scalar_constant(const Module *module, InstId id, uint64_t *bits) {
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    switch (inst->opcode) {
    case OpConstantTrue: *bits = 1; return true;
    case OpConstantFalse: *bits = 0; return true;
    case OpConstantNull: *bits = 0; return type->lanes == 1 && type->width;
    case OpConstant:
        *bits = literals_of(inst)[0];
        if (inst->literal_count > 1) *bits |= (uint64_t)literals_of(inst)[1] << 32;
        *bits &= width_mask(type->width);
        return type->width != 0;
    default: return false;
    }
}

bool constant_lanes(const Module *module, InstId id, uint64_t lanes[MAX_LANES]) {
    const Type *type = type_of(module, id);
    if (type->lanes <= 1 || !type->width) return scalar_constant(module, id, &lanes[0]);
    Opcode opcode = opcode_of(module, id);
    if (opcode != OpConstantNull && opcode != OpConstantComposite &&
        opcode != OpConstantCompositeReplicateEXT)
        return false;
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        lanes[lane] = 0;
        if (opcode == OpConstantNull) continue;
        InstId member = constituent(module, id, opcode == OpConstantComposite ? lane : 0);
        if (!scalar_constant(module, member, &lanes[lane])) return false;
    }
    return true;
}

bool splat_constant(const Module *module, InstId id, uint64_t *bits) {
    if (!is_constant(module, id)) return false;
    if (type_of(module, id)->lanes == 1) return scalar_constant(module, id, bits);
    uint64_t lanes[MAX_LANES];
    if (!constant_lanes(module, id, lanes)) return false;
    for (uint32_t lane = 1; lane < type_of(module, id)->lanes; lane++)
        if (lanes[lane] != lanes[0]) return false;
    *bits = lanes[0];
    return true;
}

InstId constant_member(Module *module, InstId id, uint32_t index) {
    Opcode opcode = opcode_of(module, id);
    TypeId type = member_type(module, type_id_of(module, id), index);
    if (!type) return NO_INST;
    switch (opcode) {
    case OpConstantComposite:
        if (type_of(module, id)->kind == TYPE_COOPERATIVE && constituent_count(module, id) == 1) index = 0;
        return index < constituent_count(module, id) ? constituent(module, id, index) : NO_INST;
    case OpConstantCompositeReplicateEXT: return sole_operand(module, id);
    case OpConstantNull: return can_be_constant(type_at(module, type)) ? make_null(module, type) : NO_INST;
    case OpUndef: return can_enter_phi(type_at(module, type)) ? make_undef(module, type) : NO_INST;
    default: return NO_INST;
    }
}

static InstId make_scalar(Module *module, TypeId type_id, uint64_t bits) {
    const Type *type = type_at(module, type_id);
    if (type->kind == TYPE_BOOL)
        return global_of_form(
            module, &(InstForm){.opcode = bits & 1 ? OpConstantTrue : OpConstantFalse, .type = type_id});
    /* SPIR-V extends a narrow literal to its word according to the type's signedness. */
    bits = type->is_signed ? (uint64_t)sign_extend(bits, type->width) : bits & width_mask(type->width);
    uint32_t words[2] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    return global_of_form(module,
                          &(InstForm){OpConstant, type_id, NULL, 0, words, type->width > 32 ? 2u : 1u});
}

InstId make_splat(Module *module, TypeId type_id, uint64_t bits) {
    const Type *type = type_at(module, type_id);
    InstId members[MAX_LANES] = {make_scalar(module, type->scalar, bits)};
    if (type->lanes == 1) return members[0];
    for (uint32_t lane = 1; lane < type->lanes; lane++) members[lane] = members[0];
    return make_composite(module, type_id, members, type->lanes);
}

InstId make_lanes(Module *module, TypeId type_id, const uint64_t *lanes) {
    const Type *type = type_at(module, type_id);
    InstId members[MAX_LANES] = {NO_INST};
    for (uint32_t lane = 0; lane < type->lanes; lane++)
        members[lane] = make_scalar(module, type->scalar, lanes[lane]);
    return type->lanes == 1 ? members[0] : make_composite(module, type_id, members, type->lanes);
}

InstId make_composite(Module *module, TypeId type, const InstId *members, uint32_t count) {
    return global_of_form(module, &(InstForm){OpConstantComposite, type, members, count, NULL, 0});
}

InstId make_null(Module *module, TypeId type_id) {
    const Type *type = type_at(module, type_id);
    if (type->lanes && type->width) return make_splat(module, type_id, 0);
    return global_of_form(module, &(InstForm){.opcode = OpConstantNull, .type = type_id});
}

InstId make_undef(Module *module, TypeId type) {
    return global_of_form(module, &(InstForm){.opcode = OpUndef, .type = type});
}

InstId make_bool(Module *module, bool value) { return make_scalar(module, bool_type(module), value); }
InstId make_uint(Module *module, uint32_t value) {
    return make_scalar(module, int_type(module, 32, false), value);
}
