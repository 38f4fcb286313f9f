/* Runs jobs in child processes, so that a driver that hangs or crashes costs one verdict and not the run.
 *
 * A worker keeps its device from job to job. Outcomes are in memory that the parent shares. Before each
 * call into the driver a worker writes down the verdict that holds if it never returns, so its death needs
 * no interpreting.
 */
#ifndef HONE_TOOL_CHECK_WORKERS_H
#define HONE_TOOL_CHECK_WORKERS_H

#include "tool/check/jobs.h"
#include "tool/check/vulkan/device.h"

typedef enum Verdict {
    VERDICT_FINE,
    VERDICT_DIFFERS,
    VERDICT_UNSUPPORTED,
    VERDICT_ERROR,
    VERDICT_COUNT
} Verdict;

typedef enum Figure {
    FIGURE_INSTRUCTIONS,
    FIGURE_REGISTERS,
    FIGURE_SPILLS,
    FIGURE_SCRATCH,
    FIGURE_CYCLES,
    FIGURE_LATENCY,
    FIGURE_COMPILE_TIME,
    FIGURE_COUNT
} Figure;

/* How far a comparison has come. It outlives the worker, so that the next one can go on from there. */
typedef struct Progress {
    uint32_t next_run, lost_runs; /* a run is one round of one trial; it is lost if A does not survive it */
    uint32_t confirmed, excused;
    bool may_lose_run;
} Progress;

typedef struct Outcome {
    Progress progress;
    Verdict verdict;
    char detail[512];
    uint64_t figures[SIDE_COUNT][FIGURE_COUNT];
    bool is_given[SIDE_COUNT][FIGURE_COUNT];
    bool has_loops;
    double time_ratio;
} Outcome;

typedef struct Worker {
    const Options *options;
    Context *context;
    Device *device;
    const Job *job;
    Outcome *outcome;
    bool is_watched;
} Worker;

/* Does one job. It may fail(): invalid input is then an error, and anything else unsupported. */
typedef void Work(Worker *worker);
typedef void Report(const Job *job, const Outcome *outcome);

/* Reports each job, in order, as soon as it is done. Returns all outcomes. Fails if there is no device. */
const Outcome *run_jobs(Context *context, const Options *options, Jobs jobs, Work *work, Report *report);

/* In timeouts. B gets longer than A, so that being slower does not count as hanging. */
typedef enum TimeLimit { TIME_TO_RUN_A = 1, TIME_TO_RUN_B = 4, TIME_TO_COMPILE = 30 } TimeLimit;

/* Sets the outcome that stands, with the cause added, if the driver fails before disarm_watchdog(). */
void arm_watchdog(Worker *worker, TimeLimit limit, Verdict verdict, const char *format, ...)
    PRINTF_LIKE(4, 5);
void disarm_watchdog(Worker *worker);

void conclude(Worker *worker, Verdict verdict, const char *format, ...) PRINTF_LIKE(3, 4);
void add_detail(Outcome *outcome, const char *format, ...) PRINTF_LIKE(2, 3);

/* These print "WORD NAME: detail": the first always, and the second unless the verdict is fine. */
void report_verdict(const Job *job, const Outcome *outcome);
void report_failure(const Job *job, const Outcome *outcome);

ExitStatus count_verdicts(const Outcome *outcomes, uint32_t count, uint32_t counts[VERDICT_COUNT]);

#endif
