/* The limits of docs/limits.md, and small modules that ask for much. Each runs on a stack of 256 KiB. */
#include "unit/fixture.h"

#include "binary/binary.h"
#include "ir/verify/verify.h"
#include "spirv-hone/hone.h"
#include "unit/ledger.h"

#include <pthread.h>
#include <stdlib.h>

enum { STACK_BYTES = 256 << 10, MIB = 1 << 20 };

typedef struct Job {
    hone_optimizer *optimizer;
    WordVector input;
    hone_status status;
    const uint32_t *out;
    size_t out_count;
} Job;

static void *do_job(void *argument) {
    Job *job = argument;
    job->status = hone_run(job->optimizer, job->input.items, job->input.count, &job->out, &job->out_count);
    return NULL;
}

/* `message` is empty for a run that must succeed. */
static void expect_run(WordVector input, const char *flag, const char *message, size_t most_bytes) {
    Ledger ledger = {0};
    Job job = {.optimizer =
                   hone_create_with_allocator(&(hone_allocator){ledger_allocate, ledger_release, &ledger}),
               .input = input};
    assert_int_equal(hone_set_flag(job.optimizer, flag), HONE_OK);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_false(pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, STACK_BYTES) ||
                 pthread_create(&thread, &attributes, do_job, &job) || pthread_join(thread, NULL) ||
                 pthread_attr_destroy(&attributes));
    const char *said = hone_message(job.optimizer);
    if (job.status != (*message ? HONE_LIMIT_EXCEEDED : HONE_OK) || !strstr(said, message) ||
        (!*message && *said))
        fail_msg("%s gave status %d: %s", flag, (int)job.status, said);
    if (ledger.peak_bytes > most_bytes) fail_msg("%s took %zu bytes", flag, ledger.peak_bytes);
    if (job.status == HONE_OK) verify_module(load_module(&context, (Settings){0}, job.out, job.out_count));
    hone_destroy(job.optimizer);
}

static void expect_success(WordVector input, size_t most_bytes) {
    static const char *const FLAGS[] = {"-O", "-Os", "--legalize-hlsl"};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) expect_run(input, FLAGS[i], "", most_bytes);
}

/* Defines `id` by an operation on `value` that must stay. */
static void append_effect(Text *text, uint32_t id, const char *value) {
    append_text(text, "%%%u = OpAtomicIAdd %%uint %%shared %%two %%zero %s ", id, value);
}

static void a_huge_id_bound_allocates_nothing_huge(void) {
    WordVector words = assemble(SHADER(.body = "%4000000000 = OpNot %uint %one  OpReturn"));
    words.items[BOUND_WORD] = UINT32_MAX;
    expect_success(words, MIB);
}

static void a_huge_array_allocates_nothing_huge(void) {
    static const char *const LENGTHS[] = {"%uint 65536", "%uint 2147483647", "%uint 4294967295",
                                          "%ulong 1099511627776"};
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) {
        const char *globals =
            format_text("%s %%ulong = OpTypeInt 64 0  %%length = OpConstant %s %s", SHARED, LENGTHS[i],
                        "%row = OpTypeArray %uint %length  %twin = OpTypeArray %uint %length "
                        "%grid = OpTypeArray %row %length  %grid_ptr = OpTypePointer Function %grid "
                        "%blank = OpConstantNull %grid  %ones = OpConstantCompositeReplicateEXT %row %one");
        expect_success(
            assemble(SHADER(
                    .body =
                        "%a = OpVariable %grid_ptr Function %blank  %b = OpVariable %grid_ptr Function "
                        "%cell = OpAccessChain %uint_ptr %a %one %two  OpStore %cell %n  OpCopyMemory %b %a "
                        "%whole = OpLoad %grid %b  %marked = OpCompositeInsert %grid %two %blank 9 9 "
                        "%filled = OpCompositeInsert %grid %ones %marked 3 "
                        "%either = OpSelect %grid %c %whole %filled "
                        "%part = OpCompositeExtract %row %either 1  %copy = OpCopyLogical %twin %part "
                        "%x = OpCompositeExtract %uint %copy 2  OpAtomicStore %shared %two %zero %x "
                        "OpReturn",
                    globals)),
            8 * MIB);
    }
}

typedef enum Construct { SELECTION, SWITCH, LOOP, CONSTRUCT_COUNT } Construct;

/* Each level has ids from `id` on: its merge block, its body, its header and its latch, then values. */
static void open_construct(Text *text, Construct construct, uint32_t id) {
    append_effect(text, id + 4, "%one");
    append_text(text, "%%%u = OpIEqual %%bool %%%u %%n ", id + 5, id + 4);
    if (construct == LOOP)
        append_text(text, "OpBranch %%%u  %%%u = OpLabel  OpLoopMerge %%%u %%%u None  OpBranch %%%u ", id + 2,
                    id + 2, id, id + 3, id + 1);
    else if (construct == SWITCH)
        append_text(text, "OpSelectionMerge %%%u None  OpSwitch %%%u %%%u 1 %%%u ", id, id + 4, id, id + 1);
    else
        append_text(text, "OpSelectionMerge %%%u None  OpBranchConditional %%%u %%%u %%%u ", id, id + 5,
                    id + 1, id);
    append_text(text, "%%%u = OpLabel ", id + 1);
}

static void close_construct(Text *text, Construct construct, uint32_t id) {
    if (construct == LOOP)
        append_text(text, "OpBranch %%%u  %%%u = OpLabel  OpBranchConditional %%%u %%%u %%%u ", id + 3,
                    id + 3, id + 5, id + 2, id);
    else
        append_text(text, "OpBranch %%%u ", id);
    append_text(text, "%%%u = OpLabel  %%%u = OpLoad %%uint %%local ", id, id + 6);
    append_effect(text, id + 7, format_text("%%%u", id + 6));
}

/* At the bottom it calls a function that returns early, whose inlining would nest deeper still. */
static WordVector nested_constructs(Construct construct, uint32_t depth) {
    Text body = new_text(&context.arena);
    append_text(&body, "%%local = OpVariable %%uint_ptr Function %%zero ");
    for (uint32_t level = 0; level < depth; level++) open_construct(&body, construct, FIRST_ID + 8 * level);
    append_text(&body, "%%x = OpFunctionCall %%uint %%leaf  OpStore %%local %%x ");
    for (uint32_t level = depth; level--;) close_construct(&body, construct, FIRST_ID + 8 * level);
    append_text(&body, "OpReturn");
    return assemble(
        SHADER(.body = text_string(&body), SHARED "%leaf_type = OpTypeFunction %uint",
               .functions = "%leaf = OpFunction %uint None %leaf_type  %start = OpLabel "
                            "OpSelectionMerge %late None  OpBranchConditional %c %early %late "
                            "%early = OpLabel  %y = OpAtomicLoad %uint %shared %two %zero  OpReturnValue %y "
                            "%late = OpLabel  OpReturnValue %two  OpFunctionEnd"));
}

static void nesting_at_the_limit_is_optimized(void) {
    for (Construct construct = 0; construct < CONSTRUCT_COUNT; construct++)
        expect_success(nested_constructs(construct, MAX_NESTING), 32 * MIB);
}

static void nesting_past_the_limit_is_refused(void) {
    for (Construct construct = 0; construct < CONSTRUCT_COUNT; construct++)
        expect_run(nested_constructs(construct, MAX_NESTING + 1), "-O", "nested more than 1023 deep",
                   8 * MIB);
}

/* Each type holds the one before it `width` times, and has a constant and a twin. The last is copied. */
static WordVector nested_types(uint32_t depth, uint32_t width) {
    Text globals = new_text(&context.arena);
    uint32_t id = FIRST_ID;
    append_text(
        &globals,
        "%s %%%u = OpTypeStruct %%uint  %%%u = OpTypeStruct %%uint  %%%u = OpConstantComposite %%%u %%one ",
        SHARED, id, id + 1, id + 2, id);
    for (; depth--; id += 3) {
        for (uint32_t k = 0; k < 3; k++) {
            append_text(&globals, "%%%u = %s ", id + 3 + k,
                        k < 2 ? "OpTypeStruct" : format_text("OpConstantComposite %%%u", id + 3));
            for (uint32_t i = 0; i < width; i++) append_text(&globals, "%%%u ", id + k);
        }
    }
    append_text(&globals,
                "%%outer_ptr = OpTypePointer Function %%%u  %%kept_ptr = OpTypePointer Workgroup %%%u "
                "%%kept = OpVariable %%kept_ptr Workgroup",
                id, id + 1);
    const char *body = format_text(
        "%%a = OpVariable %%outer_ptr Function %%%u  %%part = OpCompositeExtract %%%u %%%u 0 "
        "%%inner = OpAccessChain %%inner_ptr %%a %%zero  OpStore %%inner %%part "
        "%%whole = OpLoad %%%u %%a  %%copy = OpCopyLogical %%%u %%whole  OpStore %%kept %%copy  OpReturn",
        id + 2, id - 3, id + 2, id, id + 1);
    append_text(&globals, " %%inner_ptr = OpTypePointer Function %%%u", id - 3);
    return assemble(SHADER(.body = body, text_string(&globals)));
}

static void deep_types_and_constants_need_no_stack(void) { expect_success(nested_types(10000, 1), 32 * MIB); }
static void types_that_double_at_each_level_are_not_expanded(void) {
    expect_success(nested_types(64, 2), 32 * MIB);
}

static void a_long_expression_needs_no_stack(void) {
    static const char *const OPERATIONS[] = {"IAdd", "IMul", "BitwiseXor", "ShiftRightLogical", "ISub"};
    Text body = new_text(&context.arena);
    uint32_t id = FIRST_ID;
    append_effect(&body, id, "%one");
    for (; id < FIRST_ID + 15000; id++)
        append_text(&body, "%%%u = Op%s %%uint %%%u %%%u ", id + 1,
                    OPERATIONS[id / 3000 % COUNT_OF(OPERATIONS)], id, id % 2 ? id : FIRST_ID);
    append_effect(&body, id + 1, format_text("%%%u", id));
    append_text(&body, "OpReturn");
    expect_success(assemble(SHADER(.body = text_string(&body), SHARED)), 32 * MIB);
}

/* Each function calls the next `calls` times. */
static WordVector call_chain(uint32_t depth, uint32_t calls) {
    Text functions = new_text(&context.arena);
    for (uint32_t level = 0, id = FIRST_ID; level < depth; level++, id += 8) {
        append_text(&functions, "%%%u = OpFunction %%void None %%action  %%%u = OpLabel ", id, id + 1);
        append_effect(&functions, id + 2, "%one");
        for (uint32_t i = 0; i < calls && level + 1 < depth; i++)
            append_text(&functions, "%%%u = OpFunctionCall %%void %%%u ", id + 3 + i, id + 8);
        append_text(&functions, "OpReturn  OpFunctionEnd ");
    }
    return assemble(SHADER(.body = "%x = OpFunctionCall %void %1000  OpReturn", SHARED,
                           .functions = text_string(&functions)));
}

static void a_deep_call_chain_needs_no_stack(void) { expect_success(call_chain(4000, 1), 32 * MIB); }

static void calls_that_double_at_each_level_are_not_all_inlined(void) {
    expect_run(call_chain(60, 2), "-O", "", 32 * MIB);
    expect_run(call_chain(60, 2), "-Os", "", 32 * MIB);
}

static void nested_loops_are_not_all_unrolled(void) {
    enum { DEPTH = 24 };
    Text body = new_text(&context.arena);
    append_text(&body, "OpBranch %%%u  %%%u = OpLabel ", FIRST_ID - 7, FIRST_ID - 7);
    for (uint32_t id = FIRST_ID; id < FIRST_ID + 8 * DEPTH; id += 8)
        append_text(&body,
                    "OpBranch %%%u  %%%u = OpLabel  %%%u = OpPhi %%uint %%zero %%%u %%%u %%%u "
                    "OpLoopMerge %%%u %%%u Unroll  OpBranch %%%u  %%%u = OpLabel ",
                    id, id, id + 4, id - 7, id + 5, id + 2, id + 3, id + 2, id + 1, id + 1);
    append_effect(&body, FIRST_ID - 1, "%one");
    for (uint32_t id = FIRST_ID + 8 * (DEPTH - 1); id >= FIRST_ID; id -= 8)
        append_text(&body,
                    "OpBranch %%%u  %%%u = OpLabel  %%%u = OpIAdd %%uint %%%u %%one "
                    "%%%u = OpULessThan %%bool %%%u %%trips  OpBranchConditional %%%u %%%u %%%u "
                    "%%%u = OpLabel ",
                    id + 2, id + 2, id + 5, id + 4, id + 6, id + 5, id + 6, id, id + 3, id + 3);
    append_text(&body, "OpReturn");
    WordVector words = assemble(SHADER(.body = text_string(&body), SHARED "%trips = OpConstant %uint 8"));
    expect_run(words, "-O", "", 64 * MIB);
    expect_run(words, "--legalize-hlsl", "", 256 * MIB); /* its budget is eight times as large */
    expect_run(words, "--loop-unroll", "", 64 * MIB);
}

/* Each has a float for a counter, and more iterations than are ever run to count them. */
static void many_loops_are_not_all_evaluated(void) {
    Text body = new_text(&context.arena);
    append_text(&body, "OpBranch %%%u  %%%u = OpLabel ", FIRST_ID - 5, FIRST_ID - 5);
    for (uint32_t id = FIRST_ID; id < FIRST_ID + 6 * 10000; id += 6) {
        append_text(&body, "OpBranch %%%u  %%%u = OpLabel  %%%u = OpPhi %%float %%half %%%u %%%u %%%u ", id,
                    id, id + 2, id - 5, id + 3, id);
        append_effect(&body, id + 5, "%one");
        append_text(&body,
                    "%%%u = OpFAdd %%float %%%u %%half  %%%u = OpFOrdLessThan %%bool %%%u %%far "
                    "OpLoopMerge %%%u %%%u None  OpBranchConditional %%%u %%%u %%%u  %%%u = OpLabel ",
                    id + 3, id + 2, id + 4, id + 3, id + 1, id, id + 4, id, id + 1, id + 1);
    }
    append_text(&body, "OpReturn");
    expect_run(assemble(SHADER(.body = text_string(&body), SHARED "%far = OpConstant %float 1000")), "-O", "",
               128 * MIB);
}

static void a_decoration_group_cannot_take_all_memory(void) {
    enum { COUNT = 20000 };
    Text annotations = new_text(&context.arena);
    for (uint32_t i = 0; i < COUNT; i++) append_text(&annotations, "OpDecorate %%group Alignment %u ", i);
    append_text(&annotations, "%%group = OpDecorationGroup  OpGroupDecorate %%group ");
    for (uint32_t i = 0; i < COUNT; i++) append_text(&annotations, "%%one ");
    expect_run(assemble(SHADER(.annotations = text_string(&annotations))), "-O", "more than", 1024 * MIB);
}

/* Each case stores into a variable of its own, and all are read after the switch. */
static void phis_do_not_grow_with_variables_times_edges(void) {
    enum { END = FIRST_ID + 4 * 6000 };
    Text body = new_text(&context.arena);
    for (uint32_t id = FIRST_ID; id < END; id += 4)
        append_text(&body, "%%%u = OpVariable %%uint_ptr Function %%zero ", id);
    append_text(&body, "OpSelectionMerge %%end None  OpSwitch %%n %%end ");
    for (uint32_t id = FIRST_ID; id < END; id += 4) append_text(&body, "%u %%%u ", id, id + 1);
    for (uint32_t id = FIRST_ID; id < END; id += 4)
        append_text(&body, "%%%u = OpLabel  OpStore %%%u %%one  OpBranch %%end ", id + 1, id);
    append_text(&body, "%%end = OpLabel ");
    for (uint32_t id = FIRST_ID; id < END; id += 4) {
        append_text(&body, "%%%u = OpLoad %%uint %%%u ", id + 2, id);
        append_effect(&body, id + 3, format_text("%%%u", id + 2));
    }
    append_text(&body, "OpReturn");
    expect_run(assemble(SHADER(.body = text_string(&body), SHARED)), "-O", "", 64 * MIB);
}

static void take_memory(void *unused) {
    (void)unused;
    for (uint32_t i = 0; i < 16; i++) arena_allocate(i % 2 ? &context.arena : &context.scratch, 60 * MIB);
}

static void the_arenas_have_one_cap_between_them(void) {
    expect_failure(FAILURE_LIMIT, "more than 768 MiB", take_memory, NULL);
}

/* A ladder that is entered at both ends, and can be climbed both ways. */
static void a_kernel_of_deep_irreducible_loops_is_left_alone(void) {
    enum { TOP = FIRST_ID + 200 };
    Text body = new_text(&context.arena);
    append_text(&body, "OpBranchConditional %%c %%%u %%%u ", FIRST_ID + 1, TOP - 1);
    for (uint32_t id = FIRST_ID + 1; id < TOP; id++)
        append_text(&body, "%%%u = OpLabel  OpBranchConditional %%c %%%u %%%u ", id, id - 1, id + 1);
    append_text(&body, "%%%u = OpLabel  OpReturn  %%%u = OpLabel  OpReturn", FIRST_ID, TOP);
    expect_verifier_failure(FAILURE_UNSUPPORTED, "nest too deep", kernel_text(text_string(&body)));
}

/* Each leaves the loop with another value. */
static void a_phi_with_too_many_inputs_goes_through_a_variable(void) {
    enum { BREAKS = 33000 };
    Text body = new_text(&context.arena);
    append_text(&body,
                "%%x = OpVariable %%uint_ptr Function  OpBranch %%loop  %%loop = OpLabel "
                "OpLoopMerge %%end %%latch None  OpBranch %%%u ",
                FIRST_ID);
    uint32_t id = FIRST_ID;
    for (; id < FIRST_ID + 3 * BREAKS; id += 3) {
        append_text(&body, "%%%u = OpLabel ", id);
        append_effect(&body, id + 1, "%one");
        append_text(&body,
                    "OpStore %%x %%%u  %%%u = OpIEqual %%bool %%%u %%n  OpBranchConditional %%%u %%end %%%u ",
                    id + 1, id + 2, id + 1, id + 2, id + 3);
    }
    append_text(&body,
                "%%%u = OpLabel  OpBranch %%latch  %%latch = OpLabel  OpBranch %%loop "
                "%%end = OpLabel  %%last = OpLoad %%uint %%x ",
                id);
    append_effect(&body, id + 1, "%last");
    append_text(&body, "OpReturn");
    expect_run(assemble(SHADER(.body = text_string(&body), SHARED)), "-O", "", 256 * MIB);
}

static void many_continuations_take_linear_memory(void) {
    Text globals = new_text(&context.arena);
    append_text(&globals, "%%long = OpTypeStruct %%uint ");
    for (uint32_t i = 0; i < 30000; i++) append_text(&globals, "OpTypeStructContinuedINTEL %%uint ");
    expect_run(assemble(SHADER(.globals = text_string(&globals))), "-O", "", 16 * MIB);
}

static void a_module_past_the_size_limit_is_refused_unread(void) {
    enum { WORDS = 64 * MIB + 1 };
    WordVector words = {calloc(WORDS, sizeof(uint32_t)), WORDS, WORDS};
    assert_non_null(words.items);
    expect_run(words, "-O", "larger than 256 MiB", MIB);
    free(words.items);
}

static void write_it(void *module) { write_module(module); }

static void an_output_past_the_id_bound_is_refused(void) {
    Module *module = load_text(SHADER(.body = "OpReturn"));
    module->settings.max_id_bound = 10;
    expect_failure(FAILURE_LIMIT, "and the limit is 10", write_it, module);
}

TEST_GROUP(limits, UNIT_TEST(a_huge_id_bound_allocates_nothing_huge),
           UNIT_TEST(a_huge_array_allocates_nothing_huge), SLOW_UNIT_TEST(nesting_at_the_limit_is_optimized),
           SLOW_UNIT_TEST(nesting_past_the_limit_is_refused),
           SLOW_UNIT_TEST(deep_types_and_constants_need_no_stack),
           UNIT_TEST(types_that_double_at_each_level_are_not_expanded),
           SLOW_UNIT_TEST(a_long_expression_needs_no_stack), SLOW_UNIT_TEST(a_deep_call_chain_needs_no_stack),
           UNIT_TEST(calls_that_double_at_each_level_are_not_all_inlined),
           SLOW_UNIT_TEST(nested_loops_are_not_all_unrolled),
           SLOW_UNIT_TEST(many_loops_are_not_all_evaluated),
           SLOW_UNIT_TEST(a_decoration_group_cannot_take_all_memory),
           SLOW_UNIT_TEST(phis_do_not_grow_with_variables_times_edges),
           SLOW_UNIT_TEST(a_phi_with_too_many_inputs_goes_through_a_variable),
           UNIT_TEST(the_arenas_have_one_cap_between_them),
           UNIT_TEST(a_kernel_of_deep_irreducible_loops_is_left_alone),
           UNIT_TEST(many_continuations_take_linear_memory),
           UNIT_TEST(a_module_past_the_size_limit_is_refused_unread),
           UNIT_TEST(an_output_past_the_id_bound_is_refused))
