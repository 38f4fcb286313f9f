/* The commands of spirv-hone-check. Each prints its report, and fails if it cannot start. */
#ifndef HONE_TOOL_CHECK_COMMANDS_H
#define HONE_TOOL_CHECK_COMMANDS_H

#include "tool/check/jobs.h"

ExitStatus compare_command(Context *context, const Options *options, Jobs jobs);
ExitStatus run_command(Context *context, const Options *options, Jobs jobs);
ExitStatus stats_command(Context *context, const Options *options, Jobs jobs);
ExitStatus time_command(Context *context, const Options *options, Jobs jobs);
ExitStatus tune_command(Context *context, const Options *options, Jobs jobs); /* which has no jobs */

#endif
