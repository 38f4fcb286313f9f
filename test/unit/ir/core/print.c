/* The IR as text. */
#include "unit/fixture.h"

#include "ir/core/print.h"

static const char *printed_inst(const Module *module, const char *name) {
    Text text = new_text(&context.arena);
    print_inst(&(Printer){&text, module, true}, inst_named(module, name));
    return with_names(text_string(&text));
}

static void prints_types_operands_and_literals(void) {
    Module *module =
        load_text(SHADER(.body = "%p = OpVariable %pair_ptr Function  %x = OpCompositeExtract %float %m 1 2 "
                                 "%y = OpExtInst %vec3 %glsl Cross %v3 %v3  OpReturn"));
    assert_string_equal(printed_inst(module, "p"), "%p: *OpTypeStruct%pair = OpVariable 7");
    assert_string_equal(printed_inst(module, "x"), "%x: f32 = OpCompositeExtract %m 1 2");
    assert_string_equal(printed_inst(module, "y"), "%y: f32x3 = GlslCross %v3 %v3");
    assert_string_equal(printed_inst(module, "m"), "%m: f32x3x2 = OpConstantNull");
    assert_string_equal(printed_inst(module, "minus"), "%minus: i32 = OpConstant 0xffffffff");
}

static void prints_a_module_with_its_edges_and_escaped_names(void) {
    Module *module =
        load_text(SHADER(.body = "OpBranch %loop  %loop = OpLabel  %x = OpFAdd %float %half %half "
                                 "OpLoopMerge %exit %loop Unroll  OpBranchConditional %c %loop %exit "
                                 "%exit = OpLabel  OpReturn",
                         .annotations = "OpName %x \"\x1b[2J\\\"\n\"  OpDecorate %x NoContraction"));
    Text text = new_text(&context.arena);
    print_module(&text, module);
    assert_contains(text_string(&text), " \"main\"\n");
    assert_contains(text_string(&text), "\nb2:  ; from b1 b2, merge b3, continue b2, control 0x1\n");
    assert_contains(text_string(&text), "  ; NoContraction, \"\\u001b[2J\\\"\\u000a\"\n");
    assert_contains(text_string(&text), " -> b2 b3\n");
}

TEST_GROUP(print, UNIT_TEST(prints_types_operands_and_literals),
           UNIT_TEST(prints_a_module_with_its_edges_and_escaped_names))
