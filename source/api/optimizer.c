#include "spirv-hone/hone.h"

#include "binary/binary.h"
#include "ir/verify.h"
#include "pass/pipeline.h"

#include <stdio.h>
#include <stdlib.h>

struct hone_optimizer {
    Context context;
    Settings settings;
    bool optimizes;
    uint32_t *output;
};

hone_optimizer *hone_create(void) {
    hone_optimizer *optimizer = calloc(1, sizeof *optimizer);
    if (optimizer) context_init(&optimizer->context, default_allocator());
    return optimizer;
}

hone_status hone_set_flag(hone_optimizer *optimizer, const char *flag) {
    if (strcmp(flag, "-O") == 0 || strcmp(flag, "-Os") == 0) {
        optimizer->optimizes = true;
        optimizer->settings.goal = flag[2] ? GOAL_SIZE : GOAL_SPEED;
    } else if (strcmp(flag, "--validate-after-all") == 0) {
        optimizer->settings.verify_after_each_pass = true;
    } else if (strcmp(flag, "--strict-float") == 0) {
        optimizer->settings.float_mode = FLOAT_STRICT;
    } else if (strcmp(flag, "--fast-math") == 0) {
        optimizer->settings.float_mode = FLOAT_FAST;
    } else {
        (void)snprintf(optimizer->context.message, MESSAGE_CAPACITY, "unknown flag '%s'", flag);
        return HONE_INVALID_ARGUMENT;
    }
    return HONE_OK;
}

static void keep_output(hone_optimizer *optimizer, const uint32_t *words, size_t count) {
    uint32_t *copy =
        memcpy(context_allocate(&optimizer->context, count * sizeof *words), words, count * sizeof *words);
    context_release(&optimizer->context, optimizer->output);
    optimizer->output = copy;
}

hone_status hone_run(hone_optimizer *optimizer, const uint32_t *words, size_t count, const uint32_t **out,
                     size_t *out_count) {
    Context *context = &optimizer->context;
    context_reset(context);
    if (setjmp(context->unwind))
        return context->failure == FAILURE_MEMORY ? HONE_OUT_OF_MEMORY : HONE_INVALID_MODULE;
    Module *module = load_module(context, optimizer->settings, words, count);
    verify_module(module);
    if (optimizer->optimizes) optimize_module(module);
    WordVector written = write_module(module);
    keep_output(optimizer, written.items, written.count);
    *out = optimizer->output;
    *out_count = written.count;
    return HONE_OK;
}

const char *hone_message(const hone_optimizer *optimizer) { return optimizer->context.message; }

void hone_destroy(hone_optimizer *optimizer) {
    if (!optimizer) return;
    context_release(&optimizer->context, optimizer->output);
    context_destroy(&optimizer->context);
    free(optimizer);
}
