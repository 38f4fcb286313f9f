#include "tool/check/jobs.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef VECTOR(const char *) Names;

static const char *join(Context *context, const char *folder, const char *name) {
    if (!*folder) return strcpy(NEW_ARRAY(&context->arena, char, strlen(name) + 1), name);
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = NEW_ARRAY(&context->arena, char, size);
    (void)snprintf(path, size, "%s/%s", folder, name);
    return path;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_module_name(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && strcmp(extension, ".spv") == 0;
}

static void list_folder(Context *context, const char *root, const char *folder, Names *folders,
                        Names *files) {
    const char *path = join(context, root, folder);
    DIR *listing = opendir(path);
    if (!listing) fail(context, FAILURE_INVALID, "%s: %s", path, strerror(errno));
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        const char *name = join(context, folder, entry->d_name);
        if (is_folder(join(context, root, name)))
            PUSH(&context->arena, *folders, name);
        else if (is_module_name(name))
            PUSH(&context->arena, *files, name);
    }
    (void)closedir(listing);
}

static int compare_jobs(const void *a, const void *b) {
    return strcmp(((const Job *)a)->name, ((const Job *)b)->name);
}

Jobs list_jobs(Context *context, const Options *options) {
    const char *first = options->paths[SIDE_A], *second = options->paths[SIDE_B];
    struct stat status;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        if (options->paths[side] && stat(options->paths[side], &status) != 0)
            fail(context, FAILURE_INVALID, "%s: %s", options->paths[side], strerror(errno));
    if (second && is_folder(first) != is_folder(second))
        fail(context, FAILURE_INVALID, "%s and %s must be two files or two folders", first, second);
    Jobs jobs = {0};
    if (!is_folder(first)) {
        PUSH(&context->arena, jobs, ((Job){first, {first, second}}));
        return jobs;
    }
    if (options->command == COMMAND_RUN || options->prints_machine_code)
        fail(context, FAILURE_INVALID, "%s: one file is needed here, not a folder", first);
    Names folders = {0}, files = {0};
    PUSH(&context->arena, folders, "");
    FOR_EACH (const char *, folder, folders) list_folder(context, first, folder, &folders, &files);
    FOR_EACH (const char *, name, files) {
        Job job = {name, {join(context, first, name), second ? join(context, second, name) : NULL}};
        PUSH(&context->arena, jobs, job);
    }
    if (!jobs.count) fail(context, FAILURE_INVALID, "%s: the folder holds no .spv file", first);
    qsort(jobs.items, jobs.count, sizeof(Job), compare_jobs);
    return jobs;
}
