/* What passes tell the debug info when they move code or dissolve variables. Where a module has no debug
 * info, the first call of each group answers null, and the others need not be made. */
#ifndef HONE_IR_DEBUG_DEBUG_HOOKS_H
#define HONE_IR_DEBUG_DEBUG_HOOKS_H

#include "ir/core/inst.h"

/* Inlining: called for each instruction that now stands in place of the call. */
typedef struct InlinedScopes InlinedScopes;
InlinedScopes *begin_inlined_scopes(Module *module, InstId call);
void mark_as_inlined(InlinedScopes *scopes, InstId id);

/* Splitting and promotion. This lives in scratch memory, and describes the function as it is now. */
typedef struct DebugVariables DebugVariables;
DebugVariables *find_debug_variables(Function *function);
/* `part` holds a member of `whole` from now on. */
void note_variable_part(DebugVariables *variables, InstId whole, uint32_t member, InstId part);
/* The variable is going away, and has this value from the instruction `before` on. */
void note_variable_value(DebugVariables *variables, InstId variable, InstId value, InstId before);

/* Global variables are about to go, each for the local of this function that `locals` maps it to. */
void note_localized_variables(Function *function, const IdMap *locals);

/* The instructions that are not in `live` are about to go; if it is null, the dead ones have gone already.
 * Only for a module that has debug records. */
void salvage_debug_values(Function *function, const IdMap *live);

/* A DebugGlobalVariable may not name an untyped variable. */
void forget_untyped_variables(Module *module);

#endif
