/* A module that is loaded once and specialized many times.
 *
 * It is kept as words, verified and already optimized with its constants open. Words are the densest form
 * that there is, and reading them costs about what copying the IR would; threads share nothing else.
 */
#include "api/assumptions.h"
#include "api/flags.h"
#include "api/run.h"
#include "pass/specialize/specialize.h"

struct hone_module {
    Allocator allocator;
    Settings settings;
    Step recipe; /* the last -O or -Os; it has no name if there was none */
    bool freezes_all;
    size_t count, assumptions_size;
    uint32_t words[]; /* and then the text of the assumptions */
};

typedef struct Loading {
    Words input;
    hone_module **module;
} Loading;

static void load(hone_optimizer *optimizer, const void *argument) {
    const Loading *loading = argument;
    Context *context = &optimizer->context;
    Words input = begin_run(optimizer, loading->input);
    Options options = optimizer->options;
    hone_module kept = {context->allocator, options.settings, .freezes_all = options.freezes_all};
    options.sets_constants = true;
    options.steps = (Steps){0};
    FOR_EACH (Step, step, optimizer->options.steps) {
        if (step.module_pass != freeze_spec_constants) PUSH(&context->arena, options.steps, step);
        if (is_recipe(&step)) kept.recipe = step;
    }
    Text assumptions = spell_assumptions(run_options(optimizer, &options, input));

    kept.count = optimizer->output.count;
    kept.assumptions_size = assumptions.bytes.count;
    hone_module *module = context_allocate(context, sizeof *module + kept.count * sizeof *module->words +
                                                        kept.assumptions_size);
    *module = kept;
    memcpy(module->words, optimizer->output.items, kept.count * sizeof *module->words);
    memcpy(module->words + kept.count, text_string(&assumptions), kept.assumptions_size);
    *loading->module = module;
}

hone_status hone_load(hone_optimizer *optimizer, const uint32_t *words, size_t count, hone_module **module) {
    if (module) *module = NULL;
    if (!optimizer || (!words && count) || !module) return refuse_null(optimizer, __func__);
    return attempt(optimizer, load, &(Loading){{words, count}, module});
}

typedef struct Variant {
    const hone_module *module;
    const hone_specialization_info *info;
    const char *const *assumptions;
    size_t assumption_count;
} Variant;

static void specialize(hone_optimizer *optimizer, const void *argument) {
    const Variant *variant = argument;
    const hone_module *module = variant->module;
    Step recipe = module->recipe;
    recipe.never_grows = false;
    Words input = begin_run(optimizer, (Words){module->words, module->count});
    Options options = {.arena = &optimizer->context.arena,
                       .steps = {&recipe, recipe.name != NULL, 1},
                       .settings = module->settings,
                       .variant = variant->info,
                       .kept_assumptions = (const char *)(module->words + module->count),
                       .kept_size = module->assumptions_size,
                       .sets_constants = true,
                       .freezes_all = module->freezes_all};
    optimizer->blame = HONE_INVALID_ARGUMENT;
    for (size_t i = 0; i < variant->assumption_count; i++) take_assumption(&options, variant->assumptions[i]);
    optimizer->blame = HONE_INVALID_MODULE;
    run_options(optimizer, &options, input);
}

static bool lacks_a_pointer(const Variant *variant) {
    const hone_specialization_info *info = variant->info;
    for (size_t i = 0; i < variant->assumption_count; i++)
        if (!variant->assumptions || !variant->assumptions[i]) return true;
    return !variant->module || (info->entry_count && (!info->entries || !info->data));
}

static hone_status make_variant(hone_optimizer *optimizer, const char *function_name, Variant variant,
                                const uint32_t **out, size_t *out_count) {
    static const hone_specialization_info NO_VALUES = {0};
    if (!variant.info) variant.info = &NO_VALUES;
    if (out) *out = NULL;
    if (out_count) *out_count = 0;
    if (!optimizer || lacks_a_pointer(&variant) || !out || !out_count)
        return refuse_null(optimizer, function_name);
    return attempt_run(optimizer, specialize, &variant, out, out_count);
}

hone_status hone_specialize(hone_optimizer *optimizer, const hone_module *module,
                            const hone_specialization_info *info, const uint32_t **out, size_t *out_count) {
    return make_variant(optimizer, __func__, (Variant){module, info, NULL, 0}, out, out_count);
}

hone_status hone_specialize_assuming(hone_optimizer *optimizer, const hone_module *module,
                                     const hone_specialization_info *info, const char *const *assumptions,
                                     size_t assumption_count, const uint32_t **out, size_t *out_count) {
    return make_variant(optimizer, __func__, (Variant){module, info, assumptions, assumption_count}, out,
                        out_count);
}

void hone_module_destroy(hone_module *module) {
    if (module) module->allocator.release(module->allocator.user, module);
}
