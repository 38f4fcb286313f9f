/* Loops that go through every index of an array. */
#ifndef HONE_ANALYSIS_LOOP_ENUMERATION_H
#define HONE_ANALYSIS_LOOP_ENUMERATION_H

#include "analysis/loop/trip_count.h"

/* By the time that the loop is left, has this block of it run once with each index from 0 to `length` - 1,
 * upwards or downwards? Moves the focus to the loop. */
bool enumerates(Evolution *evolution, Loop *loop, BlockId block, InstId index, uint32_t length);

/* Is it computed from something that is read at run time, so that no unrolling could make it a constant? A
 * quick look, which answers no where it cannot tell. */
bool is_run_time_value(const Module *module, InstId value);

#endif
