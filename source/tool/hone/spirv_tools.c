#include "tool/hone/spirv_tools.h"

#include "tool/common/platform.h"
#include "tool/hone/messages.h"
#include "tool/hone/tools_backend.h"

#include <stdlib.h>

#define LIBRARY_VARIABLE "SPIRV_HONE_TOOLS_LIBRARY"

enum { VERSION_WORD = 1 };

/* Written once, under the program's lock. */
static const Backend *backend;

const Relaxation RELAXATIONS[RELAXATION_COUNT] = {
    {"--before-hlsl-legalization", "spvValidatorOptionsSetBeforeHlslLegalization"},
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

/* Keeps what was found, unless another thread came first. Says whether there is a backend. */
static bool adopt(const Backend *found) {
    lock_program();
    if (!backend) backend = found;
    bool is_there = backend != NULL;
    unlock_program();
    return is_there;
}

void require_spirv_tools(Context *context, const char *purpose) {
    if (adopt(NULL)) return;
    const char *named = getenv(LIBRARY_VARIABLE);
    if (named && *named) {
        if (adopt(find_tools_library(context, named))) return;
        fail(context, FAILURE_INVALID,
             "%s needs SPIRV-Tools, and " LIBRARY_VARIABLE
             " names %s, which does not load as its shared library",
             purpose, named);
    }
    if (adopt(find_tools_library(context, NULL)) || adopt(find_tools_programs())) return;
    fail(context, FAILURE_INVALID,
         "%s needs SPIRV-Tools, which was not found. Install the Vulkan SDK or the package spirv-tools, "
         "or set " LIBRARY_VARIABLE " to the path of its shared library",
         purpose);
}

static Rules with_target(Rules rules) {
    if (!rules.target) rules.target = "spv1.6";
    return rules;
}

void validate_binary(Context *context, const char *file, Rules rules, Binary binary, const char *role) {
    backend->validate(context, format_string(context, "%s: the %s is not valid", file, role),
                      with_target(rules), binary);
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
    Binary binary = backend->assemble(context, file, with_target(rules), text);
    uint32_t version = commented_version(text);
    if (version && binary.count > VERSION_WORD) ((uint32_t *)binary.words)[VERSION_WORD] = version;
    return binary;
}

const char *disassemble(Context *context, const char *file, Binary binary) {
    return backend->disassemble(context, file, with_target((Rules){0}), binary);
}
