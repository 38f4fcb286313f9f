#include "analysis/module/nan_tests.h"

#include "analysis/range/comparisons.h"

/* The pairs of values that one compare may lead to. This bounds the recursion too. */
enum { MAX_PAIRS = 64 };

typedef struct Search {
    const Module *module;
    uint32_t pairs_left;
    bool guesses; /* that two parameters, or the results of two calls of one function, are equal */
} Search;

static bool is_same_operation(const Module *module, InstId a, InstId b) {
    InstForm form = form_of(module, a), other = form_of(module, b);
    if (form.operand_count != other.operand_count) return false;
    form.operands = other.operands;
    return has_form(module, b, &form);
}

/* Are two values computed in the same way from the same places? Reducing has yet to make them one. */
static bool are_computed_alike(Search *search, InstId a, InstId b) {
    const Module *module = search->module;
    if (a == b) return true;
    Opcode opcode = opcode_of(module, a);
    if (opcode != opcode_of(module, b) || !search->pairs_left) return false;
    search->pairs_left--;
    if (opcode == OpFunctionParameter) return search->guesses;
    if (opcode == OpFunctionCall) return search->guesses && call_target(module, a) == call_target(module, b);
    bool can_merge = block_of(module, a) && opcode != OpPhi && (opcode == OpLoad || is_pure(module, a));
    if (!can_merge || !is_same_operation(module, a, b)) return false;
    for (uint32_t i = 0; i < operand_count(module, a); i++)
        if (!are_computed_alike(search, operand(module, a, i), operand(module, b, i))) return false;
    return true;
}

/* A callee is simplified before inlining shows what it is given, so an equality gets the benefit of the
 * doubt. The other compares are too common for that. */
static bool is_nan_test(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if (!is_float_compare(opcode)) return opcode == OpIsNan || opcode == OpIsInf;
    Relation order = relation_tested_by(opcode) & (LESS | GREATER);
    Search search = {module, MAX_PAIRS, .guesses = order != LESS && order != GREATER};
    return are_computed_alike(&search, left_operand(module, id), right_operand(module, id));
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
