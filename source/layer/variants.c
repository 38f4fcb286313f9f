/* Freezing comes first and the flags after it, as on the command line. So a shader is loaded once whatever
 * the flags are, and spirv-hone makes the same code of a dump. */
#include "layer/variants.h"

#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>

/* The other stages, the pipeline layout and the program's queries all go by the original's interface. */
static const char LAYER_FLAGS[] = "--for-driver --preserve-bindings --preserve-interface";

static const char SPACES[] = " \t\r\n";

static void empty_variant(CacheEntry *entry) { free((void *)((Variant *)entry)->code.words); }

void init_variant_cache(Cache *cache) { init_cache(cache, sizeof(Variant), empty_variant); }

void release_variant(Variant *variant) {
    if (variant) release_entry(&variant->entry);
}

/* The command line may part a value from its flag, where the API wants '=' between them. */
static hone_status set_flags(hone_optimizer *optimizer, const char *text) {
    char *flag = malloc(strlen(text) + 1);
    hone_status status = flag ? HONE_OK : HONE_OUT_OF_MEMORY;
    size_t length = 0;
    for (text += strspn(text, SPACES); *text && status == HONE_OK;) {
        while (*text && !strchr(SPACES, *text)) flag[length++] = *text++;
        text += strspn(text, SPACES);
        if (*text && *text != '-') {
            flag[length++] = '=';
        } else {
            flag[length] = '\0';
            length = 0;
            status = hone_set_flag(optimizer, flag);
        }
    }
    free(flag);
    return status;
}

/* The work of making one variant. Code lives in the optimizer that wrote it. */
typedef struct Job {
    const Stage *stage;
    Strategy strategy;
    hone_optimizer *freezer, *optimizer;
    const char *failure;
} Job;

static bool check(Job *job, const hone_optimizer *optimizer, hone_status status) {
    if (status != HONE_OK)
        job->failure = status == HONE_OUT_OF_MEMORY ? "out of memory" : hone_message(optimizer);
    return status == HONE_OK;
}

/* A constant that the pipeline gives no value has its default, so all can be frozen. */
static const hone_module *load_once(Job *job) {
    Shader *shader = job->stage->shader;
    take_lock(&shader->entry.lock);
    if (!shader->is_loaded && check(job, job->freezer, set_flags(job->freezer, LAYER_FLAGS)) &&
        check(job, job->freezer, hone_set_flag(job->freezer, "--freeze-spec-const")) &&
        check(job, job->freezer,
              hone_load(job->freezer, shader->code.words, shader->code.count, &shader->loaded)))
        shader->entry.size += shader->entry.key_size;
    shader->is_loaded = true;
    drop_lock(&shader->entry.lock);
    return shader->loaded;
}

static bool freeze(Job *job, Code *code) {
    job->freezer = hone_create();
    job->failure = job->freezer ? "it could not be loaded" : "out of memory";
    const hone_module *module = job->freezer ? load_once(job) : NULL;
    const hone_specialization_info *constants = (const hone_specialization_info *)job->stage->constants;
    return module && check(job, job->freezer,
                           hone_specialize(job->freezer, module, constants, &code->words, &code->count));
}

static bool optimize(Job *job, Code *code) {
    hone_optimizer *optimizer = job->optimizer = hone_create();
    if (!check(job, optimizer, optimizer ? set_flags(optimizer, LAYER_FLAGS) : HONE_OUT_OF_MEMORY) ||
        !check(job, optimizer, set_flags(optimizer, job->strategy.flags)) ||
        !check(job, optimizer, hone_run(optimizer, code->words, code->count, &code->words, &code->count)))
        return false;
    job->failure = "the flags make it need a capability or an extension that the program may lack";
    return !needs_more_than(*code, job->stage->shader->code);
}

static void make_variant(Instance *instance, Variant *variant, const Stage *stage, Strategy strategy) {
    const Shader *shader = stage->shader;
    double start = seconds_now();
    Job job = {stage, strategy, NULL, NULL, NULL};
    Code code = shader->code;
    bool freezes = strategy.freezing != FREEZE_NEVER;
    uint32_t *copy = NULL;
    if ((!freezes || freeze(&job, &code)) && optimize(&job, &code)) {
        copy = malloc(code.count * sizeof *copy);
        job.failure = "out of memory";
    }
    if (copy) {
        variant->code = (Code){memcpy(copy, code.words, code.count * sizeof *copy), code.count};
        variant->entry.size += code.count * sizeof *copy;
        log_note(&instance->log, HASH_FORMAT ": optimized, %zu to %zu bytes in %.2f ms", shader->hash,
                 shader->code.count * sizeof *copy, code.count * sizeof *copy, 1e3 * (seconds_now() - start));
    } else {
        log_problem(&instance->log, HASH_FORMAT ": goes through as it is: %s", shader->hash, job.failure);
    }
    hone_destroy(job.freezer);
    hone_destroy(job.optimizer);
}

static char *append(char *end, const void *bytes, size_t size) {
    return (char *)memcpy(end, bytes, size) + size;
}

/* The key has only the bytes that the entries name, since the data may have padding, or unrelated members. */
static CacheEntry *acquire_by_key(Cache *cache, const Stage *stage, Strategy strategy) {
    const VkSpecializationInfo *constants = strategy.freezing == FREEZE_NEVER ? NULL : stage->constants;
    uint32_t count = constants ? constants->mapEntryCount : 0;
    uint64_t head[] = {stage->shader->entry.serial, strategy.freezing};
    size_t flags_size = strlen(strategy.flags) + 1;
    char *key = malloc(sizeof head + flags_size + count * sizeof(uint64_t[3]));
    if (!key) return NULL;
    char *end = append(append(key, head, sizeof head), strategy.flags, flags_size);
    for (uint32_t i = 0; i < count; i++) {
        VkSpecializationMapEntry given = constants->pMapEntries[i];
        uint64_t bits = 0;
        bool is_scalar =
            given.size && given.size <= sizeof bits && given.offset + given.size <= constants->dataSize;
        if (is_scalar) memcpy(&bits, (const char *)constants->pData + given.offset, given.size);
        end = append(end, (uint64_t[]){given.constantID, is_scalar ? given.size : 0, bits},
                     sizeof(uint64_t[3]));
    }
    CacheEntry *entry = acquire_entry(cache, key, (size_t)(end - key));
    free(key);
    return entry;
}

Variant *acquire_variant(Instance *instance, const Stage *stage, Strategy strategy) {
    if (!strategy.flags) return NULL;
    if (!stage->shader->has_constants) strategy.freezing = FREEZE_NEVER;
    Variant *variant = (Variant *)acquire_by_key(&instance->variants, stage, strategy);
    if (!variant) {
        log_problem(&instance->log, HASH_FORMAT ": goes through as it is: out of memory",
                    stage->shader->hash);
        return NULL;
    }
    take_lock(&variant->entry.lock);
    if (!variant->is_made) make_variant(instance, variant, stage, strategy);
    variant->is_made = true;
    drop_lock(&variant->entry.lock);
    if (variant->code.words) return variant;
    release_variant(variant);
    return NULL;
}
