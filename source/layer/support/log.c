#include "layer/support/log.h"

#include "tool/common/platform.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { LONGEST_LINE = 2048 };

Log open_log(const char *destination) {
    Log log = {stderr, destination && strcmp(destination, "0") != 0};
    if (!log.takes_notes || strcmp(destination, "stderr") == 0 || strcmp(destination, "1") == 0) return log;
    FILE *file = open_to_append(destination);
    if (file)
        log.file = file;
    else
        log_problem(&log, "%s: %s; the log goes here instead", destination, strerror(errno));
    return log;
}

void close_log(Log *log) {
    if (log->file != stderr) (void)fclose(log->file);
}

/* One write for each line keeps it whole, even where several processes append to the file. */
static void write_line(const Log *log, const char *format, va_list arguments) {
    char line[LONGEST_LINE] = "spirv-hone: ";
    size_t length = strlen(line);
    (void)vsnprintf(line + length, sizeof line - length, format, arguments);
    for (; line[length]; length++)
        if ((unsigned char)line[length] < ' ') line[length] = ' ';
    line[length++] = '\n';
    (void)fwrite(line, 1, length, log->file);
    (void)fflush(log->file);
}

void log_problem(const Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(log, format, arguments);
    va_end(arguments);
}

void log_note(const Log *log, const char *format, ...) {
    if (!log->takes_notes) return;
    va_list arguments;
    va_start(arguments, format);
    write_line(log, format, arguments);
    va_end(arguments);
}
