/* Optimizes every module in the given folders, and has SPIRV-Tools' validator judge the outputs.
 *
 *     test-corpus FLAG FOLDER...
 *
 * A valid input must give a valid output, for Vulkan too if the input was, without a warning that it was
 * passed through, and the same bytes from a used optimizer as from a new one. An input that is not valid must
 * be refused with a message, or give an output with no other fault than its own.
 */
#include <ctype.h>
#include <spirv-hone/hone.h>
#include <spirv-tools/libspirv.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "common/module_files.h"

typedef struct Fault {
    char text[512]; /* empty if there is none */
} Fault;

static Fault validate(spv_target_env environment, const uint32_t *words, size_t count) {
    spv_context context = spvContextCreate(environment);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_const_binary_t binary = {words, count};
    spv_diagnostic diagnostic = NULL;
    Fault fault = {""};
    if (spvValidateWithOptions(context, options, &binary, &diagnostic) != SPV_SUCCESS)
        snprintf(fault.text, sizeof fault.text, "%s", diagnostic ? diagnostic->error : "not valid");
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return fault;
}

/* The oldest Vulkan that takes the module's version of SPIR-V. */
static spv_target_env vulkan_for(const ModuleFile *file) {
    switch ((file->words[1] >> 8) & 0xff) {
    case 0: return SPV_ENV_VULKAN_1_0;
    case 1:
    case 2:
    case 3: return SPV_ENV_VULKAN_1_1;
    case 4: return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    case 5: return SPV_ENV_VULKAN_1_2;
    default: return SPV_ENV_VULKAN_1_3;
    }
}

/* The first line of a fault without its numbers, since ids change. */
static Fault kind_of(const Fault *fault) {
    Fault kind = {""};
    size_t length = 0;
    for (const char *letter = fault->text; *letter && *letter != '\n'; letter++)
        if (!isdigit((unsigned char)*letter)) kind.text[length++] = *letter;
    return kind;
}

static hone_optimizer *optimizer_with(const char *flag) {
    hone_optimizer *optimizer = hone_create();
    if (!optimizer || hone_set_flag(optimizer, flag) != HONE_OK) give_up(flag, "is not taken");
    return optimizer;
}

static bool is_reproducible(const char *flag, const ModuleFile *file, const uint32_t *words, size_t count) {
    hone_optimizer *fresh = optimizer_with(flag);
    const uint32_t *again = NULL;
    size_t again_count = 0;
    bool is_same = hone_run(fresh, file->words, file->count, &again, &again_count) == HONE_OK &&
                   again_count == count && memcmp(again, words, count * sizeof *words) == 0;
    hone_destroy(fresh);
    return is_same;
}

static bool fails(const ModuleFile *file, const char *what, const char *detail) {
    printf("FAIL %s: %s: %s\n", file->path, what, detail);
    return false;
}

static bool is_valid_input(const ModuleFile *file) {
    return !validate(SPV_ENV_UNIVERSAL_1_6, file->words, file->count).text[0];
}

/* An input is validated only when the outcome needs an excuse. */
static bool passes(hone_optimizer *optimizer, const char *flag, const ModuleFile *file) {
    const uint32_t *words = NULL;
    size_t count = 0;
    hone_status status = hone_run(optimizer, file->words, file->count, &words, &count);
    const char *message = hone_message(optimizer);
    if (status != HONE_OK) {
        bool is_clear_refusal = status == HONE_INVALID_MODULE && message[0] && !is_valid_input(file);
        return is_clear_refusal || fails(file, "not optimized", message);
    }
    if (message[0] && is_valid_input(file)) return fails(file, "warning", message);
    if (!is_reproducible(flag, file, words, count))
        return fails(file, "a new optimizer", "gives other bytes");

    Fault fault = validate(vulkan_for(file), words, count);
    if (!fault.text[0]) return true;
    if (!validate(vulkan_for(file), file->words, file->count).text[0])
        return fails(file, "no longer valid for Vulkan", fault.text);

    fault = validate(SPV_ENV_UNIVERSAL_1_6, words, count);
    if (!fault.text[0]) return true;
    Fault own_fault = validate(SPV_ENV_UNIVERSAL_1_6, file->words, file->count);
    Fault kind = kind_of(&fault), own_kind = kind_of(&own_fault);
    return strcmp(kind.text, own_kind.text) == 0 || fails(file, "not valid", fault.text);
}

int main(int argc, char **argv) {
    if (argc < 3) give_up("usage", "test-corpus FLAG FOLDER...");
    hone_optimizer *optimizer = optimizer_with(argv[1]);
    if (hone_set_flag(optimizer, "--validate-after-all") != HONE_OK)
        give_up(argv[0], hone_message(optimizer));

    size_t total = 0, passed = 0;
    for (int argument = 2; argument < argc; argument++) {
        ModuleFiles files = read_module_files(argv[argument]);
        for (size_t i = 0; i < files.count; i++) passed += passes(optimizer, argv[1], &files.items[i]);
        total += files.count;
        free_module_files(files);
    }
    hone_destroy(optimizer);
    printf("%zu passed, %zu failed\n", passed, total - passed);
    return passed == total ? 0 : 1;
}
