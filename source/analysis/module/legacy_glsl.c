#include "analysis/module/legacy_glsl.h"

#include "analysis/module/entry_points.h"

static bool find_legacy_stage(const Module *module) {
    FOR_EACH (InstId, entry, module->sections[SECTION_ENTRY_POINTS]) {
        if (opcode_of(module, entry) != OpEntryPoint) continue;
        uint32_t model = execution_model(module, entry);
        if (model == ExecutionModelVertex || model == ExecutionModelFragment) return true;
    }
    return false;
}

bool has_legacy_stage(const Module *module) {
    EntryFacts *facts = entry_facts(module);
    if (!facts->knows_stages) facts->has_legacy_stage = find_legacy_stage(module);
    facts->knows_stages = true;
    return facts->has_legacy_stage && !module->settings.is_for_driver;
}

bool is_unsigned_or_bit_operation(Opcode opcode) {
    switch (opcode) {
    case OpULessThan:
    case OpULessThanEqual:
    case OpUGreaterThan:
    case OpUGreaterThanEqual:
    case OpUDiv:
    case OpUMod:
    case OpUConvert:
    case OpConvertUToF:
    case OpConvertFToU:
    case GlslUMin:
    case GlslUMax:
    case GlslUClamp:
    case OpNot:
    case OpBitwiseAnd:
    case OpBitwiseOr:
    case OpBitwiseXor:
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
    case OpBitFieldInsert:
    case OpBitFieldSExtract:
    case OpBitFieldUExtract:
    case OpBitReverse:
    case OpBitCount: return true;
    default: return false;
    }
}

/* An unsigned constant does not count: front ends use them as indexes, which translate as signed. */
static bool is_beyond_legacy(const Module *module, InstId id) {
    const Type *type = type_of(module, id);
    return is_unsigned_or_bit_operation(opcode_of(module, id)) ||
           (type->scalar_kind == TYPE_INT && !type->is_signed && !is_constant(module, id));
}

bool must_stay_legacy(const Module *module, InstId id) {
    if (is_beyond_legacy(module, id)) return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (is_beyond_legacy(module, value)) return false;
    return has_legacy_stage(module);
}

bool may_become_legacy_glsl(const Function *function) {
    const Module *module = function->module;
    if (!has_legacy_stage(module)) return false;
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, module, block)
            if (is_unsigned_or_bit_operation(opcode_of(module, id))) return false;
    return true;
}
