#include "tool/check/jobs.h"

#include "tool/common/platform.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Names are relative to the root of the walk. */
typedef struct Walk {
    Context *context;
    const char *folder;
    VECTOR(const char *) folders, files;
} Walk;

static const char *join(Context *context, const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = NEW_ARRAY(&context->arena, char, size);
    (void)snprintf(path, size, "%s%s%s", folder, *folder ? "/" : "", name);
    return path;
}

static void visit(void *user, const char *name, bool is_subfolder) {
    Walk *walk = user;
    const char *extension = strrchr(name, '.');
    if (is_subfolder)
        PUSH(&walk->context->arena, walk->folders, join(walk->context, walk->folder, name));
    else if (extension && strcmp(extension, ".spv") == 0)
        PUSH(&walk->context->arena, walk->files, join(walk->context, walk->folder, name));
}

static int compare_jobs(const void *a, const void *b) {
    return strcmp(((const Job *)a)->name, ((const Job *)b)->name);
}

Jobs list_jobs(Context *context, const Options *options) {
    const char *first = options->paths[SIDE_A], *second = options->paths[SIDE_B];

    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        if (options->paths[side] && access(options->paths[side], R_OK) != 0)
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
    Walk walk = {.context = context};
    PUSH(&context->arena, walk.folders, "");
    for (uint32_t i = 0; i < walk.folders.count; i++) {
        walk.folder = walk.folders.items[i];
        const char *path = join(context, first, walk.folder);
        if (!list_folder(path, visit, &walk)) fail(context, FAILURE_INVALID, "%s: %s", path, strerror(errno));
    }
    FOR_EACH (const char *, name, walk.files) {
        Job job = {name, {join(context, first, name), second ? join(context, second, name) : NULL}};
        PUSH(&context->arena, jobs, job);
    }
    if (!jobs.count) fail(context, FAILURE_INVALID, "%s: the folder holds no .spv file", first);
    qsort(jobs.items, jobs.count, sizeof(Job), compare_jobs);
    return jobs;
}
