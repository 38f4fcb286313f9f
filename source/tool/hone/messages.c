#include "tool/hone/messages.h"

#include <stdio.h>

char *format_string(Context *context, const char *format, ...) {
    Text text = new_text(&context->arena);
    va_list arguments;
    va_start(arguments, format);
    append_text_list(&text, format, arguments);
    va_end(arguments);
    return text.bytes.count ? text.bytes.items : arena_allocate_zeroed(&context->arena, 1);
}

bool ends_with(const char *string, const char *ending) {
    size_t length = strlen(string), ending_length = strlen(ending);
    return length >= ending_length && strcmp(string + length - ending_length, ending) == 0;
}

const char *name_of_input(const char *path) { return strcmp(path, "-") == 0 ? "<stdin>" : path; }

/* Later lines are indented, so a name with a line break in it cannot pose as a message of its own. */
void append_message(Text *text, const char *severity, const char *message) {
    append_text(text, "%s: ", severity);
    while (*message) {
        size_t length = strcspn(message, "\n");
        append_escaped(text, format_string(text->arena->context, "%.*s", (int)length, message),
                       ESCAPE_TERMINAL);
        message += length + strspn(message + length, "\n");
        if (*message) append_text(text, "\n  ");
    }
    append_text(text, "\n");
}

bool completes(Context *context, void (*work)(void *user), void *user) {
    if (setjmp(context->unwind)) return false;
    work(user);
    return true;
}

static void print_message(void *user) {
    Context *context = user;
    Text text = new_text(&context->arena);
    append_message(&text, "error", context->message);
    (void)fputs(text_string(&text), stderr);
}

void print_failure(Context *context) {
    if (!completes(context, print_message, context)) (void)fputs("error: out of memory\n", stderr);
}
