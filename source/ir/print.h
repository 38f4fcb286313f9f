/* The IR as text, for people to read. Strings from the module are escaped, so the text is plain ASCII. */
#ifndef HONE_IR_PRINT_H
#define HONE_IR_PRINT_H

#include "ir/module.h"

typedef struct Printer {
    /* Takes the text in pieces, which do not end with a null. */
    void (*write)(void *user, const char *text, size_t length);
    void *user;
    /* Shows the ids of the input. Otherwise it shows the IR's indexes, which copies do not share. */
    bool shows_source_ids;
} Printer;

/* A printer's target that keeps what fits, and always ends with a null. */
typedef struct TextBuffer {
    char *text;
    size_t length, capacity;
} TextBuffer;

Printer printer_into(TextBuffer *buffer);

/* For short pieces: the text is cut at 255 bytes. */
void print_format(const Printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);

/* These print part of a line. */
void print_id(const Printer *printer, const Module *module, InstId id);
void print_label(const Printer *printer, const Module *module, BlockId block);
void print_type(const Printer *printer, const Module *module, TypeId type);
void print_inst(const Printer *printer, const Module *module, InstId id);

/* These print whole lines. They change nothing, and need no current CFG. */
void print_function(const Printer *printer, const Function *function);
void print_module(const Printer *printer, const Module *module);

#endif
