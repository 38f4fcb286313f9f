/* A repair of a front end's fault, which has to come before the verifier. */
#ifndef HONE_PASS_HLSL_SHORT_CALLS_H
#define HONE_PASS_HLSL_SHORT_CALLS_H

#include "ir/ir.h"

bool complete_short_calls(Module *module);

#endif
