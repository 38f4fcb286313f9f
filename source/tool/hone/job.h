/* One input on its way to one output. */
#ifndef HONE_TOOL_HONE_JOB_H
#define HONE_TOOL_HONE_JOB_H

#include "support/text.h"
#include "tool/hone/command.h"

typedef struct Job {
    const char *input, *output; /* with no output, only the findings are wanted */
    /* The rest is filled in as it is run. */
    bool succeeded;
    size_t bytes_before, bytes_after;
    double seconds;
    char *message; /* its error or warning, from malloc; may be null */
} Job;

/* What one thread keeps from job to job. It must stay where it was started. */
typedef struct Worker {
    const Command *command;
    Context context;
    hone_optimizer *optimizer;
    Job *job;
    Text messages, graph; /* of the last job */
    bool has_lost_messages;
} Worker;

/* Prints an error and answers false if a flag is refused. The worker is to be stopped either way. */
bool start_worker(Worker *worker, const Command *command);
void stop_worker(Worker *worker);

/* Leaves all that is to be printed in the worker's messages. */
void run_job(Worker *worker, Job *job);

#endif
