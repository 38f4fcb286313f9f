/* What the tests of the public API share: a small shader, and ways to look into modules. */
#ifndef HONE_TEST_API_SAMPLE_H
#define HONE_TEST_API_SAMPLE_H

#include "spirv-hone/hone.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

enum { LARGEST_MODULE = 2048 };

/* A copy, which outlives the run that made it. */
typedef struct Binary {
    size_t count;
    uint32_t words[LARGEST_MODULE];
} Binary;

/* sample.comp, unoptimized. */
Binary sample(void);
/* The same for uniforms.comp. */
Binary sample_with_uniforms(void);
Binary copy_of(const uint32_t *words, size_t count);
bool are_equal(const Binary *a, const Binary *b);

/* Flags are parted by spaces. */
hone_optimizer *optimizer_with(const char *flags);
Binary output_of(hone_optimizer *optimizer, const Binary *input);
Binary optimized(const char *flags, const Binary *input);

/* SPIR-V's numbers for the opcodes that the tests look for. */
enum {
    OP_NAME = 5,
    OP_CONSTANT = 43,
    OP_SPEC_FALSE = 49,
    OP_SPEC_CONSTANT = 50,
    OP_CALL = 57,
    OP_MULTIPLY = 132
};

uint32_t count_opcode(const Binary *module, uint32_t opcode);
/* Is there an OpConstant whose last word is this? */
bool has_constant(const Binary *module, uint32_t word);

void assert_message_holds(const hone_optimizer *optimizer, const char *part);

#endif
