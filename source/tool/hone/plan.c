#include "tool/hone/plan.h"

#include "tool/hone/files.h"
#include "tool/hone/messages.h"

#include <stdlib.h>

/* A file or a folder among the inputs. */
typedef struct Entry {
    const char *path;
    const char *real;     /* its path without links; null if it does not exist */
    const char *relative; /* the path of its output, within the output folder */
} Entry;

typedef VECTOR(Entry) Entries;

typedef struct Planner {
    Context *context;
    const Command *command;
    const char *real_output_folder; /* null if it does not exist yet */
    Entries files, folders;
    Entry folder; /* the one being listed */
} Planner;

static const char *real_path_in(Context *context, const char *path) {
    char *real = real_path(path);
    const char *copy = real ? format_string(context, "%s", real) : NULL;
    free(real);
    return copy;
}

static const char *join_paths(Context *context, const char *folder, const char *name) {
    if (!*folder) return name;
    return format_string(context, "%s%s%s", folder, is_path_separator(folder[strlen(folder) - 1]) ? "" : "/",
                         name);
}

static void add_file(Planner *planner, Entry file) {
    bool is_text = ends_with(file.relative, ".spvasm"), writes_text = planner->command->writes_text;
    if (is_text && !writes_text)
        file.relative = format_string(planner->context, "%.*s", (int)(strlen(file.relative) - strlen("asm")),
                                      file.relative);
    if (!is_text && writes_text)
        file.relative = format_string(planner->context, "%s%s", file.relative,
                                      ends_with(file.relative, ".spv") ? "asm" : ".spvasm");
    PUSH(&planner->context->arena, planner->files, file);
}

static void visit_entry(void *user, const char *name, bool is_subfolder) {
    Planner *planner = user;
    Context *context = planner->context;
    if (!is_subfolder && !ends_with(name, ".spv")) return;
    Entry folder = planner->folder;
    name = format_string(context, "%s", name);
    Entry entry = {join_paths(context, folder.path, name), join_paths(context, folder.real, name),
                   join_paths(context, folder.relative, name)};
    if (!is_subfolder)
        add_file(planner, entry);
    else if (!planner->real_output_folder || compare_paths(entry.real, planner->real_output_folder) != 0)
        PUSH(&context->arena, planner->folders, entry);
}

static void add_input(Planner *planner, const char *path) {
    Context *context = planner->context;
    if (strcmp(path, "-") == 0)
        fail(context, FAILURE_INVALID,
             "the standard input has no name for --out-dir to use; give -o instead");
    Entry entry = {path, real_path_in(context, path), path + strlen(path)};
    if (entry.real && is_folder(path)) {
        PUSH(&context->arena, planner->folders, entry);
        return;
    }
    while (entry.relative > path && !is_path_separator(entry.relative[-1])) entry.relative--;
    add_file(planner, entry);
}

static int compare_outputs(const void *a, const void *b) {
    return compare_paths(((const Entry *)a)->relative, ((const Entry *)b)->relative);
}

static void refuse_shared_outputs(const Planner *planner) {
    for (uint32_t i = 1; i < planner->files.count; i++) {
        const Entry *first = &planner->files.items[i - 1], *second = first + 1;
        if (compare_outputs(first, second) != 0) continue;
        fail(planner->context, FAILURE_INVALID, "%s and %s would both be written to %s", first->path,
             second->path, join_paths(planner->context, planner->command->output_folder, first->relative));
    }
}

/* A file may be its own output, but what became of another's would depend on the order of the jobs. */
static void refuse_overwritten_inputs(const Planner *planner) {
    if (!planner->real_output_folder) return;
    const char *prefix = join_paths(planner->context, planner->real_output_folder, "");
    int length = (int)strlen(prefix);
    for (uint32_t i = 0; i < planner->files.count; i++) {
        const Entry *file = &planner->files.items[i];
        if (!file->real || compare_paths(format_string(planner->context, "%.*s", length, file->real), prefix))
            continue;
        const Entry *writer = bsearch(&(Entry){.relative = file->real + length}, planner->files.items,
                                      planner->files.count, sizeof(Entry), compare_outputs);
        if (writer && writer != file)
            fail(planner->context, FAILURE_INVALID, "the output of %s would overwrite the input %s",
                 writer->path, file->path);
    }
}

Jobs plan_batch(Context *context, const Command *command) {
    Planner planner = {context, command, .real_output_folder = real_path_in(context, command->output_folder)};
    if (planner.real_output_folder && !is_folder(command->output_folder))
        fail(context, FAILURE_INVALID, "%s: --out-dir needs a folder, and this is a file",
             command->output_folder);
    FOR_EACH (const char *, input, command->inputs) add_input(&planner, input);
    while (planner.folders.count) {
        planner.folder = POP(planner.folders);
        if (!list_folder(planner.folder.path, visit_entry, &planner))
            refuse_path(context, planner.folder.path, "list it");
    }
    if (!planner.files.count) fail(context, FAILURE_INVALID, "there is no .spv file among the inputs");

    qsort(planner.files.items, planner.files.count, sizeof(Entry), compare_outputs);
    refuse_shared_outputs(&planner);
    refuse_overwritten_inputs(&planner);
    Jobs jobs = {0};
    FOR_EACH (Entry, file, planner.files)
        PUSH(&context->arena, jobs,
             ((Job){file.path, .output = join_paths(context, command->output_folder, file.relative)}));
    return jobs;
}
