/* Names come from contents, and files appear whole, so threads and processes can share a folder. */
#include "layer/shader/dump.h"

#include "layer/shader/flags.h"
#include "tool/common/platform.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* From malloc; null if there is no memory. */
PRINTF_LIKE(1) static char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = malloc(size);
    va_start(arguments, format);
    if (text) (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static bool write_part(const Instance *instance, const char *stem, const char *suffix, const void *data,
                       size_t size) {
    char *path = format_text("%s/%s%s", instance->settings.dump, stem, suffix);
    bool is_written = path && make_folders_for(path) && write_file(path, data, size);
    if (!is_written) log_problem(&instance->log, "cannot write %s: %s", path ? path : stem, strerror(errno));
    free(path);
    return is_written;
}

/* Constants that stay open are a comment, so that spirv-hone makes the same code of the file. */
static char *spell_arguments(const Instance *instance, const Shader *shader, const char *constants,
                             const char *flags, Method method) {
    bool is_tuned = method == METHOD_PROFILE,
         is_frozen = shader->spec_ids.count && (is_tuned || method == METHOD_FROZEN);
    char *values = *constants ? format_text("%s--set-spec-const-default-value \"%s\"\n",
                                            is_frozen ? "" : "# ", constants)
                              : NULL;
    char *text = format_text("%s%s" LAYER_FLAGS " %s\n%s%s%s", values ? values : "",
                             is_frozen ? "--freeze-spec-const\n" : "", flags, is_tuned ? "--profile=\"" : "",
                             is_tuned ? instance->settings.profile : "", is_tuned ? "\"\n" : "");
    free(values);
    return text;
}

void dump_variant(const Instance *instance, const Shader *shader, const char *constants, const char *flags,
                  const Outcome *outcome) {
    char *arguments = spell_arguments(instance, shader, constants, flags, outcome->method);
    if (!arguments) return;
    char name[32], variant[32];
    (void)snprintf(name, sizeof name, HASH_FORMAT, shader->hash);
    (void)snprintf(variant, sizeof variant, HASH_FORMAT "-%08" PRIx32, shader->hash,
                   (uint32_t)hash_key(arguments, strlen(arguments)));
    if (write_part(instance, name, ".before.spv", shader->code.words, size_of_code(shader->code)) &&
        write_part(instance, variant, ".txt", arguments, strlen(arguments)) && !outcome->failure)
        write_part(instance, variant, ".after.spv", outcome->code.words, size_of_code(outcome->code));
    free(arguments);
}
