/* The life of an optimizer, and the boundary at which a failure becomes a status. */
#include "api/optimizer.h"

#include "api/flags.h"
#include "api/profile/tuning.h"
#include "api/run.h"

const char *hone_version(void) { return HONE_VERSION; }

static hone_optimizer *create(Allocator allocator) {
    hone_optimizer *optimizer = allocator.allocate(allocator.user, sizeof *optimizer);
    if (!optimizer) return NULL;
    *optimizer = (hone_optimizer){.option_memory.context = &optimizer->context,
                                  .input_memory.context = &optimizer->context,
                                  .options.arena = &optimizer->option_memory};
    context_init(&optimizer->context, allocator);
    return optimizer;
}

hone_optimizer *hone_create(void) { return create(default_allocator()); }

hone_optimizer *hone_create_with_allocator(const hone_allocator *allocator) {
    if (!allocator || !allocator->allocate || !allocator->release) return NULL;
    return create((Allocator){allocator->allocate, allocator->release, allocator->user});
}

void hone_destroy(hone_optimizer *optimizer) {
    if (!optimizer) return;
    arena_destroy(&optimizer->option_memory);
    arena_destroy(&optimizer->input_memory);
    context_release(&optimizer->context, optimizer->moved_output);
    context_destroy(&optimizer->context);
    context_release(&optimizer->context, optimizer);
}

const char *hone_message(const hone_optimizer *optimizer) {
    if (!optimizer) return "there is no optimizer";
    return optimizer->long_message ? optimizer->long_message : optimizer->context.message;
}

void hone_set_message_callback(hone_optimizer *optimizer, hone_message_callback *callback, void *user) {
    if (!optimizer) return;
    optimizer->callback = callback;
    optimizer->callback_user = user;
}

static hone_status status_of(const hone_optimizer *optimizer) {
    switch (optimizer->context.failure) {
    case FAILURE_NONE: return HONE_OK;
    case FAILURE_INVALID: return optimizer->blame;
    case FAILURE_MISFIT: return HONE_INVALID_ARGUMENT;
    case FAILURE_UNSUPPORTED: return HONE_UNSUPPORTED_MODULE;
    case FAILURE_LIMIT: return HONE_LIMIT_EXCEEDED;
    case FAILURE_MEMORY: return HONE_OUT_OF_MEMORY;
    default: return HONE_INTERNAL_ERROR;
    }
}

static void catch_failure(hone_optimizer *optimizer, Work *work, const void *argument) {
    optimizer->context.failure = FAILURE_NONE;
    if (!setjmp(optimizer->context.unwind)) work(optimizer, argument);
}

static void fall_back(hone_optimizer *optimizer, const void *argument) {
    (void)argument;
    Context *context = &optimizer->context;
    const char *cause =
        memcpy(arena_allocate(&context->arena, MESSAGE_CAPACITY), context->message, MESSAGE_CAPACITY);
    pass_through(optimizer, optimizer->fallback);
    warn(context, "%s, so the module is left unchanged", cause);
}

hone_status attempt(hone_optimizer *optimizer, Work *work, const void *argument) {
    optimizer->is_restart = false;
    optimizer->reports_given = 0;
    do {
        optimizer->context.message[0] = '\0';
        optimizer->long_message = NULL;
        optimizer->blame = HONE_INVALID_ARGUMENT;
        optimizer->fallback = (Words){0};
        catch_failure(optimizer, work, argument);
        optimizer->is_restart = true;
    } while (optimizer->context.failure == FAILURE_RESTART);
    if (optimizer->context.failure == FAILURE_UNSUPPORTED && optimizer->fallback.items)
        catch_failure(optimizer, fall_back, NULL);

    hone_status status = status_of(optimizer);
    const char *message = hone_message(optimizer);
    if (*message && optimizer->callback)
        optimizer->callback(optimizer->callback_user, status ? HONE_MESSAGE_ERROR : HONE_MESSAGE_WARNING,
                            message);
    return status;
}

hone_status attempt_run(hone_optimizer *optimizer, Work *work, const void *argument, const uint32_t **out,
                        size_t *out_count) {
    hone_status status = attempt(optimizer, work, argument);
    end_run(optimizer);
    *out = status ? NULL : optimizer->output.items;
    *out_count = status ? 0 : optimizer->output.count;
    return status;
}

void fail_at_length(hone_optimizer *optimizer, const char *message) {
    optimizer->long_message = message;
    fail(&optimizer->context, FAILURE_INVALID, "%s", message);
}

static void fail_for_null(hone_optimizer *optimizer, const void *function_name) {
    fail(&optimizer->context, FAILURE_INVALID, "%s was given a null pointer", (const char *)function_name);
}

hone_status refuse_null(hone_optimizer *optimizer, const char *function_name) {
    return optimizer ? attempt(optimizer, fail_for_null, function_name) : HONE_INVALID_ARGUMENT;
}

/* It works on a copy of the options, so that a failure changes nothing. */
static void set_flag(hone_optimizer *optimizer, const void *flag) {
    Options options = optimizer->options;
    apply_flag(&options, flag);
    optimizer->options = options;
}

hone_status hone_set_flag(hone_optimizer *optimizer, const char *flag) {
    if (!optimizer || !flag) return refuse_null(optimizer, __func__);
    return attempt(optimizer, set_flag, flag);
}

static bool lies_within(const uint32_t *word, Words words) {
    return (uintptr_t)word - (uintptr_t)words.items < words.count * sizeof *word;
}

/* Capacity that one run has asked for stays for the next, unless it is enough to weigh on the limits. */
static void forget_large_capacity(Capacity *capacity) {
    enum { MOST_KEPT_INSTS = 1 << 18, MOST_KEPT_BLOCKS = 1 << 16 };
    if (capacity->insts > MOST_KEPT_INSTS || capacity->blocks > MOST_KEPT_BLOCKS) *capacity = (Capacity){0};
}

/* An optimizer keeps its memory, so that a warm run allocates nothing. Past the first of these it does so
 * only for modules of a like size, and past the second not at all. */
enum { MOST_BYTES_FOR_ANY_MODULE = 8 << 20, MOST_IDLE_BYTES = 64 << 20, LIKE_SIZE_RATIO = 8 };

static void give_back_memory(hone_optimizer *optimizer) {
    context_destroy(&optimizer->context);
    optimizer->largest_input = 0;
}

static void fit_memory_to(hone_optimizer *optimizer, Words input) {
    if (optimizer->context.held_bytes > MOST_BYTES_FOR_ANY_MODULE &&
        input.count < optimizer->largest_input / LIKE_SIZE_RATIO)
        give_back_memory(optimizer);
    if (input.count > optimizer->largest_input) optimizer->largest_input = input.count;
    context_release(&optimizer->context, optimizer->moved_output);
    optimizer->moved_output = NULL;
}

/* The run is over and cannot fail any more, so without space for the output all stays as it is. */
void end_run(hone_optimizer *optimizer) {
    const Allocator *allocator = &optimizer->context.allocator;
    if (optimizer->context.held_bytes <= MOST_IDLE_BYTES || optimizer->long_message) return;
    size_t size = optimizer->output.count * sizeof(uint32_t);
    if (size && !optimizer->moved_output) {
        optimizer->moved_output = allocator->allocate(allocator->user, size);
        if (!optimizer->moved_output) return;
        optimizer->output.items = memcpy(optimizer->moved_output, optimizer->output.items, size);
    }
    arena_destroy(&optimizer->input_memory);
    give_back_memory(optimizer);
}

static Words keep_input(hone_optimizer *optimizer, Words input) {
    if (!lies_within(input.items, optimizer->output)) {
        if (optimizer->context.held_bytes > MOST_BYTES_FOR_ANY_MODULE)
            arena_destroy(&optimizer->input_memory);
        return input;
    }
    arena_rewind(&optimizer->input_memory, (ArenaMark){0});
    uint32_t *copy = NEW_ARRAY(&optimizer->input_memory, uint32_t, input.count);
    return (Words){memcpy(copy, input.items, input.count * sizeof *copy), input.count};
}

Words begin_run(hone_optimizer *optimizer, Words input) {
    Context *context = &optimizer->context;
    if (optimizer->is_restart) {
        context_destroy(context); /* its chunks are of the wrong sizes now */
    } else {
        optimizer->input = keep_input(optimizer, input);
        forget_large_capacity(&context->least_capacity);
        fit_memory_to(optimizer, input);
    }
    optimizer->output = (Words){0};
    optimizer->blame = HONE_INVALID_MODULE;
    context_reset(context);
    return optimizer->input;
}

static void run(hone_optimizer *optimizer, const void *input) {
    Words words = begin_run(optimizer, *(const Words *)input);
    Options options = optimizer->options;
    if (options.has_profile) options = follow_profile(optimizer, &optimizer->options, words);
    run_options(optimizer, &options, words);
}

hone_status hone_run(hone_optimizer *optimizer, const uint32_t *words, size_t count, const uint32_t **out,
                     size_t *out_count) {
    if (out) *out = NULL;
    if (out_count) *out_count = 0;
    if (!optimizer || (!words && count) || !out || !out_count) return refuse_null(optimizer, __func__);
    return attempt_run(optimizer, run, &(Words){words, count}, out, out_count);
}
