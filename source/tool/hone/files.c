#include "tool/hone/files.h"

#include "tool/hone/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILE_SIZE = 256 << 20 };

void refuse_path(Context *context, const char *path, const char *action) {
    int cause = errno;
    char text[128];
    lock_program(); /* strerror() may share its buffer between threads */
    (void)snprintf(text, sizeof text, "%s", strerror(cause));
    unlock_program();
    fail(context, FAILURE_INVALID, "%s: cannot %s: %s", path, action, text);
}

Bytes move_to_arena(Context *context, Bytes bytes) {
    Bytes kept = {memcpy(arena_allocate(&context->arena, bytes.size + 1), bytes.data, bytes.size + 1),
                  bytes.size};
    free(bytes.data);
    return kept;
}

Bytes read_whole_file(Context *context, const char *path) {
    Bytes read;
    if (!read_file(path, MAX_FILE_SIZE, &read)) {
        if (errno != EFBIG) refuse_path(context, name_of_input(path), "read it");
        fail(context, FAILURE_LIMIT, "%s: it is larger than %d MiB", name_of_input(path),
             MAX_FILE_SIZE >> 20);
    }
    return move_to_arena(context, read);
}

void write_whole_file(Context *context, const char *path, const void *data, size_t size) {
    if (!write_file(path, data, size))
        refuse_path(context, strcmp(path, "-") ? path : "<stdout>", "write it");
}

static bool has_magic_number(Bytes bytes) {
    return bytes.size >= 4 &&
           (memcmp(bytes.data, "\x03\x02\x23\x07", 4) == 0 || memcmp(bytes.data, "\x07\x23\x02\x03", 4) == 0);
}

bool would_replace_module(const char *path) {
    Bytes bytes = {0};
    bool is_module = would_replace(path) && read_file(path, MAX_FILE_SIZE, &bytes) && has_magic_number(bytes);
    free(bytes.data);
    return is_module;
}

static bool is_text(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if ((unsigned char)bytes.data[i] < ' ' && (bytes.data[i] < '\t' || bytes.data[i] > '\r'))
            return false;
    return true;
}

static _Noreturn void refuse_other_format(Context *context, const char *file, Bytes bytes) {
    const char *cause = "it does not start with the magic number 0x07230203";
    if (is_text(bytes) && strstr(bytes.data, "#version"))
        cause = "it is GLSL text; compile it first, with glslang -V or glslc";
    else if (is_text(bytes))
        cause = "it is text; if it is GLSL or HLSL source, compile it first";
    else if (strncmp(bytes.data, "DXBC", 4) == 0)
        cause = "it is a Direct3D shader; compile its source with dxc -spirv";
    fail(context, FAILURE_INVALID, "%s: byte 0: not SPIR-V: %s", file, cause);
}

Binary read_module(Context *context, const char *path, Rules rules) {
    const char *file = name_of_input(path);
    Bytes bytes = read_whole_file(context, path);
    if (!bytes.size) fail(context, FAILURE_INVALID, "%s: the file is empty", file);
    if (has_magic_number(bytes)) {
        if (bytes.size % 4)
            fail(context, FAILURE_INVALID, "%s: byte %u: the module is cut short, inside a word", file,
                 (unsigned)bytes.size);
        return (Binary){(const uint32_t *)(void *)bytes.data, bytes.size / 4};
    }
    if (!ends_with(path, ".spvasm") && !(is_text(bytes) && strstr(bytes.data, "OpMemoryModel")))
        refuse_other_format(context, file, bytes);
    require_spirv_tools(context, format_string(context, "%s: reading assembly", file));
    return assemble(context, file, rules, clean_text(context, file, bytes.data, bytes.size));
}
