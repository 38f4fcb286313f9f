/* Brings uses back within reach of their definitions, after edits that did not care. */
#ifndef HONE_IR_CFG_REPAIR_H
#define HONE_IR_CFG_REPAIR_H

#include "ir/cfg/cfg.h"

/* Mends every use that its definition no longer dominates, for edits which keep that the definition still
 * runs before the use. A value goes through a new variable, for promote_variables() to turn into phis; one
 * that no phi may carry is computed again. Updates the CFG first. Returns whether it changed anything. */
bool repair_dominance(Function *function);

/* Can repair_dominance() mend the uses of this value? */
bool can_be_repaired(const Module *module, InstId value);
/* And those of every value that is used after its loop, which a new exit may bypass? */
bool can_add_loop_exits(const Function *function);

#endif
