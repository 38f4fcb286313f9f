/* Moves the kills out of functions that a continue construct calls, so that those can be inlined.
 *
 *     void step() { ...; discard; }    ->    void kill() { discard; }  void step() { ...; kill(); return; }
 *
 * Needs the call graph. A return takes the place of each kill, so no edge changes.
 */
#include "analysis/module/entry_points.h"
#include "pass/pass.h"

static FunctionVector called_from_continue_constructs(Module *module) {
    FunctionVector called = {0};
    IdMap *listed = new_map(module);
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        FOR_EACH_BLOCK (block, function) {
            if (!block_at(module, block)->in_continue) continue;
            FOR_EACH_INST (id, module, block)
                if (opcode_of(module, id) == OpFunctionCall && map_add(listed, call_target(module, id)))
                    PUSH(module->scratch, called, callee_of(module, id));
        }
    }
    add_callees(module, &called, listed);
    return called;
}

static InstId make_wrapper(Module *module, Opcode kill) {
    TypeId nothing = void_type(module);
    InstId result = type_at(module, nothing)->declaration;
    InstId signature = global_of_form(module, &(InstForm){OpTypeFunction, NO_TYPE, &result, 1, NULL, 0});
    uint32_t control = FunctionControlNoneMask;
    Function *wrapper =
        add_function(module, new_inst(module, &(InstForm){OpFunction, nothing, &signature, 1, &control, 1}));
    set_exit(wrapper, add_block(wrapper), kill, NO_INST);
    return wrapper->declaration;
}

static bool is_wrapper(const Function *function) {
    const Block *entry = block_at(function->module, entry_block(function));
    return function->blocks.count == 1 && entry->first == entry->last;
}

static void call_wrapper(Function *function, BlockId block, InstId wrapper) {
    Module *module = function->module;
    Builder builder = builder_before_terminator(module, block);
    build_unary(&builder, OpFunctionCall, void_type(module), wrapper);
    TypeId result = type_id_of(module, function->declaration);
    if (type_at(module, result)->kind == TYPE_VOID)
        set_exit(function, block, OpReturn, NO_INST);
    else
        set_exit(function, block, OpReturnValue, make_undef(module, result));
}

bool wrap_kills(Module *module) {
    InstId kill_wrapper = NO_INST, terminate_wrapper = NO_INST;
    FunctionVector called = called_from_continue_constructs(module);
    FOR_EACH (Function *, function, called) {
        FOR_EACH_BLOCK (block, function) {
            Opcode opcode = terminator_opcode(module, block);
            if ((opcode != OpKill && opcode != OpTerminateInvocation) || is_wrapper(function)) continue;
            InstId *wrapper = opcode == OpKill ? &kill_wrapper : &terminate_wrapper;
            if (!*wrapper) *wrapper = make_wrapper(module, opcode);
            call_wrapper(function, block, *wrapper);
        }
    }
    return kill_wrapper || terminate_wrapper;
}
