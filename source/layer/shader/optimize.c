/* Freezing comes first and the flags after it, as on the command line. So a shader is loaded once whatever
 * the flags are, and spirv-hone makes the same code of a dump. */
#include "layer/shader/optimize.h"

#include "layer/shader/flags.h"
#include "layer/shader/profile.h"

/* A driver takes longer over the copies of a loop's body than it takes to make them. */
enum { MOST_GROWTH = 2, NEGLIGIBLE_WORDS = 2048 };

static bool check(Outcome *outcome, const hone_optimizer *optimizer, hone_status status) {
    if (status != HONE_OK) outcome->failure = describe_failure(optimizer, status);
    return status == HONE_OK;
}

/* A warning says that the module is not understood, or that it is not valid with these constants. */
static bool check_strictly(Outcome *outcome, const hone_optimizer *optimizer, hone_status status) {
    if (status == HONE_OK && *hone_message(optimizer)) outcome->failure = hone_message(optimizer);
    return check(outcome, optimizer, status) && !outcome->failure;
}

/* A constant that the pipeline gives no value has its default, so all can be frozen. */
static bool begin_specializing(Outcome *outcome) {
    if (outcome->specializer) return true;
    hone_status status = create_optimizer("--freeze-spec-const", WITH_RECIPES, &outcome->specializer);
    return check(outcome, outcome->specializer, status);
}

static const hone_specialization_info *constants_of(const Stage *stage) {
    return (const hone_specialization_info *)stage->constants;
}

static bool specialize(Outcome *outcome, const hone_module *module, const Stage *stage) {
    Code *code = &outcome->code;
    return check_strictly(
        outcome, outcome->specializer,
        hone_specialize(outcome->specializer, module, constants_of(stage), &code->words, &code->count));
}

static bool freeze(Outcome *outcome, const Stage *stage) {
    if (!begin_specializing(outcome)) return false;
    Shader *shader = stage->shader;
    hone_status status = HONE_OK;
    take_lock(&shader->entry.lock);
    if (!shader->loaded) {
        status = hone_load(outcome->specializer, shader->code.words, shader->code.count, &shader->loaded);
        if (shader->loaded) shader->entry.size += shader->entry.key_size;
    }
    const hone_module *module = shader->loaded;
    drop_lock(&shader->entry.lock);
    return check(outcome, outcome->specializer, status) && specialize(outcome, module, stage);
}

/* Null if the profile has no line for the stage. */
static const hone_module *find_tuned(Profile *profile, const Stage *stage) {
    Shader *shader = stage->shader;
    take_lock(&shader->entry.lock);
    if (!shader->profiled) {
        shader->profiled = load_with_profile(profile, shader->code);
        if (shader->profiled) shader->entry.size += 2 * shader->entry.key_size;
    }
    const hone_module *module = shader->profiled;
    drop_lock(&shader->entry.lock);
    return module && hone_is_tuned(module, constants_of(stage)) ? module : NULL;
}

static bool run_flags(Outcome *outcome, Code input) {
    Code *code = &outcome->code;
    hone_status status = hone_run(outcome->optimizer, input.words, input.count, &code->words, &code->count);
    bool is_unchanged = status == HONE_OK && is_same_code(*code, input);
    return (is_unchanged ? check_strictly : check)(outcome, outcome->optimizer, status);
}

static bool freezing_pays(Code frozen, Code original) {
    return frozen.count <= MOST_GROWTH * original.count + NEGLIGIBLE_WORDS;
}

static void follow_flags(Outcome *outcome, const Stage *stage, Strategy strategy) {
    Code original = stage->shader->code;
    hone_status status = create_optimizer(strategy.flags, WITH_RECIPES, &outcome->optimizer);
    if (!check(outcome, outcome->optimizer, status)) return;
    if (strategy.freezing != FREEZE_NEVER && stage->shader->spec_ids.count) {
        outcome->method = METHOD_FROZEN;
        if (!freeze(outcome, stage) || !run_flags(outcome, outcome->code)) return;
        if (strategy.freezing == FREEZE_ALWAYS || freezing_pays(outcome->code, original)) return;
        outcome->method = METHOD_FROZEN_WAS_TOO_LARGE;
    }
    run_flags(outcome, original);
}

Outcome optimize_stage(const Instance *instance, const Stage *stage, Strategy strategy) {
    const hone_module *tuned =
        strategy.freezing == FREEZE_AS_PROFILED ? find_tuned(instance->profile, stage) : NULL;
    Outcome outcome = {.method = tuned ? METHOD_PROFILE : METHOD_OPEN};
    if (!tuned)
        follow_flags(&outcome, stage, strategy);
    else if (begin_specializing(&outcome))
        specialize(&outcome, tuned, stage);
    if (!outcome.failure && needs_more_than(outcome.code, stage->shader->code))
        outcome.failure =
            "the flags make it need a capability or an extension that the program may not have enabled";
    return outcome;
}

void free_outcome(Outcome *outcome) {
    hone_destroy(outcome->specializer);
    hone_destroy(outcome->optimizer);
}
