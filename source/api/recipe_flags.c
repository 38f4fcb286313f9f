#include "api/recipe_flags.h"

#include "pipeline/loop_recipes.h"
#include "pipeline/recipes.h"

/* The loader flattens decoration groups and merges equal constants, and an updated CFG has no dead blocks. */
static bool load_and_write(Function *function) {
    (void)function;
    return false;
}

static bool run_legalization(Module *module, const Step *step) {
    (void)step;
    legalize_module(module);
    return true;
}

static void take_legalization(Options *options, const Flag *flag, const char *value) {
    (void)value;
    add_step(options, (Step){flag->name, .module_action = run_legalization, .legalizes = true});
}

/* ---- Flags that take a number ---- */

typedef bool NumberedRecipe(Function *function, uint32_t number);

enum { FISSION, FUSION, PARTIAL_UNROLLING, JAMMING };

static bool run_numbered_recipe(Function *function, const Step *step) {
    static NumberedRecipe *const RECIPES[] = {[FISSION] = split_loops,
                                              [FUSION] = fuse_loops,
                                              [PARTIAL_UNROLLING] = unroll_loops_partially,
                                              [JAMMING] = jam_loops};
    return RECIPES[step->numbers[0]](function, step->numbers[1]);
}

static void take_number(Options *options, const Flag *flag, const char *value) {
    add_step(options, (Step){flag->name, .function_action = run_numbered_recipe,
                             .numbers = {flag->argument, number_value(options, flag, value, 1)}});
}

static bool run_peeling(Function *function, const Step *step) {
    return peel_loops(function, step->numbers[0] ? step->numbers[0] : DEFAULT_PEELING_THRESHOLD);
}

static void take_peeling(Options *options, const Flag *flag, const char *value) {
    (void)value;
    add_step(options,
             (Step){flag->name, .function_action = run_peeling, .numbers = {options->peeling_threshold}});
}

/* The last threshold holds for every --loop-peeling, before it or after. */
static void take_peeling_threshold(Options *options, const Flag *flag, const char *value) {
    options->peeling_threshold = number_value(options, flag, value, 1);
    for (uint32_t i = 0; i < options->steps.count; i++)
        if (options->steps.items[i].function_action == run_peeling)
            options->steps.items[i].numbers[0] = options->peeling_threshold;
}

const Flag RECIPE_FLAGS[] = {
    {"--cfg-cleanup", .function_pass = load_and_write},
    {"--eliminate-dead-code-aggressive", .module_pass = remove_all_that_is_dead},
    {"--flatten-decorations", .function_pass = load_and_write},
    {"--legalize-hlsl", .take = take_legalization, .is_essential = true},
    {"--loop-fission", .take = take_number, .value = VALUE_REQUIRED, .argument = FISSION},
    {"--loop-fusion", .take = take_number, .value = VALUE_REQUIRED, .argument = FUSION},
    {"--loop-invariant-code-motion", .function_pass = hoist_loop_invariants},
    {"--loop-peeling", .take = take_peeling},
    {"--loop-peeling-threshold", .take = take_peeling_threshold, .value = VALUE_REQUIRED},
    {"--loop-unroll", .function_pass = unroll_hinted_loops},
    {"--loop-unroll-and-jam", .take = take_number, .value = VALUE_REQUIRED, .argument = JAMMING},
    {"--loop-unroll-partial", .take = take_number, .value = VALUE_REQUIRED, .argument = PARTIAL_UNROLLING},
    {"--loop-unswitch", .function_pass = unswitch_loops},
    {"--unify-const", .function_pass = load_and_write},
    {0}};
