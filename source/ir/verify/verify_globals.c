/* Checks what stands outside the blocks: types, constants, variables, signatures, entry points and
 * annotations. The loader has seen to it that a declaration follows those that it is made of. */
#include "ir/core/shape_rules.h"
#include "ir/verify/verifier.h"
#include "support/bits.h"

static void admit_declaration(Verifier *verifier, InstId id) {
    if (!is_removed(verifier->module, id)) verifier->facts[id].reach = REACH_DECLARATION;
}

void admit_globals(Verifier *verifier) {
    const Module *module = verifier->module;
    const InstVector globals = module->sections[SECTION_GLOBALS];
    FOR_EACH (InstId, id, globals) {
        const Inst *inst = inst_at(module, id);
        if (inst->opcode == OpNop) continue;
        bool is_value = inst->type && !has_trait((Opcode)inst->opcode, TRAIT_DEBUG_INFO);
        verifier->facts[id] =
            is_value ? (Fact){REACH_GLOBAL, inst->type} : (Fact){REACH_DECLARATION, NO_TYPE};
    }
    FOR_EACH (InstId, id, module->sections[SECTION_IMPORTS]) admit_declaration(verifier, id);
    FOR_EACH (InstId, id, module->sections[SECTION_SOURCES]) admit_declaration(verifier, id);
    FOR_EACH (const Function *, function, module->functions)
        admit_declaration(verifier, function->declaration);
}

static bool is_global(const Verifier *verifier, InstId id) {
    return verifier->facts[id].reach == REACH_GLOBAL || verifier->facts[id].reach == REACH_DECLARATION;
}

static NEVER_INLINE void verify_unusual_global_operand(const Verifier *verifier, const Inst *user,
                                                       uint32_t position) {
    InstId id = operand_of(verifier->module, user, position);
    if (is_global(verifier, id)) return;
    Opcode opcode = (Opcode)user->opcode;
    bool is_weak = opcode == OpEntryPoint || opcode == OpLine || has_trait(opcode, TRAIT_DEBUG_INFO);
    if (is_weak && verifier->is_edited && is_removed(verifier->module, id)) return;
    /* SPIR-V lets non-semantic instructions and decorations name what is inside a function. We do not. */
    bool is_allowed = opcode == OpExtInst || opcode == OpExtInstWithForwardRefsKHR ||
                      opcode == OpDecorateId || has_trait(opcode, TRAIT_DEBUG_INFO);
    reject_as(verifier, is_allowed ? FAILURE_UNSUPPORTED : FAILURE_INVALID, "%I is not a global declaration",
              id);
}

static ALWAYS_INLINE void verify_operands_from(const Verifier *verifier, const Inst *inst, uint32_t first) {
    for (uint32_t i = first; i < inst->operand_count; i++)
        if (UNLIKELY(!is_global(verifier, inst->operands[i])))
            verify_unusual_global_operand(verifier, inst, i);
}

void verify_global_operands(const Verifier *verifier, const Inst *inst) {
    verify_operands_from(verifier, inst, 0);
}

/* ---- Annotations ---- */

static bool is_scalar_spec_constant(Opcode opcode) {
    return opcode == OpSpecConstant || opcode == OpSpecConstantTrue || opcode == OpSpecConstantFalse ||
           opcode == OpSpecConstantDataKHR || opcode == OpSpecConstantStringAMDX;
}

/* Inlining removes functions, and Private variables become locals, without a look at decorations. */
static void verify_decoration_operands(const Verifier *verifier, const Inst *annotation) {
    const Module *module = verifier->module;
    verify_operands_from(verifier, annotation, 1);
    for (uint32_t i = 1; i < annotation->operand_count; i++) {
        InstId id = annotation->operands[i];
        if (opcode_of(module, id) == OpFunction ||
            (is_variable(opcode_of(module, id)) && variable_storage(module, id) == StorageClassPrivate))
            reject_as(verifier, FAILURE_UNSUPPORTED,
                      "its decoration names %I, a function or a Private variable", id);
    }
}

void verify_annotations(Verifier *verifier, const Inst *target) {
    for (InstId id = target->annotations; id;) {
        const Inst *annotation = inst_at(verifier->module, id);
        id = annotation->next;
        if (annotation->opcode == OpName) continue;
        uint32_t first = literals_of(annotation)[0];
        if (annotates_member((Opcode)annotation->opcode)) {
            if (target->opcode != OpTypeStruct || first >= target->operand_count)
                REJECT(verifier, "an %s names its member %u, which does not exist",
                       opcode_name((Opcode)annotation->opcode), first);
        } else if (first == DecorationSpecId && !is_scalar_spec_constant((Opcode)target->opcode)) {
            REJECT(verifier, "it has a SpecId, and is not a scalar specialization constant");
        }
        if (UNLIKELY(annotation->operand_count > 1)) verify_decoration_operands(verifier, annotation);
    }
}

/* ---- Types ---- */

static void expect_data(const Verifier *verifier, TypeId type) {
    if (type_at(verifier->module, type)->kind == TYPE_VOID) REJECT(verifier, "it cannot hold void");
}

static void verify_vector_type(const Verifier *verifier, const Type *type) {
    const Module *module = verifier->module;
    const Type *component = type_at(module, type->element);
    if (component->lanes != 1 && component->kind != TYPE_POINTER)
        REJECT(verifier, "its component type %T is not a scalar", type->element);
    uint32_t least = module->is_from_hlsl || has_capability(module, CapabilityLongVectorEXT) ? 1 : 2;
    if (type->kind != TYPE_COOPERATIVE && type->length < least)
        REJECT(verifier, least == 1 ? "it has no components" : "it has fewer than two components");
}

/* glslang writes HLSL's float1x2 and int2x2 as they are, and a shader that does not need them loses them. */
static void verify_matrix_type(const Verifier *verifier, const Type *type) {
    bool is_from_hlsl = verifier->module->is_from_hlsl;
    Shape column = shape_of(verifier->module, type->element);
    if (column.shape != SHAPE_VECTOR || (column.element != ELEMENT_FLOAT && !is_from_hlsl) || !column.length)
        REJECT(verifier, "its column type %T is not a vector of floats", type->element);
    if (type->length < (is_from_hlsl ? 1 : 2) || type->length > 4)
        REJECT(verifier, "it needs 2, 3 or 4 columns");
}

static void verify_array_type(const Verifier *verifier, const Inst *inst, const Type *type) {
    const Module *module = verifier->module;
    expect_data(verifier, type->element);
    InstId length = inst->operands[1];
    Shape shape = shape_of(module, operand_type(verifier, inst, 1));
    if (shape.shape != SHAPE_SCALAR || !(shape.element & (ELEMENT_SIGNED | ELEMENT_UNSIGNED)) ||
        !(is_constant(module, length) || is_spec_constant(module, length)))
        REJECT(verifier, "its length %I is not an integer constant", length);
    uint64_t bits;
    if (scalar_constant(module, length, &bits) &&
        (!bits || (shape.element == ELEMENT_SIGNED && bits & sign_bit(shape.width))))
        REJECT(verifier, "its length is less than 1");
}

static void verify_type(const Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    const Type *type = type_at(module, inst->declared_type);
    switch (inst->opcode) {
    case OpTypeInt:
        if (literals_of(inst)[1] > 1)
            reject_as(verifier, FAILURE_UNSUPPORTED, "its signedness is neither 0 nor 1");
        break;
    case OpTypeVector:
    case OpTypeVectorIdEXT:
    case OpTypeCooperativeMatrixKHR:
    case OpTypeCooperativeMatrixNV: verify_vector_type(verifier, type); break;
    case OpTypeMatrix: verify_matrix_type(verifier, type); break;
    case OpTypeArray: verify_array_type(verifier, inst, type); break;
    case OpTypeRuntimeArray: expect_data(verifier, type->element); break;
    case OpTypeStruct:
    case OpTypeFunction:
        for (uint32_t i = inst->opcode == OpTypeFunction; i < inst->operand_count; i++)
            expect_data(verifier, declared_type(module, inst->operands[i]));
        break;
    case OpTypeSampledImage:
        if (opcode_of(module, inst->operands[0]) != OpTypeImage)
            REJECT(verifier, "%I is not an image type", inst->operands[0]);
        break;
    default: break;
    }
}

/* ---- Constants and variables ---- */

static void verify_number(const Verifier *verifier, const Inst *inst) {
    const Type *type = type_at(verifier->module, inst->type);
    if (type->lanes != 1 || type->kind == TYPE_BOOL) REJECT(verifier, "its type is not a number");
    uint32_t width = type->width ? type->width : shape_of(verifier->module, inst->type).width;
    if (inst->literal_count != (width + UINT64_C(31)) / 32)
        REJECT(verifier, "it has %u words for %u bits", inst->literal_count, width);
}

static bool can_be_specialized(Opcode opcode) {
    switch (opcode) {
    case OpSelect:
    case OpBitcast:
    case OpVectorShuffle:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpAccessChain:
    case OpInBoundsAccessChain:
    case OpPtrAccessChain:
    case OpInBoundsPtrAccessChain:
    case OpUntypedAccessChainKHR:
    case OpUntypedInBoundsAccessChainKHR:
    case OpUntypedPtrAccessChainKHR:
    case OpUntypedInBoundsPtrAccessChainKHR:
    case OpConvertPtrToU:
    case OpConvertUToPtr:
    case OpGenericCastToPtr:
    case OpPtrCastToGeneric:
    case OpCooperativeMatrixLengthKHR:
    case OpCooperativeMatrixLengthNV: return true;
    default: return has_shape_rule(opcode);
    }
}

/* It is checked as the instruction that specialization will evaluate. */
static NEVER_INLINE void verify_spec_operation(Verifier *verifier, const Inst *inst) {
    Inst operation = *inst;
    operation.opcode = (uint16_t)core_opcode(literals_of(inst)[0]);
    if (!can_be_specialized((Opcode)operation.opcode))
        REJECT(verifier, "%s cannot be specialized", opcode_name((Opcode)operation.opcode));
    operation.literal_count--;
    operation.operands =
        NEW_ARRAY(verifier->module->scratch, InstId, inst->operand_count + inst->literal_count);
    memcpy(operation.operands, inst->operands, inst->operand_count * sizeof(InstId));
    memcpy(literals_of(&operation), literals_of(inst) + 1, operation.literal_count * sizeof(uint32_t));
    verify_types(verifier, &operation);
}

void verify_variable(Verifier *verifier, const Inst *variable) {
    const Type *type = type_at(verifier->module, variable->type);
    uint32_t storage = literals_of(variable)[0];
    if (type->kind != TYPE_POINTER || (variable->opcode == OpVariable) != (type->element != NO_TYPE))
        REJECT(verifier, "its type is not the right kind of pointer");
    if (type->storage != storage) REJECT(verifier, "its storage class is not that of its type");
    if ((storage == StorageClassFunction) != (verifier->function != NULL))
        REJECT(verifier,
               "the Function storage class is for the variables inside functions, and only for those");
    if (!variable->operand_count) return;
    verify_global_operands(verifier, variable);
    if (type->element && !types_agree(verifier, operand_type(verifier, variable, 0), type->element))
        REJECT(verifier, "type mismatch: its initializer has type %T", operand_type(verifier, variable, 0));
}

static void verify_global(Verifier *verifier, const Inst *inst) {
    switch (inst->opcode) {
    case OpTypePointer: break;
    case OpConstantTrue:
    case OpConstantFalse:
    case OpSpecConstantTrue:
    case OpSpecConstantFalse:
        if (type_at(verifier->module, inst->type)->kind != TYPE_BOOL)
            REJECT(verifier, "its type is not bool");
        break;
    case OpConstant:
    case OpSpecConstant: verify_number(verifier, inst); break;
    case OpConstantComposite:
    case OpSpecConstantComposite:
    case OpConstantCompositeReplicateEXT:
    case OpSpecConstantCompositeReplicateEXT: verify_constituents(verifier, inst); break;
    case OpConstantNull:
    case OpUndef: expect_data(verifier, inst->type); break;
    case OpSpecConstantOp: verify_spec_operation(verifier, inst); break;
    case OpVariable:
    case OpUntypedVariableKHR: verify_variable(verifier, inst); break;
    default:
        if (has_trait((Opcode)inst->opcode, TRAIT_DECLARES_TYPE))
            verify_type(verifier, inst);
        else if (has_trait((Opcode)inst->opcode, TRAIT_DEBUG_INFO))
            verify_debug_global(verifier, verifier->inst);
    }
}

/* ---- Functions and entry points ---- */

static void verify_signature(const Verifier *verifier, const Function *function) {
    const Module *module = verifier->module;
    InstId signature = function_signature(module, function->declaration);
    if (opcode_of(module, signature) != OpTypeFunction)
        REJECT(verifier, "%I is not a function type", signature);
    if (declared_type(module, operand(module, signature, 0)) != type_id_of(module, function->declaration))
        REJECT(verifier, "type mismatch: its result type is not that of its function type");
    uint32_t count = function->parameters.count, due = operand_count(module, signature) - 1;
    if (count != due) /* spirv-val overlooks those that are missing */
        reject_as(verifier, count < due ? FAILURE_UNSUPPORTED : FAILURE_INVALID,
                  "it has %u parameters, and its type has %u", count, due);
    FOR_EACH (InstId, parameter, function->parameters)
        if (type_id_of(module, parameter) !=
            declared_type(module, operand(module, signature, parameter_index + 1)))
            REJECT(verifier, "type mismatch: its parameter %I does not have the type that is due", parameter);
}

static void verify_entry_point(const Verifier *verifier, const Inst *inst, IdMap *entry_functions) {
    const Module *module = verifier->module;
    if (inst->opcode == OpConditionalEntryPointINTEL)
        reject_as(verifier, FAILURE_UNSUPPORTED, "conditional entry points are not optimized");
    InstId function = inst->operands[ENTRY_POINT_FUNCTION];
    if (opcode_of(module, function) != OpFunction) REJECT(verifier, "%I is not a function", function);
    map_add(entry_functions, function);
    for (uint32_t i = FIRST_INTERFACE_VARIABLE; i < inst->operand_count; i++)
        if (!is_variable(opcode_of(module, inst->operands[i])) && !is_removed(module, inst->operands[i]))
            REJECT(verifier, "%I is not a variable", inst->operands[i]);
}

/* Checks what all globals have in common. Null if it has been removed. */
static ALWAYS_INLINE const Inst *visit_global(Verifier *verifier, InstId id) {
    const Inst *inst = inst_at(verifier->module, id);
    if (inst->opcode == OpNop) return NULL;
    verifier->inst = id;
    verify_operands_from(verifier, inst, 0);
    if (inst->flags & INST_DECORATED || inst->opcode == OpTypeStruct) verify_annotations(verifier, inst);
    if (UNLIKELY(inst->location.line | inst->location.scope)) verify_debug_info(verifier, inst);
    return inst;
}

static void verify_entry_points(Verifier *verifier) {
    Module *module = verifier->module;
    IdMap *entry_functions = new_map(module);
    FOR_EACH (InstId, id, module->sections[SECTION_ENTRY_POINTS])
        if (visit_global(verifier, id)) verify_entry_point(verifier, inst_at(module, id), entry_functions);
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES])
        if (visit_global(verifier, id) && !map_get(entry_functions, entry_point_function(module, id)))
            REJECT(verifier, "%I is not an entry point", entry_point_function(module, id));
}

/* What stood between functions is written after them all, so nothing else may name it. */
static void verify_trailer(Verifier *verifier) {
    const InstVector trailer = verifier->module->sections[SECTION_TRAILER];
    FOR_EACH (InstId, id, trailer) admit_declaration(verifier, id);
    FOR_EACH (InstId, id, trailer) visit_global(verifier, id);
    FOR_EACH (InstId, id, trailer) verifier->facts[id].reach = 0;
}

void verify_globals(Verifier *verifier) {
    static const Section PLAIN_SECTIONS[] = {SECTION_CAPABILITIES, SECTION_EXTENSIONS, SECTION_SOURCES};
    const Module *module = verifier->module;
    const InstVector globals = module->sections[SECTION_GLOBALS];
    FOR_EACH (InstId, id, globals) {
        const Inst *inst = visit_global(verifier, id);
        if (inst) verify_global(verifier, inst);
    }
    verify_entry_points(verifier);
    for (size_t i = 0; i < COUNT_OF(PLAIN_SECTIONS); i++)
        FOR_EACH (InstId, id, module->sections[PLAIN_SECTIONS[i]]) visit_global(verifier, id);
    verify_trailer(verifier);
    FOR_EACH (const Function *, function, module->functions) {
        if (visit_global(verifier, function->declaration)) verify_signature(verifier, function);
        if (function->debug_definition) visit_global(verifier, function->debug_definition);
    }
}
