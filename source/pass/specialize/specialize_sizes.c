#include "pass/specialize/specialize_sizes.h"

#include "pass/specialize/array_limits.h"
#include "support/bits.h"

enum { FIRST_MODE_OPERAND = 1, DIMENSIONS = 3 };

typedef struct SizeUse {
    InstId user;
    uint32_t position;
} SizeUse;

typedef VECTOR(SizeUse) SizeUses;

static bool is_workgroup_size(const Module *module, InstId id) {
    if (!(inst_at(module, id)->flags & INST_DECORATED)) return false;
    InstId decoration = find_decoration(module, id, DecorationBuiltIn);
    Opcode opcode = opcode_of(module, id);
    return decoration && decoration_value(module, decoration) == BuiltInWorkgroupSize &&
           (opcode == OpConstantComposite || opcode == OpSpecConstantComposite);
}

static bool is_mode(const Module *module, InstId id, uint32_t mode) {
    return !is_removed(module, id) && literal(module, id, 0) == mode;
}

static void add_size_uses(Module *module, SizeUses *uses, InstId user, uint32_t first) {
    for (uint32_t position = first; position < operand_count(module, user); position++)
        PUSH(module->scratch, *uses, ((SizeUse){user, position}));
}

static SizeUses list_size_uses(Module *module) {
    SizeUses uses = {0};
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        if (opcode_of(module, id) == OpTypeArray) add_size_uses(module, &uses, id, ARRAY_LENGTH);
        if (is_workgroup_size(module, id)) add_size_uses(module, &uses, id, FIRST_CONSTITUENT);
    }
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES])
        if (is_mode(module, id, ExecutionModeLocalSizeId))
            add_size_uses(module, &uses, id, FIRST_MODE_OPERAND);
    return uses;
}

bool is_below_one(const Type *type, uint64_t bits) {
    return type->kind == TYPE_INT && (!bits || (type->is_signed && bits & sign_bit(type->width)));
}

static bool is_empty_size(const Module *module, InstId size) {
    uint64_t bits;
    return scalar_constant(module, size, &bits) && is_below_one(type_of(module, size), bits);
}

IdMap *find_sizes(Module *module) {
    SizeUses uses = list_size_uses(module);
    IdMap *sizes = new_map(module);
    FOR_EACH (SizeUse, use, uses) map_add(sizes, operand(module, use.user, use.position));
    return sizes;
}

static void hide_size(Module *module, SizeUse use) {
    InstId size = operand(module, use.user, use.position);
    TypeId type = type_id_of(module, size);
    InstId terms[] = {size, make_null(module, type)};
    uint32_t operation = OPCODE_INFO[OpIAdd].number;
    set_operand(module, use.user, use.position,
                add_global(module, &(InstForm){OpSpecConstantOp, type, terms, 2, &operation, 1}));
    if (opcode_of(module, use.user) == OpConstantComposite)
        inst_at(module, use.user)->opcode = OpSpecConstantComposite;
}

/* The constant behind hide_size()'s sum, or NO_INST. */
static InstId hidden_size(const Module *module, InstId size) {
    uint64_t bits;
    bool adds_zero = opcode_of(module, size) == OpSpecConstantOp &&
                     literal(module, size, 0) == OPCODE_INFO[OpIAdd].number &&
                     scalar_constant(module, right_operand(module, size), &bits) && !bits;
    return adds_zero && is_constant(module, left_operand(module, size)) ? left_operand(module, size)
                                                                        : NO_INST;
}

void hide_impossible_sizes(Module *module, const InstVector *open_types) {
    SizeUses uses = list_size_uses(module);
    FOR_EACH (SizeUse, use, uses)
        if (is_empty_size(module, operand(module, use.user, use.position))) hide_size(module, use);
    const IdMap *limits = find_size_limits(module, open_types);
    FOR_EACH (InstId, id, *open_types) {
        uint64_t length;
        if (opcode_of(module, id) == OpTypeArray &&
            scalar_constant(module, array_length(module, id), &length) &&
            exceeds_size_limit(module, limits, id, length))
            hide_size(module, (SizeUse){id, ARRAY_LENGTH});
    }
}

const char *describe_impossible_size(Module *module) {
    SizeUses uses = list_size_uses(module);
    const IdMap *limits = NULL;
    FOR_EACH (SizeUse, use, uses) {
        InstId size = hidden_size(module, operand(module, use.user, use.position));
        uint64_t length;
        if (!size || !scalar_constant(module, size, &length)) continue;
        if (is_empty_size(module, size))
            return "give an array or the workgroup a size below 1, which no device can run";
        if (opcode_of(module, use.user) != OpTypeArray) continue;
        if (!limits) limits = find_size_limits(module, &module->sections[SECTION_GLOBALS]);
        if (exceeds_size_limit(module, limits, use.user, length))
            return "make an array overlap what follows it in its block, whose offsets are fixed";
    }
    return NULL;
}

static bool read_dimensions(const Module *module, InstId id, uint32_t first, uint32_t *dimensions) {
    if (operand_count(module, id) != first + DIMENSIONS) return false;
    for (uint32_t i = 0; i < DIMENSIONS; i++) {
        uint64_t bits;
        if (!scalar_constant(module, operand(module, id, first + i), &bits) || bits > UINT32_MAX)
            return false;
        dimensions[i] = (uint32_t)bits;
    }
    return true;
}

void update_local_sizes(Module *module) {
    InstId built_in = NO_INST;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (is_workgroup_size(module, id)) built_in = id;
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES]) {
        if (!is_mode(module, id, ExecutionModeLocalSize) && !is_mode(module, id, ExecutionModeLocalSizeId))
            continue;
        uint32_t literals[1 + DIMENSIONS] = {ExecutionModeLocalSize};
        InstId entry_point = entry_point_function(module, id);
        if (built_in ? read_dimensions(module, built_in, FIRST_CONSTITUENT, literals + 1)
                     : read_dimensions(module, id, FIRST_MODE_OPERAND, literals + 1))
            rewrite_inst(module, id,
                         &(InstForm){OpExecutionMode, NO_TYPE, &entry_point, 1, literals, 1 + DIMENSIONS});
    }
}
