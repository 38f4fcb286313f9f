/* A module that is loaded once and specialized many times.
 *
 * It is kept as words, verified and already optimized with its constants open. Words are the densest form
 * that there is, and reading them costs about what copying the IR would; threads share nothing else.
 */
#include "api/assumptions.h"
#include "api/flags.h"
#include "api/profile/tuning.h"
#include "api/run.h"
#include "pass/specialize/specialize.h"

/* The words that variants start from, and the assumptions that go with them: see assumptions.h. */
typedef struct Start {
    Words words;
    const char *assumptions;
    size_t assumptions_size;
} Start;

/* All that it points to follows it, in the same block of memory. */
struct hone_module {
    Allocator allocator;
    Settings settings;
    Step recipe; /* the last -O or -Os; it has no name if there was none */
    bool freezes_all, has_profile;
    Start optimized;
    Start unoptimized; /* for the variants that have a line in the profile */
    Tuning tuning;
};

/* Lays out a block of memory. With no block, it only counts the bytes. */
typedef struct Packer {
    char *block;
    size_t size;
} Packer;

static void *pack(Packer *packer, const void *data, size_t size) {
    void *copy = packer->block && size ? memcpy(packer->block + packer->size, data, size) : NULL;
    packer->size += (size + 7) & ~(size_t)7;
    return copy;
}

static Start pack_start(Packer *packer, Start start) {
    start.words.items = pack(packer, start.words.items, start.words.count * sizeof(uint32_t));
    start.assumptions = pack(packer, start.assumptions, start.assumptions_size);
    return start;
}

static Tuning pack_tuning(Packer *packer, const Tuning *tuning) {
    Tuning copy = *tuning;
    copy.constants.items = pack(packer, copy.constants.items, copy.constants.count * sizeof(ConstantValue));
    copy.lines.items = pack(packer, copy.lines.items, copy.lines.count * sizeof(ProfileLine));
    for (uint32_t i = 0; i < copy.lines.count; i++) {
        ProfileLine line = tuning->lines.items[i];
        line.constants = pack(packer, line.constants, strlen(line.constants) + 1);
        line.flags = pack(packer, line.flags, strlen(line.flags) + 1);
        if (copy.lines.items) copy.lines.items[i] = line;
    }
    return copy;
}

static hone_module *pack_module(Packer *packer, hone_module module) {
    hone_module *copy = pack(packer, &module, sizeof module);
    module.optimized = pack_start(packer, module.optimized);
    module.unoptimized = pack_start(packer, module.unoptimized);
    module.tuning = pack_tuning(packer, &module.tuning);
    if (copy) *copy = module;
    return copy;
}

static Start make_start(hone_optimizer *optimizer, const Options *options, Words input) {
    optimizer->blame = HONE_INVALID_MODULE;
    Text assumptions = spell_assumptions(run_options(optimizer, options, input));
    return (Start){optimizer->output, text_string(&assumptions), assumptions.bytes.count};
}

/* Applies the flags that a line of the profile does not replace. The variant applies the settings. */
static Start make_unoptimized_start(hone_optimizer *optimizer, const Options *options, Words input) {
    Options rest = replace_recipes(&optimizer->context, options, NULL);
    if (!rest.steps.count && !rest.assignments.count && !rest.assumptions.count)
        return (Start){.words = input};
    rest.reports = rest.settings.avoided_shapes = 0;
    rest.settings.loop_hints = LOOP_HINTS_KEEP;
    return make_start(optimizer, &rest, input);
}

typedef struct Loading {
    Words input;
    hone_module **module;
} Loading;

static void load(hone_optimizer *optimizer, const void *argument) {
    const Loading *loading = argument;
    Context *context = &optimizer->context;
    Words input = begin_run(optimizer, loading->input);
    Options options = optimizer->options;
    hone_module kept = {context->allocator, options.settings, .freezes_all = options.freezes_all,
                        .has_profile = options.has_profile};
    options.sets_constants = true;
    options.steps = (Steps){0};
    FOR_EACH (Step, step, optimizer->options.steps) {
        if (step.module_pass != freeze_spec_constants) PUSH(&context->arena, options.steps, step);
        if (is_recipe(&step)) kept.recipe = step;
    }
    if (options.has_profile) kept.tuning = find_tuning(optimizer, &options, input);
    if (kept.tuning.lines.count) kept.unoptimized = make_unoptimized_start(optimizer, &options, input);
    kept.optimized = make_start(optimizer, &options, input);

    Packer counter = {0};
    pack_module(&counter, kept);
    *loading->module = pack_module(&(Packer){.block = context_allocate(context, counter.size)}, kept);
}

hone_status hone_load(hone_optimizer *optimizer, const uint32_t *words, size_t count, hone_module **module) {
    if (module) *module = NULL;
    if (!optimizer || (!words && count) || !module) return refuse_null(optimizer, __func__);
    hone_status status = attempt(optimizer, load, &(Loading){{words, count}, module});
    end_run(optimizer);
    return status;
}

typedef struct Variant {
    const hone_module *module;
    const hone_specialization_info *info;
    const char *const *assumptions;
    size_t assumption_count;
} Variant;

static bool changes_a_default(const Tuning *tuning, const hone_specialization_info *info) {
    FOR_EACH (ConstantValue, constant, tuning->constants)
        if (value_in_variant(&constant, info) != constant.bits) return true;
    return false;
}

static void follow_line(Options *options, const Tuning *tuning, const ProfileLine *line) {
    options->leaves_variant_open = line->treatment != TREATMENT_FROZEN;
    options->freezes_all &= !options->leaves_variant_open;
    if (options->leaves_variant_open && !changes_a_default(tuning, options->variant)) options->variant = NULL;
    apply_line_flags(options, line);
}

static void specialize(hone_optimizer *optimizer, const void *argument) {
    const Variant *variant = argument;
    const hone_module *module = variant->module;
    const ProfileLine *line = line_for_variant(&module->tuning, variant->info);
    const Start *start = line ? &module->unoptimized : &module->optimized;
    Words input = begin_run(optimizer, start->words);
    Options options = {.arena = &optimizer->context.arena,
                       .settings = module->settings,
                       .is_input_verified = !line,
                       .variant = variant->info,
                       .kept_assumptions = start->assumptions,
                       .kept_size = start->assumptions_size,
                       .sets_constants = true,
                       .freezes_all = module->freezes_all};
    if (line) {
        follow_line(&options, &module->tuning, line);
    } else if (module->recipe.name) {
        add_step(&options, module->recipe);
        LAST(options.steps).never_grows = false;
    }
    if (!line && module->has_profile) note_missing_line(&optimizer->context, &module->tuning);
    optimizer->blame = HONE_INVALID_ARGUMENT;
    for (size_t i = 0; i < variant->assumption_count; i++) take_assumption(&options, variant->assumptions[i]);
    optimizer->blame = HONE_INVALID_MODULE;
    run_options(optimizer, &options, input);
}

static const hone_specialization_info NO_VALUES = {0};

static bool lacks_a_pointer(const Variant *variant) {
    const hone_specialization_info *info = variant->info;
    for (size_t i = 0; i < variant->assumption_count; i++)
        if (!variant->assumptions || !variant->assumptions[i]) return true;
    return !variant->module || (info->entry_count && (!info->entries || !info->data));
}

int hone_is_tuned(const hone_module *module, const hone_specialization_info *info) {
    Variant variant = {module, .info = info ? info : &NO_VALUES};
    return !lacks_a_pointer(&variant) && line_for_variant(&module->tuning, variant.info);
}

static hone_status make_variant(hone_optimizer *optimizer, const char *function_name, Variant variant,
                                const uint32_t **out, size_t *out_count) {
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
