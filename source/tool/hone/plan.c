#include "tool/hone/plan.h"

#include "tool/hone/files.h"
#include "tool/hone/messages.h"
#include "tool/hone/paths.h"

#include <stdlib.h>

/* A file or a folder among the inputs. */
typedef struct Entry {
    const char *path;
    const char *relative; /* the path of its output, within the output folder */
} Entry;

typedef struct Transfer {
    const char *input, *output;
    Location source, destination;
} Transfer;

typedef struct Planner {
    Context *context;
    const Command *command;
    Location output_folder;
    VECTOR(Transfer) transfers;
    VECTOR(Entry) folders;
    Entry folder; /* the one being listed */
} Planner;

static const char *output_name(Context *context, const char *name, bool writes_text) {
    if (ends_with(name, ".spvasm") == writes_text) return name;
    if (!writes_text) return format_string(context, "%.*s", (int)(strlen(name) - strlen("asm")), name);
    return format_string(context, "%s%s", name, ends_with(name, ".spv") ? "asm" : ".spvasm");
}

static void add_file(Planner *planner, Entry file) {
    Context *context = planner->context;
    const Command *command = planner->command;
    const char *output = join_paths(context, command->output_folder,
                                    output_name(context, file.relative, command->writes_text));
    Transfer transfer = {file.path, output, locate(context, file.path), locate(context, output)};
    PUSH(&context->arena, planner->transfers, transfer);
}

static bool is_output_folder(const Planner *planner, const char *path) {
    Location location = locate(planner->context, path);
    return compare_locations(&location, &planner->output_folder) == 0;
}

static void visit_entry(void *user, const char *name, bool is_subfolder) {
    Planner *planner = user;
    Context *context = planner->context;
    if (!is_subfolder && !ends_with(name, ".spv")) return;
    Entry folder = planner->folder;
    name = format_string(context, "%s", name);
    Entry entry = {join_paths(context, folder.path, name), join_paths(context, folder.relative, name)};
    if (!is_subfolder)
        add_file(planner, entry);
    else if (!is_output_folder(planner, entry.path))
        PUSH(&context->arena, planner->folders, entry);
}

static void add_input(Planner *planner, const char *path) {
    Context *context = planner->context;
    if (strcmp(path, "-") == 0)
        fail(context, FAILURE_INVALID,
             "the standard input has no name for --out-dir to use; give -o instead");
    if (is_folder(path))
        PUSH(&context->arena, planner->folders, ((Entry){path, ""}));
    else
        add_file(planner, (Entry){path, file_name(path)});
}

static int compare_destinations(const void *a, const void *b) {
    return compare_locations(&((const Transfer *)a)->destination, &((const Transfer *)b)->destination);
}

static int compare_outputs(const void *a, const void *b) {
    const Transfer *first = a, *second = b;
    int order = compare_paths(first->output, second->output);
    return order ? order : strcmp(first->input, second->input);
}

static int compare_destinations_then_outputs(const void *a, const void *b) {
    int order = compare_destinations(a, b);
    return order ? order : compare_outputs(a, b);
}

static void sort_transfers(Planner *planner, int (*compare)(const void *, const void *)) {
    qsort(planner->transfers.items, planner->transfers.count, sizeof(Transfer), compare);
}

static _Noreturn void refuse_shared_output(Context *context, const Transfer *first, const Transfer *second) {
    if (compare_paths(first->output, second->output) == 0)
        fail(context, FAILURE_INVALID, "%s and %s would both be written to %s", first->input, second->input,
             first->output);
    fail(context, FAILURE_INVALID, "%s and %s would both be written to %s, which is the same file as %s",
         first->input, second->input, first->output, second->output);
}

/* Transfers with one source and one destination are one job, such as a file and a link to it, optimized in
 * place. Leaves the rest in the order of their destinations. */
static void merge_shared_outputs(Planner *planner) {
    sort_transfers(planner, compare_destinations_then_outputs);
    Transfer *kept = planner->transfers.items;
    FOR_EACH (Transfer, next, planner->transfers) {
        if (compare_destinations(kept, &next) != 0)
            *++kept = next;
        else if (compare_locations(&kept->source, &next.source) != 0)
            refuse_shared_output(planner->context, kept, &next);
    }
    planner->transfers.count = (uint32_t)(kept + 1 - planner->transfers.items);
}

/* A file may be its own output, but what became of another's would depend on the order of the jobs. */
static void refuse_overwritten_inputs(const Planner *planner) {
    for (uint32_t i = 0; i < planner->transfers.count; i++) {
        const Transfer *reader = &planner->transfers.items[i];
        const Transfer *writer = bsearch(&(Transfer){.destination = reader->source}, planner->transfers.items,
                                         planner->transfers.count, sizeof(Transfer), compare_destinations);
        if (writer && writer != reader)
            fail(planner->context, FAILURE_INVALID, "the output of %s would overwrite the input %s",
                 writer->input, reader->input);
    }
}

static bool exists(const char *path) {
    FileIdentity identity;
    bool has_hard_links;
    return identify_file(path, &identity, &has_hard_links);
}

Jobs plan_batch(Context *context, const Command *command) {
    Planner planner = {context, command, .output_folder = locate(context, command->output_folder)};
    if (exists(command->output_folder) && !is_folder(command->output_folder))
        fail(context, FAILURE_INVALID, "%s: --out-dir needs a folder, and this is a file",
             command->output_folder);
    FOR_EACH (const char *, input, command->inputs) add_input(&planner, input);
    while (planner.folders.count) {
        planner.folder = POP(planner.folders);
        if (!list_folder(planner.folder.path, visit_entry, &planner))
            refuse_path(context, planner.folder.path, "list it");
    }
    if (!planner.transfers.count) fail(context, FAILURE_INVALID, "there is no .spv file among the inputs");

    merge_shared_outputs(&planner);
    refuse_overwritten_inputs(&planner);
    sort_transfers(&planner, compare_outputs);
    Jobs jobs = {0};
    FOR_EACH (Transfer, transfer, planner.transfers)
        PUSH(&context->arena, jobs, ((Job){transfer.input, .output = transfer.output}));
    return jobs;
}
