/* Reading and writing whole files, and filtering through a program, on top of the primitives of system.h. */
#include "tool/common/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Closes a file without losing the cause of an earlier failure. */
static bool finish_with(FILE *file, bool succeeded) {
    int cause = errno;
    bool closed = file == stdin || (file == stdout ? fflush(file) : fclose(file)) == 0;
    if (!succeeded) errno = cause;
    return succeeded && closed;
}

static bool read_stream(FILE *file, size_t limit, Bytes *bytes) {
    for (size_t capacity = (size_t)64 << 10;; capacity = capacity < limit / 2 ? 2 * capacity : limit + 1) {
        char *larger = realloc(bytes->data, capacity + 1);
        if (!larger) return false;
        bytes->data = larger;
        bytes->size += fread(larger + bytes->size, 1, capacity - bytes->size, file);
        larger[bytes->size] = '\0';
        if (bytes->size > limit) {
            errno = EFBIG;
            return false;
        }
        if (bytes->size < capacity) return !ferror(file);
    }
}

bool read_file(const char *path, size_t limit, Bytes *bytes) {
    *bytes = (Bytes){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : open_file(path, "rb");
    if (!file) return false;
    (void)setvbuf(file, NULL, _IONBF, 0);
    if (finish_with(file, read_stream(file, limit, bytes))) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return false;
}

static bool filter_through(const char *const *arguments, FILE *const *streams, Filtered *filtered) {
    if (fseek(streams[STREAM_INPUT], 0, SEEK_SET) != 0 ||
        !run_with_streams(arguments, streams, &filtered->succeeded))
        return false;
    FILE *printed = streams[filtered->succeeded ? STREAM_OUTPUT : STREAM_ERROR];
    return fseek(printed, 0, SEEK_SET) == 0 && read_stream(printed, SIZE_MAX / 2, &filtered->printed);
}

/* The streams are nameless files, so neither side waits for the other, and an interrupt leaves nothing. */
bool run_filter(const char *const *arguments, const void *input, size_t size, Filtered *filtered) {
    *filtered = (Filtered){0};
    FILE *streams[STREAM_COUNT];
    int opened = 0;
    while (opened < STREAM_COUNT && (streams[opened] = tmpfile())) opened++;
    bool has_run = opened == STREAM_COUNT && fwrite(input, 1, size, streams[STREAM_INPUT]) == size &&
                   filter_through(arguments, streams, filtered);
    while (opened) has_run = finish_with(streams[--opened], has_run);
    if (!has_run) free(filtered->printed.data);
    return has_run;
}

static bool write_stream(FILE *file, const void *data, size_t size) {
    if (!file) return false;
    if (file != stdout) (void)setvbuf(file, NULL, _IONBF, 0);
    return finish_with(file, fwrite(data, 1, size, file) == size);
}

/* The name is short, hidden, and unlike that of a module. Each thread's buffer has an address of its own. */
static FILE *create_beside(const char *path, bool exists, char *temporary, size_t capacity) {
    size_t folder_length = strlen(path);
    while (folder_length && !is_path_separator(path[folder_length - 1])) folder_length--;
    for (unsigned attempt = 0;; attempt++) {
        (void)snprintf(temporary, capacity, "%.*s.hone-%lu-%x.tmp", (int)folder_length, path,
                       process_number(), (unsigned)(uintptr_t)temporary + attempt);
        FILE *file = create_in_place_of(temporary, exists ? path : NULL);
        if (file || errno != EEXIST || attempt == 100) return file;
    }
}

static bool write_and_rename(const char *path, bool exists, const void *data, size_t size) {
    size_t capacity = strlen(path) + 64;
    char *temporary = malloc(capacity);
    if (!temporary) return false;
    defer_interrupts();
    FILE *file = create_beside(path, exists, temporary, capacity);
    bool is_created = file != NULL;
    bool succeeded = write_stream(file, data, size) && replace_file(temporary, path);
    int cause = errno;
    if (is_created && !succeeded) delete_file(temporary);
    allow_interrupts();
    free(temporary);
    errno = cause;
    return succeeded;
}

bool would_replace(const char *path) {
    Target target = strcmp(path, "-") == 0 ? TARGET_DIRECT : classify_target(path);
    return target == TARGET_FILE || target == TARGET_LINK;
}

bool write_file(const char *path, const void *data, size_t size) {
    if (strcmp(path, "-") == 0) return write_stream(stdout, data, size);
    Target target = classify_target(path);
    if (target == TARGET_REFUSED) return false;
    if (target == TARGET_DIRECT) return write_stream(open_file(path, "wb"), data, size);
    if (target != TARGET_LINK) return write_and_rename(path, target == TARGET_FILE, data, size);
    char *linked = real_path(path);
    bool succeeded = linked && write_and_rename(linked, true, data, size);
    free(linked);
    return succeeded;
}

bool make_folders_for(const char *path) {
    size_t length = strlen(path);
    char *folder = calloc(length + 1, 1);
    bool succeeded = folder != NULL;
    for (size_t i = 0; folder && i < length; i++) {
        /* Only the last counts: an earlier one may be a drive or a share, which cannot be made. */
        if (i && is_path_separator(path[i])) succeeded = make_folder(folder) || errno == EEXIST;
        folder[i] = path[i];
    }
    free(folder);
    return succeeded;
}
