/* What the verifier refuses in its input, and what it must take. spirv-val is asked about each case too. */
#include "unit/fixture.h"

#include "ir/verify/verify.h"
#include "pass/pass.h"

typedef struct Case {
    const char *message;
    Shader shader;
} Case;

static void expect_refusals(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *text = shader_text(cases[i].shader);
        if (!validator_complaint(assemble(text))) fail_msg("spirv-val takes the case '%s'", cases[i].message);
        expect_verifier_failure(FAILURE_INVALID, cases[i].message, text);
    }
}

#define BODY(text)                                                                                           \
    { .body = text "  OpReturn" }
#define GLOBALS(text)                                                                                        \
    { .globals = (text) }
#define IF(then, merge)                                                                                      \
    "OpSelectionMerge " merge " None  OpBranchConditional %c " then " " merge " " then " = OpLabel "
#define LOOP(body)                                                                                           \
    "OpBranch %loop  %loop = OpLabel  OpLoopMerge %exit %latch None " body " %exit = OpLabel  OpReturn"
#define HELPER                                                                                               \
    "%helper = OpFunction %uint None %helper_type  %k = OpFunctionParameter %uint  %start = OpLabel "
#define HELPER_TYPE "%helper_type = OpTypeFunction %uint %uint "

static void names_the_place_and_the_cause(void) {
    expect_verifier_failure(
        FAILURE_INVALID,
        "function %main \"ma\\x1bin\", block %entry: `%x: f32 = OpFAdd %half %one`: type mismatch: "
        "operand 2, %one, has type u32 and needs the type of operand 1",
        SHADER(.body = "%x = OpFAdd %float %half %one  OpReturn",
               .annotations = "OpName %main \"ma\x1bin\""));
}

static void a_long_name_leaves_room_for_the_cause(void) {
    const char *name = format_text("OpName %%main \"%02000d\"", 0);
    expect_verifier_failure(FAILURE_INVALID, "000...\", block %entry: `OpReturnValue %one`: type mismatch",
                            SHADER(.body = "OpReturnValue %one", .annotations = name));
}

static void refuses_operands_out_of_reach(void) {
    static const Case CASES[] = {
        {"%uint is an OpTypeInt, and not a value", BODY("%x = OpNot %uint %uint")},
        {"%entry is an OpLabel, and not a value", BODY("%x = OpNot %uint %entry")},
        {"%text is an OpString, and not a value",
         {"OpControlBarrier %text %two %zero  OpReturn", .annotations = "%text = OpString \"a\""}},
        {"the call %x gives no value", BODY("%x = OpFunctionCall %void %main  %y = OpCopyObject %void %x")},
        {"%main is an OpFunction, and not a value", BODY("%x = OpCopyObject %void %main")},
        {"the definition of %y does not dominate it", BODY("%x = OpNot %uint %y  %y = OpNot %uint %one")},
        {"the definition of %x does not dominate it", BODY("%x = OpNot %uint %x")},
        {"the definition of %y does not dominate it",
         BODY(IF("%a", "%b") "%y = OpNot %uint %one  OpBranch %b  %b = OpLabel  %x = OpNot %uint %y")},
        {"does not dominate block %entry, from which it comes",
         BODY(IF("%a",
                 "%b") "%y = OpNot %uint %one  OpBranch %b  %b = OpLabel  %x = OpPhi %uint %y %a %y %entry")},
        {"%y is not defined in any block that is reached",
         BODY("OpBranch %b  %a = OpLabel  %y = OpNot %uint %one  OpBranch %b  %b = OpLabel "
              "%x = OpNot %uint %y")},
        {"%k belongs to another function",
         {"%x = OpNot %uint %k  OpReturn", HELPER_TYPE,
          .functions = HELPER "OpReturnValue %k  OpFunctionEnd"}},
        {"%x belongs to another function",
         {"%x = OpNot %uint %one  OpReturn", HELPER_TYPE,
          .functions = HELPER "OpReturnValue %x  OpFunctionEnd"}},
        {"%x belongs to another function",
         {"%x = OpNot %uint %one  OpReturn", HELPER_TYPE,
          .functions = HELPER
          "OpBranch %b  %b = OpLabel  %y = OpPhi %uint %x %start  OpReturnValue %y  OpFunctionEnd"}},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

static void refuses_broken_structure(void) {
    static const Case CASES[] = {
        {"without an OpSelectionMerge",
         BODY("OpBranchConditional %c %a %b  %a = OpLabel  OpBranch %b  %b = OpLabel")},
        {"it chooses between %a and %loop",
         BODY("OpBranchConditional %c %a %loop  %a = OpLabel  OpBranch %loop  %loop = OpLabel "
              "OpLoopMerge %exit %loop None  OpBranchConditional %c %exit %loop  %exit = OpLabel")},
        {"enters or leaves a construct",
         {.body = "OpSelectionMerge %end None  OpBranchConditional %c %a %a  %end = OpLabel  OpBranch %b "
                  "%a = OpLabel  OpBranch %b  %b = OpLabel  OpBranch %end"}},
        {"its switch has no OpSelectionMerge", BODY("OpSwitch %n %a  %a = OpLabel")},
        {"OpBranch cannot follow its merge instruction",
         BODY("OpSelectionMerge %a None  OpBranch %a  %a = OpLabel")},
        {"shares it with another construct",
         BODY(IF("%a", "%end") IF("%b", "%end") "OpBranch %end  %end = OpLabel")},
        {"its branch to %end enters or leaves a construct",
         BODY(IF("%a", "%end")
                  IF("%b", "%join") "OpBranch %end  %join = OpLabel  OpBranch %end  %end = OpLabel")},
        {"its branch to %end enters or leaves a construct",
         BODY("OpSelectionMerge %end None  OpSwitch %n %a  %a = OpLabel  OpSelectionMerge %join None "
              "OpSwitch %n %b  %b = OpLabel  OpBranch %end  %join = OpLabel  OpBranch %end  %end = OpLabel")},
        {"not the header of its innermost loop", {.body = "OpBranch %a  %a = OpLabel  OpBranch %a"}},
        {"the loop has no back edge", {.body = LOOP("OpBranch %latch  %latch = OpLabel  OpBranch %exit")}},
        {"not from the end of the continue construct",
         {.body = LOOP("OpBranch %a  %a = OpLabel  OpBranchConditional %c %loop %latch  %latch = OpLabel  "
                       "OpBranch %loop")}},
        {"it ends with OpReturn inside a continue construct",
         {.body = LOOP(
              "OpBranch %latch  %latch = OpLabel " IF("%a", "%b") "OpReturn  %b = OpLabel  OpBranch %loop")}},
        {"its branch to %exit enters or leaves a construct",
         {.body = LOOP("OpBranch %latch  %latch = OpLabel  OpBranchConditional %c %exit %b  %b = OpLabel  "
                       "OpBranch %loop")}},
        {"its continue target %latch is not directly inside the loop, or is a merge block",
         {.body = LOOP("OpBranch %a  %a = OpLabel " IF(
              "%b", "%latch") "OpBranch %latch  %latch = OpLabel  OpBranch %loop")}},
        {"its merge instruction has too few operands",
         BODY("OpBranch %a  %a = OpLabel  !0x000400f6 %b %a !0x100  OpBranchConditional %c %a %b "
              "%b = OpLabel")},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

static void refuses_wrong_types_in_arithmetic(void) {
    static const Case CASES[] = {
        {"needs a scalar or vector of integers", BODY("%x = OpIAdd %float %half %half")},
        {"needs a scalar or vector of unsigned integers", BODY("%x = OpUDiv %int %minus %minus")},
        {"its result needs the type of operand 1", BODY("%x = OpFNegate %vec3 %v2")},
        {"its result needs bools in the shape", BODY("%x = OpFOrdEqual %bool %v2 %v2")},
        {"in another width", BODY("%x = OpFConvert %float %half")},
        {"needs a row of operand 1", BODY("%x = OpMatrixTimesVector %vec3 %m %v3")},
        {"a row for each column", BODY("%x = OpMatrixTimesMatrix %mat2x3 %m %m")},
        {"a square matrix", BODY("%x = OpExtInst %float %glsl Determinant %m")},
        {"needs a vector of 3 floats", BODY("%x = OpExtInst %vec2 %glsl Cross %v2 %v2")},
        {"holds the type of operand 1 twice", BODY("%x = OpIAddCarry %pair %one %one")},
        {"needs a pointer to the type",
         BODY("%p = OpVariable %uint_ptr Function  %x = OpExtInst %float %glsl Modf %half %p")},
        {"needs as many bits as the result", BODY("%x = OpBitcast %uint %v2")},
        {"needs a pointer, a number", BODY("%x = OpBitcast %uint %true")},
        {"needs a bool, or one for each component", BODY("%x = OpSelect %uint %one %one %two")},
        {"operand 3, %minus, has type i32 and needs u32", BODY("%x = OpSelect %uint %c %one %minus")},
        {"its input %half has type f32", BODY("OpBranch %a  %a = OpLabel  %x = OpPhi %uint %half %entry")},
        {"needs a bool", BODY("OpSelectionMerge %a None  OpBranchConditional %one %a %a  %a = OpLabel")},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

#define PAIR_VARIABLE "%p = OpVariable %pair_ptr Function "

static void refuses_wrong_types_in_composites_and_memory(void) {
    static const Case CASES[] = {
        {"type f32x3 has no member 3", BODY("%x = OpCompositeExtract %float %m 0 3")},
        {"type f32 has no member 0", BODY("%x = OpCompositeExtract %float %half 0")},
        {"it has no index", BODY("%x = OpCompositeExtract %vec2 %v2")},
        {"its result needs type f32x3", BODY("%x = OpCompositeExtract %float %m 0")},
        {"operand 1, %one, has type u32 and needs f32", BODY("%x = OpCompositeInsert %vec2 %one %v2 0")},
        {"it has 4 components, and its type has 3", BODY("%x = OpCompositeConstruct %vec3 %v2 %v2")},
        {"it has 1 constituents, and its type has 2", BODY("%x = OpCompositeConstruct %pair %one")},
        {"its result needs a composite type", BODY("%x = OpCompositeConstruct %uint %one")},
        {"its operands have no component 5", BODY("%x = OpVectorShuffle %vec2 %v2 %v3 0 5")},
        {"a component for each index", BODY("%x = OpVectorShuffle %vec3 %v2 %v3 0 1")},
        {"operand 1, %v2, has type f32x2 and needs f32x3", BODY("%x = OpCopyObject %vec3 %v2")},
        {"needs a pointer", BODY("%x = OpLoad %uint %one")},
        {"needs a pointer", BODY("%x = OpAtomicIAdd %uint %one %one %zero %one")},
        {"its result needs type OpTypeStruct%pair", BODY(PAIR_VARIABLE "%x = OpLoad %uint %p")},
        {"operand 2, %one, has type u32", BODY(PAIR_VARIABLE "OpStore %p %one")},
        {"it copies u32 to", BODY(PAIR_VARIABLE "%q = OpVariable %uint_ptr Function  OpCopyMemory %p %q")},
        {"its index %n into a struct is not a constant",
         BODY(PAIR_VARIABLE "%x = OpAccessChain %uint_ptr %p %n")},
        {"has no member for its index %two", BODY(PAIR_VARIABLE "%x = OpAccessChain %uint_ptr %p %two")},
        {"needs an integer scalar", BODY(PAIR_VARIABLE "%x = OpAccessChain %uint_ptr %p %half")},
        {"needs to be a pointer to f32", BODY(PAIR_VARIABLE "%x = OpAccessChain %uint_ptr %p %one")},
        {"whose member is a runtime array", BODY(PAIR_VARIABLE "%x = OpArrayLength %uint %p 1")},
        {"needs an image", BODY("%x = OpImageFetch %vec3 %v2 %one")},
        {"has type OpTypeStruct%other and needs OpTypeStruct%pair",
         {PAIR_VARIABLE "OpStore %p %k  OpReturn",
          .globals = "%other = OpTypeStruct %uint %uint  %k = OpUndef %other"}},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

#define POINTERS(text)                                                                                       \
    {                                                                                                        \
        text "  OpReturn",                                                                                   \
            "%to_uint = OpTypePointer StorageBuffer %uint  %p = OpConstantNull %to_uint "                    \
            "%to_float = OpTypePointer StorageBuffer %float  %q = OpConstantNull %to_float "                 \
            "%to_any = OpTypeUntypedPointerKHR StorageBuffer  %untyped = OpConstantNull %to_any",            \
            .capabilities = "OpCapability VariablePointers  OpCapability UntypedPointersKHR "                \
                            "OpExtension \"SPV_KHR_untyped_pointers\""                                       \
    }

static void refuses_wrong_pairs_of_pointers(void) {
    static const Case CASES[] = {
        {"operand 1, %one, has type u32 and needs a pointer", POINTERS("%x = OpPtrDiff %uint %one %one")},
        {"operand 2, %q, has type *f32 and needs *u32", POINTERS("%x = OpPtrDiff %uint %p %q")},
        {"operand 2, %untyped, has type", POINTERS("%x = OpPtrDiff %uint %p %untyped")},
        {"its result needs an integer scalar", POINTERS("%x = OpPtrDiff %float %p %p")},
        {"operand 1, %one, has type u32 and needs a pointer", POINTERS("%x = OpPtrEqual %bool %one %p")},
        {"operand 2, %true, has type bool and needs a pointer",
         POINTERS("%x = OpPtrEqual %bool %untyped %true")},
        {"operand 2, %q, has type *f32 and needs *u32", POINTERS("%x = OpPtrNotEqual %bool %p %q")},
        {"its result needs a bool", POINTERS("%x = OpPtrNotEqual %uint %p %p")},
    };
    expect_refusals(CASES, COUNT_OF(CASES));

    /* spirv-val cannot be asked about this one: it throws an exception. */
    const char *of_bools = shader_text((Shader)POINTERS("%x = OpPtrDiff %uint %true %true"));
    expect_verifier_failure(FAILURE_INVALID, "has type bool and needs a pointer", of_bools);
}

#define CALL(text)                                                                                           \
    { text "  OpReturn", HELPER_TYPE, .functions = HELPER "OpReturnValue %k  OpFunctionEnd" }

static void refuses_wrong_calls_and_signatures(void) {
    static const Case CASES[] = {
        {"%one is not a function", CALL("%x = OpFunctionCall %uint %one %one")},
        {"it has 0 arguments for 1 parameters", CALL("%x = OpFunctionCall %uint %helper")},
        {"operand 2, %half, has type f32 and needs u32", CALL("%x = OpFunctionCall %uint %helper %half")},
        {"its result needs type u32", CALL("%x = OpFunctionCall %void %helper %one")},
        {"the function returns u32", {.globals = HELPER_TYPE, .functions = HELPER "OpReturn  OpFunctionEnd"}},
        {"it has 1 parameters, and its type has 0",
         {.globals = "%helper_type = OpTypeFunction %uint",
          .functions = HELPER "OpReturnValue %k  OpFunctionEnd"}},
        {"its parameter %k does not have the type",
         {.globals = "%helper_type = OpTypeFunction %uint %int",
          .functions = HELPER "OpReturnValue %k  OpFunctionEnd"}},
        {"%pair is not a function type", {.functions = "%f = OpFunction %void None %pair  OpFunctionEnd"}},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

#define DEBUG_SET                                                                                            \
    "OpExtension \"SPV_KHR_non_semantic_info\"  %debug = OpExtInstImport "                                   \
    "\"NonSemantic.Shader.DebugInfo.100\""

static void refuses_wrong_globals(void) {
    static const Case CASES[] = {
        {"its component type f32x2 is not a scalar", GLOBALS("%t = OpTypeVector %vec2 2")},
        {"it has fewer than two components", GLOBALS("%t = OpTypeVector %uint 1")},
        {"is not a vector of floats", GLOBALS("%t = OpTypeMatrix %float 2")},
        {"it needs 2, 3 or 4 columns", GLOBALS("%t = OpTypeMatrix %vec2 5")},
        {"its length is less than 1", GLOBALS("%t = OpTypeArray %uint %zero")},
        {"its length is less than 1", GLOBALS("%t = OpTypeArray %uint %minus")},
        {"its length %half is not an integer constant", GLOBALS("%t = OpTypeArray %uint %half")},
        {"it cannot hold void", GLOBALS("%t = OpTypeStruct %void")},
        {"its type is not bool", GLOBALS("%k = OpConstantFalse %uint")},
        {"its type is not a number", GLOBALS("!0x0004002b %vec2 %k !0")},
        {"it has 2 words for 32 bits", GLOBALS("!0x0005002b %uint %k !1 !2")},
        {"it has 1 constituents, and its type has 2", GLOBALS("%k = OpConstantComposite %vec2 %half")},
        {"operand 2, %one, has type u32 and needs f32", GLOBALS("%k = OpConstantComposite %pair %one %one")},
        {"OpLoad cannot be specialized", GLOBALS("!0x00050034 %uint %k !61 %one")},
        {"its type is not the right kind of pointer", BODY("%x = OpVariable %uint Function")},
        {"its storage class is not that of its type", GLOBALS("%x = OpVariable %uint_ptr Private")},
        {"the Function storage class is for", GLOBALS("%x = OpVariable %uint_ptr Function")},
        {"its initializer has type f32", BODY("%x = OpVariable %uint_ptr Function %half")},
        {"%y is not a global declaration",
         BODY("%x = OpVariable %uint_ptr Function %y  %y = OpNot %uint %one")},
        {"names its member 2, which does not exist", {.annotations = "OpMemberDecorate %pair 2 Offset 0"}},
        {"names its member 0, which does not exist", {.annotations = "OpMemberDecorate %vec2 0 Offset 0"}},
        {"it has a SpecId", {.annotations = "OpDecorate %one SpecId 0"}},
        {"%one is not an entry point", {.annotations = "OpExecutionMode %one LocalSize 1 1 1"}},
        {"%one is an OpConstant, and should be OpString", BODY("OpLine %one 1 1")},
        {"%one is not a scope",
         {"%s = OpExtInst %void %debug DebugScope %one  OpReturn", .capabilities = DEBUG_SET}},
        {"should be DebugLocalVariable",
         {"%s = OpExtInst %void %debug DebugDeclare %one %one %one  OpReturn", .capabilities = DEBUG_SET}},
    };
    expect_refusals(CASES, COUNT_OF(CASES));
}

static void takes_odd_modules_that_are_valid(void) {
    static const Shader CASES[] = {
        /* Signedness is free in most integer operations. */
        BODY("%x = OpIAdd %int %one %minus  %y = OpShiftLeftLogical %uint %x %minus "
             "%z = OpSLessThan %bool %x %y"),
        /* What follows an early exit is dominated by the other arm. */
        BODY(
            "OpSelectionMerge %join None  OpBranchConditional %c %a %b  %a = OpLabel  OpReturn  %b = OpLabel "
            "%x = OpNot %uint %one  OpBranch %join  %join = OpLabel  %y = OpNot %uint %x"),
        /* One arm may lead into the other, and a case may fall through on a condition. */
        BODY("OpSelectionMerge %end None  OpBranchConditional %c %a %b  %a = OpLabel "
             "OpBranch %b  %b = OpLabel  OpBranch %end  %end = OpLabel"),
        BODY("OpSelectionMerge %end None  OpSwitch %n %end 1 %a 2 %b  %a = OpLabel "
             "OpBranchConditional %c %b %more  %more = OpLabel  OpBranch %end  %b = OpLabel "
             "OpBranch %end  %end = OpLabel"),
        /* A break from a switch and a continue, out of a nested selection. */
        {.body = LOOP("OpBranch %a  %a = OpLabel  OpSelectionMerge %end None  OpSwitch %n %b "
                      "%b = OpLabel " IF(
                          "%d", "%e") "OpBranchConditional %c %end %latch  %e = OpLabel  OpBranch %exit "
                                      "%end = OpLabel  OpBranch %latch  %latch = OpLabel  OpBranch %loop")},
        /* A continue target that nothing reaches, and one that is an endless loop. */
        {.body = LOOP("OpBranch %exit  %latch = OpLabel  OpBranch %loop")},
        {.body = LOOP("OpBranch %latch  %latch = OpLabel  OpLoopMerge %after %back None  OpBranch %back "
                      "%back = OpLabel  OpBranch %latch  %after = OpLabel  OpBranch %loop")},
        /* An index of an array may be out of bounds, and a lane may be undefined. */
        {"%p = OpVariable %list_ptr Function  %x = OpAccessChain %uint_ptr %p %two "
         "%y = OpVectorShuffle %vec2 %v2 %v3 4 0xffffffff  OpReturn",
         .globals = "%list = OpTypeArray %uint %one  %list_ptr = OpTypePointer Function %list"},
        /* An untyped pointer may be compared with a typed one. */
        POINTERS(
            "%x = OpPtrEqual %bool %p %untyped  %y = OpPtrNotEqual %bool %untyped %q "
            "%z = OpPtrEqual %bool %p %p  %a = OpPtrDiff %int %p %p  %b = OpPtrDiff %uint %untyped %untyped"),
        /* Recursion. */
        {.globals = HELPER_TYPE,
         .functions = HELPER "%x = OpFunctionCall %uint %helper %k  OpReturnValue %x  OpFunctionEnd"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = shader_text(CASES[i]), *complaint = validator_complaint(assemble(text));
        if (complaint) fail_msg("case %zu: %s", i, with_names(complaint));
        assert_valid(load_text(text));
    }
}

static void takes_hlsl_before_legalization(void) {
    const char *text =
        SHADER(.body = "%held = OpVariable %holder_ptr Function  %local = OpVariable %pair_ptr Function "
                       "%x = OpFunctionCall %pair_ptr %pass %shared "
                       "%member = OpAccessChain %uint_ptr %shared %zero "
                       "%either = OpSelect %pair_ptr %c %x %local  OpStore %held %either "
                       "%whole = OpLoad %twin %shared  OpStore %local %whole  OpReturn",
               "%twin = OpTypeStruct %uint %float  %twin_ptr = OpTypePointer Workgroup %twin "
               "%shared = OpVariable %twin_ptr Workgroup  %holder_ptr = OpTypePointer Function %pair_ptr "
               "%pass_type = OpTypeFunction %pair_ptr %pair_ptr",
               .functions =
                   "%pass = OpFunction %pair_ptr None %pass_type  %p = OpFunctionParameter %pair_ptr "
                   "%start = OpLabel  OpReturnValue %p  OpFunctionEnd");
    assert_non_null(validator_complaint(assemble(text)));
    assert_true(is_valid(main_function(load_text(text)), ANALYSIS_CFG));
}

static bool mixes_pointers_in(const char *body) {
    return mixes_pointers(load_text(shader_text((Shader){
        .body = format_text("%s%s  OpReturn", PAIR_VARIABLE, body),
        .globals =
            "%twin = OpTypeStruct %uint %float  %twin_ptr = OpTypePointer Function %twin "
            "%shared_ptr = OpTypePointer Workgroup %pair  %shared = OpVariable %shared_ptr Workgroup"})));
}

static void tells_whether_pointers_are_mixed(void) {
    assert_false(mixes_pointers_in("%x = OpAccessChain %uint_ptr %p %zero  %y = OpLoad %twin %p"));
    assert_true(mixes_pointers_in("%x = OpAccessChain %uint_ptr %shared %zero"));
    assert_true(mixes_pointers_in("%x = OpAccessChain %twin_ptr %p"));
    assert_true(mixes_pointers_in("%x = OpSelect %pair_ptr %c %p %shared"));
    assert_true(mixes_pointers_in("%x = OpCopyObject %twin_ptr %p"));
}

#define NOTES_SET "OpExtension \"SPV_KHR_non_semantic_info\"  %notes = OpExtInstImport \"NonSemantic.Notes\""

static void leaves_alone_what_passes_could_not_keep(void) {
    static const Case CASES[] = {
        {"%entry is an OpLabel",
         {"%x = OpExtInst %void %notes 1 %entry  OpReturn", .capabilities = NOTES_SET}},
        {"%between is an OpExtInst",
         {.capabilities = NOTES_SET,
          .functions = "%between = OpExtInst %void %notes 1  %f = OpFunction %void None %action "
                       "%start = OpLabel  %x = OpExtInst %void %notes 1 %between  OpReturn  OpFunctionEnd"}},
        {"it chooses between %both and %else",
         BODY("OpSelectionMerge %end None  OpBranchConditional %c %then %else  %then = OpLabel "
              "OpBranchConditional %c %both %else  %both = OpLabel  OpBranch %end "
              "%else = OpLabel  OpBranch %end  %end = OpLabel")},
        {"its continue target %entry is not directly inside",
         BODY("OpBranch %loop  %loop = OpLabel  OpLoopMerge %exit %entry None  OpBranch %exit "
              "%dead = OpLabel  OpBranch %loop  %exit = OpLabel")},
        {"its decoration names %counter",
         {.annotations = "OpDecorateId %counted CounterBuffer %counter",
          .globals = "%ptr = OpTypePointer Private %uint  %counter = OpVariable %ptr Private "
                     "%counted = OpVariable %ptr Private"}},
        {"its element %half needs type u32",
         {"%x = OpCompositeConstruct %list %one %half  OpReturn", .globals = "%list = OpTypeArray %uint %n"}},
        {"its signedness", {.globals = "%t = OpTypeInt 64 2", .capabilities = "OpCapability Int64"}},
        {"it has 1 parameters, and its type has 2",
         {.globals = "%helper_type = OpTypeFunction %uint %uint %uint",
          .functions = HELPER "OpReturnValue %k  OpFunctionEnd"}},
        {"needs a scalar or vector of integers", GLOBALS("%k = OpSpecConstantOp %float IAdd %half %half")},
        {"%theirs is neither a value",
         {"%theirs = OpVariable %uint_ptr Function  OpReturn",
          "%expression = OpExtInst %void %debug DebugExpression "
          "%local = OpExtInst %void %debug DebugLocalVariable %one %one %one %one %one %one %one",
          .functions = "%other = OpFunction %void None %action  %start = OpLabel "
                       "%record = OpExtInst %void %debug DebugDeclare %local %theirs %expression  OpReturn  "
                       "OpFunctionEnd",
          .capabilities = DEBUG_SET}},
        {"%marker is neither a value",
         {"%marker = OpExtInst %void %debug DebugNoLine "
          "%record = OpExtInst %void %debug DebugValue %local %marker %expression  OpReturn",
          "%expression = OpExtInst %void %debug DebugExpression "
          "%local = OpExtInst %void %debug DebugLocalVariable %one %one %one %one %one %one %one",
          .capabilities = DEBUG_SET}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        expect_verifier_failure(FAILURE_UNSUPPORTED, CASES[i].message, shader_text(CASES[i].shader));
}

static void strip(void *module) { strip_nonsemantic_info(module); }

static void leaves_the_use_of_a_note_for_stripping_to_find(void) {
    Module *module = load_text(SHADER("%note = OpExtInst %uint %notes 1  %x = OpNot %uint %note  OpReturn",
                                      .capabilities = NOTES_SET));
    expect_failure(FAILURE_UNSUPPORTED, "%note cannot be stripped: an OpNot uses it", strip, module);
}

TEST_GROUP(verify, UNIT_TEST(names_the_place_and_the_cause), UNIT_TEST(a_long_name_leaves_room_for_the_cause),
           UNIT_TEST(refuses_operands_out_of_reach), UNIT_TEST(refuses_broken_structure),
           UNIT_TEST(refuses_wrong_types_in_arithmetic),
           UNIT_TEST(refuses_wrong_types_in_composites_and_memory),
           UNIT_TEST(refuses_wrong_pairs_of_pointers), UNIT_TEST(refuses_wrong_calls_and_signatures),
           UNIT_TEST(refuses_wrong_globals), UNIT_TEST(takes_odd_modules_that_are_valid),
           UNIT_TEST(takes_hlsl_before_legalization), UNIT_TEST(tells_whether_pointers_are_mixed),
           UNIT_TEST(leaves_alone_what_passes_could_not_keep),
           UNIT_TEST(leaves_the_use_of_a_note_for_stripping_to_find))
