#include "analysis/loop/loops.h"

#include "support/bits.h"

static Loop *new_loop(LoopNest *nest, BlockId header, BlockId latch, Loop *parent) {
    Module *module = nest->function->module;
    const Block *block = block_at(module, header);
    Loop *loop = NEW_ARRAY(module->scratch, Loop, 1);
    *loop = (Loop){.header = header,
                   .latch = latch,
                   .merge = block->merge,
                   .first = block->order,
                   .end = block_at(module, block->merge)->order,
                   .parent = parent,
                   .index = nest->loops.count};
    if (block->predecessors.count == 2)
        loop->preheader = block->predecessors.items[block->predecessors.items[0] == latch];
    PUSH(module->scratch, nest->loops, loop);
    return loop;
}

/* Ends the loops that a block of this order is past, and returns the innermost that is still open. */
static Loop *close_loops(LoopNest *nest, Loop *open, uint32_t order) {
    for (; open && open->end <= order; open = open->parent) {
        PUSH(nest->function->module->scratch, nest->inside_out, open);
        if (open->parent && open->parent->height <= open->height) open->parent->height = open->height + 1;
    }
    return open;
}

LoopNest find_loops(Function *function) {
    Module *module = function->module;
    LoopNest nest = {.function = function, .by_header = new_map(module)};
    if (!function->has_loops || !module->is_structured) return nest;
    ASSERT(module, is_valid(function, ANALYSIS_CFG));
    Loop *open = NULL;
    FOR_EACH_BLOCK (header, function) {
        if (!is_loop_header(module, header)) continue;
        open = close_loops(&nest, open, block_at(module, header)->order);
        BlockId latch = latch_of(module, header);
        if (latch && !block_at(module, latch)->is_stub) {
            Loop *last = nest.inside_out.count ? LAST(nest.inside_out) : NULL;
            open = new_loop(&nest, header, latch, open);
            if (last && last->parent == open->parent) open->previous_sibling = last;
        }
        if (open) map_set(nest.by_header, header, open->index + 1);
    }
    close_loops(&nest, open, UINT32_MAX);
    return nest;
}

/* Indexed by order, from the header's. */
static bool *find_cycle(Module *module, const Loop *loop) {
    uint32_t total = loop->end - loop->first, count = 0;
    bool *cycles = NEW_ZEROED(module->scratch, bool, total);
    BlockId *pending = NEW_ARRAY(module->scratch, BlockId, total);
    cycles[0] = cycles[block_at(module, loop->latch)->order - loop->first] = true;
    if (loop->latch != loop->header) pending[count++] = loop->latch;
    while (count) {
        const Block *block = block_at(module, pending[--count]);
        FOR_EACH (BlockId, predecessor, block->predecessors) {
            uint32_t place = block_at(module, predecessor)->order - loop->first;
            if (place >= total || cycles[place]) continue;
            cycles[place] = true;
            pending[count++] = predecessor;
        }
    }
    return cycles;
}

void summarize_blocks(const LoopNest *nest, Loop *loop) {
    if (loop->size) return;
    loop->cycle.count = loop->exits.count = loop->cycle_effects = loop->effects = 0;
    Module *module = nest->function->module;
    const bool *cycles = find_cycle(module, loop);
    FOR_EACH_LOOP_BLOCK (id, nest->function, loop) {
        const Block *block = block_at(module, id);
        Effects effects = 0;
        for (InstId inst = block->first; inst != block->last; inst = next_inst(module, inst)) {
            effects |= effects_of(module, inst);
            loop->has_call |= opcode_of(module, inst) == OpFunctionCall;
            loop->size++;
        }
        loop->size += block->merge ? 3 : 2;
        loop->effects |= effects;
        loop->returns |= !block->successors.count && !block->is_stub;
        if (block->depth > loop->depth) loop->depth = block->depth;
        if (!cycles[id_order - loop->first]) continue;
        loop->cycle_effects |= effects;
        PUSH(module->scratch, loop->cycle, id);
        bool leaves = false;
        FOR_EACH (BlockId, successor, block->successors)
            leaves |= !loop_holds(module, loop, successor) ||
                      !cycles[block_at(module, successor)->order - loop->first];
        if (leaves) PUSH(module->scratch, loop->exits, id);
    }
}

bool is_in_cycle(const Module *module, const Loop *loop, BlockId block) {
    uint32_t order = block_at(module, block)->order, low = 0, high = loop->cycle.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(block_at(module, loop->cycle.items[middle])->order <= order ? &low : &high) = middle;
    }
    return loop->cycle.items[low] == block;
}

uint32_t loop_hint_parameter(const Module *module, BlockId header, uint32_t control) {
    enum {
        WITHOUT_PARAMETER =
            LoopControlUnrollMask | LoopControlDontUnrollMask | LoopControlDependencyInfiniteMask
    };
    uint32_t mask = control_mask(module, header);
    if (!(mask & control)) return 0;
    uint32_t position = 1 + count_ones(mask & (control - 1) & ~(uint32_t)WITHOUT_PARAMETER);
    InstId hints = block_at(module, header)->hints;
    return position < inst_at(module, hints)->literal_count ? literal(module, hints, position) : 0;
}

static bool comes_from_side(const Module *module, BlockId fork, uint32_t side, BlockId predecessor,
                            BlockId join) {
    BlockId arm = block_at(module, fork)->successors.items[side];
    if (arm == join) return predecessor == fork;
    return block_at(module, arm)->predecessors.count == 1 && dominates(module, arm, predecessor);
}

bool read_choice(const Module *module, InstId value, Choice *choice) {
    if (opcode_of(module, value) == OpSelect) {
        *choice = (Choice){select_condition(module, value), select_if_true(module, value),
                           select_if_false(module, value)};
        return true;
    }
    BlockId join = block_of(module, value), fork = block_at(module, join)->dominator;
    if (opcode_of(module, value) != OpPhi || phi_input_count(module, value) != 2 ||
        is_loop_header(module, join) || terminator_opcode(module, fork) != OpBranchConditional)
        return false;
    const BlockId *predecessors = block_at(module, join)->predecessors.items;
    for (uint32_t side = 0; side < 2; side++) {
        if (!comes_from_side(module, fork, 0, predecessors[side], join) ||
            !comes_from_side(module, fork, 1, predecessors[!side], join))
            continue;
        *choice = (Choice){branch_condition(module, terminator_of(module, fork)),
                           phi_input(module, value, side), phi_input(module, value, !side)};
        return true;
    }
    return false;
}
