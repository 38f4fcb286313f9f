/* Makes the regions of an interface, and says which scalar lies where in them. */
#ifndef HONE_TOOL_CHECK_REFLECT_LAYOUT_H
#define HONE_TOOL_CHECK_REFLECT_LAYOUT_H

#include "tool/check/reflect/interface.h"

/* An empty region. Returns its index. */
uint32_t add_region(Interface *interface, const char *format, ...) PRINTF_LIKE(2, 3);

/* Grows a region to hold a scalar at an offset. The first scalar that is given a place keeps it. */
void place_scalar(const Interface *interface, Region *region, uint64_t offset, Scalar scalar);
void place_scalars(const Interface *interface, Region *region, Scalar scalar, uint32_t count);

/* Follows a type's Offset and stride decorations. Each type that it points to gets a region of its own. */
void lay_out_block(Interface *interface, Region *region, Instruction type);

/* How many elements a vector, a matrix or an array of known length has. */
uint32_t element_count(const Interface *interface, Instruction type);

/* The scalar and vector types that make up a type, in order. */
Instructions leaves_of(const Interface *interface, Instruction type);

#endif
