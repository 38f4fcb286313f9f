/* What platform_posix.c and platform_windows.c each provide to platform.c, and to nothing else. They also
 * implement the functions of platform.h that have no portable part. */
#ifndef HONE_TOOL_COMMON_SYSTEM_H
#define HONE_TOOL_COMMON_SYSTEM_H

#include "tool/common/platform.h"

/* How a path is to be written. */
typedef enum Target {
    TARGET_NEW,
    TARGET_FILE,
    TARGET_LINK,   /* a symbolic link to a file: the file is replaced, and the link stays */
    TARGET_DIRECT, /* a device, a pipe and the like: it is opened and written */
    TARGET_REFUSED
} Target;

Target classify_target(const char *path);

/* The mode is "rb" or "wb". */
FILE *open_file(const char *path, const char *mode);

/* Fails if the path exists. The new file takes the permissions of `old_path`, unless that is null. */
FILE *create_in_place_of(const char *path, const char *old_path);

bool replace_file(const char *from, const char *to);
void delete_file(const char *path);
bool make_folder(const char *path);
unsigned long process_number(void);

/* An interrupt between these two ends the program only after the second. Threads may overlap. */
void defer_interrupts(void);
void allow_interrupts(void);

/* The standard streams of another program, by their numbers. */
enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERROR, STREAM_COUNT };

bool run_with_streams(const char *const *arguments, FILE *const *streams, bool *succeeded);

/* The work of a thread, as the one argument that its start function gets. */
typedef struct Task {
    void (*work)(void *user);
    void *user;
} Task;

#endif
