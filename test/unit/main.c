/* Runs the unit tests, or with an argument those whose names match it, as in 'refuses*'. With '--quick' it
 * leaves out those that match 'slow: *'. */
#include "unit/fixture.h"

/* clang-format off */
#define GROUPS(X)                                                                                            \
    X(memory) X(containers) X(loader) X(writer) X(every_instruction) X(shape_rules) X(print) X(verify)       \
    X(verify_after_pass) X(cfg) X(cfg_edit) X(layout) X(reducer) X(limits) X(allocation) X(restart) \
    X(audit)
/* clang-format on */

#define DECLARE(name) int test_##name(void);
GROUPS(DECLARE)

int main(int argument_count, char **arguments) {
    if (argument_count > 1 && strcmp(arguments[1], "--quick") == 0)
        cmocka_set_skip_filter("slow: *");
    else if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    int failures = 0;
#define RUN(name) failures += test_##name();
    GROUPS(RUN)
    return failures != 0;
}
