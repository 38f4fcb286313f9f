/* Taking a phi of a composite apart. */
#ifndef HONE_PASS_VALUES_SPLIT_PHIS_H
#define HONE_PASS_VALUES_SPLIT_PHIS_H

#include "pass/pass.h"

/* As many as a mask has bits. */
enum { MAX_TRACKED_MEMBERS = 32 };

/* A new phi beside this one, of one member of each of its inputs. */
InstId build_member_phi(Module *module, InstId phi, uint32_t index);

/* Replaces a phi by a construct of one phi for each member in the mask. The other members become undefined.
 */
void split_phi(Module *module, InstId phi, uint32_t members);

#endif
