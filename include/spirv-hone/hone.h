/* spirv-hone: a SPIR-V optimizer.
 *
 * An optimizer is reusable, and keeps its memory between runs. It belongs to one thread at a time; separate
 * optimizers share nothing. The library never prints, exits, aborts or opens a file.
 *
 * A later version may add values to the enumerations: any status but HONE_OK is a failure, and a callback
 * should ignore a kind of message that it does not know.
 */
#ifndef SPIRV_HONE_H
#define SPIRV_HONE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(HONE_BUILDING_DLL)
#define HONE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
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
    HONE_INTERNAL_ERROR = 5,
    HONE_UNSUPPORTED_MODULE = 6 /* it may be valid, but can be neither changed as asked nor left as it is */
} hone_status;

/* Such as "1.0.0". */
HONE_API const char *hone_version(void);

/* Null if there is no memory. */
HONE_API hone_optimizer *hone_create(void);

/* Takes one flag as on the command line, such as "-O". A value follows '=': "--specialize=0=3". Passes run in
 * the order given. A flag that is refused changes nothing. */
HONE_API hone_status hone_set_flag(hone_optimizer *optimizer, const char *flag);

/* Optimizes a module of either byte order. `*out` lives until the next run, which may take it as its input.
 * If the run fails, `*out` is null and `*out_count` is 0. Counts are in words. */
HONE_API hone_status hone_run(hone_optimizer *optimizer, const uint32_t *words, size_t count,
                              const uint32_t **out, size_t *out_count);

/* Why the last call that gave a status failed, or its warning if it succeeded with one; otherwise "". The
 * text lives until the next such call, and its wording may change between versions. */
HONE_API const char *hone_message(const hone_optimizer *optimizer);

/* Does nothing with null. */
HONE_API void hone_destroy(hone_optimizer *optimizer);

/* ---- Memory and messages ---- */

/* `allocate` answers with memory aligned as malloc's is, or with null. `release` is never given null. */
typedef struct hone_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} hone_allocator;

/* All the optimizer's memory, and that of the modules it loads, comes from a copy of `allocator`, which must
 * work until the last of them is destroyed. Null if there is no memory, or if a function is missing. */
HONE_API hone_optimizer *hone_create_with_allocator(const hone_allocator *allocator);

typedef enum hone_message_kind {
    HONE_MESSAGE_ERROR = 0,
    HONE_MESSAGE_WARNING = 1,
    HONE_MESSAGE_REPORT = 2, /* whole lines from --stats, --remarks, --print-all and the like */
    HONE_MESSAGE_GRAPH = 3   /* the Graphviz text of --dot */
} hone_message_kind;

/* It is called on the optimizer's thread, and must not use that optimizer. `text` lives until it returns. */
typedef void hone_message_callback(void *user, hone_message_kind kind, const char *text);

/* A null callback turns messages off again. */
HONE_API void hone_set_message_callback(hone_optimizer *optimizer, hone_message_callback *callback,
                                        void *user);

/* ---- Pipelines ---- */

/* Adds a pass that removes the outputs which this next shader stage never reads. The words are copied. */
HONE_API hone_status hone_set_next_stage(hone_optimizer *optimizer, const uint32_t *words, size_t count);

/* ---- Many variants of one module ---- */

/* It never changes, so any number of threads may use it at once. It may outlive its optimizer. */
typedef struct hone_module hone_module;

/* These two are laid out like VkSpecializationMapEntry and VkSpecializationInfo. */
typedef struct hone_specialization_entry {
    uint32_t constant_id;
    uint32_t offset;
    size_t size;
} hone_specialization_entry;

typedef struct hone_specialization_info {
    uint32_t entry_count;
    const hone_specialization_entry *entries;
    size_t data_size;
    const void *data;
} hone_specialization_info;

/* A run that keeps its result: it checks the module and applies the optimizer's flags, once for all variants.
 * Only --freeze-spec-const waits: it then freezes whatever a variant gives no value. If the run fails,
 * `*module` is null. */
HONE_API hone_status hone_load(hone_optimizer *optimizer, const uint32_t *words, size_t count,
                               hone_module **module);

/* A run that freezes the constants in `info`, which may be null, and optimizes as far as the flags that the
 * module was loaded with ask. As in Vulkan, an id that the module lacks is ignored. The optimizer lends its
 * memory and its callback; its own flags play no part. `*out` lives until its next run. */
HONE_API hone_status hone_specialize(hone_optimizer *optimizer, const hone_module *module,
                                     const hone_specialization_info *info, const uint32_t **out,
                                     size_t *out_count);

/* The same for a variant in which members of push constants or uniform blocks are known too. Each assumption
 * is a value of --assume, such as "gamma=2.2" or "width=1..4096". A member that the module lacks is ignored,
 * with a warning. */
HONE_API hone_status hone_specialize_assuming(hone_optimizer *optimizer, const hone_module *module,
                                              const hone_specialization_info *info,
                                              const char *const *assumptions, size_t assumption_count,
                                              const uint32_t **out, size_t *out_count);

/* Does nothing with null. */
HONE_API void hone_module_destroy(hone_module *module);

/* ---- Profiles ---- */

/* The number by which a profile knows a module. It is the same for either byte order, and in every version.
 */
HONE_API uint64_t hone_hash(const uint32_t *words, size_t count);

/* Takes the text of a profile, in place of any earlier one. `name` stands for it in messages. In later runs,
 * and in the variants of modules that are loaded later, a shader's line takes the place of -O and -Os. A
 * shader that has no line gets a warning. A profile that is refused changes nothing.
 *
 * Where a line leaves a variant's constants open, their values become their defaults. So the variant computes
 * the same whether or not the driver is given the values too. */
HONE_API hone_status hone_set_profile(hone_optimizer *optimizer, const char *name, const char *text,
                                      size_t size);

/* 1 if the profile that the module was loaded with has a line for this variant, and else 0. `info` may be
 * null. */
HONE_API int hone_is_tuned(const hone_module *module, const hone_specialization_info *info);

#ifdef __cplusplus
}
#endif

#endif
