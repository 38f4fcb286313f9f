/* Structured edits of whole loops: what unrolling, peeling, unswitching, fusion and fission are made of.
 *
 * An edit starts from the CFG as update_cfg() last saw it, and reads it only inside its own loop. So loops
 * that do not hold one another can be edited one after another, with one update at the end. A loop must have
 * one way in, and its header must be no merge block and no other loop's continue target. */
#ifndef HONE_IR_CFG_LOOP_EDIT_H
#define HONE_IR_CFG_LOOP_EDIT_H

#include "ir/cfg/clone.h"

/* How many more constructs an edit may put around a block. */
enum { LOOP_EDIT_NESTING = 4 };

typedef struct LoopEdit {
    Function *function;
    Module *module;
    BlockId entry, header, merge;
    BlockVector blocks; /* the header first, and definitions before their uses */

    /* After straighten_loop(): the header holds only phis, and the body follows it in `blocks`. An iteration
     * that goes round ends in `tail`, which is empty and leads to `back`: the continue target, not among
     * `blocks`. */
    BlockId tail, back;
    bool needs_repair; /* repair_dominance() is due */
} LoopEdit;

/* Gives a header one way in, from a block that goes nowhere else. `owner` is the header whose merge block or
 * continue target it is, if any. */
BlockId add_preheader(Function *function, BlockId header, BlockId owner);

/* Counts in `uses` how often the blocks of the loop use each value. One that has more uses escapes. */
void count_uses_in_loop(const Function *function, BlockId header, IdMap *uses);

/* False if it computes a handle that could not be brought to its uses. */
bool can_edit_loop(Function *function, BlockId header);

/* Makes all that is used after the loop pass through the phis of its merge block, and changes no edge. An
 * InstId of such a value then resolves to its phi. */
LoopEdit begin_loop_edit(Function *function, BlockId header);

/* Makes the continue construct a part of the body, which can then be copied. */
void straighten_loop(LoopEdit *edit);

/* Adds an empty block that becomes the entry. */
BlockId add_entry(LoopEdit *edit);
/* Makes a new block the merge block, which leads on to the old one. */
BlockId add_merge(LoopEdit *edit);

/* The inputs of the header's phis from a block, in scratch memory. */
InstId *values_from(const LoopEdit *edit, BlockId predecessor);
void set_values_from(const LoopEdit *edit, BlockId predecessor, const InstId *values);

typedef struct BodyCopy {
    BlockId first, tail; /* nothing leads to the first yet; the tail leads to `back` */
} BodyCopy;

/* Copies the body of a straight loop. `values` stand for the header's phis, and become those of the next
 * iteration. The caller empties the map, and may seed it. */
BodyCopy copy_body(const LoopEdit *edit, InstId *values, CloneMap map);
/* Likewise for an iteration that is known to take this path from the body's start to the tail. It needs no
 * blocks of its own, and goes to the end of `into`. */
void copy_path(const LoopEdit *edit, const BlockVector *path, BlockId into, InstId *values, CloneMap map);
/* Copies the whole loop, between a new entry and a new merge block. Nothing leads to the entry's copy yet. */
void copy_loop(LoopEdit *edit, CloneMap map);

/* Makes a two-way branch go one way: at once if it heads nothing, else when it is next folded. */
void fix_branch_condition(Function *function, InstId branch, bool condition);

/* Drops the hints that make claims about iterations, which no longer hold once those have changed. */
void drop_iteration_hints(Module *module, BlockId header);

#endif
