/* A module that is loaded once and specialized many times.
 *
 * It is kept as words, verified and already optimized with its constants open. Words are the densest form
 * that there is, and reading them costs about what copying the IR would; threads share nothing else.
 */
#include "api/flags.h"
#include "api/run.h"
#include "pass/specialize/specialize.h"

struct hone_module {
    Allocator allocator;
    Settings settings;
    Step recipe; /* the last -O or -Os; it has no name if there was none */
    bool freezes_all;
    size_t count;
    uint32_t words[];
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
    run_options(optimizer, &options, input);

    kept.count = optimizer->output.count;
    hone_module *module = context_allocate(context, sizeof *module + kept.count * sizeof *module->words);
    *module = kept;
    memcpy(module->words, optimizer->output.items, kept.count * sizeof *module->words);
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
} Variant;

static void specialize(hone_optimizer *optimizer, const void *argument) {
    const Variant *variant = argument;
    const hone_module *module = variant->module;
    Step recipe = module->recipe;
    recipe.never_grows = false;
    Options options = {.steps = {&recipe, recipe.name != NULL, 1},
                       .settings = module->settings,
                       .variant = variant->info,
                       .sets_constants = true,
                       .freezes_all = module->freezes_all};
    run_options(optimizer, &options, begin_run(optimizer, (Words){module->words, module->count}));
}

hone_status hone_specialize(hone_optimizer *optimizer, const hone_module *module,
                            const hone_specialization_info *info, const uint32_t **out, size_t *out_count) {
    static const hone_specialization_info NO_VALUES = {0};
    if (!info) info = &NO_VALUES;
    if (out) *out = NULL;
    if (out_count) *out_count = 0;
    if (!optimizer || !module || (info->entry_count && (!info->entries || !info->data)) || !out || !out_count)
        return refuse_null(optimizer, __func__);
    return attempt_run(optimizer, specialize, &(Variant){module, info}, out, out_count);
}

void hone_module_destroy(hone_module *module) {
    if (module) module->allocator.release(module->allocator.user, module);
}
