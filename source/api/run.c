#include "api/run.h"

#include "api/assumptions.h"
#include "api/flags.h"
#include "api/reports.h"
#include "api/specialization.h"
#include "binary/binary.h"
#include "ir/verify/verify.h"
#include "pass/hlsl/illegal_values.h"
#include "pass/hlsl/short_calls.h"
#include "pass/specialize/specialize.h"
#include "pass/specialize/specialize_sizes.h"
#include "pipeline/recipes.h"

typedef struct Run {
    Reporter *reporter;
    Module *module;
    Words words; /* the module's, or none if it has changed since they were read or written */
} Run;

void pass_through(hone_optimizer *optimizer, Words input) {
    uint32_t *copy = NEW_ARRAY(&optimizer->context.arena, uint32_t, input.count);
    optimizer->output = (Words){memcpy(copy, input.items, input.count * sizeof *copy), input.count};
}

static Words current_words(Run *run) {
    if (run->words.items) return run->words;
    WordVector written = write_module(run->module);
    run->words = (Words){written.items, written.count};
    return run->words;
}

static void check_version(const Module *module, const TargetEnvironment *target) {
    uint32_t version = module->version, newest = target->newest_version;
    if (version <= newest) return;
    fail(module->context, FAILURE_INVALID, "word 1: the module is SPIR-V %u.%u, and %s allows at most %u.%u",
         version >> 16, version >> 8 & 0xff, target->name, newest >> 16, newest >> 8 & 0xff);
}

static void take_step(Run *run, const Step *step) {
    Module *module = run->module;
    Words before = step->never_grows ? current_words(run) : (Words){0};
    Text assumptions = step->never_grows ? spell_assumptions(module) : (Text){0};
    bool had_illegal_values = module->has_illegal_values;
    run_step(module, step);
    if (module->has_illegal_values) module->has_illegal_values = holds_illegal_values(module);
    run->words = (Words){0};
    note_stage(run->reporter, step->name);
    if (!step->never_grows || current_words(run).count <= before.count) return;
    run->module = load_module(module->context, module->settings, before.items, before.count);
    run->module->passes_run = module->passes_run;
    run->module->last_pass = module->last_pass;
    run->module->is_from_hlsl = module->is_from_hlsl;
    run->module->has_illegal_values = had_illegal_values;
    run->words = before;
    verify_module(run->module);
    restore_assumptions(run->module, text_string(&assumptions), assumptions.bytes.count);
}

/* Engines leave --merge-return out of their lists of single passes to keep wrappers from their drivers. */
static bool asks_for_wrappers(const Options *options) {
    FOR_EACH (Step, step, options->steps)
        if (is_recipe(&step) || step.legalizes || step.pass == &PASSES[PASS_merge_returns]) return true;
    return false;
}

/* Such a list still leaves the wrappers of its input alone, as long as it adds none. */
static void take_steps(Run *run, const Options *options) {
    uint32_t shapes = options->settings.avoided_shapes;
    bool watches_wrappers = options->steps.count && !asks_for_wrappers(options), has_recipe = false;
    uint32_t wrappers = watches_wrappers ? count_module_wrappers(run->module) : 0;
    if (watches_wrappers) run->module->settings.avoided_shapes |= AVOID_WRAPPERS;
    for (uint32_t i = 0; i < options->steps.count; i++) {
        take_step(run, &options->steps.items[i]);
        has_recipe |= is_recipe(&options->steps.items[i]);
        if (!watches_wrappers) continue;
        uint32_t before = wrappers;
        wrappers = count_module_wrappers(run->module);
        if (wrappers > before) shapes |= AVOID_WRAPPERS;
    }
    if (!shapes) return;
    avoid_shapes(run->module, shapes, has_recipe);
    run->words = (Words){0};
    note_stage(run->reporter, "avoid");
}

/* glslang and DXC rely on the optimizer to mend their output, and not all of them ask for the recipe. */
static void admit_input(Run *run, const Options *options) {
    enum { GLSLANG_GENERATOR = 8 };
    Module *module = run->module;
    bool is_legalized = false;
    FOR_EACH (Step, step, options->steps) is_legalized |= step.legalizes;
    module->is_from_hlsl = is_legalized || names_hlsl_as_source(module);
    bool is_from_glslang = module->is_from_hlsl && module->generator >> 16 == GLSLANG_GENERATOR;
    bool may_mend = is_legalized || (is_from_glslang && options->steps.count);
    if (may_mend && complete_short_calls(module)) run->words = (Words){0};
    verify_module(module);
    module->has_illegal_values = module->is_from_hlsl && holds_illegal_values(module);
}

static void specialize(hone_optimizer *optimizer, const Options *options, Run *run) {
    bool has_recipe = false;
    FOR_EACH (Step, step, options->steps) has_recipe |= is_recipe(&step);
    if (options->variant || options->assignments.count) apply_specialization(optimizer, options, run->module);
    if (options->kept_size) restore_assumptions(run->module, options->kept_assumptions, options->kept_size);
    if (options->assumptions.count) apply_assumptions(optimizer, options, run->module);
    if (!has_recipe && !options->leaves_variant_open)
        run_step(run->module, &(Step){"fold-specialized", .module_pass = fold_specialized_code});
    run->words = (Words){0};
    note_stage(run->reporter, "specialize");
}

static void tell_last_pass(const Module *module) {
    if (module->passes_run < module->settings.pass_limit)
        warn(module->context, "--stop-after stopped nothing: the run has %u passes", module->passes_run);
    else if (module->passes_run)
        warn(module->context, "stopped after pass %u, which is '%s'", module->passes_run, module->last_pass);
}

/* To hand back a module without the values that it was to have would change what it computes. */
static void allow_fallback(hone_optimizer *optimizer, const Options *options, Words input) {
    optimizer->fallback = options->sets_constants || options->has_essential_flag ? (Words){0} : input;
}

Module *read_input(hone_optimizer *optimizer, const Options *options, Words input) {
    allow_fallback(optimizer, options, input);
    Run run = {.module = load_module(&optimizer->context, options->settings, input.items, input.count)};
    admit_input(&run, options);
    return run.module;
}

Module *run_options(hone_optimizer *optimizer, const Options *options, Words input) {
    Context *context = &optimizer->context;
    Settings settings = options->settings;
    Run run = {begin_reports(optimizer, options->reports, &settings), .words = input};

    allow_fallback(optimizer, options, input);
    run.module = load_module(context, settings, input.items, input.count);
    note_stage(run.reporter, "load");
    if (options->target && !options->skips_validation) check_version(run.module, options->target);
    if (options->is_input_verified) {
        FOR_EACH_FUNCTION (function, run.module) update_cfg(function);
    } else {
        admit_input(&run, options);
    }
    note_stage(run.reporter, "verify");
    report_input(run.reporter, run.module);

    /* From here on, only a value that the user gave can be invalid. */
    if (options->sets_constants) optimizer->blame = HONE_INVALID_ARGUMENT;
    if (options->variant || options->assignments.count || options->assumptions.count || options->kept_size)
        specialize(optimizer, options, &run);
    if (settings.loop_hints != LOOP_HINTS_KEEP)
        take_step(&run, &(Step){"--loop-hints", .pass = &PASSES[PASS_override_loop_hints]});
    take_steps(&run, options);
    if (settings.limits_passes) tell_last_pass(run.module);
    const char *misfit = options->sets_constants ? describe_impossible_size(run.module) : NULL;
    if (misfit) warn(context, "the constants' values %s", misfit);

    optimizer->output = current_words(&run);
    if (optimizer->output.items == input.items) pass_through(optimizer, input);
    note_stage(run.reporter, "write");
    finish_reports(run.reporter, run.module, input, optimizer->output);
    return run.module;
}
