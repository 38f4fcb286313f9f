#include "tool/hone/paths.h"

#include "tool/hone/files.h"
#include "tool/hone/messages.h"

enum { MAX_LINKS_FOLLOWED = 40 }; /* as on Linux; more are taken for a cycle */

const char *join_paths(Context *context, const char *folder, const char *name) {
    if (!*folder) return name;
    return format_string(context, "%s%s%s", folder, is_path_separator(folder[strlen(folder) - 1]) ? "" : "/",
                         name);
}

const char *file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_path_separator(name[-1])) name--;
    return name;
}

/* It is "" for the current folder, and the root is its own. */
static const char *parent_folder(Context *context, const char *path) {
    int length = (int)(file_name(path) - path);
    bool keeps_separator = length <= 1 || (path[length] && path[length - 2] == ':'); /* "/" and "C:/" */
    return format_string(context, "%.*s", keeps_separator ? length : length - 1, path);
}

static const char *link_target(Context *context, const char *path) {
    char *text = read_link(path);
    if (!text) return NULL;
    const char *target = move_to_arena(context, (Bytes){text, strlen(text)}).data;
    return is_absolute_path(target) ? target : join_paths(context, parent_folder(context, path), target);
}

static bool is_empty_step(const char *name) { return !*name || strcmp(name, ".") == 0; }

/* Moves names from the end of the path to `rest` until what is left can be the anchor. */
Location locate(Context *context, const char *path) {
    const char *rest = "";
    for (uint32_t links = 0;;) {
        FileIdentity anchor;
        bool has_hard_links = false;
        if (identify_file(*path ? path : ".", &anchor, &has_hard_links) && !has_hard_links)
            return (Location){anchor, rest};

        const char *target = links < MAX_LINKS_FOLLOWED ? link_target(context, path) : NULL;
        const char *name = file_name(path), *parent = parent_folder(context, path);
        if (target) {
            path = target;
            links++;
        } else if (strcmp(parent, path) == 0) {
            return (Location){.rest = join_paths(context, path, rest)};
        } else if (is_empty_step(name)) {
            path = parent;
        } else if (strncmp(rest, "../", strlen("../")) == 0 && strcmp(name, "..") != 0) {
            /* The path enters a folder that is yet to be made, and leaves it again. */
            path = join_paths(context, parent, rest + strlen("../"));
            rest = "";
        } else {
            rest = format_string(context, "%s/%s", name, rest);
            path = parent;
        }
    }
}

int compare_locations(const Location *a, const Location *b) {
    int order = memcmp(&a->anchor, &b->anchor, sizeof a->anchor);
    return order ? order : compare_paths(a->rest, b->rest);
}
