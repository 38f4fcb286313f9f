/* What the tuner gives its user: the profile, and the closing table. */
#ifndef HONE_TOOL_CHECK_TUNE_RESULTS_H
#define HONE_TOOL_CHECK_TUNE_RESULTS_H

#include "tool/check/tune/subjects.h"

/* It has the subjects' choices. A choice that is not among `allowed` is written as untouched. */
Text spell_profile(const Subjects *subjects, const char *user_flags, StrategySet allowed);

void print_table(const Subjects *subjects);

#endif
