#include "unit/ledger.h"

#include <stdlib.h>

enum { MAX_BYTES = 1 << 30 };

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

void *ledger_allocate(void *user, size_t size) {
    Ledger *ledger = user;
    if (++ledger->requests == ledger->refused_request || size > MAX_BYTES - ledger->bytes) return NULL;
    Header *header = malloc(sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    ledger->bytes += size;
    if (ledger->bytes > ledger->peak_bytes) ledger->peak_bytes = ledger->bytes;
    return header + 1;
}

void ledger_release(void *user, void *memory) {
    Header *header = (Header *)memory - 1;
    ((Ledger *)user)->bytes -= header->size;
    free(header);
}
