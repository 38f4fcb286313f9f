#include "pass/loop/rounds.h"

#include "analysis/motion/motion.h"
#include "ir/cfg/repair.h"

/* A triangular nest takes two rounds for each level. */
enum { MAX_ROUNDS = 2 * MAX_LOOP_HEIGHT + 4 };
/* The growth of each function has its budget. These stop a module of many functions. */
enum { MAX_MODULE_BLOCKS = 1 << 19, MAX_MODULE_INSTS = 1 << 22 };

static void mark_busy(Round *round, const Loop *loop) {
    for (; loop && !round->is_busy[loop->index]; loop = loop->parent) round->is_busy[loop->index] = true;
}

bool plan_edit(Round *round, Plan plan) {
    ASSERT(round->module, plan.loop->preheader);
    PUSH(round->module->scratch, round->plans, plan);
    mark_busy(round, plan.loop);
    return true;
}

void await_folding(Round *round, const Plan *plan) {
    (void)round;
    (void)plan;
}

static const char *obstacle_to_edit(const Round *round, const Loop *loop, uint64_t growth) {
    const Module *module = round->module;
    if (growth > round->growth_left || module->block_count > MAX_MODULE_BLOCKS ||
        module->inst_count > MAX_MODULE_INSTS)
        return "the function has grown as much as it may";
    if (loop->depth + LOOP_EDIT_NESTING >= MAX_NESTING) return "it is nested too deep";
    if (!can_edit_loop(round->function, loop->header)) return "it computes a handle that no phi may carry";
    return NULL;
}

bool reserve_edit(Round *round, const Loop *loop, uint64_t growth, const char *pass) {
    const char *obstacle = obstacle_to_edit(round, loop, growth);
    if (obstacle)
        remark_refused(round->function, loop->header, pass, "cannot %s: %s", pass, obstacle);
    else
        round->growth_left -= growth;
    return !obstacle;
}

LoopEdit begin_straight_edit(Round *round, const Loop *loop) {
    LoopEdit edit = begin_loop_edit(round->function, loop->header);
    straighten_loop(&edit);
    round->needs_repair |= edit.needs_repair;
    return edit;
}

InstId pin_value(Module *module, const Loop *loop, InstId value) {
    Builder builder = builder_before_loop(module, loop);
    return build_unary(&builder, OpCopyObject, type_id_of(module, value), value);
}

const IdMap *find_inner_uses(Round *round, const Loop *loop) {
    map_clear(round->maps[0]);
    count_uses_in_loop(round->function, loop->header, round->maps[0]);
    return round->maps[0];
}

bool is_tested_counter(const Module *module, const Loop *loop, InstId phi) {
    if (!loop->trips->tests.count) return false;
    InstId condition = branch_condition(module, loop->trips->tests.items[0].branch);
    FOR_EACH_OPERAND (value, module, inst_at(module, condition))
        if (value == phi || value == next_value(module, loop, phi)) return true;
    return false;
}

bool awaits_specialization(const Module *module, const Loop *loop) {
    if (loop->exits.count != 1 || !loop->trips->tests.count) return false;
    InstId condition = branch_condition(module, loop->trips->tests.items[0].branch);
    if (!is_compare(opcode_of(module, condition))) return false;
    return is_spec_constant(module, left_operand(module, condition)) ||
           is_spec_constant(module, right_operand(module, condition));
}

bool can_regroup_iterations(const Round *round, const Loop *loop) {
    return has_constant_count(loop->trips) || !holds_lane_dependent(round->function, loop->header);
}

bool decides_whole_body(const Round *round, const Loop *loop, BlockId block) {
    const Module *module = round->module;
    FOR_EACH (BlockId, arm, block_at(module, block)->successors) {
        if (block_at(module, arm)->predecessors.count > 1 || dominates(module, arm, loop->latch)) continue;
        uint32_t rest = 0;
        FOR_EACH_LOOP_BLOCK (each, round->function, loop) {
            if (dominates(module, arm, each)) continue;
            rest += block_size(module, each);
            FOR_EACH_INST (id, module, each)
                if (!is_pure(module, id) && id != terminator_of(module, each))
                    rest += threshold(module, IDLE_LOOP_SIZE);
            if (rest > threshold(module, IDLE_LOOP_SIZE)) break;
        }
        if (rest <= threshold(module, IDLE_LOOP_SIZE)) return true;
    }
    return false;
}

/* The header whose merge block or continue target this loop's header is, or NO_BLOCK. */
static BlockId owner_of(const Module *module, BlockId header) {
    const Block *block = block_at(module, header);
    if (block_at(module, block->construct)->continue_target == header) return block->construct;
    if (!block->is_merge) return NO_BLOCK;
    BlockId owner = block->dominator;
    while (owner && block_at(module, owner)->merge != header) owner = block_at(module, owner)->construct;
    return owner;
}

static bool add_preheaders(const LoopNest *nest) {
    const Module *module = nest->function->module;
    BlockId *owners = NEW_ARRAY(module->scratch, BlockId, nest->loops.count);
    FOR_EACH (Loop *, loop, nest->loops) owners[loop_index] = owner_of(module, loop->header);
    bool changed = false;
    FOR_EACH (Loop *, loop, nest->loops) {
        if (loop->preheader && !owners[loop_index] && terminator_opcode(module, loop->preheader) == OpBranch)
            continue;
        add_preheader(nest->function, loop->header, owners[loop_index]);
        changed = true;
    }
    update_cfg(nest->function);
    return changed;
}

static void analyse(Round *round, Loop *loop, TripCount *known_trips) {
    loop->trips = known_trips;
    focus_on(round->evolution, loop, loop);
    count_trips(round->evolution, loop);
}

/* A loop may be fused with the one before it, so that counts too. */
static bool is_clean(const Round *round, const Loop *loop) {
    const Module *module = round->module;
    const Loop *previous = loop->previous_sibling;
    return is_clean_loop(module, loop->header) &&
           (!previous || previous->merge != loop->preheader || is_clean_loop(module, previous->header));
}

static bool visit(Round *round, Loop *loop) {
    if (loop->height > MAX_LOOP_HEIGHT) {
        remark_refused(round->function, loop->header, "nest",
                       "left alone: it holds more than %d levels of loops", MAX_LOOP_HEIGHT);
        return false;
    }
    if (round->request->is_candidate && !round->request->is_candidate(round->module, loop)) return false;
    if (is_clean(round, loop)) {
        /* The loop around it needs its count. */
        if (loop->parent) analyse(round, loop, NULL);
        return false;
    }
    bool changed = false;
    analyse(round, loop, NULL);
    for (const PassId *pass = round->request->passes; *pass != END_OF_PASSES; pass++) {
        if (!may_run(round->module, *pass) || !PASSES[*pass].on_loop(round, loop)) continue;
        count_pass(round->module, *pass);
        if (round->is_busy[loop->index]) return true;
        changed = true;
        /* Hoisting may have made a limit invariant. A formula that was found before still holds. */
        TripCount *trips = loop->trips->formulas.count ? loop->trips : NULL;
        loop->size = 0;
        summarize_blocks(&round->nest, loop);
        analyse(round, loop, trips);
    }
    return changed;
}

static bool run_round(Round *round) {
    Module *module = round->module;
    round->nest = find_loops(round->function);
    if (!round->nest.loops.count) return false;
    bool changed = add_preheaders(&round->nest);
    if (changed) round->nest = find_loops(round->function);
    round->evolution = new_evolution(&round->nest);
    round->aliases = new_aliases(round->function);
    round->maps[0] = new_map(module);
    round->maps[1] = new_map(module);
    round->is_busy = NEW_ZEROED(module->scratch, bool, round->nest.loops.count);

    FOR_EACH (Loop *, loop, round->nest.inside_out)
        if (!round->is_busy[loop->index]) changed |= visit(round, loop);
    FOR_EACH (Loop *, loop, round->nest.loops)
        set_loop_clean(module, loop->header, !round->is_busy[loop->index]);
    FOR_EACH (Plan, plan, round->plans) {
        Scope scope = begin_scope(module->context);
        plan.carry_out(round, &plan);
        end_scope(module->context, scope);
    }
    if (round->needs_repair) repair_dominance(round->function);
    return changed;
}

static bool run_rounds(Function *function, LoopRequest request, FunctionPass *simplify) {
    Module *module = function->module;
    uint64_t growth_left = module->settings.goal == GOAL_LEGALITY ? threshold(module, LEGALIZING_GROWTH_BASE)
                                                                  : threshold(module, LOOP_GROWTH_BASE);
    growth_left += (uint64_t)threshold(module, LOOP_GROWTH_PER_BLOCK) * function->blocks.count;
    uint64_t size = count_insts(function), hinted_growth_left = threshold(module, HINTED_GROWTH_BASE) + size;
    uint64_t unasked_copies_left = threshold(module, UNASKED_COPIES_BASE) + size;
    FOR_EACH_BLOCK (block, function) set_loop_clean(module, block, false);
    for (uint32_t count = 0; count < MAX_ROUNDS; count++) {
        Scope scope = begin_scope(module->context);
        Round round = {.function = function,
                       .module = module,
                       .request = &request,
                       .growth_left = growth_left,
                       .hinted_growth_left = hinted_growth_left,
                       .unasked_copies_left = unasked_copies_left};
        bool changed = run_round(&round);
        end_scope(module->context, scope);
        if (!changed) return count > 0;
        /* With no plans, instructions have only been hoisted. */
        if (round.plans.count) simplify(function);
        if (!round.plans.count || request.is_single_round) break;
        growth_left = round.growth_left;
        hinted_growth_left = round.hinted_growth_left;
        unasked_copies_left = round.unasked_copies_left;
    }
    return true;
}

bool run_loop_passes(Function *function, LoopRequest request, FunctionPass *simplify) {
    const PassId *first = request.passes;
    while (*first != END_OF_PASSES && !may_run(function->module, *first)) first++;
    if (*first == END_OF_PASSES) return false;
    Frame frame = open_frame(function->module, function, "loops");
    return close_frame(&frame, run_rounds(function, request, simplify));
}
