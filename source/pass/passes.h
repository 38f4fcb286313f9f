/* The passes of -O and -Os. The top of each one's file says what it does. */
#ifndef HONE_PASS_PASSES_H
#define HONE_PASS_PASSES_H

#include "pass/pass.h"

/* Calls */
typedef struct InlinePolicy {
    bool is_exhaustive; /* growth has a bound that only a runaway meets */
    bool only_where_smaller;
    /* Optional. Runs on a function before it is copied; and functions that nothing reaches go at once. */
    FunctionPass *simplify;
} InlinePolicy;

bool inline_calls(Module *module, InlinePolicy policy);
bool inline_all_calls(Module *module);
bool merge_returns(Function *function);
bool has_single_return(const Function *function); /* at most one, and outside all constructs */
bool narrow_signatures(Module *module);
bool merge_equal_functions(Module *module);
bool remove_dead_functions(Module *module);

/* Variables */
bool localize_private_variables(Module *module);
bool split_aggregates(Function *function);
bool split_aggregates_up_to(Function *function, uint32_t member_limit); /* 0 for no limit */
bool promote_variables(Function *function);
bool forward_aggregate_copies(Function *function);
bool share_constant_tables(Function *function);
bool remove_dead_stores(Function *function);

/* Values */
bool gather_like_terms(Function *function);
bool remove_dead_lanes(Function *function);
bool sink_values(Function *function);
bool remove_dead_code(Function *function);

/* Control flow */
bool simplify_cfg(Function *function);
bool merge_blocks(Function *function);
bool unwrap_early_exits(Function *function);
bool thread_branches(Function *function);
bool flatten_branches(Function *function);
bool optimize_loops(Function *function);

/* Declarations */
bool remove_dead_declarations(Module *module);

#endif
