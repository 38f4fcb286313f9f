/* Reading and writing, with messages that name the file and the cause. These fail by unwinding, and what they
 * read is in the context's arena. */
#ifndef HONE_TOOL_HONE_FILES_H
#define HONE_TOOL_HONE_FILES_H

#include "tool/common/platform.h"
#include "tool/hone/spirv_tools.h"

Bytes read_whole_file(Context *context, const char *path);

/* Takes a binary or assembly text, and says what anything else seems to be. */
Binary read_module(Context *context, const char *path, Rules rules);

/* Is there a module at this path, which writing to it would lose? */
bool would_replace_module(const char *path);

void write_whole_file(Context *context, const char *path, const void *data, size_t size);

/* "<path>: cannot <action>: <what errno says>" */
_Noreturn void refuse_path(Context *context, const char *path, const char *action);

/* Frees the original. */
Bytes move_to_arena(Context *context, Bytes bytes);

#endif
