/* Decides whether two results of one round agree. */
#ifndef HONE_TOOL_CHECK_JUDGE_H
#define HONE_TOOL_CHECK_JUDGE_H

#include "tool/check/contents.h"

enum { MOST_WITNESSES = 8 };

typedef struct Evidence {
    const Interface *interface;
    Contents before, results[SIDE_COUNT];
    /* Other results that A may rightly give. Where they disagree with A, B is given as much room. */
    Contents witnesses[MOST_WITNESSES];
    uint32_t witness_count;
    bool is_exact;
} Evidence;

typedef struct Judgement {
    uint32_t region, offset; /* of the first difference; the region is ABSENT if there is none */
    uint32_t confirmed;      /* values that A wrote and B matches */
    uint32_t excused;        /* values that differ where A itself is not definite */
} Judgement;

Judgement judge(const Evidence *evidence);

#endif
