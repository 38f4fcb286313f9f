/* --assume, and the same for each variant of a loaded module. */
#ifndef HONE_API_ASSUMPTIONS_H
#define HONE_API_ASSUMPTIONS_H

#include "api/optimizer.h"
#include "support/text.h"

extern const Flag ASSUMPTION_FLAGS[];

/* Adds "KEY=VALUE" or "KEY=LOW..HIGH" to the options, and refuses any other text. */
void take_assumption(Options *options, const char *text);

/* Gives the module the options' assumptions. Refuses one that does not fit, and lists the module's members.
 * A variant only warns of a member that it lacks, since loading may have removed it. */
void apply_assumptions(hone_optimizer *optimizer, const Options *options, Module *module);

/* These carry assumptions over to a module that has been written and loaded again. The text gives them by
 * place, as `KEY VALUE` with a zero byte after each word. Those whose place is ambiguous are left out. */
Text spell_assumptions(Module *module);
void restore_assumptions(Module *module, const char *text, size_t size);

#endif
