#include "tool/check/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WALL_SECONDS_PER_CPU_SECOND = 30 };
enum { WORKER_FINISHED = 0, WORKER_HAS_NO_DEVICE = 100, WORKER_LOST_DEVICE, WORKER_WANTS_RETRY };

/* What the parent knows of one worker. */
typedef struct Child {
    pid_t process;
    uint32_t job;  /* in hand, or ABSENT */
    bool is_final; /* its verdict stands, however bad */
    char message[MESSAGE_CAPACITY];
} Child;

typedef struct Pool {
    Context *context;
    const Options *options;
    Jobs jobs;
    Work *work;
    uint32_t child_count;
    struct pollfd *pipes; /* a worker writes a byte after each job, and its death closes the pipe */
    /* The rest points to shared memory. */
    atomic_uint *next_job;
    atomic_bool *is_done;
    Outcome *outcomes;
    Child *children;
} Pool;

static void append_detail(Outcome *outcome, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void append_detail(Outcome *outcome, const char *format, va_list arguments) {
    size_t length = strlen(outcome->detail);
    (void)vsnprintf(outcome->detail + length, sizeof outcome->detail - length, format, arguments);
}

void add_detail(Outcome *outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_detail(outcome, format, arguments);
    va_end(arguments);
}

static void restart_outcome(Outcome *outcome, Verdict verdict) {
    outcome->verdict = verdict;
    outcome->detail[0] = '\0';
}

void conclude(Worker *worker, Verdict verdict, const char *format, ...) {
    restart_outcome(worker->outcome, verdict);
    va_list arguments;
    va_start(arguments, format);
    append_detail(worker->outcome, format, arguments);
    va_end(arguments);
}

/* A CPU driver is timed by the CPU that it uses, so that a busy machine does not look like a hang. */
static void set_deadline(const Worker *worker, uint32_t seconds) {
    if (is_software(worker->device)) {
        struct itimerval timer = {.it_value = {.tv_sec = seconds}};
        (void)setitimer(ITIMER_PROF, &timer, NULL);
        seconds *= WALL_SECONDS_PER_CPU_SECOND;
    }
    (void)alarm(seconds);
}

void arm_watchdog(Worker *worker, TimeLimit limit, Verdict verdict, const char *format, ...) {
    restart_outcome(worker->outcome, verdict);
    va_list arguments;
    va_start(arguments, format);
    append_detail(worker->outcome, format, arguments);
    va_end(arguments);
    worker->is_watched = true;
    set_deadline(worker, limit * worker->options->timeout);
}

void disarm_watchdog(Worker *worker) {
    set_deadline(worker, 0);
    worker->is_watched = worker->outcome->progress.may_lose_run = false;
    conclude(worker, VERDICT_ERROR, "the check stopped");
}

static void record_failure(Worker *worker) {
    const Context *context = worker->context;
    if (context->failure == FAILURE_INTERNAL) _exit(WORKER_LOST_DEVICE);
    set_deadline(worker, 0);
    if (context->failure == FAILURE_INVALID)
        conclude(worker, VERDICT_ERROR, "%s", context->message);
    else if (worker->is_watched)
        add_detail(worker->outcome, ": %s", context->message);
    else
        conclude(worker, VERDICT_UNSUPPORTED, "%s", context->message);
}

static void do_job(Worker *worker, Work *work) {
    context_reset(worker->context);

    disarm_watchdog(worker);
    if (setjmp(worker->context->unwind) == 0)
        work(worker);
    else
        record_failure(worker);
    (void)fflush(stdout);
    release_objects(worker->device);
}

static void open_device_or_exit(Device *device, Context *context, const Pool *pool, Child *child) {
    if (setjmp(context->unwind) == 0) {
        open_device(device, context, &pool->context->arena, pool->options, !child->is_final);
        return;
    }
    memcpy(child->message, context->message, sizeof child->message);
    _exit(WORKER_HAS_NO_DEVICE);
}

static _Noreturn void serve(const Pool *pool, Child *child, int pipe_end) {
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    uint32_t job = child->job;
    bool is_retry = job != ABSENT;
    child->job = ABSENT;
    child->is_final = is_retry || pool->options->command != COMMAND_COMPARE;
    Context context;
    Device device;
    context_init(&context, default_allocator());
    open_device_or_exit(&device, &context, pool, child);
    if (!is_retry) job = atomic_fetch_add(pool->next_job, 1);
    for (; job < pool->jobs.count; job = atomic_fetch_add(pool->next_job, 1)) {
        child->job = job;
        Worker worker = {pool->options,        &context, &device, &pool->jobs.items[job],
                         &pool->outcomes[job], false};
        do_job(&worker, pool->work);
        if (worker.outcome->verdict == VERDICT_DIFFERS && !child->is_final) _exit(WORKER_WANTS_RETRY);
        pool->is_done[job] = true;
        if (write(pipe_end, "", 1) < 0 || is_retry) break;
    }
    _exit(WORKER_FINISHED);
}

/* The worker starts with the job in the child, if there is one. */
static void start_worker(const Pool *pool, uint32_t index) {
    int ends[2];
    (void)fflush(stdout);
    pid_t process = pipe(ends) == 0 ? fork() : -1;
    if (process < 0) fail(pool->context, FAILURE_INVALID, "cannot start a worker: %s", strerror(errno));
    if (process == 0) {
        (void)close(ends[0]);
        for (uint32_t i = 0; i < pool->child_count; i++)
            if (pool->pipes[i].fd >= 0) (void)close(pool->pipes[i].fd);
        serve(pool, &pool->children[index], ends[1]);
    }
    (void)close(ends[1]);
    pool->children[index].process = process;
    pool->pipes[index] = (struct pollfd){.fd = ends[0], .events = POLLIN};
}

static const char *exit_cause(int status) {
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM))
        return "timed out";
    if (WIFEXITED(status) && WEXITSTATUS(status) == WORKER_LOST_DEVICE) return "the device was lost";
    return "the driver crashed";
}

static void replace_worker(const Pool *pool, uint32_t index) {
    Child *child = &pool->children[index];
    int status = 0;
    (void)close(pool->pipes[index].fd);
    pool->pipes[index].fd = -1;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR) continue;
    if (child->job == ABSENT) {
        if (WIFEXITED(status) && WEXITSTATUS(status) == WORKER_FINISHED) return;
        fail(pool->context, FAILURE_INVALID, "%s",
             *child->message ? child->message : "the driver did not start");
    }
    /* The cause may be the skipped LLVM passes, or a stray write by an earlier shader. So a worker of its own
     * has the last word. */
    bool timed_out = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
    bool is_confirmed = child->is_final || timed_out;
    Progress *progress = &pool->outcomes[child->job].progress;
    if (is_confirmed && progress->may_lose_run) {
        progress->next_run++;
        progress->lost_runs++;
    } else if (is_confirmed && !pool->is_done[child->job]) {
        add_detail(&pool->outcomes[child->job], ": %s", exit_cause(status));
        pool->is_done[child->job] = true;
    }
    if (pool->is_done[child->job]) child->job = ABSENT;
    if (child->job != ABSENT || *pool->next_job < pool->jobs.count) start_worker(pool, index);
}

/* False once no worker is left. */
static bool wait_for_workers(const Pool *pool) {
    bool has_workers = false;
    for (uint32_t i = 0; i < pool->child_count; i++) has_workers |= pool->pipes[i].fd >= 0;
    if (!has_workers) return false;
    if (poll(pool->pipes, pool->child_count, -1) < 0) return true;
    for (uint32_t i = 0; i < pool->child_count; i++) {
        char bytes[64];
        if (pool->pipes[i].revents && read(pool->pipes[i].fd, bytes, sizeof bytes) == 0)
            replace_worker(pool, i);
    }
    return true;
}

static void *share(Context *context, size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) fail(context, FAILURE_MEMORY, "out of memory");
    return memory;
}

const Outcome *run_jobs(Context *context, const Options *options, Jobs jobs, Work *work, Report *report) {
    uint32_t child_count = options->workers < jobs.count ? options->workers : jobs.count;
    const Pool pool = {.context = context,
                       .options = options,
                       .jobs = jobs,
                       .work = work,
                       .child_count = child_count,
                       .pipes = NEW_ARRAY(&context->arena, struct pollfd, child_count),
                       .next_job = share(context, sizeof(atomic_uint)),
                       .is_done = share(context, jobs.count * sizeof(atomic_bool)),
                       .outcomes = share(context, jobs.count * sizeof(Outcome)),
                       .children = share(context, child_count * sizeof(Child))};
    for (uint32_t i = 0; i < child_count; i++) {
        pool.pipes[i] = (struct pollfd){.fd = -1};
        pool.children[i].job = ABSENT;
    }
    for (uint32_t i = 0; i < child_count; i++) start_worker(&pool, i);
    uint32_t reported = 0;
    while (wait_for_workers(&pool)) {
        for (; reported < jobs.count && pool.is_done[reported]; reported++)
            report(&jobs.items[reported], &pool.outcomes[reported]);
        (void)fflush(stdout);
    }
    if (reported < jobs.count) fail(context, FAILURE_INTERNAL, "a worker was killed between two jobs");
    return pool.outcomes;
}

void report_verdict(const Job *job, const Outcome *outcome) {
    static const char *const WORDS[VERDICT_COUNT] = {"same", "differs", "unsupported", "error"};
    printf("%s %s%s%s\n", WORDS[outcome->verdict], job->name, *outcome->detail ? ": " : "", outcome->detail);
}

void report_failure(const Job *job, const Outcome *outcome) {
    if (outcome->verdict != VERDICT_FINE) report_verdict(job, outcome);
}

ExitStatus count_verdicts(const Outcome *outcomes, uint32_t count, uint32_t counts[VERDICT_COUNT]) {
    memset(counts, 0, VERDICT_COUNT * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) counts[outcomes[i].verdict]++;
    if (counts[VERDICT_DIFFERS]) return EXIT_DIFFERS;
    if (counts[VERDICT_ERROR]) return EXIT_ERROR;
    return counts[VERDICT_FINE] ? EXIT_FINE : EXIT_NOTHING_DONE;
}
