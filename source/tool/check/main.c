/* spirv-hone-check: executes SPIR-V modules on a Vulkan device, times them, and reads its compiler's figures.
 */
#include "spirv-hone/hone.h"

#include "tool/check/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "Usage: spirv-hone-check compare A B [OPTION...]   do two modules, or two folders, compute the same?\n"
    "       spirv-hone-check time A B [OPTION...]      how long does the device take for each?\n"
    "       spirv-hone-check stats A [B] [OPTION...]   the driver's figures for modules or folders\n"
    "       spirv-hone-check run A [OPTION...]         execute a module once and print its outputs\n"
    "       spirv-hone-check tune -o PROFILE [OPTION...] -- COMMAND...\n"
    "                                                  find the best flags for each shader of a program\n"
    "       spirv-hone-check -h | --help | --version\n"
    "\n"
    "All commands but tune:\n"
    "  --device N|NAME       the Vulkan device, by number or part of its name (default: a GPU, or lavapipe)\n"
    "  --specialize ID=VALUE set a specialization constant, by id or by name\n"
    "  --specialize-a, --specialize-b   the same in one module\n"
    "  --assume NAME=VALUE, --assume NAME=LOW..HIGH   keep a push constant or a uniform to these values\n"
    "  --timeout SECONDS     give up on one execution (default: 2), or on a compilation after 30 times that\n"
    "compare, stats and run:\n"
    "  -j N                  how many modules to work on at once (default: 1)\n"
    "compare, time and run:\n"
    "  --seed N              the seed of the inputs (default: 0; run zeroes them)\n"
    "  --groups N            how many workgroups to dispatch (default: 1; for time, a million invocations)\n"
    "  --max-iterations N    stop an invocation after N loop iterations (default: 65536 on a GPU)\n"
    "compare and time:\n"
    "  --rounds N            how many sets of inputs to try, or how many times to measure (default: 16)\n"
    "time and run:\n"
    "  --push OFFSET=VALUE[,VALUE...]      set push constants, from a byte offset on\n"
    "compare:\n"
    "  --exact               every bit must match, in floats too\n"
    "  --default-spec-constants   do not try other values for specialization constants\n"
    "run:\n"
    "  --input LOCATION=VALUE[,VALUE...]   set an input of every vertex or fragment\n"
    "stats:\n"
    "  --gpu CHIP            compile with Mesa's RADV for an AMD chip, such as navi21; needs no GPU\n"
    "  --lines               print one tab-separated line for each module, and no totals\n"
    "  --machine-code        print the driver's machine code\n"
    "tune, whose other flags for the optimizer are those of SPIRV_HONE_FLAGS:\n"
    "  -o PROFILE            the file to write\n"
    "  --rounds N            make each comparing run N times (default: 1, or up to 8 for a short program)\n"
    "  --timeout SECONDS     kill a run that takes longer (default: 60 and 10 times the first run)\n"
    "\n"
    "Exit status: 0 fine, 1 some modules differ, 2 an error, 3 nothing could be run or tuned.\n";

enum {
    DEFAULT_ROUNDS = 16,
    DEFAULT_TIMEOUT = 2,
    MAX_WORKERS = 256,
    MAX_COUNT = 65535,
    MAX_ITERATIONS = 1 << 28
};
enum { FOR_COMPARE = 1 << COMMAND_COMPARE, FOR_RUN = 1 << COMMAND_RUN, FOR_STATS = 1 << COMMAND_STATS };
enum { FOR_TIME = 1 << COMMAND_TIME, FOR_EXECUTING = FOR_COMPARE | FOR_RUN | FOR_TIME };
enum { FOR_ALL = FOR_EXECUTING | FOR_STATS, FOR_TUNE = 1 << COMMAND_TUNE };

static const struct {
    const char *name, *operands;
    uint32_t min_paths, max_paths;
    ExitStatus (*perform)(Context *context, const Options *options, Jobs jobs);
} COMMANDS[] = {
    [COMMAND_COMPARE] = {"compare", "two files or two folders", 2, 2, compare_command},
    [COMMAND_RUN] = {"run", "one file", 1, 1, run_command},
    [COMMAND_STATS] = {"stats", "one or two files or folders", 1, 2, stats_command},
    [COMMAND_TIME] = {"time", "two files or two folders", 2, 2, time_command},
    [COMMAND_TUNE] = {"tune", "-o PROFILE, and then a command after --", 0, 0, tune_command},
};

typedef struct Parser {
    Context *context;
    Options *options;
    char **rest;
    const char *argument;
} Parser;

/* Is the current argument this option? It may carry its value after an equals sign. */
static bool is_option(const Parser *parser, const char *name, uint32_t commands) {
    size_t length = strlen(name);
    if (strncmp(parser->argument, name, length) != 0 ||
        (parser->argument[length] && parser->argument[length] != '='))
        return false;
    if (!(commands >> parser->options->command & 1))
        fail(parser->context, FAILURE_INVALID, "%s has no option %s", COMMANDS[parser->options->command].name,
             name);
    return true;
}

static bool is_switch(const Parser *parser, const char *name, uint32_t commands) {
    return !strchr(parser->argument, '=') && is_option(parser, name, commands);
}

static const char *take_value(Parser *parser) {
    const char *equals = strchr(parser->argument, '=');
    if (equals) return equals + 1;
    if (!*parser->rest) fail(parser->context, FAILURE_INVALID, "%s needs a value", parser->argument);
    return *parser->rest++;
}

static bool read_number(const char *text, char terminator, uint32_t *number) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return *text >= '0' && *text <= '9' && *end == terminator && value <= UINT32_MAX;
}

static uint32_t number_from(const Parser *parser, const char *text, uint32_t least, uint32_t most) {
    uint32_t number = 0;
    if (!read_number(text, '\0', &number) || number < least || number > most)
        fail(parser->context, FAILURE_INVALID, "%s needs a number from %u to %u, not '%s'", parser->argument,
             least, most, text);
    return number;
}

static uint32_t take_count(Parser *parser, uint32_t most) {
    return number_from(parser, take_value(parser), 1, most);
}

static void take_seed(Parser *parser) {
    parser->options->seed = number_from(parser, take_value(parser), 0, UINT32_MAX);
    parser->options->has_seed = true;
}

/* `form` is how the usage writes the value. */
static void take_numbered(Parser *parser, Assignments *assignments, const char *form) {
    const char *text = take_value(parser);
    Assignment assignment = {0};
    if (!read_number(text, '=', &assignment.number))
        fail(parser->context, FAILURE_INVALID, "%.*s needs %s, not '%s'", (int)strcspn(parser->argument, "="),
             parser->argument, form, text);
    assignment.text = strchr(text, '=') + 1;
    PUSH(&parser->context->arena, *assignments, assignment);
}

static Assignment take_named(Parser *parser, const char *form) {
    Context *context = parser->context;
    const char *text = take_value(parser), *sign = strrchr(text, '=');
    if (!sign || sign == text || !sign[1])
        fail(context, FAILURE_INVALID, "%.*s needs %s, not '%s'", (int)strcspn(parser->argument, "="),
             parser->argument, form, text);
    size_t length = (size_t)(sign - text);
    return (Assignment){.name = memcpy(NEW_ZEROED(&context->arena, char, length + 1), text, length),
                        .text = sign + 1};
}

static void take_assumption(Parser *parser) {
    Assignment assumption = take_named(parser, "NAME=VALUE or NAME=LOW..HIGH");
    PUSH(&parser->context->arena, parser->options->assumptions, assumption);
}

static void take_constant(Parser *parser, Assignments *first, Assignments *second) {
    Context *context = parser->context;
    Assignment constant = take_named(parser, "ID=VALUE or NAME=VALUE");
    if (read_number(constant.name, '\0', &constant.number)) constant.name = NULL;
    PUSH(&context->arena, *first, constant);
    if (second) PUSH(&context->arena, *second, constant);
}

static void parse_option(Parser *parser) {
    Options *options = parser->options;
    Assignments *for_a = &options->specializations[SIDE_A], *for_b = &options->specializations[SIDE_B];
    if (is_option(parser, "--seed", FOR_EXECUTING))
        take_seed(parser);
    else if (is_option(parser, "--device", FOR_ALL))
        options->device = take_value(parser);
    else if (is_option(parser, "-o", FOR_TUNE))
        options->output = take_value(parser);
    else if (is_option(parser, "--gpu", FOR_STATS))
        options->gpu = take_value(parser);
    else if (is_option(parser, "--specialize", FOR_ALL))
        take_constant(parser, for_a, for_b);
    else if (is_option(parser, "--specialize-a", FOR_ALL))
        take_constant(parser, for_a, NULL);
    else if (is_option(parser, "--specialize-b", FOR_ALL & ~FOR_RUN))
        take_constant(parser, for_b, NULL);
    else if (is_option(parser, "--assume", FOR_ALL))
        take_assumption(parser);
    else if (is_option(parser, "--input", FOR_RUN))
        take_numbered(parser, &options->inputs, "LOCATION=VALUE");
    else if (is_option(parser, "--push", FOR_RUN | FOR_TIME))
        take_numbered(parser, &options->push_constants, "OFFSET=VALUE");
    else if (is_option(parser, "--max-iterations", FOR_EXECUTING))
        options->max_iterations = take_count(parser, MAX_ITERATIONS);
    else if (is_option(parser, "--timeout", FOR_ALL | FOR_TUNE))
        options->timeout = take_count(parser, MAX_COUNT);
    else if (is_option(parser, "--groups", FOR_EXECUTING))
        options->groups = take_count(parser, MAX_COUNT);
    else if (is_option(parser, "--rounds", FOR_COMPARE | FOR_TIME | FOR_TUNE))
        options->rounds = take_count(parser, MAX_COUNT);
    else if (is_option(parser, "-j", FOR_ALL))
        options->workers = take_count(parser, MAX_WORKERS);
    else if (strncmp(parser->argument, "-j", 2) == 0 && options->command != COMMAND_TUNE)
        options->workers = number_from(parser, parser->argument + 2, 1, MAX_WORKERS);
    else if (is_switch(parser, "--exact", FOR_COMPARE))
        options->is_exact = true;
    else if (is_switch(parser, "--default-spec-constants", FOR_COMPARE))
        options->keeps_default_specializations = true;
    else if (is_switch(parser, "--lines", FOR_STATS))
        options->prints_lines = true;
    else if (is_switch(parser, "--machine-code", FOR_STATS))
        options->prints_machine_code = true;
    else
        fail(parser->context, FAILURE_INVALID, "unknown option %s; try --help", parser->argument);
}

static Command command_named(Context *context, const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i].name) == 0) return (Command)i;
    fail(context, FAILURE_INVALID, "unknown command '%s'; try --help", name);
}

static ExitStatus perform(Context *context, char **arguments) {
    Command command = command_named(context, *arguments);
    bool is_tuning = command == COMMAND_TUNE;
    Options options = {command, .rounds = is_tuning ? 0 : DEFAULT_ROUNDS, .workers = 1,
                       .timeout = is_tuning ? 0 : DEFAULT_TIMEOUT};
    Parser parser = {.context = context, .options = &options, .rest = arguments + 1};
    uint32_t path_count = 0;
    while (*parser.rest && !options.program) {
        parser.argument = *parser.rest++;
        if (is_tuning && strcmp(parser.argument, "--") == 0)
            options.program = parser.rest;
        else if (parser.argument[0] == '-')
            parse_option(&parser);
        else if (path_count++ < SIDE_COUNT)
            options.paths[path_count - 1] = parser.argument;
    }
    bool is_incomplete =
        is_tuning && !(options.output && *options.output && options.program && *options.program);
    if (is_incomplete || path_count < COMMANDS[command].min_paths || path_count > COMMANDS[command].max_paths)
        fail(context, FAILURE_INVALID, "%s takes %s", *arguments, COMMANDS[options.command].operands);
    if (options.command == COMMAND_TIME && options.workers > 1)
        fail(context, FAILURE_INVALID, "time takes one module at a time, since others would disturb it");
    ExitStatus status =
        COMMANDS[command].perform(context, &options, is_tuning ? (Jobs){0} : list_jobs(context, &options));
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(context, FAILURE_INVALID, "cannot write the report: %s", strerror(errno));
    return status;
}

static ExitStatus perform_or_complain(Context *context, char **arguments) {
    if (setjmp(context->unwind) == 0) return perform(context, arguments);
    (void)fprintf(stderr, "spirv-hone-check: %s\n", context->message);
    return EXIT_ERROR;
}

int main(int count, char **arguments) {
    if (count < 2) {
        (void)fputs(USAGE, stderr);
        return EXIT_ERROR;
    }
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            (void)fputs(USAGE, stdout);
        else if (strcmp(arguments[i], "--version") == 0)
            printf("spirv-hone-check %s\n", hone_version());
        else
            continue;
        return EXIT_FINE;
    }
    Context context;
    context_init(&context, default_allocator());
    ExitStatus status = perform_or_complain(&context, arguments + 1);
    context_destroy(&context);
    return (int)status;
}
