/* Inlining, for the recipes that choose how far it goes. */
#ifndef HONE_PASS_CALLS_INLINE_H
#define HONE_PASS_CALLS_INLINE_H

#include "pass/pass.h"

typedef struct InlinePolicy {
    bool is_exhaustive; /* growth has a bound that only a runaway meets */
    bool only_where_smaller;
    bool is_repeated;       /* growth has had its share of the module, and gets only the base again */
    bool only_with_handles; /* the functions that take or return an image, a sampler or the like */
    /* Optional. Runs on a function before it is copied; and functions that nothing reaches go at once. */
    FunctionPass *simplify;
} InlinePolicy;

bool inline_calls(Module *module, InlinePolicy policy);

/* Is there at most one return, outside all constructs? */
bool has_single_return(const Function *function);

#endif
