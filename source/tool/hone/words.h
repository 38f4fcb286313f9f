/* The words of -Oconfig files and response files. */
#ifndef HONE_TOOL_HONE_WORDS_H
#define HONE_TOOL_HONE_WORDS_H

#include "support/context.h"
#include "support/vector.h"

/* One argument, and where it was written. */
typedef struct Word {
    const char *text;
    const char *file; /* null for the command line */
    uint32_t line;
} Word;

typedef VECTOR(Word) Words;

/* White space parts words, except within quotes. A '#' that starts a word starts a comment. A backslash is an
 * ordinary letter, as in Windows' paths. The words are in the context's arena. Fails by unwinding. */
Words split_words(Context *context, const char *file, const char *bytes, size_t size);

#endif
