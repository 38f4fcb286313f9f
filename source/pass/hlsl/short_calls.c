/* Completes the calls that glslang leaves short. It gives a parameter that is a structured buffer a second
 * one for the counter, and passes none where the buffer is the only argument.
 *
 *     size(buffer), for uint size(buffer, unused_counter)    ->    size(buffer, undef)
 *
 * This runs before the verifier, and relies on the loader's checks alone.
 */
#include "pass/hlsl/short_calls.h"
#include "pass/pass.h"

static bool complete_call(Module *module, InstId call) {
    if (call_argument_count(module, call) != 1 || opcode_of(module, call_target(module, call)) != OpFunction)
        return false;
    InstVector parameters = callee_of(module, call)->parameters;
    if (parameters.count != 2) return false;
    InstId counter = LAST(parameters);
    if (use_count(module, counter) || type_of(module, counter)->kind != TYPE_POINTER) return false;
    InstId operands[] = {call_target(module, call), call_argument(module, call, 0),
                         make_undef(module, type_id_of(module, counter))};
    rewrite_inst(
        module, call,
        &(InstForm){OpFunctionCall, type_id_of(module, call), operands, COUNT_OF(operands), NULL, 0});
    return true;
}

bool complete_short_calls(Module *module) {
    bool changed = false;
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block)
                if (opcode_of(module, id) == OpFunctionCall) changed |= complete_call(module, id);
    return changed;
}
