#include "tool/hone/batch.h"

#include "tool/hone/files.h"
#include "tool/hone/messages.h"

#include <stdio.h>

static const double SECONDS_BETWEEN_PROGRESS = 0.1;

/* What changes in it is guarded by the program's lock. */
typedef struct Batch {
    const Command *command;
    Jobs jobs;
    Worker *idle_worker;
    uint32_t started, finished;
    bool shows_progress;
    int progress_width; /* of the line that the terminal shows */
    double progress_time;
} Batch;

static void erase_progress(Batch *batch) {
    if (batch->progress_width) (void)fprintf(stderr, "\r%*s\r", batch->progress_width, "");
    batch->progress_width = 0;
}

static void show_progress(Batch *batch) {
    if (!batch->shows_progress) return;
    double now = seconds_now();
    if (batch->progress_width && now - batch->progress_time < SECONDS_BETWEEN_PROGRESS) return;
    batch->progress_time = now;
    batch->progress_width = fprintf(stderr, "\r%u of %u files", batch->finished, batch->jobs.count);
}

/* Reports on the worker's last job, if it had one. Returns its next, or null. */
static Job *exchange_job(Batch *batch, const Worker *worker) {
    lock_program();
    batch->finished += worker->job != NULL;
    if (worker->messages.bytes.count) {
        erase_progress(batch);
        (void)fputs(text_string(&worker->messages), stderr);
    }
    show_progress(batch);
    Job *next = batch->started < batch->jobs.count ? &batch->jobs.items[batch->started++] : NULL;
    unlock_program();
    return next;
}

static void work_with(Batch *batch, Worker *worker) {
    for (Job *job = exchange_job(batch, worker); job; job = exchange_job(batch, worker)) run_job(worker, job);
}

static void work(void *user) {
    Batch *batch = user;
    lock_program();
    Worker *idle = batch->idle_worker;
    batch->idle_worker = NULL;
    unlock_program();
    if (idle) {
        work_with(batch, idle);
        return;
    }
    Worker worker;
    if (start_worker(&worker, batch->command)) work_with(batch, &worker);
    stop_worker(&worker);
}

/* Sizes count the jobs that succeeded. */
typedef struct Totals {
    uint32_t failed;
    double bytes_before, bytes_after, seconds;
} Totals;

static Totals add_up(Jobs jobs) {
    Totals totals = {0};
    FOR_EACH (Job, job, jobs) {
        totals.failed += !job.succeeded;
        totals.bytes_before += job.succeeded ? (double)job.bytes_before : 0;
        totals.bytes_after += (double)job.bytes_after;
    }
    return totals;
}

static void print_summary(Jobs jobs, Totals totals) {
    uint32_t done = jobs.count - totals.failed;
    (void)fprintf(stderr, "%u %s optimized, %u failed; %.0f -> %.0f bytes", done,
                  done == 1 ? "file" : "files", totals.failed, totals.bytes_before, totals.bytes_after);
    if (done) (void)fprintf(stderr, " (%+.1f%%)", 100 * (totals.bytes_after / totals.bytes_before - 1));
    (void)fprintf(stderr, " in %.3f s\n", totals.seconds);
}

static void append_string_member(Text *json, const char *name, const char *value) {
    if (!value) return;
    append_text(json, "\"%s\": \"", name);
    append_escaped(json, value, ESCAPE_JSON);
    append_text(json, "\", ");
}

static void write_report(Context *context, const char *path, Jobs jobs, Totals totals) {
    static const char FIGURES[] = "\"bytes_before\": %.0f, \"bytes_after\": %.0f, \"seconds\": %.6f}";
    Text json = new_text(&context->arena);
    append_text(&json, "{\n  \"files\": [");
    FOR_EACH (Job, job, jobs) {
        append_text(&json, "%s\n    {", job_index ? "," : "");
        append_string_member(&json, "input", job.input);
        append_string_member(&json, "output", job.output);
        append_string_member(&json, "status", job.succeeded ? "ok" : "failed");
        append_string_member(&json, "message", job.message);
        append_text(&json, FIGURES, (double)job.bytes_before, (double)job.bytes_after, job.seconds);
    }
    append_text(&json, "\n  ],\n  \"summary\": {\"files\": %u, \"failed\": %u, ", jobs.count, totals.failed);
    append_text(&json, FIGURES, totals.bytes_before, totals.bytes_after, totals.seconds);
    append_text(&json, "\n}\n");
    if (!make_folders_for(path)) refuse_path(context, path, "make its folder");
    write_whole_file(context, path, json.bytes.items, json.bytes.count);
}

bool run_batch(Context *context, Worker *first, Jobs jobs) {
    const Command *command = first->command;
    bool has_summary = command->output_folder != NULL;
    Batch batch = {command, jobs, first, .shows_progress = has_summary && messages_go_to_terminal()};
    uint32_t threads = command->thread_count || jobs.count == 1 ? command->thread_count : core_count();
    bool is_timed = has_summary || command->report;
    double start = is_timed ? seconds_now() : 0;
    run_on_threads(threads < jobs.count ? threads : jobs.count, work, &batch);
    erase_progress(&batch);

    Totals totals = add_up(jobs);
    if (is_timed) totals.seconds = seconds_now() - start;
    if (has_summary) print_summary(jobs, totals);
    if (command->report) write_report(context, command->report, jobs, totals);
    return !totals.failed;
}
