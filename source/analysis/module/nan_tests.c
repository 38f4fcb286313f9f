#include "analysis/module/nan_tests.h"

#include "analysis/range/comparisons.h"

enum { MAX_READ_DEPTH = 4, MAX_READ_OPERANDS = 6 };

/* Are two values read in the same way from the same place? Reducing has yet to make them one. */
static bool are_read_alike(const Module *module, InstId a, InstId b, uint32_t depth) {
    if (a == b) return true;
    Opcode opcode = opcode_of(module, a);
    bool reads = opcode == OpLoad || opcode == OpCompositeExtract || opcode == OpVectorShuffle ||
                 is_access_chain(opcode);
    if (!reads || opcode != opcode_of(module, b) || depth == MAX_READ_DEPTH) return false;
    InstForm form = form_of(module, a), other = form_of(module, b);
    if (form.operand_count != other.operand_count || form.operand_count > MAX_READ_OPERANDS) return false;
    for (uint32_t i = 0; i < form.operand_count; i++)
        if (!are_read_alike(module, form.operands[i], other.operands[i], depth + 1)) return false;
    form.operands = other.operands;
    return has_form(module, b, &form);
}

static bool is_nan_test(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return opcode == OpIsNan || opcode == OpIsInf ||
           (is_float_compare(opcode) &&
            are_read_alike(module, left_operand(module, id), right_operand(module, id), 0));
}

bool holds_nan_test(const Function *function) {
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, function->module, block)
            if (is_nan_test(function->module, id)) return true;
    return false;
}

bool tests_for_nan(Function *function) {
    Module *module = function->module;
    if (module->cached.has_nan_tests) return true;
    bool has_changed = must_build(function, ANALYSIS_NAN_TESTS);
    if (must_search_all_functions(module)) {
        FOR_EACH_FUNCTION (each, module) module->cached.has_nan_tests |= holds_nan_test(each);
    } else if (has_changed) {
        module->cached.has_nan_tests = holds_nan_test(function);
    }
    return module->cached.has_nan_tests;
}
