/* What pairs of times say of a rival to the untouched shader. No clock is read here. */
#ifndef HONE_TOOL_CHECK_TUNE_STATISTICS_H
#define HONE_TOOL_CHECK_TUNE_STATISTICS_H

#include "support/vector.h"

/* Both did the same work in one round of one process, in a random order. */
typedef struct Pair {
    uint64_t work;
    double untouched, rival; /* above 0 */
    double weight;           /* how many rounds it stands for */
} Pair;

typedef VECTOR(Pair) Pairs;

/* With fewer, chance alone could put them all on one side. */
enum { LEAST_PAIRS = 7 };

/* Each is the rival's time over that of the untouched shader. */
typedef struct Ratio {
    double total;     /* for all the work together */
    double low, high; /* the noise: bounds on the typical ratio */
    bool is_known;    /* if not, there are too few pairs, and all three are 1 */
} Ratio;

/* Reorders the pairs. */
Ratio estimate_ratio(Arena *scratch, Pairs pairs);

/* By more than the noise, and by enough to matter. */
bool is_faster(Ratio ratio);
bool is_slower(Ratio ratio);

/* Both are the driver's seconds for one pipeline. */
bool builds_much_slower(double rival, double untouched);

#endif
