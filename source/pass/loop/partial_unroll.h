/* What partial unrolling and unroll-and-jam share. */
#ifndef HONE_PASS_LOOP_PARTIAL_UNROLL_H
#define HONE_PASS_LOOP_PARTIAL_UNROLL_H

#include "pass/loop/rounds.h"

/* How the iterations that do not fill a round of copies are dealt with. */
typedef enum Leftovers { NO_LEFTOVERS, IN_REMAINDER_LOOP, BY_TEST_IN_EACH_COPY } Leftovers;

Leftovers leftovers_of(Round *round, const Loop *loop, uint32_t factor);
/* For a remark. */
const char *describe_leftovers(Leftovers leftovers);
/* Returns true. The caller has reserved the edit. */
bool plan_partial_unroll(Round *round, const Loop *loop, uint32_t factor, Leftovers leftovers);

/* Has its author or an earlier pass decided whether to unroll it? */
bool is_unrolling_marked(const Module *module, BlockId header);
/* That, or would a driver unroll it fully? */
bool is_unrolling_decided(const Module *module, const Loop *loop);

#endif
