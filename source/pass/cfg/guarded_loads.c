/* Takes a load or a fetch out of the branch that guards it, under --assume-bound-descriptors. This is load
 * speculation, with an index that is safe where the guard fails.
 *
 *     v = i < n ? data[i] : 0;    ->    t = data[i < n ? i : 0]; v = i < n ? t : 0;
 *
 * A driver waits for a guarded load inside its branch, so the latencies of several add up. Without the
 * branches they overlap. A uniform branch stays, since it saves the load for little.
 *
 * Empties the arms, and leaves it to flatten_branches() to turn the phis into selects. Asks analysis/motion
 * what may be speculated. Changes no edge.
 */
#include "analysis/cost.h"
#include "analysis/motion/motion.h"
#include "analysis/uniformity.h"
#include "pass/pass.h"

enum { TRUE_SIDE, FALSE_SIDE, SIDES };

/* An `if` whose arms can run whatever its condition. */
typedef struct Guard {
    BlockId header;
    InstVector arms[SIDES]; /* without their branches */
    uint32_t loads;         /* from buffers and images, that need the user's word */
    uint32_t cost;          /* of all else */
} Guard;

/* ---- Is it legal ---- */

static bool survey_inst(Aliases *aliases, Guard *guard, InstId id) {
    const Module *module = aliases->module;
    if (can_speculate(aliases, id, guard->header)) {
        guard->cost += inst_cost(module, id);
        return true;
    }
    guard->loads += !(type_of(module, id)->holds & HOLDS_HANDLE);
    return can_speculate_at_safe_index(aliases, id);
}

/* An arm is a straight run of blocks. */
static bool survey_arm(Aliases *aliases, Guard *guard, uint32_t side) {
    Module *module = aliases->module;
    const Block *header = block_at(module, guard->header);
    for (BlockId id = header->successors.items[side]; id != header->merge;) {
        const Block *block = block_at(module, id);
        if (block->predecessors.count != 1 || block->merge || terminator_opcode(module, id) != OpBranch ||
            !construct_holds(module, guard->header, id))
            return false;
        for (InstId inst = block->first; inst != block->last; inst = next_inst(module, inst)) {
            if (!survey_inst(aliases, guard, inst)) return false;
            PUSH(module->scratch, guard->arms[side], inst);
        }
        id = block->successors.items[0];
    }
    return true;
}

static bool find_guard(Aliases *aliases, BlockId header, Guard *guard) {
    const Module *module = aliases->module;
    BlockId merge = block_at(module, header)->merge;
    *guard = (Guard){.header = header};
    return merge && !is_loop_header(module, header) && !is_loop_header(module, merge) &&
           terminator_opcode(module, header) == OpBranchConditional &&
           !(control_mask(module, header) & SelectionControlDontFlattenMask) &&
           !crosses_clock(aliases->function, header, merge) && survey_arm(aliases, guard, TRUE_SIDE) &&
           survey_arm(aliases, guard, FALSE_SIDE) && guard->loads;
}

/* ---- Does it pay ---- */

/* Will the branch be gone once its arms are empty? */
static bool has_cheap_phis(const Module *module, BlockId merge) {
    uint32_t lanes = 0;
    FOR_EACH_PHI (phi, module, merge) {
        const Type *type = type_of(module, phi);
        if (!type->lanes || !can_be_constant(type) || has_other_decorations(module, phi)) return false;
        lanes += type->lanes;
    }
    return lanes <= threshold(module, FLATTEN_COST_LIMIT);
}

static bool is_cheap(const Module *module, const Guard *guard) {
    return guard->cost + (guard->loads - 1) * COST_TRANSCENDENTAL <=
               threshold(module, GUARDED_LOAD_COST_LIMIT) &&
           has_cheap_phis(module, block_at(module, guard->header)->merge);
}

static bool is_divergent(const Module *module, const Uniformity *uniformity, BlockId header) {
    return !is_uniform_in(uniformity, branch_condition(module, terminator_of(module, header)), header);
}

/* ---- Do it ---- */

typedef struct Speculator {
    Aliases *aliases;
    Builder builder; /* at the end of the header */
    InstId condition;
    uint32_t side;
} Speculator;

/* The index where the arm would have run, and zero elsewhere. */
static InstId make_safe(Speculator *speculator, InstId index) {
    Module *module = speculator->aliases->module;
    uint64_t bits;
    if (splat_constant(module, index, &bits) && !bits) return index;
    InstId zero = make_splat(module, type_id_of(module, index), 0);
    bool is_true_side = speculator->side == TRUE_SIDE;
    return build_select(&speculator->builder, speculator->condition, is_true_side ? index : zero,
                        is_true_side ? zero : index);
}

/* The old chain may have other users, so the load gets one of its own. */
static void make_load_safe(Speculator *speculator, InstId load) {
    Module *module = speculator->aliases->module;
    InstId pointer = load_pointer(module, load), indexes[MAX_PATH_STEPS];
    Access access;
    find_access(speculator->aliases, pointer, &access);
    TypeId type = pointee_of(module, access.root);
    bool has_changed = false;
    for (uint32_t i = 0; i < access.length; i++) {
        PathStep step = access.path[i];
        bool is_unsafe = needs_safe_index(module, type, step);
        indexes[i] = is_unsafe ? make_safe(speculator, step.index) : step.index;
        has_changed |= is_unsafe;
        type = member_type(module, type, is_unsafe ? 0 : (uint32_t)step.offset);
    }
    if (!has_changed) return;
    InstId chain = build_access_chain(&speculator->builder, access.root, indexes, access.length);
    set_operand(module, load, LOAD_POINTER, inherit_decorations(module, chain, pointer, AS_ADDRESS));
}

static void make_fetch_safe(Speculator *speculator, InstId fetch) {
    Module *module = speculator->aliases->module;
    for (uint32_t i = 0; i < fetch_coordinate_count(module, fetch); i++)
        set_operand(module, fetch, FIRST_FETCH_COORDINATE + i,
                    make_safe(speculator, fetch_coordinate(module, fetch, i)));
}

static void speculate_arm(Aliases *aliases, const Guard *guard, uint32_t side) {
    Module *module = aliases->module;
    InstId branch = terminator_of(module, guard->header);
    Speculator speculator = {aliases, builder_before(module, branch), branch_condition(module, branch), side};
    FOR_EACH (InstId, id, guard->arms[side]) {
        if (opcode_of(module, id) == OpImageFetch) make_fetch_safe(&speculator, id);
        if (opcode_of(module, id) == OpLoad) make_load_safe(&speculator, id);
        drop_wrap_promises(module, id);
        move_inst(module, id, guard->header, branch);
    }
}

bool speculate_guarded_loads(Function *function) {
    Module *module = function->module;
    Aliases aliases = new_aliases(function);
    VECTOR(Guard) guards = {0};
    FOR_EACH_BLOCK (header, function) {
        Guard guard;
        if (find_guard(&aliases, header, &guard) && is_cheap(module, &guard))
            PUSH(module->scratch, guards, guard);
    }
    if (!guards.count) return false;

    LoopNest nest = find_loops(function);
    const Uniformity *uniformity = find_uniformity(&nest, &aliases);
    uint32_t kept = 0;
    FOR_EACH (Guard, guard, guards)
        if (is_divergent(module, uniformity, guard.header)) guards.items[kept++] = guard;
    guards.count = kept;
    /* A load that runs once, and alone, has no other to overlap with. */
    if (!kept || (kept == 1 && !loop_of(&nest, guards.items[0].header))) return false;

    FOR_EACH (Guard, guard, guards)
        for (uint32_t side = 0; side < SIDES; side++) speculate_arm(&aliases, &guard, side);
    return true;
}
