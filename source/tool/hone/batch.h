/* Runs jobs on several threads, and says how they went. */
#ifndef HONE_TOOL_HONE_BATCH_H
#define HONE_TOOL_HONE_BATCH_H

#include "tool/hone/plan.h"

/* Goes on after a job that fails, and returns whether all succeeded. `first` is a worker that has been
 * started already. Unwinds if the report cannot be written. */
bool run_batch(Context *context, Worker *first, Jobs jobs);

#endif
