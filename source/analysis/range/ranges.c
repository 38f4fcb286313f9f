#include "analysis/range/ranges.h"

#include "analysis/range/assumptions.h"
#include "analysis/range/ranges_builtin.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"

/* Each value is computed once, so the depth bounds only the stack. */
enum { MAX_DEPTH = 12, MAX_JOINED_OPERANDS = 16 };

/* What the map holds for a value, besides FIRST_ENTRY plus an index. */
enum { NOT_COMPUTED, NOTHING_KNOWN, FIRST_ENTRY };

struct Ranges {
    Module *module;
    IdMap *entry_of;
    VECTOR(Range) entries;
};

Ranges *new_ranges(Module *module) {
    Ranges *ranges = NEW_ARRAY(module->scratch, Ranges, 1);
    *ranges = (Ranges){.module = module, .entry_of = new_map(module)};
    return ranges;
}

static void remember(Ranges *ranges, InstId value, const Range *range) {
    map_set(ranges->entry_of, value, FIRST_ENTRY + ranges->entries.count);
    PUSH(&ranges->module->context->cache, ranges->entries, *range);
}

static Range find_range(Ranges *ranges, InstId value, uint32_t depth);

static bool is_integer_of_width(const Module *module, InstId value, uint32_t width) {
    const Type *type = type_of(module, value);
    return type->scalar_kind == TYPE_INT && type->width == width;
}

/* Of a value whose every lane is a lane of one of its operands, from `first` on. */
static Range join_operands(Ranges *ranges, InstId id, uint32_t first, uint32_t depth) {
    const Module *module = ranges->module;
    uint32_t width = type_of(module, id)->width, count = operand_count(module, id);
    Range joined = full_range(width);
    for (uint32_t i = first; i < count && count <= MAX_JOINED_OPERANDS; i++) {
        InstId input = operand(module, id, i);
        if (!is_integer_of_width(module, input, width)) return full_range(width);
        Range range = find_range(ranges, input, depth);
        joined = i == first ? range : unite_ranges(&joined, &range);
        if (is_full_range(&joined)) break;
    }
    return joined;
}

static Range range_of_load(Ranges *ranges, InstId load, uint64_t component, uint32_t width) {
    uint64_t maximum = builtin_maximum(ranges->module, load, component);
    return maximum == UINT64_MAX ? full_range(width) : unsigned_range(0, maximum, width);
}

static Range compute_range(Ranges *ranges, InstId id, uint32_t width, uint32_t depth) {
    const Module *module = ranges->module;
    Opcode opcode = opcode_of(module, id);
    Range assumed;
    if (module->assumptions.count && find_assumed_range(module, id, &assumed)) return assumed;
    switch (opcode) {
    case OpConstantNull: return constant_range(0, width);
    case OpLoad: return range_of_load(ranges, id, ANY_COMPONENT, width);
    case OpSelect: return join_operands(ranges, id, SELECT_IF_TRUE, depth);
    case OpCompositeExtract:
        if (type_of(module, extract_composite(module, id))->kind == TYPE_VECTOR &&
            opcode_of(module, extract_composite(module, id)) == OpLoad)
            return range_of_load(ranges, extract_composite(module, id), literal(module, id, 0), width);
        return join_operands(ranges, id, 0, depth);
    case OpVectorShuffle:
        for (uint32_t lane = 0; lane < inst_at(module, id)->literal_count; lane++)
            if (literal(module, id, lane) == UINT32_MAX) return full_range(width);
        return join_operands(ranges, id, 0, depth);
    case OpPhi:
    case OpBitcast:
    case OpCopyObject:
    case OpCompositeConstruct:
    case OpCompositeInsert:
    case OpConstantComposite: return join_operands(ranges, id, 0, depth);
    default: break;
    }
    if (!can_derive_range(module, id)) return full_range(width);
    Range operands[MAX_RANGE_OPERANDS];
    bool spreads_ignorance = opcode == OpIAdd || opcode == OpISub || opcode == OpBitwiseXor;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        operands[value_position] = find_range(ranges, value, depth);
        if (spreads_ignorance && is_full_range(&operands[value_position])) return full_range(width);
    }
    return operation_range(opcode, width, operands);
}

bool can_derive_range(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    /* A decoration may make a conversion saturate. */
    if (!has_operation_range((Opcode)inst->opcode) || inst->flags & INST_DECORATED) return false;
    FOR_EACH_OPERAND (value, module, inst)
        if (type_of(module, value)->scalar_kind != TYPE_INT) return false;
    return true;
}

static Range find_range(Ranges *ranges, InstId value, uint32_t depth) {
    const Module *module = ranges->module;
    uint32_t width = type_of(module, value)->width, entry = map_get(ranges->entry_of, value);
    uint64_t bits;
    if (entry >= FIRST_ENTRY) return ranges->entries.items[entry - FIRST_ENTRY];
    if (is_constant(module, value) && scalar_constant(module, value, &bits))
        return constant_range(bits, width);
    if (entry == NOTHING_KNOWN || depth == MAX_DEPTH) return full_range(width);
    /* This is also what a cycle of phis finds. */
    map_set(ranges->entry_of, value, NOTHING_KNOWN);
    Range range = compute_range(ranges, value, width, depth + 1);
    if (!is_full_range(&range)) remember(ranges, value, &range);
    return range;
}

Range range_of(Ranges *ranges, InstId value) { return find_range(ranges, value, 0); }
