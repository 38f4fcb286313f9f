/* Does the module test for NaN or infinity? Then no rule may assume that there is none: `isnan(x * 0.0)` is
 * no direct test of x, but folding the product would decide it all the same. The product may be in another
 * function than the test, so the answer is one for the whole module. */
#ifndef HONE_ANALYSIS_MODULE_NAN_TESTS_H
#define HONE_ANALYSIS_MODULE_NAN_TESTS_H

#include "ir/ir.h"

/* An edit can show a test, as when a call to `differs(y, y)` is inlined. So this searches the function that
 * asks if it has changed, and all of them after a pass over the module. A test that was seen once counts for
 * good. */
bool tests_for_nan(Function *function);

/* The search itself, which remembers nothing. */
bool holds_nan_test(const Function *function);

#endif
