#include "layer/shader/variants.h"

#include "layer/shader/constants.h"
#include "layer/shader/dump.h"
#include "tool/common/platform.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

static void empty_variant(CacheEntry *entry) { free((void *)((Variant *)entry)->code.words); }

void init_variant_cache(Cache *cache) { init_cache(cache, sizeof(Variant), empty_variant); }

void release_variant(Variant *variant) {
    if (variant) release_entry(&variant->entry);
}

static const char *describe_method(const Shader *shader, Method method) {
    switch (method) {
    case METHOD_FROZEN: return ", constants frozen";
    case METHOD_FROZEN_WAS_TOO_LARGE: return ", constants open since freezing grows it";
    case METHOD_PROFILE: return ", as the profile says";
    default: return shader->spec_ids.count ? ", constants open" : "";
    }
}

static void make_variant(Instance *instance, Variant *variant, const Stage *stage, Strategy strategy,
                         const char *constants) {
    /* The program's thread may round in another way, or trap on an overflow in a constant. */
    fenv_t programs;
    (void)fegetenv(&programs);
    (void)fesetenv(FE_DFL_ENV);

    const Shader *shader = stage->shader;
    double start = seconds_now();
    Outcome outcome = optimize_stage(instance, stage, strategy);
    size_t size = size_of_code(outcome.code);
    if (!outcome.failure && !is_same_code(outcome.code, shader->code)) {
        uint32_t *copy = malloc(size);
        if (!copy) outcome.failure = "out of memory";
        if (copy) variant->code = (Code){memcpy(copy, outcome.code.words, size), outcome.code.count};
        variant->entry.size += size;
    }
    bool lacks_line = strategy.freezing == FREEZE_AS_PROFILED && outcome.method != METHOD_PROFILE;
    if (outcome.failure)
        log_problem(&instance->log, HASH_FORMAT ": goes through as it is: %s", shader->hash, outcome.failure);
    else
        log_note(&instance->log, HASH_FORMAT ": %s, %zu to %zu bytes in %.2f ms%s%s", shader->hash,
                 variant->code.words ? "optimized" : "left alone", size_of_code(shader->code), size,
                 1e3 * (seconds_now() - start), describe_method(shader, outcome.method),
                 lacks_line ? "; the profile has no line for it" : "");
    if (instance->settings.dump) dump_variant(instance, shader, constants, strategy.flags, &outcome);
    free_outcome(&outcome);
    (void)fesetenv(&programs);
}

Variant *acquire_variant(Instance *instance, const Stage *stage, Strategy strategy) {
    if (!strategy.flags) return NULL;
    const Shader *shader = stage->shader;
    char *constants =
        spell_constants(strategy.freezing == FREEZE_NEVER ? NULL : stage->constants, &shader->spec_ids);
    uint64_t head[] = {shader->entry.serial, strategy.freezing};
    KeyPart key[] = {{head, sizeof head},
                     {strategy.flags, strlen(strategy.flags) + 1},
                     {constants, constants ? strlen(constants) : 0}};
    Variant *variant =
        constants ? (Variant *)acquire_entry_by_parts(&instance->variants, key, sizeof key / sizeof *key)
                  : NULL;
    if (variant) {
        take_lock(&variant->entry.lock);
        if (!variant->is_made) make_variant(instance, variant, stage, strategy, constants);
        variant->is_made = true;
        drop_lock(&variant->entry.lock);
    } else {
        log_problem(&instance->log, HASH_FORMAT ": goes through as it is: out of memory", shader->hash);
    }
    free(constants);
    if (variant && variant->code.words) return variant;
    release_variant(variant);
    return NULL;
}
