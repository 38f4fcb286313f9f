/* spirv-opt's flags for single passes, and what each runs here. */
#ifndef HONE_API_PASS_FLAGS_H
#define HONE_API_PASS_FLAGS_H

#include "api/steps.h"

extern const Flag PASS_FLAGS[];

/* Adds the steps that trim a stage's outputs to what the next stage reads. Copies the words. */
void add_next_stage_steps(Options *options, const uint32_t *words, size_t count);

#endif
