/* An allocator that counts, and refuses on demand. */
#ifndef HONE_TEST_UNIT_LEDGER_H
#define HONE_TEST_UNIT_LEDGER_H

#include <stddef.h>

typedef struct Ledger {
    size_t requests, bytes, peak_bytes;
    size_t refused_request; /* counted from 1; 0 for none */
} Ledger;

/* The user is a Ledger. It also refuses to go past 1 GiB. */
void *ledger_allocate(void *user, size_t size);
void ledger_release(void *user, void *memory);

#endif
