/* A wrapper is a construct that is only there to be left early: a switch with one case, or a loop that runs
 * once. */
#ifndef HONE_PASS_AVOID_WRAPPERS_H
#define HONE_PASS_AVOID_WRAPPERS_H

#include "ir/ir.h"

/* Needs a current CFG. */
uint32_t count_wrappers(const Function *function);

#endif
