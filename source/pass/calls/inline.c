/* Puts the body of a function in place of its calls. This is inlining.
 *
 *     y = f(x);  float f(float a) { return a * a; }    ->    y = x * x;
 *
 * A function with several calls is finished first, simplified once, and then copied. One with a single call
 * is moved as it is, and its own calls are inlined where it lands. So a long chain of calls takes linear
 * time, and no instruction is simplified once for each level above it.
 *
 * Needs structured control flow. Invalidates all analyses of the callers.
 */
#include "pass/calls/inline.h"
#include "analysis/cost.h"
#include "analysis/memory/alias.h"
#include "analysis/module/call_graph.h"
#include "ir/cfg/clone.h"
#include "ir/debug/debug_hooks.h"
#include "pass/pass.h"

typedef struct Callee {
    bool is_finished; /* its own calls have been dealt with */
    bool is_judged, is_wanted;
    bool aborts; /* it has a path that does not return */
    uint32_t size, depth;
} Callee;

typedef struct Site {
    InstId call;
    uint32_t depth;
    bool in_continue;
} Site;

typedef struct Inliner {
    Module *module;
    InlinePolicy policy;
    CallGraph graph;
    Callee *callees;
    VECTOR(Site) sites;
    uint64_t growth_left;  /* in instructions */
    uint64_t folding_left; /* the same, for copies that are sure to fold away */
    IdMap *used_whole; /* the functions of which some call needs an aggregate; null until it is asked for */
    bool changed;
} Inliner;

static Callee *callee_record(const Inliner *inliner, const Function *function) {
    return &inliner->callees[index_of_function(function)];
}

static bool has_sole_call(const Inliner *inliner, const Function *function) {
    return use_count(inliner->module, function->declaration) == 1 &&
           !call_node(&inliner->graph, function)->is_root;
}

/* A resource or a pointer into one is only usable, on most drivers, once the call is gone. */
static bool passes_handles(const Function *function) {
    const Module *module = function->module;
    FOR_EACH (InstId, parameter, function->parameters) {
        const Type *type = type_of(module, parameter);
        if (type->kind == TYPE_POINTER) type = type_at(module, type->element);
        if (type->holds & HOLDS_HANDLE) return true;
    }
    return type_of(module, function->declaration)->holds & HOLDS_HANDLE;
}

/* Calls in OpenCL are real, and its parameter attributes change what passing means. */
static bool may_inline(const Inliner *inliner, const Function *function) {
    const Module *module = inliner->module;
    bool is_refused =
        function_control(function) & FunctionControlDontInlineMask && module->settings.goal != GOAL_LEGALITY;
    if (inliner->policy.only_with_handles && !passes_handles(function)) return false;
    return module->is_structured && function->blocks.count && !is_refused &&
           !call_node(&inliner->graph, function)->closes_a_cycle;
}

static void measure(const Function *function, Callee *callee) {
    const Module *module = function->module;
    bool returns = false;
    FOR_EACH_BLOCK (id, function) {
        const Block *block = block_at(module, id);
        if (block->depth > callee->depth) callee->depth = block->depth;
        callee->size += block->inst_count;
        if (block->is_stub || block->successors.count) continue;
        if (opcode_effects(terminator_opcode(module, id)) & EFFECT_ENDS_INVOCATION)
            callee->aborts = true;
        else
            returns = true;
    }
    callee->aborts |= !returns;
}

static uint32_t count_regrouping(const Function *function) {
    const Module *module = function->module;
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, module, block)
            count +=
                opcode_of(module, id) == OpCompositeConstruct || opcode_of(module, id) == OpCompositeExtract;
    return count;
}

static IdMap *find_results_used_whole(Module *module) {
    IdMap *used_whole = new_map(module);
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH_BLOCK (block, function)
            SCAN_INSTS (id, module, block) {
                if (opcode_of(module, id) == OpCompositeExtract && !is_aggregate(type_of(module, id)))
                    continue;
                FOR_EACH_OPERAND (value, module, inst_at(module, id))
                    if (opcode_of(module, value) == OpFunctionCall)
                        map_add(used_whole, call_target(module, value));
            }
    return used_whole;
}

/* How much of each copy folds away, since the function builds an aggregate of which its callers only pick
 * parts. */
static uint32_t folding_size(Inliner *inliner, const Function *function, uint64_t calls) {
    Module *module = inliner->module;
    if (!inliner->policy.simplify || !is_aggregate(type_of(module, function->declaration))) return 0;
    if (!inliner->used_whole) inliner->used_whole = find_results_used_whole(module);
    uint32_t size = map_get(inliner->used_whole, function->declaration) ? 0 : count_regrouping(function);
    if (calls * size > inliner->folding_left) return 0;
    inliner->folding_left -= calls * size;
    return size;
}

static bool copying_pays(Inliner *inliner, const Function *function, uint32_t size) {
    uint64_t calls = use_count(inliner->module, function->declaration);
    /* The calls go, and so do the function's first and last words, its parameters and its return. */
    uint64_t before = calls + size + function->parameters.count + 3, after = calls * (size - 1);
    if (after > before) after -= calls * folding_size(inliner, function, calls);
    if (after <= before) return true;
    if (inliner->policy.only_where_smaller && !passes_handles(function)) return false;
    if (after - before > inliner->growth_left) return false;
    inliner->growth_left -= after - before;
    return true;
}

/* A list of single passes that makes no wrappers has asked for early returns to stay in their functions, and
 * copies of them with flags would cost it dearly. A recipe weighs the copies, and HLSL needs them. */
static bool keeps_early_returns(const Inliner *inliner, const Function *function) {
    const Module *module = inliner->module;
    return module->settings.avoided_shapes & AVOID_WRAPPERS && !inliner->policy.simplify &&
           module->settings.goal != GOAL_LEGALITY && !module->has_illegal_values &&
           !inliner->policy.only_with_handles && !has_sole_call(inliner, function) &&
           !has_single_return(function);
}

/* All calls of a function get one verdict: inlining only some would keep the copies and the original. */
static const Callee *judge(Inliner *inliner, Function *function) {
    Callee *callee = callee_record(inliner, function);
    if (callee->is_judged) return callee;
    callee->is_judged = true;
    if (!may_inline(inliner, function)) return callee;
    update_cfg(function);
    if (keeps_early_returns(inliner, function)) return callee;
    measure(function, callee);
    if (!has_sole_call(inliner, function) && !copying_pays(inliner, function, callee->size)) return callee;
    if (RUN_PASS(function, merge_returns)) {
        inliner->changed = true; /* even if no site turns out to fit */
        callee->depth++;
        if (callee->is_finished && inliner->policy.simplify) inliner->policy.simplify(function);
    }
    callee->is_wanted = has_single_return(function);
    return callee;
}

static bool fits_site(const Module *module, const Callee *callee, Site site) {
    /* Every path through a continue construct has to reach the back edge. */
    if (site.in_continue && callee->aborts) return false;
    return site.depth + callee->depth + 1 < MAX_NESTING &&
           can_split_block(module, block_of(module, site.call));
}

/* NonUniform says nothing of a pointer to memory that has no descriptor, and no call may take a copy of one.
 */
static bool can_be_non_uniform(const Type *type) {
    return type->kind != TYPE_POINTER ||
           (type->storage != StorageClassFunction && type->storage != StorageClassPrivate &&
            type->storage != StorageClassWorkgroup);
}

/* Once the parameter has gone, only the variable behind the argument can say these. */
static void hand_on_coherence(Module *module, InstId argument, InstId parameter) {
    static const uint32_t HAZARDS[] = {DecorationCoherent, DecorationVolatile};
    for (size_t i = 0; i < COUNT_OF(HAZARDS); i++) {
        if (!has_decoration(module, parameter, HAZARDS[i])) continue;
        InstId root = root_of(module, argument);
        if (block_of(module, root) || type_of(module, root)->kind != TYPE_POINTER ||
            type_of(module, root)->storage == StorageClassFunction)
            continue;
        add_decoration(module, root, HAZARDS[i], NULL, 0);
        forget_declaration_facts(module);
    }
}

static InstId argument_for(Module *module, InstId call, uint32_t position, InstId parameter) {
    InstId argument = call_argument(module, call, position);
    hand_on_coherence(module, argument, parameter);
    Builder builder = builder_before(module, call);
    build_as(&builder, parameter, AS_ADDRESS);
    return is_non_uniform(module, parameter) && can_be_non_uniform(type_of(module, argument))
               ? build_unary(&builder, OpCopyObject, type_id_of(module, argument), argument)
               : argument;
}

/* An initializer takes effect on every call, so it becomes a store. */
static void adopt_variable(Function *caller, InstId call, InstId variable) {
    Module *module = caller->module;
    PUSH(module->arena, caller->variables, variable);
    if (opcode_of(module, variable) != OpVariable || !variable_initializer(module, variable)) return;
    Builder builder = builder_before(module, call);
    build_store(&builder, variable, variable_initializer(module, variable));
    InstForm form = form_of(module, variable);
    form.operand_count = 0;
    rewrite_inst(module, variable, &form);
}

/* Either way, the callee's blocks end up last among the caller's, in their own order. */
static void move_body(Function *caller, InstId call, Function *callee) {
    Module *module = caller->module;
    FOR_EACH (InstId, parameter, callee->parameters)
        replace_inst(module, parameter, argument_for(module, call, parameter_index, parameter));
    FOR_EACH (InstId, variable, callee->variables)
        if (!is_removed(module, variable)) adopt_variable(caller, call, variable);
    FOR_EACH_BLOCK (block, callee) PUSH(module->arena, caller->blocks, block);
}

static void copy_body(Function *caller, InstId call, const Function *callee) {
    Module *module = caller->module;
    CloneMap map = new_clone_map(module);
    FOR_EACH (InstId, parameter, callee->parameters)
        map_set(map.values, parameter, argument_for(module, call, parameter_index, parameter));
    FOR_EACH (InstId, variable, callee->variables) {
        if (is_removed(module, variable)) continue;
        InstId copy = copy_inst(module, variable);
        map_set(map.values, variable, copy);
        adopt_variable(caller, call, copy);
    }
    clone_blocks(caller, callee->blocks.items, callee->blocks.count, map);
}

static void replace_call(Module *module, InstId call, InstId result) {
    if (!result && use_count(module, call)) result = make_undef(module, type_id_of(module, call));
    if (!result)
        remove_inst(module, call);
    else if (can_stand_for(module, result, call))
        replace_inst(module, call, result);
    else
        rewrite_inst(module, call, &(InstForm){OpCopyObject, type_id_of(module, call), &result, 1, NULL, 0});
}

static void connect_body(Function *caller, InstId call, uint32_t first_block) {
    Module *module = caller->module;
    InlinedScopes *scopes = begin_inlined_scopes(module, call);
    uint32_t end_block = caller->blocks.count;
    BlockId before = block_of(module, call), after = split_block(caller, call);
    set_branch(caller, before, caller->blocks.items[first_block]);
    InstId result = NO_INST;
    for (uint32_t i = first_block; i < end_block; i++) {
        BlockId block = caller->blocks.items[i];
        if (scopes)
            FOR_EACH_INST (id, module, block) mark_as_inlined(scopes, id);
        Opcode ending = terminator_opcode(module, block);
        if (ending == OpReturnValue) result = returned_value(module, terminator_of(module, block));
        if (ending == OpReturnValue || ending == OpReturn) set_branch(caller, block, after);
    }
    replace_call(module, call, result);
}

/* `blocks` are the function's own, or their copies. */
static void add_sites(Inliner *inliner, const Function *function, const BlockId *blocks, Site around) {
    const Module *module = inliner->module;
    FOR_EACH_BLOCK (original, function) {
        const Block *block = block_at(module, original);
        SCAN_INSTS (id, module, blocks[original_index])
            if (opcode_of(module, id) == OpFunctionCall)
                PUSH(module->arena, inliner->sites,
                     ((Site){id, around.depth + block->depth, around.in_continue || block->in_continue}));
    }
}

static void inline_site(Inliner *inliner, Function *caller, Site site) {
    Module *module = inliner->module;
    Function *callee = callee_of(module, site.call);
    const Callee *record = judge(inliner, callee);
    if (!record->is_wanted || !fits_site(module, record, site)) return;

    Scope scope = begin_scope(module->context);
    uint32_t first_block = caller->blocks.count;
    bool is_last_call = has_sole_call(inliner, callee);
    if (is_last_call)
        move_body(caller, site.call, callee);
    else
        copy_body(caller, site.call, callee);
    if (!record->is_finished && call_node(&inliner->graph, callee)->calls.count)
        add_sites(inliner, callee, caller->blocks.items + first_block, site);
    connect_body(caller, site.call, first_block);
    if (is_last_call) {
        callee->blocks.count = 0;
        remove_function(callee);
    }
    end_scope(module->context, scope);
    inliner->changed = true;
}

/* Last call first, so that splitting a block never moves an instruction twice. */
static void finish_function(Inliner *inliner, Function *function) {
    update_cfg(function);
    callee_record(inliner, function)->is_finished = true;
    if (!call_node(&inliner->graph, function)->calls.count) return;
    add_sites(inliner, function, function->blocks.items, (Site){0});
    while (inliner->sites.count) inline_site(inliner, function, POP(inliner->sites));
}

bool inline_calls(Module *module, InlinePolicy policy) {
    Inliner inliner = {.module = module, .policy = policy, .graph = build_call_graph(module)};
    allow_declaration_edits(module, false);
    inliner.growth_left =
        policy.is_exhaustive
            ? threshold(module, EXHAUSTIVE_INLINE_GROWTH)
            : threshold(module, INLINE_GROWTH_BASE) +
                  (policy.is_repeated ? 0 : threshold(module, INLINE_GROWTH_FACTOR) * inliner.graph.size);
    inliner.folding_left = threshold(module, EXHAUSTIVE_INLINE_GROWTH);
    inliner.callees = NEW_ZEROED(module->scratch, Callee, module->functions.count);
    FOR_EACH_FUNCTION (function, module) {
        if (!policy.simplify || call_node(&inliner.graph, function)->is_reached) continue;
        remove_function(function);
        inliner.changed = true;
    }
    FOR_EACH (Function *, function, inliner.graph.callees_first) {
        if (has_sole_call(&inliner, function) && may_inline(&inliner, function)) continue;
        finish_function(&inliner, function);
        if (policy.simplify && use_count(module, function->declaration))
            inliner.changed |= policy.simplify(function);
    }
    /* What waited for its only caller, and then could not go there. Callers come first this time. */
    while (inliner.graph.callees_first.count) {
        Function *function = POP(inliner.graph.callees_first);
        if (function->blocks.count && !callee_record(&inliner, function)->is_finished)
            finish_function(&inliner, function);
    }
    return inliner.changed;
}

bool inline_all_calls(Module *module) { return inline_calls(module, (InlinePolicy){.is_exhaustive = true}); }

bool inline_opaque_calls(Module *module) {
    return inline_calls(module, (InlinePolicy){.is_exhaustive = true, .only_with_handles = true});
}
