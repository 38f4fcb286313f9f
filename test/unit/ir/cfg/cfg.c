/* What update_cfg() finds: order, constructs, stubs and dominators. */
#include "unit/fixture.h"

static const char *block_order(const Function *function) {
    Text text = new_text(&context.arena);
    FOR_EACH_BLOCK (block, function)
        append_text(&text, "%s%%%u", block_index ? " " : "", block_at(function->module, block)->source_id);
    return with_names(text_string(&text));
}

static const Block *block(const Module *module, const char *name) {
    return block_at(module, block_named(module, name));
}

static void assert_dominator(const Module *module, const char *name, const char *dominator) {
    assert_int_equal(block(module, name)->dominator, block_named(module, dominator));
    assert_true(dominates(module, block_named(module, dominator), block_named(module, name)));
    assert_false(dominates(module, block_named(module, name), block_named(module, dominator)));
}

/* The blocks are out of order on purpose. */
static Module *loop_with_selection(void) {
    return load_text(
        SHADER(.body = "OpBranch %loop  %loop = OpLabel  OpLoopMerge %exit %latch None  OpBranch %body "
                       "%body = OpLabel  OpSelectionMerge %join None  OpBranchConditional %c %then %else "
                       "%else = OpLabel  OpBranch %join  %join = OpLabel  OpBranch %latch "
                       "%latch = OpLabel  OpBranch %loop  %then = OpLabel  OpBranch %exit "
                       "%exit = OpLabel  OpReturn"));
}

static void puts_each_construct_in_one_range(void) {
    Module *module = loop_with_selection();
    assert_string_equal(block_order(main_function(module)),
                        "%entry %loop %body %then %else %join %latch %exit");
    BlockId loop = block_named(module, "loop"), body = block_named(module, "body");
    assert_true(block(module, "then")->construct == body && block(module, "join")->construct == loop);
    assert_true(block(module, "loop")->loop == loop && block(module, "exit")->loop == NO_BLOCK);
    assert_int_equal(block(module, "then")->depth, 2);
    assert_true(block(module, "latch")->in_continue && !block(module, "join")->in_continue);
    assert_int_equal(latch_of(module, loop), block_named(module, "latch"));
    assert_int_equal(nearest_breakable(module, block_named(module, "then")), loop);
}

static void dominance_follows_real_edges(void) {
    Module *module = loop_with_selection();
    assert_dominator(module, "join", "else");
    assert_dominator(module, "exit", "then");
    assert_int_equal(common_dominator(module, block_named(module, "exit"), block_named(module, "latch")),
                     block_named(module, "body"));
}

static void keeps_unreachable_blocks_only_as_stubs(void) {
    Module *module = load_text(SHADER(
            .body =
                "OpBranch %loop  %loop = OpLabel  %i = OpPhi %uint %zero %entry %next %latch "
                "OpLoopMerge %exit %latch None  OpBranch %body  %body = OpLabel  OpReturn  %lost = OpLabel  "
                "OpBranch %latch "
                "%latch = OpLabel  %next = OpIAdd %uint %i %one  OpBranch %loop  %exit = OpLabel  OpReturn"));
    assert_string_equal(block_order(main_function(module)), "%entry %loop %body %latch %exit");
    assert_true(block(module, "lost")->is_removed && block(module, "latch")->is_stub);
    assert_int_equal(terminator_opcode(module, block_named(module, "exit")), OpUnreachable);
    assert_true(
        is_undef(module, phi_input_from(module, inst_named(module, "i"), block_named(module, "latch"))));
    assert_valid(module);
}

static void finds_the_successor_of_a_value(void) {
    Module *module = load_text(
        SHADER(.body = "OpSelectionMerge %end None  OpSwitch %minus %end -1 %a 3 %b "
                       "%a = OpLabel  OpBranch %end  %b = OpLabel  OpBranch %end  %end = OpLabel  OpReturn"));
    BlockId entry = block_named(module, "entry");
    assert_int_equal(successor_for(module, entry, 0xffffffff), block_named(module, "a"));
    assert_int_equal(successor_for(module, entry, 3), block_named(module, "b"));
    assert_int_equal(successor_for(module, entry, 4), block_named(module, "end"));
}

static void finds_dominators_in_irreducible_flow(void) {
    /* A single walk in order would take %a for the dominator of %b, and so of %tail. */
    Module *module =
        load_text(kernel_text("OpBranchConditional %c %a %side  %a = OpLabel  OpBranch %b  %b = OpLabel "
                              "OpBranchConditional %c %back %tail  %side = OpLabel  OpBranch %back "
                              "%back = OpLabel  OpBranch %b  %tail = OpLabel  OpReturn"));
    assert_false(module->is_structured);
    assert_dominator(module, "b", "entry");
    assert_dominator(module, "back", "entry");
    assert_dominator(module, "tail", "b");
    assert_valid(module);
}

static void a_kernel_has_no_constructs_whatever_it_declares(void) {
    Module *module =
        load_text(kernel_text("OpBranch %a  %a = OpLabel  OpLoopMerge %b %tail Unroll  OpBranch %b "
                              "%b = OpLabel  OpBranchConditional %c %a %tail  %tail = OpLabel  OpReturn"));
    assert_int_equal(block(module, "b")->construct, NO_BLOCK);
    assert_dominator(module, "tail", "b");
    assert_valid(module);
}

TEST_GROUP(cfg, UNIT_TEST(puts_each_construct_in_one_range), UNIT_TEST(dominance_follows_real_edges),
           UNIT_TEST(keeps_unreachable_blocks_only_as_stubs), UNIT_TEST(finds_the_successor_of_a_value),
           UNIT_TEST(finds_dominators_in_irreducible_flow),
           UNIT_TEST(a_kernel_has_no_constructs_whatever_it_declares))
