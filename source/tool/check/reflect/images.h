/* Chooses a format and a size for each image, and lays out its texels. */
#ifndef HONE_TOOL_CHECK_REFLECT_IMAGES_H
#define HONE_TOOL_CHECK_REFLECT_IMAGES_H

#include "tool/check/reflect/interface.h"

static inline bool is_storage_image(Instruction type) { return word_of(type, IMAGE_SAMPLED) == 2; }

/* For a descriptor of an OpTypeImage: an image, a texel buffer or an input attachment. */
void lay_out_image(const Interface *interface, Region *region, Instruction type, const Binding *binding);

void lay_out_color_target(const Interface *interface, Region *region, Slot slot);
void lay_out_depth_target(const Interface *interface, Region *region);

/* Four components of a slot's type. */
VkFormat format_of_slot(Slot slot);

VkExtent3D level_extent(const ImageShape *shape, uint32_t level);
uint32_t level_size(const ImageShape *shape, uint32_t level);

#endif
