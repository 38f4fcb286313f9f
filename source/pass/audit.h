/* For --validate-after-all: holds a pass to its word. One that reports no change has made none, it has asked
 * for no analysis but those that its row needs, and what its row preserves is still true. */
#ifndef HONE_PASS_AUDIT_H
#define HONE_PASS_AUDIT_H

#include "pass/pass.h"

typedef struct Audit {
    Module *module;
    Function *function;  /* null for a pass over the module */
    uint32_t inst_count; /* before the pass */
    uint32_t code, edges;
    IdMap *escaped;
    bool has_nan_test;
    Analyses used_outside;
} Audit;

/* Both run inside the pass's frame. */
Audit begin_audit(Module *module, Function *function);
void end_audit(const Audit *audit, const Pass *pass, bool changed);

#endif
