/* `compare`: executes two modules on the same seeded inputs, round after round, and compares all outputs. */
#include "tool/check/commands.h"

#include "tool/check/compare/judge.h"
#include "tool/check/reflect/assumptions.h"
#include "tool/check/vulkan/limits.h"
#include "tool/check/vulkan/resources.h"
#include "tool/check/workers.h"

#include <inttypes.h>
#include <stdio.h>

enum { VARIATIONS = 3, MAX_LOST_RUNS = 3 };

/* One entry point under one specialization. */
typedef struct Trial {
    Instruction entry;
    Specialization varied, specializations[SIDE_COUNT];
    const Resources *resources; /* null until the first round */
    VkPipeline pipelines[SIDE_COUNT], rounded[ROUNDING_CHOICES], defined[UNDEFINED_CHOICES],
        marked[UNDEFINED_CHOICES];
    Evidence evidence;
    Contents perturbed;
} Trial;

typedef struct Comparison {
    Worker *worker;
    const Shader *shaders[SIDE_COUNT];
    AssumedMembers assumed;
    VECTOR(Trial) trials;
    Progress *progress;
    uint32_t round;
} Comparison;

static void plan_trials(Comparison *comparison) {
    const Options *options = comparison->worker->options;
    const Shader *first = comparison->shaders[SIDE_A];
    Instructions entries = entries_of(first);
    GivenConstants given = find_given_constants(options, comparison->shaders);
    for (uint32_t variation = 0; variation < (options->keeps_default_specializations ? 1 : VARIATIONS);
         variation++) {
        Trial trial = {.varied = vary_specialization(first, &given, options->seed, variation)};
        if (variation && !trial.varied.count) break;
        for (Side side = SIDE_A; side < SIDE_COUNT; side++)
            trial.specializations[side] =
                assign_specialization(comparison->shaders[side], trial.varied, &given.sides[side]);
        FOR_EACH (Instruction, entry, entries) {
            trial.entry = entry;
            if (!variation ||
                workgroup_fits(comparison->worker->device, first, entry, trial.specializations[SIDE_A]))
                PUSH(&first->context->arena, comparison->trials, trial);
        }
    }
}

/* Says how to come back to this round. */
static void add_circumstances(const Comparison *comparison, const Trial *trial) {
    Outcome *outcome = comparison->worker->outcome;
    add_detail(outcome, " (seed %u, round %u", comparison->worker->options->seed, comparison->round);
    if (entries_of(comparison->shaders[SIDE_A]).count > 1)
        add_detail(outcome, ", entry point %s", entry_name(trial->entry));
    if (trial->varied.count) add_detail(outcome, ", specialized");
    FOR_EACH (SpecValue, value, trial->varied) {
        if (is_float(value.scalar))
            add_detail(outcome, " %u=%.9g", value.id, float_value(value.scalar, value.bits));
        else
            add_detail(outcome, " %u=%" PRIu64, value.id, value.bits);
    }
    add_detail(outcome, ")");
}

/* If A does not survive some input, the rounds before still count. If only B does not, they differ. */
static void begin_running(const Comparison *comparison, const Trial *trial, Side side, TimeLimit limit) {
    Worker *worker = comparison->worker;
    if (side == SIDE_B) {
        arm_watchdog(worker, limit, VERDICT_DIFFERS, "only A runs");
        add_circumstances(comparison, trial);
    } else if (comparison->progress->confirmed) {
        arm_watchdog(worker, limit, VERDICT_FINE, "in %u of %u runs, as A did not finish others",
                     comparison->progress->next_run - comparison->progress->lost_runs,
                     comparison->trials.count * worker->options->rounds);
    } else {
        arm_watchdog(worker, limit, VERDICT_UNSUPPORTED, "A does not run");
    }
}

static bool set_up(const Comparison *comparison, Trial *trial) {
    Worker *worker = comparison->worker;
    if (comparison->progress->confirmed) begin_running(comparison, trial, SIDE_A, TIME_TO_COMPILE);
    Interface *interface =
        reflect_interface(comparison->shaders[SIDE_A], trial->entry, trial->specializations[SIDE_A]);
    require_support(worker->device, interface->shader, trial->entry, trial->specializations[SIDE_A]);
    const char *mismatch =
        find_mismatch(interface, comparison->shaders[SIDE_B], trial->specializations[SIDE_B]);
    if (mismatch) {
        conclude(worker, VERDICT_DIFFERS, "%s", mismatch);
        return false;
    }
    if (iteration_budget(worker->device, worker->options)) add_budget(interface);
    trial->resources = create_resources(create_layouts(worker->device, interface), worker->options);
    trial->evidence = (Evidence){.interface = interface,
                                 .before = new_contents(interface),
                                 .results = {new_contents(interface), new_contents(interface)},
                                 .is_exact = worker->options->is_exact};
    return true;
}

/* False if A spent its budget of iterations. B gets more of them, as it gets more time. */
static bool run_side(const Comparison *comparison, Trial *trial, Side side) {
    const Evidence *evidence = &trial->evidence;
    TimeLimit limit = side == SIDE_A ? TIME_TO_RUN_A : TIME_TO_RUN_B;
    if (!trial->pipelines[side]) {
        begin_running(comparison, trial, side, TIME_TO_COMPILE);
        trial->pipelines[side] = compile_to_execute(trial->resources->layouts, comparison->shaders[side],
                                                    trial->specializations[side]);
        /* A CPU driver finishes compiling in the first run. For a compute shader, it can be empty. */
        Resources idle = *trial->resources;
        idle.groups = 0;
        if (model_of(evidence->interface) == ExecutionModelGLCompute)
            (void)execute(&idle, trial->pipelines[side], evidence->before, evidence->results[side]);
        else
            limit = TIME_TO_COMPILE;
    }
    begin_running(comparison, trial, side, limit);
    /* Each loss may cost a timeout, and a shader that fails on edge values fails on most of them. */
    comparison->progress->may_lose_run =
        side == SIDE_A && limit == TIME_TO_RUN_A && comparison->progress->lost_runs < MAX_LOST_RUNS &&
        !is_edge_round(comparison->round, comparison->worker->options->rounds);
    Resources resources = *trial->resources;
    if (side == SIDE_B) resources.budget *= TIME_TO_RUN_B;
    bool has_ended = execute(&resources, trial->pipelines[side], evidence->before, evidence->results[side]);
    if (side == SIDE_B) require_end(&resources, has_ended);
    disarm_watchdog(comparison->worker);
    return has_ended;
}

static void run_again(const Trial *trial, VkPipeline pipeline, Contents before, Contents *after) {
    if (!*after) *after = new_contents(trial->evidence.interface);
    require_end(trial->resources, execute(trial->resources, pipeline, before, *after));
}

static void gather_perturbed_results(Trial *trial) {
    Evidence *evidence = &trial->evidence;
    if (!trial->perturbed) trial->perturbed = new_contents(evidence->interface);
    for (uint32_t i = 0; i < PERTURBED_RUNS; i++) {
        perturb_contents(evidence->interface, evidence->before, trial->perturbed, i);
        run_again(trial, trial->pipelines[SIDE_A], trial->perturbed,
                  &evidence->rounded[evidence->rounded_count++]);
    }
}

typedef const Shader *Variant(const Shader *shader, uint32_t choice);

static void run_variant(const Trial *trial, Variant *variant, uint32_t choice, VkPipeline *pipelines,
                        Contents *after) {
    const Layouts *layouts = trial->resources->layouts;
    if (!pipelines[choice])
        pipelines[choice] = compile_to_execute(layouts, variant(layouts->interface->shader, choice),
                                               trial->specializations[SIDE_A]);
    run_again(trial, pipelines[choice], trial->evidence.before, after);
}

/* The cheapest first: each variant has to be compiled. */
static void gather_evidence(Trial *trial) {
    Evidence *evidence = &trial->evidence;
    uint32_t rounded = evidence->rounded_count, defined = evidence->defined_count;
    if (!rounded) {
        gather_perturbed_results(trial);
    } else if (rounded < COUNT_OF(evidence->rounded)) {
        run_variant(trial, perturb_rounding, rounded - PERTURBED_RUNS, trial->rounded,
                    &evidence->rounded[rounded]);
        evidence->rounded_count++;
    } else if (defined < UNDEFINED_CHOICES) {
        run_variant(trial, define_undefined, defined, trial->defined, &evidence->defined[defined]);
        evidence->defined_count++;
    } else {
        for (uint32_t choice = 0; choice < UNDEFINED_CHOICES; choice++)
            run_variant(trial, mark_stores, choice, trial->marked, &evidence->marked[choice]);
        evidence->has_marked = true;
    }
}

static void report_difference(const Comparison *comparison, const Trial *trial, Judgement judgement) {
    const Evidence *evidence = &trial->evidence;
    const Region *region = region_at(evidence->interface, judgement.region);
    Scalar scalar = scalar_at(region, judgement.offset);
    conclude(comparison->worker, VERDICT_DIFFERS, "%s, word %u:", region->name, judgement.offset / 4);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        uint64_t bits = load_scalar(evidence->results[side][judgement.region] + judgement.offset, scalar);
        add_detail(comparison->worker->outcome, "%s 0x%0*" PRIx64, side == SIDE_A ? " A has" : ", B has",
                   (int)(2 * scalar_size(scalar)), bits);
        if (is_float(scalar)) add_detail(comparison->worker->outcome, " = %.9g", float_value(scalar, bits));
    }
    add_circumstances(comparison, trial);
}

/* A difference stands unless further runs of A explain it, so it stands if those runs fail too. */
static Judgement judge_round(const Comparison *comparison, Trial *trial) {
    Evidence *evidence = &trial->evidence;
    evidence->rounded_count = evidence->defined_count = 0;
    evidence->has_marked = false;
    for (;;) {
        Judgement judgement = judge(evidence);
        if (judgement.region == ABSENT) return judgement;
        report_difference(comparison, trial, judgement);
        if (evidence->is_exact || evidence->has_marked) return judgement;
        Outcome difference = *comparison->worker->outcome;
        arm_watchdog(comparison->worker, TIME_TO_COMPILE, VERDICT_DIFFERS, "%s, and rerunning A failed",
                     difference.detail);
        gather_evidence(trial);
        disarm_watchdog(comparison->worker);
    }
}

/* False once the modules are known to differ. */
static bool run_round(Comparison *comparison, Trial *trial) {
    const Options *options = comparison->worker->options;
    if (!trial->resources && !set_up(comparison, trial)) return false;
    Evidence *evidence = &trial->evidence;
    fill_contents(evidence->interface, evidence->before, (uint64_t)options->seed << 32 | comparison->round,
                  distribution_of_round(comparison->round, options->rounds));
    impose_assumptions(evidence->interface, evidence->before, comparison->assumed);
    if (!run_side(comparison, trial, SIDE_A)) {
        comparison->progress->lost_runs++;
        return true;
    }
    (void)run_side(comparison, trial, SIDE_B);
    Judgement judgement = judge_round(comparison, trial);
    if (judgement.region != ABSENT) return false;
    comparison->progress->confirmed += judgement.confirmed;
    comparison->progress->excused += judgement.excused;

    return true;
}

static void compare_modules(Worker *worker) {
    Progress *progress = &worker->outcome->progress;
    Comparison comparison = {.worker = worker, .progress = progress};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        comparison.shaders[side] = read_shader(worker->context, worker->job->paths[side]);
    comparison.assumed = find_assumed_members(worker->options, comparison.shaders);
    plan_trials(&comparison);
    /* Small values come first for every trial, because edge values may well make A hang. */
    uint32_t trials = comparison.trials.count, runs = trials * worker->options->rounds;
    for (; progress->next_run < runs; progress->next_run++) {
        comparison.round = progress->next_run / trials;
        if (!run_round(&comparison, &comparison.trials.items[progress->next_run % trials])) return;
    }
    if (!progress->confirmed && progress->lost_runs)
        conclude(worker, VERDICT_UNSUPPORTED,
                 "A does not run: it did not finish %u of %u runs, and wrote nothing in the rest",
                 progress->lost_runs, runs);
    else if (!progress->confirmed && progress->excused)
        conclude(worker, VERDICT_UNSUPPORTED, "A leaves open all that it writes");
    else if (!progress->confirmed)
        conclude(worker, VERDICT_UNSUPPORTED, "wrote nothing to compare");
    else if (progress->lost_runs)
        conclude(worker, VERDICT_FINE, "in %u of %u runs, as A did not finish others",
                 runs - progress->lost_runs, runs);
    else if (progress->excused)
        conclude(worker, VERDICT_FINE, "%u values match, and A leaves %u open", progress->confirmed,
                 progress->excused);
    else
        conclude(worker, VERDICT_FINE, "%s", "");
}

ExitStatus compare_command(Context *context, const Options *options, Jobs jobs) {
    uint32_t counts[VERDICT_COUNT];
    ExitStatus status =
        count_verdicts(run_jobs(context, options, jobs, compare_modules, report_verdict), jobs.count, counts);
    printf("total: %u same, %u differ, %u unsupported, %u errors\n", counts[VERDICT_FINE],
           counts[VERDICT_DIFFERS], counts[VERDICT_UNSUPPORTED], counts[VERDICT_ERROR]);
    return status;
}
