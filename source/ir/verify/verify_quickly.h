/* The quick way to accept the commonest instructions: operands and types in one look, with no calls. It says
 * no whenever it is unsure, and then the full checks decide and word the message. */
#ifndef HONE_IR_VERIFY_VERIFY_QUICKLY_H
#define HONE_IR_VERIFY_VERIFY_QUICKLY_H

#include "ir/core/shape_rules.h"
#include "ir/verify/verifier.h"

/* What the block that is being checked can see. */
typedef struct View {
    const Module *module;
    const Type *types;
    const Fact *facts;
    uint32_t here;
} View;

static ALWAYS_INLINE TypeId type_in_view(View view, InstId id) {
    return view.here < view.facts[id].reach ? view.facts[id].type : NO_TYPE;
}

static ALWAYS_INLINE TypeId pointee_in_view(View view, InstId id) {
    const Type *type = &view.types[type_in_view(view, id)];
    return type->kind == TYPE_POINTER ? type->element : NO_TYPE;
}

static ALWAYS_INLINE bool all_operands_have_type(View view, const Inst *inst, TypeId type) {
    for (uint32_t i = inst->operand_count; i--;)
        if (type_in_view(view, inst->operands[i]) != type) return false;
    return true;
}

static ALWAYS_INLINE TypeId plain_member(View view, const Type *type, uint32_t index) {
    if (index >= type->length) return NO_TYPE;
    if (type->kind != TYPE_STRUCT) return type->element;
    return declared_type(view.module, inst_at(view.module, type->declaration)->operands[index]);
}

static ALWAYS_INLINE bool is_plain_chain(View view, const Inst *inst) {
    const Type *base = &view.types[type_in_view(view, inst->operands[CHAIN_BASE])];
    const Type *result = &view.types[inst->type];
    if (base->kind != TYPE_POINTER || result->kind != TYPE_POINTER || base->storage != result->storage)
        return false;
    TypeId member = base->element;
    for (uint32_t i = FIRST_CHAIN_INDEX; i < inst->operand_count; i++) {
        const Type *type = &view.types[member];
        if (view.types[type_in_view(view, inst->operands[i])].kind != TYPE_INT || type->kind == TYPE_POINTER)
            return false;
        member = type->element;
        if (type->kind != TYPE_STRUCT) continue;
        const Inst *index = inst_at(view.module, inst->operands[i]);
        if (index->opcode != OpConstant || index->literal_count != 1) return false;
        member = plain_member(view, type, literals_of(index)[0]);
    }
    return member && result->element == member;
}

static ALWAYS_INLINE bool is_plainly_right(View view, const Inst *inst) {
    const InstId *operands = inst->operands;
    if (inst->opcode == OpLoad)
        return inst->operand_count == 1 && pointee_in_view(view, operands[LOAD_POINTER]) == inst->type;
    if (inst->opcode == OpStore) {
        TypeId value = type_in_view(view, operands[STORE_VALUE]);
        return inst->operand_count == 2 && value && pointee_in_view(view, operands[STORE_POINTER]) == value;
    }
    if (inst->opcode == OpCompositeExtract) {
        const Type *composite = &view.types[type_in_view(view, operands[EXTRACT_COMPOSITE])];
        return inst->literal_count == 1 && plain_member(view, composite, literals_of(inst)[0]) == inst->type;
    }
    if (is_access_chain((Opcode)inst->opcode)) return is_plain_chain(view, inst);
    const Type *result = &view.types[inst->type];
    if (result->lanes && SHAPE_RULES[inst->opcode].uniform_kind == result->scalar_kind)
        return all_operands_have_type(view, inst, inst->type);
    if (inst->opcode == OpCompositeConstruct)
        return result->kind == TYPE_VECTOR && result->lanes == inst->operand_count &&
               all_operands_have_type(view, inst, result->element);
    if (inst->opcode == OpVectorTimesScalar)
        return result->kind == TYPE_VECTOR && result->scalar_kind == TYPE_FLOAT &&
               type_in_view(view, operands[LEFT_OPERAND]) == inst->type &&
               type_in_view(view, operands[RIGHT_OPERAND]) == result->element;
    if (inst->opcode == OpBranchConditional)
        return view.types[type_in_view(view, operands[BRANCH_CONDITION])].kind == TYPE_BOOL;
    return inst->opcode == OpBranch;
}

#endif
