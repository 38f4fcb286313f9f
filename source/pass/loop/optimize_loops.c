#include "pass/passes.h"

bool optimize_loops(Function *function) {
    (void)function;
    return false;
}
