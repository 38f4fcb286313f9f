#include "pass/passes.h"

bool remove_dead_lanes(Function *function) {
    (void)function;
    return false;
}
