/* Gives the operands and the result of each integer operation the signedness that a typed language needs.
 *
 *     uint x = OpSDiv(uint a, int b);    ->    uint x = uint(OpSDiv(int(a), b));
 *
 * In SPIR-V the opcode alone says how bits are read, and the optimizer drops casts that change no bits. This
 * puts them back. naga casts the operands of sums, bitwise operations and compares by itself, and reads the
 * rest by their types, so every recipe ends by matching that rest. The count of a shift keeps its type, as in
 * GLSL.
 */
#include "pass/pass.h"

typedef enum Sign { ANY_SIGN, SIGNED, UNSIGNED, SIGN_OF_RESULT, SIGN_OF_FIRST } Sign;

/* The sign holds for this many leading operands, and for the result if it is of their kind. */
typedef struct Signature {
    Sign sign;
    uint32_t operands;
    bool binds_result;
} Signature;

static Signature signature_of(Opcode opcode) {
    switch (opcode) {
    case OpIAdd:
    case OpISub:
    case OpIMul:
    case OpBitwiseAnd:
    case OpBitwiseOr:
    case OpBitwiseXor: return (Signature){SIGN_OF_RESULT, 2, true};
    case OpNot:
    case OpSNegate:
    case OpShiftLeftLogical: return (Signature){SIGN_OF_RESULT, 1, true};
    case OpIEqual:
    case OpINotEqual: return (Signature){SIGN_OF_FIRST, 2, false};

    case GlslSClamp: return (Signature){SIGNED, 3, true};
    case GlslUClamp: return (Signature){UNSIGNED, 3, true};
    case OpSDiv:
    case OpSRem:
    case OpSMod:
    case GlslSMin:
    case GlslSMax: return (Signature){SIGNED, 2, true};
    case GlslUMin:
    case GlslUMax: return (Signature){UNSIGNED, 2, true};
    case OpShiftRightArithmetic:
    case OpBitFieldSExtract:
    case OpSConvert:
    case GlslSAbs:
    case GlslSSign: return (Signature){SIGNED, 1, true};
    case OpShiftRightLogical:
    case OpBitFieldUExtract:
    case OpUConvert: return (Signature){UNSIGNED, 1, true};
    case OpConvertFToS: return (Signature){SIGNED, 0, true};

    case OpSLessThan:
    case OpSLessThanEqual:
    case OpSGreaterThan:
    case OpSGreaterThanEqual: return (Signature){SIGNED, 2, false};
    case OpULessThan:
    case OpULessThanEqual:
    case OpUGreaterThan:
    case OpUGreaterThanEqual: return (Signature){UNSIGNED, 2, false};
    case OpConvertSToF:
    case GlslFindSMsb: return (Signature){SIGNED, 1, false};
    case OpConvertUToF:
    case GlslFindUMsb: return (Signature){UNSIGNED, 1, false};
    default: return (Signature){ANY_SIGN, 0, false};
    }
}

/* The type itself, if it is no integer scalar or vector that the module may compute with. */
static TypeId with_sign(Module *module, TypeId id, bool is_signed) {
    const Type type = *type_at(module, id);
    if (type.scalar_kind != TYPE_INT || !type.lanes || type.holds || type.is_signed == is_signed) return id;
    return vector_type(module, int_type(module, type.width, is_signed), type.lanes);
}

static bool is_cast_by_translators(Opcode opcode) {
    switch (opcode) {
    case OpIAdd:
    case OpISub:
    case OpIMul:
    case OpBitwiseAnd:
    case OpBitwiseOr:
    case OpBitwiseXor:
    case OpNot:
    case OpSNegate: return true;
    default: return opcode >= OpIEqual && opcode <= OpSLessThanEqual;
    }
}

static bool match_signs_of(Module *module, InstId id) {
    Signature signature = signature_of(opcode_of(module, id));
    if (signature.sign == ANY_SIGN) return false;
    bool is_signed = signature.sign == SIGN_OF_RESULT  ? type_of(module, id)->is_signed
                     : signature.sign == SIGN_OF_FIRST ? type_of(module, left_operand(module, id))->is_signed
                                                       : signature.sign == SIGNED;
    bool changed = false;
    Builder builder = builder_before(module, id);
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        if (value_position == signature.operands) break;
        TypeId type = with_sign(module, type_id_of(module, value), is_signed);
        if (type == type_id_of(module, value)) continue;
        set_operand(module, id, value_position, build_sign_cast(&builder, type, value));
        if (opcode_of(module, value) == OpBitcast && !use_count(module, value)) remove_inst(module, value);
        changed = true;
    }
    TypeId own = type_id_of(module, id),
           due = signature.binds_result ? with_sign(module, own, is_signed) : own;
    if (due == own) return changed;
    InstForm form = form_of(module, id);
    form.type = due;
    /* RelaxedPrecision would extend the low bits by the other sign. */
    build_as(&builder, id, AS_ADDRESS);
    InstId result = build(&builder, &form);
    replace_inst(module, id, build_unary(&builder, OpBitcast, own, result));
    return true;
}

static bool match_signs_in(Function *function, bool matches_all) {
    Module *module = function->module;
    bool changed = false;
    /* The integers of a kernel have no sign. */
    if (!module->is_structured) return false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            if (matches_all || !is_cast_by_translators(opcode_of(module, id)))
                changed |= match_signs_of(module, id);
    return changed;
}

bool match_signs(Function *function) { return match_signs_in(function, true); }
bool restore_sign_casts(Function *function) { return match_signs_in(function, false); }
