/* What the command line of spirv-hone-check asks for. */
#ifndef HONE_TOOL_CHECK_OPTIONS_H
#define HONE_TOOL_CHECK_OPTIONS_H

#include "support/vector.h"

/* NUMBER=TEXT or NAME=TEXT. The text is read once the type of what it sets is known. */
typedef struct Assignment {
    uint32_t number;
    const char *name; /* null if the number is given */
    const char *text;
} Assignment;

typedef VECTOR(Assignment) Assignments;

typedef enum Side { SIDE_A, SIDE_B, SIDE_COUNT } Side;

typedef enum Command { COMMAND_COMPARE, COMMAND_RUN, COMMAND_STATS, COMMAND_TIME, COMMAND_TUNE } Command;

typedef struct Options {
    Command command;
    const char *paths[SIDE_COUNT];
    const char *device, *gpu;
    const char *output;
    char *const *program; /* with its arguments, and a null after them */
    Assignments specializations[SIDE_COUNT], assumptions, inputs, push_constants;
    uint32_t seed, rounds, workers, timeout;
    uint32_t groups, max_iterations; /* 0 unless given */
    bool has_seed, is_exact, keeps_default_specializations, prints_lines, prints_machine_code;
} Options;

typedef enum ExitStatus { EXIT_FINE, EXIT_DIFFERS, EXIT_ERROR, EXIT_NOTHING_DONE } ExitStatus;

#endif
