/* Several flags share one pass, but each does only its own kind of work. docs/spirv-opt.md has the table. */
#include "api/pass_flags.h"

#include "analysis/module/survey.h"
#include "pass/lower/lower_passes.h"
#include "pass/passes.h"
#include "pipeline/loop_recipes.h"
#include "reduce/reducers.h"

/* ---- Flags that run some of the reducers ---- */

#define REDUCE_WITH(function, ...)                                                                           \
    reduce_function(function, (const Reducer *const[]){__VA_ARGS__},                                         \
                    COUNT_OF(((const Reducer *const[]){__VA_ARGS__})))

/* The engine itself folds the branches. */
static bool remove_dead_branches(Function *function) { return REDUCE_WITH(function, &COPY_REDUCER); }

static bool propagate_constants(Function *function) {
    return REDUCE_WITH(function, &COPY_REDUCER, &FOLDING_REDUCER);
}

static bool simplify_instructions(Function *function) {
    bool changed = REDUCE_WITH(function, &COPY_REDUCER, &FOLDING_REDUCER, &SHAPE_REDUCER, &ALGEBRA_REDUCER,
                               &COMPARE_REDUCER);
    return make_offsets_constant(function) || changed;
}

static bool remove_redundancy(Function *function) {
    return REDUCE_WITH(function, &MEMORY_REDUCER, &VALUE_NUMBERING_REDUCER);
}

static InstId reduce_chains_only(Reduction *reduction, void *state, InstId id) {
    return is_access_chain(opcode_of(reduction->module, id)) ? MEMORY_REDUCER.reduce(reduction, state, id)
                                                             : NO_INST;
}

static bool combine_access_chains(Function *function) {
    Reducer chains = MEMORY_REDUCER;
    chains.reduce = reduce_chains_only;
    return REDUCE_WITH(function, &chains);
}

static InstId number_within_block(Reduction *reduction, void *state, InstId id) {
    return VALUE_NUMBERING_REDUCER.reduce(reduction, *(void **)state, id);
}

static void *begin_local_numbering(Reduction *reduction) {
    return NEW_ARRAY(reduction->module->scratch, void *, 1);
}

static void forget_other_blocks(Reduction *reduction, void *state, BlockId block) {
    *(void **)state = new_value_table(reduction->module, block_at(reduction->module, block)->inst_count);
}

static bool remove_local_redundancy(Function *function) {
    static const Reducer LOCAL_NUMBERING = {.reduce = number_within_block,
                                            .begin_sweep = begin_local_numbering,
                                            .enter_block = forget_other_blocks};
    return REDUCE_WITH(function, &LOCAL_NUMBERING);
}

/* ---- Flags whose work is nearly done by loading and writing ---- */

/* The loader flattens decoration groups and merges equal constants, and an updated CFG has no dead blocks. */
static bool load_and_write(Function *function) {
    (void)function;
    return false;
}

static bool compact_ids(Module *module) {
    module->chosen_ids.count = 0;
    return true;
}

/* ---- Other flags without a value ---- */

static bool split_all_descriptors(Module *module) {
    return split_descriptors(module, SPLIT_DESCRIPTOR_ARRAYS | SPLIT_DESCRIPTOR_STRUCTS);
}

static bool split_descriptor_arrays(Module *module) {
    return split_descriptors(module, SPLIT_DESCRIPTOR_ARRAYS);
}
static bool split_descriptor_structs(Module *module) {
    return split_descriptors(module, SPLIT_DESCRIPTOR_STRUCTS);
}

/* No other stage can be trimmed without a look at the one before it. */
static bool remove_dead_vertex_components(Module *module) {
    return sole_execution_model(module) == ExecutionModelVertex &&
           remove_dead_components(module, StorageClassInput);
}

static bool run_legalization(Module *module, const Step *step) {
    (void)step;
    legalize_module(module);
    return true;
}

static void take_legalization(Options *options, const Flag *flag, const char *value) {
    (void)value;
    add_step(options, (Step){flag->name, .module_action = run_legalization, .repair = complete_short_calls});
}

/* ---- Flags that take a number ---- */

typedef struct NumberedPass {
    bool (*run)(Function *function, uint32_t number);
    uint32_t least;
} NumberedPass;

enum { FISSION, FUSION, PARTIAL_UNROLLING, SCALAR_REPLACEMENT };

static const NumberedPass NUMBERED_PASSES[] = {[FISSION] = {split_loops, 1},
                                               [FUSION] = {fuse_loops, 1},
                                               [PARTIAL_UNROLLING] = {unroll_loops_partially, 1},
                                               [SCALAR_REPLACEMENT] = {split_aggregates_up_to, 0}};

static bool run_numbered_pass(Function *function, const Step *step) {
    update_cfg(function);
    return ((const NumberedPass *)step->data)->run(function, step->numbers[0]);
}

static void take_number(Options *options, const Flag *flag, const char *value) {
    const NumberedPass *pass = &NUMBERED_PASSES[flag->argument];
    uint32_t number = value ? number_value(options, flag, value, pass->least) : 0;
    add_step(options,
             (Step){flag->name, .function_action = run_numbered_pass, .numbers = {number}, .data = pass});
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

static bool run_switch_set(Module *module, const Step *step) {
    return switch_descriptor_set(module, step->numbers[0], step->numbers[1]);
}

static void take_descriptor_sets(Options *options, const Flag *flag, const char *value) {
    Step step = {flag->name, .module_action = run_switch_set};
    const char *rest = value;
    if (!scan_number(&rest, &step.numbers[0]) || *rest++ != ':' || !scan_number(&rest, &step.numbers[1]) ||
        *rest)
        refuse_value(options, flag, value, "two set numbers, FROM:TO");
    add_step(options, step);
}

static bool run_narrowing(Module *module, const Step *step) {
    return narrow_loads(module, *(const double *)step->data);
}

/* Not with strtod(), which would follow the locale of the program that we are part of. */
static bool read_decimal(const char *text, double *number) {
    double digits = 0, divisor = 1;
    bool has_digits = false, has_point = false;
    for (; *text; text++) {
        bool is_digit = *text >= '0' && *text <= '9';
        if (!is_digit && (*text != '.' || has_point)) return false;
        if (is_digit) digits = 10 * digits + (*text - '0');
        if (has_point) divisor *= 10;
        has_digits |= is_digit;
        has_point |= !is_digit;
    }
    *number = digits / divisor;
    return has_digits;
}

static void take_narrowing(Options *options, const Flag *flag, const char *value) {
    double threshold = DEFAULT_NARROWING_THRESHOLD;
    if (value && !read_decimal(value, &threshold)) refuse_value(options, flag, value, "a number such as 0.9");
    add_step(options, (Step){flag->name, .module_action = run_narrowing,
                             .data = keep_bytes(options, &threshold, sizeof threshold)});
}

const Flag PASS_FLAGS[] = {
    {"--canonicalize-ids", .module_pass = canonicalize_ids},
    {"--ccp", .function_pass = propagate_constants},
    {"--cfg-cleanup", .function_pass = load_and_write},
    {"--combine-access-chains", .function_pass = combine_access_chains},
    {"--compact-ids", .module_pass = compact_ids},
    {"--convert-local-access-chains", .module_pass = convert_local_chains},
    {"--copy-propagate-arrays", .function_pass = forward_aggregate_copies},
    {"--descriptor-array-scalar-replacement", .module_pass = split_descriptor_arrays, .is_essential = true},
    {"--descriptor-composite-scalar-replacement", .module_pass = split_descriptor_structs,
     .is_essential = true},
    {"--descriptor-scalar-replacement", .module_pass = split_all_descriptors, .is_essential = true},
    {"--eliminate-dead-branches", .function_pass = remove_dead_branches},
    {"--eliminate-dead-code-aggressive", .module_pass = remove_all_that_is_dead},
    {"--eliminate-dead-const", .module_pass = remove_unused_constants},
    {"--eliminate-dead-functions", .module_pass = remove_dead_functions},
    {"--eliminate-dead-input-components", .module_pass = remove_dead_vertex_components},
    {"--eliminate-dead-inserts", .function_pass = remove_dead_lanes},
    {"--eliminate-dead-members", .module_pass = remove_dead_members},
    {"--eliminate-dead-variables", .module_pass = remove_unused_variables},
    {"--eliminate-insert-extract", .function_pass = simplify_instructions},
    {"--eliminate-local-multi-store", .function_pass = promote_variables},
    {"--eliminate-local-single-block", .function_pass = promote_variables},
    {"--eliminate-local-single-store", .function_pass = promote_variables},
    {"--flatten-decorations", .function_pass = load_and_write},
    {"--if-conversion", .function_pass = flatten_branches},
    {"--inline-entry-points-exhaustive", .module_pass = inline_all_calls},
    {"--legalize-hlsl", .take = take_legalization, .is_essential = true},
    {"--local-redundancy-elimination", .function_pass = remove_local_redundancy},
    {"--loop-fission", .take = take_number, .value = VALUE_REQUIRED, .argument = FISSION},
    {"--loop-fusion", .take = take_number, .value = VALUE_REQUIRED, .argument = FUSION},
    {"--loop-invariant-code-motion", .function_pass = hoist_loop_invariants},
    {"--loop-peeling", .take = take_peeling},
    {"--loop-peeling-threshold", .take = take_peeling_threshold, .value = VALUE_REQUIRED},
    {"--loop-unroll", .function_pass = unroll_hinted_loops},
    {"--loop-unroll-partial", .take = take_number, .value = VALUE_REQUIRED, .argument = PARTIAL_UNROLLING},
    {"--loop-unswitch", .function_pass = unswitch_loops},
    {"--merge-blocks", .function_pass = merge_blocks},
    {"--merge-return", .function_pass = merge_returns},
    {"--private-to-local", .module_pass = localize_private_variables},
    {"--reduce-load-size", .take = take_narrowing, .value = VALUE_OPTIONAL},
    {"--redundancy-elimination", .function_pass = remove_redundancy},
    {"--remove-duplicates", .module_pass = remove_duplicates},
    {"--remove-unused-interface-variables", .module_pass = remove_unused_interface_variables},
    {"--scalar-replacement", .take = take_number, .value = VALUE_OPTIONAL, .argument = SCALAR_REPLACEMENT},
    {"--simplify-instructions", .function_pass = simplify_instructions},
    {"--spread-volatile-semantics", .module_pass = spread_volatile_semantics, .is_essential = true},
    {"--ssa-rewrite", .function_pass = promote_variables},
    {"--strength-reduction", .function_pass = reduce_strength},
    {"--strip-debug", .module_pass = strip_debug_info},
    {"--strip-nonsemantic", .module_pass = strip_nonsemantic_info},
    {"--strip-reflect", .module_pass = strip_nonsemantic_info},
    {"--switch-descriptorset", .take = take_descriptor_sets, .value = VALUE_REQUIRED, .is_essential = true},
    {"--trim-capabilities", .module_pass = trim_capabilities},
    {"--unify-const", .function_pass = load_and_write},
    {"--vector-dce", .function_pass = remove_dead_lanes},
    {"--wrap-opkill", .module_pass = wrap_kills},
    {0}};
