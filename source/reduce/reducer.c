#include "reduce/reducer.h"

#include "support/bits.h"

/* Budgets in steps, so that rules which undo each other still end, and the same way on every run. */
enum { MAX_BUILD_DEPTH = 16, FUEL_PER_INSTRUCTION = 256, MAX_SWEEPS = 6 };

static InstId reduce_inst(Reduction *reduction, InstId id);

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
    builder->flags = inst->flags & (INST_RELAXED_PRECISION | INST_NO_CONTRACTION | INST_NON_UNIFORM);
}

static NEVER_INLINE void find_concerned(Reduction *reduction, Opcode opcode) {
    uint32_t concerned = 1u << MAX_REDUCERS;
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        if (!reduction->reducers[i]->concerns || reduction->reducers[i]->concerns(opcode))
            concerned |= 1u << i;
    reduction->concerned[opcode] = (uint8_t)concerned;
}

static uint32_t concerned_with(Reduction *reduction, const Inst *inst) {
    if (UNLIKELY(!reduction->concerned[inst->opcode])) find_concerned(reduction, (Opcode)inst->opcode);
    return reduction->concerned[inst->opcode] ^ 1u << MAX_REDUCERS;
}

/* Returns the value that stands for the instruction afterwards. */
static InstId reduce_inst(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    stand_before(reduction, id);
    for (uint32_t waiting = concerned_with(reduction, inst); waiting && reduction->fuel;) {
        uint32_t next = trailing_zeros(waiting);
        waiting &= waiting - 1;
        InstId answer = reduction->reducers[next]->reduce(reduction, reduction->states[next], id);
        if (!answer) {
            if (UNLIKELY(inst->opcode == OpNop)) return reduction->changed = true, id;
            continue;
        }
        reduction->fuel--;
        if (answer == id) {
            reduction->changed = true;
            stand_before(reduction, id);
            waiting = concerned_with(reduction, inst);
        } else if (can_stand_for(module, answer, id)) {
            reduction->changed = true;
            replace_inst(module, id, answer);
            return resolve(module, answer);
        }
    }
    return id;
}

bool is_edge_live(const Reduction *reduction, BlockId from, BlockId to) {
    const Module *module = reduction->module;
    if (block_at(module, from)->is_stub) return false;
    if (!reduction->has_decided_branch ||
        block_at(module, from)->order >= block_at(module, reduction->block)->order)
        return true;
    BlockId taken = map_get(reduction->taken_successors, from);
    return map_get(reduction->live_blocks, from) && (!taken || taken == to);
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
    map_add(reduction->live_blocks, block);
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        if (reduction->reducers[i]->enter_block)
            reduction->reducers[i]->enter_block(reduction, reduction->states[i], block);
    FOR_EACH_INST (id, module, block) {
        reduction->fuel = FUEL_PER_INSTRUCTION;
        reduce_inst(reduction, id);
    }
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

static void fold_decided_branches(Reduction *reduction) {
    FOR_EACH_BLOCK (block, reduction->function) {
        BlockId taken = map_get(reduction->taken_successors, block);
        if (!taken || !fold_branch(reduction->function, block, taken)) continue;
        reduction->changed = true;
        /* A loop may have lost all but one way to its back edge, or that too. */
        reduction->sweep_again |= block_at(reduction->module, block)->loop != NO_BLOCK;
    }
}

static void sweep(Reduction *reduction) {
    Function *function = reduction->function;
    Module *module = reduction->module;
    Scope scope = begin_scope(module->context);
    reduction->live_blocks = new_map(module);
    reduction->taken_successors = new_map(module);
    reduction->has_decided_branch = reduction->sweep_again = false;
    for (uint32_t i = 0; i < reduction->reducer_count; i++)
        reduction->states[i] =
            reduction->reducers[i]->begin_sweep ? reduction->reducers[i]->begin_sweep(reduction) : NULL;

    FOR_EACH_BLOCK (block, function) {
        reduction->block = block;
        if (is_reached(reduction, block)) reduce_block(reduction, block);
    }
    FOR_EACH_BLOCK (block, function)
        if (is_loop_header(module, block) && has_stale_phi(module, block)) reduction->sweep_again = true;
    if (reduction->has_decided_branch) fold_decided_branches(reduction);
    end_scope(module->context, scope);
    update_cfg(function);
}

bool reduce_function(Function *function, const Reducer *const *reducers, uint32_t count) {
    Reduction reduction = {
        .function = function, .module = function->module, .reducers = reducers, .reducer_count = count};
    reduction.builder = (Builder){.module = function->module, .fold = reduce_built, .folder = &reduction};
    uint32_t sweeps = 0;
    do sweep(&reduction);
    while (reduction.sweep_again && ++sweeps < MAX_SWEEPS);
    return reduction.changed;
}
