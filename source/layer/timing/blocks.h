/* Queries come in blocks. A recording keeps its blocks for as long as it can be submitted or read. */
#ifndef HONE_LAYER_TIMING_BLOCKS_H
#define HONE_LAYER_TIMING_BLOCKS_H

#include "layer/timing/state.h"

enum { BLOCK_QUERIES = 2048 };

/* Of an indirect dispatch or draw. With all words zero, it does nothing. */
typedef struct Arguments {
    uint32_t words[5];
} Arguments;

struct Block {
    Block *next;
    QueueFamily *family;
    VkQueryPool queries;
    uint32_t used;
    VkCommandBuffer reset; /* resets all the queries */

    /* In a race, each pair of queries has arguments too, which the host writes. */
    VkBuffer buffer;
    VkDeviceMemory memory;
    Arguments *arguments;
};

/* These are locked. Null if the device gives no more. */
Block *take_block(Timing *timing, QueueFamily *family);
void give_back_block(Block *block);

/* All must have been given back. */
void destroy_blocks(Timing *timing);

#endif
