#include "api/steps.h"

#include <stdio.h>

void add_step(Options *options, Step step) { PUSH(options->arena, options->steps, step); }

const void *keep_bytes(Options *options, const void *bytes, size_t size) {
    return memcpy(arena_allocate(options->arena, size), bytes, size);
}

void refuse_value(Options *options, const Flag *flag, const char *value, const char *expected) {
    fail(options->arena->context, FAILURE_INVALID, "%s takes %s, not '%.100s'", flag->name, expected,
         value ? value : "");
}

bool scan_number(const char **text, uint32_t *number) {
    const char *end = *text;
    uint64_t sum = 0;
    while (*end >= '0' && *end <= '9' && sum <= UINT32_MAX) sum = 10 * sum + (uint64_t)(*end++ - '0');
    if (end == *text || sum > UINT32_MAX) return false;
    *text = end;
    *number = (uint32_t)sum;
    return true;
}

uint32_t number_value(Options *options, const Flag *flag, const char *value, uint32_t least) {
    const char *rest = value;
    uint32_t number = 0;
    if (rest && scan_number(&rest, &number) && !*rest && number >= least) return number;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "a whole number from %u to %u", least, UINT32_MAX);
    refuse_value(options, flag, value, expected);
}

static bool leave_as_it_is(Module *module) {
    (void)module;
    return false;
}

static void run_action(Module *module, const Step *step) {
    Scope scope = begin_scope(module->context);
    Goal goal = module->settings.goal;
    if (step->module_action) {
        step->module_action(module, step);
    } else {
        FOR_EACH_FUNCTION (function, module) {
            step->function_action(function, step);
            end_scope(module->context, scope);
        }
    }
    module->settings.goal = goal;
    end_scope(module->context, scope);
    run_module_pass(module, leave_as_it_is, step->name);
}

void run_step(Module *module, const Step *step) {
    if (step->module_pass) {
        run_module_pass(module, step->module_pass, step->name);
    } else if (step->function_pass) {
        FOR_EACH_FUNCTION (function, module) run_function_pass(function, step->function_pass, step->name);
    } else {
        run_action(module, step);
    }
}
