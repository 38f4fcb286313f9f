/* Passes a variable in place of an access chain, since a pointer argument has to be a whole object.
 *
 *     f(a[i]);    ->    t = a[i]; f(t); a[i] = t;
 *
 * This is copy-in, copy-out, for the parameters in Function storage. Preserves the CFG.
 */
#include "pass/pass.h"

static bool needs_variable(const Module *module, InstId argument, InstId parameter) {
    return is_access_chain(opcode_of(module, argument)) &&
           type_of(module, parameter)->storage == StorageClassFunction &&
           !(type_at(module, pointee_of(module, argument))->holds & HOLDS_UNSIZED);
}

static InstId root_of_chain(const Module *module, InstId pointer) {
    while (is_access_chain(opcode_of(module, pointer))) pointer = chain_base(module, pointer);
    return pointer;
}

/* An HLSL front end passes any memory for such a parameter. */
static bool is_writable(const Module *module, InstId chain) {
    TypeId block = innermost_element(module, pointee_of(module, root_of_chain(module, chain)));
    switch (type_of(module, chain)->storage) {
    case StorageClassInput:
    case StorageClassPushConstant:
    case StorageClassUniformConstant: return false;
    case StorageClassUniform:
        return has_decoration(module, type_at(module, block)->declaration, DecorationBufferBlock);
    default: return true;
    }
}

static bool pass_variables(Function *function, InstId call) {
    Module *module = function->module;
    Builder before = builder_before(module, call), after = builder_after(module, call);
    bool changed = false;
    FOR_EACH (InstId, parameter, callee_of(module, call)->parameters) {
        InstId chain = call_argument(module, call, parameter_index);
        if (!needs_variable(module, chain, parameter)) continue;
        InstId variable = add_variable(function, pointee_of(module, chain));
        build_store(&before, variable, build_load(&before, chain));
        set_operand(module, call, FIRST_CALL_ARGUMENT + parameter_index, variable);
        if (is_writable(module, chain)) build_store(&after, chain, build_load(&after, variable));
        changed = true;
    }
    return changed;
}

bool copy_chain_arguments(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            if (opcode_of(module, id) == OpFunctionCall) changed |= pass_variables(function, id);
    return changed;
}
