/* spirv-interpret: judges an optimized module by its original, or shows what one module writes. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "interpreter.h"

static const char USAGE[] =
    "usage: spirv-interpret [OPTIONS] A.spv B.spv   judge B by A, on every entry point\n"
    "       spirv-interpret [OPTIONS] A.spv         print the words that A writes to set 0, binding 0\n"
    "  --seed=N            the first seed (0)\n"
    "  --seeds=N           how many seeds to try (4)\n"
    "  --steps=N           the most instructions that A may run (1000000)\n"
    "  --runtime-length=N  the length of runtime arrays (256)\n"
    "  --strict-float, --fast-math   what the optimizer was allowed\n"
    "  --specialize        take specialization constants from the seed\n"
    "  --small-inputs      keep integers below 4 and floats between 0 and 1\n"
    "  --bind-everything   let B access what A does not\n"
    "exit status: 0 same, 1 differs, 2 inconclusive, 3 unsupported, 4 bad usage or an unreadable file\n";

enum { STATUS_ERROR = 4, PRINTED_BYTES = 4096 };

typedef struct {
    uint32_t *words;
    size_t count;
} Module;

static _Noreturn void give_up(const char *subject, const char *cause) {
    fprintf(stderr, "spirv-interpret: %s: %s\n", subject, cause);
    exit(STATUS_ERROR);
}

static Module read_module(const char *path) {
    enum { MAGIC = 0x07230203, STEP = 1 << 16 };
    FILE *file = fopen(path, "rb");
    if (!file) give_up(path, strerror(errno));
    uint32_t *words = NULL;
    size_t size = 0;
    while (!feof(file)) {
        uint32_t *grown = realloc(words, size + STEP);
        if (!grown) give_up(path, "out of memory");
        words = grown;
        size += fread((char *)words + size, 1, STEP, file);
        if (ferror(file)) give_up(path, strerror(errno));
    }
    fclose(file);
    if (size == 0 || size % 4 || words[0] != MAGIC) give_up(path, "not a SPIR-V module");
    return (Module){words, size / 4};
}

static Trace *run(Module module, const RunOptions *options) {
    Trace *trace = interpreter_run(module.words, module.count, options);
    if (!trace) give_up("the original", "out of memory");
    return trace;
}

static int print_writes(Module module, const RunOptions *options) {
    Trace *trace = run(module, options);
    Fault fault = interpreter_fault(trace);
    if (fault) printf("the module %s\n", interpreter_fault_sentence(trace));
    for (uint32_t offset = 0, word; !fault && offset < PRINTED_BYTES; offset += 4)
        if (interpreter_buffer_word(trace, 0, 0, offset, &word)) printf("%u: %08x\n", offset / 4, word);
    interpreter_free(trace);
    return !fault ? VERDICT_SAME : fault == FAULT_UNSUPPORTED ? VERDICT_UNSUPPORTED : VERDICT_INCONCLUSIVE;
}

/* One difference decides. Otherwise an entry point is the same if some seed is conclusive. */
static Judgement judge_entry_point(Module a, Module b, RunOptions options, uint32_t seeds,
                                   uint32_t *entry_points) {
    Judgement best = {.verdict = VERDICT_INCONCLUSIVE};
    for (uint32_t i = 0; i < seeds; i++, options.seed++) {
        Trace *trace = run(a, &options);
        Judgement judgement = interpreter_compare(trace, b.words, b.count);
        *entry_points = interpreter_entry_point_count(trace);
        interpreter_free(trace);
        if (judgement.verdict == VERDICT_DIFFERS || judgement.verdict == VERDICT_UNSUPPORTED)
            return judgement;
        if (judgement.verdict == VERDICT_SAME)
            judgement.compared += best.verdict == VERDICT_SAME ? best.compared : 0;
        if (judgement.verdict == VERDICT_SAME || best.verdict != VERDICT_SAME) best = judgement;
    }
    return best;
}

static int judge(Module a, Module b, RunOptions options, uint32_t seeds) {
    static const char *const WORDS[] = {"same", "differs", "inconclusive", "unsupported"};
    Judgement worst = {0};
    for (uint32_t count = 1; options.entry_point < count && worst.verdict != VERDICT_DIFFERS;
         options.entry_point++) {
        Judgement judgement = judge_entry_point(a, b, options, seeds, &count);
        if (judgement.verdict == VERDICT_SAME)
            worst.compared += judgement.compared;
        else
            worst = judgement;
    }
    if (worst.verdict == VERDICT_SAME && !worst.compared)
        worst = (Judgement){VERDICT_INCONCLUSIVE, .sentence = "the original writes nothing that is defined"};
    if (worst.verdict == VERDICT_SAME)
        printf("same: %u bytes compared\n", worst.compared);
    else
        printf("%s: %s\n", WORDS[worst.verdict], worst.sentence);
    return (int)worst.verdict;
}

static bool read_number(const char *argument, const char *prefix, uint32_t least, uint32_t *number) {
    if (strncmp(argument, prefix, strlen(prefix)) != 0) return false;
    const char *digits = argument + strlen(prefix);
    char *end;
    unsigned long long value = strtoull(digits, &end, 10);
    if (end == digits || *end || value < least || value > INT32_MAX)
        give_up(argument, "not a number in range");
    *number = (uint32_t)value;
    return true;
}

int main(int argc, char **argv) {
    RunOptions options = {0};
    uint32_t seed = 0, seeds = 4, count = 0;
    Module modules[2] = {0};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (read_number(argument, "--seed=", 0, &seed) || read_number(argument, "--seeds=", 1, &seeds) ||
            read_number(argument, "--steps=", 1, &options.step_limit) ||
            read_number(argument, "--runtime-length=", 1, &options.runtime_length))
            continue;
        if (strcmp(argument, "--strict-float") == 0)
            options.floats = FLOATS_STRICT;
        else if (strcmp(argument, "--fast-math") == 0)
            options.floats = FLOATS_FAST;
        else if (strcmp(argument, "--specialize") == 0)
            options.specialize = true;
        else if (strcmp(argument, "--small-inputs") == 0)
            options.small_inputs = true;
        else if (strcmp(argument, "--bind-everything") == 0)
            options.bind_everything = true;
        else if (strcmp(argument, "--help") == 0)
            return fputs(USAGE, stdout) < 0;
        else if (argument[0] == '-')
            give_up(argument, "no such option");
        else if (count == 2)
            give_up(argument, "one module too many");
        else
            modules[count++] = read_module(argument);
    }
    if (count == 0) {
        fputs(USAGE, stderr);
        return STATUS_ERROR;
    }
    options.seed = seed;
    int status =
        count == 1 ? print_writes(modules[0], &options) : judge(modules[0], modules[1], options, seeds);
    free(modules[0].words);
    free(modules[1].words);
    return status;
}
