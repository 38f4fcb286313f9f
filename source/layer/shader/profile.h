/* The profile that the settings name. */
#ifndef HONE_LAYER_SHADER_PROFILE_H
#define HONE_LAYER_SHADER_PROFILE_H

#include "layer/shader/spirv.h"
#include "layer/support/log.h"

#include <spirv-hone/hone.h>

typedef struct Profile Profile;

/* `path` and `flags` must outlive it. Null if it cannot be read or is refused, which is then in the log. */
Profile *open_profile(const char *path, const char *flags, const Log *log);

/* Does nothing with null. */
void close_profile(Profile *profile);

/* Loads a module for those of its variants that have a line. Any thread may call it. Null on failure. */
hone_module *load_with_profile(Profile *profile, Code code);

#endif
