/* Times our library and SPIRV-Tools' optimizer over one set of modules, in one process. run.py reads its
 * output.
 *
 *     measure-libraries -O|-Os SWEEPS ours|both PATH
 *
 * A sweep optimizes each module once. Our verifier runs, and SPIRV-Tools' validator does not. It prints a
 * line for each module, and then "sweep" with the CPU seconds of each side's fastest sweep:
 *
 *     path  bytes instructions  (seconds bytes instructions for each side; 0 bytes if it failed)
 */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <spirv-hone/hone.h>
#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/module_files.h"

enum { HEADER_WORDS = 5, MOST_SIDES = 2 };
enum { OP_LINE = 8, OP_FUNCTION = 54, OP_NO_LINE = 317 };

typedef struct Size {
    size_t bytes, instructions;
} Size;

typedef struct Outcome {
    double seconds;
    Size size;
} Outcome;

typedef struct Job {
    const char *flag;
    hone_optimizer *optimizer;
    spv_optimizer_options peer_options;
} Job;

/* `size` is null in a timed sweep. */
typedef void Side(const Job *job, const ModuleFile *file, Size *size);

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Instructions are counted from OpFunction to OpFunctionEnd, less those that only name a source line. */
static Size size_of(const uint32_t *words, size_t count) {
    Size size = {count * sizeof *words, 0};
    bool in_functions = false;
    for (size_t at = HEADER_WORDS; at < count && words[at] >> 16; at += words[at] >> 16) {
        uint32_t opcode = words[at] & 0xffff;
        in_functions |= opcode == OP_FUNCTION;
        size.instructions += in_functions && opcode != OP_LINE && opcode != OP_NO_LINE;
    }
    return size;
}

static void run_ours(const Job *job, const ModuleFile *file, Size *size) {
    const uint32_t *words = NULL;
    size_t count = 0;
    hone_status status = hone_run(job->optimizer, file->words, file->count, &words, &count);
    if (status == HONE_OK && size) *size = size_of(words, count);
}

/* A SPIRV-Tools optimizer uses up its passes in one run, so each module needs a new one. */
static void run_peer(const Job *job, const ModuleFile *file, Size *size) {
    spv_optimizer_t *optimizer = spvOptimizerCreate(SPV_ENV_UNIVERSAL_1_6);
    spvOptimizerRegisterPassFromFlag(optimizer, job->flag);
    spv_binary binary = NULL;
    spv_result_t result = spvOptimizerRun(optimizer, file->words, file->count, &binary, job->peer_options);
    if (result == SPV_SUCCESS && size) *size = size_of(binary->code, binary->wordCount);
    spvBinaryDestroy(binary);
    spvOptimizerDestroy(optimizer);
}

/* Reading the CPU clock takes a system call, so single modules are timed by the wall clock. */
static double sweep(Side *side, const Job *job, ModuleFiles files, Outcome *outcomes) {
    double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID), last = seconds_on(CLOCK_MONOTONIC);
    for (size_t i = 0; i < files.count; i++) {
        side(job, &files.items[i], NULL);
        double now = seconds_on(CLOCK_MONOTONIC);
        outcomes[i].seconds = fmin(outcomes[i].seconds, now - last);
        last = now;
    }
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start;
}

static Outcome *first_outcomes(Side *side, const Job *job, ModuleFiles files) {
    Outcome *outcomes = calloc(files.count, sizeof *outcomes);
    if (!outcomes) give_up("measure-libraries", "out of memory");
    for (size_t i = 0; i < files.count; i++) {
        outcomes[i].seconds = INFINITY;
        side(job, &files.items[i], &outcomes[i].size);
    }
    return outcomes;
}

static void print_modules(ModuleFiles files, Outcome *const *outcomes, int side_count) {
    for (size_t i = 0; i < files.count; i++) {
        Size input = size_of(files.items[i].words, files.items[i].count);
        printf("%s\t%zu\t%zu", files.items[i].path, input.bytes, input.instructions);
        for (int side = 0; side < side_count; side++) {
            Outcome outcome = outcomes[side][i];
            printf("\t%.9f\t%zu\t%zu", outcome.seconds, outcome.size.bytes, outcome.size.instructions);
        }
        printf("\n");
    }
}

int main(int argc, char **argv) {
    if (argc != 5) give_up("usage", "measure-libraries -O|-Os SWEEPS ours|both PATH");
    Job job = {argv[1], hone_create(), spvOptimizerOptionsCreate()};
    if (hone_set_flag(job.optimizer, job.flag) != HONE_OK) give_up(job.flag, "is not taken");
    spvOptimizerOptionsSetRunValidator(job.peer_options, false);
    int side_count = strcmp(argv[3], "both") == 0 ? MOST_SIDES : 1;
    ModuleFiles files = read_module_files(argv[4]);

    Side *const sides[MOST_SIDES] = {run_ours, run_peer};
    Outcome *outcomes[MOST_SIDES] = {NULL, NULL};
    double fastest[MOST_SIDES] = {INFINITY, INFINITY};
    for (int side = 0; side < side_count; side++) outcomes[side] = first_outcomes(sides[side], &job, files);
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--)
        for (int side = 0; side < side_count; side++)
            fastest[side] = fmin(fastest[side], sweep(sides[side], &job, files, outcomes[side]));

    print_modules(files, outcomes, side_count);
    printf("sweep\t%.9f\t%.9f\n", fastest[0], fastest[1]);

    for (int side = 0; side < side_count; side++) free(outcomes[side]);
    free_module_files(files);
    spvOptimizerOptionsDestroy(job.peer_options);
    hone_destroy(job.optimizer);
    return 0;
}
