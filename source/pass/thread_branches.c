#include "pass/passes.h"

bool thread_branches(Function *function) {
    (void)function;
    return false;
}
