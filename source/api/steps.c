#include "api/steps.h"

#include <stdio.h>

void add_step(Options *options, Step step) { PUSH(options->arena, options->steps, step); }

const void *keep_bytes(Options *options, const void *bytes, size_t size) {
    return memcpy(arena_allocate(options->arena, size), bytes, size);
}

const char *keep_string(Options *options, const char *start, size_t length) {
    return memcpy(arena_allocate_zeroed(options->arena, length + 1), start, length);
}

void refuse_value(Options *options, const Flag *flag, const char *value, const char *expected) {
    fail(options->arena->context, FAILURE_INVALID, "%s takes %s, not '%.100s'", flag->name, expected,
         value ? value : "");
}

uint32_t number_value(Options *options, const Flag *flag, const char *value, uint32_t least) {
    uint32_t number = 0;
    if (value && read_number(value, &number) && number >= least) return number;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "a whole number from %u to %u", least, UINT32_MAX);
    refuse_value(options, flag, value, expected);
}

/* The function is null for a step that takes the whole module. */
static void run_step_on(Module *module, Function *function, const Step *step) {
    Goal goal = module->settings.goal;
    Frame frame = open_frame(module, function, step->name);
    bool changed = step->module_pass     ? step->module_pass(module)
                   : step->module_action ? step->module_action(module, step)
                   : step->function_pass ? step->function_pass(function)
                                         : step->function_action(function, step);
    close_frame(&frame, changed);
    module->settings.goal = goal;
}

static void run_row(Module *module, const Step *step) {
    PassId id = (PassId)(step->pass - PASSES);
    if (step->pass->on_module || step->pass->on_module_with)
        run_pass(module, NULL, id, step->data);
    else
        FOR_EACH_FUNCTION (function, module) run_pass(module, function, id, step->data);
}

void run_step(Module *module, const Step *step) {
    if (step->pass)
        run_row(module, step);
    else if (step->module_pass || step->module_action)
        run_step_on(module, NULL, step);
    else
        FOR_EACH_FUNCTION (function, module) run_step_on(module, function, step);
}
