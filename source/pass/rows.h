/* Expands ROW(kind, pass, name, summary, columns...) for each row of the pass table, and undefines it. This
 * file is meant to be included more than once. */
#define FUNCTION_PASS(pass, name, summary, ...) ROW(FUNCTION, pass, name, summary, __VA_ARGS__)
#define MODULE_PASS(pass, name, summary, ...) ROW(MODULE, pass, name, summary, __VA_ARGS__)
#define FUNCTION_PASS_WITH_VALUE(pass, name, summary, ...)                                                   \
    ROW(VALUED_FUNCTION, pass, name, summary, __VA_ARGS__)
#define MODULE_PASS_WITH_VALUE(pass, name, summary, ...) ROW(VALUED_MODULE, pass, name, summary, __VA_ARGS__)
#define LOOP_PASS(pass, name, summary) ROW(LOOP, pass, name, summary, NO_FLAG)
#define REDUCER(pass, name, summary) ROW(REDUCER, pass, name, summary, NO_FLAG)

#include "pass/table.def"

#undef FUNCTION_PASS
#undef MODULE_PASS
#undef FUNCTION_PASS_WITH_VALUE
#undef MODULE_PASS_WITH_VALUE
#undef LOOP_PASS
#undef REDUCER
#undef ROW
