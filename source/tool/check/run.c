/* `run`: executes each entry point of a module once, and prints what it wrote. */
#include "tool/check/commands.h"

#include "tool/check/reflect/assumptions.h"
#include "tool/check/vulkan/resources.h"
#include "tool/check/workers.h"

#include <stdio.h>

static void print_region(const Region *region, const uint8_t *bytes) {
    uint32_t end = (region->size + 3) / 4 * 4;
    bool is_target = region->filling == FILL_BLANK && region->image.usage;
    uint32_t unwritten = region->filling == FILL_BLANK ? BLANK_BYTE * 0x01010101U : 0;
    while (!is_target && end && load_scalar(bytes + end - 4, SCALAR_INT32) == unwritten) end -= 4;
    printf("%s:", region->name);
    for (uint32_t at = 0; at < end; at += 4) printf(" %08x", (uint32_t)load_scalar(bytes + at, SCALAR_INT32));
    printf("\n");
}

/* A fragment that is kept replaces the depth, and only a shader that can discard has a depth target. */
static void print_discards(const Interface *interface, Contents before, Contents after) {
    uint32_t depth = interface->depth, pixels = target_side(interface) * target_side(interface),
             discarded = 0;
    for (size_t at = 0; depth != ABSENT && at < pixels * sizeof(float); at += sizeof(float))
        discarded += memcmp(before[depth] + at, after[depth] + at, sizeof(float)) == 0;
    printf("discarded: %u of %u\n", discarded, pixels);
}

static void run_entry(Worker *worker, const Shader *shader, Instruction entry,
                      Specialization specialization) {
    const Options *options = worker->options;
    Interface *interface = reflect_interface(shader, entry, specialization);
    if (iteration_budget(worker->device, options)) add_budget(interface);
    Contents before = new_contents(interface), after = new_contents(interface);
    fill_contents(interface, before, (uint64_t)options->seed << 32,
                  options->has_seed ? distribution_of_round(0, 1) : NULL);
    impose_assumptions(interface, before,
                       find_assumed_members(options, (const Shader *[SIDE_COUNT]){shader}));
    assign_inputs(interface, before, &options->inputs);
    assign_push_constants(interface, before, &options->push_constants);

    arm_watchdog(worker, TIME_TO_COMPILE, VERDICT_UNSUPPORTED, "it does not run");
    const Layouts *layouts = create_layouts(worker->device, interface);
    const Resources *resources = create_resources(layouts, options);
    require_end(resources,
                execute(resources, compile_to_execute(layouts, shader, specialization), before, after));
    disarm_watchdog(worker);

    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (region_at(interface, i)->is_output) print_region(region_at(interface, i), after[i]);
    if (model_of(interface) == ExecutionModelFragment) print_discards(interface, before, after);
}

static void run_module(Worker *worker) {
    const Shader *shader = read_shader(worker->context, worker->job->paths[SIDE_A]);
    GivenConstants given = find_given_constants(worker->options, (const Shader *[SIDE_COUNT]){shader});
    Specialization specialization = assign_specialization(shader, (Specialization){0}, &given.sides[SIDE_A]);
    Instructions entries = entries_of(shader);
    FOR_EACH (Instruction, entry, entries) {
        if (entries.count > 1) printf("entry point: %s\n", entry_name(entry));
        run_entry(worker, shader, entry, specialization);
    }
    conclude(worker, VERDICT_FINE, "%s", "");
}

ExitStatus run_command(Context *context, const Options *options, Jobs jobs) {
    uint32_t counts[VERDICT_COUNT];
    return count_verdicts(run_jobs(context, options, jobs, run_module, report_failure), jobs.count, counts);
}
