/* Reads what the layer has written in one run: see tool/common/race_protocol.h. */
#ifndef HONE_TOOL_CHECK_TUNE_ANSWERS_H
#define HONE_TOOL_CHECK_TUNE_ANSWERS_H

#include "tool/check/tune/subjects.h"

typedef enum RunKind { RUN_SURVEY, RUN_HEAT, RUN_WHOLE } RunKind;

/* The survey settles the device: the one that is busiest. Answers from others are ignored. */
void read_answers(Subjects *subjects, const char *folder, RunKind kind);

void remove_answers(const char *folder);

#endif
