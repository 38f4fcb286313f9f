/* What the loader makes of good input, and what it says about bad. */
#include "unit/fixture.h"

#include "binary/binary.h"

static void load(void *words) { load_words(*(WordVector *)words); }

static void expect_refusal(Failure failure, const char *message, WordVector words) {
    expect_failure(failure, message, load, &words);
}

static WordVector with_word(uint32_t position, uint32_t word) {
    WordVector words = assemble(SHADER(.body = "OpReturn"));
    words.items[position] = word;
    return words;
}

static void reads_either_byte_order(void) {
    WordVector words = assemble(SHADER(.annotations = "OpName %main \"a longer name\""));
    WordVector native = write_module(load_words(words));
    for (uint32_t i = 0; i < words.count; i++) {
        uint32_t word = words.items[i];
        words.items[i] = word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
    }
    WordVector swapped = write_module(load_words(words));
    ASSERT_SAME_WORDS(swapped, native);
}

static void refuses_a_bad_header(void) {
    expect_refusal(FAILURE_INVALID, "the module is empty", (WordVector){0});
    expect_refusal(FAILURE_INVALID, "word 0: not SPIR-V", with_word(0, 0x474e5089));
    expect_refusal(FAILURE_INVALID, "word 1: 0x00010001 is not a version", with_word(1, 0x10001));
    expect_refusal(FAILURE_UNSUPPORTED, "SPIR-V 1.7 is not known", with_word(1, SPIRV_VERSION(1, 7)));
    expect_refusal(FAILURE_INVALID, "outside the module's bound of 3", with_word(BOUND_WORD, 3));
    expect_refusal(FAILURE_INVALID, "word 5: OpCapability: the instruction's word count is 0",
                   with_word(5, 17));
}

static void refuses_a_module_that_is_cut_anywhere(void) {
    WordVector words = assemble(SHADER(.body = "OpBranch %next  %next = OpLabel  OpReturn"));
    while (--words.count) expect_refusal(FAILURE_INVALID, "cut short", words);
}

static void refuses_bad_instructions(void) {
    static const struct {
        const char *message;
        Shader shader;
    } CASES[] = {
        {"id %ghost is used but not defined", {.body = "%x = OpIAdd %uint %one %ghost  OpReturn"}},
        {"id %one is defined twice", {.body = "!0x00040053 %uint %one %two  OpReturn"}},
        {"id %entry is defined twice", {.body = "OpReturn  %entry = OpLabel  OpReturn"}},
        {"its result type %one is not a type", {.body = "%x = OpCopyObject %one %one  OpReturn"}},
        {"OpIAdd: it has too few operands", {.body = "!0x00040080 %uint %x %one  OpReturn"}},
        {"OpIAdd: it has too many operands", {.body = "!0x00060080 %uint %x %one %one %one  OpReturn"}},
        {"OpStore: it has too few operands", {.body = "!0x0004003e %one %one !2  OpReturn"}},
        {"a string does not end", {.annotations = "!0x00030005 %main !0x41414141"}},
        {"the last block has no terminator", {.body = ""}},
        {"the block before it has no terminator", {.body = "%next = OpLabel  OpReturn"}},
        {"it stands outside any block", {.body = "OpReturn  OpReturn"}},
        {"it stands outside any function", {.globals = "%x = OpIAdd %uint %one %one"}},
        {"it cannot stand in a block", {.body = "%x = OpConstant %uint 9  OpReturn"}},
        {"it comes too late", {.globals = "OpName %main \"late\""}},
        {"id %later is not defined before it",
         {.globals = "%s = OpTypeStruct %later  %later = OpTypeSampler"}},
        {"id %s is not defined before it", {.globals = "%s = OpTypeStruct %s"}},
        {"%one is not a type", {.globals = "%s = OpTypeStruct %one"}},
        {"%one is not a label", {.body = "OpBranch %one"}},
        {"label %nowhere is used but not defined", {.body = "OpBranch %nowhere"}},
        {"a branch leads to the function's first block", {.body = "OpBranch %entry"}},
        {"%entry is not a label of this function",
         {.functions = "%f = OpFunction %void None %action  %b = OpLabel  OpBranch %entry  OpFunctionEnd"}},
        {"between a merge instruction and its branch",
         {.body = "OpSelectionMerge %b None  %x = OpNot %uint %one  OpBranch %b  %b = OpLabel  OpReturn"}},
        {"it is not in the first block",
         {.body = "OpBranch %b  %b = OpLabel  %x = OpVariable %uint_ptr Function  OpReturn"}},
        {"it has 2 inputs for 1 predecessors",
         {.body = "OpBranch %b  %b = OpLabel  %x = OpPhi %uint %one %entry %one %b  OpReturn"}},
        {"it is in the first block", {.body = "%x = OpPhi %uint  OpReturn"}},
        {"%b is no predecessor", {.body = "OpBranch %b  %b = OpLabel  %x = OpPhi %uint %one %b  OpReturn"}},
        {"it is not at the top of its block",
         {.body =
              "OpBranch %b  %b = OpLabel  %y = OpNot %uint %one  %x = OpPhi %uint %one %entry  OpReturn"}},
        {"its selector %half is not an integer",
         {.body = "OpSelectionMerge %b None  OpSwitch %half %b  %b = OpLabel  OpReturn"}},
        {"it needs a decoration group", {.annotations = "OpGroupDecorate %main %one"}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        expect_refusal(FAILURE_INVALID, CASES[i].message, assemble(shader_text(CASES[i].shader)));
}

static void gives_up_on_what_the_grammar_lacks(void) {
    expect_refusal(FAILURE_UNSUPPORTED, "opcode 65000 is not known",
                   assemble(SHADER(.body = "!0x0001fde8  OpReturn")));
    expect_refusal(FAILURE_UNSUPPORTED, "operand value 99999 is not known",
                   assemble(SHADER(.annotations = "OpDecorate %one !99999")));
    expect_refusal(FAILURE_UNSUPPORTED, "instruction 999 of GLSL.std.450 is not known",
                   assemble(SHADER(.body = "!0x0006000c %float %x %glsl !999 %half  OpReturn")));
}

static void keeps_unfamiliar_extensions_and_non_semantic_sets(void) {
    Module *module = load_text(SHADER(.body = "%x = OpExtInst %void %notes 7 %one %pair  OpReturn",
                                      .capabilities = "OpExtension \"SPV_NOBODY_novelty\" "
                                                      "OpExtension \"SPV_KHR_non_semantic_info\" "
                                                      "%notes = OpExtInstImport \"NonSemantic.Notes\""));
    const char *text = disassemble(assert_valid(module));
    assert_contains(text, "SPV_NOBODY_novelty");
    assert_contains(text, " 7 %uint_1 %_struct");
}

static void interns_what_has_no_identity(void) {
    Module *module =
        load_text(SHADER(.globals = "%uno = OpConstant %uint 1  %twin = OpTypeStruct %uint %float "
                                    "%other_n = OpSpecConstant %uint 5"));
    assert_int_equal(resolve(module, inst_named(module, "uno")), inst_named(module, "one"));
    assert_int_equal(make_uint(module, 1), inst_named(module, "one"));
    assert_false(is_removed(module, inst_named(module, "twin")));
    assert_false(is_removed(module, inst_named(module, "other_n")));
}

static void a_decorated_scalar_type_is_still_the_only_one(void) {
    Module *module = load_text(SHADER(.annotations = "OpDecorateString %uint UserSemantic \"word\""));
    assert_int_equal(int_type(module, 32, false), declared_type(module, inst_named(module, "uint")));
}

static void a_string_ends_at_its_first_zero_byte(void) {
    Module *module = load_text(
        SHADER(.annotations = "!0x0005000f !5 %main !0x41410061 %kept",
               .globals = "%kept_ptr = OpTypePointer Private %uint  %kept = OpVariable %kept_ptr Private"));
    InstId entry_point = LAST(module->sections[SECTION_ENTRY_POINTS]);
    assert_int_equal(interface_variable_count(module, entry_point), 1);
    assert_string_equal(literal_string(module, entry_point, 1), "a");
}

static void orders_phi_inputs_by_predecessor(void) {
    Module *module =
        load_text(SHADER(.body = "OpSelectionMerge %join None  OpBranchConditional %c %then %join "
                                 "%then = OpLabel  OpBranch %join "
                                 "%join = OpLabel  %x = OpPhi %uint %two %then %one %entry  OpReturn"));
    InstId phi = inst_named(module, "x");
    assert_int_equal(phi_input_from(module, phi, block_named(module, "entry")), inst_named(module, "one"));
    assert_int_equal(phi_input_from(module, phi, block_named(module, "then")), inst_named(module, "two"));
}

static void spreads_decoration_groups(void) {
    Module *module = load_text(SHADER(.body = "%x = OpVariable %uint_ptr Function  OpReturn",
                                      .annotations = "OpDecorate %group RelaxedPrecision "
                                                     "OpDecorate %group Volatile  %group = OpDecorationGroup "
                                                     "OpGroupDecorate %group %x "
                                                     "OpGroupMemberDecorate %group %pair 1"));
    InstId variable = inst_named(module, "x"), pair = inst_named(module, "pair");
    assert_true(inst_at(module, variable)->flags & INST_RELAXED_PRECISION);
    assert_true(has_decoration(module, variable, DecorationVolatile));
    assert_true(find_member_decoration(module, pair, 1, DecorationRelaxedPrecision));
    assert_true(find_member_decoration(module, pair, 1, DecorationVolatile));
    assert_false(find_member_decoration(module, pair, 0, DecorationVolatile));
    assert_null(strstr(disassemble(assert_valid(module)), "Group"));
}

/* The quick path takes whatever the table of effects lists, and asks nothing else. */
static void the_quick_path_takes_only_plain_instructions(void) {
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (!(OPCODE_EFFECTS[opcode] & EFFECT_LISTED)) continue;
        if (has_trait(opcode, TRAIT_HAS_TYPE) != has_trait(opcode, TRAIT_HAS_RESULT))
            fail_msg("%s has only one of a type and a result", opcode_name(opcode));
        if (has_trait(opcode, TRAIT_NEVER_IN_BLOCK | TRAIT_DEBUG_INFO) || is_variable(opcode))
            fail_msg("%s stands in no block", opcode_name(opcode));
    }
}

static void the_quick_path_and_the_full_one_agree(void) {
    /* The memory operands send the second load the long way. */
    Module *module = load_text(SHADER(.body = "%x = OpVariable %uint_ptr Function  %quick = OpLoad %uint %x "
                                              "%full = OpLoad %uint %x Aligned 4  OpReturn"));
    const Inst *quick = inst_at(module, inst_named(module, "quick")),
               *full = inst_at(module, inst_named(module, "full"));
    assert_int_equal(dirty_mask(quick), dirty_mask(full));
    assert_int_equal(use_count(module, inst_named(module, "x")), 2);
    assert_valid(module);
}

TEST_GROUP(loader, UNIT_TEST(reads_either_byte_order), UNIT_TEST(refuses_a_bad_header),
           UNIT_TEST(refuses_a_module_that_is_cut_anywhere), UNIT_TEST(refuses_bad_instructions),
           UNIT_TEST(gives_up_on_what_the_grammar_lacks),
           UNIT_TEST(keeps_unfamiliar_extensions_and_non_semantic_sets),
           UNIT_TEST(interns_what_has_no_identity), UNIT_TEST(a_decorated_scalar_type_is_still_the_only_one),
           UNIT_TEST(a_string_ends_at_its_first_zero_byte), UNIT_TEST(orders_phi_inputs_by_predecessor),
           UNIT_TEST(spreads_decoration_groups), UNIT_TEST(the_quick_path_takes_only_plain_instructions),
           UNIT_TEST(the_quick_path_and_the_full_one_agree))
