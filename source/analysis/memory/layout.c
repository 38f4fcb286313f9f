#include "analysis/memory/layout.h"

enum { ADDRESS_BYTES = 8, BOOL_BYTES = 4, VEC4_BYTES = 16 };

/* ---- As declared ---- */

MatrixLayout matrix_layout(const Module *module, TypeId structure, uint32_t member) {
    if (type_at(module, innermost_element(module, member_type(module, structure, member)))->kind !=
        TYPE_MATRIX)
        return (MatrixLayout){0};
    InstId declaration = type_at(module, structure)->declaration;
    InstId stride = find_member_decoration(module, declaration, member, DecorationMatrixStride);
    return (MatrixLayout){stride ? decoration_value(module, stride) : 0,
                          find_member_decoration(module, declaration, member, DecorationRowMajor) != NO_INST};
}

bool member_offset(const Module *module, TypeId structure, uint32_t member, uint32_t *offset) {
    InstId decoration =
        find_member_decoration(module, type_at(module, structure)->declaration, member, DecorationOffset);
    if (decoration) *offset = decoration_value(module, decoration);
    return decoration != NO_INST;
}

uint32_t array_stride(const Module *module, TypeId type) {
    InstId decoration = find_decoration(module, type_at(module, type)->declaration, DecorationArrayStride);
    return decoration ? decoration_value(module, decoration) : 0;
}

uint32_t current_length(const Module *module, TypeId array) {
    InstId declaration = type_at(module, array)->declaration;
    uint64_t length;
    bool is_known = opcode_of(module, declaration) == OpTypeArray &&
                    scalar_constant(module, array_length(module, declaration), &length) &&
                    length <= UINT32_MAX;
    return is_known ? (uint32_t)length : 0;
}

/* A part of a block. */
typedef struct Part {
    TypeId type;
    uint64_t offset;
    MatrixLayout matrix; /* of a column too, whose components lie a stride apart if it is row-major */
} Part;

static uint32_t element_stride(const Module *module, const Part *part) {
    const Type *type = type_at(module, part->type);
    if (is_array(type)) return array_stride(module, part->type);
    if (type->kind != TYPE_MATRIX && type->kind != TYPE_VECTOR) return 0;
    bool steps_by_stride = (type->kind == TYPE_VECTOR) == part->matrix.is_row_major;
    return steps_by_stride ? part->matrix.stride : type->width / 8u;
}

static bool enter_part(const Module *module, Part *part, uint32_t index) {
    TypeId inner = member_type(module, part->type, index);
    if (!inner) return false;
    if (type_at(module, part->type)->kind == TYPE_STRUCT) {
        uint32_t offset;
        if (!member_offset(module, part->type, index, &offset)) return false;
        part->offset += offset;
        part->matrix = matrix_layout(module, part->type, index);
    } else {
        uint64_t stride = element_stride(module, part);
        if (!stride) return false;
        part->offset += index * stride;
    }
    part->type = inner;
    return part->offset <= UINT32_MAX;
}

/* Members do not overlap, so the one that starts last also ends last. */
static uint32_t last_member(const Module *module, const Type *structure) {
    uint32_t member = 0, offset = 0;
    FOR_EACH_ANNOTATION (annotation, module, structure->declaration) {
        if (opcode_of(module, annotation) != OpMemberDecorate ||
            decoration_kind(module, annotation) != DecorationOffset ||
            decoration_value(module, annotation) < offset)
            continue;
        member = annotated_member(module, annotation);
        offset = decoration_value(module, annotation);
    }
    return member;
}

/* Walks down the last parts to a scalar. Returns where that ends, or 0. */
static uint64_t end_of_part(const Module *module, Part part, bool pads_columns) {
    for (;;) {
        const Type *type = type_at(module, part.type);
        if (type->kind == TYPE_INT || type->kind == TYPE_FLOAT) return part.offset + type->width / 8u;
        if (type->kind == TYPE_POINTER) return part.offset + ADDRESS_BYTES;
        if (type->kind == TYPE_MATRIX && pads_columns && part.matrix.stride && !part.matrix.is_row_major)
            return part.offset + (uint64_t)type->length * part.matrix.stride;
        uint32_t length = is_array(type) ? current_length(module, part.type) : type->length;
        uint32_t last = type->kind == TYPE_STRUCT ? last_member(module, type) : length - 1;
        if (!length || !enter_part(module, &part, last)) return 0;
    }
}

uint64_t reserved_size(const Module *module, TypeId type, MatrixLayout matrix) {
    return end_of_part(module, (Part){type, 0, matrix}, true);
}

bool find_byte_range(const Module *module, TypeId type, const uint32_t *path, uint32_t length,
                     ByteRange *range) {
    Part part = {.type = type};
    for (uint32_t i = 0; i < length; i++)
        if (!enter_part(module, &part, path[i])) return false;
    *range = (ByteRange){part.offset, end_of_part(module, part, false)};
    return range->end != 0;
}

uint32_t common_alignment(const Module *module, TypeId type, const uint32_t *path, uint32_t length,
                          uint32_t alignment) {
    if (!alignment) return 0;
    Part part = {.type = type};
    uint32_t bits = alignment;
    for (uint32_t i = 0; i < length; i++) {
        const Type *whole = type_at(module, part.type);
        uint32_t offset = 1;
        if (whole->kind == TYPE_STRUCT) {
            member_offset(module, part.type, path[i], &offset);
            part.matrix = matrix_layout(module, part.type, path[i]);
        } else {
            /* The stride of a matrix that no member leads to is some multiple of its scalar's size. */
            uint32_t stride = element_stride(module, &part);
            offset = path[i] * (stride ? stride : is_array(whole) ? 1 : whole->width / 8u);
        }
        bits |= offset;
        part.type = member_type(module, part.type, whole->kind == TYPE_STRUCT ? path[i] : 0);
    }
    return bits & (0 - bits);
}

/* ---- By rule ---- */

static uint64_t round_up(uint64_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static Footprint saturated(uint64_t size, uint32_t alignment) {
    return (Footprint){size < UINT32_MAX ? (uint32_t)size : UINT32_MAX, alignment};
}

/* These rules align a vector as its components, and let the next member use the padding of an aggregate. */
static bool packs_tightly(LayoutRules rules) {
    return rules == LAYOUT_SCALAR || rules == LAYOUT_HLSL_CBUFFER;
}

static uint32_t aggregate_alignment(LayoutRules rules, uint32_t alignment) {
    bool uses_vec4s = rules == LAYOUT_STD140 || rules == LAYOUT_HLSL_CBUFFER;
    return uses_vec4s && alignment < VEC4_BYTES ? VEC4_BYTES : alignment;
}

uint64_t next_offset(LayoutRules rules, uint64_t end, Footprint member) {
    uint64_t offset = round_up(end, member.alignment);
    bool straddles = offset % VEC4_BYTES + member.size > VEC4_BYTES;
    return rules == LAYOUT_HLSL_CBUFFER && straddles ? round_up(offset, VEC4_BYTES) : offset;
}

static Footprint pack_vector(LayoutRules rules, uint32_t scalar_bytes, uint32_t length) {
    uint32_t aligned_length = packs_tightly(rules) ? 1 : length < 3 ? length : 4;
    return saturated((uint64_t)scalar_bytes * length, scalar_bytes * (aligned_length ? aligned_length : 1));
}

static Footprint pack_array(LayoutRules rules, Footprint element, uint32_t length) {
    uint32_t alignment = aggregate_alignment(rules, element.alignment);
    uint64_t stride = saturated(round_up(element.size, alignment), alignment).size;
    return saturated((length ? length - 1 : 0) * stride + (packs_tightly(rules) ? element.size : stride),
                     alignment);
}

static Footprint pack_struct(const Module *module, const Packing *packing, TypeId type) {
    uint64_t end = 0;
    uint32_t alignment = aggregate_alignment(packing->rules, 1);
    for (uint32_t i = 0; i < type_at(module, type)->length; i++) {
        Footprint member =
            footprint_of(packing, member_type(module, type, i), matrix_layout(module, type, i).is_row_major);
        end = next_offset(packing->rules, end, member) + member.size;
        if (member.alignment > alignment) alignment = member.alignment;
    }
    return saturated(packs_tightly(packing->rules) ? end : round_up(end, alignment), alignment);
}

static Footprint pack_type(const Module *module, const Packing *packing, TypeId id, bool is_row_major) {
    const Type *type = type_at(module, id);
    LayoutRules rules = packing->rules;
    Footprint element = footprint_of(packing, type->element, is_row_major);
    switch (opcode_of(module, type->declaration)) {
    case OpTypeBool: return pack_vector(rules, BOOL_BYTES, 1);
    case OpTypeInt:
    case OpTypeFloat: return pack_vector(rules, (literal(module, type->declaration, 0) - 1) / 8 + 1, 1);
    case OpTypeVector: return pack_vector(rules, element.size, type->length);
    case OpTypeMatrix: {
        uint32_t rows = type_at(module, type->element)->length,
                 bytes = footprint_of(packing, type->scalar, false).size;
        return is_row_major ? pack_array(rules, pack_vector(rules, bytes, type->length), rows)
                            : pack_array(rules, element, type->length);
    }
    case OpTypeArray:
    case OpTypeRuntimeArray: return pack_array(rules, element, type->length);
    case OpTypeStruct: return pack_struct(module, packing, id);
    default: return pack_vector(rules, ADDRESS_BYTES, 1); /* a pointer, or a bindless handle */
    }
}

/* A type is made after its parts, apart from a pointer that is declared ahead. */
Packing pack_types(Module *module, LayoutRules rules) {
    Packing packing = {rules, {NULL, NULL}};
    for (uint32_t is_row_major = 0; is_row_major < 2; is_row_major++) {
        packing.footprints[is_row_major] = NEW_ARRAY(module->scratch, Footprint, module->types.count);
        for (TypeId type = NO_TYPE; type < module->types.count; type++)
            packing.footprints[is_row_major][type] = (Footprint){ADDRESS_BYTES, ADDRESS_BYTES};
    }
    for (TypeId type = NO_TYPE; type < module->types.count; type++)
        for (uint32_t is_row_major = 0; is_row_major < 2; is_row_major++)
            packing.footprints[is_row_major][type] = pack_type(module, &packing, type, is_row_major);
    return packing;
}
