/* The program builds without SPIRV-Tools' headers, so the little that it uses of their C interface, which is
 * stable, is declared here. */
#include "tool/hone/spirv_tools.h"

#include "tool/common/platform.h"
#include "tool/hone/messages.h"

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

static const struct {
    const char *flag, *setter;
} RELAXATIONS[] = {{"--before-hlsl-legalization", "spvValidatorOptionsSetBeforeHlslLegalization"},
                   {"--relax-block-layout", "spvValidatorOptionsSetRelaxBlockLayout"},
                   {"--relax-logical-pointer", "spvValidatorOptionsSetRelaxLogicalPointer"},
                   {"--relax-struct-store", "spvValidatorOptionsSetRelaxStoreStruct"},
                   {"--scalar-block-layout", "spvValidatorOptionsSetScalarBlockLayout"},
                   {"--skip-block-layout", "spvValidatorOptionsSetSkipBlockLayout"},
                   {"--workgroup-scalar-block-layout", "spvValidatorOptionsSetWorkgroupScalarBlockLayout"}};

uint32_t relaxation_named(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(RELAXATIONS); i++)
        if (strcmp(flag, RELAXATIONS[i].flag) == 0) return 1u << i;
    return 0;
}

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
#define LIBRARY_VARIABLE "SPIRV_HONE_TOOLS_LIBRARY"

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
static Text library_paths(Context *context) {
    Text paths = new_text(&context->arena);
    const char *named = getenv(LIBRARY_VARIABLE), *sdk = getenv("VULKAN_SDK"), *folders = getenv("PATH");
    if (named && *named) {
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

static bool is_loaded(void) {
    lock_program();
    bool loaded = library != NULL;
    unlock_program();
    return loaded;
}

void require_spirv_tools(Context *context, const char *purpose) {
    if (is_loaded()) return;
    Text paths = library_paths(context);
    lock_program();
    for (char *path = paths.bytes.items; *path; path += strlen(path) + 1) {
        path[strcspn(path, "\n")] = '\0';
        try_library(path);
    }
    unlock_program();
    if (is_loaded()) return;
    fail(context, FAILURE_INVALID,
         "%s needs SPIRV-Tools, and " LIBRARY_NAME " was not found. Install the Vulkan SDK or the package "
         "spirv-tools, or set " LIBRARY_VARIABLE " to the library's path",
         purpose);
}

static void *new_tools_context(Context *context, const char *target) {
    int environment = 0;
    if (!tools.spvParseTargetEnv(target ? target : "spv1.6", &environment))
        fail(context, FAILURE_INVALID, "the installed SPIRV-Tools is too old to know %s",
             target ? target : "SPIR-V 1.6");
    void *tools_context = tools.spvContextCreate(environment);
    if (!tools_context) fail(context, FAILURE_MEMORY, "out of memory");
    return tools_context;
}

static _Noreturn void refuse_for(Context *context, const char *place, Diagnostic *fault) {
    const char *cause = format_string(context, "%s", fault ? fault->error : "SPIRV-Tools gives no reason");
    tools.spvDiagnosticDestroy(fault);
    fail(context, FAILURE_INVALID, "%s: %s", place, cause);
}

void validate_binary(Context *context, const char *file, Rules rules, Binary binary, const char *role) {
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
    if (result) refuse_for(context, format_string(context, "%s: the %s is not valid", file, role), fault);
    tools.spvDiagnosticDestroy(fault);
}

/* Looks through the comments at the top, where spirv-dis writes the version. Returns 0 if there is none. */
static uint32_t commented_version(const char *text) {
    static const char LABEL[] = "Version: 1.";
    for (text += strspn(text, " \t\n"); *text == ';'; text += strspn(text, " \t\n")) {
        text += strspn(text, "; \t");
        const char *minor = strncmp(text, LABEL, strlen(LABEL)) == 0 ? text + strlen(LABEL) : "";
        if (*minor >= '0' && *minor <= '9') return 1u << 16 | (uint32_t)(*minor - '0') << 8;
        text += strcspn(text, "\n");
    }
    return 0;
}

Binary assemble(Context *context, const char *file, Rules rules, const char *text) {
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
    uint32_t version = commented_version(text);
    if (version) words[1] = version;
    return (Binary){words, count};
}

const char *disassemble(Context *context, const char *file, Binary binary) {
    void *tools_context = new_tools_context(context, NULL);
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
