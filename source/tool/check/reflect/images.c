#include "tool/check/reflect/images.h"

#include "tool/check/reflect/layout.h"

enum { IMAGE_SIDE = 16, IMAGE_DEPTH_TEXELS = 4, IMAGE_LEVELS = 4, ARRAY_LAYERS = 4, BUFFER_TEXELS = 1024 };
enum { CUBE_FACES = 6 };

typedef struct TexelFormat {
    VkFormat format;
    Scalar scalar;
    uint32_t count;
} TexelFormat;

/* By SPIR-V's ImageFormat. Packed texels count as one integer. */
static const TexelFormat FORMATS[] = {
    [ImageFormatRgba32f] = {VK_FORMAT_R32G32B32A32_SFLOAT, SCALAR_FLOAT32, 4},
    [ImageFormatRg32f] = {VK_FORMAT_R32G32_SFLOAT, SCALAR_FLOAT32, 2},
    [ImageFormatR32f] = {VK_FORMAT_R32_SFLOAT, SCALAR_FLOAT32, 1},
    [ImageFormatRgba16f] = {VK_FORMAT_R16G16B16A16_SFLOAT, SCALAR_FLOAT16, 4},
    [ImageFormatRg16f] = {VK_FORMAT_R16G16_SFLOAT, SCALAR_FLOAT16, 2},
    [ImageFormatR16f] = {VK_FORMAT_R16_SFLOAT, SCALAR_FLOAT16, 1},
    [ImageFormatRgba16] = {VK_FORMAT_R16G16B16A16_UNORM, SCALAR_NORM16, 4},
    [ImageFormatRg16] = {VK_FORMAT_R16G16_UNORM, SCALAR_NORM16, 2},
    [ImageFormatR16] = {VK_FORMAT_R16_UNORM, SCALAR_NORM16, 1},
    [ImageFormatRgba8] = {VK_FORMAT_R8G8B8A8_UNORM, SCALAR_NORM8, 4},
    [ImageFormatRg8] = {VK_FORMAT_R8G8_UNORM, SCALAR_NORM8, 2},
    [ImageFormatR8] = {VK_FORMAT_R8_UNORM, SCALAR_NORM8, 1},
    [ImageFormatRgba16Snorm] = {VK_FORMAT_R16G16B16A16_SNORM, SCALAR_NORM16, 4},
    [ImageFormatRg16Snorm] = {VK_FORMAT_R16G16_SNORM, SCALAR_NORM16, 2},
    [ImageFormatR16Snorm] = {VK_FORMAT_R16_SNORM, SCALAR_NORM16, 1},
    [ImageFormatRgba8Snorm] = {VK_FORMAT_R8G8B8A8_SNORM, SCALAR_NORM8, 4},
    [ImageFormatRg8Snorm] = {VK_FORMAT_R8G8_SNORM, SCALAR_NORM8, 2},
    [ImageFormatR8Snorm] = {VK_FORMAT_R8_SNORM, SCALAR_NORM8, 1},
    [ImageFormatRgba32i] = {VK_FORMAT_R32G32B32A32_SINT, SCALAR_INT32, 4},
    [ImageFormatRg32i] = {VK_FORMAT_R32G32_SINT, SCALAR_INT32, 2},
    [ImageFormatR32i] = {VK_FORMAT_R32_SINT, SCALAR_INT32, 1},
    [ImageFormatRgba16i] = {VK_FORMAT_R16G16B16A16_SINT, SCALAR_INT16, 4},
    [ImageFormatRg16i] = {VK_FORMAT_R16G16_SINT, SCALAR_INT16, 2},
    [ImageFormatR16i] = {VK_FORMAT_R16_SINT, SCALAR_INT16, 1},
    [ImageFormatRgba8i] = {VK_FORMAT_R8G8B8A8_SINT, SCALAR_INT8, 4},
    [ImageFormatRg8i] = {VK_FORMAT_R8G8_SINT, SCALAR_INT8, 2},
    [ImageFormatR8i] = {VK_FORMAT_R8_SINT, SCALAR_INT8, 1},
    [ImageFormatRgba32ui] = {VK_FORMAT_R32G32B32A32_UINT, SCALAR_INT32, 4},
    [ImageFormatRg32ui] = {VK_FORMAT_R32G32_UINT, SCALAR_INT32, 2},
    [ImageFormatR32ui] = {VK_FORMAT_R32_UINT, SCALAR_INT32, 1},
    [ImageFormatRgba16ui] = {VK_FORMAT_R16G16B16A16_UINT, SCALAR_INT16, 4},
    [ImageFormatRg16ui] = {VK_FORMAT_R16G16_UINT, SCALAR_INT16, 2},
    [ImageFormatR16ui] = {VK_FORMAT_R16_UINT, SCALAR_INT16, 1},
    [ImageFormatRgba8ui] = {VK_FORMAT_R8G8B8A8_UINT, SCALAR_INT8, 4},
    [ImageFormatRg8ui] = {VK_FORMAT_R8G8_UINT, SCALAR_INT8, 2},
    [ImageFormatR8ui] = {VK_FORMAT_R8_UINT, SCALAR_INT8, 1},
    [ImageFormatR64ui] = {VK_FORMAT_R64_UINT, SCALAR_INT64, 1},
    [ImageFormatR64i] = {VK_FORMAT_R64_SINT, SCALAR_INT64, 1},
    [ImageFormatR11fG11fB10f] = {VK_FORMAT_B10G11R11_UFLOAT_PACK32, SCALAR_INT32, 1},
    [ImageFormatRgb10A2] = {VK_FORMAT_A2B10G10R10_UNORM_PACK32, SCALAR_INT32, 1},
    [ImageFormatRgb10a2ui] = {VK_FORMAT_A2B10G10R10_UINT_PACK32, SCALAR_INT32, 1},
};

static const TexelFormat DEPTH_FORMAT = {VK_FORMAT_D32_SFLOAT, SCALAR_FLOAT32, 1};

static TexelFormat four_components(Scalar scalar, bool is_signed) {
    switch (scalar) {
    case SCALAR_FLOAT16: return FORMATS[ImageFormatRgba16f];
    case SCALAR_FLOAT32: return FORMATS[ImageFormatRgba32f];
    case SCALAR_INT16: return FORMATS[is_signed ? ImageFormatRgba16i : ImageFormatRgba16ui];
    default: return FORMATS[is_signed ? ImageFormatRgba32i : ImageFormatRgba32ui];
    }
}

VkFormat format_of_slot(Slot slot) { return four_components(slot.scalar, slot.is_signed).format; }

static uint32_t halved(uint32_t size, uint32_t times) { return size >> times ? size >> times : 1; }

VkExtent3D level_extent(const ImageShape *shape, uint32_t level) {
    VkExtent3D full = shape->extent;
    return (VkExtent3D){halved(full.width, level), halved(full.height, level), halved(full.depth, level)};
}

uint32_t level_size(const ImageShape *shape, uint32_t level) {
    VkExtent3D extent = level_extent(shape, level);
    return extent.width * extent.height * extent.depth * shape->layers * shape->texel_size;
}

static void lay_out_texels(const Interface *interface, Region *region, TexelFormat texel, ImageShape shape) {
    shape.texel_size = texel.count * scalar_size(texel.scalar);
    region->format = texel.format;
    region->image = shape;
    for (uint32_t level = 0; level < shape.levels; level++)
        place_scalars(interface, region, texel.scalar, level_size(&shape, level) / scalar_size(texel.scalar));
}

static ImageShape target_shape(const Interface *interface, VkImageUsageFlags usage) {
    return (ImageShape){.view = VK_IMAGE_VIEW_TYPE_2D,
                        .usage = usage,
                        .extent = {target_side(interface), target_side(interface), 1},
                        .levels = 1,
                        .layers = 1};
}

static ImageShape shape_of_type(const Interface *interface, Instruction type) {
    bool is_arrayed = word_of(type, IMAGE_ARRAYED), is_multisampled = word_of(type, IMAGE_MULTISAMPLED);
    bool is_storage = is_storage_image(type);
    ImageShape shape = {.view = is_arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                        .usage = is_storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT,
                        .extent = {IMAGE_SIDE, IMAGE_SIDE / 2, 1},
                        .levels = is_storage || is_multisampled ? 1 : IMAGE_LEVELS,
                        .layers = is_arrayed ? ARRAY_LAYERS : 1};
    switch (word_of(type, IMAGE_DIM)) {
    case Dim1D:
        shape.view = is_arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
        shape.extent.height = 1;
        break;
    case Dim3D:
        shape.view = VK_IMAGE_VIEW_TYPE_3D;
        shape.extent.depth = IMAGE_DEPTH_TEXELS;
        break;
    case DimCube:
        shape.view = is_arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
        shape.extent.width = shape.extent.height;
        shape.layers *= CUBE_FACES;
        break;
    case DimBuffer: shape = (ImageShape){.extent = {BUFFER_TEXELS, 1, 1}, .levels = 1, .layers = 1}; break;
    case DimSubpassData: shape = target_shape(interface, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT); break;
    default: break;
    }
    shape.is_multisampled = is_multisampled;
    return shape;
}

void lay_out_image(const Interface *interface, Region *region, Instruction type, const Binding *binding) {
    Instruction sampled = follow(interface->shader, type, ELEMENT_TYPE);
    TexelFormat texel = four_components(scalar_of_type(sampled), word_of(sampled, INT_IS_SIGNED));
    uint32_t format = word_of(type, IMAGE_FORMAT);
    if (format >= COUNT_OF(FORMATS)) UNSUPPORTED(interface, "%s has an unknown format", region->name);
    if (format != ImageFormatUnknown) texel = FORMATS[format];
    if (binding->compares_depth) {
        texel = DEPTH_FORMAT;
        region->filling = FILL_DEPTHS;
    }
    lay_out_texels(interface, region, texel, shape_of_type(interface, type));
    /* Samples cannot be copied to a buffer. */
    if (region->image.is_multisampled) region->is_output = false;
}

void lay_out_color_target(const Interface *interface, Region *region, Slot slot) {
    region->filling = FILL_BLANK;
    region->is_output = true;
    lay_out_texels(interface, region, four_components(slot.scalar, slot.is_signed),
                   target_shape(interface, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT));
}

void lay_out_depth_target(const Interface *interface, Region *region) {
    region->filling = FILL_DEPTHS;
    region->is_output = true;
    lay_out_texels(interface, region, DEPTH_FORMAT,
                   target_shape(interface, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
}
