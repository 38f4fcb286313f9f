/* Reaches SPIRV-Tools through spirv-val, spirv-as and spirv-dis on PATH, with a process each time. */
#include "tool/common/platform.h"
#include "tool/hone/files.h"
#include "tool/hone/messages.h"
#include "tool/hone/tools_backend.h"

#include <stdlib.h>

/* The programs write "error: CAUSE", or "error: LINE: COLUMN: CAUSE" about text. */
static _Noreturn void refuse_for(Context *context, const char *place, const char *program, char *complaint) {
    static const char PREFIX[] = "error: ";
    if (!*complaint) fail(context, FAILURE_INVALID, "%s: %s failed, and gives no reason", place, program);
    if (strncmp(complaint, PREFIX, strlen(PREFIX)) == 0) complaint += strlen(PREFIX);
    char *rest = NULL;
    unsigned long line = strtoul(complaint, &rest, 10),
                  column = line && *rest == ':' ? strtoul(rest + 1, &rest, 10) : 0;
    if (column) fail(context, FAILURE_INVALID, "%s:%lu:%lu%s", place, line, column, rest);
    fail(context, FAILURE_INVALID, "%s: %s", place, complaint);
}

static Bytes filter(Context *context, const char *place, const char *const *arguments, const void *input,
                    size_t size) {
    Filtered filtered;
    if (!run_filter(arguments, input, size, &filtered)) refuse_path(context, arguments[0], "run it");
    Bytes printed = move_to_arena(context, filtered.printed);
    if (!filtered.succeeded) refuse_for(context, place, arguments[0], printed.data);
    return printed;
}

static void validate(Context *context, const char *place, Rules rules, Binary binary) {
    const char *arguments[RELAXATION_COUNT + 5] = {"spirv-val", "--target-env", rules.target, "-"};
    for (size_t i = 0, count = 4; i < RELAXATION_COUNT; i++)
        if (rules.relaxations >> i & 1) arguments[count++] = RELAXATIONS[i].flag;
    filter(context, place, arguments, binary.words, binary.count * sizeof *binary.words);
}

static Binary assemble_text(Context *context, const char *place, Rules rules, const char *text) {
    const char *arguments[] = {
        "spirv-as", "--target-env", rules.target, "--preserve-numeric-ids", "-o", "-", "-", NULL};
    Bytes bytes = filter(context, place, arguments, text, strlen(text));
    return (Binary){(const uint32_t *)(void *)bytes.data, bytes.size / sizeof(uint32_t)};
}

static const char *disassemble_words(Context *context, const char *place, Rules rules, Binary binary) {
    (void)rules;
    const char *arguments[] = {"spirv-dis", "--no-color", "-", NULL};
    return filter(context, place, arguments, binary.words, binary.count * sizeof *binary.words).data;
}

const Backend *find_tools_programs(void) {
    static const Backend PROGRAMS = {validate, assemble_text, disassemble_words};
    Filtered filtered;
    if (!run_filter((const char *const[]){"spirv-val", "--version", NULL}, "", 0, &filtered)) return NULL;
    free(filtered.printed.data);
    return filtered.succeeded ? &PROGRAMS : NULL;
}
