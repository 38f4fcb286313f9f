#include "api/pass_flags.h"

#include "reduce/reducers.h"

const Flag PASS_FLAGS[] = {{"--simplify-instructions", .function_pass = reduce_instructions}, {0}};

void add_next_stage_steps(Options *options, const uint32_t *words, size_t count) {
    (void)words;
    (void)count;
    fail(options->arena->context, FAILURE_INVALID, "--next-stage is not supported");
}
