/* `stats`: what the driver's own compiler makes of a module, by VK_KHR_pipeline_executable_properties. */
#include "tool/check/commands.h"

#include "tool/check/reflect/assumptions.h"
#include "tool/check/vulkan/limits.h"
#include "tool/check/vulkan/pipeline.h"
#include "tool/check/workers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_EXECUTABLES = 16, MAX_STATISTICS = 64, MAX_TEXTS = 8, CHANGES_SHOWN = 10 };

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {"instructions", "registers", "spills",    "scratch",
                                                       "cycles",       "latency",   "compile-us"};

/* Each driver names its statistics as it likes. */
static const struct {
    const char *name;
    Figure figure;
} STATISTICS[] = {
    {"Instructions", FIGURE_INSTRUCTIONS},
    {"Instruction Count", FIGURE_INSTRUCTIONS},
    {"VGPRs", FIGURE_REGISTERS},
    {"Register Count", FIGURE_REGISTERS},
    {"Spilled VGPRs", FIGURE_SPILLS},
    {"Spilled SGPRs", FIGURE_SPILLS},
    {"Spill Count", FIGURE_SPILLS},
    {"Scratch size", FIGURE_SCRATCH},
    {"Scratch Memory Size", FIGURE_SCRATCH},
    {"Inverse Throughput", FIGURE_CYCLES},
    {"Cycle Count", FIGURE_CYCLES},
    {"Latency", FIGURE_LATENCY},
};

static uint64_t statistic_value(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR: return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR: return (uint64_t)statistic->value.f64;
    default: return statistic->value.u64;
    }
}

static void add_figure(Outcome *outcome, Side side, Figure figure, uint64_t value) {
    outcome->figures[side][figure] += value;
    outcome->is_given[side][figure] = true;
}

static void add_figures(const Device *device, const VkPipelineExecutableInfoKHR *executable, Outcome *outcome,
                        Side side) {
    VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
    uint32_t count = MAX_STATISTICS;
    for (uint32_t i = 0; i < count; i++)
        statistics[i] =
            (VkPipelineExecutableStatisticKHR){.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    require_success(device,
                    EXTENSION_FUNCTION(device, vkGetPipelineExecutableStatisticsKHR)(
                        device->handle, executable, &count, statistics),
                    "reading statistics");
    for (uint32_t i = 0; i < count; i++)
        for (size_t known = 0; known < COUNT_OF(STATISTICS); known++)
            if (strcmp(statistics[i].name, STATISTICS[known].name) == 0)
                add_figure(outcome, side, STATISTICS[known].figure, statistic_value(&statistics[i]));
}

/* Drivers list their forms of a shader from the earliest to the last, and some leave the last ones empty. */
static void print_machine_code(const Device *device, const VkPipelineExecutableInfoKHR *executable) {
    PFN_vkGetPipelineExecutableInternalRepresentationsKHR query =
        EXTENSION_FUNCTION(device, vkGetPipelineExecutableInternalRepresentationsKHR);
    VkPipelineExecutableInternalRepresentationKHR forms[MAX_TEXTS];
    uint32_t count = MAX_TEXTS;
    for (uint32_t i = 0; i < count; i++)
        forms[i] = (VkPipelineExecutableInternalRepresentationKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR};
    require_success(device, query(device->handle, executable, &count, forms), "reading machine code");
    for (uint32_t i = 0; i < count; i++)
        forms[i].pData = NEW_ZEROED(&device->context->arena, char, forms[i].dataSize + 1);
    require_success(device, query(device->handle, executable, &count, forms), "reading machine code");
    while (count--) {
        if (!forms[count].isText || forms[count].dataSize <= 1) continue;
        printf("%s\n", (const char *)forms[count].pData);
        return;
    }
}

static void inspect_entry(Worker *worker, Side side, const Shader *shader, Instruction entry,
                          Specialization specialization) {
    const Options *options = worker->options;
    Device *device = worker->device;
    const Layouts *layouts = create_layouts(device, reflect_interface(shader, entry, specialization));
    require_support(device, shader, entry, specialization);
    arm_watchdog(worker, TIME_TO_COMPILE, VERDICT_UNSUPPORTED, "%s does not compile",
                 side == SIDE_A ? "A" : "B");
    clock_t start = clock();
    VkPipelineInfoKHR pipeline = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
        .pipeline = compile_to_inspect(layouts, specialization, options->prints_machine_code)};
    add_figure(worker->outcome, side, FIGURE_COMPILE_TIME,
               (uint64_t)(clock() - start) * 1000000 / CLOCKS_PER_SEC);
    VkPipelineExecutablePropertiesKHR executables[MAX_EXECUTABLES];
    uint32_t count = MAX_EXECUTABLES;
    for (uint32_t i = 0; i < count; i++)
        executables[i] = (VkPipelineExecutablePropertiesKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    require_success(device,
                    EXTENSION_FUNCTION(device, vkGetPipelineExecutablePropertiesKHR)(
                        device->handle, &pipeline, &count, executables),
                    "listing executables");
    for (uint32_t i = 0; i < count; i++) {
        if (!(executables[i].stages & stage_of(layouts->interface))) continue;
        VkPipelineExecutableInfoKHR executable = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                  .pipeline = pipeline.pipeline,
                                                  .executableIndex = i};
        add_figures(device, &executable, worker->outcome, side);
        if (!options->prints_machine_code) continue;
        printf("; %s: %s\n", shader->path, executables[i].name);
        print_machine_code(device, &executable);
    }
    disarm_watchdog(worker);
}

static Side side_count(const Job *job) { return job->paths[SIDE_B] ? SIDE_COUNT : SIDE_B; }

static void inspect_modules(Worker *worker) {
    const Shader *shaders[SIDE_COUNT] = {0};
    Side count = side_count(worker->job);
    for (Side side = SIDE_A; side < count; side++)
        shaders[side] = read_shader(worker->context, worker->job->paths[side]);
    worker->outcome->has_loops = contains_opcode(shaders[SIDE_A], OpLoopMerge);
    (void)find_assumed_members(worker->options,
                               shaders); /* nothing runs, but a wrong name is still refused */
    GivenConstants given = find_given_constants(worker->options, shaders);
    for (Side side = SIDE_A; side < count; side++) {
        Specialization values = assign_specialization(shaders[side], (Specialization){0}, &given.sides[side]);
        Instructions entries = entries_of(shaders[side]);
        FOR_EACH (Instruction, entry, entries) inspect_entry(worker, side, shaders[side], entry, values);
    }
    conclude(worker, VERDICT_FINE, "%s", "");
}

/* Did the driver give a figure for every module of a job? */
static bool has_figure(const Job *job, const Outcome *outcome, Figure figure) {
    return outcome->verdict == VERDICT_FINE && outcome->is_given[SIDE_A][figure] &&
           (!job->paths[SIDE_B] || outcome->is_given[SIDE_B][figure]);
}

static void report_line(const Job *job, const Outcome *outcome) {
    report_failure(job, outcome);
    if (outcome->verdict != VERDICT_FINE) return;
    printf("stats\t%s\tloops=%d", job->name, outcome->has_loops);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (!has_figure(job, outcome, figure)) continue;
        printf("\t%s=%" PRIu64, FIGURE_NAMES[figure], outcome->figures[SIDE_A][figure]);
        if (job->paths[SIDE_B]) printf(",%" PRIu64, outcome->figures[SIDE_B][figure]);
    }
    printf("\n");
}

static void print_change(uint64_t from, uint64_t to) {
    if (from) printf(" %+8.2f%%", 100 * ((double)to - (double)from) / (double)from);
}

static void print_totals(Jobs jobs, const Outcome *outcomes, bool only_with_loops) {
    uint64_t totals[SIDE_COUNT][FIGURE_COUNT] = {{0}};
    bool is_given[FIGURE_COUNT] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < jobs.count; i++) {
        if (outcomes[i].verdict != VERDICT_FINE || (only_with_loops && !outcomes[i].has_loops)) continue;
        count++;
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            if (!has_figure(&jobs.items[i], &outcomes[i], figure)) continue;
            is_given[figure] = true;
            for (Side side = SIDE_A; side < SIDE_COUNT; side++)
                totals[side][figure] += outcomes[i].figures[side][figure];
        }
    }
    if (!count) return;
    printf("%s: %u\n", only_with_loops ? "shaders with loops" : "shaders", count);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (!is_given[figure]) continue;
        printf("  %-12s", FIGURE_NAMES[figure]);
        for (Side side = SIDE_A; side < side_count(jobs.items); side++)
            printf(" %12" PRIu64, totals[side][figure]);
        if (jobs.items->paths[SIDE_B]) print_change(totals[SIDE_A][figure], totals[SIDE_B][figure]);
        printf("\n");
    }
}

typedef struct Change {
    const char *name;
    uint64_t from, to;
} Change;

static int compare_changes(const void *first, const void *second) {
    const Change *a = first, *b = second;
    double ratio_a = (double)a->to / (double)a->from, ratio_b = (double)b->to / (double)b->from;
    if (ratio_a < ratio_b) return 1;
    return ratio_a > ratio_b ? -1 : strcmp(a->name, b->name);
}

/* By cycles, or by instructions if the driver estimates none. Prints nothing if it counts neither. */
static void print_biggest_changes(Context *context, Jobs jobs, const Outcome *outcomes) {
    VECTOR(Change) changes = {0};
    uint32_t ranked = 0, slower = 0, much_slower = 0;
    for (uint32_t i = 0; i < jobs.count; i++) {
        Figure figure =
            has_figure(&jobs.items[i], &outcomes[i], FIGURE_CYCLES) ? FIGURE_CYCLES : FIGURE_INSTRUCTIONS;
        if (!has_figure(&jobs.items[i], &outcomes[i], figure)) continue;
        ranked++;
        Change change = {jobs.items[i].name, outcomes[i].figures[SIDE_A][figure],
                         outcomes[i].figures[SIDE_B][figure]};
        if (!change.from || change.from == change.to) continue;
        PUSH(&context->arena, changes, change);
        slower += change.to > change.from;
        much_slower += 10 * change.to > 11 * change.from;
    }
    if (!ranked) return;
    printf("faster: %u, slower: %u, more than 10%% slower: %u\n", changes.count - slower, slower,
           much_slower);
    if (changes.count) qsort(changes.items, changes.count, sizeof(Change), compare_changes);
    for (uint32_t i = 0; i < changes.count; i++) {
        if (i < slower ? i >= CHANGES_SHOWN : i + CHANGES_SHOWN < changes.count) continue;
        Change change = changes.items[i];
        printf("  %12" PRIu64 " %12" PRIu64, change.from, change.to);
        print_change(change.from, change.to);
        printf("  %s\n", change.name);
    }
}

ExitStatus stats_command(Context *context, const Options *options, Jobs jobs) {
    const Outcome *outcomes = run_jobs(context, options, jobs, inspect_modules,
                                       options->prints_lines ? report_line : report_failure);
    uint32_t counts[VERDICT_COUNT];
    ExitStatus status = count_verdicts(outcomes, jobs.count, counts);
    if (options->prints_lines) return status;
    print_totals(jobs, outcomes, false);
    if (jobs.count == 1) return status;
    print_totals(jobs, outcomes, true);
    if (options->paths[SIDE_B]) print_biggest_changes(context, jobs, outcomes);
    return status;
}
