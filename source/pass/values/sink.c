/* Moves a value down into the one side of a branch that uses it, so that the other side does not pay for it.
 * This is code sinking.
 *
 *     x = pow(a, b); if (c) use(x);    ->    if (c) { x = pow(a, b); use(x); }
 *
 * Users come first, so a whole expression follows its root. Nothing sinks into a loop.
 *
 * Asks analysis/motion what may move. Preserves the CFG.
 */
#include "analysis/cost.h"
#include "analysis/motion/motion.h"
#include "pass/pass.h"

typedef struct Sinker {
    Module *module;
    Aliases aliases;
    IdMap *needed_in; /* from a value to the common dominator of the uses that have been seen */
    IdMap *uses_seen; /* only those on a side of a branch are, so any other keeps a value where it is */
    IdMap *gains;     /* from a block to the cost of all that could sink into it */
    bool is_trial;    /* nothing moves, and gains are added up */
} Sinker;

static NEVER_INLINE void note_distant_use(Sinker *sinker, InstId value, BlockId block) {
    BlockId known = map_get(sinker->needed_in, value);
    map_set(sinker->needed_in, value, known ? common_dominator(sinker->module, known, block) : block);
    map_set(sinker->uses_seen, value, map_get(sinker->uses_seen, value) + 1);
}

static ALWAYS_INLINE void note_use(Sinker *sinker, InstId value, BlockId block) {
    const Inst *inst = inst_at(sinker->module, value);
    if (!inst->block | (inst->block == block)) return;
    note_distant_use(sinker, value, block);
}

static void note_phi_uses(Sinker *sinker, BlockId block) {
    const Module *module = sinker->module;
    FOR_EACH_PHI (phi, module, block)
        FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors)
            note_use(sinker, phi_input(module, phi, predecessor_index), predecessor);
}

static bool starts_a_side(const Module *module, const Block *block) {
    const Block *header = block_at(module, block->dominator);
    return block->predecessors.count == 1 && !block->is_stub && header->merge &&
           header->successors.count > 1 && header->loop == block->loop;
}

/* The lowest side of a branch on the way down that pays, and is in the same loop. */
static BlockId destination(const Sinker *sinker, BlockId home, BlockId needed_in) {
    enum { MAX_STEPS = 256 };
    const Module *module = sinker->module;
    uint32_t steps = 0;
    for (BlockId id = needed_in; id != home && steps++ < MAX_STEPS; id = block_at(module, id)->dominator) {
        const Block *block = block_at(module, id);
        if (block->loop != block_at(module, home)->loop || !starts_a_side(module, block) ||
            crosses_clock(sinker->aliases.function, home, id))
            continue;
        if (sinker->is_trial || map_get(sinker->gains, id) >= threshold(module, LEAST_SINK_GAIN)) return id;
    }
    return home;
}

static bool sink_from(Sinker *sinker, BlockId block, bool is_on_side) {
    Module *module = sinker->module;
    bool found = false;
    FOR_EACH_INST_REVERSE (id, module, block) {
        uint32_t uses = map_get(sinker->uses_seen, id);
        if (!uses && !is_on_side) continue;
        if (opcode_of(module, id) == OpPhi) break;
        BlockId place = block;
        if (uses && uses == use_count(module, id) && is_order_free(&sinker->aliases, id))
            place = destination(sinker, block, map_get(sinker->needed_in, id));
        if (place != block && sinker->is_trial) {
            map_set(sinker->gains, place, map_get(sinker->gains, place) + inst_cost(module, id));
            found |= map_get(sinker->gains, place) >= threshold(module, LEAST_SINK_GAIN);
        } else if (place != block) {
            move_inst(module, id, place, first_after_phis(module, place));
            found = true;
        }
        /* What a derivative reads has to be computed by its whole quad, so it stays where it is. */
        if ((place != block || is_on_side) && !reads_quad(module, id))
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) note_use(sinker, value, place);
    }
    return found;
}

/* Tells for each block, by its order, whether the start of a side dominates it. Null if there is no side. */
static const bool *find_sides(const Function *function) {
    Module *module = function->module;
    bool *is_on_side = NEW_ARRAY(module->scratch, bool, function->blocks.count), any = false;
    FOR_EACH_BLOCK (id, function) {
        const Block *block = block_at(module, id);
        any |= is_on_side[id_index] = id_index && (is_on_side[block_at(module, block->dominator)->order] ||
                                                   starts_a_side(module, block));
    }
    return any ? is_on_side : NULL;
}

static bool sweep(Function *function, Sinker *sinker, const bool *is_on_side) {
    bool found = false;
    map_clear(sinker->needed_in);
    map_clear(sinker->uses_seen);
    FOR_EACH_BLOCK (block, function) note_phi_uses(sinker, block);
    FOR_EACH_BLOCK_REVERSE (block, function) found |= sink_from(sinker, block, is_on_side[block_index - 1]);
    return found;
}

bool sink_values(Function *function) {
    Module *module = function->module;
    if (function->blocks.count == 1 || !module->is_structured) return false;
    const bool *is_on_side = find_sides(function);
    if (!is_on_side) return false;
    Sinker sinker = {module,          new_aliases(function), new_map(module),
                     new_map(module), new_map(module),       .is_trial = true};
    if (!sweep(function, &sinker, is_on_side)) return false;
    sinker.is_trial = false;
    return sweep(function, &sinker, is_on_side);
}
