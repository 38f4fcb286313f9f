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
    Words output;         /* of the last run, in the context's arena unless it has been moved */
    void *moved_output;   /* holds it once the arena has been given back */
    Arena input_memory;   /* holds an input that was the last output */
    size_t largest_input; /* in words, since memory was last given back */

    /* These are about the call in progress, or the last. */
    hone_status blame;        /* what it means if something is found invalid */
    Words fallback;           /* the output if something is found unsupported; there may be none */
    const char *long_message; /* takes the place of the context's */
    bool is_restart;          /* the work has run out of capacity, and is being done again */
    Words input;              /* where begin_run() has left it */
    uint32_t reports_given;   /* so that a restart repeats none */
};

typedef void Work(hone_optimizer *optimizer, const void *argument);

/* Does the work, catches its failure, and passes its message to the callback. Work that runs out of capacity
 * is done again. */
hone_status attempt(hone_optimizer *optimizer, Work *work, const void *argument);

/* The same for work that ends with an output. */
hone_status attempt_run(hone_optimizer *optimizer, Work *work, const void *argument, const uint32_t **out,
                        size_t *out_count);

/* After work that has called begin_run(). Gives back the memory of a very large run, and may move the output.
 */
void end_run(hone_optimizer *optimizer);

/* Refuses something as invalid, with a message of any length that is in the context's arena. */
_Noreturn void fail_at_length(hone_optimizer *optimizer, const char *message);

/* For a null pointer that the caller has passed. The optimizer may be the one. */
hone_status refuse_null(hone_optimizer *optimizer, const char *function_name);

/* Forgets the last run. Returns the input, which it has moved if it was that run's output. */
Words begin_run(hone_optimizer *optimizer, Words input);

#endif
