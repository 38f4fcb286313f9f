/* Moves what all arms of an `if` or a `switch` do out of it, and turns a small one into selects. This is
 * if-conversion, with hoisting and sinking of common code.
 *
 *     if (c) out = a * b + 1; else out = a * b;    ->    t = a * b; out = c ? t + 1 : t;
 *
 * Inner selections go first, so `a && b && c` ends as straight code. Nothing convergent is ever moved.
 *
 * Asks analysis/motion what may be speculated, and the cost model whether it pays. Invalidates the CFG.
 */
#include "analysis/cost.h"
#include "analysis/motion/motion.h"
#include "pass/pass.h"
#include "support/bits.h"

/* Each keeps a value alive until the arms meet. */
enum { MAX_SUNK_STORES = 8 };
/* A switch with more cases than this is left as it is. */
enum { MAX_SIDES = 8 };

typedef struct Flattener {
    Function *function;
    Module *module;
    Aliases aliases;
    IdMap *twin_of, *arm_count; /* see Twins */
} Flattener;

static BlockId successor_at(const Module *module, BlockId block, uint32_t position) {
    return block_at(module, block)->successors.items[position];
}

static bool has_one_predecessor(const Module *module, BlockId block) {
    return block_at(module, block)->predecessors.count == 1;
}

/* Several cases may share an arm. */
static uint32_t first_side_like(const Module *module, BlockId header, uint32_t side) {
    uint32_t first = 0;
    while (successor_at(module, header, first) != successor_at(module, header, side)) first++;
    return first;
}

/* Hoisting what all arms compute */

static bool can_leave_branch(Flattener *flattener, InstId id, InstId pointer) {
    Access access;
    find_access(&flattener->aliases, pointer, &access);
    return is_plain_access(flattener->module, id, &access) && !has_uniform_index(flattener->module, pointer);
}

/* An index, or the one that chose an image, may be uniform only within each arm. */
static bool can_hoist(Flattener *flattener, InstId id) {
    const Module *module = flattener->module;
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpPhi || has_pinned_decorations(module, id) || depends_on_lanes(module, id)) return false;
    if (opcode == OpLoad) return can_leave_branch(flattener, id, load_pointer(module, id));
    if (is_access_chain(opcode)) return can_leave_branch(flattener, id, id);
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (type_of(module, value)->holds & HOLDS_HANDLE) return false;
    return is_pure(module, id);
}

/* Skips the branches of a straight run of blocks, and gives NO_INST at its end. */
static InstId skip_branches(const Module *module, InstId id) {
    while (opcode_of(module, id) == OpBranch) {
        BlockId block = block_of(module, id), next = successor_at(module, block, 0);
        if (!has_one_predecessor(module, next) ||
            block_at(module, next)->loop != block_at(module, block)->loop)
            break;
        id = block_at(module, next)->first;
    }
    return is_terminator(opcode_of(module, id)) ? NO_INST : id;
}

static InstId first_of_run(const Module *module, BlockId block) {
    return skip_branches(module, block_at(module, block)->first);
}

static InstId next_of_run(const Module *module, InstId id) {
    return skip_branches(module, inst_at(module, id)->next);
}

/* After a write, a load may see something else, and after a call nothing is sure to run. */
static bool is_still_at_start(const Module *module, InstId id, Effects *barred) {
    Effects effects = effects_of(module, id);
    if (effects & EFFECT_WRITES) *barred = EFFECT_READS | EFFECT_UNDEFINED_BEHAVIOUR;
    return !(effects & (*barred | EFFECT_WRITES));
}

/* The instructions of the other arms that have a twin in the first. */
typedef struct Twins {
    HashTable first_arm;
    IdMap *twin_of;
    IdMap *arm_count; /* in how many of the other arms, in a row, a twin has been found */
    InstVector found;
} Twins;

static HashSlot *slot_of_form(const Module *module, const HashTable *table, const InstForm *form,
                              uint32_t hash) {
    HashSlot *slot = hash_first(table, hash);
    while (slot->value && !has_form(module, slot->value, form)) slot = hash_next(table, slot, hash);
    return slot;
}

static void file_first_arm(const Module *module, Twins *twins, BlockId arm) {
    Effects barred = 0;
    for (InstId id = first_of_run(module, arm); id; id = next_of_run(module, id)) {
        if (!is_still_at_start(module, id, &barred)) continue;
        InstForm form = form_of(module, id);
        uint32_t hash = hash_form(&form);
        HashSlot *slot = slot_of_form(module, &twins->first_arm, &form, hash);
        if (!slot->value) hash_fill(&twins->first_arm, slot, hash, id);
    }
}

static InstId find_twin(const Module *module, const Twins *twins, InstId id) {
    InstForm form = form_of(module, id);
    InstId operands[MAX_LANES] = {NO_INST};
    if (form.operand_count > MAX_LANES) return NO_INST;
    for (uint32_t i = 0; i < form.operand_count; i++) {
        InstId twin = map_get(twins->twin_of, form.operands[i]);
        if (!twin && block_of(module, form.operands[i]) == block_of(module, id)) return NO_INST;
        operands[i] = twin ? twin : form.operands[i];
    }
    form.operands = operands;
    InstId twin = slot_of_form(module, &twins->first_arm, &form, hash_form(&form))->value;
    if (twin || !is_commutative(form.opcode)) return twin;
    InstId left = operands[LEFT_OPERAND];
    operands[LEFT_OPERAND] = operands[RIGHT_OPERAND];
    operands[RIGHT_OPERAND] = left;
    return slot_of_form(module, &twins->first_arm, &form, hash_form(&form))->value;
}

static void match_arm(Flattener *flattener, Twins *twins, BlockId arm, uint32_t arms_before) {
    Module *module = flattener->module;
    Effects barred = 0;
    for (InstId id = first_of_run(module, arm); id; id = next_of_run(module, id)) {
        if (!is_still_at_start(module, id, &barred)) continue;
        InstId twin = find_twin(module, twins, id);
        if (!twin || map_get(twins->arm_count, twin) < arms_before ||
            inst_at(module, twin)->flags != inst_at(module, id)->flags || !can_hoist(flattener, id))
            continue;
        map_set(twins->twin_of, id, twin);
        map_set(twins->arm_count, twin, arms_before + 1);
        PUSH(module->scratch, twins->found, id);
    }
}

static bool starts_arm(const Module *module, BlockId header, BlockId block) {
    return has_one_predecessor(module, block) &&
           (construct_holds(module, header, block) || block == block_at(module, header)->merge);
}

static bool hoist_common_code(Flattener *flattener, BlockId header) {
    Module *module = flattener->module;
    const BlockVector *arms = &block_at(module, header)->successors;
    FOR_EACH (BlockId, arm, *arms)
        if (!starts_arm(module, header, arm) || !first_of_run(module, arm)) return false;
    Twins twins = {hash_table(module->scratch, 8), flattener->twin_of, flattener->arm_count, {0}};
    map_clear(twins.twin_of);
    map_clear(twins.arm_count);
    file_first_arm(module, &twins, arms->items[0]);
    uint32_t matched = 0;
    FOR_EACH (BlockId, arm, *arms)
        if (arm_index && first_side_like(module, header, arm_index) == arm_index)
            match_arm(flattener, &twins, arm, matched++);
    bool changed = false;
    FOR_EACH (InstId, id, twins.found) {
        InstId twin = map_get(twins.twin_of, id);
        if (map_get(twins.arm_count, twin) < matched) continue;
        if (block_of(module, twin) != header) move_inst(module, twin, header, terminator_of(module, header));
        replace_inst(module, id, twin);
        changed = true;
    }
    return changed;
}

/* Sinking what all arms store */

/* The store that a block ends with, but for instructions that touch no memory. */
static InstId final_store(const Module *module, BlockId block) {
    if (terminator_opcode(module, block) != OpBranch) return NO_INST;
    InstId id = inst_at(module, terminator_of(module, block))->previous;
    while (id && is_pure(module, id)) id = inst_at(module, id)->previous;
    return opcode_of(module, id) == OpStore && !memory_access_mask(module, id) ? id : NO_INST;
}

/* One phi joins them, and a precise one would make a relaxed value take a wide register. */
static bool are_alike(const Module *module, InstId a, InstId b) {
    return type_id_of(module, a) == type_id_of(module, b) && is_relaxed(module, a) == is_relaxed(module, b);
}

static bool can_sink_stores(Flattener *flattener, BlockId merge) {
    const Module *module = flattener->module;
    const Block *block = block_at(module, merge);
    if (block->predecessors.count < 2 || block->continue_target) return false;
    InstId model = final_store(module, block->predecessors.items[0]);
    if (!model) return false;
    const Type *type = type_of(module, store_value(module, model));
    if (!type->lanes || !can_enter_phi(type)) return false;
    FOR_EACH (BlockId, predecessor, block->predecessors) {
        InstId store = final_store(module, predecessor);
        if (!store || is_tied_to_store(module, store_value(module, store)) ||
            store_pointer(module, store) != store_pointer(module, model) ||
            !are_alike(module, store_value(module, store), store_value(module, model)))
            return false;
    }
    return can_leave_branch(flattener, model, store_pointer(module, model));
}

static void sink_stores(Module *module, BlockId merge) {
    InstId model = final_store(module, block_at(module, merge)->predecessors.items[0]);
    InstId phi = add_phi(module, merge, type_id_of(module, store_value(module, model)), NULL);
    inherit_decorations(module, phi, store_value(module, model), AS_STORAGE);
    FOR_EACH (BlockId, predecessor, block_at(module, merge)->predecessors) {
        InstId store = final_store(module, predecessor);
        set_operand(module, phi, predecessor_index, store_value(module, store));
        if (store != model) remove_inst(module, store);
    }
    set_operand(module, model, STORE_VALUE, phi);
    move_inst(module, model, merge, first_after_phis(module, merge));
}

/* Flattening */

/* Straight code is always the shorter. */
static int64_t cost_limit(const Module *module) {
    return (module->settings.goal == GOAL_SIZE ? 4 : 1) * (int64_t)threshold(module, FLATTEN_COST_LIMIT);
}

static bool can_speculate_block(Flattener *flattener, BlockId block, BlockId header, int64_t *allowance) {
    const Module *module = flattener->module;
    FOR_EACH_INST (id, module, block)
        if (id != terminator_of(module, block) &&
            ((*allowance -= inst_cost(module, id)) < 0 || !can_speculate(&flattener->aliases, id, header)))
            return false;
    return true;
}

/* An arm is a straight run of blocks. Returns the block that it enters the merge block from, or NO_BLOCK if
 * it is no such run, holds something that cannot be speculated, or costs more than is left. */
static BlockId end_of_cheap_arm(Flattener *flattener, BlockId header, uint32_t side, int64_t *allowance) {
    const Module *module = flattener->module;
    BlockId last = header, merge = block_at(module, header)->merge;
    for (BlockId id = successor_at(module, header, side); id != merge; id = successor_at(module, id, 0)) {
        const Block *block = block_at(module, id);
        if (!has_one_predecessor(module, id) || block->merge || terminator_opcode(module, id) != OpBranch ||
            !construct_holds(module, header, id))
            return NO_BLOCK;
        if (!can_speculate_block(flattener, id, header, allowance)) return NO_BLOCK;
        last = id;
    }
    return last;
}

static bool can_select_phis(const Module *module, BlockId merge) {
    FOR_EACH_PHI (phi, module, merge) {
        const Type *type = type_of(module, phi);
        if (!can_enter_select(module, type) && !(type->kind == TYPE_VECTOR && can_be_constant(type)))
            return false;
        /* A driver selects an aggregate scalar by scalar, with all the candidates in registers at once. */
        if (inst_at(module, phi)->flags & INST_DECORATED || is_aggregate(type)) return false;
    }
    return true;
}

static uint32_t select_cost(const Module *module, InstId phi) {
    const Type *type = type_of(module, phi);
    return type->lanes ? type->lanes : type->length;
}

static void speculate_block(Module *module, BlockId block, BlockId header) {
    for (InstId id; (id = block_at(module, block)->first) != terminator_of(module, block);) {
        /* The promise held only where the arm was taken. */
        drop_wrap_promises(module, id);
        move_inst(module, id, header, terminator_of(module, header));
    }
}

static void speculate_arm(Module *module, BlockId header, uint32_t side) {
    BlockId merge = block_at(module, header)->merge;
    for (BlockId id = successor_at(module, header, side); id != merge; id = successor_at(module, id, 0))
        speculate_block(module, id, header);
}

/* Builds the tests for all sides but the one that is left: the false side, or the default. */
static uint32_t build_tests(Builder *builder, InstId tests[MAX_SIDES]) {
    Module *module = builder->module;
    InstId branch = builder->before, condition = branch_condition(module, branch);
    if (opcode_of(module, branch) == OpBranchConditional) {
        tests[0] = condition;
        return 1;
    }
    for (uint32_t side = 1; side < block_at(module, builder->block)->successors.count; side++) {
        InstId label =
            make_splat(module, type_id_of(module, condition), case_value(module, branch, side - 1));
        tests[side] = build_binary(builder, OpIEqual, bool_type(module), condition, label);
    }
    return 0;
}

static void flatten(Function *function, BlockId header, const BlockId *ends) {
    Module *module = function->module;
    BlockId merge = block_at(module, header)->merge;
    uint32_t sides = block_at(module, header)->successors.count;
    for (uint32_t side = 0; side < sides; side++) speculate_arm(module, header, side);
    Builder builder = builder_before_terminator(module, header);
    InstId tests[MAX_SIDES] = {NO_INST};
    uint32_t otherwise = build_tests(&builder, tests);
    FOR_EACH_PHI (phi, module, merge) {
        build_as(&builder, phi, AS_CARRIER);
        InstId value = phi_input_from(module, phi, ends[otherwise]);
        for (uint32_t side = 0; side < sides; side++)
            if (tests[side])
                value = build_select(&builder, tests[side], phi_input_from(module, phi, ends[side]), value);
        replace_inst(module, phi, value);
    }
    for (uint32_t side = 0; side < sides; side++)
        if (ends[side] != header) set_exit(function, ends[side], OpUnreachable, NO_INST);
    set_construct(function, header, NO_BLOCK, NO_BLOCK);
    set_branch(function, header, merge);
}

static bool try_to_flatten(Flattener *flattener, BlockId header) {
    const Module *module = flattener->module;
    BlockId merge = block_at(module, header)->merge, ends[MAX_SIDES] = {NO_BLOCK};
    uint32_t control = control_mask(module, header), sides = block_at(module, header)->successors.count;
    if (control & SelectionControlDontFlattenMask || block_at(module, merge)->predecessors.count < 2 ||
        is_loop_header(module, merge) || !can_select_phis(module, merge) ||
        !can_be_constant(type_of(module, branch_condition(module, terminator_of(module, header)))))
        return false;
    int64_t allowance = control & SelectionControlFlattenMask ? INT64_MAX : cost_limit(module);
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t like = first_side_like(module, header, side);
        ends[side] = like < side ? ends[like] : end_of_cheap_arm(flattener, header, side, &allowance);
        if (!ends[side]) return false;
    }
    if (is_switch_header(module, header)) allowance -= sides - 1;
    FOR_EACH_PHI (phi, module, merge) allowance -= (int64_t)(sides - 1) * select_cost(module, phi);
    if (allowance < 0) return false;
    flatten(flattener->function, header, ends);
    return true;
}

/* Joining guards: `if (a) { if (b) X }` becomes `if (a && b) X`. The outer selection dissolves. */

/* Is it an `if` without hints, whose false edge goes straight to a merge block with two predecessors? */
static bool is_guard(const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    return block->merge && !block->continue_target && !control_mask(module, id) &&
           terminator_opcode(module, id) == OpBranchConditional &&
           successor_at(module, id, 1) == block->merge &&
           block_at(module, block->merge)->predecessors.count == 2 && !is_loop_header(module, block->merge);
}

static bool can_join_guards(Flattener *flattener, BlockId outer) {
    const Module *module = flattener->module;
    BlockId inner = successor_at(module, outer, 0);
    if (!is_guard(module, outer) || !starts_arm(module, outer, inner) || !is_guard(module, inner))
        return false;
    BlockId merge = block_at(module, outer)->merge, inner_merge = block_at(module, inner)->merge;
    if (opcode_of(module, first_after_phis(module, inner_merge)) != OpBranch ||
        successor_at(module, inner_merge, 0) != merge)
        return false;
    /* Failing the inner test must give what failing the outer one does. */
    FOR_EACH_PHI (phi, module, merge) {
        InstId value = phi_input_from(module, phi, inner_merge);
        if (block_of(module, value) == inner_merge) value = phi_input_from(module, value, inner);
        if (value != phi_input_from(module, phi, outer)) return false;
    }
    int64_t allowance = cost_limit(module) / 2;
    return can_speculate_block(flattener, inner, outer, &allowance);
}

static void join_guards(Function *function, BlockId outer) {
    Module *module = function->module;
    BlockId inner = successor_at(module, outer, 0);
    speculate_block(module, inner, outer);
    Builder builder = builder_before_terminator(module, outer);
    InstId test = terminator_of(module, inner);
    set_operand(module, test, BRANCH_CONDITION,
                build_binary(&builder, OpLogicalAnd, bool_type(module),
                             branch_condition(module, builder.before), branch_condition(module, test)));
    set_construct(function, outer, NO_BLOCK, NO_BLOCK);
    set_branch(function, outer, inner);
}

bool flatten_branches(Function *function) {
    if (function->blocks.count == 1) return false;
    Module *module = function->module;
    Flattener flattener = {function, module, new_aliases(function), new_map(module), new_map(module)};

    bool changed = false;
    FOR_EACH_BLOCK_REVERSE (header, function) {
        BlockId merge = block_at(module, header)->merge;
        if (!merge || is_loop_header(module, header)) continue;
        uint32_t sides = block_at(module, header)->successors.count;
        bool has_few_sides = sides > 1 && sides <= MAX_SIDES;
        if (crosses_clock(function, header, merge)) continue;
        if (has_few_sides) changed |= hoist_common_code(&flattener, header);
        for (uint32_t sunk = 0; sunk < MAX_SUNK_STORES && can_sink_stores(&flattener, merge); sunk++) {
            sink_stores(module, merge);
            changed = true;
        }
        if (!has_few_sides) continue;
        if (try_to_flatten(&flattener, header)) {
            changed = true;
        } else if (can_join_guards(&flattener, header)) {
            join_guards(function, header);
            changed = true;
        }
    }
    return changed;
}
