#include "reduce/reducer.h"

#include "support/bits.h"

/* Budgets in steps, so that rules which undo each other still end, and the same way on every run. */
enum { MAX_BUILD_DEPTH = 16, FUEL_PER_INSTRUCTION = 256, MAX_SWEEPS = 6 };

/* It is remembered, because finding it for each of a block's phis would be quadratic. */
static NEVER_INLINE InstId end_of_phis(Reduction *reduction, BlockId block) {
    const Module *module = reduction->module;
    InstId known = reduction->end_of_phis;
    if (block_of(module, known) != block || opcode_of(module, inst_at(module, known)->previous) != OpPhi)
        reduction->end_of_phis = first_after_phis(module, block);
    return reduction->end_of_phis;
}

static ALWAYS_INLINE void stand_before(Reduction *reduction, InstId id) {
    const Inst *inst = inst_at(reduction->module, id);
    Builder *builder = &reduction->builder;
    builder->block = inst->block;
    builder->before = inst->opcode == OpPhi ? end_of_phis(reduction, inst->block) : id;
    builder->location = inst->location;
    build_as(builder, id, AS_STEP);
}

enum { HAS_BEEN_MET = 1 << MAX_REDUCERS };

static COLD void find_interests(Reduction *reduction, Opcode opcode) {
    uint32_t concerned = HAS_BEEN_MET, needing_trigger = 0, untriggered = 0;
    for (uint32_t i = 0; i < reduction->reducer_count; i++) {
        const Reducer *reducer = reduction->reducers[i];
        if (!reducer->concerns || reducer->concerns(opcode)) concerned |= 1u << i;
        if (!reducer->needs_trigger || !takes_shortcuts(reduction->module)) continue;
        if (reducer->needs_trigger(opcode)) needing_trigger |= 1u << i;
        if (!reducer->is_trigger(opcode)) untriggered |= 1u << i;
    }
    reduction->interests.concerned[opcode] = (ReducerSet)concerned;
    reduction->interests.needing_trigger[opcode] = (ReducerSet)needing_trigger;
    reduction->interests.untriggered[opcode] = (ReducerSet)untriggered;
}

/* Also takes over the operands' dirty marks. */
static ALWAYS_INLINE uint32_t reducers_to_ask(Reduction *reduction, Inst *inst) {
    const Module *module = reduction->module;
    const Interests *interests = &reduction->interests;
    uint32_t untriggered = UINT32_MAX, dirty = 0;
    FOR_EACH_OPERAND (value, module, inst) {
        untriggered &= interests->untriggered[opcode_of(module, value)];
        dirty |= dirty_mask(inst_at(module, value));
    }
    if (UNLIKELY(!interests->concerned[inst->opcode])) find_interests(reduction, (Opcode)inst->opcode);
    uint32_t asked =
        interests->concerned[inst->opcode] & ~(interests->needing_trigger[inst->opcode] & untriggered);
    return asked & (propagate_dirty(inst, dirty) ? HAS_BEEN_MET - 1 : reduction->asked_when_clean);
}

/* The first answer that can be used, or NO_INST. */
static ALWAYS_INLINE InstId offer(Reduction *reduction, InstId id, Inst *inst) {
    uint32_t asked = reducers_to_ask(reduction, inst);
    if (asked) stand_before(reduction, id);
    for (; asked; asked &= asked - 1) {
        const ActiveReducer *reducer = &reduction->active[trailing_zeros(asked)];
        InstId answer = reducer->reduce(reduction, reducer->state, id);
        if (answer && (answer == id || can_stand_for(reduction->module, answer, id))) return answer;
        if (UNLIKELY(inst->opcode == OpNop)) break;
    }
    return NO_INST;
}

/* Returns the value that stands for the instruction afterwards. */
static ALWAYS_INLINE InstId reduce_inst(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    Inst *inst = inst_at(module, id);
    while (reduction->fuel) {
        InstId answer = offer(reduction, id, inst);
        if (!answer && inst->opcode != OpNop) break;
        reduction->changed = true;
        if (!answer) break;
        reduction->fuel -= reduction->fuel > 0;
        mark_dirty(inst);
        if (answer == id) continue;
        replace_inst(module, id, answer);
        return resolve(module, answer);
    }
    return id;
}

static InstId reduce_built(Builder *builder, InstId id) {
    Reduction *reduction = builder->folder;
    if (reduction->depth == MAX_BUILD_DEPTH) return id;
    Builder saved = reduction->builder;
    reduction->depth++;
    id = reduce_inst(reduction, id);
    reduction->depth--;
    reduction->builder = saved;
    return id;
}

bool is_edge_live(const Reduction *reduction, BlockId from, BlockId to) {
    const Module *module = reduction->module;
    if (block_at(module, from)->is_stub) return false;
    if (!reduction->has_decided_branch ||
        block_at(module, from)->order >= block_at(module, reduction->block)->order)
        return true;
    BlockId taken = map_get(reduction->taken_successors, from);
    return !map_get(reduction->dead_blocks, from) && (!taken || taken == to);
}

void decide_branch(Reduction *reduction, BlockId block, BlockId taken) {
    if (block_at(reduction->module, block)->successors.count < 2) return;
    if (!can_fold_branch(reduction->module, block, taken)) return;
    map_set(reduction->taken_successors, block, taken);
    reduction->has_decided_branch = true;
}

static bool is_reached(const Reduction *reduction, BlockId id) {
    const Module *module = reduction->module;
    const Block *block = block_at(module, id);
    if (block->is_stub) return false;
    if (!reduction->has_decided_branch || !block->order) return true;
    FOR_EACH (BlockId, predecessor, block->predecessors) {
        /* A back edge cannot be the first way into its loop, except in a kernel's unstructured code. */
        bool is_backward = block_at(module, predecessor)->order >= block->order;
        if (is_backward ? !module->is_structured : is_edge_live(reduction, predecessor, id)) return true;
    }
    return false;
}

static void reduce_block(Reduction *reduction, BlockId block) {
    Module *module = reduction->module;
    for (uint32_t left = reduction->block_watchers; left; left &= left - 1)
        reduction->reducers[trailing_zeros(left)]->enter_block(
            reduction, reduction->active[trailing_zeros(left)].state, block);
    /* A phi also depends on which edges are live. */
    if (reduction->has_decided_branch)
        FOR_EACH_PHI (phi, module, block) mark_dirty(inst_at(module, phi));
    uint32_t dirty = 0;
    FOR_EACH_INST (id, module, block) {
        reduction->fuel = FUEL_PER_INSTRUCTION;
        reduce_inst(reduction, id);
        dirty |= dirty_mask(inst_at(module, id));
    }
    if (dirty) mark_loops_dirty(module, block);
    uint64_t bits;
    if (block_at(module, block)->successors.count > 1 &&
        scalar_constant(module, branch_condition(module, terminator_of(module, block)), &bits))
        decide_branch(reduction, block, successor_for(module, block, bits));
}

/* Has an input of a phi been replaced since the sweep passed it? Its operands are not resolved yet. */
static bool has_stale_phi(const Module *module, BlockId header) {
    FOR_EACH_PHI (id, module, header) {
        const Inst *phi = inst_at(module, id);
        for (uint32_t i = 0; i < phi->operand_count; i++) {
            InstId input = phi->operands[i], now = resolve(module, input);
            /* A phi can only go if the value that comes round is itself, or comes from outside. */
            if (now != input &&
                (now == id || !block_of(module, now) ||
                 block_at(module, block_of(module, now))->order <= block_at(module, header)->order))
                return true;
        }
    }
    return false;
}

static bool has_stale_phis(const Function *function) {
    FOR_EACH_BLOCK (block, function)
        if (is_loop_header(function->module, block) && has_stale_phi(function->module, block)) return true;
    return false;
}

static void fold_decided_branches(Reduction *reduction) {
    FOR_EACH_BLOCK (block, reduction->function) {
        BlockId taken = map_get(reduction->taken_successors, block);
        if (!taken || !fold_branch(reduction->function, block, taken)) continue;
        reduction->changed = true;
        /* A loop may have lost all but one way to its back edge, or that too. */
        reduction->sweep_again |= block_at(reduction->module, block)->loop != NO_BLOCK;
    }
}

static uint32_t find_stale_reducers(const Reduction *reduction) {
    Staleness staleness = staleness_of(reduction->function);
    uint32_t stale = 0;
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        stale |= (uint32_t)((Staleness)reduction->reducers[i]->dependency <= staleness) << i;
    return stale;
}

static void sweep(Reduction *reduction) {
    Function *function = reduction->function;
    Module *module = reduction->module;
    Scope scope = begin_scope(module->context);
    reduction->dead_blocks = new_map(module);
    reduction->taken_successors = new_map(module);
    reduction->has_decided_branch = reduction->sweep_again = false;
    reduction->asked_when_clean = find_stale_reducers(reduction);
    begin_sweep_of(function);
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        if (reduction->reducers[i]->begin_sweep)
            reduction->active[i].state = reduction->reducers[i]->begin_sweep(reduction);

    FOR_EACH_BLOCK (block, function) {
        reduction->block = block;
        if (is_reached(reduction, block))
            reduce_block(reduction, block);
        else
            map_add(reduction->dead_blocks, block);
    }
    reduction->sweep_again = function->has_loops && has_stale_phis(function);
    if (reduction->has_decided_branch) fold_decided_branches(reduction);
    end_scope(module->context, scope);
    update_cfg(function);
}

static bool is_any_opcode(Opcode opcode) { return opcode < OPCODE_COUNT; }

/* The table lasts from run to run. The commonest globals go in at once, since no sweep meets them. */
static void recall_interests(Reduction *reduction, Memo *memo) {
    static const Opcode GLOBALS[] = {OpConstant,       OpConstantComposite, OpSpecConstant,
                                     OpSpecConstantOp, OpVariable,          OpFunctionParameter};
    struct {
        bool (*concerns[MAX_REDUCERS])(Opcode);
        uintptr_t has_triggers;
    } key = {.has_triggers = takes_shortcuts(reduction->module)};
    _Static_assert(sizeof memo->key >= sizeof key && COUNT_OF(memo->columns[0]) >= OPCODE_COUNT,
                   "the memo is too small");
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        key.concerns[i] = reduction->reducers[i]->concerns ? reduction->reducers[i]->concerns : is_any_opcode;
    reduction->interests = (Interests){memo->columns[0], memo->columns[1], memo->columns[2]};
    if (memcmp(memo->key, &key, sizeof key) == 0) return;
    memcpy(memo->key, &key, sizeof key);
    memset(memo->columns, 0, sizeof memo->columns);
    for (size_t i = 0; i < COUNT_OF(GLOBALS); i++) find_interests(reduction, GLOBALS[i]);
}

bool reduce_function(Function *function, const Reducer *const *reducers, uint32_t count) {
    ASSERT(function->module, count <= MAX_REDUCERS && is_valid(function, ANALYSIS_CFG));
    Reduction reduction = {
        .function = function, .module = function->module, .reducers = reducers, .reducer_count = count};
    reduction.builder = (Builder){.module = function->module, .fold = reduce_built, .folder = &reduction};
    for (uint32_t i = 0; i < count; i++) {
        reduction.active[i].reduce = reducers[i]->reduce;
        reduction.block_watchers |= (uint32_t)(reducers[i]->enter_block != NULL) << i;
    }
    recall_interests(&reduction, &function->module->context->reducer_memo);
    uint32_t sweeps = 0, inst_count = function->module->inst_count;
    do sweep(&reduction);
    while (reduction.sweep_again && ++sweeps < MAX_SWEEPS);
    /* A reducer may have built something for an answer that could not be used. */
    return reduction.changed || function->module->inst_count != inst_count;
}
