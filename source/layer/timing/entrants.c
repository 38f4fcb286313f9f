#include "layer/timing/entrants.h"

#include "layer/shader/policy.h"
#include "layer/support/chain.h"
#include "tool/common/platform.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef union CreateInfo {
    VkComputePipelineCreateInfo compute;
    VkGraphicsPipelineCreateInfo graphics;
} CreateInfo;

/* Copies a create-info so that it can go down by itself. False for a pipeline that nothing can stand in for:
 * libraries are linked by their handles, and shader binding tables are filled from one pipeline. */
static bool copy_alone(const void *info, CreateInfo *copy) {
    const VkPipelineCreateFlags2CreateInfo *wide =
        find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO);
    const VkPipelineLibraryCreateInfoKHR *linked =
        find_chained(info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    VkPipelineCreateFlags *flags = NULL;
    if (structure_type(info) == VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO) flags = &copy->compute.flags;
    if (structure_type(info) == VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO)
        flags = &copy->graphics.flags;
    if (!flags || (linked && linked->libraryCount)) return false;
    memcpy(copy, info, create_info_size(info));
    *flags &= ~(VkPipelineCreateFlags)(VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                                       VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT);
    return !((wide ? wide->flags : *flags) &
             (VK_PIPELINE_CREATE_LIBRARY_BIT_KHR | VK_PIPELINE_CREATE_DERIVATIVE_BIT |
              VK_PIPELINE_CREATE_INDIRECT_BINDABLE_BIT_NV));
}

typedef struct Entry {
    Timing *timing;
    TimedPipeline *pipeline;
    CreateInfo info;
    Label label;
    uint64_t codes[MAX_ENTRANTS]; /* of the entrants */
} Entry;

static bool is_subject(const Entry *entry, const Stage *stage) {
    char *name = name_subject(stage);
    bool is_equal = name && strcmp(name, entry->pipeline->account->subjects.names[entry->label.stage]) == 0;
    free(name);
    return is_equal;
}

static Strategy choose_by_label(void *user, const Stage *stage) {
    const Entry *entry = user;
    const Race *race = entry->timing->race;
    if (!race->is_whole && !is_subject(entry, stage)) return race->strategies[STRATEGY_UNTOUCHED];
    Strategy ordinary = choose_by_settings(entry->timing->device->instance, stage);
    bool is_filtered_out = !ordinary.flags;
    return is_filtered_out || entry->label.strategy == STRATEGY_SETTINGS
               ? ordinary
               : race->strategies[entry->label.strategy];
}

/* A hash of the code that differs from the program's. It is 0 if none does. */
static uint64_t hash_changes(const Batch *batch) {
    uint64_t hash = 0;
    for (uint32_t i = 0; batch && i < batch->stage_count; i++) {
        const PatchedStage *patched = &batch->stages[i];
        if (!patched->variant) continue;
        uint64_t code = hone_hash(patched->variant->code.words, patched->variant->code.count);
        if (code != patched->stage.shader->hash) hash = mix(hash, code);
    }
    return hash;
}

static void tell(const Entry *entry, const char *kind, uint64_t number) {
    Timing *timing = entry->timing;
    take_lock(&timing->lock);
    FILE *answer = tell_about(timing->race, kind, entry->pipeline->account, entry->label);
    (void)fprintf(answer, " %" PRIu64 "\n", number);
    (void)fflush(answer);
    drop_lock(&timing->lock);
}

/* Time on the wall would count other processes, and a driver's waits for its own locks. */
static double thread_seconds(void) {
#ifdef _WIN32
    return seconds_now();
#else
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#endif
}

/* No pipeline cache is given, so the program's stays as it would be. */
static bool build(Entry *entry, const void *info, uint64_t code) {
    TimedPipeline *pipeline = entry->pipeline;
    Entrant *entrant = &pipeline->entrants[pipeline->entrant_count];
    *entrant = (Entrant){.label = entry->label};
    double start = thread_seconds();
    VkResult result = create_below(
        &(Creation){.device = entry->timing->device, .count = 1, .infos = info, .handles = &entrant->handle});
    if (result != VK_SUCCESS) return false;
    tell(entry, "built", (uint64_t)(1e9 * (thread_seconds() - start)));
    entry->codes[pipeline->entrant_count++] = code;
    return true;
}

/* The untouched entrant is built like the others, and only once it has a rival. */
static void add_entrant(Entry *entry, const Batch *batch, uint64_t code) {
    TimedPipeline *pipeline = entry->pipeline;
    for (uint32_t i = 0; i < pipeline->entrant_count; i++)
        if (entry->codes[i] == code) return;
    if (!pipeline->entrant_count) {
        Label label = entry->label;
        entry->label = (Label){0, STRATEGY_UNTOUCHED};
        if (!build(entry, &entry->info, 0)) return;
        entry->label = label;
    }
    if (pipeline->entrant_count < MAX_ENTRANTS) build(entry, batch->infos, code);
}

static void try_label(Entry *entry, Label label) {
    entry->label = label;
    Batch *batch = patch_create_infos(entry->timing->device, &entry->info, 1, choose_by_label, entry);
    uint64_t code = hash_changes(batch);
    if (entry->timing->race->is_survey)
        tell(entry, "code", code);
    else if (code)
        add_entrant(entry, batch, code);
    free_batch(batch);
}

void enter_race(Timing *timing, TimedPipeline *pipeline, const void *info) {
    Race *race = timing->race;
    Entry entry = {.timing = timing, .pipeline = pipeline};
    const Subjects *subjects = &pipeline->account->subjects;
    if (!subjects->count || !copy_alone(info, &entry.info)) return;
    pipeline->entrant_count = 0;
    if (race->is_whole) try_label(&entry, (Label){0, STRATEGY_SETTINGS});
    for (uint32_t stage = 0; stage < subjects->count; stage++) {
        uint32_t mask = race->is_survey ? UINT32_MAX : planned_strategies(race, subjects->names[stage]);
        for (uint32_t strategy = STRATEGY_SETTINGS; strategy < race->strategy_count; strategy++)
            if (mask >> strategy & 1) try_label(&entry, (Label){stage, strategy});
    }
    pipeline->is_sampled = race->is_survey || pipeline->entrant_count > 1;
    if (!pipeline->entrant_count) pipeline->entrant_count = 1;
}

void destroy_entrants(Timing *timing, TimedPipeline *pipeline) {
    for (uint32_t i = 0; i < pipeline->entrant_count; i++)
        if (pipeline->entrants[i].handle)
            timing->next.DestroyPipeline(timing->device->handle, pipeline->entrants[i].handle, NULL);
}

/* ---- Turns ---- */

typedef struct Round {
    uint64_t number;
    uint32_t weight, turns_left;
    uint8_t order[MAX_ENTRANTS];
} Round;

/* A fixed order could keep step with something that the layer does not see, such as the layers of a network,
 * and give one entrant all the light work. In a long run, ever fewer rounds are told. */
static void begin_round(Race *race, TimedPipeline *pipeline, Round *round) {
    enum { ROUNDS_TOLD_AT_FIRST = 256, GREATEST_WEIGHT = 1 << 30 };
    *round = (Round){++race->rounds, 1, .turns_left = pipeline->entrant_count};
    uint64_t random = mix(race->seed, round->number);
    for (uint32_t i = 0; i < pipeline->entrant_count; i++) {
        random = mix(random, i);
        uint32_t place = (uint32_t)(random % (i + 1));
        round->order[i] = round->order[place];
        round->order[place] = (uint8_t)i;
    }
    uint64_t batches = pipeline->rounds_begun++ / ROUNDS_TOLD_AT_FIRST;
    while (round->weight <= batches && round->weight < GREATEST_WEIGHT) round->weight *= 2;
    if (mix(random, 0) % round->weight) round->weight = 0;
}

Turn take_turn(Timing *timing, TimedPipeline *pipeline, uint64_t work) {
    enum { MOST_OPEN_ROUNDS = 1 << 12 };
    if (!pipeline->is_sampled) return (Turn){0};
    Round *round = map_find(&pipeline->rounds, work);
    if (!round) {
        if (pipeline->rounds.count == MOST_OPEN_ROUNDS) { /* most are of work that never comes again */
            destroy_map(&pipeline->rounds, free);
            init_map(&pipeline->rounds);
        }
        round = malloc(sizeof *round);
        if (!round || !map_insert(&pipeline->rounds, work, round)) {
            free(round);
            return (Turn){0};
        }
        begin_round(timing->race, pipeline, round);
    }
    Turn turn = {round->order[--round->turns_left], round->weight, round->number};
    if (!round->turns_left) free(map_remove(&pipeline->rounds, work));
    return turn;
}
