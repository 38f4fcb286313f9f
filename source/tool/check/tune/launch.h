/* Runs the user's command under the layer. */
#ifndef HONE_TOOL_CHECK_TUNE_LAUNCH_H
#define HONE_TOOL_CHECK_TUNE_LAUNCH_H

#include "support/context.h"
#include "support/text.h"

/* Makes a temporary folder, which goes when the program ends, and sets the environment that commands get.
 * There is one such folder, so call it once. */
const char *prepare_launches(Context *context);

/* A file in that folder. */
const char *temporary_path(Context *context, const char *name);

typedef struct Ending {
    double seconds;
    char failure[64]; /* such as "exited with status 3"; empty if it succeeded */
} Ending;

/* A limit of 0 is none. Whatever is left of the command's process group is killed when it ends. Fails if the
 * command cannot be started, or if this program is interrupted, and then first ends the line of progress. */
Ending launch(Context *context, char *const *command, double limit);

/* Prints the last lines of what the last command printed that start with `prefix`. */
void echo_output(Context *context, const char *prefix);

#endif
