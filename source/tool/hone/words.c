#include "tool/hone/words.h"

#include "support/text.h"

static bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/* An apostrophe inside a word is a letter, so that it can stand in a file's name. */
static bool opens_quote(const char *start, const char *letter) {
    return *letter == '"' || (*letter == '\'' && (letter == start || letter[-1] == '='));
}

/* Copies a word without its quotes. Returns where it ends in the text. */
static const char *copy_word(Context *context, const Word *word, const char *start, char **copy) {
    const char *next = start;
    for (char quote = 0; quote || (*next && !is_space(*next)); next++) {
        if (!*next || *next == '\n')
            fail(context, FAILURE_INVALID, "%s:%u: a quote is not closed", word->file, word->line);
        if (quote && *next == quote)
            quote = 0;
        else if (!quote && opens_quote(start, next))
            quote = *next;
        else
            *(*copy)++ = *next;
    }
    *(*copy)++ = '\0';
    return next;
}

Words split_words(Context *context, const char *file, const char *bytes, size_t size) {
    const char *next = clean_text(context, file, bytes, size);
    char *copy = arena_allocate(&context->arena, size + 1);
    Words words = {0};
    for (uint32_t line = 1; *next;) {
        if (is_space(*next)) {
            line += *next++ == '\n';
        } else if (*next == '#') {
            next += strcspn(next, "\n");
        } else {
            Word word = {copy, file, line};
            next = copy_word(context, &word, next, &copy);
            PUSH(&context->arena, words, word);
        }
    }
    return words;
}
