/* Text that grows in an arena, and the escapes that keep names from a module from being read as syntax. */
#ifndef HONE_SUPPORT_TEXT_H
#define HONE_SUPPORT_TEXT_H

#include "support/vector.h"

#include <stdarg.h>

typedef struct Text {
    Arena *arena;
    VECTOR(char) bytes;
} Text;

typedef enum Escape {
    ESCAPE_TERMINAL, /* control characters and bytes that are not UTF-8 become \xNN */
    ESCAPE_JSON,     /* for the inside of a string */
    ESCAPE_GRAPHVIZ  /* for the inside of a quoted label */
} Escape;

static inline Text new_text(Arena *arena) { return (Text){.arena = arena}; }

/* Ends with a zero byte, and is good until the text grows. */
static inline const char *text_string(const Text *text) { return text->bytes.count ? text->bytes.items : ""; }

void append_text(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void append_text_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* `string` may hold any bytes. What is appended is UTF-8, on one line. */
void append_escaped(Text *text, const char *string, Escape escape);

/* A copy in the context's arena that has no byte-order mark, has LF for each CRLF, and ends with a zero byte.
 * Fails by unwinding on UTF-16 and on what is not text. */
char *clean_text(Context *context, const char *file, const char *bytes, size_t size);

#endif
