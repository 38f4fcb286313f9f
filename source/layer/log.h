/* The layer's log. Any thread may write to it, and lines never mix. */
#ifndef HONE_LAYER_LOG_H
#define HONE_LAYER_LOG_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __MINGW32__
#define LOG_FORMAT __attribute__((format(gnu_printf, 2, 3)))
#elif defined(__GNUC__)
#define LOG_FORMAT __attribute__((format(printf, 2, 3)))
#else
#define LOG_FORMAT
#endif

typedef struct Log {
    FILE *file;
    bool takes_notes;
} Log;

/* `destination` is the setting: a file to append to, "stderr", or null for problems alone on stderr. */
Log open_log(const char *destination);
void close_log(Log *log);

/* Each writes one line. A note is written only if the user has asked for a log. */
LOG_FORMAT void log_problem(const Log *log, const char *format, ...);
LOG_FORMAT void log_note(const Log *log, const char *format, ...);

#endif
