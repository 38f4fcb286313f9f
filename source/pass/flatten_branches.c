#include "pass/passes.h"

bool flatten_branches(Function *function) {
    (void)function;
    return false;
}
