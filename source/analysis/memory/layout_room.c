#include "analysis/memory/layout_room.h"

#include <stdlib.h>

#define UNLIMITED UINT32_MAX

enum { MAX_DEPTH = 8 };

typedef struct Placement {
    uint32_t offset, member;
} Placement;

/* The map holds the complement, so that what it lacks is unlimited. */
static uint32_t room_of(const IdMap *rooms, InstId type) { return ~map_get(rooms, type); }

static void limit_room(IdMap *rooms, InstId type, uint32_t room) {
    if (room < room_of(rooms, type)) map_set(rooms, type, ~room);
}

static uint32_t room_after(uint32_t room, uint64_t offset) {
    return room == UNLIMITED ? room : offset < room ? room - (uint32_t)offset : 0;
}

static uint32_t stride_of(const Module *module, InstId array) {
    InstId decoration = find_decoration(module, array, DecorationArrayStride);
    return decoration ? decoration_value(module, decoration) : 0;
}

/* Up to the last element. The type's digest would not know a length that has just been frozen. */
static bool find_last_offset(const Module *module, InstId array, uint64_t *offset) {
    uint64_t length;
    if (opcode_of(module, array) != OpTypeArray ||
        !scalar_constant(module, array_length(module, array), &length) || !length || length > UINT32_MAX)
        return false;
    *offset = (length - 1) * stride_of(module, array);
    return true;
}

static bool is_placement(const Module *module, InstId annotation) {
    return opcode_of(module, annotation) == OpMemberDecorate &&
           decoration_kind(module, annotation) == DecorationOffset;
}

static Placement placement_of(const Module *module, InstId annotation) {
    return (Placement){decoration_value(module, annotation), annotated_member(module, annotation)};
}

static int compare_placements(const void *left, const void *right) {
    const Placement *a = left, *b = right;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return (a->member > b->member) - (a->member < b->member);
}

static void place_members(Module *module, IdMap *rooms, InstId id) {
    VECTOR(Placement) placements = {0};
    FOR_EACH_ANNOTATION (annotation, module, id)
        if (is_placement(module, annotation))
            PUSH(module->scratch, placements, placement_of(module, annotation));
    if (!placements.count) return;
    qsort(placements.items, placements.count, sizeof(Placement), compare_placements);
    uint32_t end = room_of(rooms, id);
    while (placements.count) {
        Placement last = POP(placements);
        limit_room(rooms, operand(module, id, last.member), room_after(end, last.offset));
        if (last.offset < end) end = last.offset;
    }
}

static void place_elements(const Module *module, IdMap *rooms, InstId id) {
    InstId element = array_element(module, id);
    uint32_t stride = stride_of(module, id);
    if (!stride) return;
    uint64_t last_offset = 0;
    find_last_offset(module, id, &last_offset);
    limit_room(rooms, element, stride);
    limit_room(rooms, element, room_after(room_of(rooms, id), last_offset));
}

/* Backwards, so that a type is met after all that hold it. */
IdMap *find_rooms(Module *module, const InstVector *declarations) {
    IdMap *rooms = new_map(module);
    for (uint32_t i = declarations->count; i--;) {
        InstId id = declarations->items[i];
        Opcode opcode = opcode_of(module, id);
        if (opcode == OpTypeStruct) place_members(module, rooms, id);
        if (opcode == OpTypeArray || opcode == OpTypeRuntimeArray) place_elements(module, rooms, id);
    }
    return rooms;
}

/* Where the data of an element ends, if a walk down its last parts arrives at a scalar or a vector. */
static uint64_t size_without_padding(const Module *module, InstId id, uint32_t stride) {
    uint64_t start = 0, offset;
    for (uint32_t depth = 0; depth < MAX_DEPTH && start < stride; depth++) {
        const Type *type = type_at(module, declared_type(module, id));
        if (type->lanes) return start + (uint64_t)type->lanes * type->width / 8;
        if (type->kind == TYPE_STRUCT && type->length) {
            Placement last = {0};
            FOR_EACH_ANNOTATION (annotation, module, id)
                if (is_placement(module, annotation) && decoration_value(module, annotation) >= last.offset)
                    last = placement_of(module, annotation);
            start += last.offset;
            id = operand(module, id, last.member);
        } else if (find_last_offset(module, id, &offset)) {
            start += offset;
            id = array_element(module, id);
        } else {
            break;
        }
    }
    return stride;
}

bool outgrows_room(const Module *module, const IdMap *rooms, InstId array, uint64_t length) {
    uint32_t room = room_of(rooms, array), stride = stride_of(module, array);
    if (room == UNLIMITED || !stride || length <= room / stride) return false;
    return length - 1 > room / stride ||
           size_without_padding(module, array_element(module, array), stride) > room % stride;
}
