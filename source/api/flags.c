/* The recipes and the options, and what is said about a flag that is not taken. */
#include "api/flags.h"

#include "api/assumptions.h"
#include "api/pass_flags.h"
#include "api/recipe_flags.h"
#include "api/specialization.h"
#include "pass/specialize/specialize.h"
#include "pipeline/recipes.h"

#include <stdio.h>

static bool run_recipe(Module *module, const Step *step) {
    module->settings.goal = (Goal)step->numbers[0];
    run_as_recipe(module, optimize_module);
    return true;
}

bool is_recipe(const Step *step) { return step->module_action == run_recipe; }

static void take_recipe(Options *options, const Flag *flag, const char *value) {
    (void)value;
    /* Until the derived constants are folded, most of what freezing offers stays hidden. */
    if (options->freezes_all)
        add_step(options,
                 (Step){"--fold-spec-const-op-composite", .pass = &PASSES[PASS_fold_spec_constants]});
    add_step(options, (Step){flag->name, .module_action = run_recipe, .numbers = {flag->argument},
                             .never_grows = flag->argument == GOAL_SIZE});
}

static void take_float_mode(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->settings.float_mode = (FloatMode)flag->argument;
}

static uint32_t shape_named(const char *name, size_t length) {
    static const struct {
        const char *name;
        uint32_t bit;
    } SHAPES[] = {{"wrappers", AVOID_WRAPPERS},
                  {"undef", AVOID_UNDEF},
                  {"struct-phi", AVOID_STRUCT_PHIS},
                  {"mixed-signs", AVOID_MIXED_SIGNS}};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        if (strncmp(SHAPES[i].name, name, length) == 0 && !SHAPES[i].name[length]) return SHAPES[i].bit;
    return 0;
}

static void take_avoided_shapes(Options *options, const Flag *flag, const char *value) {
    const char *name = value;
    do {
        size_t length = strcspn(name, ",");
        uint32_t shape = shape_named(name, length);
        if (!shape)
            refuse_value(options, flag, value, "a list of wrappers, undef, struct-phi and mixed-signs");
        options->settings.avoided_shapes |= shape;
        name += length;
    } while (*name++);
}

static void take_avoided_shape(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->settings.avoided_shapes |= flag->argument;
}

/* The argument is where the switch is in the options. */
static void take_switch(Options *options, const Flag *flag, const char *value) {
    (void)value;
    *(bool *)((char *)options + flag->argument) = true;
}

static void take_report(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->reports |= flag->argument;
}

static void take_remarks(Options *options, const Flag *flag, const char *value) {
    if (value && strcmp(value, "json") != 0) refuse_value(options, flag, value, "'json' or no value");
    options->reports |= value ? REPORT_REMARKS_AS_JSON : REPORT_REMARKS;
}

static void take_max_id_bound(Options *options, const Flag *flag, const char *value) {
    options->settings.max_id_bound = number_value(options, flag, value, DEFAULT_MAX_ID_BOUND);
}

static void take_unroll_limit(Options *options, const Flag *flag, const char *value) {
    options->settings.unroll_limit = number_value(options, flag, value, 0);
    options->settings.has_unroll_limit = true;
}

static void take_loop_hints(Options *options, const Flag *flag, const char *value) {
    static const char *const NAMES[] = {[LOOP_HINTS_KEEP] = "keep",
                                        [LOOP_HINTS_DROP] = "drop",
                                        [LOOP_HINTS_UNROLL] = "unroll",
                                        [LOOP_HINTS_ROLL] = "roll"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(value, NAMES[i]) != 0) continue;
        options->settings.loop_hints = (LoopHints)i;
        return;
    }
    refuse_value(options, flag, value, "one of keep drop unroll roll");
}

/* Our own verifier has no rules that these flags relax. The program hands them to SPIRV-Tools' validator. */
static void take_validator_option(Options *options, const Flag *flag, const char *value) {
    (void)options;
    (void)flag;
    (void)value;
}

static const TargetEnvironment TARGET_ENVIRONMENTS[] = {{"vulkan1.0", SPIRV_VERSION(1, 0)},
                                                        {"vulkan1.1", SPIRV_VERSION(1, 3)},
                                                        {"vulkan1.1spv1.4", SPIRV_VERSION(1, 4)},
                                                        {"vulkan1.2", SPIRV_VERSION(1, 5)},
                                                        {"vulkan1.3", SPIRV_VERSION(1, 6)},
                                                        {"vulkan1.4", SPIRV_VERSION(1, 6)},
                                                        {"spv1.0", SPIRV_VERSION(1, 0)},
                                                        {"spv1.1", SPIRV_VERSION(1, 1)},
                                                        {"spv1.2", SPIRV_VERSION(1, 2)},
                                                        {"spv1.3", SPIRV_VERSION(1, 3)},
                                                        {"spv1.4", SPIRV_VERSION(1, 4)},
                                                        {"spv1.5", SPIRV_VERSION(1, 5)},
                                                        {"spv1.6", SPIRV_VERSION(1, 6)},
                                                        {"opencl1.2", SPIRV_VERSION(1, 0)},
                                                        {"opencl1.2embedded", SPIRV_VERSION(1, 0)},
                                                        {"opencl2.0", SPIRV_VERSION(1, 0)},
                                                        {"opencl2.0embedded", SPIRV_VERSION(1, 0)},
                                                        {"opencl2.1", SPIRV_VERSION(1, 0)},
                                                        {"opencl2.1embedded", SPIRV_VERSION(1, 0)},
                                                        {"opencl2.2", SPIRV_VERSION(1, 2)},
                                                        {"opencl2.2embedded", SPIRV_VERSION(1, 2)},
                                                        {"opengl4.0", SPIRV_VERSION(1, 0)},
                                                        {"opengl4.1", SPIRV_VERSION(1, 0)},
                                                        {"opengl4.2", SPIRV_VERSION(1, 0)},
                                                        {"opengl4.3", SPIRV_VERSION(1, 0)},
                                                        {"opengl4.5", SPIRV_VERSION(1, 0)}};

static void take_target(Options *options, const Flag *flag, const char *value) {
    char names[MESSAGE_CAPACITY / 2] = "one of";
    for (size_t i = 0; i < COUNT_OF(TARGET_ENVIRONMENTS); i++) {
        if (strcmp(value, TARGET_ENVIRONMENTS[i].name) != 0) continue;
        options->target = &TARGET_ENVIRONMENTS[i];
        return;
    }
    for (size_t i = 0, length = strlen(names); i < COUNT_OF(TARGET_ENVIRONMENTS); i++)
        length += (size_t)snprintf(names + length, sizeof names - length, " %s", TARGET_ENVIRONMENTS[i].name);
    refuse_value(options, flag, value, names);
}

#define SWITCH(field) .take = take_switch, .argument = offsetof(Options, field)

static const Flag OPTION_FLAGS[] = {
    {"-O", .take = take_recipe, .argument = GOAL_SPEED},
    {"-Os", .take = take_recipe, .argument = GOAL_SIZE},
    {"--fast-math", .take = take_float_mode, .argument = FLOAT_FAST},
    {"--strict-float", .take = take_float_mode, .argument = FLOAT_STRICT},
    {"--avoid", .take = take_avoided_shapes, .value = VALUE_REQUIRED},
    {"--workaround-1209", .take = take_avoided_shape, .argument = AVOID_UNREACHABLE_IN_LOOPS},
    {"--target-env", .take = take_target, .value = VALUE_REQUIRED},
    {"--max-id-bound", .take = take_max_id_bound, .value = VALUE_REQUIRED},
    {"--assume-bound-descriptors", SWITCH(settings.assume_bound_descriptors)},
    {"--preserve-bindings", SWITCH(settings.preserve_bindings)},
    {"--preserve-interface", SWITCH(settings.preserve_interface)},
    {"--preserve-spec-constants", SWITCH(settings.preserve_spec_constants)},
    {"--assume-loops-end", SWITCH(settings.assume_loops_end)},
    {"--for-driver", SWITCH(settings.is_for_driver)},
    {"--unroll-limit", .take = take_unroll_limit, .value = VALUE_REQUIRED},
    {"--loop-hints", .take = take_loop_hints, .value = VALUE_REQUIRED},
    {"--reference-mode", SWITCH(settings.is_reference_mode)},
    {"--validate-after-all", SWITCH(settings.verify_after_each_pass)},
    {"--skip-validation", SWITCH(skips_validation)},
    {"--before-hlsl-legalization", .take = take_validator_option},
    {"--relax-block-layout", .take = take_validator_option},
    {"--relax-logical-pointer", .take = take_validator_option},
    {"--relax-struct-store", .take = take_validator_option},
    {"--scalar-block-layout", .take = take_validator_option},
    {"--skip-block-layout", .take = take_validator_option},
    {"--workgroup-scalar-block-layout", .take = take_validator_option},
    {"--stats", .take = take_report, .argument = REPORT_STATS},
    {"--time-report", .take = take_report, .argument = REPORT_PASS_TIMES},
    {"--print-all", .take = take_report, .argument = REPORT_EACH_PASS},
    {"--explain-loops", .take = take_report, .argument = REPORT_LOOPS},
    {"--dot", .take = take_report, .argument = REPORT_GRAPH},
    {"--remarks", .take = take_remarks, .value = VALUE_OPTIONAL},
    {0}};

static void refuse_program_option(Options *options, const Flag *flag, const char *value) {
    (void)value;
    fail(options->arena->context, FAILURE_INVALID, "%s is an option of the program, and not of the library",
         flag->name);
}

#define PROGRAM_OPTION(name)                                                                                 \
    { name, .take = refuse_program_option, .value = VALUE_OPTIONAL }

static const Flag REFUSED_FLAGS[] = {PROGRAM_OPTION("-Oconfig"),      PROGRAM_OPTION("--help"),
                                     PROGRAM_OPTION("--list-passes"), PROGRAM_OPTION("--next-stage"),
                                     PROGRAM_OPTION("--out-dir"),     PROGRAM_OPTION("--report"),
                                     PROGRAM_OPTION("--validate"),    PROGRAM_OPTION("--version"),
                                     PROGRAM_OPTION("--profile"),     {0}};

static const Flag *const FLAG_TABLES[] = {OPTION_FLAGS,     SELECTION_FLAGS, SPECIALIZATION_FLAGS,
                                          ASSUMPTION_FLAGS, RECIPE_FLAGS,    REFUSED_FLAGS};

/* Goes through all flags. It starts as all zeros. */
typedef struct FlagCursor {
    size_t table, row;
    PassFlagCursor passes;
} FlagCursor;

static const Flag *next_flag(FlagCursor *cursor) {
    for (; cursor->table < COUNT_OF(FLAG_TABLES); cursor->table++, cursor->row = 0)
        if (FLAG_TABLES[cursor->table][cursor->row].name) return &FLAG_TABLES[cursor->table][cursor->row++];
    return next_pass_flag(&cursor->passes) ? &cursor->passes.flag : NULL;
}

static const Flag *find_flag(FlagCursor *cursor, const char *name, size_t length) {
    const Flag *flag = next_flag(cursor);
    while (flag && (strncmp(flag->name, name, length) != 0 || flag->name[length])) flag = next_flag(cursor);
    return flag;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* How many insertions, deletions and substitutions turn one into the other. */
static size_t edit_distance(const char *typed, size_t length, const char *name) {
    size_t row[LONGEST_FLAG + 1];
    for (size_t i = 0; i <= length; i++) row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t substituted = diagonal + (typed[i - 1] != *name);
            diagonal = row[i];
            row[i] = smaller(substituted, smaller(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

/* Suggests the nearest flag that is a few slips away, or that starts with what was typed. */
static _Noreturn void refuse_unknown_flag(Context *context, const char *typed, size_t length) {
    char likeliest[LONGEST_FLAG + 1] = "";
    size_t least = SIZE_MAX;
    FlagCursor cursor = {0};
    for (const Flag *flag; length <= LONGEST_FLAG && (flag = next_flag(&cursor));) {
        size_t distance = edit_distance(typed, length, flag->name);
        bool is_near = distance <= 1 + length / 5 || (length > 5 && !strncmp(flag->name, typed, length));
        if (!is_near || distance >= least) continue;
        least = distance;
        (void)snprintf(likeliest, sizeof likeliest, "%s", flag->name);
    }
    if (*likeliest)
        fail(context, FAILURE_INVALID, "unknown flag '%.100s'; did you mean '%s'?", typed, likeliest);
    fail(context, FAILURE_INVALID, "unknown flag '%.100s'", typed);
}

void apply_flag(Options *options, const char *text) {
    Context *context = options->arena->context;
    size_t length = strcspn(text, "=");
    const char *value = text[length] ? text + length + 1 : NULL;
    FlagCursor cursor = {0};
    const Flag *flag = find_flag(&cursor, text, length);
    if (!flag) refuse_unknown_flag(context, text, length);
    if (value && flag->value == VALUE_NONE) refuse_value(options, flag, value, "no value");
    if (!value && flag->value == VALUE_REQUIRED)
        fail(context, FAILURE_INVALID, "%s needs a value: %s=VALUE", flag->name, flag->name);
    options->has_essential_flag |= flag->is_essential;
    if (flag->take)
        flag->take(options, flag, value);
    else
        add_step(options, (Step){flag->name, flag->module_pass, .function_pass = flag->function_pass});
}
