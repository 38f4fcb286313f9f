/* Reads one flag into the options. */
#ifndef HONE_API_FLAGS_H
#define HONE_API_FLAGS_H

#include "api/steps.h"

/* Fails by unwinding, and may then have changed the options. */
void apply_flag(Options *options, const char *text);

/* The actions of -O and -Os, and of --freeze-spec-const, for those who look for them among the steps. */
bool run_recipe(Module *module, const Step *step);

#endif
