#include "support/text.h"

#include "support/context.h"

#include <stdio.h>

void append_text_list(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0) return;
    RESERVE(text->arena, text->bytes, (uint32_t)length + 1);
    (void)vsnprintf(text->bytes.items + text->bytes.count, (size_t)length + 1, format, arguments);
    text->bytes.count += (uint32_t)length;
}

void append_text(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_text_list(text, format, arguments);
    va_end(arguments);
}

/* The length of the printable UTF-8 character that starts here, or 0. */
static int printable_length(const unsigned char *bytes) {
    static const uint32_t LEAST_CODE[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (bytes[0] < 0x80) return bytes[0] >= 0x20 && bytes[0] != 0x7f;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) return 0;
    int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= LEAST_CODE[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

void append_escaped(Text *text, const char *string, Escape escape) {
    for (const char *next = string; *next;) {
        int length = printable_length((const unsigned char *)next);
        unsigned byte = (unsigned char)*next;
        if (!length && escape == ESCAPE_JSON)
            append_text(text, "\\u%04x", byte < 0x80 ? byte : 0xfffdu);
        else if (!length)
            append_text(text, "%s\\x%02x", escape == ESCAPE_GRAPHVIZ ? "\\" : "", byte);
        else if (escape != ESCAPE_TERMINAL && (byte == '"' || byte == '\\'))
            append_text(text, "\\%c", *next);
        else if (escape == ESCAPE_GRAPHVIZ && byte == '&')
            append_text(text, "&amp;");
        else
            append_text(text, "%.*s", length, next);
        next += length ? length : 1;
    }
}

static bool starts_with_mark(const char *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

char *clean_text(Context *context, const char *file, const char *bytes, size_t size) {
    if (starts_with_mark(bytes, size, "\xff\xfe") || starts_with_mark(bytes, size, "\xfe\xff"))
        fail(context, FAILURE_INVALID, "%s: the text is UTF-16; save it as UTF-8", file);
    if (size && memchr(bytes, 0, size))
        fail(context, FAILURE_INVALID, "%s: it holds a zero byte, so it is not UTF-8 text", file);
    char *text = arena_allocate(&context->arena, size + 1), *end = text;
    for (size_t i = starts_with_mark(bytes, size, "\xef\xbb\xbf") ? 3 : 0; i < size; i++) {
        if (bytes[i] != '\r')
            *end++ = bytes[i];
        else if (i + 1 == size || bytes[i + 1] != '\n')
            *end++ = '\n';
    }
    *end = '\0';
    return text;
}
