#include "layer/shader/spirv.h"

#include <stdlib.h>
#include <string.h>

enum { MAGIC = 0x07230203, VERSION_WORD = 1, HEADER_WORDS = 5 };
enum { OP_EXTENSION = 10, OP_CAPABILITY = 17, OP_FUNCTION = 54, OP_DECORATE = 71, DECORATION_SPEC_ID = 1 };

static uint32_t opcode_of(const uint32_t *inst) { return *inst & 0xffff; }
static uint32_t length_of(const uint32_t *inst) { return *inst >> 16; }

/* Null at the end, and at an instruction that does not fit. */
static const uint32_t *whole_inst(Code code, const uint32_t *inst) {
    size_t left = code.count - (size_t)(inst - code.words);
    return left && length_of(inst) && length_of(inst) <= left ? inst : NULL;
}

static const uint32_t *first_inst(Code code) { return whole_inst(code, code.words + HEADER_WORDS); }
static const uint32_t *next_inst(Code code, const uint32_t *inst) {
    return whole_inst(code, inst + length_of(inst));
}

bool is_spirv(const void *bytes, size_t size) {
    return size >= HEADER_WORDS * sizeof(uint32_t) && size % sizeof(uint32_t) == 0 &&
           memcmp(bytes, &(uint32_t){MAGIC}, sizeof(uint32_t)) == 0;
}

bool is_same_code(Code a, Code b) {
    return a.count == b.count && memcmp(a.words, b.words, size_of_code(a)) == 0;
}

/* With no array, it only counts. */
static uint32_t gather_spec_ids(Code code, uint32_t *ids) {
    uint32_t count = 0;
    for (const uint32_t *inst = first_inst(code); inst && opcode_of(inst) != OP_FUNCTION;
         inst = next_inst(code, inst)) {
        if (opcode_of(inst) != OP_DECORATE || length_of(inst) != 4 || inst[2] != DECORATION_SPEC_ID) continue;
        if (ids) ids[count] = inst[3];
        count++;
    }
    return count;
}

bool list_spec_ids(Code code, SpecIds *ids) {
    uint32_t count = gather_spec_ids(code, NULL), *items = count ? calloc(count, sizeof *items) : NULL;
    *ids = (SpecIds){items, items ? gather_spec_ids(code, items) : 0};
    return ids->count == count;
}

bool has_spec_id(const SpecIds *ids, uint32_t id) {
    for (uint32_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id) return true;
    return false;
}

/* These come first in a module. */
static bool is_requirement(const uint32_t *inst) {
    return inst && (opcode_of(inst) == OP_CAPABILITY || opcode_of(inst) == OP_EXTENSION);
}

static bool has_requirement(Code code, const uint32_t *wanted) {
    for (const uint32_t *inst = first_inst(code); is_requirement(inst); inst = next_inst(code, inst))
        if (*inst == *wanted && memcmp(inst, wanted, length_of(inst) * sizeof *inst) == 0) return true;
    return false;
}

bool needs_more_than(Code changed, Code original) {
    for (const uint32_t *inst = first_inst(changed); is_requirement(inst); inst = next_inst(changed, inst))
        if (!has_requirement(original, inst)) return true;
    return changed.words[VERSION_WORD] > original.words[VERSION_WORD];
}
