#include "pass/passes.h"

bool remove_dead_stores(Function *function) {
    (void)function;
    return false;
}
