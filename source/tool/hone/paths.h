/* Joining and splitting paths, and telling whether two of them lead to the same file. */
#ifndef HONE_TOOL_HONE_PATHS_H
#define HONE_TOOL_HONE_PATHS_H

#include "support/context.h"
#include "tool/common/platform.h"

const char *join_paths(Context *context, const char *folder, const char *name);

/* What follows the last separator. */
const char *file_name(const char *path);

/* Where a path leads, through any symbolic links. Two paths have the same location if writing to one would
 * change what the other holds, even if the file does not exist yet.
 *
 * That is nearly the file's identity. But write_file() replaces a file and never rewrites it, so its other
 * hard links keep the old contents: each has a location of its own, as a name within its folder. */
typedef struct Location {
    FileIdentity anchor; /* the file itself, or else the nearest folder above it that exists */
    const char *rest;    /* the names that lead on from the anchor, each followed by "/" */
} Location;

Location locate(Context *context, const char *path);

/* A total order, for sorting and searching. */
int compare_locations(const Location *a, const Location *b);

#endif
