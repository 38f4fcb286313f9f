#include "ir/cfg/repair.h"

#include "ir/core/builder.h"
#include "ir/core/inheritance.h"
#include "ir/core/operands.h"
#include "ir/core/types.h"

/* Bounds the recursion over a handle's operands. Real chains are a few instructions long. */
enum { MAX_RECOMPUTED_DEPTH = 12, MAX_RECOMPUTED_COUNT = 64 };

static bool gives_same_result_anywhere(const Module *module, InstId id) {
    if (opcode_of(module, id) == OpLoad)
        return type_of(module, load_pointer(module, id))->storage == StorageClassUniformConstant;
    return opcode_of(module, id) != OpPhi && is_pure(module, id);
}

/* HLSL that is being legalized may keep a handle in a variable, until folding has seen through it. */
static bool goes_through_variable(const Module *module, InstId value) {
    const Type *type = type_of(module, value);
    return can_enter_phi(type) || (module->has_illegal_values && type->holds & HOLDS_HANDLE &&
                                   !gives_same_result_anywhere(module, value));
}

static bool can_reach_uses(const Module *module, InstId value, uint32_t depth, uint32_t *budget) {
    if (!block_of(module, value) || goes_through_variable(module, value)) return true;
    if (depth == MAX_RECOMPUTED_DEPTH || !*budget || !gives_same_result_anywhere(module, value)) return false;
    --*budget;
    FOR_EACH_OPERAND (input, module, inst_at(module, value))
        if (!can_reach_uses(module, input, depth + 1, budget)) return false;
    return true;
}

bool can_be_repaired(const Module *module, InstId value) {
    uint32_t budget = MAX_RECOMPUTED_COUNT;
    return can_reach_uses(module, value, 0, &budget);
}

static InstId variable_for(Function *function, IdMap *variables, InstId value) {
    Module *module = function->module;
    InstId variable = map_get(variables, value);
    if (variable) return variable;
    variable =
        inherit_decorations(module, add_variable(function, type_id_of(module, value)), value, AS_STORAGE);
    map_set(variables, value, variable);
    Builder builder = builder_after(module, value);
    build_store(&builder, variable, value);
    return variable;
}

static InstId bring_to(Function *function, IdMap *variables, InstId value, InstId user) {
    Module *module = function->module;
    Builder builder = builder_before(module, user);
    if (is_available_in(module, value, builder.block)) return value;
    if (goes_through_variable(module, value)) {
        build_as(&builder, value, AS_CARRIER);
        return build_load(&builder, variable_for(function, variables, value));
    }
    if (!can_be_repaired(module, value))
        fail(module->context, FAILURE_INTERNAL, "%%%u cannot reach its use",
             inst_at(module, value)->source_id);
    InstId copy = copy_inst(module, value);
    FOR_EACH_OPERAND (input, module, inst_at(module, copy))
        set_operand(module, copy, input_position, bring_to(function, variables, input, user));
    insert_inst(module, copy, builder.block, user);
    return copy;
}

bool repair_dominance(Function *function) {
    Module *module = function->module;
    update_cfg(function);
    Scope scope = begin_scope(module->context);
    IdMap *variables = new_map(module);
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            bool is_phi = opcode_of(module, id) == OpPhi;
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                BlockId place = is_phi ? block_at(module, block)->predecessors.items[value_position] : block;
                if (is_available_in(module, value, place)) continue;
                InstId user = is_phi ? terminator_of(module, place) : id;
                set_operand(module, id, value_position, bring_to(function, variables, value, user));
                changed = true;
            }
        }
    }
    end_scope(module->context, scope);
    return changed;
}

bool can_add_loop_exits(const Function *function) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                BlockId home = block_of(module, value);
                if (!home || home == block || can_be_repaired(module, value)) continue;
                BlockId loop = block_at(module, home)->loop;
                if (loop && !construct_holds(module, loop, block)) return false;
            }
        }
    }
    return true;
}
