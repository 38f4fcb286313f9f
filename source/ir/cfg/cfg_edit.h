/* Edits of the control-flow graph. They keep predecessors and phis in step with the branches, and leave
 * the function for update_cfg() to order again. A block is removed by making it unreachable.
 *
 * An edge that is new gives the phis at its end an undefined input, for the caller to set.
 */
#ifndef HONE_IR_CFG_CFG_EDIT_H
#define HONE_IR_CFG_CFG_EDIT_H

#include "ir/cfg/cfg.h"

/* Empty, and in need of a terminator. */
BlockId add_block(Function *function);

/* These set or change a terminator, and leave it to the caller to keep the structured rules. */
void set_terminator(Function *function, BlockId block, const InstForm *form, const BlockId *targets,
                    uint32_t count);
void set_branch(Function *function, BlockId block, BlockId target);
void set_conditional(Function *function, BlockId block, InstId condition, BlockId if_true, BlockId if_false);
void set_exit(Function *function, BlockId block, Opcode opcode, InstId value); /* value may be NO_INST */
/* Makes a block a header, or with NO_BLOCK an ordinary block. It has no hints afterwards. */
void set_construct(Function *function, BlockId header, BlockId merge, BlockId continue_target);
/* Sets the control mask of a header, followed by its parameters. */
void set_hints(Module *module, BlockId header, const uint32_t *literals, uint32_t count);
/* Sends all edges from a block to one successor to another block. */
void redirect_edges(Function *function, BlockId from, BlockId old_target, BlockId new_target);
void set_phi_input(Module *module, InstId phi, BlockId predecessor, InstId value);

/* For ir/ itself: the last predecessor takes the position. */
void remove_predecessor_at(Module *module, BlockId id, uint32_t position);

/* The rest keep the structured rules true. */

/* Only a loop header cannot always be split: not if it branches to two blocks of its own body. */
bool can_split_block(const Module *module, BlockId block);
/* Moves an instruction that is no phi, and all after it, to a new block that the old one branches to. The
 * new block heads the selection, if there is one; a loop stays with the old block. */
BlockId split_block(Function *function, InstId first_moved);

/* Sends the edges from some predecessors through one new block, with phis of its own where they are needed.
 * The caller says which of the two blocks is the merge block or continue target. */
BlockId split_predecessors(Function *function, BlockId id, const BlockId *predecessors, uint32_t count);

/* Can the block absorb the one that it branches to? Needs the construct, is_merge and is_continue_target of
 * both to be current, and merge_with_successor() keeps them so. */
bool can_merge_with_successor(const Module *module, BlockId block);
void merge_with_successor(Function *function, BlockId id);

/* Makes a conditional branch or a switch go to one of its successors only, and returns whether that changed
 * anything. A header keeps its construct while a nested break needs it. A loop cannot lose its back edge this
 * way. Many branches may be folded, in block order, without updating the CFG in between. */
bool can_fold_branch(const Module *module, BlockId block, BlockId taken);
bool fold_branch(Function *function, BlockId block, BlockId taken);

/* Turns a loop whose back edge is never taken into code that runs once, and returns whether the structure
 * allowed it. Needs a current CFG inside the loop. The latch goes to the merge block instead; if it could not
 * before, repair_dominance() is due. */
bool remove_back_edge(Function *function, BlockId header);

/* Makes `header` open a construct that any block up to `merge` can leave early, by branching to `merge`. The
 * header must end in a plain branch. The construct is a switch with no cases, or, where such a branch will
 * stand inside another switch, a loop that runs once, whose header the entry block cannot be. */
void wrap_region(Function *function, BlockId header, BlockId merge, bool as_loop);

#endif
