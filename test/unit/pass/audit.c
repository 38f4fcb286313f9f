/* --validate-after-all holds a pass to its word. These passes do not keep it. */
#include "unit/fixture.h"

#include "analysis/module/nan_tests.h"
#include "pass/audit.h"

static Module *module;

static void run_audited(void *argument) {
    const Pass *pass = argument;
    module = load_text(SHADER(.body = "%local = OpVariable %local_ptr Function  %x = OpIAdd %uint %one %one "
                                      "%y = OpBitcast %float %x  OpStore %local %x  OpReturn",
                              .globals = "%local_ptr = OpTypePointer Function %uint"));
    Function *function = main_function(module);
    Frame frame = open_frame(module, function, pass->name);
    Audit audit = begin_audit(module, function);
    bool changed = pass->on_function(function);
    end_audit(&audit, pass, changed);
    close_frame(&frame, changed);
}

static void expect_fault(Pass pass, const char *fault) {
    pass.name = "liar";
    expect_failure(FAILURE_INTERNAL, format_text("the pass 'liar' %s", fault), run_audited, &pass);
}

static void expect_no_fault(Pass pass) { run_audited(&pass); }

static Builder builder_at_end(Function *function) {
    return builder_before_terminator(module, entry_block(function));
}

static bool edit_in_secret(Function *function) {
    (void)function;
    set_operand(module, inst_named(module, "x"), 0, inst_named(module, "zero"));
    return false;
}

static void a_change_must_be_reported(void) {
    expect_fault((Pass){.on_function = edit_in_secret}, "reported no change, and made one");
}

static bool split_entry(Function *function) {
    split_block(function, inst_named(module, "y"));
    return true;
}

static void the_cfg_must_be_preserved(void) {
    expect_fault((Pass){.on_function = split_entry, .preserves = ANALYSIS_CFG}, "claims to preserve the CFG");
    expect_no_fault((Pass){.on_function = split_entry});
}

static bool leak_pointer(Function *function) {
    Builder builder = builder_at_end(function);
    InstId local = inst_named(module, "local");
    build_binary(&builder, OpPtrEqual, bool_type(module), local, local);
    return true;
}

static void aliases_must_be_preserved(void) {
    expect_fault((Pass){.on_function = leak_pointer, .preserves = ANALYSIS_ALIASES},
                 "claims to preserve aliases");
}

static bool add_nan_test(Function *function) {
    Builder builder = builder_at_end(function);
    build_unary(&builder, OpIsNan, bool_type(module), inst_named(module, "y"));
    return true;
}

static void the_absence_of_nan_tests_must_be_preserved(void) {
    expect_fault((Pass){.on_function = add_nan_test, .preserves = ANALYSIS_NAN_TESTS},
                 "claims to add no test for NaN");
    expect_no_fault((Pass){.on_function = add_nan_test, .preserves = ANALYSIS_CFG | ANALYSIS_ALIASES});
}

static bool ask_for_nan_tests(Function *function) { return tests_for_nan(function); }

static void an_analysis_must_be_declared(void) {
    expect_fault((Pass){.on_function = ask_for_nan_tests}, "used an analysis that its row does not need");
    expect_no_fault((Pass){.on_function = ask_for_nan_tests, .needs = ANALYSIS_NAN_TESTS});
}

TEST_GROUP(audit, UNIT_TEST(a_change_must_be_reported), UNIT_TEST(the_cfg_must_be_preserved),
           UNIT_TEST(aliases_must_be_preserved), UNIT_TEST(the_absence_of_nan_tests_must_be_preserved),
           UNIT_TEST(an_analysis_must_be_declared))
