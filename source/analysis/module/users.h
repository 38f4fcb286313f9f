/* Use lists for a whole module, built on demand for the passes that change its declarations.
 *
 * The answers are in scratch memory, and are not kept up to date. The passes of -O do without them: they
 * count the uses that they understand, as memory/pointer_uses.h does. */
#ifndef HONE_ANALYSIS_MODULE_USERS_H
#define HONE_ANALYSIS_MODULE_USERS_H

#include "ir/ir.h"

/* All that the module would write, less labels, annotations, lines and debug records. Definitions come before
 * their uses, apart from phis, calls and the preamble. */
InstVector all_instructions(Module *module);
InstVector global_variables(Module *module);

typedef struct Users {
    IdMap *positions; /* in `lists`, plus one */
    VECTOR(InstVector) lists;
} Users;

/* Decorations count as users of their id operands. Interfaces and debug info do not. */
Users find_users(Module *module);

static inline InstVector users_of(const Users *users, InstId id) {
    uint32_t position = map_get(users->positions, id);
    return position ? users->lists.items[position - 1] : (InstVector){0};
}

/* The users of a pointer, and those of the access chains among them, at any depth. */
InstVector users_through_chains(Module *module, const Users *users, InstId pointer);

#endif
