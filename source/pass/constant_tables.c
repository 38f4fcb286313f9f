#include "pass/passes.h"

bool share_constant_tables(Function *function) {
    (void)function;
    return false;
}
