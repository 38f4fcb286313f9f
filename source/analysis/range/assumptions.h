/* What the user has said of the members of push constants and uniform blocks, with --assume.
 *
 * The facts are in Module.assumptions and not in the code, so they hold for every load of a member, whenever
 * its indexes become constant, and cost no instruction. */
#ifndef HONE_ANALYSIS_RANGE_ASSUMPTIONS_H
#define HONE_ANALYSIS_RANGE_ASSUMPTIONS_H

#include "analysis/memory/block_members.h"
#include "analysis/range/ranges.h"

/* For a scalar member. It overrides an earlier one. False if the member has no offset. */
bool add_assumption(Module *module, const BlockMember *member, uint64_t low, uint64_t high);

/* What holds for one lane of a scalar or a vector; null if nothing does. */
const KnownMember *assumption_about(const Module *module, InstId value, uint32_t lane);

/* Of an integer scalar or vector. False unless something is assumed of every lane. */
bool find_assumed_range(const Module *module, InstId value, Range *range);

bool has_assumed_member(const Module *module, InstId variable);

#endif
