#include "tool/hone/job.h"

#include "tool/hone/files.h"
#include "tool/hone/messages.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Delivery {
    Worker *worker;
    hone_message_kind kind;
    const char *text;
} Delivery;

/* A remark in plain text may start with a brace too, as part of a name. */
static bool starts_object(const char *line) { return line[0] == '{' && line[1] == '"'; }

/* Among many modules, a line of JSON gains a member that names its own, and other text gains a heading. */
static void append_report(Worker *worker, const char *report) {
    Text *text = &worker->messages;
    if (!worker->command->output_folder) {
        append_text(text, "%s", report);
    } else if (!starts_object(report)) {
        append_escaped(text, worker->job->input, ESCAPE_TERMINAL);
        append_text(text, ":\n%s", report);
    } else {
        for (size_t length = 0; starts_object(report); report += length) {
            length = strcspn(report, "\n");
            length += report[length] == '\n';
            append_text(text, "{\"module\": \"");
            append_escaped(text, worker->job->input, ESCAPE_JSON);
            append_text(text, "\", %.*s", (int)length - 1, report + 1);
        }
    }
}

static void keep_message(void *user) {
    const Delivery *delivery = user;
    Worker *worker = delivery->worker;
    if (delivery->kind == HONE_MESSAGE_GRAPH && worker->command->graph)
        append_text(&worker->graph, "%s", delivery->text);
    else if (delivery->kind == HONE_MESSAGE_GRAPH || delivery->kind == HONE_MESSAGE_REPORT)
        append_report(worker, delivery->text);
}

/* A failure must not unwind through the library, so it is caught here. */
static void receive_message(void *user, hone_message_kind kind, const char *text) {
    Worker *worker = user;
    jmp_buf outer;
    memcpy(outer, worker->context.unwind, sizeof outer);
    if (!completes(&worker->context, keep_message, &(Delivery){worker, kind, text}))
        worker->has_lost_messages = true;
    memcpy(worker->context.unwind, outer, sizeof outer);
}

static void create_optimizer(void *user) {
    Worker *worker = user;
    worker->optimizer = hone_create();
    if (!worker->optimizer) fail(&worker->context, FAILURE_MEMORY, "out of memory");
    configure(&worker->context, worker->optimizer, worker->command);
    hone_set_message_callback(worker->optimizer, receive_message, worker);
}

bool start_worker(Worker *worker, const Command *command) {
    *worker = (Worker){.command = command};
    context_init(&worker->context, default_allocator());
    if (completes(&worker->context, create_optimizer, worker)) return true;
    print_failure(&worker->context);
    return false;
}

void stop_worker(Worker *worker) {
    hone_destroy(worker->optimizer);
    context_destroy(&worker->context);
}

static void note_message(Worker *worker, const char *severity, const char *message) {
    Job *job = worker->job;
    size_t size = strlen(message) + 1;
    free(job->message);
    job->message = malloc(size);
    if (job->message) memcpy(job->message, message, size);
    append_message(&worker->messages, severity, message);
}

/* It does not unwind if it fails, because the message may be longer than a context's. */
static hone_status optimize(Worker *worker, const char *file, Binary input, Binary *output) {
    Context *context = &worker->context;
    hone_status status =
        hone_run(worker->optimizer, input.words, input.count, &output->words, &output->count);
    const char *message = hone_message(worker->optimizer);
    if (*message)
        note_message(worker, status ? "error" : "warning", format_string(context, "%s: %s", file, message));
    if (worker->has_lost_messages) fail(context, FAILURE_MEMORY, "%s: out of memory", file);
    return status;
}

static void write_output(Worker *worker, const char *file, Binary output) {
    Context *context = &worker->context;
    const char *path = worker->job->output;
    const void *data = output.words;
    size_t size = output.count * sizeof *output.words;
    if (worker->command->writes_text) {
        data = disassemble(context, file, output);
        size = strlen(data);
    }
    if (worker->command->output_folder) {
        if (write_file(path, data, size)) return;
        if (errno != ENOENT) refuse_path(context, path, "write it");
        if (!make_folders_for(path)) refuse_path(context, path, "make its folder");
    }
    write_whole_file(context, path, data, size);
}

static void process(void *user) {
    Worker *worker = user;
    Context *context = &worker->context;
    const Command *command = worker->command;
    Job *job = worker->job;
    const char *file = name_of_input(job->input);

    Binary input = read_module(context, job->input, command->input_rules);
    job->bytes_before = input.count * sizeof *input.words;
    Binary output;
    hone_status status = optimize(worker, file, input, &output);
    /* Our verifier goes first, because SPIRV-Tools ends the process on some of what that refuses. */
    if (command->validates && status != HONE_INVALID_MODULE)
        validate_binary(context, file, command->input_rules, input, "input");
    if (status != HONE_OK) return;
    if (command->validates) validate_binary(context, file, command->output_rules, output, "output");
    if (command->graph)
        write_whole_file(context, command->graph, text_string(&worker->graph), worker->graph.bytes.count);
    if (job->output) write_output(worker, file, output);
    job->bytes_after = output.count * sizeof *output.words;
    job->succeeded = true;
}

static void note_failure(void *user) {
    Worker *worker = user;
    note_message(worker, "error", worker->context.message);
}

void run_job(Worker *worker, Job *job) {
    Context *context = &worker->context;
    context_reset(context);
    worker->job = job;
    worker->messages = worker->graph = new_text(&context->arena);
    worker->has_lost_messages = false;
    double start = worker->command->report ? seconds_now() : 0;
    bool has_ended = completes(context, process, worker);
    if (worker->command->report) job->seconds = seconds_now() - start;
    if (!has_ended && !completes(context, note_failure, worker)) print_failure(context);
}
