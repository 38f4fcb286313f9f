/* The caller's allocator. If it refuses, an error comes back, nothing leaks, and the optimizer works on. */
#include "unit/fixture.h"

#include "spirv-hone/hone.h"
#include "unit/ledger.h"

#include <inttypes.h>
#include <stdio.h>

/* Large enough that arenas and side tables grow in the middle of passes, and not only at the start. */
static WordVector busy_module(void) {
    Text body = new_text(&context.arena);
    append_text(&body, "%%sum = OpVariable %%uint_ptr Function %%zero ");
    for (uint32_t id = FIRST_ID; id < FIRST_ID + 3000; id += 10)
        append_text(
            &body,
            "%%%u = OpLoad %%uint %%sum  %%%u = OpFunctionCall %%uint %%work %%%u  OpStore %%sum %%%u ", id,
            id + 1, id, id + 1);
    append_text(&body, "OpReturn");
    return assemble(
        SHADER(.body = text_string(&body), SHARED "%work_type = OpTypeFunction %uint %uint",
               "OpEntryPoint GLCompute %main \"again\" %shared  OpDecorate %n SpecId 0",
               .functions =
                   "%work = OpFunction %uint Inline %work_type  %k = OpFunctionParameter %uint "
                   "%start = OpLabel  OpBranch %loop  %loop = OpLabel "
                   "%i = OpPhi %uint %zero %start %next %latch "
                   "%x = OpAtomicIAdd %uint %shared %two %zero %k  %is_done = OpIEqual %bool %x %n "
                   "OpLoopMerge %exit %latch None  OpBranchConditional %is_done %early %latch "
                   "%early = OpLabel  OpReturnValue %i  %latch = OpLabel  %next = OpIAdd %uint %i %one "
                   "%goes_on = OpULessThan %bool %next %two  OpBranchConditional %goes_on %loop %exit "
                   "%exit = OpLabel  OpReturnValue %x  OpFunctionEnd"));
}

static void ignore_message(void *user, hone_message_kind kind, const char *text) {
    (void)user;
    (void)kind;
    (void)text;
}

typedef struct Session {
    hone_optimizer *optimizer;
    WordVector input;
    hone_module *loaded;
    const uint32_t *out;
    size_t out_count;
} Session;

typedef hone_status Call(Session *session);

static hone_status ask_for_remarks(Session *session) {
    return hone_set_flag(session->optimizer, "--remarks=json");
}
static hone_status ask_for_speed(Session *session) { return hone_set_flag(session->optimizer, "-O"); }

static hone_status run(Session *session) {
    return hone_run(session->optimizer, session->input.items, session->input.count, &session->out,
                    &session->out_count);
}

static hone_status load(Session *session) {
    hone_status status =
        hone_load(session->optimizer, session->input.items, session->input.count, &session->loaded);
    assert_int_equal(status == HONE_OK, session->loaded != NULL);
    return status;
}

static hone_status specialize(Session *session) {
    const uint32_t value = 3;
    const hone_specialization_info info = {1, &(hone_specialization_entry){0, 0, sizeof value}, sizeof value,
                                           &value};
    return hone_specialize(session->optimizer, session->loaded, &info, &session->out, &session->out_count);
}

static hone_status set_profile(Session *session) {
    char text[128];
    int size = snprintf(text, sizeof text, "spirv-hone profile 1\n%016" PRIx64 " 0=3 frozen -O --loop-unroll",
                        hone_hash(session->input.items, session->input.count));
    return hone_set_profile(session->optimizer, "profile", text, (size_t)size);
}

/* Makes the calls, and repeats the one that fails. Returns a hash of the last output. */
static uint32_t play(Ledger *ledger, WordVector input, Call *const *calls) {
    const hone_allocator allocator = {ledger_allocate, ledger_release, ledger};
    Session session = {.optimizer = hone_create_with_allocator(&allocator), .input = input};
    uint32_t failures = !session.optimizer;
    if (!session.optimizer) session.optimizer = hone_create_with_allocator(&allocator);
    hone_set_message_callback(session.optimizer, ignore_message, NULL);
    for (; *calls; calls++) {
        hone_status status = (*calls)(&session);
        if (status == HONE_OK) continue;
        failures++;
        assert_contains(hone_message(session.optimizer), "out of memory");
        assert_int_equal(status, HONE_OUT_OF_MEMORY);
        assert_int_equal((*calls)(&session), HONE_OK);
    }
    uint32_t hash = 0;
    for (size_t i = 0; i < session.out_count; i++) hash = hash_mix(hash, session.out[i]);
    hone_destroy(session.optimizer);
    hone_module_destroy(session.loaded);
    assert_int_equal(failures, ledger->refused_request != 0);
    assert_int_equal(ledger->bytes, 0);
    return hash;
}

static void fail_each_allocation(Call *const *calls) {
    WordVector input = busy_module();
    Ledger whole = {0};
    uint32_t due = play(&whole, input, calls);
    assert_true(whole.requests > 10);
    for (size_t request = 1; request <= whole.requests; request++)
        assert_int_equal(play(&(Ledger){.refused_request = request}, input, calls), due);
}

static void a_run_survives_each_failure(void) {
    fail_each_allocation((Call *[]){ask_for_remarks, ask_for_speed, run, NULL});
}

static void specializing_survives_each_failure(void) {
    fail_each_allocation((Call *[]){ask_for_speed, load, specialize, NULL});
}

static void a_profile_survives_each_failure(void) {
    fail_each_allocation((Call *[]){set_profile, load, specialize, run, NULL});
}

static void a_second_run_allocates_nothing(void) {
    WordVector input = busy_module();
    Ledger once = {0}, twice = {0};
    (void)play(&once, input, (Call *[]){ask_for_speed, run, NULL});
    (void)play(&twice, input, (Call *[]){ask_for_speed, run, run, NULL});
    assert_int_equal(twice.requests, once.requests);
}

enum { MIB = 1 << 20 };

/* A small module, with this many more copies of the atomic at its end. */
static WordVector long_module(uint32_t copies) {
    enum { STORE_WORDS = 5, LAST_WORDS = 2 };
    WordVector small = assemble(SHADER(.body = "OpAtomicStore %shared %two %zero %one  OpReturn", SHARED)),
               words = {0};
    uint32_t end = small.count - LAST_WORDS;
    for (uint32_t i = 0; i < end; i++) PUSH(&context.arena, words, small.items[i]);
    for (uint32_t i = 0; i < copies * STORE_WORDS; i++)
        PUSH(&context.arena, words, small.items[end - STORE_WORDS + i % STORE_WORDS]);
    for (uint32_t i = end; i < small.count; i++) PUSH(&context.arena, words, small.items[i]);
    return words;
}

static Session begin_session(Ledger *ledger, WordVector input) {
    const hone_allocator allocator = {ledger_allocate, ledger_release, ledger};
    return (Session){.optimizer = hone_create_with_allocator(&allocator), .input = input};
}

static void the_memory_of_a_large_module_goes_before_a_small_one(void) {
    Ledger ledger = {0};
    Session session = begin_session(&ledger, long_module(50000));
    assert_int_equal(run(&session), HONE_OK);
    size_t requests = ledger.requests;
    assert_true(ledger.bytes > 8 * MIB);
    assert_int_equal(run(&session), HONE_OK);
    assert_int_equal(ledger.requests, requests);
    session.input = long_module(0);
    assert_int_equal(run(&session), HONE_OK);
    assert_true(ledger.bytes < 2 * MIB);
    hone_destroy(session.optimizer);
}

/* The second run takes the first's output, which has been moved out of the arenas. */
static void a_very_large_run_keeps_only_its_output(void) {
    Ledger ledger = {0};
    Session session = begin_session(&ledger, long_module(400000));
    uint32_t last_word = LAST(session.input);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(run(&session), HONE_OK);
        assert_true(ledger.peak_bytes > 64 * MIB &&
                    ledger.bytes < session.out_count * sizeof(uint32_t) + MIB);
        assert_int_equal(session.out_count, session.input.count);
        assert_int_equal(session.out[session.out_count - 1], last_word);
        session.input.items = (uint32_t *)session.out;
    }
    hone_destroy(session.optimizer);
    assert_int_equal(ledger.bytes, 0);
}

static void a_refused_next_stage_gives_its_memory_back(void) {
    WordVector compute = assemble(SHADER(.body = "OpReturn"));
    Ledger ledger = {0};
    hone_optimizer *optimizer =
        hone_create_with_allocator(&(hone_allocator){ledger_allocate, ledger_release, &ledger});
    size_t bytes[3];
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        assert_int_equal(hone_set_next_stage(optimizer, compute.items, compute.count), HONE_INVALID_MODULE);
        bytes[i] = ledger.bytes;
    }
    hone_destroy(optimizer);
    assert_int_equal(bytes[2], bytes[0]);
}

TEST_GROUP(allocation, SLOW_UNIT_TEST(a_run_survives_each_failure),
           SLOW_UNIT_TEST(specializing_survives_each_failure),
           SLOW_UNIT_TEST(a_profile_survives_each_failure), UNIT_TEST(a_second_run_allocates_nothing),
           UNIT_TEST(the_memory_of_a_large_module_goes_before_a_small_one),
           UNIT_TEST(a_very_large_run_keeps_only_its_output),
           UNIT_TEST(a_refused_next_stage_gives_its_memory_back))
