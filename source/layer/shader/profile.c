/* A profile belongs to an optimizer, and an optimizer to one thread at a time. So that the text is not parsed
 * for each shader, and no thread waits for another, the optimizers that have it are kept in a pool. */
#include "layer/shader/profile.h"

#include "layer/shader/flags.h"
#include "layer/support/lock.h"
#include "tool/common/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PROFILE = 1 << 28, POOL_SIZE = 64 };

struct Profile {
    const char *path, *flags;
    Bytes text;
    Lock lock;
    uint32_t idle_count;
    hone_optimizer *idle[POOL_SIZE];
};

/* A line takes the place of the recipes, so to run them on loading would be wasted. */
static hone_status create_loader(const Profile *profile, hone_optimizer **loader) {
    hone_status status = create_optimizer(profile->flags, WITHOUT_RECIPES, loader);
    if (status == HONE_OK) status = hone_set_flag(*loader, "--freeze-spec-const");
    return status == HONE_OK
               ? hone_set_profile(*loader, profile->path, profile->text.data, profile->text.size)
               : status;
}

Profile *open_profile(const char *path, const char *flags, const Log *log) {
    Profile *profile = calloc(1, sizeof *profile);
    if (!profile || !read_file(path, LARGEST_PROFILE, &profile->text)) {
        log_problem(log, "no shader is optimized: %s: %s", path, strerror(errno));
        free(profile);
        return NULL;
    }
    profile->path = path;
    profile->flags = flags;
    init_lock(&profile->lock);
    hone_status status = create_loader(profile, &profile->idle[profile->idle_count++]);
    if (status == HONE_OK) return profile;
    log_problem(log, "no shader is optimized: %s", describe_failure(profile->idle[0], status));
    close_profile(profile);
    return NULL;
}

void close_profile(Profile *profile) {
    if (!profile) return;
    while (profile->idle_count) hone_destroy(profile->idle[--profile->idle_count]);
    destroy_lock(&profile->lock);
    free(profile->text.data);
    free(profile);
}

hone_module *load_with_profile(Profile *profile, Code code) {
    take_lock(&profile->lock);
    hone_optimizer *loader = profile->idle_count ? profile->idle[--profile->idle_count] : NULL;
    drop_lock(&profile->lock);

    hone_module *module = NULL;
    bool is_ready = loader || create_loader(profile, &loader) == HONE_OK;
    if (is_ready) (void)hone_load(loader, code.words, code.count, &module);

    take_lock(&profile->lock);
    bool is_kept = is_ready && profile->idle_count < POOL_SIZE;
    if (is_kept) profile->idle[profile->idle_count++] = loader;
    drop_lock(&profile->lock);
    if (!is_kept) hone_destroy(loader);
    return module;
}
