/* Follows pointers through a function, to learn whether it only loads and stores through them. */
#ifndef HONE_ANALYSIS_MEMORY_ACCESSES_H
#define HONE_ANALYSIS_MEMORY_ACCESSES_H

#include "ir/ir.h"

typedef struct Accesses {
    InstVector insts;   /* the loads, stores and access chains, in block order */
    IdMap *roots;       /* from a pointer to the root that it points into */
    IdMap *unexplained; /* from a root to how many uses of its pointers are not among `insts` */
    IdMap *stored;      /* the roots that are stored into */
} Accesses;

/* In scratch memory. The roots are variables or parameters. */
Accesses find_accesses_to(Function *function, const InstVector *roots);

/* Is the root used for nothing else, here or in any other function? */
static inline bool is_only_accessed(const Accesses *accesses, InstId root) {
    return !map_get(accesses->unexplained, root);
}

#endif
