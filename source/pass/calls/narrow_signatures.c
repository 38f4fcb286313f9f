/* Optimizes across the calls that stay, by changing what a function takes and returns. This is argument
 * promotion, with dead argument elimination and interprocedural constant propagation.
 *
 *     void f(float *in, float *out, int unused, int always_3)    ->    float f(float in, float out)
 *
 * Only for a function whose callers are all known. Callees go first, so that a pointer which was only passed
 * on has become a load by the time its own function is looked at.
 *
 * Needs the call graph. Edits no edge, and invalidates the other analyses.
 */
#include "analysis/memory/pointer_uses.h"
#include "analysis/module/call_graph.h"
#include "pass/pass.h"

enum { MAX_MEMBERS_BY_VALUE = 32, STORE_SEARCH_LIMIT = 32 };

typedef enum Passing { PASS_AS_BEFORE, PASS_NOTHING, PASS_BY_VALUE, PASS_IN_AND_OUT } Passing;

typedef struct Signature {
    Function *function;
    InstVector calls;
    Passing *passing; /* by parameter */
    TypeId result;
} Signature;

/* The constant or global that every call passes, or NO_INST. */
static InstId common_argument(const Signature *signature, uint32_t position) {
    const Module *module = signature->function->module;
    InstId common = call_argument(module, signature->calls.items[0], position);
    FOR_EACH (InstId, call, signature->calls)
        if (call_argument(module, call, position) != common) return NO_INST;
    InstId parameter = signature->function->parameters.items[position];
    if (type_id_of(module, common) != type_id_of(module, parameter) ||
        has_decoration(module, parameter, DecorationCoherent) ||
        has_decoration(module, parameter, DecorationVolatile))
        return NO_INST;
    bool is_local =
        is_variable(opcode_of(module, common)) && variable_storage(module, common) == StorageClassFunction;
    return is_local || block_of(module, common) || opcode_of(module, common) == OpFunctionParameter ? NO_INST
                                                                                                    : common;
}

/* Arrays stay where they are: a copy that is indexed at run time costs scratch memory. */
static bool is_cheap_to_copy(const Module *module, TypeId type) {
    TypeId pending[MAX_MEMBERS_BY_VALUE] = {type};
    for (uint32_t count = 1, done = 0; done < count; done++) {
        const Type *part = type_at(module, pending[done]);
        if (part->kind == TYPE_ARRAY || !can_enter_phi(part)) return false;
        if (part->kind != TYPE_STRUCT) continue;
        if (part->length > MAX_MEMBERS_BY_VALUE - count) return false;
        for (uint32_t i = 0; i < part->length; i++) pending[count++] = member_type(module, pending[done], i);
    }
    return true;
}

/* Could the callee reach this argument's memory through another one? */
static bool may_overlap_another(const Module *module, InstId call, uint32_t position) {
    InstId argument = call_argument(module, call, position);
    for (uint32_t i = 0; i < call_argument_count(module, call); i++) {
        InstId other = call_argument(module, call, i);
        if (i == position || type_of(module, other)->kind != TYPE_POINTER) continue;
        if (type_of(module, other)->storage != StorageClassFunction) continue;
        Opcode first = opcode_of(module, argument), second = opcode_of(module, other);
        if (other == argument || block_of(module, argument) || block_of(module, other)) return true;
        if (first == OpFunctionParameter && second == OpFunctionParameter) return true;
    }
    return false;
}

/* Front ends pass an `in` parameter through a variable that is stored just before the call, and never read.
 */
static bool is_temporary(const Module *module, InstId call, InstId argument) {
    if (opcode_of(module, argument) != OpVariable || use_count(module, argument) != 2) return false;
    InstId id = call;
    for (uint32_t steps = 0; steps < STORE_SEARCH_LIMIT && id; steps++, id = inst_at(module, id)->previous)
        if (opcode_of(module, id) == OpStore && store_pointer(module, id) == argument) return true;
    return false;
}

static Passing passing_of_pointer(Signature *signature, const PointerUses *uses, uint32_t position) {
    Module *module = signature->function->module;
    InstId parameter = signature->function->parameters.items[position];
    TypeId pointee = pointee_of(module, parameter);
    if (!is_only_accessed(uses, parameter) || !is_cheap_to_copy(module, pointee)) return PASS_AS_BEFORE;
    if (type_id_of(module, parameter) != pointer_type(module, StorageClassFunction, pointee))
        return PASS_AS_BEFORE;
    bool is_read_back = false;
    FOR_EACH (InstId, call, signature->calls) {
        if (may_overlap_another(module, call, position)) return PASS_AS_BEFORE;
        is_read_back |= !is_temporary(module, call, call_argument(module, call, position));
    }
    if (!is_read_back || !uses_of_root(uses, parameter)->stores.count) return PASS_BY_VALUE;
    if (type_at(module, signature->result)->kind != TYPE_VOID) return PASS_AS_BEFORE;
    signature->result = pointee;
    return PASS_IN_AND_OUT;
}

/* A decoration such as Uniform speaks of the result, so it would be wrong on void or on another value. */
static bool is_result_used(const Signature *signature) {
    const Module *module = signature->function->module;
    FOR_EACH (InstId, call, signature->calls)
        if (use_count(module, call) || inst_at(module, call)->flags & INST_DECORATED) return true;
    return inst_at(module, signature->function->declaration)->flags & INST_DECORATED;
}

static bool plan(Signature *signature) {
    Function *function = signature->function;
    Module *module = function->module;
    TypeId old_result = type_id_of(module, function->declaration);
    signature->result = is_result_used(signature) ? old_result : void_type(module);
    signature->passing = NEW_ZEROED(module->scratch, Passing, function->parameters.count);
    PointerUses uses = find_pointer_uses(function, REGION_LOCAL);
    bool changes = false;
    FOR_EACH (InstId, parameter, function->parameters) {
        const Type *type = type_of(module, parameter);
        Passing *passing = &signature->passing[parameter_index];
        if (!use_count(module, parameter) || common_argument(signature, parameter_index))
            *passing = PASS_NOTHING;
        else if (type->kind == TYPE_POINTER && type->storage == StorageClassFunction && type->element &&
                 !(inst_at(module, parameter)->flags & INST_DECORATED))
            *passing = passing_of_pointer(signature, &uses, parameter_index);
        changes |= *passing != PASS_AS_BEFORE;
    }
    return changes || signature->result != old_result;
}

/* Returns the new parameter. A local variable takes the old one's place. */
static InstId take_by_value(Function *function, InstId parameter) {
    Module *module = function->module;
    InstId value = copy_inst(module, parameter),
           variable = add_variable(function, pointee_of(module, parameter));
    set_type(module, value, pointee_of(module, parameter));
    inherit_decorations(module, variable, parameter, AS_STORAGE);
    Builder builder = builder_after_phis(module, entry_block(function));
    build_store(&builder, variable, value);
    replace_inst(module, parameter, variable);
    return value;
}

static void rewrite_returns(const Signature *signature, InstId returned_variable) {
    Function *function = signature->function;
    Module *module = function->module;
    if (!returned_variable && type_at(module, signature->result)->kind != TYPE_VOID) return;
    drop_decorations(module, function->declaration, AS_STORAGE);
    if (returned_variable) inherit_decorations(module, function->declaration, returned_variable, AS_STORAGE);
    FOR_EACH_BLOCK (block, function) {
        if (!ends_in_return(module, block)) continue;
        Builder builder = builder_before_terminator(module, block);
        if (returned_variable)
            set_exit(function, block, OpReturnValue, build_load(&builder, returned_variable));
        else
            set_exit(function, block, OpReturn, NO_INST);
    }
}

static void rewrite_function(const Signature *signature) {
    Function *function = signature->function;
    Module *module = function->module;
    InstVector parameters = {0}, types = {0};
    InstId returned_variable = NO_INST;
    PUSH(module->scratch, types, type_at(module, signature->result)->declaration);
    FOR_EACH (InstId, parameter, function->parameters) {
        Passing passing = signature->passing[parameter_index];
        if (passing == PASS_NOTHING) {
            if (use_count(module, parameter))
                replace_inst(module, parameter, common_argument(signature, parameter_index));
            else
                remove_inst(module, parameter);
            continue;
        }
        PUSH(module->arena, parameters,
             passing == PASS_AS_BEFORE ? parameter : take_by_value(function, parameter));
        PUSH(module->scratch, types, type_of(module, LAST(parameters))->declaration);
        if (passing == PASS_IN_AND_OUT) returned_variable = resolve(module, parameter);
    }
    function->parameters = parameters;
    rewrite_returns(signature, returned_variable);
    set_type(module, function->declaration, signature->result);
    set_operand(
        module, function->declaration, FUNCTION_SIGNATURE,
        global_of_form(module, &(InstForm){OpTypeFunction, NO_TYPE, types.items, types.count, NULL, 0}));
}

static void rewrite_call(const Signature *signature, InstId call) {
    Module *module = signature->function->module;
    InstVector operands = {0};
    PUSH(module->scratch, operands, call_target(module, call));
    if (!use_count(module, call)) drop_decorations(module, call, INST_DECORATION_BITS);
    for (uint32_t i = 0; i < call_argument_count(module, call); i++) {
        InstId argument = call_argument(module, call, i);
        Builder before = builder_before(module, call), after = builder_after(module, call);
        if (signature->passing[i] == PASS_NOTHING) continue;
        build_as(&before, argument, AS_STORAGE);
        PUSH(module->scratch, operands,
             signature->passing[i] == PASS_AS_BEFORE ? argument : build_load(&before, argument));
        if (signature->passing[i] != PASS_IN_AND_OUT) continue;
        build_store(&after, argument, call);
        inherit_decorations(module, call, signature->function->declaration, AS_STORAGE);
    }
    rewrite_inst(module, call,
                 &(InstForm){OpFunctionCall, signature->result, operands.items, operands.count, NULL, 0});
}

static bool narrow(Signature *signature) {
    Module *module = signature->function->module;
    Scope scope = begin_scope(module->context);
    bool changes = plan(signature);
    if (changes) {
        rewrite_function(signature);
        FOR_EACH (InstId, call, signature->calls) rewrite_call(signature, call);
    }
    end_scope(module->context, scope);
    return changes;
}

bool narrow_signatures(Module *module) {
    if (!module->is_structured) return false;
    CallGraph graph = build_call_graph(module);
    Signature *signatures = NEW_ZEROED(module->scratch, Signature, module->functions.count);
    FOR_EACH (Function *, caller, graph.callees_first)
        FOR_EACH (InstId, call, call_node(&graph, caller)->calls)
            if (opcode_of(module, call) == OpFunctionCall)
                PUSH(module->scratch, signatures[index_of_function(callee_of(module, call))].calls, call);

    bool changed = false;
    FOR_EACH (Function *, function, graph.callees_first) {
        const CallNode *node = call_node(&graph, function);
        Signature *signature = &signatures[index_of_function(function)];
        signature->function = function;
        if (node->is_root || node->closes_a_cycle ||
            signature->calls.count != use_count(module, function->declaration))
            continue;
        changed |= narrow(signature);
    }
    return changed;
}
