/* Questions about a whole module, for the passes that change its declarations. The answers are in scratch
 * memory, and are not kept up to date. The passes of -O do without them. */
#ifndef HONE_ANALYSIS_MODULE_SURVEY_H
#define HONE_ANALYSIS_MODULE_SURVEY_H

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
typedef VECTOR(Function *) FunctionVector;

/* Adds the functions that those in the list can reach. `listed` holds the declarations of all of them. */
void add_callees(Module *module, FunctionVector *functions, IdMap *listed);
/* The function of an entry point, and all that it can reach. */
FunctionVector call_tree(Module *module, InstId entry_point);

InstVector entry_points(Module *module);

static inline uint32_t execution_model(const Module *module, InstId entry_point) {
    return literal(module, entry_point, 0);
}

/* The execution model of all entry points; UINT32_MAX if they differ or there is none. */
uint32_t sole_execution_model(Module *module);
/* The variables that an entry point lists. */
InstVector interface_of(Module *module, InstId entry_point);
void set_interface(Module *module, InstId entry_point, InstVector variables);
/* Returns whether it was listed. */
bool unlist_variable(Module *module, InstId entry_point, InstId variable);
/* Is this input or output an array with an element for each vertex or primitive? */
bool is_arrayed_interface(const Module *module, InstId variable, uint32_t model);

/* An array type like another, but for its element and, unless `length` is 0, its length. */
TypeId array_like(Module *module, TypeId array, TypeId element, uint32_t length);
/* An AnnotationFilter that drops the names. */
bool is_decoration(const Module *module, InstId annotation, const void *unused);
/* Gives a decoration that takes one number a new one. */
void replace_decoration(Module *module, InstId target, uint32_t decoration, uint32_t value);
/* An access chain of constant indexes. */
InstId build_member_pointer(Builder *builder, InstId base, const uint32_t *path, uint32_t length);

#endif
