/* Applying a strategy to a shader. */
#ifndef HONE_LAYER_SHADER_OPTIMIZE_H
#define HONE_LAYER_SHADER_OPTIMIZE_H

#include "layer/shader/variants.h"

typedef enum Method {
    METHOD_OPEN,
    METHOD_FROZEN,
    METHOD_FROZEN_WAS_TOO_LARGE, /* so it is open */
    METHOD_PROFILE
} Method;

/* Its code and its text live in its optimizers. */
typedef struct Outcome {
    Code code;
    Method method;
    const char *failure; /* null on success */
    hone_optimizer *specializer, *optimizer;
} Outcome;

Outcome optimize_stage(const Instance *instance, const Stage *stage, Strategy strategy);
void free_outcome(Outcome *outcome);

#endif
