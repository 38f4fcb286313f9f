/* Starts the slow loads of an unrolled loop together, so that they wait for memory at the same time. This is
 * a list-scheduling step with one rule.
 *
 *     s += a[i]; s += a[i + 1];    ->    x = a[i]; y = a[i + 1]; s += x; s += y;
 *
 * A walk forwards finds what could stand at the top of the block: pure values, and loads that no earlier
 * store of the block may reach. A walk backwards picks the slow loads among those, with all that they are
 * computed from. These then move up, in their order.
 *
 * Needs aliases, and preserves them and the CFG.
 */
#include "analysis/cost.h"
#include "analysis/motion/motion.h"
#include "pass/pass.h"

enum { MAX_WRITES = 16 };
enum { STAYS, CAN_RISE, RISES };

typedef struct Scheduler {
    Module *module;
    Aliases aliases;
    IdMap *states;
    InstId writes[MAX_WRITES];
    uint32_t write_count;
} Scheduler;

static bool can_pass_writes(Scheduler *scheduler, InstId id) {
    const Module *module = scheduler->module;
    if (opcode_of(module, id) != OpLoad) return is_pure(module, id);
    Access access;
    find_access(&scheduler->aliases, load_pointer(module, id), &access);
    for (uint32_t i = 0; i < scheduler->write_count; i++)
        if (may_write(&scheduler->aliases, scheduler->writes[i], &access)) return false;
    return is_plain_access(module, id, &access);
}

/* What needs a slow load's result has to wait for it anyway. */
static bool has_early_operands(const Scheduler *scheduler, InstId id) {
    const Module *module = scheduler->module;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (block_of(module, value) == block_of(module, id) && opcode_of(module, value) != OpPhi &&
            (map_get(scheduler->states, value) == STAYS || waits_on_memory(module, value)))
            return false;
    return true;
}

static void find_what_can_rise(Scheduler *scheduler, BlockId block) {
    const Module *module = scheduler->module;
    scheduler->write_count = 0;
    for (InstId id = first_after_phis(module, block); id != terminator_of(module, block);
         id = next_inst(module, id)) {
        if (effects_of(module, id) & EFFECT_WRITES) {
            if (opcode_of(module, id) != OpStore || scheduler->write_count == MAX_WRITES) return;
            scheduler->writes[scheduler->write_count++] = id;
        } else if (has_early_operands(scheduler, id) && can_pass_writes(scheduler, id)) {
            map_set(scheduler->states, id, CAN_RISE);
        }
    }
}

static void choose_what_rises(Scheduler *scheduler, BlockId block) {
    const Module *module = scheduler->module;
    SCAN_INSTS_REVERSE (id, module, block) {
        uint32_t state = map_get(scheduler->states, id);
        if (state == STAYS || (state == CAN_RISE && !waits_on_memory(module, id))) continue;
        map_set(scheduler->states, id, RISES);
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            if (block_of(module, value) == block && opcode_of(module, value) != OpPhi)
                map_set(scheduler->states, value, RISES);
    }
}

static bool raise_chosen(Scheduler *scheduler, BlockId block) {
    Module *module = scheduler->module;
    InstId first_staying = NO_INST;
    bool changed = false;
    FOR_EACH_INST (id, module, block) {
        if (map_get(scheduler->states, id) != RISES) {
            if (!first_staying && opcode_of(module, id) != OpPhi) first_staying = id;
        } else if (first_staying) {
            move_inst(module, id, block, first_staying);
            changed = true;
        }
    }
    return changed;
}

bool cluster_loads(Function *function) {
    Module *module = function->module;
    Scheduler scheduler = {.module = module, .aliases = new_aliases(function), .states = new_map(module)};
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        if (!block_at(module, block_at(module, block)->loop)->is_unrolled || reads_clock(function)) continue;
        find_what_can_rise(&scheduler, block);
        choose_what_rises(&scheduler, block);
        changed |= raise_chosen(&scheduler, block);
    }
    return changed;
}
