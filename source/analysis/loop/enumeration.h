/* Loops that go through every index of an array. */
#ifndef HONE_ANALYSIS_LOOP_ENUMERATION_H
#define HONE_ANALYSIS_LOOP_ENUMERATION_H

#include "analysis/loop/trip_count.h"

/* By the time that the loop is left, has this block of it run once with each index from 0 to `length` - 1,
 * upwards or downwards? Moves the focus to the loop. */
bool enumerates(Evolution *evolution, Loop *loop, BlockId block, InstId index, uint32_t length);

#endif
