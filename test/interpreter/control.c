/* Control flow in lockstep: blocks, phis, calls and barriers.
 *
 * A construct marks its merge block, and a loop also its continue target and header, as awaited. Invocations
 * that part run one group after another, each until it reaches an awaited block. The construct that awaits
 * the block then goes on with all that have gathered there. This is maximal reconvergence.
 */
#include "machine.h"

static void run_blocks(Machine *m, const Lanes *entering);

static Invocation *invocation(const Machine *m, uint32_t lane) { return &m->trace->invocations[lane]; }

static void add_lane(Lanes *lanes, uint32_t lane) { lanes->items[lanes->count++] = (uint16_t)lane; }

/* `chosen` may be `lanes`. */
static void choose_lanes_at(const Machine *m, const Lanes *lanes, uint32_t label, Lanes *chosen) {
    uint32_t count = 0;
    FOR_EACH (lane, lanes)
        if (invocation(m, lane)->next == label) chosen->items[count++] = (uint16_t)lane;
    chosen->count = count;
}

static void copy_lanes(Lanes *to, const Lanes *from) {
    to->count = 0;
    FOR_EACH (lane, from) add_lane(to, lane);
}

/* ---- Instructions ---- */

static void call(Machine *m, const Instruction *function, const Lanes *lanes) {
    const Instruction *label = function + 1;
    while (label->opcode == SpvOpFunctionParameter) label++;
    if (label->opcode != SpvOpLabel) stop(m, FAULT_UNSUPPORTED, "calls a function that has no body");
    FOR_EACH (lane, lanes) invocation(m, lane)->next = label->result;
    run_blocks(m, lanes);
}

/* Nothing is recursive, so each id needs one value for each lane, and a function's own id holds its result.
 */
static void execute_call(Machine *m, const Instruction *inst, const Lanes *lanes) {
    const Instruction *function = m->ids[inst->operands[0]].function;
    for (uint32_t i = 1; i < inst->count; i++)
        FOR_EACH (lane, lanes)
            copy_cells(result_of(m, function + i, lane), operand(m, inst, i, lane), function[i].type->cells);
    uint32_t caller = m->function;
    m->function = function->result;
    call(m, function, lanes);
    m->function = caller;
    FOR_EACH (lane, lanes)
        copy_cells(result_of(m, inst, lane), result_of(m, function, lane), inst->type->cells);
}

static void execute_barrier(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (operand(m, inst, 0, 0)->bits == SpvScopeSubgroup)
        converge(m, lanes, SUBGROUP);
    else if (lanes->count != m->trace->lane_count)
        stop(m, FAULT_DIVERGENT_BARRIER, "reaches a barrier with %u of %u invocations", lanes->count,
             m->trace->lane_count);
    m->epoch++;
}

static bool execute_control(Machine *m, const Instruction *inst, const Lanes *lanes) {
    switch (inst->opcode) {
    case SpvOpFunctionCall: execute_call(m, inst, lanes); return true;
    case SpvOpControlBarrier: execute_barrier(m, inst, lanes); return true;
    case SpvOpMemoryBarrier:
    case SpvOpBeginInvocationInterlockEXT:
    case SpvOpEndInvocationInterlockEXT:
    case SpvOpAssumeTrueKHR: return true;
    default: return false;
    }
}

void run_instruction(Machine *m, Instruction *inst, const Lanes *lanes) {
    static Family *const FAMILIES[] = {execute_pointer, execute_composite, execute_integer, execute_float,
                                       execute_control, execute_geometry,  execute_atomic,  execute_subgroup,
                                       execute_image,   execute_stage};
    m->current = inst;
    if (inst->family) {
        inst->family(m, inst, lanes);
        return;
    }
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++) {
        if (!FAMILIES[i](m, inst, lanes)) continue;
        inst->family = FAMILIES[i];
        return;
    }
    if (inst->opcode == SpvOpExtInst)
        stop(m, FAULT_UNSUPPORTED, "uses instruction %u of %s", inst->operands[1],
             m->ids[inst->operands[0]].name);
    stop(m, FAULT_UNSUPPORTED, "uses an instruction that the interpreter lacks");
}

/* ---- Blocks ---- */

/* Phis read their inputs all at once, so each first goes to a scratch buffer. Returns what follows them. */
static Instruction *execute_phis(Machine *m, Block *block, const Lanes *lanes) {
    Instruction *end = block->first;
    size_t cells = 0;
    for (; end->opcode == SpvOpPhi; end++) cells += end->type->cells;
    if (!cells) return end;
    if (!block->phi_inputs) block->phi_inputs = allocate(m, &m->arena, cells * sizeof(Cell));
    FOR_EACH (lane, lanes) {
        Cell *input = block->phi_inputs;
        for (const Instruction *phi = block->first; phi < end; input += phi++->type->cells) {
            uint32_t i = 0;
            while (i + 2 < phi->count && phi->operands[i + 1] != invocation(m, lane)->previous) i += 2;
            copy_cells(input, operand(m, phi, i, lane), phi->type->cells);
        }
        input = block->phi_inputs;
        for (const Instruction *phi = block->first; phi < end; input += phi++->type->cells) {
            copy_cells(result_of(m, phi, lane), input, phi->type->cells);
            relax_result(m, phi, lane);
        }
    }
    return end;
}

static uint64_t selector(Machine *m, const Instruction *branch, uint32_t lane) {
    const Cell *cell = operand(m, branch, 0, lane);
    if (cell->flags & UNDEFINED)
        stop(m, FAULT_UNDEFINED_BRANCH, "branches on %%%u, which is undefined", branch->operands[0]);
    if (cell->flags & VAGUE) doubt(m, "branches on a value that depends on rounding");
    return cell->bits;
}

static uint32_t switch_target(Machine *m, const Instruction *inst, uint32_t lane) {
    uint32_t width = operand_type(m, inst, 0)->width, words = width > 32 ? 2 : 1;
    if (inst->count == 2) return inst->operands[1];
    uint64_t value = selector(m, inst, lane);
    for (const uint32_t *item = inst->operands + 2; item < inst->operands + inst->count; item += words + 1)
        if (low_bits(item[0] | (uint64_t)item[words - 1] << 32, width) == value) return item[words];
    return inst->operands[1];
}

/* Returns the label that the invocation goes to, or 0 if it leaves the function. */
static uint32_t terminate(Machine *m, const Instruction *inst, uint32_t lane) {
    switch (inst->opcode) {
    case SpvOpBranch: return inst->operands[0];
    case SpvOpBranchConditional: return inst->operands[selector(m, inst, lane) ? 1 : 2];
    case SpvOpSwitch: return switch_target(m, inst, lane);
    case SpvOpReturnValue:
        copy_cells(value_of(m, m->function, lane), operand(m, inst, 0, lane),
                   operand_type(m, inst, 0)->cells);
        return 0;
    case SpvOpReturn: return 0;
    case SpvOpUnreachable: stop(m, FAULT_UNREACHABLE, "reaches a block that must be unreachable");
    default: end_invocation(m, inst, lane); return 0;
    }
}

/* Takes out of `lanes` those that end inside a call. */
static void execute_block(Machine *m, Block *block, Lanes *lanes) {
    m->steps += (uint32_t)(block->terminator - block->first) + 1;
    if (m->steps > m->trace->options.step_limit)
        stop(m, FAULT_STEP_LIMIT, "does not end in %u steps", m->trace->options.step_limit);
    for (Instruction *inst = execute_phis(m, block, lanes); inst < block->terminator; inst++) {
        (m->ids[inst->result].is_relaxed ? run_relaxed : run_instruction)(m, inst, lanes);
        if (inst->opcode == SpvOpLoad) relax_load(m, inst, lanes);
        if (inst->type && inst->type->is_cooperative) converge(m, lanes, SUBGROUP);
        if (inst->opcode != SpvOpFunctionCall) continue;
        uint32_t alive = 0;
        FOR_EACH (lane, lanes)
            if (!invocation(m, lane)->is_dead) lanes->items[alive++] = (uint16_t)lane;
        if (!(lanes->count = alive)) return;
    }
    m->current = block->terminator;
    FOR_EACH (lane, lanes) {
        invocation(m, lane)->previous = block->label;
        invocation(m, lane)->next = terminate(m, block->terminator, lane);
    }
}

/* ---- Constructs ---- */

static bool is_running(const Machine *m, uint32_t lane) {
    uint32_t next = invocation(m, lane)->next;
    return next && !m->ids[next].block->awaited;
}

static void run_selection(Machine *m, Block *header, Lanes *lanes) {
    Block *merge = m->ids[header->merge].block;
    execute_block(m, header, lanes);
    merge->awaited++;
    run_blocks(m, lanes);
    merge->awaited--;
}

static void run_loop(Machine *m, Block *header, const Lanes *entering) {
    Block *merge = m->ids[header->merge].block, *latch = m->ids[header->continue_target].block;
    Lanes lanes;
    copy_lanes(&lanes, entering);
    merge->awaited++;
    header->awaited++;
    while (lanes.count) {
        execute_block(m, header, &lanes);
        latch->awaited++;
        run_blocks(m, &lanes);
        latch->awaited--;
        run_blocks(m, &lanes);
        choose_lanes_at(m, &lanes, header->label, &lanes);
    }
    header->awaited--;
    merge->awaited--;
}

/* Returns the block that all the running invocations stand at, or NULL if they have parted or none runs. */
static Block *common_block(const Machine *m, const Lanes *lanes) {
    uint32_t label = 0;
    FOR_EACH (lane, lanes) {
        if (!is_running(m, lane)) continue;
        if (label && label != invocation(m, lane)->next) return NULL;
        label = invocation(m, lane)->next;
    }
    return label ? m->ids[label].block : NULL;
}

/* Runs the invocations until each has left the function or stands at an awaited block. */
static void run_blocks(Machine *m, const Lanes *entering) {
    Lanes group;
    for (Block *block; (block = common_block(m, entering));) {
        choose_lanes_at(m, entering, block->label, &group);
        if (block->continue_target)
            run_loop(m, block, &group);
        else if (block->merge)
            run_selection(m, block, &group);
        else
            execute_block(m, block, &group);
    }
    /* Groups that have parted stay apart, even where one case of a switch falls into another. */
    FOR_EACH (lane, entering) {
        if (!is_running(m, lane)) continue;
        choose_lanes_at(m, entering, invocation(m, lane)->next, &group);
        run_blocks(m, &group);
    }
}

void run_entry_point(Machine *m) {
    Trace *trace = m->trace;
    trace->invocations = allocate(m, &trace->arena, trace->lane_count * sizeof(Invocation));
    Lanes lanes = {0};
    for (uint32_t lane = 0; lane < trace->lane_count; lane++) add_lane(&lanes, lane);
    initialize_shared_variables(m);
    call(m, m->ids[m->entry_function].function, &lanes);
    m->current = NULL;
    finish_stage(m);
}
