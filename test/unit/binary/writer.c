/* What the writer puts back, and in which order. */
#include "unit/fixture.h"

#include "binary/binary.h"
#include "pass/pass.h"

static const char *rewritten(const char *text) { return disassemble(assert_valid(load_text(text))); }

static void writing_what_was_written_changes_nothing(void) {
    WordVector once = assert_valid(load_text(
        SHADER(.body =
                   "OpBranch %loop  %exit = OpLabel  OpReturn "
                   "%loop = OpLabel  %i = OpPhi %uint %zero %entry %next %loop  %next = OpIAdd %uint %i %one "
                   "OpLoopMerge %exit %loop None  OpBranchConditional %c %loop %exit",
               .annotations = "OpName %i \"i\"  OpName %loop \"loop\"  OpDecorate %next RelaxedPrecision")));
    WordVector twice = write_module(load_words(once));
    ASSERT_SAME_WORDS(twice, once);
}

static void numbers_ids_densely(void) {
    WordVector words = assemble(SHADER(.body = "OpReturn"));
    uint32_t bound = words.items[BOUND_WORD];
    words.items[BOUND_WORD] = DEFAULT_MAX_ID_BOUND;
    /* The import is not used, and goes. */
    assert_int_equal(assert_valid(load_words(words)).items[BOUND_WORD], bound - 1);
}

static void keeps_hints_weights_and_wide_cases(void) {
    const char *text =
        rewritten(SHADER(.body = "OpSelectionMerge %loop DontFlatten  OpSwitch %long %loop 4294967297 %case "
                                 "%case = OpLabel  OpBranch %loop  %loop = OpLabel "
                                 "OpLoopMerge %exit %loop Unroll|PartialCount 3 "
                                 "OpBranchConditional %c %loop %exit 9 1  %exit = OpLabel  OpReturn",
                         "%ulong = OpTypeInt 64 0  %long = OpSpecConstant %ulong 7",
                         "OpName %case \"case\"  OpName %exit \"exit\"", "OpCapability Int64"));
    assert_contains(text, "DontFlatten\nOpSwitch");
    assert_contains(text, " 4294967297 %case\n");
    assert_contains(text, " Unroll|PartialCount 3\n");
    assert_contains(text, " %exit 9 1\n");
}

static void repeats_a_line_in_each_block(void) {
    const char *text =
        rewritten(SHADER(.body = "OpLine %file 7 1  %x = OpNot %uint %one  OpBranch %b "
                                 "%b = OpLabel  OpLine %file 7 1  %y = OpNot %uint %x  OpNoLine  OpReturn",
                         .annotations = "%file = OpString \"a.comp\"  OpName %b \"b\""));
    assert_contains(text, "%b = OpLabel\nOpLine");
    assert_contains(text, "OpNoLine\nOpReturn");
}

static void declares_a_cycle_of_types_forwards(void) {
    Module *module =
        load_text("OpCapability Kernel  OpCapability Addresses  OpCapability Linkage "
                  "OpMemoryModel Physical32 OpenCL  OpName %link \"link\"  OpName %node \"node\" "
                  "OpTypeForwardPointer %link CrossWorkgroup  %uint = OpTypeInt 32 0 "
                  "%node = OpTypeStruct %uint %link  %link = OpTypePointer CrossWorkgroup %node");
    TypeId node = declared_type(module, inst_named(module, "node"));
    assert_int_equal(type_at(module, member_type(module, node, 1))->element, node);
    assert_contains(disassemble(assert_valid(module)), "OpTypeForwardPointer %link CrossWorkgroup");
}

static void puts_a_new_global_before_its_user(void) {
    Module *module = load_text(SHADER(.globals = "%both = OpSpecConstantComposite %pair %n %half"));
    set_operand(module, inst_named(module, "both"), FIRST_CONSTITUENT, make_uint(module, 77));
    assert_contains(disassemble(assert_valid(module)), " %uint_77 %float_0_5");
}

static uint32_t count_opcode(WordVector words, Opcode opcode) {
    uint32_t count = 0;
    for (uint32_t at = SPIRV_HEADER_WORDS; at < words.count; at += words.items[at] >> 16)
        count += (words.items[at] & 0xffff) == OPCODE_INFO[opcode].number;
    return count;
}

static void joins_continued_instructions_and_cuts_them_again(void) {
    Module *module = load_text(
        SHADER(.globals =
                   "%s = OpTypeStruct %uint  OpTypeStructContinuedINTEL %float %uint "
                   "%k = OpConstantComposite %s %one  OpConstantCompositeContinuedINTEL %half %two "
                   "%q = OpSpecConstantComposite %s %n %half  OpSpecConstantCompositeContinuedINTEL %n"));
    assert_int_equal(type_of(module, inst_named(module, "k"))->length, 3);
    assert_int_equal(constant_member(module, inst_named(module, "k"), 2), inst_named(module, "two"));
    assert_int_equal(operand_count(module, inst_named(module, "q")), 3);
    assert_int_equal(count_opcode(assert_valid(module), OpTypeStructContinuedINTEL), 0);

    enum { MEMBERS = 70000 };
    InstId *members = NEW_ARRAY(module->arena, InstId, MEMBERS), uint = inst_named(module, "uint");
    for (uint32_t i = 0; i < MEMBERS; i++) members[i] = uint;
    add_global(module, &(InstForm){OpTypeStruct, NO_TYPE, members, MEMBERS, NULL, 0});
    WordVector words = write_module(module);
    assert_int_equal(count_opcode(words, OpTypeStructContinuedINTEL), 1);
    assert_int_equal(LAST(load_words(words)->types).length, MEMBERS);
}

/* With its type and its result, it is one word too long. */
static void continues_a_composite_of_65533_constituents(void) {
    enum { COUNT = SPIRV_MAX_INSTRUCTION_WORDS - 2 };
    Module *module =
        load_text(SHADER(.globals = "%count = OpConstant %uint 65533  %row = OpTypeArray %uint %count"));
    InstId *members = NEW_ARRAY(module->arena, InstId, COUNT), one = inst_named(module, "one");
    for (uint32_t i = 0; i < COUNT; i++) members[i] = one;
    make_composite(module, declared_type(module, inst_named(module, "row")), members, COUNT);
    assert_int_equal(count_opcode(write_module(module), OpConstantCompositeContinuedINTEL), 1);
}

/* The input is invalid, but an inliner may leave such a definition behind. */
static void drops_the_definition_of_a_function_that_has_gone(void) {
    Module *module = load_text(
        SHADER(.body = "%definition = OpExtInst %void %debug DebugFunctionDefinition %scope %other  OpReturn",
               .globals = "%scope = OpExtInst %void %debug DebugInfoNone",
               .capabilities = "OpExtension \"SPV_KHR_non_semantic_info\" "
                               "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"",
               .functions =
                   "%other = OpFunction %void None %action  %start = OpLabel  OpReturn  OpFunctionEnd"));
    assert_true(RUN_MODULE_PASS(module, remove_dead_functions));
    assert_null(strstr(disassemble(assert_valid(module)), "DebugFunctionDefinition"));
}

TEST_GROUP(writer, UNIT_TEST(writing_what_was_written_changes_nothing), UNIT_TEST(numbers_ids_densely),
           UNIT_TEST(keeps_hints_weights_and_wide_cases), UNIT_TEST(repeats_a_line_in_each_block),
           UNIT_TEST(declares_a_cycle_of_types_forwards), UNIT_TEST(puts_a_new_global_before_its_user),
           UNIT_TEST(joins_continued_instructions_and_cuts_them_again),
           UNIT_TEST(continues_a_composite_of_65533_constituents),
           UNIT_TEST(drops_the_definition_of_a_function_that_has_gone))
