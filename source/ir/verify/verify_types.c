/* Checks the operand and result types of each instruction that passes look into. Arithmetic goes by the
 * table of shape_rules.h. Opaque instructions are only ever kept as they are, so they need no check. */
#include "ir/core/shape_rules.h"
#include "ir/verify/verifier.h"

enum { UNDEFINED_LANE = -1 };

static _Noreturn void reject_operand_type(const Verifier *verifier, const Inst *inst, uint32_t position,
                                          const char *due) {
    REJECT(verifier, "type mismatch: operand %u, %I, has type %T and needs %s", position + 1,
           inst->operands[position], operand_type(verifier, inst, position), due);
}

static _Noreturn void reject_result_type(const Verifier *verifier, const char *due) {
    REJECT(verifier, "type mismatch: its result needs %s", due);
}

static inline void expect_operand(Verifier *verifier, const Inst *inst, uint32_t position, TypeId due) {
    TypeId type = operand_type(verifier, inst, position);
    if (UNLIKELY(!types_agree(verifier, type, due)))
        REJECT(verifier, "type mismatch: operand %u, %I, has type %T and needs %T", position + 1,
               inst->operands[position], type, due);
}

static inline void expect_result(Verifier *verifier, const Inst *inst, TypeId due) {
    if (UNLIKELY(!types_agree(verifier, inst->type, due)))
        REJECT(verifier, "type mismatch: its result needs type %T", due);
}

static inline const Type *pointer_operand(const Verifier *verifier, const Inst *inst, uint32_t position) {
    const Type *type = type_at(verifier->module, operand_type(verifier, inst, position));
    if (UNLIKELY(type->kind != TYPE_POINTER)) reject_operand_type(verifier, inst, position, "a pointer");
    return type;
}

static bool is_integer_scalar(const Module *module, TypeId type) {
    Shape shape = shape_of(module, type);
    return shape.shape == SHAPE_SCALAR && shape.element & (ELEMENT_SIGNED | ELEMENT_UNSIGNED);
}

static inline void expect_integer(const Verifier *verifier, const Inst *inst, uint32_t position) {
    TypeId type = operand_type(verifier, inst, position);
    if (UNLIKELY(type_at(verifier->module, type)->kind != TYPE_INT) &&
        !is_integer_scalar(verifier->module, type))
        reject_operand_type(verifier, inst, position, "an integer scalar");
}

static Opcode declaring_opcode(const Module *module, TypeId type) {
    return opcode_of(module, type_at(module, type)->declaration);
}

/* ---- Types that match logically ---- */

/* Queues a pair, unless it has been met before. That ends cycles, and keeps shared members linear. */
static void require_match(Verifier *verifier, TypeId first, TypeId second) {
    if (first == second) return;
    HashTable *index = &verifier->matched_index;
    if (!index->slots) *index = hash_table(verifier->module->scratch, 16);
    uint32_t hash = hash_mix(hash_mix(0, first), second);
    HashSlot *slot = hash_first(index, hash);
    for (; slot->value; slot = hash_next(index, slot, hash)) {
        TypePair pair = verifier->matched.items[slot->value - 1];
        if (pair.first == first && pair.second == second) return;
    }
    PUSH(verifier->module->scratch, verifier->matched, ((TypePair){first, second}));
    hash_fill(index, slot, hash, verifier->matched.count);
}

static bool outsides_match(const Module *module, const Type *first, const Type *second) {
    if (first->kind != second->kind || first->length != second->length) return false;
    if (first->kind == TYPE_ARRAY && !first->length)
        return operand(module, first->declaration, 1) == operand(module, second->declaration, 1);
    return is_aggregate(first) || first->kind == TYPE_RUNTIME_ARRAY || first->kind == TYPE_POINTER;
}

/* The caller must reject a mismatch, because the pairs that led to it stay filed as matching. */
bool types_match_logically(Verifier *verifier, TypeId first, TypeId second) {
    const Module *module = verifier->module;
    uint32_t next = verifier->matched.count;
    require_match(verifier, first, second);
    for (; next < verifier->matched.count; next++) {
        TypePair pair = verifier->matched.items[next];
        const Type *type = type_at(module, pair.first), *other = type_at(module, pair.second);
        if (!outsides_match(module, type, other)) return false;
        if (type->kind == TYPE_POINTER)
            verifier->mixes_pointers |= type->storage != other->storage || type->element != other->element;
        if (type->kind != TYPE_STRUCT) require_match(verifier, type->element, other->element);
        for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->length; i++)
            require_match(verifier, member_type(module, pair.first, i), member_type(module, pair.second, i));
    }
    return true;
}

/* ---- Arithmetic ---- */

/* Validators are lax about some operations that passes need to be exact. Such a module is left as it is. */
static Failure failure_of_shape_fault(const Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    bool is_lax = OPCODE_INFO[inst->opcode].set > SET_GLSL ||
                  opcode_of(module, verifier->inst) == OpSpecConstantOp ||
                  type_at(module, inst->type)->kind == TYPE_COOPERATIVE;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        is_lax |= type_at(module, operand_type(verifier, inst, i))->kind == TYPE_COOPERATIVE;
    return is_lax ? FAILURE_UNSUPPORTED : FAILURE_INVALID;
}

static _Noreturn void reject_shape(const Verifier *verifier, const Inst *inst, ShapeFault fault) {
    char due[80];
    describe_shape_fault((Opcode)inst->opcode, fault, due, sizeof due);
    Failure failure = failure_of_shape_fault(verifier, inst);
    if (fault.position == SHAPE_FAULT_IN_RESULT)
        reject_as(verifier, failure, "type mismatch: its result needs %s; operand 1 has type %T", due,
                  operand_type(verifier, inst, 0));
    reject_as(verifier, failure, "type mismatch: operand %u, %I, has type %T and needs %s",
              fault.position + 1, inst->operands[fault.position],
              operand_type(verifier, inst, fault.position), due);
}

static void verify_by_shape_rule(const Verifier *verifier, const Inst *inst) {
    TypeId types[MAX_SHAPED_OPERANDS];
    for (uint32_t i = 0; i < inst->operand_count; i++) types[i] = operand_type(verifier, inst, i);
    ShapeFault fault = find_shape_fault(verifier->module, (Opcode)inst->opcode, inst->type, types);
    if (UNLIKELY(fault.relation)) reject_shape(verifier, inst, fault);
}

static void verify_select(Verifier *verifier, const Inst *inst) {
    Shape condition = shape_of(verifier->module, operand_type(verifier, inst, SELECT_CONDITION));
    Shape result = shape_of(verifier->module, inst->type);
    bool chooses_lanes = condition.shape == SHAPE_VECTOR && result.shape == SHAPE_VECTOR &&
                         (condition.length == result.length || !condition.length || !result.length);
    if (condition.element != ELEMENT_BOOL || (condition.shape != SHAPE_SCALAR && !chooses_lanes))
        reject_operand_type(verifier, inst, SELECT_CONDITION, "a bool, or one for each component");
    expect_operand(verifier, inst, SELECT_IF_TRUE, inst->type);
    expect_operand(verifier, inst, SELECT_IF_FALSE, inst->type);
}

static bool can_be_bitcast(const Module *module, TypeId type, Shape shape) {
    return type_at(module, type)->kind == TYPE_POINTER ||
           (shape.shape && shape.shape != SHAPE_MATRIX && shape.element != ELEMENT_BOOL);
}

static void verify_bitcast(const Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId source = operand_type(verifier, inst, SOLE_OPERAND);
    Shape from = shape_of(module, source), to = shape_of(module, inst->type);
    if (!can_be_bitcast(module, source, from))
        reject_operand_type(verifier, inst, SOLE_OPERAND, "a pointer, a number or a vector of numbers");
    if (!can_be_bitcast(module, inst->type, to))
        reject_result_type(verifier, "a pointer, a number or a vector of numbers");
    uint64_t from_bits = (uint64_t)from.width * from.length, to_bits = (uint64_t)to.width * to.length;
    if (from_bits && to_bits && from_bits != to_bits)
        reject_operand_type(verifier, inst, SOLE_OPERAND, "as many bits as the result");
}

/* ---- Composites ---- */

static TypeId member_on_path(const Verifier *verifier, const Inst *inst, TypeId type) {
    if (!inst->literal_count) REJECT(verifier, "it has no index");
    for (uint32_t i = 0; i < inst->literal_count; i++) {
        TypeId member = member_type(verifier->module, type, literals_of(inst)[i]);
        if (UNLIKELY(!member)) REJECT(verifier, "type %T has no member %u", type, literals_of(inst)[i]);
        type = member;
    }
    return type;
}

static void verify_insert(Verifier *verifier, const Inst *inst) {
    expect_operand(verifier, inst, INSERT_COMPOSITE, inst->type);
    expect_operand(verifier, inst, INSERT_OBJECT, member_on_path(verifier, inst, inst->type));
}

static bool is_vector(const Module *module, TypeId type) {
    return type_at(module, type)->kind == TYPE_VECTOR || shape_of(module, type).shape == SHAPE_VECTOR;
}

static void verify_shuffle(const Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    const Type *result = type_at(module, inst->type);
    if (!is_vector(module, inst->type) || (result->length && result->length != inst->literal_count))
        reject_result_type(verifier, "a vector with a component for each index");
    uint64_t lanes = 0;
    for (uint32_t i = LEFT_OPERAND; i <= RIGHT_OPERAND; i++) {
        const Type *source = type_at(module, operand_type(verifier, inst, i));
        if (source->element != result->element || !is_vector(module, operand_type(verifier, inst, i)))
            reject_operand_type(verifier, inst, i, "a vector with the result's component type");
        lanes += source->length ? source->length : UINT32_MAX;
    }
    for (uint32_t i = 0; i < inst->literal_count; i++)
        if (literals_of(inst)[i] >= lanes && literals_of(inst)[i] != (uint32_t)UNDEFINED_LANE)
            REJECT(verifier, "its operands have no component %u", literals_of(inst)[i]);
}

/* Unlike a constant, a vector that is constructed may take its components from shorter vectors. */
static void verify_vector_construct(const Verifier *verifier, const Inst *inst, const Type *result) {
    uint64_t lanes = 0;
    bool is_known = result->length;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        TypeId part = operand_type(verifier, inst, i);
        if (part == result->element) {
            lanes++;
            continue;
        }
        const Type *vector = type_at(verifier->module, part);
        if (vector->element != result->element || !is_vector(verifier->module, part))
            reject_operand_type(verifier, inst, i, "the result's component type, or a vector of it");
        lanes += vector->length;
        is_known &= vector->length != 0;
    }
    if (is_known && lanes != result->length)
        REJECT(verifier, "it has %u components, and its type has %u", (uint32_t)lanes, result->length);
}

void verify_constituents(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    const Type *type = type_at(module, inst->type);
    Opcode declaration = declaring_opcode(module, inst->type);
    if (declaration == OpTypeTensorARM) return;
    if (type->kind != TYPE_STRUCT &&
        (!member_type(module, inst->type, 0) || type->kind == TYPE_RUNTIME_ARRAY))
        reject_result_type(verifier, "a composite type");
    if (inst->opcode == OpCompositeConstructReplicateEXT || inst->opcode == OpConstantCompositeReplicateEXT ||
        inst->opcode == OpSpecConstantCompositeReplicateEXT) {
        for (uint32_t i = 0; i < (type->kind == TYPE_STRUCT ? type->length : 1); i++)
            expect_operand(verifier, inst, SOLE_OPERAND, member_type(module, inst->type, i));
        return;
    }
    bool is_filled = declaration == OpTypeCooperativeMatrixKHR || declaration == OpTypeCooperativeMatrixNV;
    uint32_t due = is_filled ? 1 : type->length;
    if ((due || type->kind == TYPE_STRUCT) && inst->operand_count != due)
        REJECT(verifier, "it has %u constituents, and its type has %u", inst->operand_count, due);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        expect_operand(verifier, inst, i,
                       type->kind == TYPE_STRUCT ? member_type(module, inst->type, i) : type->element);
}

/* spirv-val does not look at the elements, so a module that has wrong ones is left as it is. */
static void verify_open_array_construct(Verifier *verifier, const Inst *inst, TypeId element) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!types_agree(verifier, operand_type(verifier, inst, i), element))
            reject_as(verifier, FAILURE_UNSUPPORTED, "type mismatch: its element %I needs type %T",
                      inst->operands[i], element);
}

static void verify_construct(Verifier *verifier, const Inst *inst) {
    const Type *type = type_at(verifier->module, inst->type);
    if (is_vector(verifier->module, inst->type))
        verify_vector_construct(verifier, inst, type);
    else if (type->kind == TYPE_ARRAY && !type->length)
        verify_open_array_construct(verifier, inst, type->element);
    else
        verify_constituents(verifier, inst);
}

/* ---- Memory ---- */

static void verify_load(Verifier *verifier, const Inst *inst) {
    TypeId pointee = pointer_operand(verifier, inst, LOAD_POINTER)->element;
    if (pointee) expect_result(verifier, inst, pointee);
}

static void verify_store(Verifier *verifier, const Inst *inst) {
    TypeId pointee = pointer_operand(verifier, inst, STORE_POINTER)->element;
    if (pointee) expect_operand(verifier, inst, STORE_VALUE, pointee);
}

static void verify_copy(Verifier *verifier, const Inst *inst) {
    TypeId target = pointer_operand(verifier, inst, COPY_TARGET)->element;
    TypeId source = pointer_operand(verifier, inst, COPY_SOURCE)->element;
    if (inst->opcode == OpCopyMemory && target && source && !types_agree(verifier, target, source))
        REJECT(verifier, "type mismatch: it copies %T to %T", source, target);
}

/* Any index of an array may be out of bounds in code that never runs, but a struct's decides the type. */
static TypeId member_on_chain(const Verifier *verifier, const Inst *inst, TypeId type, uint32_t first_index) {
    const Module *module = verifier->module;
    for (uint32_t i = first_index; i < inst->operand_count; i++) {
        expect_integer(verifier, inst, i);
        uint64_t index = 0;
        if (type_at(module, type)->kind == TYPE_STRUCT && !scalar_constant(module, inst->operands[i], &index))
            REJECT(verifier, "its index %I into a struct is not a constant", inst->operands[i]);
        TypeId member = member_type(module, type, index);
        if (UNLIKELY(!member))
            REJECT(verifier, "type %T has no member for its index %I", type, inst->operands[i]);
        type = member;
    }
    return type;
}

/* `first_index` is past the element operand, for the chains that have one. */
static void verify_chain(Verifier *verifier, const Inst *inst, uint32_t first_index) {
    const Type *result = type_at(verifier->module, inst->type);
    const Type *base = pointer_operand(verifier, inst, CHAIN_BASE);
    if (!base->element) reject_operand_type(verifier, inst, CHAIN_BASE, "a typed pointer");
    TypeId member = member_on_chain(verifier, inst, base->element, first_index);
    if (result->kind != TYPE_POINTER || !types_agree(verifier, result->element, member))
        REJECT(verifier, "type mismatch: its result needs to be a pointer to %T", member);
    verifier->mixes_pointers |= result->storage != base->storage || result->element != member;
}

/* Its base type comes before the operands that a typed chain has. */
static void verify_untyped_chain(const Verifier *verifier, const Inst *inst, uint32_t first_index) {
    const Module *module = verifier->module;
    if (!has_trait(opcode_of(module, inst->operands[0]), TRAIT_DECLARES_TYPE))
        REJECT(verifier, "%I is not a type", inst->operands[0]);
    pointer_operand(verifier, inst, CHAIN_BASE + 1);
    member_on_chain(verifier, inst, declared_type(module, inst->operands[0]), first_index + 1);
    if (type_at(module, inst->type)->kind != TYPE_POINTER) reject_result_type(verifier, "a pointer");
}

static void verify_array_length(const Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId block = pointer_operand(verifier, inst, SOLE_OPERAND)->element;
    if (type_at(module, block)->kind != TYPE_STRUCT ||
        type_at(module, member_type(module, block, literals_of(inst)[0]))->kind != TYPE_RUNTIME_ARRAY)
        reject_operand_type(verifier, inst, SOLE_OPERAND,
                            "to point to a struct whose member is a runtime array");
    if (!is_integer_scalar(module, inst->type)) reject_result_type(verifier, "an integer scalar");
}

/* An untyped pointer may be compared with any other. */
static void verify_pointer_compare(Verifier *verifier, const Inst *inst) {
    TypeId left = pointer_operand(verifier, inst, LEFT_OPERAND)->element;
    TypeId right = pointer_operand(verifier, inst, RIGHT_OPERAND)->element;
    if (left && right)
        expect_operand(verifier, inst, RIGHT_OPERAND, operand_type(verifier, inst, LEFT_OPERAND));
    if (type_at(verifier->module, inst->type)->kind != TYPE_BOOL) reject_result_type(verifier, "a bool");
}

static void verify_pointer_difference(Verifier *verifier, const Inst *inst) {
    pointer_operand(verifier, inst, LEFT_OPERAND);
    expect_operand(verifier, inst, RIGHT_OPERAND, operand_type(verifier, inst, LEFT_OPERAND));
    if (!is_integer_scalar(verifier->module, inst->type)) reject_result_type(verifier, "an integer scalar");
}

/* Before legalization, HLSL passes the value of the interpolant instead of its pointer. */
static void verify_interpolation(Verifier *verifier, const Inst *inst) {
    const Type *interpolant = type_at(verifier->module, operand_type(verifier, inst, 0));
    if (interpolant->kind != TYPE_POINTER)
        expect_operand(verifier, inst, 0, inst->type);
    else if (interpolant->element)
        expect_result(verifier, inst, interpolant->element);
}

static void verify_image_conversion(const Verifier *verifier, const Inst *inst, Opcode from, Opcode to) {
    if (declaring_opcode(verifier->module, operand_type(verifier, inst, 0)) != from)
        reject_operand_type(verifier, inst, 0, opcode_name(from));
    if (declaring_opcode(verifier->module, inst->type) != to) reject_result_type(verifier, opcode_name(to));
}

/* ---- Control flow ---- */

static void verify_call(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    InstId target = inst->operands[CALL_TARGET];
    if (opcode_of(module, target) != OpFunction) REJECT(verifier, "%I is not a function", target);
    const InstVector *parameters = &function_declared_by(module, target)->parameters;
    if (inst->operand_count - FIRST_CALL_ARGUMENT != parameters->count)
        REJECT(verifier, "it has %u arguments for %u parameters", inst->operand_count - FIRST_CALL_ARGUMENT,
               parameters->count);
    FOR_EACH (InstId, parameter, *parameters)
        expect_operand(verifier, inst, FIRST_CALL_ARGUMENT + parameter_index, type_id_of(module, parameter));
    expect_result(verifier, inst, type_id_of(module, target));
}

static void verify_return(Verifier *verifier, const Inst *inst) {
    TypeId due = type_id_of(verifier->module, verifier->function->declaration);
    if ((inst->opcode == OpReturn) != (type_at(verifier->module, due)->kind == TYPE_VOID))
        REJECT(verifier, "type mismatch: the function returns %T", due);
    if (inst->opcode == OpReturnValue) expect_operand(verifier, inst, RETURNED_VALUE, due);
}

static void verify_condition(const Verifier *verifier, const Inst *inst, TypeKind kind) {
    if (type_at(verifier->module, operand_type(verifier, inst, BRANCH_CONDITION))->kind != kind)
        reject_operand_type(verifier, inst, BRANCH_CONDITION,
                            kind == TYPE_BOOL ? "a bool" : "an integer scalar");
}

static void verify_by_effects(const Verifier *verifier, const Inst *inst) {
    Opcode opcode = (Opcode)inst->opcode;
    bool is_atomic = (opcode >= OpAtomicLoad && opcode <= OpAtomicXor) || opcode == OpAtomicFAddEXT ||
                     opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT ||
                     opcode == OpAtomicFlagTestAndSet || opcode == OpAtomicFlagClear;
    if (is_atomic) pointer_operand(verifier, inst, 0);
    if (OPCODE_EFFECTS[opcode] & EFFECT_TEXTURE &&
        type_at(verifier->module, operand_type(verifier, inst, 0))->kind != TYPE_OPAQUE)
        reject_operand_type(verifier, inst, 0, "an image");
}

void verify_types(Verifier *verifier, const Inst *inst) {
    switch (inst->opcode) {
    case OpLoad: verify_load(verifier, inst); break;
    case OpStore: verify_store(verifier, inst); break;
    case OpCopyMemory:
    case OpCopyMemorySized: verify_copy(verifier, inst); break;
    case OpAccessChain:
    case OpInBoundsAccessChain: verify_chain(verifier, inst, FIRST_CHAIN_INDEX); break;
    case OpPtrAccessChain:
    case OpInBoundsPtrAccessChain: verify_chain(verifier, inst, FIRST_CHAIN_INDEX + 1); break;
    case OpUntypedAccessChainKHR:
    case OpUntypedInBoundsAccessChainKHR: verify_untyped_chain(verifier, inst, FIRST_CHAIN_INDEX); break;
    case OpUntypedPtrAccessChainKHR:
    case OpUntypedInBoundsPtrAccessChainKHR:
        verify_untyped_chain(verifier, inst, FIRST_CHAIN_INDEX + 1);
        break;
    case OpArrayLength: verify_array_length(verifier, inst); break;
    case OpPtrEqual:
    case OpPtrNotEqual: verify_pointer_compare(verifier, inst); break;
    case OpPtrDiff: verify_pointer_difference(verifier, inst); break;
    case OpImageTexelPointer: /* legalization has it take the image itself, until that is traced */
        if (!verifier->module->has_illegal_values) pointer_operand(verifier, inst, 0);
        break;
    case OpCooperativeMatrixLoadKHR:
    case OpCooperativeMatrixLoadNV: pointer_operand(verifier, inst, 0); break;
    case GlslInterpolateAtCentroid:
    case GlslInterpolateAtSample:
    case GlslInterpolateAtOffset: verify_interpolation(verifier, inst); break;
    case OpSampledImage: verify_image_conversion(verifier, inst, OpTypeImage, OpTypeSampledImage); break;
    case OpImage: verify_image_conversion(verifier, inst, OpTypeSampledImage, OpTypeImage); break;

    case OpCompositeExtract:
        expect_result(verifier, inst,
                      member_on_path(verifier, inst, operand_type(verifier, inst, EXTRACT_COMPOSITE)));
        break;
    case OpCompositeInsert: verify_insert(verifier, inst); break;
    case OpCompositeConstruct: verify_construct(verifier, inst); break;
    case OpCompositeConstructReplicateEXT: verify_constituents(verifier, inst); break;
    case OpVectorShuffle: verify_shuffle(verifier, inst); break;
    case OpCopyObject:
    case OpCopyLogical: expect_operand(verifier, inst, SOLE_OPERAND, inst->type); break;
    case OpSelect: verify_select(verifier, inst); break;
    case OpBitcast: verify_bitcast(verifier, inst); break;

    case OpFunctionCall: verify_call(verifier, inst); break;
    case OpReturn:
    case OpReturnValue: verify_return(verifier, inst); break;
    case OpBranch: break;
    case OpBranchConditional: verify_condition(verifier, inst, TYPE_BOOL); break;
    case OpSwitch: verify_condition(verifier, inst, TYPE_INT); break;
    default:
        if (has_shape_rule((Opcode)inst->opcode))
            verify_by_shape_rule(verifier, inst);
        else
            verify_by_effects(verifier, inst);
    }
}
