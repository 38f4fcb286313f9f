/* A variant is a shader as one strategy leaves it for one set of specialization constants. Each is made once,
 * by the first thread that needs it, while other threads make others. */
#ifndef HONE_LAYER_SHADER_VARIANTS_H
#define HONE_LAYER_SHADER_VARIANTS_H

#include "layer/shader/shaders.h"

typedef enum Freezing {
    FREEZE_WHERE_IT_PAYS,
    FREEZE_AS_PROFILED, /* the same, unless the profile has a line, which then replaces -O too */
    FREEZE_ALWAYS,
    FREEZE_NEVER /* the driver specializes */
} Freezing;

typedef struct Strategy {
    const char *flags; /* with spaces between them; null leaves the shader untouched */
    Freezing freezing;
} Strategy;

/* One use of a shader. It lives as long as the create-info that it was read from. */
typedef struct Stage {
    Shader *shader;
    VkShaderStageFlagBits kind;
    const char *entry_point;
    const VkSpecializationInfo *constants; /* or null */
} Stage;

typedef struct Variant {
    CacheEntry entry;
    bool is_made;
    Code code; /* without words if the original is to go through */
} Variant;

void init_variant_cache(Cache *cache);

/* Null if the original is to go through. If that is because of a failure, it is in the log, once. */
Variant *acquire_variant(Instance *instance, const Stage *stage, Strategy strategy);

/* Does nothing with null. */
void release_variant(Variant *variant);

#endif
