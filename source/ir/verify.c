#include "ir/verify.h"

#include "ir/ir.h"

static void check_dominance(Function *function, Failure failure, const char *stage) {
    Module *module = function->module;
    update_cfg(function);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            bool is_phi = opcode_of(module, id) == OpPhi;
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                BlockId place = is_phi ? block_at(module, block)->predecessors.items[value_position] : block;
                if (is_removed(module, value) || !is_available_in(module, value, place))
                    fail(module->context, failure, "%s: %s %%%u uses %%%u, which does not dominate it", stage,
                         opcode_name(opcode_of(module, id)), inst_at(module, id)->source_id,
                         inst_at(module, value)->source_id);
            }
        }
    }
}

void verify_module(Module *module) {
    FOR_EACH_FUNCTION (function, module) check_dominance(function, FAILURE_INVALID, "input");
}

void verify_after_pass(Function *function, const char *pass_name) {
    check_dominance(function, FAILURE_INTERNAL, pass_name);
}
