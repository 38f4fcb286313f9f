#define _POSIX_C_SOURCE 200809L

#include "common/module_files.h"

#include <errno.h>
#include <glob.h>
#include <spirv-tools/libspirv.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void give_up(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

static void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized) give_up("reading modules", "out of memory");
    return resized;
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

static void assemble(ModuleFile *file, size_t size) {
    const char *text = (const char *)file->words, *label = "; Version: 1.";
    const char *version = strstr(text, label);
    char name[] = "spv1.0";
    if (version) name[strlen(name) - 1] = version[strlen(label)];
    spv_target_env environment = SPV_ENV_UNIVERSAL_1_0;
    if (!spvParseTargetEnv(name, &environment)) give_up(file->path, "no such version of SPIR-V");

    spv_context context = spvContextCreate(environment);
    spv_binary binary = NULL;
    if (spvTextToBinary(context, text, size, &binary, NULL) != SPV_SUCCESS)
        give_up(file->path, "cannot be assembled");
    file->count = binary->wordCount;
    file->words = resize(file->words, file->count * sizeof(uint32_t));
    memcpy(file->words, binary->code, file->count * sizeof(uint32_t));
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
}

static ModuleFile read_module_file(const char *path, size_t size) {
    char *bytes = resize(NULL, size + 1);
    FILE *stream = fopen(path, "rb");
    if (!stream || fread(bytes, 1, size, stream) != size) give_up(path, strerror(errno));
    fclose(stream);
    bytes[size] = '\0';
    ModuleFile file = {strdup(path), (uint32_t *)(void *)bytes, size / sizeof(uint32_t)};
    if (ends_with(path, ".spvasm")) assemble(&file, size);
    return file;
}

static void add_path(ModuleFiles *files, const char *path, bool was_named) {
    struct stat status;
    if (stat(path, &status) != 0) give_up(path, strerror(errno));
    if (S_ISDIR(status.st_mode)) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/*", path);
        glob_t entries;
        if (glob(pattern, 0, NULL, &entries) != 0) return;
        for (size_t i = 0; i < entries.gl_pathc; i++) add_path(files, entries.gl_pathv[i], false);
        globfree(&entries);
    } else if (was_named || ends_with(path, ".spv") || ends_with(path, ".spvasm")) {
        files->items = resize(files->items, (files->count + 1) * sizeof(ModuleFile));
        files->items[files->count++] = read_module_file(path, (size_t)status.st_size);
    }
}

ModuleFiles read_module_files(const char *path) {
    ModuleFiles files = {NULL, 0};
    add_path(&files, path, true);
    if (files.count == 0) give_up(path, "holds no .spv or .spvasm file");
    return files;
}

void free_module_files(ModuleFiles files) {
    for (size_t i = 0; i < files.count; i++) {
        free(files.items[i].path);
        free(files.items[i].words);
    }
    free(files.items);
}
