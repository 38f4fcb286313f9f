#include "layer/shader/flags.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* As on the command line, a value may be a word of its own. The API wants '=' in place of that space. */
static const char *copy_flag(const char *text, char *flag) {
    for (;;) {
        while (*text && !strchr(WHITE_SPACE, *text)) *flag++ = *text++;
        text += strspn(text, WHITE_SPACE);
        bool has_value = *text && *text != '-';
        *flag++ = has_value ? '=' : '\0';
        if (!has_value) return text;
    }
}

static hone_status set_flags(hone_optimizer *optimizer, const char *text, Recipes recipes) {
    char *flag = malloc(strlen(text) + 1);
    hone_status status = flag ? HONE_OK : HONE_OUT_OF_MEMORY;
    for (text += strspn(text, WHITE_SPACE); *text && status == HONE_OK;) {
        text = copy_flag(text, flag);
        bool is_recipe = strcmp(flag, "-O") == 0 || strcmp(flag, "-Os") == 0;
        if (recipes == WITH_RECIPES || !is_recipe) status = hone_set_flag(optimizer, flag);
    }
    free(flag);
    return status;
}

const char *find_constants_flag(const char *flags) {
    static const char *const NAMES[] = {"--freeze-spec-const", "--set-spec-const-default-value",
                                        "--specialize"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (strstr(flags, NAMES[i])) return NAMES[i];
    return NULL;
}

hone_status create_optimizer(const char *flags, Recipes recipes, hone_optimizer **optimizer) {
    *optimizer = hone_create();
    hone_status status = *optimizer ? set_flags(*optimizer, LAYER_FLAGS, recipes) : HONE_OUT_OF_MEMORY;
    return status == HONE_OK ? set_flags(*optimizer, flags, recipes) : status;
}

const char *describe_failure(const hone_optimizer *optimizer, hone_status status) {
    return status == HONE_OUT_OF_MEMORY ? "out of memory" : hone_message(optimizer);
}
