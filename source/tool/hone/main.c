#include "spirv-hone/hone.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    hone_optimizer *optimizer = hone_create();
    const char *input = NULL, *output = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "-o") == 0)
            output = argv[++i];
        else if (argv[i][0] != '-')
            input = argv[i];
        else if (hone_set_flag(optimizer, argv[i]))
            return fprintf(stderr, "%s\n", hone_message(optimizer)), 1;
    }
    static uint32_t words[1 << 22];
    FILE *file = input && output ? fopen(input, "rb") : NULL;
    if (!file) return fprintf(stderr, "usage: spirv-hone [flags] IN -o OUT\n"), 1;
    size_t count = fread(words, sizeof words[0], sizeof words / sizeof words[0], file);
    fclose(file);
    const uint32_t *out;
    if (hone_run(optimizer, words, count, &out, &count))
        return fprintf(stderr, "%s: %s\n", input, hone_message(optimizer)), 1;
    file = fopen(output, "wb");
    if (!file || fwrite(out, sizeof *out, count, file) != count || fclose(file)) return perror(output), 1;
    hone_destroy(optimizer);
    return 0;
}
