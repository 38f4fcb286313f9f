/* Which files a batch reads, and where each one's output goes. */
#ifndef HONE_TOOL_HONE_PLAN_H
#define HONE_TOOL_HONE_PLAN_H

#include "tool/hone/job.h"

typedef VECTOR(Job) Jobs;

/* In the order of their outputs' paths. Fails by unwinding if two jobs would get in each other's way. */
Jobs plan_batch(Context *context, const Command *command);

#endif
