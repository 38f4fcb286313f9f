/* Moves a branch out of a loop, if its condition is invariant and uniform. This is loop unswitching.
 *
 *     for (...) { A; if (c) B; else C; }    ->    if (c) for (...) { A; B; } else for (...) { A; C; }
 *
 * On a divergent condition a subgroup would run both loops, and convergent operations would lose invocations.
 *
 * A loop pass: see rounds.h. Needs uniformity, and plans an edit of the CFG.
 */
#include "analysis/motion/motion.h"
#include "pass/loop/rounds.h"

enum { MAX_CANDIDATES = 8 };

static InstId condition_of(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    InstId condition = opcode == OpBranchConditional ? branch_condition(module, id)
                       : opcode == OpSelect          ? select_condition(module, id)
                                                     : NO_INST;
    return type_of(module, condition)->lanes == 1 ? condition : NO_INST;
}

static void assume(Module *module, BlockId block, InstId condition, bool truth) {
    FOR_EACH_INST (id, module, block)
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            if (value == condition) set_operand(module, id, value_position, make_bool(module, truth));
}

static void carry_out_unswitch(Round *round, const Plan *plan) {
    Function *function = round->function;
    Module *module = round->module;
    LoopEdit edit = begin_loop_edit(function, plan->loop->header);
    BlockId fork = add_entry(&edit), join = edit.merge;
    CloneMap map = new_clone_map(module);
    copy_loop(&edit, map);
    InstId condition = sole_operand(module, plan->value);
    set_conditional(function, fork, condition, edit.entry, cloned_block(map, edit.entry));
    set_construct(function, fork, join, NO_BLOCK);
    FOR_EACH (BlockId, block, edit.blocks) {
        assume(module, block, condition, true);
        assume(module, cloned_block(map, block), condition, false);
    }
}

static bool is_uniform(Round *round, const Loop *loop, InstId condition) {
    /* The decorations speak of a subgroup or of some other scope, which is no promise to a barrier. */
    if (is_declared_uniform(round->module, condition) && !holds_tangled(round->function, loop->header))
        return true;
    if (!round->uniformity) round->uniformity = find_uniformity(&round->nest, &round->aliases);
    return is_uniform_in(round->uniformity, condition, loop->preheader);
}

static bool unswitching_pays(const Round *round, const Loop *loop, InstId user) {
    if (is_asked(round, unswitch_loop)) return loop->size <= threshold(round->module, UNSWITCH_SIZE_LIMIT);
    /* A driver folds a specialization constant before it looks at loops. */
    return round->module->settings.goal == GOAL_SPEED &&
           !is_spec_constant(round->module, condition_of(round->module, user)) &&
           decides_whole_body(round, loop, block_of(round->module, user));
}

bool unswitch_loop(Round *round, Loop *loop) {
    const Module *module = round->module;
    bool is_wanted = is_asked(round, unswitch_loop);
    if (!is_wanted && awaits_specialization(module, loop)) return false;
    const char *refusal = "no condition in it is invariant";
    uint32_t candidates = 0;
    FOR_EACH (BlockId, block, loop->cycle) {
        /* A select is cheap, so only a flag asks about those. */
        for (InstId id = is_wanted ? block_at(module, block)->first : terminator_of(module, block); id;
             id = inst_at(module, id)->next) {
            InstId condition = condition_of(module, id);
            if (!condition || is_constant(module, condition) || is_defined_in(module, loop, condition) ||
                ++candidates > MAX_CANDIDATES)
                continue;
            if (!unswitching_pays(round, loop, id)) {
                refusal = "it is too large to copy";
            } else if (!is_uniform(round, loop, condition)) {
                refusal = "its invariant condition may differ between invocations";
            } else {
                if (!reserve_edit(round, loop, loop->size, "unswitch")) return false;
                remark_applied(round->function, loop->header, "unswitch",
                               "unswitched on a uniform condition");
                return plan_edit(round, (Plan){.carry_out = carry_out_unswitch,
                                               .loop = loop,
                                               .value = pin_value(round->module, loop, condition)});
            }
        }
    }
    if (is_wanted) remark_refused(round->function, loop->header, "unswitch", "not unswitched: %s", refusal);
    return false;
}
