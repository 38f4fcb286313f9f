/* Fuzzes hone_run(). Besides a crash or a hang, these are findings:
 *
 *   - spirv-val accepts the input, and we refuse it or spirv-val rejects our output;
 *   - the verifier accepts the input, and rejects what a pass has made of it, or the output;
 *   - reference mode gives another status, or other bytes when no pass runs.
 *
 * The generator word of the input chooses the flags. A finding aborts, unless HONE_FUZZ_FINDINGS names a
 * folder: that gets the smallest input for each kind of message, and fuzzing goes on.
 */
#include "draft.h"
#include "random_flag.h"
#include "spirv_val.h"

#include "spirv-hone/hone.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Run {
    hone_optimizer *optimizer;
    const uint32_t *words;
    size_t count;
    char flags[512], complaint[512];
} Run;

static void add_flag(Run *run, const char *flag) {
    if (hone_set_flag(run->optimizer, flag) != HONE_OK) return;
    size_t length = strlen(run->flags);
    (void)snprintf(run->flags + length, sizeof run->flags - length, "%s ", flag);
}

static void add_pass_flag(Run *run, uint64_t *random) {
    PassFlagCursor cursor;
    const Flag *flag = random_pass_flag(random, &cursor);
    char text[128];
    (void)snprintf(text, sizeof text, flag->value == VALUE_REQUIRED ? "%s=%u" : "%s", flag->name,
                   1 + random_below(random, 4));
    add_flag(run, text);
}

static void choose_flags(Run *run, uint64_t random) {
    static const char *const OPTIONS[] = {"--fast-math",
                                          "--strict-float",
                                          "--preserve-interface",
                                          "--preserve-bindings",
                                          "--freeze-spec-const",
                                          "--explain-loops",
                                          "--remarks=json",
                                          "--dot",
                                          "--avoid=wrappers,undef,struct-phi,mixed-signs"};
    if (random_below(&random, 3) == 0) add_flag(run, OPTIONS[random_below(&random, COUNT_OF(OPTIONS))]);
    uint32_t recipe = random_below(&random, 8);
    if (recipe == 0) add_flag(run, "--ssa-rewrite");
    for (uint32_t passes = recipe < 3 ? 1 + random_below(&random, 4) : 0; passes; passes--)
        add_pass_flag(run, &random);
    if (recipe >= 2) add_flag(run, recipe == 3 ? "-Os" : "-O");
    if (random_below(&random, 8) == 0) {
        char text[64];
        (void)snprintf(text, sizeof text, "--disable=%s", PASSES[random_below(&random, PASS_COUNT)].name);
        add_flag(run, text);
    }
    /* Not always: the verifier resolves operands as it reads them, which can hide a stale one. */
    if (random_below(&random, 4)) add_flag(run, "--validate-after-all");
}

static void ignore_message(void *user, hone_message_kind kind, const char *text) {
    (void)user;
    (void)kind;
    (void)text;
}

/* Leaves the reason in the run's complaint. */
static bool passes_spirv_val(Run *run, bool for_vulkan, const uint32_t *words, size_t count) {
    return spirv_val_accepts(for_vulkan, words, count, run->complaint, sizeof run->complaint);
}

/* Messages are of one kind if they differ only in numbers and in what they quote. */
static uint32_t hash_kind(const char *message) {
    uint32_t hash = 0;
    char closing_quote = '\0';
    for (; *message && *message != '\n'; message++) {
        if (*message == closing_quote)
            closing_quote = '\0';
        else if (!closing_quote && strchr("`'\"", *message))
            closing_quote = *message;
        else if (!closing_quote && isalpha((unsigned char)*message))
            hash = hash_mix(hash, (unsigned char)*message);
    }
    return hash;
}

static size_t file_size(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return SIZE_MAX;
    size_t size = fseek(file, 0, SEEK_END) == 0 ? (size_t)ftell(file) : SIZE_MAX;
    (void)fclose(file);
    return size;
}

static void save(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0) return;
    perror(path);
    abort();
}

static void report(const Run *run, const char *kind, const char *message) {
    char text[2048], path[1024];
    (void)snprintf(text, sizeof text, "%s with %s: %s\n", kind, run->flags, message);
    const char *folder = getenv("HONE_FUZZ_FINDINGS");
    if (!folder) {
        (void)fputs(text, stderr);
        abort();
    }
    (void)snprintf(path, sizeof path, "%s/%s-%08x.spv", folder, kind, hash_kind(message));
    if (file_size(path) <= run->count * sizeof(uint32_t)) return;
    save(path, run->words, run->count * sizeof(uint32_t));
    memcpy(strrchr(path, '.'), ".txt", sizeof ".txt");
    save(path, text, strlen(text));
}

/* Validation takes most of the time, and many inputs come to the same output. */
static bool is_valid_output(Run *run, const uint32_t *out, size_t count) {
    static uint32_t valid_hashes[1 << 16];
    uint32_t hash = 1;
    for (size_t i = 0; i < count; i++) hash = hash_mix(hash, i == GENERATOR_WORD ? 0 : out[i]);
    uint32_t *remembered = &valid_hashes[hash % COUNT_OF(valid_hashes)];
    if (*remembered != hash && !passes_spirv_val(run, true, out, count)) return false;
    *remembered = hash;
    return true;
}

static void verify_output(const Run *run, const uint32_t *out, size_t count) {
    hone_optimizer *checker = hone_create();
    if (hone_run(checker, out, count, &out, &count) != HONE_OK)
        report(run, "unreadable", hone_message(checker));
    hone_destroy(checker);
}

static void judge_output(Run *run, const uint32_t *out, size_t count) {
    /* spirv-val is quadratic in blocks: on a call tree that has been inlined, it would pass for a hang. */
    enum { MOST_VALIDATED_WORDS = 1 << 15 };
    if (count > MOST_VALIDATED_WORDS) {
        verify_output(run, out, count);
        return;
    }
    if (is_valid_output(run, out, count)) return;
    if (passes_spirv_val(run, true, run->words, run->count)) {
        passes_spirv_val(run, true, out, count);
        report(run, "invalid-for-vulkan", run->complaint);
    } else if (!passes_spirv_val(run, false, out, count) &&
               passes_spirv_val(run, false, run->words, run->count)) {
        report(run, "invalid", run->complaint);
    } else {
        verify_output(run, out, count);
    }
}

/* With a flag that cannot be skipped, the modules that -O leaves unchanged are refused instead. */
static bool is_left_unchanged(const Run *run) {
    hone_optimizer *optimizer = hone_create();
    const uint32_t *out;
    size_t count;
    bool is_unchanged = hone_set_flag(optimizer, "-O") == HONE_OK &&
                        hone_run(optimizer, run->words, run->count, &out, &count) == HONE_OK &&
                        count == run->count && memcmp(out, run->words, count * sizeof *out) == 0 &&
                        strstr(hone_message(optimizer), "left unchanged");
    hone_destroy(optimizer);
    return is_unchanged;
}

/* These flags ask for what a valid module need not allow. */
static bool may_not_fit(const Run *run) {
    static const char *const FLAGS[] = {"--amd-ext-to-khr", "--entry-point=", "--graphics-robust-access",
                                        "--split-combined-image-sampler", "--upgrade-memory-model"};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (strstr(run->flags, FLAGS[i])) return true;
    return false;
}

static hone_optimizer *optimizer_with(const char *flags, bool is_reference_mode) {
    hone_optimizer *optimizer = hone_create();
    hone_set_message_callback(optimizer, ignore_message, NULL);
    if (is_reference_mode) (void)hone_set_flag(optimizer, "--reference-mode");
    char flag[128];
    for (size_t length; (length = strcspn(flags, " ")); flags += length + 1) {
        (void)snprintf(flag, sizeof flag, "%.*s", (int)length, flags);
        (void)hone_set_flag(optimizer, flag);
    }
    return optimizer;
}

static void compare_with_reference_mode(const Run *run, hone_status status) {
    const uint32_t *quick_words, *words;
    size_t quick_count, count;
    hone_optimizer *reference = optimizer_with(run->flags, true);
    if (hone_run(reference, run->words, run->count, &words, &count) != status)
        report(run, "reference-verdict", hone_message(status == HONE_OK ? reference : run->optimizer));
    hone_destroy(reference);

    hone_optimizer *quick = optimizer_with("-O --stop-after=0 ", false);
    reference = optimizer_with("-O --stop-after=0 ", true);
    status = hone_run(quick, run->words, run->count, &quick_words, &quick_count);
    if (hone_run(reference, run->words, run->count, &words, &count) != status ||
        (status == HONE_OK &&
         (count != quick_count || memcmp(words, quick_words, count * sizeof *words) != 0)))
        report(run, "reference-bytes", "loading and writing differ");
    hone_destroy(quick);
    hone_destroy(reference);
}

static void judge(Run *run) {
    const uint32_t *out;
    size_t count;
    hone_status status = hone_run(run->optimizer, run->words, run->count, &out, &count);
    const char *message = hone_message(run->optimizer);
    compare_with_reference_mode(run, status);
    if (status == HONE_OK)
        judge_output(run, out, count);
    else if (!*message)
        report(run, "silent", "a failure has no message");
    else if (status == HONE_INTERNAL_ERROR)
        report(run, passes_spirv_val(run, false, run->words, run->count) ? "internal" : "verifier-gap",
               message);
    else if (!(status == HONE_UNSUPPORTED_MODULE && is_left_unchanged(run)) &&
             !(status == HONE_INVALID_ARGUMENT && may_not_fit(run)) &&
             passes_spirv_val(run, false, run->words, run->count))
        report(run, "refused", message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* A copy of the exact size, so that it is aligned and a read past its end is caught. */
    size_t count = size / sizeof(uint32_t);
    uint32_t *words = count ? malloc(count * sizeof *words) : NULL;
    if (!words) return 0;
    Run run = {hone_create(), memcpy(words, data, count * sizeof *words), count, "", ""};
    hone_set_message_callback(run.optimizer, ignore_message, NULL);
    choose_flags(&run, count > GENERATOR_WORD ? words[GENERATOR_WORD] : 0);
    judge(&run);
    hone_destroy(run.optimizer);
    free(words);
    return 0;
}
