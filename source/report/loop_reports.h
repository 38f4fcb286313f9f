/* The reports on loops. They describe the module as it is, and change nothing. Their text lives until the
 * context's next run. */
#ifndef HONE_REPORT_LOOP_REPORTS_H
#define HONE_REPORT_LOOP_REPORTS_H

#include "ir/core/module.h"

/* --explain-loops: each loop's recurrences, trip count and dependences. It sees little before SSA form. */
const char *explain_loops(Module *module);
/* --dot: the CFG of each function with its loops, for Graphviz. */
const char *draw_cfg(Module *module);

#endif
