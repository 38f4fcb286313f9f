/* Draws from the flags that run a pass or a recipe. */
#ifndef HONE_TEST_FUZZ_RANDOM_FLAG_H
#define HONE_TEST_FUZZ_RANDOM_FLAG_H

#include "fuzzer.h"

#include "api/pass_flags.h"
#include "api/recipe_flags.h"

/* The flag lasts as long as the cursor. */
static inline const Flag *random_pass_flag(uint64_t *random, PassFlagCursor *cursor) {
    uint32_t recipes = 0, passes = 0;
    while (RECIPE_FLAGS[recipes].name) recipes++;
    for (*cursor = (PassFlagCursor){0}; next_pass_flag(cursor);) passes++;
    uint32_t choice = random_below(random, recipes + passes);
    if (choice < recipes) return &RECIPE_FLAGS[choice];
    for (*cursor = (PassFlagCursor){0}; next_pass_flag(cursor) && choice > recipes;) choice--;
    return &cursor->flag;
}

#endif
