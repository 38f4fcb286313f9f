/* The passes of -O and -Os. The top of each one's file says what it does. */
#ifndef HONE_PASS_PASSES_H
#define HONE_PASS_PASSES_H

#include "pass/pass.h"

/* Calls */
bool inline_all_calls(Module *module);
bool merge_returns(Function *function);
bool remove_dead_functions(Module *module);

/* Variables */
bool localize_private_variables(Module *module);
bool split_aggregates(Function *function);
bool promote_variables(Function *function);
bool forward_aggregate_copies(Function *function);
bool share_constant_tables(Function *function);
bool remove_dead_stores(Function *function);

/* Values */
bool gather_like_terms(Function *function);
bool remove_dead_lanes(Function *function);
bool remove_dead_code(Function *function);

/* Control flow */
bool simplify_cfg(Function *function);
bool thread_branches(Function *function);
bool flatten_branches(Function *function);
bool optimize_loops(Function *function);

/* Declarations */
bool remove_dead_declarations(Module *module);

#endif
