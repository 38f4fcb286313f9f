/* Decides whether two results of one round agree. */
#ifndef HONE_TOOL_CHECK_COMPARE_JUDGE_H
#define HONE_TOOL_CHECK_COMPARE_JUDGE_H

#include "tool/check/instrument/rounding.h"
#include "tool/check/instrument/undefined.h"
#include "tool/check/reflect/contents.h"

enum { PERTURBED_RUNS = 4, ROUNDED_RUNS = PERTURBED_RUNS + ROUNDING_CHOICES };

typedef struct Evidence {
    const Interface *interface;
    Contents before, results[SIDE_COUNT];
    /* Other results that A may rightly give. They cost runs, so they are gathered only if B seems to differ.
     */
    Contents rounded[ROUNDED_RUNS];      /* with its inputs, or its operations, rounded otherwise */
    Contents defined[UNDEFINED_CHOICES]; /* with what it leaves undefined chosen otherwise */
    Contents marked[UNDEFINED_CHOICES];  /* the same, showing only where it stores */
    uint32_t rounded_count, defined_count;
    bool has_marked, is_exact;
} Evidence;

typedef struct Judgement {
    uint32_t region, offset; /* of the first difference; the region is ABSENT if there is none */
    uint32_t confirmed;      /* values that A wrote and B matches */
    uint32_t excused;        /* values that differ where A itself is not definite */
} Judgement;

Judgement judge(const Evidence *evidence);

#endif
