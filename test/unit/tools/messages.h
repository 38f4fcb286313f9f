/* The requests and answers between client.c and server.c. Both sides must have one byte order. */
#ifndef HONE_TEST_UNIT_TOOLS_MESSAGES_H
#define HONE_TEST_UNIT_TOOLS_MESSAGES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Header {
    uint32_t kind; /* the task, or whether it has succeeded */
    uint32_t size;
} Header;

static inline bool send_message(FILE *stream, Header header, const void *data) {
    return fwrite(&header, sizeof header, 1, stream) == 1 &&
           fwrite(data, 1, header.size, stream) == header.size && fflush(stream) == 0;
}

/* The data is from malloc, and a zero byte follows it. Null if the stream has ended. */
static inline void *receive_message(FILE *stream, Header *header) {
    void *data = fread(header, sizeof *header, 1, stream) == 1 ? calloc((size_t)header->size + 1, 1) : NULL;
    if (!data || fread(data, 1, header->size, stream) == header->size) return data;
    free(data);
    return NULL;
}

#endif
