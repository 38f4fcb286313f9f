/* Runs only the first passes of a command line, for run.py to find the one that breaks a program.
 *
 *     first-passes COUNT INPUT OUTPUT FLAG...
 *
 * It prints the name of each pass that it starts. The linker's --wrap sends the library's calls here.
 */
#include <spirv-hone/hone.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/module_files.h"
#include "pass/pass.h"

bool __real_run_function_pass(Function *function, FunctionPass *pass, const char *name);
bool __real_run_module_pass(Module *module, ModulePass *pass, const char *name);

static long passes_left;

static bool may_start(const char *name) {
    if (passes_left == 0) return false;
    passes_left--;
    puts(name);
    fflush(stdout);
    return true;
}

bool __wrap_run_function_pass(Function *function, FunctionPass *pass, const char *name) {
    return may_start(name) && __real_run_function_pass(function, pass, name);
}

bool __wrap_run_module_pass(Module *module, ModulePass *pass, const char *name) {
    return may_start(name) && __real_run_module_pass(module, pass, name);
}

int main(int argc, char **argv) {
    if (argc < 5) give_up("usage", "first-passes COUNT INPUT OUTPUT FLAG...");
    passes_left = strtol(argv[1], NULL, 10);
    ModuleFiles input = read_module_files(argv[2]);

    hone_optimizer *optimizer = hone_create();
    hone_status status = hone_set_flag(optimizer, "--validate-after-all");
    for (int i = 4; i < argc && status == HONE_OK; i++) status = hone_set_flag(optimizer, argv[i]);
    const uint32_t *words = NULL;
    size_t count = 0;
    if (status == HONE_OK)
        status = hone_run(optimizer, input.items->words, input.items->count, &words, &count);
    if (status != HONE_OK) give_up(argv[2], hone_message(optimizer));

    FILE *output = fopen(argv[3], "wb");
    if (!output || fwrite(words, sizeof *words, count, output) != count || fclose(output) != 0)
        give_up(argv[3], "cannot be written");
    hone_destroy(optimizer);
    free_module_files(input);
    return 0;
}
