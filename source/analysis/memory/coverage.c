/* The recursions are bounded by the length of a path. */
#include "analysis/memory/coverage.h"

/* What is left of a path, and the type that it goes on from. */
typedef struct Cursor {
    TypeId type;
    const PathStep *step, *end;
} Cursor;

typedef struct Members {
    uint32_t first, end;
} Members;

static Cursor begin_path(const Module *module, const Access *access) {
    return (Cursor){pointee_of(module, access->root), access->path, access->path + access->length};
}

static Cursor enter_member(const Module *module, Cursor cursor, uint32_t member) {
    return (Cursor){member_type(module, cursor.type, member), cursor.step + 1, cursor.end};
}

/* Those that the next step names. None if it is out of bounds, or if the length is not known. */
static Members named_members(const Module *module, Cursor cursor) {
    uint32_t length = type_at(module, cursor.type)->length, index = (uint32_t)cursor.step->offset;
    if (cursor.step->base) return (Members){0, length};
    return index < length ? (Members){index, index + 1} : (Members){0, 0};
}

static bool names_whole(Cursor cursor) {
    while (cursor.step < cursor.end && cursor.step->base) cursor.step++;
    return cursor.step == cursor.end;
}

static bool spend(uint32_t *budget, uint32_t steps) {
    if (steps > *budget) return false;
    *budget -= steps;
    return true;
}

static void cover_part(Module *module, Coverage *part, Cursor cursor, uint32_t *budget) {
    if (names_whole(cursor)) {
        part->is_whole = true;
        return;
    }
    uint32_t length = type_at(module, cursor.type)->length;
    if (!part->members) {
        if (!length || !spend(budget, length)) return;
        part->members = NEW_ZEROED(module->scratch, Coverage, length);
    }
    Members named = named_members(module, cursor);
    for (uint32_t i = named.first; i < named.end && spend(budget, 1); i++) {
        if (part->members[i].is_whole) continue;
        cover_part(module, &part->members[i], enter_member(module, cursor, i), budget);
        part->whole_members += part->members[i].is_whole;
    }
    part->is_whole |= part->whole_members == length;
}

void cover(Module *module, Coverage *coverage, const Access *written, uint32_t *budget) {
    cover_part(module, coverage, begin_path(module, written), budget);
}

static bool is_part_covered(const Module *module, const Coverage *part, Cursor cursor, uint32_t *budget) {
    if (part->is_whole) return true;
    if (!part->members || cursor.step == cursor.end) return false;
    Members named = named_members(module, cursor);
    for (uint32_t i = named.first; i < named.end; i++)
        if (!spend(budget, 1) ||
            !is_part_covered(module, &part->members[i], enter_member(module, cursor, i), budget))
            return false;
    return named.first < named.end;
}

bool is_covered(const Module *module, const Coverage *coverage, const Access *read, uint32_t *budget) {
    return is_part_covered(module, coverage, begin_path(module, read), budget);
}
