/* The flags that come from the pass table: those of single passes, and those that choose among passes. */
#ifndef HONE_API_PASS_FLAGS_H
#define HONE_API_PASS_FLAGS_H

#include "api/steps.h"

enum { LONGEST_FLAG = 63 };

/* Goes through the flags of single passes. It starts as all zeros. */
typedef struct PassFlagCursor {
    Flag flag;
    char name[LONGEST_FLAG + 1]; /* which `flag` points to */
    const char *usage;           /* as the row writes it, with its value; it ends at a space */
    uint32_t usage_length, row;
} PassFlagCursor;

bool next_pass_flag(PassFlagCursor *cursor);

/* --disable and --stop-after */
extern const Flag SELECTION_FLAGS[];

#endif
