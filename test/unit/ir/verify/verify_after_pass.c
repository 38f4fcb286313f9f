/* What the verifier says when a pass has broken the IR. Each test plays such a pass. */
#include "unit/fixture.h"

#include "ir/verify/verify.h"

static Module *diamond(void) {
    return load_text(
        SHADER(.body = "%x = OpNot %uint %n  OpSelectionMerge %join None  OpBranchConditional %c %then %join "
                       "%then = OpLabel  %y = OpNot %uint %x  OpBranch %join "
                       "%join = OpLabel  %z = OpPhi %uint %x %entry %y %then  OpReturn"));
}

static void verify_function(void *module) { verify_after_pass(main_function(module), "a_pass"); }
static void verify_whole(void *module) { verify_module_after_pass(module, "a_pass"); }

static void expect_fault(Module *module, const char *message) {
    expect_failure(FAILURE_INTERNAL, message, verify_function, module);
    assert_contains(context.message, "after a_pass: ");
}

static void finds_a_use_of_what_was_removed(void) {
    Module *module = diamond();
    remove_inst(module, inst_named(module, "x"));
    expect_fault(module, "is not defined in any block that is reached");
}

static void finds_a_definition_that_has_moved_too_far(void) {
    Module *module = diamond();
    move_inst(module, inst_named(module, "x"), block_named(module, "then"), inst_named(module, "y"));
    expect_fault(module, "does not dominate block b1");
}

static void finds_a_wrong_use_count(void) {
    Module *module = diamond();
    inst_at(module, inst_named(module, "y"))->operands[SOLE_OPERAND] = inst_named(module, "one");
    expect_fault(module, "its use count is 2, and it has 1 uses");

    module = diamond();
    inst_at(module, inst_named(module, "n"))->use_count++;
    expect_failure(FAILURE_INTERNAL, "its use count is 2, and it has 1 uses", verify_whole, module);
}

static void finds_broken_links(void) {
    Module *module = diamond();
    inst_at(module, inst_named(module, "y"))->block = block_named(module, "entry");
    expect_fault(module, "its links are wrong");

    module = diamond();
    move_inst(module, inst_named(module, "y"), block_named(module, "then"), NO_INST);
    expect_fault(module, "a block must end with its only terminator");

    module = diamond();
    block_at(module, block_named(module, "then"))->inst_count++;
    expect_fault(module, "the block counts 3 instructions, and has 2");
}

static void finds_edges_out_of_step(void) {
    Module *module = diamond();
    block_at(module, block_named(module, "then"))->predecessors.count = 0;
    expect_fault(module, "is not among its predecessors");

    module = diamond();
    remove_phi_input(module, inst_named(module, "z"), 0);
    expect_fault(module, "it has a wrong number of operands or edges");
}

static void finds_a_phi_input_that_was_never_set(void) {
    Module *module = diamond();
    add_phi(module, block_named(module, "join"), int_type(module, 32, false), NULL);
    expect_fault(module, "an operand is missing");
}

static void finds_wrong_types_and_structure(void) {
    Module *module = diamond();
    set_operand(module, inst_named(module, "y"), SOLE_OPERAND, inst_named(module, "half"));
    expect_fault(module, "type mismatch");

    module = diamond();
    set_construct(main_function(module), block_named(module, "entry"), NO_BLOCK, NO_BLOCK);
    expect_fault(module, "without an OpSelectionMerge");
}

TEST_GROUP(verify_after_pass, UNIT_TEST(finds_a_use_of_what_was_removed),
           UNIT_TEST(finds_a_definition_that_has_moved_too_far), UNIT_TEST(finds_a_wrong_use_count),
           UNIT_TEST(finds_broken_links), UNIT_TEST(finds_edges_out_of_step),
           UNIT_TEST(finds_a_phi_input_that_was_never_set), UNIT_TEST(finds_wrong_types_and_structure))
