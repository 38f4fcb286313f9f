#include "tool/check/reflect/layout.h"

#include <stdio.h>

enum {
    RUNTIME_ARRAY_BYTES = 64 * 1024,
    FULL_RUNTIME_ARRAY_BYTES = FULL_SIDE * FULL_SIDE * ATTRIBUTE_SIZE,
    MIN_RUNTIME_ELEMENTS = 4,
    MAX_REGION_BYTES = 32 * 1024 * 1024,
    MAX_PIECES = 4 * MAX_REGION_BYTES,
    MAX_LEAVES = 1024 /* far more than a stage has locations */
};

uint32_t add_region(Interface *interface, const char *format, ...) {
    Arena *arena = &context_of(interface)->arena;
    Region *region = NEW_ZEROED(arena, Region, 1);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(region->name, sizeof region->name, format, arguments);
    va_end(arguments);
    PUSH(arena, interface->regions, region);
    return interface->regions.count - 1;
}

static void grow_region(const Interface *interface, Region *region, uint64_t size) {
    if (size > MAX_REGION_BYTES)
        UNSUPPORTED(interface, "%s is larger than %d MiB", region->name, MAX_REGION_BYTES >> 20);
    if (size > region->capacity) {
        uint8_t *scalars = NEW_ZEROED(&context_of(interface)->arena, uint8_t, 2 * size + ATTRIBUTE_SIZE);
        if (region->size) memcpy(scalars, region->scalars, region->size);
        region->scalars = scalars;
        region->capacity = 2 * (uint32_t)size;
    }
    if (size > region->size) region->size = (uint32_t)size;
}

void place_scalar(const Interface *interface, Region *region, uint64_t offset, Scalar scalar) {
    grow_region(interface, region, offset + scalar_size(scalar));
    if (region->scalars[offset] == SCALAR_PADDING) region->scalars[offset] = (uint8_t)scalar;
}

void place_scalars(const Interface *interface, Region *region, Scalar scalar, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) place_scalar(interface, region, region->size, scalar);
}

uint32_t element_count(const Interface *interface, Instruction type) {
    if (type.opcode != OpTypeArray) return word_of(type, ELEMENT_COUNT);
    uint32_t length = interface->constants[result_of(follow(interface->shader, type, ELEMENT_COUNT))];
    if (length == ABSENT) UNSUPPORTED(interface, "the length of array %%%u is not known", result_of(type));
    return length;
}

/* A value that waits to be laid out. The matrix layout is inherited from the enclosing member. */
typedef struct Piece {
    Region *region;
    Instruction type;
    uint64_t offset;
    uint32_t matrix_stride;
    bool is_row_major;
    uint64_t copies, stride; /* how many more like it follow, and how far apart */
} Piece;

typedef struct LayoutWalk {
    Interface *interface;
    /* If the module casts integers to this type, its 64-bit integers are addresses. */
    Instruction cast_pointer;
    VECTOR(Piece) pending;
    uint32_t visited;
} LayoutWalk;

static void add_piece(LayoutWalk *layout, Piece whole, Instruction part, uint64_t offset) {
    /* This ends because parts are declared before the whole, and each pointee is laid out once. */
    if (!part.count || (part.words >= whole.type.words && part.opcode != OpTypePointer))
        fail(context_of(layout->interface), FAILURE_INVALID, "%s: type %%%u is malformed",
             layout->interface->shader->path, result_of(whole.type));
    whole.type = part;
    whole.offset += offset;
    PUSH(&context_of(layout->interface)->arena, layout->pending, whole);
}

static uint64_t runtime_bytes(const LayoutWalk *layout) {
    return layout->interface->is_full_size ? FULL_RUNTIME_ARRAY_BYTES : RUNTIME_ARRAY_BYTES;
}

static void lay_out_members(LayoutWalk *layout, Piece piece) {
    const Shader *shader = layout->interface->shader;
    uint32_t id = result_of(piece.type);
    for (uint32_t i = 0; i < member_count(piece.type); i++) {
        uint32_t offset = member_decoration(shader, id, i, DecorationOffset);
        if (offset == ABSENT) UNSUPPORTED(layout->interface, "%s has no explicit layout", piece.region->name);
        piece.matrix_stride = member_decoration(shader, id, i, DecorationMatrixStride);
        piece.is_row_major = member_decoration(shader, id, i, DecorationRowMajor) != ABSENT;
        add_piece(layout, piece, follow(shader, piece.type, FIRST_MEMBER + i), offset);
    }
}

static void lay_out_elements(LayoutWalk *layout, Piece piece) {
    const Shader *shader = layout->interface->shader;
    uint64_t stride = decoration(shader, result_of(piece.type), DecorationArrayStride);
    if (stride == ABSENT || !stride)
        UNSUPPORTED(layout->interface, "%s has no explicit layout", piece.region->name);
    uint64_t count = piece.type.opcode == OpTypeArray ? element_count(layout->interface, piece.type)
                                                      : runtime_bytes(layout) / stride + MIN_RUNTIME_ELEMENTS;
    grow_region(layout->interface, piece.region, piece.offset + count * stride);
    piece.copies = count - 1;
    piece.stride = stride;
    if (count) add_piece(layout, piece, follow(shader, piece.type, ELEMENT_TYPE), 0);
}

static void lay_out_numbers(const LayoutWalk *layout, Piece piece) {
    const Shader *shader = layout->interface->shader;
    bool is_matrix = piece.type.opcode == OpTypeMatrix;
    Instruction column = column_type(shader, piece.type);
    Scalar scalar = scalar_of_type(lane_type(shader, column));
    bool is_transposed = is_matrix && piece.is_row_major;
    uint64_t column_step = is_transposed ? scalar_size(scalar) : piece.matrix_stride;
    uint64_t row_step = is_transposed ? piece.matrix_stride : scalar_size(scalar);
    for (uint32_t i = 0; i < (is_matrix ? word_of(piece.type, ELEMENT_COUNT) : 1); i++)
        for (uint32_t j = 0; j < lane_count(column); j++)
            place_scalar(layout->interface, piece.region, piece.offset + i * column_step + j * row_step,
                         scalar);
}

/* A pointer with a stride may be stepped, so what it points to is repeated. */
static uint32_t pointee_region(LayoutWalk *layout, Instruction pointer) {
    Interface *interface = layout->interface;
    Instruction pointee = follow(interface->shader, pointer, POINTER_POINTEE);
    for (uint32_t i = 0; i < interface->regions.count; i++)
        if (region_at(interface, i)->pointee == result_of(pointee)) return i;
    uint32_t index = add_region(interface, "pointee %%%u", result_of(pointee));
    Region *region = region_at(interface, index);
    region->pointee = result_of(pointee);
    region->is_output = true;
    uint32_t stride = decoration(interface->shader, result_of(pointer), DecorationArrayStride);
    Piece piece = {.region = region, .type = pointee, .stride = stride};
    if (stride && stride != ABSENT) piece.copies = (runtime_bytes(layout) - 1) / stride;
    PUSH(&context_of(interface)->arena, layout->pending, piece);
    return index;
}

static void lay_out_address(LayoutWalk *layout, Piece piece, Instruction pointer) {
    Relocation relocation = {(uint32_t)piece.offset, pointee_region(layout, pointer)};
    place_scalar(layout->interface, piece.region, piece.offset, SCALAR_INT64);
    PUSH(&context_of(layout->interface)->arena, piece.region->relocations, relocation);
}

static void lay_out_piece(LayoutWalk *layout, Piece piece) {
    if (++layout->visited > MAX_PIECES)
        UNSUPPORTED(layout->interface, "%s has too many parts", piece.region->name);
    if (piece.copies) {
        Piece next = piece;
        next.offset += piece.stride;
        next.copies--;
        PUSH(&context_of(layout->interface)->arena, layout->pending, next);
        piece.copies = 0;
    }
    switch (piece.type.opcode) {
    case OpTypeStruct: lay_out_members(layout, piece); break;
    case OpTypeArray:
    case OpTypeRuntimeArray: lay_out_elements(layout, piece); break;
    case OpTypePointer: lay_out_address(layout, piece, piece.type); break;
    case OpTypeInt:
        if (layout->cast_pointer.count && scalar_of_type(piece.type) == SCALAR_INT64)
            lay_out_address(layout, piece, layout->cast_pointer);
        else
            lay_out_numbers(layout, piece);
        break;
    case OpTypeFloat:
    case OpTypeVector:
    case OpTypeMatrix: lay_out_numbers(layout, piece); break;
    default: UNSUPPORTED(layout->interface, "%s holds a type that cannot be filled", piece.region->name);
    }
}

void lay_out_block(Interface *interface, Region *region, Instruction type) {
    const Shader *shader = interface->shader;
    LayoutWalk layout = {.interface = interface,
                         .cast_pointer = follow(shader, find_opcode(shader, OpConvertUToPtr), RESULT_TYPE)};
    lay_out_piece(&layout, (Piece){.region = region, .type = type});
    while (layout.pending.count) lay_out_piece(&layout, POP(layout.pending));
    /* Whole vectors, because a device may drop all of an access that is partly out of bounds. */
    grow_region(interface, region,
                (region->size + ATTRIBUTE_SIZE - 1) / ATTRIBUTE_SIZE * (uint64_t)ATTRIBUTE_SIZE);
}

Instructions leaves_of(const Interface *interface, Instruction type) {
    Arena *arena = &context_of(interface)->arena;
    Instructions leaves = {0}, pending = {0};
    uint32_t visited = 0;
    PUSH(arena, pending, type);
    while (pending.count) {
        Instruction next = POP(pending);
        bool is_struct = next.opcode == OpTypeStruct;
        if (!is_struct && next.opcode != OpTypeArray && next.opcode != OpTypeMatrix) {
            PUSH(arena, leaves, next);
            continue;
        }
        for (uint32_t i = is_struct ? member_count(next) : element_count(interface, next); i-- > 0;) {
            if (++visited > MAX_LEAVES) UNSUPPORTED(interface, "an input or an output is too large");
            PUSH(arena, pending,
                 follow(interface->shader, next, is_struct ? FIRST_MEMBER + i : ELEMENT_TYPE));
        }
    }
    return leaves;
}
