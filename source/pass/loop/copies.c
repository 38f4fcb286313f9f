#include "pass/loop/copies.h"

static bool is_sure_to_stay(const Iterations *iterations, const ExitTest *test, uint32_t copy) {
    uint64_t k = iterations->first == NO_BOUND ? NO_BOUND : iterations->first + copy;
    return iterations->all_go_round || k < test->bounds.least || k < iterations->trips->bounds.least;
}

static void decide_tests(const LoopEdit *edit, const Iterations *iterations, uint32_t copy, bool is_last,
                         const CloneMap *map) {
    const TripCount *trips = iterations->trips;
    FOR_EACH (ExitTest, test, trips->tests) {
        InstId branch = map ? cloned_value(edit->module, *map, test.branch) : test.branch;
        /* Past the other tests, the one that bounds the loop has to leave; and where all are known, so has
         * the last. */
        bool leaves = is_last && (trips->formulas.count ? test_index + 1 == trips->tests.count
                                                        : test.bounds.most == trips->bounds.most);
        if (leaves || is_sure_to_stay(iterations, &test, copy))
            fix_branch_condition(edit->function, branch, test.stays_if != leaves);
    }
}

static bool passes_all_tests(const Iterations *iterations, uint32_t copy) {
    FOR_EACH (ExitTest, test, iterations->trips->tests)
        if (!is_sure_to_stay(iterations, &test, copy)) return false;
    return true;
}

/* The successor that an iteration takes if it passes all tests, or NO_BLOCK at any other choice. */
static BlockId next_on_path(const Module *module, const TripCount *trips, BlockId id) {
    const Block *block = block_at(module, id);
    if (terminator_opcode(module, id) == OpBranch) return block->successors.items[0];
    FOR_EACH (ExitTest, test, trips->tests)
        if (test.branch == block->last) return block->successors.items[!test.stays_if];
    return NO_BLOCK;
}

/* The blocks that such an iteration runs, if they are plain straight-line code. Else none. */
static BlockVector find_straight_path(const LoopEdit *edit, const TripCount *trips) {
    Module *module = edit->module;
    BlockVector path = {0};
    for (BlockId id = edit->blocks.items[1]; id; id = next_on_path(module, trips, id)) {
        if (block_at(module, id)->merge || has_phis(module, id)) break;
        PUSH(module->scratch, path, id);
        if (id == edit->tail) return path;
    }
    return (BlockVector){0};
}

static BodyCopy add_empty_copy(const LoopEdit *edit) {
    BlockId block = add_block(edit->function);
    set_branch(edit->function, block, edit->back);
    return (BodyCopy){block, block};
}

/* Links copies to one another, from the copy numbered `from`. They leave `values` as the last one does.
 * Straight-line copies share one block, since their own blocks and branches would outweigh a small body. */
static BodyCopy chain_copies(const LoopEdit *edit, const Iterations *iterations, uint32_t from,
                             bool ends_loop, InstId *values) {
    Scope scope = begin_scope(edit->module->context);
    CloneMap map = new_clone_map(edit->module);
    BlockVector path = iterations->trips ? find_straight_path(edit, iterations->trips) : (BlockVector){0};
    BodyCopy chain = {0};
    for (uint32_t i = from; i < iterations->count; i++) {
        map_clear(map.values);
        map_clear(map.blocks);
        FOR_EACH (Assumption, assumption, iterations->assumptions)
            map_set(map.values, assumption.value, assumption.constant);
        bool is_last = ends_loop && i + 1 == iterations->count;
        if (path.count && !is_last && passes_all_tests(iterations, i)) {
            if (!chain.tail) chain = add_empty_copy(edit);
            copy_path(edit, &path, chain.tail, values, map);
            continue;
        }
        BodyCopy copy = copy_body(edit, values, map);
        if (iterations->trips) decide_tests(edit, iterations, i, is_last, &map);
        if (chain.tail) set_branch(edit->function, chain.tail, copy.first);
        chain = (BodyCopy){chain.first ? chain.first : copy.first, copy.tail};
    }
    end_scope(edit->module->context, scope);
    return chain;
}

/* The loop stays as a wrapper, for the breaks. No iteration gets to its last tail. */
void replace_by_copies(const LoopEdit *edit, Iterations iterations) {
    Module *module = edit->module;
    BodyCopy chain = chain_copies(edit, &iterations, 1, true, values_from(edit, edit->back));
    decide_tests(edit, &iterations, 0, iterations.count == 1, NULL);
    if (chain.first) set_branch(edit->function, edit->tail, chain.first);
    set_branch(edit->function, chain.first ? chain.tail : edit->tail, edit->merge);
    FOR_EACH_PHI (phi, module, edit->header)
        replace_inst(module, phi, phi_input_from(module, phi, edit->entry));
    block_at(module, edit->header)->hints = NO_INST;
}

void put_copies_before(LoopEdit *edit, Iterations iterations) {
    Function *function = edit->function;
    BlockId wrapper = add_entry(edit), end = edit->merge;
    Block *merge = block_at(edit->module, end);
    uint32_t own_exits = merge->predecessors.count;
    BlockId *exits = NEW_ARRAY(edit->module->scratch, BlockId, own_exits);
    for (uint32_t i = 0; i < own_exits; i++) exits[i] = merge->predecessors.items[i];

    InstId *values = values_from(edit, wrapper);
    BodyCopy chain = chain_copies(edit, &iterations, 0, false, values);
    set_branch(function, chain.tail, edit->header);
    set_values_from(edit, chain.tail, values);
    set_branch(function, wrapper, chain.first);
    wrap_region(function, wrapper, end, true);
    edit->entry = chain.tail;
    edit->merge = block_at(edit->module, edit->header)->merge =
        split_predecessors(function, end, exits, own_exits);
    drop_iteration_hints(edit->module, edit->header);
}

void repeat_body(const LoopEdit *edit, Iterations iterations) {
    InstId *values = values_from(edit, edit->back);
    BodyCopy chain = chain_copies(edit, &iterations, 1, false, values);
    set_branch(edit->function, edit->tail, chain.first);
    set_values_from(edit, edit->back, values);
    drop_iteration_hints(edit->module, edit->header);
}

/* `for (round = 0; round < rounds; round++)`, in a header whose edges are there. */
static void add_round_counter(const LoopEdit *leader, InstId rounds, BlockId body) {
    Module *module = leader->module;
    TypeId type = type_id_of(module, rounds);
    InstId zero = make_splat(module, type, 0),
           counter = add_phi(module, leader->header, type, (InstId[]){zero, zero});
    Builder builder = builder_before_terminator(module, leader->back);
    set_phi_input(module, counter, leader->back,
                  build_binary(&builder, OpIAdd, type, counter, make_splat(module, type, 1)));
    builder = builder_before_terminator(module, leader->header);
    set_conditional(leader->function, leader->header,
                    build_binary(&builder, OpULessThan, bool_type(module), counter, rounds), body,
                    leader->merge);
}

BlockId put_loop_before(LoopEdit *edit, Iterations iterations, InstId rounds) {
    Function *function = edit->function;
    Module *module = edit->module;
    LoopEdit leader = {.function = function, .module = module, .entry = edit->entry};
    leader.header = add_entry(edit);
    leader.merge = add_entry(edit);
    leader.back = add_block(function);
    set_branch(function, leader.back, leader.header);
    set_construct(function, leader.header, leader.merge, leader.back);
    drop_iteration_hints(module, edit->header);
    block_at(module, leader.header)->hints = block_at(module, edit->header)->hints;
    block_at(module, leader.header)->source_id = block_at(module, edit->header)->source_id;
    inst_at(module, terminator_of(module, leader.header))->location =
        inst_at(module, terminator_of(module, edit->header))->location;

    /* The leader's phis stand in the same order as the loop's, before the terminator. */
    FOR_EACH_PHI (phi, module, edit->header) {
        InstId copy = copy_inst(module, phi), start = phi_input_from(module, phi, edit->entry);
        insert_inst(module, copy, leader.header, terminator_of(module, leader.header));
        set_phi_input(module, copy, leader.entry, start);
        set_phi_input(module, phi, edit->entry, copy);
    }
    const BlockVector *exits = &block_at(module, edit->merge)->predecessors;
    uint32_t own_exits = exits->count;
    InstId *values = values_from(edit, edit->entry);
    iterations.all_go_round = true;
    BodyCopy chain = chain_copies(edit, &iterations, 0, false, values);
    /* The exits that are left are never taken, but until they are folded they need a legal place to go. */
    while (exits->count > own_exits) redirect_edges(function, LAST(*exits), edit->merge, leader.merge);
    set_branch(function, chain.tail, leader.back);
    set_values_from(&leader, leader.back, values);
    add_round_counter(&leader, rounds, chain.first);
    return leader.header;
}
