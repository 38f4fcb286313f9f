/* What the unit tests share: a fresh context for each test, and modules written as assembly. */
#ifndef HONE_TEST_UNIT_FIXTURE_H
#define HONE_TEST_UNIT_FIXTURE_H

#include "ir/ir.h"
#include "support/text.h"
#include "unit/tools/tools.h"

#include <cmocka.h>

/* cmocka's macro would hide the library's function. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

extern Context context;

/* A test is a `void (void)`. It fails if it unwinds outside expect_failure(). */
typedef struct TestBody {
    void (*run)(void);
} TestBody;

void run_unit_test(void **state);
#define UNIT_TEST(function)                                                                                  \
    {                                                                                                        \
#function, run_unit_test, NULL, NULL, &(TestBody) { function }                                       \
    }

/* One that takes seconds under an emulator: see main.c. */
#define SLOW_UNIT_TEST(function)                                                                             \
    {                                                                                                        \
        "slow: " #function, run_unit_test, NULL, NULL, &(TestBody) { function }                              \
    }

/* Each file has one of these, and main.c lists them. */
#define TEST_GROUP(name, ...)                                                                                \
    int test_##name(void) {                                                                                  \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests_name(#name, tests, NULL, NULL);                                        \
    }

/* All that these return is in the context's arena. */
const char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* A compute shader with the common types and constants (see fixture.c), more globals, and a body that follows
 * the label %entry of %main. Preamble lines go before the entry point, annotations after it. */
typedef struct Shader {
    const char *body, *globals, *annotations, *capabilities, *functions;
} Shader;

const char *shader_text(Shader shader);
#define SHADER(...) shader_text((Shader){__VA_ARGS__})
/* A kernel with such a body, and only %bool, %uint, %zero, %one and the unknown %c and %n. */
const char *kernel_text(const char *body);

/* Globals for a body that needs memory which no pass can see through. */
#define SHARED "%shared_ptr = OpTypePointer Workgroup %uint  %shared = OpVariable %shared_ptr Workgroup "

enum { BOUND_WORD = 3, FIRST_ID = 1000 };

/* The answer is in the context's arena. */
ToolsAnswer ask_tools_about(ToolsTask task, const void *input, size_t size);

/* For SPIR-V 1.5. The names of ids stay known until the next assembly. Numbers from FIRST_ID on are free. */
WordVector assemble(const char *source);
const char *disassemble(WordVector words);
/* What spirv-val has against a module; null if nothing. */
const char *validator_complaint(WordVector words);

Module *load_words(WordVector words);
/* Loads and verifies. */
Module *load_text(const char *text);

uint32_t id_named(const char *name);
InstId inst_named(const Module *module, const char *name);
BlockId block_named(const Module *module, const char *name);
Function *main_function(const Module *module);
/* The text with the name of each id in place of its number. */
const char *with_names(const char *source);

/* Checks the IR, writes it, and gives it to spirv-val. */
WordVector assert_valid(Module *module);
void assert_contains(const char *text, const char *part);
/* For any two structs of `items` and a `count`. */
#define ASSERT_SAME_WORDS(a, b) assert_same_words((a).items, (a).count, (b).items, (b).count)
void assert_same_words(const uint32_t *a, size_t a_count, const uint32_t *b, size_t b_count);

/* The action must unwind with this failure and a message that holds `part`, in which ids have their names. */
void expect_failure(Failure failure, const char *part, void (*action)(void *), void *argument);
/* The same for the verifier, on assembly that the loader takes. */
void expect_verifier_failure(Failure failure, const char *part, const char *source);

#endif
