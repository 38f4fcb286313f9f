/* What the program says, and the strings that it builds. */
#ifndef HONE_TOOL_HONE_MESSAGES_H
#define HONE_TOOL_HONE_MESSAGES_H

#include "support/context.h"
#include "support/text.h"

/* A string in the context's arena. */
char *format_string(Context *context, const char *format, ...) PRINTF_LIKE(2, 3);

bool ends_with(const char *string, const char *ending);

/* The name of a path in messages, where "-" is one of the standard streams. */
const char *name_of_input(const char *path);

/* Appends "severity: message" as whole lines that are safe for a terminal. */
void append_message(Text *text, const char *severity, const char *message);

/* Does the work, and says whether it came to its end. If not, the context has the message. */
bool completes(Context *context, void (*work)(void *user), void *user);

/* Prints the context's message as an error, and so ends its run. */
void print_failure(Context *context);

#endif
