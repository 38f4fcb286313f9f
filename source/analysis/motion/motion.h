/* Code motion: the one answer to "may this run there?". Every pass that moves, copies, merges or speculates
 * an instruction asks here. There are three questions, and a move has to pass each one that applies to it.
 * Whether the operands are available, and whether memory has changed in between, is the caller's business. */
#ifndef HONE_ANALYSIS_MOTION_MOTION_H
#define HONE_ANALYSIS_MOTION_MOTION_H

#include "analysis/memory/alias.h"

/* ---- Does it depend on which invocations run it together? ---- */

/* Must it keep exactly its set of invocations? That holds for barriers, subgroup operations, derivatives,
 * whatever works on a cooperative matrix, and calls, which may hold any of these. */
bool is_tangled(const Module *module, InstId id);

/* Does this pointer or handle come from an index that must be dynamically uniform? That is an index into
 * descriptors, unless the value is NonUniform, and any index into push constants. */
bool has_uniform_index(const Module *module, InstId value);

/* Does this path below a variable choose a descriptor at run time, or may it? */
bool picks_descriptor(const Module *module, const Access *access);

/* The decoration is a promise about the invocations that run it together where it stands. */
bool is_declared_uniform(const Module *module, InstId id);

/* Is it tangled or declared uniform, or does it use or make such an index? Then it may not move to where more
 * invocations, or those of other iterations, run it together. One that is not tangled may still move to where
 * fewer do. */
bool depends_on_lanes(const Module *module, InstId id);

/* Does anything in the construct that this block heads? Terminators do not count. */
bool holds_tangled(const Function *function, BlockId header);
bool holds_lane_dependent(const Function *function, BlockId header);

/* May it read its operands in the other invocations of its quad, which then have to compute them too? */
bool reads_quad(const Module *module, InstId id);

/* ---- May it run where it did not before? ---- */

/* May it run at the end of a block, in invocations that would never have got to it? If it is moved there, its
 * wrap promises have to go. */
bool can_speculate(Aliases *aliases, InstId id, BlockId block);

/* The same for every block at once, which no load may. */
bool can_run_anywhere(const Module *module, InstId id);

/* May the invocation end in it? Then what follows need not run. */
static inline bool may_not_return(Opcode opcode) {
    return opcode == OpFunctionCall || opcode == OpReportIntersectionKHR;
}

/* Is the memory that the first `length` steps of a path name sure to be there whenever the block runs? A
 * descriptor may be unbound and its range short, so for a uniform buffer that takes another access which runs
 * too and reaches as far. For memory that others write, the answer is always no: a second reader could make a
 * race. */
bool is_dereferenceable(Aliases *aliases, const Access *access, uint32_t length, BlockId block);

/* Under --assume-bound-descriptors: may this load or fetch run anywhere, once each index that
 * needs_safe_index() names, or else each of its coordinates, is zero? Its descriptor has to be fixed, and its
 * memory one that nothing writes. The load of a fixed descriptor needs no change. */
bool can_speculate_at_safe_index(Aliases *aliases, InstId id);
/* May this step of a path be out of bounds, in a composite of this type? */
bool needs_safe_index(const Module *module, TypeId composite, PathStep step);

/* ---- May it cross these instructions? ---- */

/* Does it give the same result whatever is stored before it, and with whichever of its invocations it runs?
 */
bool is_order_free(Aliases *aliases, InstId id);

/* May the clock be read in either block, or in one that stands between them? Work that a shader times has to
 * stay between its two readings. */
bool crosses_clock(Function *function, BlockId first, BlockId last);

static inline bool reads_clock(Function *function) {
    return crosses_clock(function, entry_block(function), LAST(function->blocks));
}

/* Why the work of these blocks cannot be interleaved with other work in a new order, or null if it can, as
 * far as the dependences of its plain loads and stores allow. */
const char *obstacle_to_reordering(Aliases *aliases, const BlockVector *blocks);

#endif
