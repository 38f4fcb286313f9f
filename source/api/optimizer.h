/* The optimizer behind the public handle, and the frame that every call into it runs in. */
#ifndef HONE_API_OPTIMIZER_H
#define HONE_API_OPTIMIZER_H

#include "spirv-hone/hone.h"

#include "api/steps.h"

typedef struct Words {
    const uint32_t *items;
    size_t count;
} Words;

struct hone_optimizer {
    Context context;
    Arena option_memory;
    Options options;
    hone_message_callback *callback;
    void *callback_user;
    Words output;       /* of the last run, in the context's arena */
    Arena input_memory; /* holds an input that was the last output */
    hone_status blame;  /* what it means if the work in progress finds something invalid */
};

typedef void Work(hone_optimizer *optimizer, const void *argument);

/* Does the work, catches its failure, and passes its message to the callback. */
hone_status attempt(hone_optimizer *optimizer, Work *work, const void *argument);

/* For a null pointer that the caller has passed. The optimizer may be the one. */
hone_status refuse_null(hone_optimizer *optimizer, const char *function_name);

/* Forgets the last run. Returns the input, which it has moved if it was that run's output. */
Words begin_run(hone_optimizer *optimizer, Words input);

#endif
