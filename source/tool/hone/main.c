/* spirv-hone, the program. It reaches the optimizer through the public API alone. */
#include "tool/hone/batch.h"
#include "tool/hone/files.h"
#include "tool/hone/help.h"
#include "tool/hone/messages.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Program {
    Context context;
    int argument_count;
    char **arguments;
    Command command;
    Worker worker;
    Jobs jobs;
    bool succeeded;
} Program;

static void print_information(Context *context, const Command *command) {
    if (command->wants_version) (void)printf("spirv-hone %s\n", hone_version());
    if (command->wants_help) print_help();
    if (command->wants_passes) print_passes();
    if (fflush(stdout) != 0) refuse_path(context, "<stdout>", "write it");
}

static Jobs plan_one_job(Context *context, const Command *command) {
    const char *input = command->inputs.count ? command->inputs.items[0] : "-";
    if (command->inputs.count > 1)
        fail(context, FAILURE_INVALID, "there is more than one input (%s, %s); several need --out-dir DIR",
             input, command->inputs.items[1]);
    if (strcmp(input, "-") != 0 && is_folder(input))
        fail(context, FAILURE_INVALID, "%s: it is a folder, and a folder needs --out-dir DIR", input);
    if (!command->output && !command->has_findings)
        fail(context, FAILURE_INVALID,
             "no output is named: give -o FILE, -o - or --out-dir DIR (see --help)");
    Jobs jobs = {0};
    PUSH(&context->arena, jobs, ((Job){input, .output = command->output}));
    return jobs;
}

static Jobs plan_jobs(Context *context, const Command *command) {
    if (!command->output_folder) return plan_one_job(context, command);
    if (command->output) fail(context, FAILURE_INVALID, "-o and --out-dir cannot be given together");
    if (command->graph) fail(context, FAILURE_INVALID, "--dot=FILE and --out-dir cannot be given together");
    if (!command->inputs.count) fail(context, FAILURE_INVALID, "--out-dir needs files or folders as input");
    return plan_batch(context, command);
}

static void run_program(void *user) {
    Program *program = user;
    Context *context = &program->context;
    const Command *command = &program->command;
    program->command = parse_command(context, program->argument_count, program->arguments);
    if (is_question(command)) {
        print_information(context, command);
        program->succeeded = true;
        return;
    }
    if (!start_worker(&program->worker, command)) return;
    if (command->validates || command->writes_text)
        require_spirv_tools(context, command->validates ? "--validate" : "-S");
    program->jobs = plan_jobs(context, command);
    program->succeeded = run_batch(context, &program->worker, program->jobs);
}

int main(int count, char **arguments) {
    start_program(&count, &arguments);
    Program program = {.argument_count = count, .arguments = arguments};
    context_init(&program.context, default_allocator());
    if (!completes(&program.context, run_program, &program)) print_failure(&program.context);
    FOR_EACH (Job, job, program.jobs) free(job.message);
    if (program.worker.command) stop_worker(&program.worker);
    context_destroy(&program.context);
    return program.succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
