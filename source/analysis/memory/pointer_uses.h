/* Who uses a pointer: the loads and stores through each variable and pointer parameter of a function.
 *
 * One scan follows access chains and copies from their roots, and subtracts each use that it meets from the
 * root's exact use count. What is left over is a use of another kind, or one in another function.
 */
#ifndef HONE_ANALYSIS_MEMORY_POINTER_USES_H
#define HONE_ANALYSIS_MEMORY_POINTER_USES_H

#include "analysis/memory/alias.h"

typedef struct Use {
    InstId inst;
    uint32_t position; /* grows with the order of the function's instructions */
} Use;

typedef struct RootUses {
    InstId root;               /* a variable or a parameter */
    VECTOR(Use) loads, stores; /* in order */
    uint32_t other_uses;       /* of any pointer into it, other than these and deriving more pointers */
    bool is_copied;            /* one of those pointers is an OpCopyObject */
    bool is_pinned;            /* one of the accesses has PINNING_MEMORY_OPERANDS */
} RootUses;

typedef VECTOR(RootUses) RootUsesVector;

typedef struct PointerUses {
    RootUsesVector roots; /* in the order of their first use */
    IdMap *positions;     /* from a pointer to its root's position, plus one */
    InstVector insts;     /* the loads, stores and derived pointers, in order */
} PointerUses;

/* For the roots whose storage class lies in these regions. In scratch memory, and not kept up to date. */
PointerUses find_pointer_uses(Function *function, uint32_t regions);

/* Of the root that a pointer leads into; null if the function makes no access or derived pointer of it. */
static inline RootUses *uses_of_root(const PointerUses *uses, InstId pointer) {
    uint32_t position = map_get(uses->positions, pointer);
    return position ? &uses->roots.items[position - 1] : NULL;
}

/* Has the root loads, stores or access chains in this function, and no other use anywhere? */
static inline bool is_only_accessed(const PointerUses *uses, InstId root) {
    const RootUses *found = uses_of_root(uses, root);
    return found && !found->other_uses && !found->is_copied;
}

/* The variables of the given regions that nothing touches but plain loads and stores of this function, in the
 * order of their first use. Only local, private and shared memory can qualify. */
RootUsesVector find_variable_uses(Aliases *aliases, uint32_t regions);

#endif
