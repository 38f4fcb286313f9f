/* spirv-hone: a SPIR-V optimizer.
 *
 * An optimizer is reusable, and keeps its memory between runs. It belongs to one thread at a time; separate
 * optimizers share nothing. The library never prints, exits or aborts.
 */
#ifndef SPIRV_HONE_H
#define SPIRV_HONE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define HONE_API __attribute__((visibility("default")))
#else
#define HONE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hone_optimizer hone_optimizer;

typedef enum hone_status {
    HONE_OK = 0,
    HONE_INVALID_ARGUMENT = 1, /* an unknown flag, a bad value or a null pointer */
    HONE_INVALID_MODULE = 2,
    HONE_LIMIT_EXCEEDED = 3,
    HONE_OUT_OF_MEMORY = 4,
    HONE_INTERNAL_ERROR = 5
} hone_status;

/* Null if there is no memory. */
HONE_API hone_optimizer *hone_create(void);

/* Takes one flag as on the command line, such as "-O". Passes run in the order given. */
HONE_API hone_status hone_set_flag(hone_optimizer *optimizer, const char *flag);

/* Optimizes a module of either byte order. `*out` lives until the next run, which may take it as its input.
 */
HONE_API hone_status hone_run(hone_optimizer *optimizer, const uint32_t *words, size_t count,
                              const uint32_t **out, size_t *out_count);

/* Why the last call failed, or a warning if it succeeded with one; otherwise "". */
HONE_API const char *hone_message(const hone_optimizer *optimizer);

HONE_API void hone_destroy(hone_optimizer *optimizer);

#ifdef __cplusplus
}
#endif

#endif
