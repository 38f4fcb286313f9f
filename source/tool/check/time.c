/* `time`: how long the device takes for two modules, at full size and on the same inputs.
 *
 * Clocks and temperatures drift, so the modules take turns and each round gives one ratio. The result is the
 * median of the ratios, and their quartiles.
 */
#include "tool/check/commands.h"

#include "tool/check/quantile.h"
#include "tool/check/reflect/assumptions.h"
#include "tool/check/vulkan/limits.h"
#include "tool/check/vulkan/resources.h"
#include "tool/check/workers.h"

#include <math.h>
#include <stdio.h>

/* Loops of tens of iterations, and indexes that fit. */
static const Distribution INPUTS = {.integer_limit = 64, .least = -1, .greatest = 1};

static const char *const SIDE_NAMES[SIDE_COUNT] = {"A", "B"};

typedef struct Timing {
    Worker *worker;
    const Shader *shaders[SIDE_COUNT];
    Specialization specializations[SIDE_COUNT];
    double *seconds[SIDE_COUNT]; /* by round, summed over the entry points */
} Timing;

static const Resources *set_up(const Timing *timing, Instruction entry) {
    const Options *options = timing->worker->options;
    Device *device = timing->worker->device;
    const Shader *first = timing->shaders[SIDE_A], *second = timing->shaders[SIDE_B];
    Specialization specialization = timing->specializations[SIDE_A];
    Interface *interface = reflect_at_full_size(first, entry, specialization);
    require_support(device, first, entry, specialization);
    const char *mismatch = find_mismatch(interface, second, timing->specializations[SIDE_B]);
    if (mismatch) UNSUPPORTED(interface, "%s", mismatch);
    if (iteration_budget(device, options)) add_budget(interface);
    Resources *resources = create_resources(create_layouts(device, interface), options);
    if (!options->groups) resources->groups = groups_for_full_size(device, first, entry, specialization);

    Contents contents = new_contents(interface);
    fill_contents(interface, contents, (uint64_t)options->seed << 32, &INPUTS);
    impose_assumptions(interface, contents, find_assumed_members(options, timing->shaders));
    assign_push_constants(interface, contents, &options->push_constants);
    set_inputs(resources, contents);
    return resources;
}

/* Counting iterations would distort the time. So a bounded copy shows first that these inputs end. */
static VkPipeline prepare_side(const Timing *timing, const Resources *resources, Side side) {
    const Shader *shader = timing->shaders[side];
    Specialization specialization = timing->specializations[side];
    arm_watchdog(timing->worker, TIME_TO_COMPILE, VERDICT_UNSUPPORTED, "%s does not run", SIDE_NAMES[side]);
    if (resources->budget && contains_opcode(shader, OpLoopMerge))
        require_end(resources,
                    submit(resources, compile_to_execute(resources->layouts, shader, specialization)));
    VkPipeline pipeline = compile_to_time(resources->layouts, shader, specialization);
    (void)submit(resources, pipeline); /* warms the caches, and a CPU driver finishes compiling */
    return pipeline;
}

static void time_entry(const Timing *timing, Instruction entry) {
    const Resources *resources = set_up(timing, entry);
    VkPipeline pipelines[SIDE_COUNT];
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        pipelines[side] = prepare_side(timing, resources, side);
    for (uint32_t round = 0; round < timing->worker->options->rounds; round++)
        for (uint32_t turn = 0; turn < SIDE_COUNT; turn++) {
            Side side = (Side)((round + turn) % SIDE_COUNT);
            arm_watchdog(timing->worker, TIME_TO_RUN_B, VERDICT_UNSUPPORTED, "%s does not run",
                         SIDE_NAMES[side]);
            (void)submit(resources, pipelines[side]);
            timing->seconds[side][round] += seconds_taken(resources);
        }
    disarm_watchdog(timing->worker);
}

static void summarize(const Timing *timing) {
    Worker *worker = timing->worker;
    uint32_t rounds = worker->options->rounds;
    double *ratios = NEW_ARRAY(&worker->context->arena, double, rounds);
    for (uint32_t round = 0; round < rounds; round++) {
        if (timing->seconds[SIDE_A][round] <= 0 || timing->seconds[SIDE_B][round] <= 0)
            fail(worker->context, FAILURE_UNSUPPORTED, "the work is too short for the device's clock");
        ratios[round] = timing->seconds[SIDE_B][round] / timing->seconds[SIDE_A][round];
    }
    worker->outcome->time_ratio = quantile(ratios, rounds, 0.5);
    conclude(worker, VERDICT_FINE, "A %.1f us, B %.1f us, B/A %.3f (%.3f to %.3f)",
             1e6 * quantile(timing->seconds[SIDE_A], rounds, 0.5),
             1e6 * quantile(timing->seconds[SIDE_B], rounds, 0.5), worker->outcome->time_ratio,
             quantile(ratios, rounds, 0.25), quantile(ratios, rounds, 0.75));
}

static void time_modules(Worker *worker) {
    Timing timing = {.worker = worker};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        timing.shaders[side] = read_shader(worker->context, worker->job->paths[side]);
    GivenConstants given = find_given_constants(worker->options, timing.shaders);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        timing.specializations[side] =
            assign_specialization(timing.shaders[side], (Specialization){0}, &given.sides[side]);
        timing.seconds[side] = NEW_ZEROED(&worker->context->arena, double, worker->options->rounds);
    }
    Instructions entries = entries_of(timing.shaders[SIDE_A]);
    FOR_EACH (Instruction, entry, entries) time_entry(&timing, entry);
    summarize(&timing);
}

static void report_time(const Job *job, const Outcome *outcome) {
    report_failure(job, outcome);
    if (outcome->verdict == VERDICT_FINE) printf("time %s: %s\n", job->name, outcome->detail);
}

ExitStatus time_command(Context *context, const Options *options, Jobs jobs) {
    const Outcome *outcomes = run_jobs(context, options, jobs, time_modules, report_time);
    uint32_t counts[VERDICT_COUNT];
    ExitStatus status = count_verdicts(outcomes, jobs.count, counts);
    double logarithms = 0;
    for (uint32_t i = 0; i < jobs.count; i++)
        if (outcomes[i].verdict == VERDICT_FINE) logarithms += log(outcomes[i].time_ratio);
    if (jobs.count > 1 && counts[VERDICT_FINE])
        printf("total: %u of %u timed, geometric mean of B/A %.3f\n", counts[VERDICT_FINE], jobs.count,
               exp(logarithms / counts[VERDICT_FINE]));
    return status;
}
