/* Moves what a loop would compute again and again to its preheader. This is loop-invariant code motion
 * (LICM).
 *
 *     for (i = 1; i <= n; i++) a[i] = a[0] * n;    ->    x = a[0] * n; for (i = 1; i <= n; i++) a[i] = x;
 *
 * A load moves if no store of the loop can reach it. What cannot be speculated moves only if the first
 * iteration is sure to get to it; failing that, a costly load moves under a copy of the loop's first test:
 *
 *     if (1 <= n) x = a[0];
 *
 * Both are loop passes: see rounds.h. They need aliases, motion and register pressure. Only the guard is an
 * edit of the CFG.
 */
#include "analysis/loop/dependence.h"
#include "analysis/loop/pressure.h"
#include "analysis/motion/motion.h"
#include "pass/loop/rounds.h"

enum { INVARIANT = 1, WANTED };

typedef struct Hoister {
    Round *round;
    Module *module;
    const Loop *loop;
    IdMap *marks;
    InstVector invariants;
    uint32_t sure_end; /* the order of the last block that the first iteration cannot miss */
    MemoryUses writes;
    bool has_looked_for_writes, knows_writes;
} Hoister;

static bool may_leave_at_once(const Module *module, const Loop *loop, BlockId exit) {
    FOR_EACH (ExitTest, test, loop->trips->tests)
        if (block_of(module, test.branch) == exit) return !test.bounds.least;
    return true;
}

static uint32_t find_sure_end(const Module *module, const Loop *loop, bool passes_header) {
    FOR_EACH (BlockId, exit, loop->exits)
        if (!(passes_header && exit == loop->header) && may_leave_at_once(module, loop, exit))
            return block_at(module, exit)->order;
    return loop->end;
}

static Hoister new_hoister(Round *round, const Loop *loop) {
    map_clear(round->maps[1]);
    return (Hoister){.round = round,
                     .module = round->module,
                     .loop = loop,
                     .marks = round->maps[1],
                     .sure_end =
                         loop->has_call ? loop->first - 1 : find_sure_end(round->module, loop, false)};
}

static bool is_sure_to_run(const Hoister *hoister, BlockId block) {
    return block_at(hoister->module, block)->order <= hoister->sure_end &&
           runs_every_iteration(&hoister->round->nest, hoister->loop, block);
}

static bool is_never_written(Hoister *hoister, InstId load) {
    Round *round = hoister->round;
    MemoryUse read = {.inst = load};
    find_reads(&round->aliases, load, &read.access);
    if (!is_plain_access(hoister->module, load, &read.access)) return false;
    if (is_read_only(&read.access)) return true;
    if (!hoister->has_looked_for_writes)
        hoister->knows_writes =
            find_memory_uses(&round->aliases, &hoister->loop->cycle, false, &hoister->writes);
    hoister->has_looked_for_writes = true;
    for (uint32_t i = 0; hoister->knows_writes && i < hoister->writes.count; i++)
        if (find_dependence(round->evolution, &round->aliases, &hoister->writes.items[i], hoister->loop,
                            &read, hoister->loop)
                .is_possible)
            return false;
    return hoister->knows_writes;
}

static bool gives_same_result(Hoister *hoister, InstId id) {
    const Module *module = hoister->module;
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpPhi) return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (is_defined_in(module, hoister->loop, value) && !map_get(hoister->marks, value)) return false;
    if (is_tangled(module, id)) return false;
    return opcode == OpLoad ? is_never_written(hoister, id) : is_pure(module, id);
}

static bool can_hoist(Hoister *hoister, InstId id) {
    return gives_same_result(hoister, id) &&
           (is_sure_to_run(hoister, block_of(hoister->module, id)) ||
            can_speculate(&hoister->round->aliases, id, hoister->loop->preheader));
}

/* Inner loops have had their turn, so what is left in them changes there. */
static void find_invariants(Hoister *hoister, bool only_sure_blocks) {
    const Module *module = hoister->module;
    const LoopNest *nest = &hoister->round->nest;
    FOR_EACH (BlockId, block, hoister->loop->cycle) {
        if (only_sure_blocks ? !runs_every_iteration(nest, hoister->loop, block)
                             : loop_of(nest, block) != hoister->loop)
            continue;
        SCAN_INSTS (id, module, block) {
            if (!can_hoist(hoister, id)) continue;
            map_set(hoister->marks, id, INVARIANT);
            PUSH(module->scratch, hoister->invariants, id);
        }
    }
}

static void want_operands(Hoister *hoister, InstId id) {
    FOR_EACH_OPERAND (value, hoister->module, inst_at(hoister->module, id))
        if (map_get(hoister->marks, value)) map_set(hoister->marks, value, WANTED);
}

/* What each invariant costs, with the invariants that only it uses. */
static const IdMap *find_savings(const Hoister *hoister) {
    Module *module = hoister->module;
    IdMap *savings = new_map(module);
    FOR_EACH (InstId, id, hoister->invariants) {
        uint32_t saving = inst_cost(module, id);
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            saving += map_get(savings, value) / use_count(module, value);
        map_set(savings, id, saving);
    }
    return savings;
}

/* A result that stays in use in the loop now holds its registers all the way round. */
static void choose_what_pays(Hoister *hoister) {
    const Module *module = hoister->module;
    Scope scope = begin_scope(module->context);
    const IdMap *savings = find_savings(hoister);
    uint32_t registers = 0;
    bool knows_pressure = false;
    for (uint32_t i = hoister->invariants.count; i--;) {
        InstId id = hoister->invariants.items[i];
        if (map_get(hoister->marks, id) != WANTED) {
            /* Scalar evolution needs its limits and steps outside the loop. */
            bool may_be_limit = type_of(module, id)->scalar_kind == TYPE_INT;
            if (!inst_cost(module, id) && !may_be_limit) continue;
            uint32_t needed = registers_for(module, type_id_of(module, id));
            if (!may_be_limit && !knows_pressure) {
                registers += estimate_pressure(hoister->round->function, hoister->loop).peak;
                knows_pressure = true;
            }
            bool saves_much =
                map_get(savings, id) >= needed * threshold(module, HOISTING_GAIN_PER_REGISTER) ||
                inst_cost(module, id) >= COST_BUFFER_MEMORY;
            if (registers + needed > (saves_much ? threshold(module, HOISTING_REGISTERS)
                                                 : threshold(module, FREE_REGISTERS)) &&
                !may_be_limit)
                continue;
            registers += needed;
            map_set(hoister->marks, id, WANTED);
        }
        want_operands(hoister, id);
    }
    end_scope(module->context, scope);
}

static uint32_t move_wanted(const Hoister *hoister, bool wants_all) {
    Module *module = hoister->module;
    uint32_t count = 0;
    FOR_EACH (InstId, id, hoister->invariants) {
        if (!wants_all && map_get(hoister->marks, id) != WANTED) continue;
        /* It promised not to wrap only where it stood. */
        if (!is_sure_to_run(hoister, block_of(module, id))) drop_wrap_promises(module, id);
        move_inst(module, id, hoister->loop->preheader, terminator_of(module, hoister->loop->preheader));
        count++;
    }
    return count;
}

static bool is_timed(const Round *round, const Loop *loop) {
    return crosses_clock(round->function, loop->header, round->function->blocks.items[loop->end - 1]);
}

bool hoist_invariants(Round *round, Loop *loop) {
    bool wants_all = is_asked(round, hoist_invariants) || is_asked(round, unswitch_loop);
    if (is_timed(round, loop)) return false;
    Hoister hoister = new_hoister(round, loop);
    find_invariants(&hoister, !wants_all);
    if (!wants_all) choose_what_pays(&hoister);
    uint32_t count = move_wanted(&hoister, wants_all);
    if (count)
        remark_applied(round->function, loop->header, "hoist", "hoisted %u instruction%s", count,
                       count > 1 ? "s" : "");
    if (!count && is_asked(round, hoist_invariants))
        remark_refused(round->function, loop->header, "hoist",
                       "nothing hoisted: all that is left may change, or may not be reached");
    return count > 0;
}

/* The header's test, if all that it compares is there before the loop. */
static const ExitTest *find_entry_test(const Module *module, const Loop *loop) {
    const ExitTest *test = loop->trips->tests.items;
    if (!loop->trips->tests.count || test->bounds.least || block_of(module, test->branch) != loop->header)
        return NULL;
    InstId compare = branch_condition(module, test->branch);
    if (!is_compare(opcode_of(module, compare))) return NULL;
    FOR_EACH_OPERAND (value, module, inst_at(module, compare))
        if (is_defined_in(module, loop, value) && opcode_of(module, value) != OpPhi) return NULL;
    return test;
}

static InstId build_entry_test(Module *module, const Loop *loop, const ExitTest *test) {
    InstId compare = copy_inst(module, branch_condition(module, test->branch));
    FOR_EACH_OPERAND (value, module, inst_at(module, compare))
        if (is_defined_in(module, loop, value))
            set_operand(module, compare, value_position, start_value(module, loop, value));
    insert_inst(module, compare, loop->preheader, terminator_of(module, loop->preheader));
    return compare;
}

static void move_under_guard(Round *round, const Plan *plan) {
    Function *function = round->function;
    Module *module = round->module;
    BlockId header = plan->loop->header,
            guard = split_predecessors(function, header, &plan->loop->preheader, 1);
    BlockId arm = split_predecessors(function, header, &guard, 1),
            merge = split_predecessors(function, header, &arm, 1);
    set_conditional(function, guard, plan->value, plan->truth ? arm : merge, plan->truth ? merge : arm);
    set_construct(function, guard, merge, NO_BLOCK);
    const InstId *loads = plan->details;
    for (uint32_t i = 0; i < plan->count; i++) {
        TypeId type = type_id_of(module, loads[i]);
        InstId inputs[2] = {copy_inst(module, loads[i]), make_undef(module, type)};
        insert_inst(module, inputs[0], arm, terminator_of(module, arm));
        InstId phi = add_phi(module, merge, type, inputs);
        inherit_decorations(module, phi, loads[i], AS_CARRIER);
        replace_inst(module, loads[i], phi);
    }
}

bool hoist_guarded_loads(Round *round, Loop *loop) {
    Module *module = round->module;
    bool wants_all = is_asked(round, hoist_invariants);
    if (!(loop->cycle_effects & (EFFECT_READS | EFFECT_TEXTURE)) ||
        (!wants_all && module->settings.goal != GOAL_SPEED))
        return false;
    const ExitTest *test = find_entry_test(module, loop);
    if (!test || loop->has_call || is_timed(round, loop) ||
        (!wants_all && awaits_specialization(module, loop)))
        return false;
    /* First what needs no guard, such as the addresses; then what the first iteration gets to past the test.
     */
    Hoister hoister = new_hoister(round, loop);
    find_invariants(&hoister, true);
    InstVector loads = {0};
    uint32_t sure_end = hoister.sure_end;
    hoister.sure_end = find_sure_end(module, loop, true);
    FOR_EACH (BlockId, block, loop->cycle) {
        if (!is_sure_to_run(&hoister, block)) continue;
        FOR_EACH_INST (id, module, block) {
            if (map_get(hoister.marks, id) || !can_be_constant(type_of(module, id)) ||
                !gives_same_result(&hoister, id))
                continue;
            if (!wants_all && inst_cost(module, id) < threshold(module, GUARDED_HOIST_COST)) continue;
            want_operands(&hoister, id);
            PUSH(module->scratch, loads, id);
        }
    }
    if (!loads.count || !reserve_edit(round, loop, loads.count, "hoist")) return false;
    hoister.sure_end = sure_end;
    for (uint32_t i = hoister.invariants.count; i--;)
        if (map_get(hoister.marks, hoister.invariants.items[i]) == WANTED)
            want_operands(&hoister, hoister.invariants.items[i]);
    move_wanted(&hoister, false);
    remark_applied(round->function, loop->header, "guard", "hoisted %u load%s under the loop's first test",
                   loads.count, loads.count > 1 ? "s" : "");
    return plan_edit(round, (Plan){move_under_guard, loop, build_entry_test(module, loop, test), loads.count,
                                   test->stays_if, loads.items});
}
