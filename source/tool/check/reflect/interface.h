/* All that an entry point reads and writes, described as regions of bytes with a scalar type at each place.
 *
 * Buffers, images, push constants, vertices, render targets and captured outputs are all regions, so one
 * piece of code fills them and one compares them.
 */
#ifndef HONE_TOOL_CHECK_REFLECT_INTERFACE_H
#define HONE_TOOL_CHECK_REFLECT_INTERFACE_H

#include "tool/check/module/specialization.h"

#include <vulkan/vulkan.h>

enum {
    BLANK_BYTE = 0xcd,   /* what a render target or a capture holds until it is written */
    ATTRIBUTE_SIZE = 16, /* room for four components */
    DRAW_COUNT = 8,
    INSTANCE_COUNT = 2,
    COMPONENTS = 4, /* of a location */
    MAX_PATCH_VERTICES = 32,
    BUDGET_WORDS = 2, /* the budget of iterations, and a word that nobody reads */
    FULL_SIDE = 1024, /* at full size, a stage runs about the square of this many times */
};

typedef enum Filling {
    FILL_SEEDED,
    FILL_DEPTHS, /* seeded, between 0 and 1 */
    FILL_BLANK,
    FILL_TRIANGLES /* positions that tile the render target */
} Filling;

typedef struct ImageShape {
    VkImageViewType view;
    VkImageUsageFlags usage; /* 0 unless the region is an image */
    VkExtent3D extent;
    uint32_t levels, layers, texel_size;
    bool is_multisampled;
} ImageShape;

/* A place in a region that holds the device address of another. */
typedef struct Relocation {
    uint32_t offset, region;
} Relocation;

typedef struct Region {
    char name[48];
    uint32_t size, capacity;
    uint8_t *scalars; /* a Scalar for each byte */
    VECTOR(Relocation) relocations;
    Filling filling;
    bool is_output;
    VkFormat format; /* of an image, a texel buffer or an attribute */
    ImageShape image;
    uint32_t pointee; /* the type for which the region is reached through its address, or 0 */
} Region;

/* What an image type asks of the view that is bound to it. All zero for anything else. */
typedef struct ImageKind {
    uint32_t dimension, is_arrayed, is_multisampled, format, scalar, is_signed;
} ImageKind;

/* The elements of an array of descriptors cycle through consecutive regions. */
typedef struct Binding {
    uint32_t set, number, count;
    uint32_t driver_number; /* differs from `number` if an earlier binding has that too */
    VkDescriptorType type;
    ImageKind image;
    uint32_t first_region, region_count;
    uint32_t attachment; /* the InputAttachmentIndex */
    bool compares_depth, samples_integers;
    bool is_internal; /* the checker's own, not the module's */
} Binding;

/* A variable that needs a descriptor. */
typedef struct Descriptor {
    uint32_t variable;
    Instruction type; /* of one element: a block, an image or a sampler */
    Binding wanted;
} Descriptor;

/* One location of the stage's input or output. */
typedef struct Slot {
    uint32_t location;   /* ABSENT for Position */
    uint32_t components; /* a mask */
    uint32_t starts;     /* a mask of the components at which a variable starts */
    Scalar scalar;
    bool is_signed, is_per_patch;
    uint32_t region; /* of an input's attribute or of a colour's render target */
} Slot;

typedef VECTOR(Slot) Slots;

/* An input or output variable, or one member of it if it is a block. */
typedef struct Varying {
    uint32_t variable, block, member, type;
    uint32_t built_in, location, component; /* what identifies it in another module */
    uint32_t offset;                        /* within a captured vertex */
} Varying;

typedef VECTOR(Varying) Varyings;

typedef struct Interface {
    const Shader *shader;
    Instruction entry;
    const uint32_t *constants; /* from evaluate_constants() */
    VECTOR(Region *) regions;
    VECTOR(Descriptor) descriptors;
    VECTOR(Binding) bindings;
    Slots inputs, outputs;
    Varyings captured;
    uint32_t capture_stride, vertices_per_draw, patch_vertices;
    uint32_t patch_binding; /* the number, in set 0, where the outputs of a control shader are stored */
    uint32_t budget;        /* the index of the binding that holds the budget of iterations, or ABSENT */
    bool is_full_size;
    uint32_t push_constants, positions, capture, depth; /* regions, or ABSENT */
} Interface;

/* Fails as unsupported, with the reason, if the checker cannot supply what the entry point needs. */
Interface *reflect_interface(const Shader *shader, Instruction entry, Specialization specialization);

/* The same with large render targets and runtime arrays, for timing. */
Interface *reflect_at_full_size(const Shader *shader, Instruction entry, Specialization specialization);

/* Adds the buffer that bound_loops() needs. */
void add_budget(Interface *interface);

/* Why a module B cannot run on the interface of A, or null. It may use less than A does, but nothing else. */
const char *find_mismatch(const Interface *interface, const Shader *other, Specialization specialization);

/* Of a render target, in pixels. */
static inline uint32_t target_side(const Interface *interface) {
    return interface->is_full_size ? FULL_SIDE : 8;
}

static inline Region *region_at(const Interface *interface, uint32_t index) {
    return interface->regions.items[index];
}
static inline Context *context_of(const Interface *interface) { return interface->shader->context; }
static inline uint32_t model_of(const Interface *interface) { return entry_model(interface->entry); }

#define UNSUPPORTED(interface, ...) fail(context_of(interface), FAILURE_UNSUPPORTED, __VA_ARGS__)

#endif
