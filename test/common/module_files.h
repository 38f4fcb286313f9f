/* Modules on disk, for the C tests and the benchmark. Whatever cannot be read ends the program with a
 * message. */
#ifndef HONE_TEST_MODULE_FILES_H
#define HONE_TEST_MODULE_FILES_H

#include <stddef.h>
#include <stdint.h>

typedef struct ModuleFile {
    char *path;
    uint32_t *words;
    size_t count;
} ModuleFile;

typedef struct ModuleFiles {
    ModuleFile *items;
    size_t count;
} ModuleFiles;

/* One file, or the .spv and .spvasm files below a folder, in the order of their names. Text is assembled for
 * the version on its "; Version:" line. */
ModuleFiles read_module_files(const char *path);
void free_module_files(ModuleFiles files);

_Noreturn void give_up(const char *subject, const char *cause);

#endif
