/* The engine of the graph reducer, with mock reducers that write down what they are offered. */
#include "unit/fixture.h"

#include "reduce/reducer.h"

static Module *module;
static Text diary;

static InstId value(const char *name) { return inst_named(module, name); }

static bool reduce(const char *text, const Reducer *const *reducers, uint32_t count) {
    module = load_text(text);
    diary = new_text(&context.arena);
    bool changed = reduce_function(main_function(module), reducers, count);
    assert_true(is_valid(main_function(module), ANALYSIS_CFG));
    assert_valid(module);
    return changed;
}
#define REDUCE(text, ...)                                                                                    \
    reduce(text, (const Reducer *[]){__VA_ARGS__},                                                           \
           sizeof((const Reducer *[]){__VA_ARGS__}) / sizeof(Reducer *))

static void assert_diary(const char *due) { assert_string_equal(with_names(text_string(&diary)), due); }

static void note_value(InstId id) {
    if (inst_at(module, id)->source_id)
        append_text(&diary, "%%%u", inst_at(module, id)->source_id);
    else
        append_text(&diary, "new");
}

/* Writes down each value that it sees, with its first operand. */
static InstId watch(Reduction *reduction, void *state, InstId id) {
    (void)reduction;
    (void)state;
    if (!type_id_of(module, id)) return NO_INST;
    note_value(id);
    append_text(&diary, "(");
    note_value(sole_operand(module, id));
    append_text(&diary, ") ");
    return NO_INST;
}

/* CopyObject(x) is x, and a phi is its only live input besides itself. */
static InstId forward(Reduction *reduction, void *state, InstId id) {
    (void)state;
    if (opcode_of(module, id) == OpCopyObject) return sole_operand(module, id);
    if (opcode_of(module, id) != OpPhi) return NO_INST;
    InstId only = NO_INST;
    FOR_EACH (BlockId, predecessor, block_at(module, reduction->block)->predecessors) {
        InstId input = phi_input(module, id, predecessor_index);
        if (input == id || input == only || !is_edge_live(reduction, predecessor, reduction->block)) continue;
        if (only) return NO_INST;
        only = input;
    }
    return only;
}

static InstId change_in_place(InstId id, Opcode from, Opcode to) {
    if (opcode_of(module, id) != from) return NO_INST;
    InstForm form = form_of(module, id);
    form.opcode = to;
    rewrite_inst(module, id, &form);
    return id;
}

static InstId build_instead(Reduction *reduction, InstId id, Opcode from, Opcode to) {
    if (opcode_of(module, id) != from) return NO_INST;
    return build_unary(&reduction->builder, to, type_id_of(module, id), sole_operand(module, id));
}

#define MOCK(NAME, answer)                                                                                   \
    static InstId reduce_##NAME(Reduction *reduction, void *state, InstId id) {                              \
        (void)reduction;                                                                                     \
        (void)state;                                                                                         \
        return answer;                                                                                       \
    }                                                                                                        \
    static const Reducer NAME = {.reduce = reduce_##NAME};

MOCK(NOT_TO_NEGATE, change_in_place(id, OpNot, OpSNegate))
MOCK(NEGATE_TO_NOT, change_in_place(id, OpSNegate, OpNot))
MOCK(NEGATE_TO_COPY, change_in_place(id, OpSNegate, OpCopyObject))
MOCK(BUILD_NEGATE, build_instead(reduction, id, OpNot, OpSNegate))
MOCK(BUILD_NOT, build_instead(reduction, id, OpSNegate, OpNot))
static const Reducer WATCH = {.reduce = watch}, FORWARD = {.reduce = forward};

static void visits_inputs_before_users(void) {
    assert_false(REDUCE(
        SHADER(.body = "%a = OpNot %uint %n  OpSelectionMerge %join None  OpBranchConditional %c %then %else "
                       "%join = OpLabel  %e = OpPhi %uint %b %then %d %else  OpReturn "
                       "%else = OpLabel  %d = OpNot %uint %a  OpBranch %join "
                       "%then = OpLabel  %b = OpNot %uint %a  OpBranch %join"),
        &WATCH));
    assert_diary("%a(%n) %b(%a) %d(%a) %e(%d) ");
}

static void after_a_change_in_place_all_reducers_look_again(void) {
    assert_true(REDUCE(SHADER(.body = "%a = OpNot %uint %n  %b = OpBitCount %uint %a  OpReturn"), &WATCH,
                       &NOT_TO_NEGATE));
    assert_diary("%a(%n) %a(%n) %b(%a) ");
    assert_int_equal(opcode_of(module, value("a")), OpSNegate);
}

static void reducers_feed_each_other_in_any_order(void) {
    const char *text = SHADER(.body = "%a = OpNot %uint %n  %b = OpBitCount %uint %a  OpReturn");
    assert_true(REDUCE(text, &FORWARD, &NEGATE_TO_COPY, &NOT_TO_NEGATE));
    assert_int_equal(sole_operand(module, value("b")), value("n"));
    assert_true(REDUCE(text, &NOT_TO_NEGATE, &NEGATE_TO_COPY, &FORWARD));
    assert_int_equal(sole_operand(module, value("b")), value("n"));
}

static void users_see_a_replacement_and_later_reducers_do_not_see_the_old(void) {
    assert_true(REDUCE(
        SHADER(.body = "%a = OpCopyObject %uint %n  %b = OpCopyObject %uint %a  %d = OpIAdd %uint %b %a "
                       "OpReturn"),
        &FORWARD, &WATCH));
    assert_diary("%d(%n) ");
    assert_true(is_removed(module, value("a")));
    assert_int_equal(use_count(module, value("n")), 2);
}

static void what_is_built_is_reduced_before_it_replaces(void) {
    assert_true(REDUCE(SHADER(.body = "%a = OpNot %uint %n  %b = OpBitCount %uint %a  OpReturn"), &WATCH,
                       &BUILD_NEGATE, &NEGATE_TO_COPY, &FORWARD));
    assert_diary("%a(%n) new(%n) new(%n) %b(%n) ");
}

static void what_is_built_keeps_the_precision(void) {
    assert_true(REDUCE(SHADER(.body = "%a = OpNot %uint %n  %b = OpBitCount %uint %a  OpReturn",
                              .annotations = "OpDecorate %a RelaxedPrecision"),
                       &BUILD_NEGATE));
    assert_int_equal(opcode_of(module, sole_operand(module, value("b"))), OpSNegate);
    assert_int_equal(inst_at(module, sole_operand(module, value("b")))->flags, INST_RELAXED_PRECISION);
}

static void a_replacement_that_would_lose_non_uniform_is_declined(void) {
    assert_false(REDUCE(SHADER(.body = "%a = OpNot %uint %n  %b = OpCopyObject %uint %a  OpReturn",
                               .annotations = "OpDecorate %b NonUniform",
                               .capabilities = "OpCapability ShaderNonUniform"),
                        &FORWARD, &WATCH));
    assert_diary("%a(%n) %b(%a) ");
}

static void users_are_revisited_when_a_change_comes_round_a_loop(void) {
    assert_true(REDUCE(
        SHADER(.body = "OpBranch %loop  %loop = OpLabel  %i = OpPhi %uint %n %entry %same %loop "
                       "%user = OpBitCount %uint %i  %same = OpCopyObject %uint %i "
                       "OpLoopMerge %exit %loop None  OpBranchConditional %c %loop %exit  %exit = OpLabel "
                       "OpReturn"),
        &FORWARD, &WATCH));
    assert_diary("%i(%n) %user(%i) %user(%n) ");
}

static void a_loop_that_does_not_change_is_swept_once(void) {
    assert_false(
        REDUCE(SHADER(.body = "OpBranch %loop  %loop = OpLabel  %i = OpPhi %uint %n %entry %next %loop "
                              "%next = OpNot %uint %i  OpLoopMerge %exit %loop None "
                              "OpBranchConditional %c %loop %exit  %exit = OpLabel  OpReturn"),
               &FORWARD, &WATCH));
    assert_diary("%i(%n) %next(%i) ");
}

static void reducers_that_undo_each_other_still_end(void) {
    const char *text =
        SHADER(.body = "%a = OpNot %uint %n  %b = OpCopyObject %uint %a  %d = OpBitCount %uint %b  OpReturn");
    assert_true(REDUCE(text, &NOT_TO_NEGATE, &NEGATE_TO_NOT, &FORWARD));
    assert_int_equal(sole_operand(module, value("d")), value("a"));

    assert_true(REDUCE(text, &BUILD_NEGATE, &BUILD_NOT, &FORWARD));
    assert_int_equal(sole_operand(module, sole_operand(module, value("d"))), value("n"));
}

static void a_decided_branch_hides_its_other_arm_at_once(void) {
    assert_true(REDUCE(
        SHADER(.body =
                   "%k = OpCopyObject %bool %true  OpSelectionMerge %join None "
                   "OpBranchConditional %k %then %else  %then = OpLabel  %a = OpNot %uint %n  OpBranch %join "
                   "%else = OpLabel  %b = OpNot %uint %one  OpBranch %join "
                   "%join = OpLabel  %d = OpPhi %uint %a %then %b %else  %e = OpNot %uint %d  OpReturn"),
        &FORWARD, &WATCH));
    assert_diary("%a(%n) %e(%a) ");
    assert_true(block_at(module, block_named(module, "else"))->is_removed);
}

static void a_block_of_a_kernel_is_reached_by_a_backward_edge(void) {
    REDUCE(kernel_text(
               "OpBranchConditional %c %guard %b  %guard = OpLabel  OpSwitch %zero %end 1 %a "
               "%a = OpLabel  %x = OpNot %uint %n  OpBranch %b  %b = OpLabel  OpBranchConditional %c %a %end "
               "%end = OpLabel  OpReturn"),
           &WATCH);
    assert_diary("%x(%n) ");
    assert_int_equal(block_at(module, block_named(module, "a"))->dominator, block_named(module, "b"));
}

static void *new_block_count(Reduction *reduction) {
    return NEW_ZEROED(reduction->module->scratch, uint32_t, 1);
}

static void note_block(Reduction *reduction, void *state, BlockId block) {
    append_text(&diary, "%u:%%%u ", ++*(uint32_t *)state, block_at(reduction->module, block)->source_id);
}

static void a_reducer_keeps_its_state_through_a_sweep(void) {
    const Reducer counter = {.reduce = watch, .begin_sweep = new_block_count, .enter_block = note_block};
    REDUCE(
        SHADER(.body = "%a = OpNot %uint %n  OpBranch %next  %next = OpLabel  %b = OpNot %uint %a  OpReturn"),
        &FORWARD, &counter);
    assert_diary("1:%entry %a(%n) 2:%next %b(%a) ");
}

static const Reducer WATCH_OPERANDS = {.reduce = watch, .dependency = DEPENDS_ON_OPERANDS},
                     WATCH_CONDITIONS = {.reduce = watch, .dependency = DEPENDS_ON_CONDITIONS};

static void reduce_a_chain(void) {
    REDUCE(
        SHADER(.body =
                   "%a = OpNot %uint %n  %b = OpNot %uint %a  %other = OpNot %uint %n  %d = OpNot %uint %b "
                   "%e = OpNot %uint %d  %f = OpNot %uint %e  OpReturn"),
        &WATCH_OPERANDS);
    assert_diary("%a(%n) %b(%a) %other(%n) %d(%b) %e(%d) %f(%e) ");
}

static void expect_offers(const Reducer *reducer, const char *due) {
    diary = new_text(&context.arena);
    reduce_function(main_function(module), &reducer, 1);
    assert_diary(due);
}

static void what_is_clean_is_offered_only_to_those_who_see_further(void) {
    static const char ALL[] = "%a(%n) %b(%a) %other(%n) %d(%b) %e(%d) %f(%e) ";
    reduce_a_chain();
    expect_offers(&WATCH_OPERANDS, "");
    expect_offers(&WATCH_CONDITIONS, "");
    expect_offers(&WATCH, ALL);
    note_new_conditions(main_function(module));
    expect_offers(&WATCH_CONDITIONS, ALL);
    note_new_conditions(main_function(module));
    expect_offers(&WATCH_OPERANDS, "");
}

static void an_edit_dirties_its_nearer_users_once(void) {
    reduce_a_chain();
    set_operand(module, value("a"), SOLE_OPERAND, value("one"));
    expect_offers(&WATCH_OPERANDS, "%a(%one) %b(%a) %d(%b) %e(%d) ");
    expect_offers(&WATCH_OPERANDS, "");
    replace_inst(module, value("d"), value("two"));
    expect_offers(&WATCH_OPERANDS, "%e(%two) %f(%e) ");
}

TEST_GROUP(reducer, UNIT_TEST(visits_inputs_before_users),
           UNIT_TEST(after_a_change_in_place_all_reducers_look_again),
           UNIT_TEST(reducers_feed_each_other_in_any_order),
           UNIT_TEST(users_see_a_replacement_and_later_reducers_do_not_see_the_old),
           UNIT_TEST(what_is_built_is_reduced_before_it_replaces),
           UNIT_TEST(what_is_built_keeps_the_precision),
           UNIT_TEST(a_replacement_that_would_lose_non_uniform_is_declined),
           UNIT_TEST(users_are_revisited_when_a_change_comes_round_a_loop),
           UNIT_TEST(a_loop_that_does_not_change_is_swept_once),
           UNIT_TEST(reducers_that_undo_each_other_still_end),
           UNIT_TEST(a_decided_branch_hides_its_other_arm_at_once),
           UNIT_TEST(a_block_of_a_kernel_is_reached_by_a_backward_edge),
           UNIT_TEST(a_reducer_keeps_its_state_through_a_sweep),
           UNIT_TEST(what_is_clean_is_offered_only_to_those_who_see_further),
           UNIT_TEST(an_edit_dirties_its_nearer_users_once))
