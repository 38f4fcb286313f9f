/* What the arguments ask for. The library's flags are kept as they came, to be given to each optimizer. */
#ifndef HONE_TOOL_HONE_COMMAND_H
#define HONE_TOOL_HONE_COMMAND_H

#include "spirv-hone/hone.h"

#include "tool/common/platform.h"
#include "tool/hone/spirv_tools.h"
#include "tool/hone/words.h"

/* A flag of the library, or the module of --next-stage. */
typedef struct Setting {
    Word word; /* the flag, or the module's path */
    Binary next_stage;
} Setting;

typedef struct Command {
    VECTOR(Setting) settings;
    VECTOR(const char *) inputs;
    const char *output, *output_folder, *report, *graph; /* each may be null */
    const char *profile;
    Bytes profile_text;
    uint32_t thread_count; /* 0 stands for one a core */
    Rules input_rules, output_rules;
    bool validates, writes_text, has_findings; /* findings, such as remarks, are worth a run without output */
    bool wants_help, wants_version, wants_passes;
} Command;

/* These fail by unwinding. The command is in the context's arena. */
Command parse_command(Context *context, int count, char **arguments);
void configure(Context *context, hone_optimizer *optimizer, const Command *command);

/* Does it only ask about the program? */
static inline bool is_question(const Command *command) {
    return command->wants_help || command->wants_version || command->wants_passes;
}

#endif
