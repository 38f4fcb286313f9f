/* Pairs up the files that the command line names. */
#ifndef HONE_TOOL_CHECK_JOBS_H
#define HONE_TOOL_CHECK_JOBS_H

#include "support/context.h"
#include "tool/check/options.h"

typedef struct Job {
    const char *name;
    const char *paths[SIDE_COUNT]; /* the second is null if only one path was given */
} Job;

typedef VECTOR(Job) Jobs;

/* One job for files. For folders, one for each *.spv at any depth under the first, in order of name. */
Jobs list_jobs(Context *context, const Options *options);

#endif
