/* The passes that take composites apart or put them together. The top of each one's file says what it does.
 */
#ifndef HONE_PASS_VALUES_LANE_PASSES_H
#define HONE_PASS_VALUES_LANE_PASSES_H

#include "pass/passes.h"

bool split_struct_phis(Function *function);
bool pack_lanes(Function *function);

/* As many as a mask has bits. */
enum { MAX_TRACKED_MEMBERS = 32 };

/* Replaces a phi by a construct of one phi for each member in the mask. The other members become undefined.
 */
void split_phi(Module *module, InstId phi, uint32_t members);

#endif
