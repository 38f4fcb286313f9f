#include "ir/core/types.h"

#include "ir/core/constants.h"
#include "ir/core/operands.h"

static HashSlot *interned_slot(const Module *module, const InstForm *form, uint32_t hash) {
    HashSlot *slot = hash_first(&module->interned, hash);
    while (slot->value && !has_form(module, slot->value, form))
        slot = hash_next(&module->interned, slot, hash);
    return slot;
}

InstId find_global(const Module *module, const InstForm *form) {
    return interned_slot(module, form, hash_form(form))->value;
}

InstId intern_global(Module *module, InstId id) {
    InstForm form = form_of(module, id);
    uint32_t hash = hash_form(&form);
    HashSlot *slot = interned_slot(module, &form, hash);
    if (slot->value) return slot->value;
    hash_fill(&module->interned, slot, hash, id);
    return id;
}

InstId add_global(Module *module, const InstForm *form) {
    InstId id = new_inst(module, form);
    PUSH(module->arena, module->sections[SECTION_GLOBALS], id);
    if (has_trait(form->opcode, TRAIT_DECLARES_TYPE)) digest_type(module, id);
    return id;
}

InstId global_of_form(Module *module, const InstForm *form) {
    InstId id = find_global(module, form);
    return id ? id : intern_global(module, add_global(module, form));
}

static bool can_compute_with(const Module *module, TypeKind kind, uint32_t width) {
    if (width >= 32) return true;
    if (kind == TYPE_INT) return has_capability(module, width == 8 ? CapabilityInt8 : CapabilityInt16);
    return has_capability(module, CapabilityFloat16);
}

static void digest_number(const Module *module, const Inst *inst, Type *type) {
    uint32_t width = literals_of(inst)[0];
    bool is_int = inst->opcode == OpTypeInt;
    bool is_ordinary = (width == 16 || width == 32 || width == 64 || (width == 8 && is_int)) &&
                       (is_int || inst->literal_count == 1);
    type->kind = (uint8_t)(!is_ordinary ? TYPE_EXOTIC : is_int ? TYPE_INT : TYPE_FLOAT);
    type->lanes = 1;
    if (!is_ordinary) return;
    type->width = (uint8_t)width;
    type->is_signed = is_int && literals_of(inst)[1];
    if (!can_compute_with(module, (TypeKind)type->kind, width)) type->holds = HOLDS_STORAGE_ONLY;
}

static void digest_sequence(const Module *module, const Inst *inst, Type *type, TypeKind kind) {
    type->kind = (uint8_t)kind;
    type->element = declared_type(module, operand_of(module, inst, 0));
    type->holds = type_at(module, type->element)->holds;
}

static void digest_vector_or_matrix(const Module *module, const Inst *inst, Type *type) {
    digest_sequence(module, inst, type, inst->opcode == OpTypeVector ? TYPE_VECTOR : TYPE_MATRIX);
    const Type *element = type_at(module, type->element);
    type->length = literals_of(inst)[0];
    bool has_odd_columns =
        type->kind == TYPE_MATRIX && (element->kind == TYPE_EXOTIC || element->scalar_kind != TYPE_FLOAT);
    if (type->length < 2 || type->length > MAX_LANES || element->kind == TYPE_POINTER || has_odd_columns) {
        type->kind = TYPE_EXOTIC;
        return;
    }
    type->scalar = element->scalar;
    type->scalar_kind = element->scalar_kind;
    type->width = element->width;
    type->is_signed = element->is_signed;
    if (type->kind == TYPE_VECTOR) type->lanes = (uint8_t)type->length;
}

static void digest_pointer(const Module *module, const Inst *inst, Type *type) {
    type->kind = TYPE_POINTER;
    type->storage = literals_of(inst)[0];
    if (inst->operand_count) type->element = declared_type(module, operand_of(module, inst, 0));
    bool is_physical = type->storage == StorageClassPhysicalStorageBuffer ||
                       module->addressing_model == AddressingModelPhysical32 ||
                       module->addressing_model == AddressingModelPhysical64;
    type->holds = is_physical ? HOLDS_POINTER : HOLDS_POINTER | HOLDS_HANDLE;
}

void digest_type(Module *module, InstId declaration) {
    Inst *inst = inst_at(module, declaration);
    if (!inst->declared_type) {
        inst->declared_type = (TypeId)module->types.count;
        PUSH(module->arena, module->types, (Type){0});
    }
    Type type = {.scalar = inst->declared_type, .declaration = declaration};
    uint64_t length;
    switch (inst->opcode) {
    case OpTypeVoid: type.kind = TYPE_VOID; break;
    case OpTypeBool:
        type.kind = TYPE_BOOL;
        type.width = type.lanes = 1;
        break;
    case OpTypeInt:
    case OpTypeFloat: digest_number(module, inst, &type); break;
    case OpTypeVector:
    case OpTypeMatrix: digest_vector_or_matrix(module, inst, &type); break;
    case OpTypeArray:
        digest_sequence(module, inst, &type, TYPE_ARRAY);
        if (scalar_constant(module, operand_of(module, inst, 1), &length) && length <= UINT32_MAX)
            type.length = (uint32_t)length;
        break;
    case OpTypeRuntimeArray:
    case OpTypeNodePayloadArrayAMDX:
        digest_sequence(module, inst, &type, TYPE_RUNTIME_ARRAY);
        type.holds |= HOLDS_UNSIZED;
        break;
    case OpTypeStruct:
        type.kind = TYPE_STRUCT;
        type.length = inst->operand_count;
        FOR_EACH_OPERAND (member, module, inst)
            type.holds |= type_at(module, declared_type(module, member))->holds;
        break;
    case OpTypeCooperativeMatrixKHR:
    case OpTypeCooperativeMatrixNV:
    case OpTypeVectorIdEXT: digest_sequence(module, inst, &type, TYPE_COOPERATIVE); break;
    case OpTypeForwardPointer: /* the loader's stand-in until the pointer is declared */
    case OpTypePointer:
    case OpTypeUntypedPointerKHR: digest_pointer(module, inst, &type); break;
    default:
        type.kind = inst->opcode == OpTypeFunction ? TYPE_FUNCTION : TYPE_OPAQUE;
        type.holds = HOLDS_HANDLE;
    }
    if (!type.scalar_kind) type.scalar_kind = type.kind;
    module->types.items[inst->declared_type] = type;
}

static TypeId type_of_form(Module *module, Opcode opcode, TypeId element, const uint32_t *literals,
                           uint32_t literal_count) {
    InstId declaration = type_at(module, element)->declaration;
    InstForm form = {opcode, NO_TYPE, &declaration, element != NO_TYPE, literals, literal_count};
    return declared_type(module, global_of_form(module, &form));
}

TypeId void_type(Module *module) { return type_of_form(module, OpTypeVoid, NO_TYPE, NULL, 0); }
TypeId bool_type(Module *module) { return type_of_form(module, OpTypeBool, NO_TYPE, NULL, 0); }

TypeId int_type(Module *module, uint32_t width, bool is_signed) {
    return type_of_form(module, OpTypeInt, NO_TYPE, (uint32_t[]){width, is_signed}, 2);
}

TypeId float_type(Module *module, uint32_t width) {
    return type_of_form(module, OpTypeFloat, NO_TYPE, &width, 1);
}

TypeId vector_type(Module *module, TypeId scalar, uint32_t lanes) {
    if (lanes == 1) return scalar;
    const Type *last = type_at(module, module->last_vector_type);
    if (last->element != scalar || last->length != lanes || is_removed(module, last->declaration))
        module->last_vector_type = type_of_form(module, OpTypeVector, scalar, &lanes, 1);
    return module->last_vector_type;
}

TypeId matrix_type(Module *module, TypeId column, uint32_t columns) {
    return type_of_form(module, OpTypeMatrix, column, &columns, 1);
}

TypeId pointer_type(Module *module, uint32_t storage, TypeId pointee) {
    return type_of_form(module, OpTypePointer, pointee, &storage, 1);
}

TypeId member_type(const Module *module, TypeId composite, uint64_t index) {
    const Type *type = type_at(module, composite);
    if (type->kind == TYPE_STRUCT)
        return index < type->length
                   ? declared_type(module, operand(module, type->declaration, (uint32_t)index))
                   : NO_TYPE;
    if (type->kind == TYPE_POINTER || (type->length && index >= type->length)) return NO_TYPE;
    return type->element;
}

bool can_enter_select(const Module *module, const Type *type) {
    if (!can_enter_phi(type) || type->kind == TYPE_COOPERATIVE || type->holds & HOLDS_POINTER) return false;
    return type->lanes == 1 || module->version >= SPIRV_VERSION(1, 4);
}

TypeId pointee_of_chain(const Module *module, InstId chain) {
    TypeId type = pointee_of(module, chain_base(module, chain));
    for (uint32_t i = 0; i < chain_index_count(module, chain); i++) {
        uint64_t member = 0;
        if (type_at(module, type)->kind == TYPE_STRUCT)
            scalar_constant(module, chain_index(module, chain, i), &member);
        type = member_type(module, type, member);
    }
    return type;
}
