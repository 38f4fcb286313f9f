#include "pass/passes.h"

bool gather_like_terms(Function *function) {
    (void)function;
    return false;
}
