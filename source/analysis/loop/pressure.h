/* Register pressure: an estimate of how many 32-bit registers an invocation needs at once. */
#ifndef HONE_ANALYSIS_LOOP_PRESSURE_H
#define HONE_ANALYSIS_LOOP_PRESSURE_H

#include "analysis/loop/loops.h"

/* Addresses and handles take none: a driver computes them where they are used. */
uint32_t registers_for(const Module *module, TypeId type);

typedef struct Pressure {
    uint32_t peak;
    uint32_t carried; /* the part of it that is live all the way round */
} Pressure;

/* Counts the values that the loop computes or reads, and not those that only live across it. */
Pressure estimate_pressure(const Function *function, const Loop *loop);

#endif
