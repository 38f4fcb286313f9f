/* Command buffers, and the measurements that are recorded in them. */
#ifndef HONE_LAYER_TIMING_RECORDING_H
#define HONE_LAYER_TIMING_RECORDING_H

#include "layer/timing/blocks.h"
#include "layer/timing/entrants.h"

/* One command of the program's. A slot is a command between two timestamps, each of `views` queries.
 *
 * A command buffer that may be submitted again has a slot for each entrant, with an indirect command. Before
 * each submission the host gives the arguments to the one whose turn it is, and zeros to the others. */
typedef struct Measurement {
    TimedPipeline *pipeline; /* it may be gone once the work is complete */
    Account *account;
    uint64_t work;
    Block *block;
    uint32_t first_query, views;
    uint32_t slot_count;
    uint32_t rotation; /* the slot of the first entrant */
    Arguments arguments;
    bool has_fixed_turn; /* one entrant was chosen when it was recorded */

    /* Of the latest submission. */
    Turn turn;
    Label label;
    bool is_first_use;
} Measurement;

static inline uint32_t query_of(const Measurement *measurement, uint32_t slot) {
    return measurement->first_query + 2 * measurement->views * slot;
}

static inline uint32_t slot_of(const Measurement *measurement, uint32_t entrant) {
    return (entrant + measurement->rotation) % measurement->slot_count;
}

/* What a command buffer holds from one vkBeginCommandBuffer to the next. Submissions hold it until it is
 * read. The Timing's lock guards it from when it is ended. */
typedef struct Recording {
    uint32_t holders;
    VkCommandBufferUsageFlags usage;
    Block *blocks; /* the newest first */
    Measurement *measurements;
    uint32_t count, capacity;
    struct Recording **secondaries; /* at any depth */
    uint32_t secondary_count;
    uint32_t pending, unread; /* how many submissions are not known to be complete, and not yet counted */
    bool was_submitted;
    bool is_incomplete; /* there was no memory to list a secondary, so it cannot be submitted */
} Recording;

/* Such a recording may run twice with nothing between, so it resets its own queries. */
static inline bool is_simultaneous(const Recording *recording) {
    return recording->usage & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
}

/* Locked. Does nothing with null. */
void release_recording(Recording *recording);

typedef enum BindPoint { BIND_GRAPHICS, BIND_COMPUTE, BIND_RAYS, BIND_POINT_COUNT } BindPoint;

typedef struct Bound {
    VkPipeline handle;
    TimedPipeline *pipeline; /* null if it is not timed */
} Bound;

typedef struct CommandBuffer {
    struct CommandBuffer *next, **link; /* in its pool */
    VkCommandBuffer handle;
    Timing *timing;
    QueueFamily *family;
    Recording *recording; /* null before it is begun */
    Bound bound[BIND_POINT_COUNT];
    bool is_capturing; /* transform feedback is active, so no pipeline may be bound */
    uint32_t push_words;
    uint32_t push_constants[]; /* those of graphics, and then those of compute */
} CommandBuffer;

/* Null for one that is not timed. */
CommandBuffer *find_command_buffer(Timing *timing, VkCommandBuffer handle);

/* Makes sure that the newest block has so many free queries. */
bool reserve_queries(CommandBuffer *buffer, uint32_t count, bool is_in_render_pass);

/* Null if there is no room for it. The pointer is good until the next is added. */
Measurement *add_measurement(CommandBuffer *buffer, TimedPipeline *pipeline, uint32_t slot_count,
                             bool is_in_render_pass);

void forget_command_pools(Timing *timing);

#endif
