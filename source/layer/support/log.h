/* The layer's log. Any thread may write to it, and lines never mix. */
#ifndef HONE_LAYER_SUPPORT_LOG_H
#define HONE_LAYER_SUPPORT_LOG_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __MINGW32__
#define PRINTF_LIKE(place) __attribute__((format(gnu_printf, place, (place) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))
#else
#define PRINTF_LIKE(place)
#endif

typedef struct Log {
    FILE *file;
    bool takes_notes;
} Log;

/* `destination` is the setting: a file to append to, "stderr", or null or "0" for problems alone on stderr.
 */
Log open_log(const char *destination);
void close_log(Log *log);

/* Each writes one line. A note is written only if the user has asked for a log. */
PRINTF_LIKE(2) void log_problem(const Log *log, const char *format, ...);
PRINTF_LIKE(2) void log_note(const Log *log, const char *format, ...);

#endif
