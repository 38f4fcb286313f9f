/* Fission: splits a loop that needs many registers into two that each need fewer.
 *
 *     for (i = 0; i < n; i++) {              for (i = 0; i < n; i++) a[i + 1] = a[i] * 3;
 *         a[i + 1] = a[i] * 3;         ->    for (i = 0; i < n; i++) b[i] = f(i);
 *         b[i] = f(i);
 *     }
 *
 * Both loops compute the counters, the exit test and what follows cheaply from those. The rest falls into
 * groups that share no value and no branch, and memory says which groups must run before which.
 *
 * A loop pass: see rounds.h. Needs dependences and register pressure, and plans an edit of the CFG.
 */
#include "analysis/loop/pressure.h"
#include "analysis/motion/motion.h"
#include "pass/loop/reordering.h"
#include "support/disjoint_sets.h"

enum { MAX_GROUPS = 64, MAX_SHARED_COST = 2 };

typedef enum Side { IN_BOTH, IN_FIRST, IN_SECOND } Side;
typedef uint64_t GroupSet;

/* Instructions go by their place in the loop, counted from 1. */
typedef struct Splitter {
    Round *round;
    Module *module;
    const Loop *loop;
    InstVector insts;
    IdMap *places;
    bool *is_shared;
    DisjointSets sets; /* each is led by its first place */
    uint32_t *groups;
    uint32_t group_count, sizes[MAX_GROUPS];
    GroupSet must_follow[MAX_GROUPS];
} Splitter;

static uint32_t place_of(const Splitter *splitter, InstId id) { return map_get(splitter->places, id); }

static void number_insts(Splitter *splitter) {
    Arena *scratch = splitter->module->scratch;
    map_clear(splitter->places);
    PUSH(scratch, splitter->insts, NO_INST);
    FOR_EACH (BlockId, block, splitter->loop->cycle) {
        FOR_EACH_INST (id, splitter->module, block) {
            map_set(splitter->places, id, splitter->insts.count);
            PUSH(scratch, splitter->insts, id);
        }
    }
    splitter->is_shared = NEW_ZEROED(scratch, bool, splitter->insts.count);
    splitter->is_shared[0] = true;
    splitter->sets = disjoint_sets(scratch, splitter->insts.count);
    splitter->groups = NEW_ZEROED(scratch, uint32_t, splitter->insts.count);
}

/* False if that would take a branch along. */
static bool share_with_inputs(Splitter *splitter, InstId root) {
    const Module *module = splitter->module;
    InstVector pending = {0};
    PUSH(module->scratch, pending, root);
    while (pending.count) {
        InstId id = POP(pending);
        if (splitter->is_shared[place_of(splitter, id)]) continue;
        if (opcode_of(module, id) == OpPhi && block_of(module, id) != splitter->loop->header) return false;
        splitter->is_shared[place_of(splitter, id)] = true;
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) PUSH(module->scratch, pending, value);
    }
    return true;
}

static bool follows_cheaply(const Splitter *splitter, InstId id) {
    const Module *module = splitter->module;
    /* That of a run-once loop's header is the fork for all the branches inside. */
    if (opcode_of(module, id) == OpBranch)
        return block_of(module, id) == splitter->loop->header ||
               !block_at(module, block_of(module, id))->merge;
    if (opcode_of(module, id) == OpPhi || !is_pure(module, id) ||
        effects_of(module, id) & EFFECT_UNDEFINED_BEHAVIOUR)
        return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!splitter->is_shared[place_of(splitter, value)]) return false;
    return inst_cost(module, id) <= MAX_SHARED_COST;
}

static bool find_shared(Splitter *splitter) {
    Evolution *evolution = splitter->round->evolution;
    if (!share_with_inputs(splitter, splitter->loop->trips->tests.items[0].branch)) return false;
    FOR_EACH_PHI (phi, splitter->module, splitter->loop->header) {
        Recurrence recurrence;
        if (as_recurrence(evolution, evolution_of(evolution, phi), splitter->loop, &recurrence) &&
            !share_with_inputs(splitter, phi))
            return false;
    }
    FOR_EACH (InstId, id, splitter->insts)
        if (id && follows_cheaply(splitter, id)) splitter->is_shared[id_index] = true;
    return true;
}

static void unite(Splitter *splitter, uint32_t a, uint32_t b) {
    if (splitter->is_shared[a] || splitter->is_shared[b]) return;
    a = leader_of(&splitter->sets, a);
    b = leader_of(&splitter->sets, b);
    join_sets(&splitter->sets, a > b ? a : b, a > b ? b : a);
}

/* A branch belongs with all that it controls, up to the phis where its arms meet again. */
static void form_groups(Splitter *splitter) {
    const Module *module = splitter->module;
    uint32_t fork = 0;
    for (uint32_t place = 1; place < splitter->insts.count; place++) {
        InstId id = splitter->insts.items[place];
        BlockId block = block_of(module, id);
        bool always_runs = dominates(module, block, splitter->loop->latch) &&
                           block_at(module, block)->construct == splitter->loop->header;
        if (block != splitter->loop->header && (!always_runs || opcode_of(module, id) == OpPhi))
            unite(splitter, place, fork);
        else if (id == terminator_of(module, block) && !splitter->is_shared[place])
            fork = place;
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            unite(splitter, place, place_of(splitter, value));
    }
}

/* Too many sets share the groups evenly, so that a split can still halve the loop. */
static void number_groups(Splitter *splitter) {
    uint32_t sets = 0;
    for (uint32_t place = 1; place < splitter->insts.count; place++)
        sets += !splitter->is_shared[place] && leader_of(&splitter->sets, place) == place;
    uint32_t sets_per_group = sets > MAX_GROUPS ? (sets + MAX_GROUPS - 1) / MAX_GROUPS : 1, numbered = 0;
    for (uint32_t place = 1; place < splitter->insts.count; place++) {
        if (splitter->is_shared[place]) continue;
        uint32_t leader = leader_of(&splitter->sets, place);
        if (leader == place) splitter->group_count = numbered++ / sets_per_group + 1;
        splitter->groups[place] = leader == place ? splitter->group_count - 1 : splitter->groups[leader];
        splitter->sizes[splitter->groups[place]]++;
    }
}

/* False if a load that both loops need depends on a store. */
static bool order_groups(Splitter *splitter, const MemoryUses *uses) {
    Round *round = splitter->round;
    for (uint32_t j = 0; j < uses->count; j++) {
        for (uint32_t i = 0; i < j; i++) {
            const MemoryUse *a = &uses->items[i], *b = &uses->items[j];
            if (!a->writes && !b->writes) continue;
            Dependence dependence =
                find_dependence(round->evolution, &round->aliases, a, splitter->loop, b, splitter->loop);
            if (!dependence.is_possible) continue;
            uint32_t earlier = place_of(splitter, a->inst), later = place_of(splitter, b->inst),
                     directions = dependence.levels[0].directions;
            if (splitter->is_shared[earlier] || splitter->is_shared[later]) return false;
            if (directions & (IN_EARLIER_ITERATION | IN_SAME_ITERATION))
                splitter->must_follow[splitter->groups[later]] |= UINT64_C(1) << splitter->groups[earlier];
            if (directions & IN_LATER_ITERATION)
                splitter->must_follow[splitter->groups[earlier]] |= UINT64_C(1) << splitter->groups[later];
        }
    }
    return true;
}

static GroupSet with_forerunners(const Splitter *splitter, GroupSet set) {
    for (GroupSet done = 0; done != set;) {
        uint32_t group = trailing_zeros(set & ~done);
        done |= UINT64_C(1) << group;
        set |= splitter->must_follow[group];
    }
    return set;
}

/* The groups of the first loop, for the most even split; 0 if there is none. */
static GroupSet choose_first_loop(const Splitter *splitter) {
    GroupSet best = 0, set = 0;
    uint64_t best_balance = 0;
    for (uint32_t group = 0; group < splitter->group_count; group++) {
        GroupSet grown = with_forerunners(splitter, set | UINT64_C(1) << group);
        uint64_t sizes[2] = {0, 0};
        for (uint32_t i = 0; i < splitter->group_count; i++) sizes[grown >> i & 1] += splitter->sizes[i];
        if (!sizes[0]) continue;
        set = grown;
        if (sizes[0] * sizes[1] <= best_balance) continue;
        best_balance = sizes[0] * sizes[1];
        best = set;
    }
    return best;
}

static const char *choose_sides(Round *round, const Loop *loop, Side **sides) {
    if (loop->height || !has_one_plain_exit(loop) ||
        (loop->trips->bounds.most == NO_BOUND && !loop->trips->formulas.count))
        return "it is not an innermost loop that is sure to end, on one test";
    MemoryUses uses = {0};
    const char *obstacle = find_movable_uses(round, &loop->cycle, &uses);
    if (obstacle) return obstacle;
    Splitter splitter = {.round = round, .module = round->module, .loop = loop, .places = round->maps[0]};
    number_insts(&splitter);
    if (!find_shared(&splitter)) return "its counters depend on its branches";
    form_groups(&splitter);
    number_groups(&splitter);
    GroupSet first =
        splitter.group_count > 1 && order_groups(&splitter, &uses) ? choose_first_loop(&splitter) : 0;
    if (!first) return "all of its work hangs together";
    *sides = NEW_ARRAY(round->module->scratch, Side, splitter.insts.count);
    for (uint32_t place = 1; place < splitter.insts.count; place++)
        (*sides)[place - 1] = splitter.is_shared[place]             ? IN_BOTH
                              : first >> splitter.groups[place] & 1 ? IN_FIRST
                                                                    : IN_SECOND;
    return NULL;
}

static void discard(Module *module, InstId id) {
    if (opcode_of(module, id) == OpBranch) return;
    if (is_terminator(opcode_of(module, id)))
        set_operand(module, id, BRANCH_CONDITION,
                    make_splat(module, type_id_of(module, branch_condition(module, id)), 0));
    else
        remove_inst(module, id);
}

/* Opening the loop renames some instructions, but leaves each in its place. The copy runs first. */
static void carry_out_split(Round *round, const Plan *plan) {
    Function *function = round->function;
    Module *module = round->module;
    const Side *next_side = plan->details;
    LoopEdit edit = begin_loop_edit(function, plan->loop->header);
    BlockId before = add_entry(&edit), after = edit.merge;
    drop_iteration_hints(module, edit.header);
    CloneMap map = new_clone_map(module);
    copy_loop(&edit, map);
    redirect_edges(function, before, edit.entry, cloned_block(map, edit.entry));
    set_branch(function, cloned_block(map, edit.merge), edit.entry);

    IdMap *sides = new_map(module);
    FOR_EACH (BlockId, block, edit.blocks)
        FOR_EACH_INST (id, module, block) map_set(sides, id, *next_side++);
    FOR_EACH_PHI (phi, module, after)
        if (map_get(sides, phi_input(module, phi, 0)) == IN_FIRST)
            set_operand(module, phi, 0, cloned_value(module, map, phi_input(module, phi, 0)));
    FOR_EACH (BlockId, block, edit.blocks)
        FOR_EACH_INST (id, module, block)
            if (map_get(sides, id) != IN_BOTH)
                discard(module, map_get(sides, id) == IN_FIRST ? id : cloned_value(module, map, id));
}

bool split_loop(Round *round, Loop *loop) {
    bool is_wanted = is_asked(round, split_loop);
    bool may_spill = !loop->height && loop->size > threshold(round->module, SPILLING_REGISTERS) &&
                     loop->size <= round->unasked_copies_left &&
                     !holds_tangled(round->function, loop->header);
    if (!is_wanted && (round->module->settings.goal != GOAL_SPEED || !may_spill)) return false;
    uint32_t registers = estimate_pressure(round->function, loop).peak;
    Side *sides = NULL;
    const char *obstacle =
        registers > (is_wanted ? round->request->argument : threshold(round->module, SPILLING_REGISTERS))
            ? choose_sides(round, loop, &sides)
            : "it needs few registers";
    if (obstacle && is_wanted)
        remark_refused(round->function, loop->header, "split", "not split: %s", obstacle);
    if (obstacle || !reserve_edit(round, loop, loop->size, "split")) return false;
    if (!is_wanted) round->unasked_copies_left -= loop->size;
    remark_applied(round->function, loop->header, "split", "split in two, as it needed about %u registers",
                   registers);
    return plan_edit(round, (Plan){.carry_out = carry_out_split, .loop = loop, .details = sides});
}
