/* The IR as text, for people to read. Strings from the module are escaped. */
#ifndef HONE_IR_CORE_PRINT_H
#define HONE_IR_CORE_PRINT_H

#include "ir/core/module.h"
#include "support/text.h"

typedef struct Printer {
    Text *text;
    const Module *module;
    /* Shows the ids of the input. Otherwise it shows the IR's indexes, which copies do not share. */
    bool shows_source_ids;
} Printer;

/* These append part of a line. */
void print_id(const Printer *printer, InstId id);
void print_label(const Printer *printer, BlockId block);
void print_type(const Printer *printer, TypeId id);
void print_inst(const Printer *printer, InstId id);

/* These append whole lines. They change nothing, and need no current CFG. */
void print_function(Text *text, const Function *function);
void print_module(Text *text, const Module *module);

#endif
