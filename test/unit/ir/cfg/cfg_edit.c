/* The edits of the control-flow graph. Each result goes through the verifier and spirv-val. */
#include "unit/fixture.h"

#include "ir/cfg/clone.h"
#include "ir/cfg/repair.h"

static Module *module;
static Function *function;

static void load(const char *text) {
    module = load_text(text);
    function = main_function(module);
}

static BlockId label(const char *name) { return block_named(module, name); }
static const Block *block(const char *name) { return block_at(module, label(name)); }
static InstId value(const char *name) { return inst_named(module, name); }

static const char DIAMOND[] =
    "%x = OpNot %uint %n  OpSelectionMerge %join Flatten  OpBranchConditional %c %then %else "
    "%then = OpLabel  %y = OpNot %uint %x  OpBranch %join  %else = OpLabel  OpBranch %join "
    "%join = OpLabel  %z = OpPhi %uint %y %then %one %else  OpReturn";

/* A loop with a phi, whose body branches to %latch or %exit. */
static const char *loop_around(const char *body) {
    return SHADER(.body = format_text(
                      "%s %s %s",
                      "OpBranch %loop  %loop = OpLabel  %i = OpPhi %uint %zero %entry %next %latch "
                      "OpLoopMerge %exit %latch None  OpBranch %body  %body = OpLabel",
                      body,
                      "%latch = OpLabel  %next = OpIAdd %uint %i %one  OpBranchConditional %c %loop %exit "
                      "%exit = OpLabel  OpReturn"));
}

static void splitting_a_header_moves_its_selection(void) {
    load(SHADER(.body = DIAMOND));
    BlockId tail = split_block(function, value("x"));
    assert_valid(module);
    assert_int_equal(block_of(module, value("x")), tail);
    assert_true(!block("entry")->merge && block_at(module, tail)->merge == label("join"));
    assert_int_equal(control_mask(module, tail), SelectionControlFlattenMask);
}

static void splitting_a_loop_of_one_block_gives_it_a_continue_target(void) {
    load(SHADER(.body = "OpBranch %loop  %loop = OpLabel  %i = OpPhi %uint %zero %entry %next %loop "
                        "%next = OpIAdd %uint %i %one  OpLoopMerge %exit %loop None "
                        "OpBranchConditional %c %loop %exit  %exit = OpLabel  OpReturn"));
    BlockId tail = split_block(function, value("next"));
    assert_valid(module);
    assert_int_equal(block("loop")->continue_target, tail);
    assert_int_equal(phi_input_from(module, value("i"), tail), value("next"));

    assert_true(can_merge_with_successor(module, label("loop")));
    merge_with_successor(function, label("loop"));
    assert_valid(module);
    assert_int_equal(block("loop")->continue_target, label("loop"));
}

static void splitting_predecessors_adds_a_phi_only_where_they_differ(void) {
    load(SHADER(.body =
                    "OpSelectionMerge %join None  OpSwitch %n %join 1 %a 2 %b  %a = OpLabel  OpBranch %join "
                    "%b = OpLabel  OpBranch %join  %join = OpLabel "
                    "%differs = OpPhi %uint %zero %entry %one %a %two %b  OpReturn"));
    BlockId joint =
        split_predecessors(function, label("join"), (BlockId[]){label("b"), label("a"), label("entry")}, 3);
    set_construct(function, label("entry"), joint, NO_BLOCK);
    assert_valid(module);
    InstId inner = phi_input_from(module, value("differs"), joint);
    assert_int_equal(phi_input_from(module, inner, label("b")), value("two"));

    load(
        kernel_text("OpSwitch %n %join 1 %a 2 %b  %a = OpLabel  OpBranch %join  %b = OpLabel  OpBranch %join "
                    "%join = OpLabel  %same = OpPhi %uint %zero %entry %one %a %one %b  OpReturn"));
    joint = split_predecessors(function, label("join"), (BlockId[]){label("a"), label("b")}, 2);
    assert_valid(module);
    assert_false(has_phis(module, joint));
    assert_int_equal(phi_input_from(module, value("same"), joint), value("one"));
}

static void redirecting_an_edge_keeps_phis_in_step(void) {
    load(SHADER(.body = DIAMOND));
    redirect_edges(function, label("entry"), label("else"), label("join"));
    assert_true(is_undef(module, phi_input_from(module, value("z"), label("entry"))));
    set_phi_input(module, value("z"), label("entry"), value("x"));
    assert_valid(module);
    assert_true(block("else")->is_removed);
    assert_int_equal(phi_input_count(module, value("z")), 2);
    assert_int_equal(use_count(module, value("one")), 0);
}

static void blocks_do_not_merge_across_the_edge_of_a_construct(void) {
    load(loop_around(
        "OpSelectionMerge %join None  OpBranchConditional %c %a %exit  %a = OpLabel  OpBranch %join "
        "%join = OpLabel  OpBranch %latch"));
    assert_false(can_merge_with_successor(module, label("entry"))); /* into a loop header */
    assert_false(can_merge_with_successor(module, label("loop")));  /* two headers */
    assert_false(can_merge_with_successor(module, label("a")));     /* into a merge block */
    assert_false(can_merge_with_successor(module, label("join")));  /* a merge block and a continue target */
}

static void folding_a_selection_dissolves_it(void) {
    load(SHADER(.body = DIAMOND));
    assert_true(fold_branch(function, label("entry"), label("else")));
    assert_valid(module);
    assert_true(!block("entry")->merge && block("then")->is_removed);
    assert_int_equal(phi_input(module, value("z"), 0), value("one"));
}

static void an_early_exit_inherits_the_merge_block_of_a_folded_header(void) {
    load(SHADER(.body = "OpSelectionMerge %join None  OpBranchConditional %true %a %join  %a = OpLabel "
                        "OpBranchConditional %c %join %b  %b = OpLabel  OpBranch %join  %join = OpLabel "
                        "OpReturn"));
    assert_true(fold_branch(function, label("entry"), label("a")));
    assert_valid(module);
    assert_int_equal(block("a")->merge, label("join"));
}

static void a_folded_switch_stays_while_a_nested_break_needs_it(void) {
    load(SHADER(.body =
                    "OpSelectionMerge %end None  OpSwitch %one %other 1 %a  %other = OpLabel  OpBranch %end "
                    "%a = OpLabel  OpSelectionMerge %join None  OpBranchConditional %c %b %join "
                    "%b = OpLabel  OpBranch %end  %join = OpLabel  OpBranch %end  %end = OpLabel  OpReturn"));
    assert_true(fold_branch(function, label("entry"), label("a")));
    assert_valid(module);
    assert_true(is_switch_header(module, label("entry")) && block("other")->is_removed);
    assert_false(fold_branch(function, label("entry"), label("a")));
}

static void a_latch_cannot_be_folded_out_of_its_loop(void) {
    load(loop_around("OpBranch %latch"));
    assert_false(can_fold_branch(module, label("latch"), label("exit")));
    assert_true(can_fold_branch(module, label("latch"), label("loop")));
    assert_true(fold_branch(function, label("latch"), label("loop")));
    assert_valid(module);
    assert_true(block("exit")->is_stub);
}

static void removing_a_back_edge_keeps_breaks_and_continues(void) {
    static const char *const BODIES[] = {
        "OpBranch %latch", "OpBranchConditional %c %exit %latch",
        "OpSelectionMerge %join None  OpBranchConditional %c %latch %join  %join = OpLabel  OpBranch %latch",
        "OpSelectionMerge %join None  OpBranchConditional %c %latch %join "
        "%join = OpLabel  OpBranchConditional %c %exit %latch",
        "OpSelectionMerge %join None  OpSwitch %n %join 1 %a  %a = OpLabel  OpBranch %exit "
        "%join = OpLabel  OpBranch %latch"};
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        load(loop_around(BODIES[i]));
        assert_true(remove_back_edge(function, label("loop")));
        assert_valid(module);
        assert_int_equal(left_operand(module, value("next")), value("zero"));
        assert_true(!is_loop_header(module, label("loop")) ||
                    block_at(module, latch_of(module, label("loop")))->is_stub);
    }
}

static void a_wrapped_region_can_be_left_early(void) {
    for (uint32_t as_loop = 0; as_loop < 2; as_loop++) {
        load(SHADER(
                .body =
                    "OpBranch %head  %head = OpLabel  OpBranch %a  %a = OpLabel  OpSelectionMerge %join None "
                    "OpBranchConditional %c %b %join  %b = OpLabel  OpReturn  %join = OpLabel  OpBranch %end "
                    "%end = OpLabel  OpReturn"));
        wrap_region(function, label("head"), label("end"), as_loop);
        set_branch(function, label("b"), label("end"));
        assert_valid(module);
        assert_int_equal(nearest_breakable(module, label("b")), label("head"));
        assert_int_equal(is_loop_header(module, label("head")), as_loop);
    }
}

static void a_clone_feeds_the_phis_after_it(void) {
    load(SHADER(.body = DIAMOND));
    CloneMap map = new_clone_map(module);
    map_set(map.values, value("x"), value("two"));
    clone_blocks(function, (BlockId[]){label("then")}, 1, map);
    BlockId copy = cloned_block(map, label("then"));
    redirect_edges(function, label("entry"), label("else"), copy);
    assert_valid(module);
    InstId input = phi_input_from(module, value("z"), copy);
    assert_int_equal(input, cloned_value(module, map, value("y")));
    assert_int_equal(sole_operand(module, input), value("two"));
}

static void repair_carries_a_value_and_recomputes_a_pointer(void) {
    load(SHADER(.body = "%p = OpVariable %pair_ptr Function  OpSelectionMerge %join None "
                        "OpBranchConditional %c %a %b  %a = OpLabel  OpReturn  %b = OpLabel "
                        "%x = OpNot %uint %n  %q = OpAccessChain %uint_ptr %p %zero  OpBranch %join "
                        "%join = OpLabel  OpStore %q %x  OpReturn"));
    assert_false(repair_dominance(function));
    set_branch(function, label("a"), label("join"));
    assert_true(repair_dominance(function));
    assert_valid(module);
    InstId store = inst_at(module, terminator_of(module, label("join")))->previous;
    assert_int_equal(opcode_of(module, store_value(module, store)), OpLoad);
    assert_int_equal(block_of(module, store_pointer(module, store)), label("join"));
}

static void folding_makes_a_kernel_reducible(void) {
    load(kernel_text(
        "OpBranchConditional %c %a %b  %a = OpLabel  %x = OpPhi %uint %zero %entry %y %b  OpBranch %b "
        "%b = OpLabel  %y = OpPhi %uint %one %entry %x %a  OpBranchConditional %c %a %end "
        "%end = OpLabel  OpReturn"));
    assert_true(fold_branch(function, label("entry"), label("a")));
    assert_valid(module);
    assert_int_equal(block("b")->dominator, label("a"));
    assert_int_equal(phi_input_count(module, value("y")), 1);
}

TEST_GROUP(cfg_edit, UNIT_TEST(splitting_a_header_moves_its_selection),
           UNIT_TEST(splitting_a_loop_of_one_block_gives_it_a_continue_target),
           UNIT_TEST(splitting_predecessors_adds_a_phi_only_where_they_differ),
           UNIT_TEST(redirecting_an_edge_keeps_phis_in_step),
           UNIT_TEST(blocks_do_not_merge_across_the_edge_of_a_construct),
           UNIT_TEST(folding_a_selection_dissolves_it),
           UNIT_TEST(an_early_exit_inherits_the_merge_block_of_a_folded_header),
           UNIT_TEST(a_folded_switch_stays_while_a_nested_break_needs_it),
           UNIT_TEST(a_latch_cannot_be_folded_out_of_its_loop),
           UNIT_TEST(removing_a_back_edge_keeps_breaks_and_continues),
           UNIT_TEST(a_wrapped_region_can_be_left_early), UNIT_TEST(a_clone_feeds_the_phis_after_it),
           UNIT_TEST(repair_carries_a_value_and_recomputes_a_pointer),
           UNIT_TEST(folding_makes_a_kernel_reducible))
