/* Copies of the program's create-infos in which the stages have other code.
 *
 * Nothing of the program's is written to. A copy shares its pNext chains, names and specialization constants
 * with the original, so it is good for as long as that is. */
#ifndef HONE_LAYER_PATCH_H
#define HONE_LAYER_PATCH_H

#include "layer/shader/variants.h"

/* It is asked once for each stage that has SPIR-V, in order. */
typedef Strategy ChooseStrategy(void *user, const Stage *stage);

typedef struct PatchedStage {
    uint32_t owner;        /* the index of its create-info */
    Stage stage;           /* without a shader if it has no SPIR-V */
    Variant *variant;      /* null if it is untouched */
    VkShaderModule module; /* of the variant */
    void *chain;           /* that of a translated module identifier */
} PatchedStage;

/* The create-infos of one call. */
typedef struct Batch {
    Device *device;
    void *infos; /* an array like the program's */
    uint32_t stage_count;
    PatchedStage *stages;                         /* of all the infos, in order */
    VkPipelineShaderStageCreateInfo *stage_infos; /* beside those */
    bool is_changed;
} Batch;

/* `infos` is an array of at least one create-info for compute, graphics or ray-tracing pipelines, or for
 * shader objects. A stage that cannot be optimized stays as it is. Null if there is no memory. */
Batch *patch_create_infos(Device *device, const void *infos, uint32_t count, ChooseStrategy *choose,
                          void *user);

/* Once the driver is done with the infos. Does nothing with null. */
void free_batch(Batch *batch);

/* The size of one element of such an array, or 0 for a structure of another type. */
size_t create_info_size(const void *info);

#endif
