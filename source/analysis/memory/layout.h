/* Byte layout: where a module's decorations put each part of a block, and where a set of rules would. */
#ifndef HONE_ANALYSIS_MEMORY_LAYOUT_H
#define HONE_ANALYSIS_MEMORY_LAYOUT_H

#include "ir/ir.h"

/* ---- As declared ---- */

/* A matrix type has no layout. It takes that of the struct member that holds it, through any arrays. */
typedef struct MatrixLayout {
    uint32_t stride; /* 0 if there is none */
    bool is_row_major;
} MatrixLayout;

MatrixLayout matrix_layout(const Module *module, TypeId structure, uint32_t member);
/* False if the member has no Offset. */
bool member_offset(const Module *module, TypeId structure, uint32_t member, uint32_t *offset);
/* Of an array or a pointer; 0 if it has none. */
uint32_t array_stride(const Module *module, TypeId type);
/* Like Type.length for an array, but it also knows a length that was frozen after the type was digested. */
uint32_t current_length(const Module *module, TypeId array);

/* Up to where the next member may start: unlike a byte range, it has the padding of a matrix's last column.
 * 0 if that is not known. */
uint64_t reserved_size(const Module *module, TypeId type, MatrixLayout matrix);

/* From the first byte of data to just past the last. Padding at the end is not part of it. */
typedef struct ByteRange {
    uint64_t start, end;
} ByteRange;

/* The bytes that a path of constant indexes covers in a value of this type. False if a decoration is missing,
 * an index is out of range, or the part's size is not known. Any index of a runtime array is in range. */
bool find_byte_range(const Module *module, TypeId type, const uint32_t *path, uint32_t length,
                     ByteRange *range);

/* An alignment that a value and the part of it at this path share, if either has the given one. To allow for
 * every index of an array, pass 1. An alignment of 0, which stands for none, stays 0. */
uint32_t common_alignment(const Module *module, TypeId type, const uint32_t *path, uint32_t length,
                          uint32_t alignment);

/* ---- By rule ---- */

typedef enum LayoutRules { LAYOUT_STD140, LAYOUT_STD430, LAYOUT_SCALAR, LAYOUT_HLSL_CBUFFER } LayoutRules;

typedef struct Footprint {
    uint32_t size; /* saturates at UINT32_MAX; an array of unknown length counts one element */
    uint32_t alignment;
} Footprint;

typedef struct Packing {
    LayoutRules rules;
    Footprint *footprints[2]; /* by whether matrices are row-major, and then by type */
} Packing;

/* In scratch memory. It knows the types that there are now, and reads no offset or stride. */
Packing pack_types(Module *module, LayoutRules rules);

static inline Footprint footprint_of(const Packing *packing, TypeId type, bool is_row_major) {
    return packing->footprints[is_row_major][type];
}

/* The offset of a member, if those before it end at `end`. */
uint64_t next_offset(LayoutRules rules, uint64_t end, Footprint member);

#endif
