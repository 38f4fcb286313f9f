#include "pass/loop/loop_passes.h"

bool unroll_hinted_loops(Function *function) { return !function; }
bool unroll_loops_partially(Function *function, uint32_t factor) { return !function && factor; }
bool hoist_loop_invariants(Function *function) { return !function; }
bool peel_loops(Function *function, uint32_t threshold) { return !function && threshold; }
bool unswitch_loops(Function *function) { return !function; }
bool fuse_loops(Function *function, uint32_t max_registers) { return !function && max_registers; }
bool split_loops(Function *function, uint32_t register_threshold) { return !function && register_threshold; }
const char *explain_loops(Module *module) { return module ? "" : NULL; }
const char *draw_cfg(Module *module) { return module ? "" : NULL; }
