/* Runs all cases, or with an argument N one in N. */
#include "workbench.h"

#include "support/scan.h"

#include <stdio.h>

Context context;
uint32_t stride = 1;

int main(int argument_count, char **arguments) {
    if (argument_count > 1 && !(read_number(arguments[1], &stride) && stride)) {
        puts("the argument is a positive number");
        return 2;
    }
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
