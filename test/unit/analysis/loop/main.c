#include "workbench.h"

#include <stdio.h>

Context context;

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(constant_counts_match_brute_force),
                                       cmocka_unit_test(symbolic_counts_match_brute_force),
                                       cmocka_unit_test(closed_forms_match_brute_force),
                                       cmocka_unit_test(dependences_match_brute_force)};
    context_init(&context, default_allocator());
    if (setjmp(context.unwind)) {
        puts(context.message);
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    context_destroy(&context);
    return failures != 0;
}
