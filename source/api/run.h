/* One run: from words through the steps to words. */
#ifndef HONE_API_RUN_H
#define HONE_API_RUN_H

#include "api/optimizer.h"

/* Leaves the result in the optimizer's `output`, and returns the module that was written there. Fails by
 * unwinding. */
Module *run_options(hone_optimizer *optimizer, const Options *options, Words input);

/* Loads and verifies the input as that run would, and reports nothing. */
Module *read_input(hone_optimizer *optimizer, const Options *options, Words input);

/* Makes a copy of the input the output. */
void pass_through(hone_optimizer *optimizer, Words input);

#endif
