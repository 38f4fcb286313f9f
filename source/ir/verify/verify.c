/* Walks a module for the verifier, and checks that each operand is a value within reach of its user. */
#include "ir/verify/verify.h"

#include "ir/verify/verify_quickly.h"

/* Non-semantic instructions may name anything that is declared, and other opaque ones whatever cannot be
 * stripped. A few of the rest name a type or a list of aliases. */
static bool may_name_declaration(const Module *module, const Inst *user, uint32_t position) {
    switch (user->opcode) {
    case OpUntypedAccessChainKHR:
    case OpUntypedInBoundsAccessChainKHR:
    case OpUntypedPtrAccessChainKHR:
    case OpUntypedInBoundsPtrAccessChainKHR:
    case OpUntypedArrayLengthKHR:
    case OpCooperativeMatrixLengthKHR:
    case OpCooperativeMatrixLengthNV:
    case OpAbortKHR: return position == 0;
    case OpExtInst:
    case OpExtInstWithForwardRefsKHR: return true;
    default: break;
    }
    if (OPCODE_INFO[user->opcode].set == SET_LEGACY_DEBUG) return true;
    Opcode named = opcode_of(module, user->operands[position]);
    if (OPCODE_EFFECTS[user->opcode])
        return named == OpAliasScopeListDeclINTEL && user->literal_count &&
               position >= OPCODE_INFO[user->opcode].leading_ids;
    return named != OpString && named != OpExtInstImport && !has_trait(named, TRAIT_DEBUG_INFO);
}

/* Non-semantic instructions may name labels, markers and calls, which passes do not keep for them. */
static Failure failure_for(const Inst *user) {
    bool is_non_semantic = user->opcode == OpExtInst || user->opcode == OpExtInstWithForwardRefsKHR;
    return is_non_semantic ? FAILURE_UNSUPPORTED : FAILURE_INVALID;
}

static _Noreturn void reject_operand(const Verifier *verifier, const Inst *user, InstId value) {
    const Module *module = verifier->module;
    const Inst *definition = inst_at(module, value);
    if (!value) REJECT(verifier, "an operand is missing");
    if (definition->opcode == OpNop)
        REJECT(verifier, "%I is not defined in any block that is reached", value);
    bool is_local = definition->block || is_variable((Opcode)definition->opcode) ||
                    definition->opcode == OpFunctionParameter;
    if (!is_local)
        reject_as(verifier, failure_for(user), "%I is an %s, and not a value", value,
                  opcode_name((Opcode)definition->opcode));
    FOR_EACH_BLOCK (block, verifier->function)
        if (block == definition->block) REJECT(verifier, "the definition of %I does not dominate it", value);
    REJECT(verifier, "%I belongs to another function", value);
}

static void verify_unusual_operand(const Verifier *verifier, const Inst *user, uint32_t position,
                                   uint32_t here) {
    InstId value = operand_of(verifier->module, user, position);
    uint32_t reach = verifier->facts[value].reach;
    if (type_of(verifier->module, value)->kind == TYPE_VOID &&
        opcode_of(verifier->module, value) == OpFunctionCall)
        reject_as(verifier, failure_for(user), "the call %I gives no value", value);
    if (here < reach ||
        (reach == REACH_DECLARATION && may_name_declaration(verifier->module, user, position)))
        return;
    reject_operand(verifier, user, value);
}

static void verify_phi(Verifier *verifier, InstId id) {
    const Module *module = verifier->module;
    const Inst *phi = inst_at(module, id);
    verifier->block = phi->block;
    verifier->inst = id;
    if (type_at(module, phi->type)->kind == TYPE_VOID) REJECT(verifier, "its type is void");
    const BlockId *predecessors = block_at(module, phi->block)->predecessors.items;
    FOR_EACH_OPERAND (value, module, phi) {
        Fact fact = verifier->facts[value];
        if (fact.reach <= verifier->blocks_before + 1) reject_operand(verifier, phi, value);
        if (!is_available_in(module, value, predecessors[value_position]))
            REJECT(verifier, "the definition of %I does not dominate block %B, from which it comes", value,
                   predecessors[value_position]);
        if (!types_agree(verifier, fact.type, phi->type))
            REJECT(verifier, "its input %I has type %T", value, fact.type);
    }
}

static NEVER_INLINE void verify_in_full(Verifier *verifier, InstId id, const Inst *inst, uint32_t here) {
    if (inst->opcode == OpPhi) {
        PUSH(verifier->module->scratch, verifier->phis, id);
        return;
    }
    verifier->inst = id;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Fact fact = verifier->facts[inst->operands[i]];
        if (UNLIKELY(here >= fact.reach || type_at(verifier->module, fact.type)->kind == TYPE_VOID))
            verify_unusual_operand(verifier, inst, i, here);
    }
    verify_types(verifier, inst);
}

static ALWAYS_INLINE void verify_attachments(Verifier *verifier, InstId id, const Inst *inst) {
    if (!UNLIKELY((inst->flags & INST_DECORATED) | inst->records | inst->location.line |
                  inst->location.scope))
        return;
    verifier->inst = id;
    if (inst->flags & INST_DECORATED) verify_annotations(verifier, inst);
    verify_debug_info(verifier, inst);
}

static void verify_block(Verifier *verifier, const Block *block) {
    const Module *module = verifier->module;
    Fact *facts = verifier->facts;
    const View view = {module, module->types.items, facts, verifier->blocks_before + block->tree_position};
    uint32_t reach = view.here + block->tree_size;
    bool is_quick = takes_shortcuts(module);
    SCAN_INSTS (id, module, verifier->block) {
        const Inst *inst = inst_at(module, id);
        if (!is_quick || !is_plainly_right(view, inst)) verify_in_full(verifier, id, inst, view.here);
        verify_attachments(verifier, id, inst);
        facts[id] = (Fact){reach, inst->type};
    }
}

static ALWAYS_INLINE void admit_local(Verifier *verifier, InstId id) {
    const Inst *inst = inst_at(verifier->module, id);
    if (inst->opcode == OpNop) return;
    verifier->inst = id;
    if (inst->opcode != OpFunctionParameter) verify_variable(verifier, inst);
    verify_attachments(verifier, id, inst);
    verifier->facts[id] = (Fact){verifier->blocks_before + verifier->function->blocks.count + 1, inst->type};
}

static void enter_function(Verifier *verifier, const Function *function) {
    verifier->function = function;
    verifier->block = NO_BLOCK;
    verifier->inst = NO_INST;
}

static void verify_function(Verifier *verifier, const Function *function) {
    Module *module = verifier->module;
    enter_function(verifier, function);
    verify_structure(verifier);
    enter_function(verifier, function);
    FOR_EACH (InstId, parameter, function->parameters) admit_local(verifier, parameter);
    FOR_EACH (InstId, variable, function->variables) admit_local(verifier, variable);

    BlockId *preorder = NEW_ARRAY(module->scratch, BlockId, function->blocks.count);
    FOR_EACH_BLOCK (block, function) preorder[block_at(module, block)->tree_position - 1] = block;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        verifier->block = preorder[i];
        verify_block(verifier, block_at(module, preorder[i]));
    }
    /* Last, because an input may come round a loop. */
    FOR_EACH (InstId, phi, verifier->phis) verify_phi(verifier, phi);
    verifier->phis.count = 0;
    verifier->blocks_before += function->blocks.count;
}

/* Updating a CFG may make undefined values, so that comes before this. */
static Verifier start_verifier(Module *module, const char *pass_name) {
    Verifier verifier = {.module = module, .pass_name = pass_name, .is_edited = pass_name != NULL};
    verifier.facts = NEW_ZEROED(module->scratch, Fact, module->inst_count);
    admit_globals(&verifier);
    return verifier;
}

/* Without the IR's own links and counts. Returns whether the module mixes pointers. */
static bool verify_contents(Module *module, const char *pass_name, bool is_edited) {
    Scope scope = begin_scope(module->context);
    FOR_EACH_FUNCTION (function, module) update_cfg(function);
    Verifier verifier = start_verifier(module, pass_name);
    verifier.is_edited = is_edited;
    verify_globals(&verifier);
    FOR_EACH_FUNCTION (function, module) verify_function(&verifier, function);
    end_scope(module->context, scope);
    return verifier.mixes_pointers;
}

void verify_module(Module *module) { verify_contents(module, NULL, false); }

void verify_specialized_module(Module *module) { verify_contents(module, NULL, true); }

bool mixes_pointers(Module *module) { return verify_contents(module, "an earlier pass", true); }

static void verify_changed_function(Verifier *verifier, const Function *function, uint32_t *uses) {
    enter_function(verifier, function);
    verify_links(verifier, uses);
    verify_function(verifier, function);
    enter_function(verifier, function);
    FOR_EACH (InstId, parameter, function->parameters) verify_use_count(verifier, uses, parameter);
    FOR_EACH (InstId, variable, function->variables) verify_use_count(verifier, uses, variable);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, verifier->module, block) verify_use_count(verifier, uses, id);
}

void verify_after_pass(Function *function, const char *pass_name) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    update_cfg(function);
    Verifier verifier = start_verifier(module, pass_name);
    verify_changed_function(&verifier, function, NEW_ZEROED(module->scratch, uint32_t, module->inst_count));
    end_scope(module->context, scope);
}

void verify_module_after_pass(Module *module, const char *pass_name) {
    Scope scope = begin_scope(module->context);
    FOR_EACH_FUNCTION (function, module) update_cfg(function);
    Verifier verifier = start_verifier(module, pass_name);
    uint32_t *uses = NEW_ZEROED(module->scratch, uint32_t, module->inst_count);
    verify_globals(&verifier);
    FOR_EACH_FUNCTION (function, module) verify_changed_function(&verifier, function, uses);
    enter_function(&verifier, NULL);
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) verify_use_count(&verifier, uses, global);
    end_scope(module->context, scope);
}
