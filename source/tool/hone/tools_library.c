/* Reaches SPIRV-Tools through its shared library. The program builds without their headers, so the little
 * that it uses of their C interface, which is stable, is declared here. */
#include "tool/common/platform.h"
#include "tool/hone/messages.h"
#include "tool/hone/tools_backend.h"

#include <stdlib.h>

typedef struct Diagnostic {
    size_t line, column, index;
    char *error;
} Diagnostic;

typedef struct Listing {
    const char *text;
    size_t length;
} Listing;

enum { PRESERVE_NUMERIC_IDS = 1 << 1, INDENT = 1 << 3, FRIENDLY_NAMES = 1 << 6 };

typedef void SetOption(void *options, bool value);

typedef struct Tools {
    bool (*spvParseTargetEnv)(const char *name, int *environment);
    void *(*spvContextCreate)(int environment);
    void (*spvContextDestroy)(void *tools_context);
    void *(*spvValidatorOptionsCreate)(void);
    void (*spvValidatorOptionsDestroy)(void *options);
    int (*spvValidateWithOptions)(void *tools_context, void *options, const Binary *binary,
                                  Diagnostic **fault);
    int (*spvTextToBinaryWithOptions)(void *tools_context, const char *text, size_t length, uint32_t options,
                                      Binary **binary, Diagnostic **fault);
    int (*spvBinaryToText)(void *tools_context, const uint32_t *words, size_t count, uint32_t options,
                           Listing **listing, Diagnostic **fault);
    void (*spvBinaryDestroy)(Binary *binary);
    void (*spvTextDestroy)(Listing *listing);
    void (*spvDiagnosticDestroy)(Diagnostic *fault);
} Tools;

/* Written once, under the program's lock. */
static void *library;
static Tools tools;

static bool bind(void *candidate, void *slot, const char *name) {
    AnyFunction *function = find_function(candidate, name);
    memcpy(slot, (const void *)&function, sizeof function);
    return function != NULL;
}

#define BIND(name) bind(candidate, (void *)&tools.name, #name)

static void try_library(const char *path) {
    void *candidate = library ? NULL : load_library(path);
    if (candidate && BIND(spvParseTargetEnv) && BIND(spvContextCreate) && BIND(spvContextDestroy) &&
        BIND(spvValidatorOptionsCreate) && BIND(spvValidatorOptionsDestroy) && BIND(spvValidateWithOptions) &&
        BIND(spvTextToBinaryWithOptions) && BIND(spvBinaryToText) && BIND(spvBinaryDestroy) &&
        BIND(spvTextDestroy) && BIND(spvDiagnosticDestroy))
        library = candidate;
}

#define LIBRARY_NAME LIBRARY_FILE("SPIRV-Tools-shared")

static void add_library_beside(Context *context, const char *program, Text *paths) {
    char *path = real_path(program);
    if (!path) return;
    size_t length = strlen(path);
    while (length && !is_path_separator(path[length - 1])) length--;
    const char *folder = format_string(context, "%.*s", (int)length, path);
    free(path);
    append_text(paths, "%s../" LIBRARY_FOLDER "/" LIBRARY_NAME "\n", folder);
}

/* One path a line. The spirv-val that the user would run comes first, so that the two agree. */
static Text library_paths(Context *context, const char *named) {
    Text paths = new_text(&context->arena);
    const char *sdk = getenv("VULKAN_SDK"), *folders = getenv("PATH");
    if (named) {
        append_text(&paths, "%s\n", named);
        return paths;
    }
    while (folders && *folders) {
        int length = (int)strcspn(folders, PATH_LIST_SEPARATOR);
        add_library_beside(
            context, format_string(context, "%.*s/" PROGRAM_FILE("spirv-val"), length, folders), &paths);
        folders += length + (folders[length] != '\0');
    }
    if (sdk && *sdk) append_text(&paths, "%s/" LIBRARY_FOLDER "/" LIBRARY_NAME "\n", sdk);
    append_text(&paths, "%s\n", LIBRARY_NAME);
    return paths;
}

static void *new_tools_context(Context *context, const char *target) {
    int environment = 0;
    if (!tools.spvParseTargetEnv(target, &environment))
        fail(context, FAILURE_INVALID, "the installed SPIRV-Tools is too old to know %s", target);
    void *tools_context = tools.spvContextCreate(environment);
    if (!tools_context) fail(context, FAILURE_MEMORY, "out of memory");
    return tools_context;
}

static _Noreturn void refuse_for(Context *context, const char *place, Diagnostic *fault) {
    const char *cause = format_string(context, "%s", fault ? fault->error : "SPIRV-Tools gives no reason");
    tools.spvDiagnosticDestroy(fault);
    fail(context, FAILURE_INVALID, "%s: %s", place, cause);
}

static void validate(Context *context, const char *place, Rules rules, Binary binary) {
    void *tools_context = new_tools_context(context, rules.target);
    void *options = tools.spvValidatorOptionsCreate();
    for (size_t i = 0; i < COUNT_OF(RELAXATIONS); i++) {
        AnyFunction *setter =
            rules.relaxations >> i & 1 ? find_function(library, RELAXATIONS[i].setter) : NULL;
        if (setter) ((SetOption *)setter)(options, true);
    }
    Diagnostic *fault = NULL;
    int result = tools.spvValidateWithOptions(tools_context, options, &binary, &fault);
    tools.spvValidatorOptionsDestroy(options);
    tools.spvContextDestroy(tools_context);
    if (result) refuse_for(context, place, fault);
    tools.spvDiagnosticDestroy(fault);
}

static Binary assemble_text(Context *context, const char *file, Rules rules, const char *text) {
    void *tools_context = new_tools_context(context, rules.target);
    Binary *assembled = NULL;
    Diagnostic *fault = NULL;
    int result = tools.spvTextToBinaryWithOptions(tools_context, text, strlen(text), PRESERVE_NUMERIC_IDS,
                                                  &assembled, &fault);
    tools.spvContextDestroy(tools_context);
    if (result && !fault) refuse_for(context, file, NULL);
    if (result)
        refuse_for(
            context,
            format_string(context, "%s:%u:%u", file, (unsigned)fault->line + 1, (unsigned)fault->column + 1),
            fault);
    size_t count = assembled->count;
    uint32_t *words =
        memcpy(NEW_ARRAY(&context->arena, uint32_t, count), assembled->words, count * sizeof *words);
    tools.spvBinaryDestroy(assembled);
    tools.spvDiagnosticDestroy(fault);
    return (Binary){words, count};
}

static const char *disassemble_words(Context *context, const char *file, Rules rules, Binary binary) {
    void *tools_context = new_tools_context(context, rules.target);
    Listing *listing = NULL;
    Diagnostic *fault = NULL;
    int result = tools.spvBinaryToText(tools_context, binary.words, binary.count, INDENT | FRIENDLY_NAMES,
                                       &listing, &fault);
    tools.spvContextDestroy(tools_context);
    if (result) refuse_for(context, file, fault);
    const char *text = format_string(context, "%s", listing->text);
    tools.spvTextDestroy(listing);
    tools.spvDiagnosticDestroy(fault);
    return text;
}

const Backend *find_tools_library(Context *context, const char *path) {
    static const Backend LIBRARY = {validate, assemble_text, disassemble_words};
    Text paths = library_paths(context, path);
    lock_program();
    for (char *next = paths.bytes.items; *next; next += strlen(next) + 1) {
        next[strcspn(next, "\n")] = '\0';
        try_library(next);
    }
    bool is_loaded = library != NULL;
    unlock_program();
    return is_loaded ? &LIBRARY : NULL;
}
