#include "pass/passes.h"

bool forward_aggregate_copies(Function *function) {
    (void)function;
    return false;
}
