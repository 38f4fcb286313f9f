#include "pass/specialize/array_limits.h"

#include "analysis/memory/layout.h"

#include <stdlib.h>

#define UNLIMITED UINT32_MAX

typedef struct Placement {
    uint32_t offset, member;
} Placement;

/* The map holds the complement, so that what it lacks is unlimited. */
static uint32_t limit_of(const IdMap *limits, InstId type) { return ~map_get(limits, type); }

static void limit_size(IdMap *limits, InstId type, uint32_t limit) {
    if (limit < limit_of(limits, type)) map_set(limits, type, ~limit);
}

static uint32_t bytes_after(uint32_t limit, uint64_t offset) {
    return limit == UNLIMITED ? limit : offset < limit ? limit - (uint32_t)offset : 0;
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

static void place_members(Module *module, IdMap *limits, InstId id) {
    VECTOR(Placement) placements = {0};
    FOR_EACH_ANNOTATION (annotation, module, id)
        if (is_placement(module, annotation))
            PUSH(module->scratch, placements, placement_of(module, annotation));
    if (!placements.count) return;
    qsort(placements.items, placements.count, sizeof(Placement), compare_placements);
    uint32_t end = limit_of(limits, id);
    while (placements.count) {
        Placement last = POP(placements);
        limit_size(limits, operand(module, id, last.member), bytes_after(end, last.offset));
        if (last.offset < end) end = last.offset;
    }
}

static void place_elements(const Module *module, IdMap *limits, InstId id) {
    InstId element = array_element(module, id);
    uint32_t stride = array_stride(module, declared_type(module, id));
    if (!stride) return;
    uint64_t length = current_length(module, declared_type(module, id));
    uint64_t last_offset = length ? (length - 1) * stride : 0;
    limit_size(limits, element, stride);
    limit_size(limits, element, bytes_after(limit_of(limits, id), last_offset));
}

/* Backwards, so that a type is met after all that hold it. */
IdMap *find_size_limits(Module *module, const InstVector *declarations) {
    IdMap *limits = new_map(module);
    for (uint32_t i = declarations->count; i--;) {
        InstId id = declarations->items[i];
        Opcode opcode = opcode_of(module, id);
        if (opcode == OpTypeStruct) place_members(module, limits, id);
        if (opcode == OpTypeArray || opcode == OpTypeRuntimeArray) place_elements(module, limits, id);
    }
    return limits;
}

bool exceeds_size_limit(const Module *module, const IdMap *limits, InstId array, uint64_t length) {
    uint32_t limit = limit_of(limits, array), stride = array_stride(module, declared_type(module, array));
    if (limit == UNLIMITED || !stride || length <= limit / stride) return false;
    TypeId element = declared_type(module, array_element(module, array));
    uint64_t size = reserved_size(module, element, (MatrixLayout){0});
    return length - 1 > limit / stride || !size || size > limit % stride;
}
