/* Stops computing the lanes and members that nothing reads. This is dead code elimination by demanded
 * elements.
 *
 *     v = a * b + vec4(x, y, z, w); use(v.y);    ->    use(a.y * b.y + y);
 *
 * What has no lane or member in demand becomes undefined, and what has one lane left becomes scalar code
 * where that is no longer.
 *
 * lane_demand.c finds what is in demand, by propagating masks backwards from the effects, through phis too.
 *
 * Preserves the CFG.
 */
#include "analysis/loop/pressure.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/layout.h"
#include "pass/values/lane_demand.h"
#include "reduce/shapes.h"
#include "support/bits.h"
#include "support/disjoint_sets.h"

typedef struct Lanes {
    Function *function;
    Module *module;
    Aliases *aliases;
    LaneDemand demand;
    InstVector narrow;       /* vectors that could be scalars, in order */
    InstVector new_extracts; /* what their scalar code takes out of other vectors */
} Lanes;

static bool is_only_extracted(const Lanes *lanes, InstId id) {
    return map_get(lanes->demand.extracts, id) == use_count(lanes->module, id);
}

/* Single instructions */

/* Each further part costs an access chain, which is worth it where most of the whole would go unused. */
static bool is_sparsely_used(const Lanes *lanes, InstId load) {
    enum { LEAST_REGISTERS_PER_PART = 16 };
    const Module *module = lanes->module;
    uint32_t parts = use_count(module, load);
    return parts == 1 ||
           (is_only_extracted(lanes, load) &&
            registers_for(module, type_id_of(module, load)) / LEAST_REGISTERS_PER_PART >= parts);
}

/* The narrow load takes the wide one's place, so the memory may be of any kind. A vector stays whole where
 * its lane would need an access chain of its own. */
static bool can_narrow_load(const Lanes *lanes, InstId load) {
    const Module *module = lanes->module;
    if (opcode_of(module, load) != OpLoad || !is_sparsely_used(lanes, load) ||
        memory_access_mask(module, load) & ~(uint32_t)MemoryAccessAlignedMask)
        return false;
    InstId pointer = load_pointer(module, load);
    if ((has_pinned_decorations(module, load) || has_pinned_decorations(module, pointer)) &&
        block_of(module, pointer))
        return false;
    const Type *type = type_of(module, load);
    if (pointee_of(module, pointer) != type_id_of(module, load) || type->kind == TYPE_COOPERATIVE ||
        type->holds & ~HOLDS_POINTER)
        return false;
    Access access;
    find_access(lanes->aliases, pointer, &access);
    if (access.flags & ACCESS_VOLATILE || !module->is_structured) return false;
    return is_aggregate(type) ||
           (is_access_chain(opcode_of(module, pointer)) && use_count(module, pointer) == 1);
}

static void narrow_load(Module *module, InstId extract) {
    InstId load = extract_composite(module, extract);
    MemberPath path = member_path(module, extract);
    InstId *indexes = NEW_ARRAY(module->scratch, InstId, path.length);
    /* Front ends index with signed constants, so these are likely to be there. */
    for (uint32_t i = 0; i < path.length; i++)
        indexes[i] = make_splat(module, int_type(module, 32, true), path.steps[i]);
    Builder builder = builder_before(module, load);
    InstId pointer = build_access_chain(&builder, load_pointer(module, load), indexes, path.length);
    build_as(&builder, extract, AS_STORAGE);
    uint32_t alignment = common_alignment(module, type_id_of(module, load), path.steps, path.length,
                                          sole_alignment(module, load));
    replace_inst(module, extract, build_aligned_load(&builder, pointer, alignment));
}

static bool trim_extract(Lanes *lanes, InstId id) {
    Module *module = lanes->module;
    InstId composite = extract_composite(module, id);
    if (has_pinned_decorations(module, id)) return false;
    if (can_narrow_load(lanes, composite)) {
        narrow_load(module, id);
        map_set(lanes->demand.extracts, composite, use_count(module, composite));
        return true;
    }
    /* A vector that is only taken out to be taken apart. */
    if (opcode_of(module, composite) != OpCompositeExtract || !is_only_extracted(lanes, composite) ||
        !join_extracts(module, id))
        return false;
    map_set(lanes->demand.extracts, composite, use_count(module, composite));
    if (!use_count(module, composite)) remove_inst(module, composite);
    return true;
}

static bool has_ready_members(const Module *module, InstId phi) {
    FOR_EACH_OPERAND (input, module, inst_at(module, phi)) {
        if (!block_of(module, input) && (is_constant(module, input) || is_undef(module, input))) continue;
        if (opcode_of(module, input) != OpCompositeConstruct || use_count(module, input) > 1 ||
            constituent_count(module, input) != type_of(module, phi)->length)
            return false;
    }
    return true;
}

static bool may_be_trimmed(const Lanes *lanes, InstId id) {
    Opcode opcode = opcode_of(lanes->module, id);
    return type_id_of(lanes->module, id) &&
           (map_get(lanes->demand.masks, id) != ALL_PARTS || opcode == OpCompositeExtract || opcode == OpPhi);
}

static bool trim(Lanes *lanes, InstId id) {
    Module *module = lanes->module;
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    uint32_t mask = map_get(lanes->demand.masks, id);
    if (!mask) {
        if (!can_become_undefined(module, id)) return false;
        if (!inst->use_count) {
            remove_inst(module, id);
            return true;
        }
        replace_inst(module, id, make_undef(module, inst->type));
        return true;
    }
    if (inst->opcode == OpCompositeExtract) return trim_extract(lanes, id);
    if (!has_tracked_members(type) || has_pinned_decorations(module, id)) return false;
    if (inst->opcode == OpCompositeInsert && inst->literal_count &&
        !(mask & member_bit(module, id, literal(module, id, 0)))) {
        replace_inst(module, id, insert_composite(module, id));
        return true;
    }
    if (inst->opcode == OpPhi && can_be_constant(type) && is_only_extracted(lanes, id) &&
        has_ready_members(module, id)) {
        split_phi(module, id, mask);
        return true;
    }
    if (is_power_of_two(mask) && works_by_lane(module, id)) PUSH(module->scratch, lanes->narrow, id);
    return false;
}

/* Vectors with one lane left. Those that feed each other become scalars together, or not at all. */

static uint32_t sole_lane(const Lanes *lanes, InstId id) {
    return trailing_zeros(map_get(lanes->demand.masks, id));
}

/* The instructions that go, less those that come, if the operand is needed as a scalar. */
static int32_t gain_from_operand(Lanes *lanes, DisjointSets *webs, const IdMap *positions, InstId id,
                                 InstId value) {
    Module *module = lanes->module;
    if (type_of(module, value)->lanes == 1) return 0;
    Lane lane = trace_lane(module, value, sole_lane(lanes, id));
    int32_t gain =
        is_regrouping(opcode_of(module, value)) && is_power_of_two(map_get(lanes->demand.masks, value));
    if (map_get(positions, lane.vector))
        join_sets(webs, map_get(positions, id) - 1, map_get(positions, lane.vector) - 1);
    else if (!lane.scalar && lane.vector && !can_narrow_load(lanes, lane.vector))
        gain--;
    return gain;
}

static void make_scalar_code(Lanes *lanes, InstId id) {
    Module *module = lanes->module;
    uint32_t lane = sole_lane(lanes, id);
    if (opcode_of(module, id) == OpPhi) {
        split_phi(module, id, 1u << lane);
        return;
    }
    const Inst *inst = inst_at(module, id);
    Builder builder = builder_before(module, id);
    InstId parts[MAX_LANES];
    FOR_EACH_OPERAND (value, module, inst)
        parts[value_position] =
            type_of(module, value)->lanes == 1 ? value : build_extract(&builder, value, &lane, 1);
    Opcode opcode = inst->opcode == OpVectorTimesScalar ? OpFMul : (Opcode)inst->opcode;
    TypeId scalar_type = type_of(module, id)->scalar;
    build_as(&builder, id, AS_SAME_OPERATION);
    InstId scalar = build(&builder, &(InstForm){opcode, scalar_type, parts, inst->operand_count, NULL, 0});
    builder.flags = 0;
    replace_inst(module, id, build_insert(&builder, scalar, make_undef(module, inst->type), &lane, 1));
    FOR_EACH_OPERAND (value, module, inst_at(module, scalar))
        if (opcode_of(module, value) == OpCompositeExtract) PUSH(module->scratch, lanes->new_extracts, value);
}

static bool narrow_vectors(Lanes *lanes) {
    Module *module = lanes->module;
    IdMap *positions = new_map(module);
    DisjointSets webs = disjoint_sets(module->scratch, lanes->narrow.count);
    FOR_EACH (InstId, id, lanes->narrow) map_set(positions, id, id_index + 1);
    FOR_EACH (InstId, id, lanes->narrow) {
        int32_t gain = (int32_t)map_get(lanes->demand.extracts, id);
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            gain += gain_from_operand(lanes, &webs, positions, id, value);
        add_weight(&webs, id_index, gain);
    }
    bool changed = false;
    FOR_EACH (InstId, id, lanes->narrow) {
        if (weight_of_set(&webs, id_index) < 0) continue;
        make_scalar_code(lanes, id);
        changed = true;
    }
    FOR_EACH (InstId, extract, lanes->new_extracts)
        if (opcode_of(module, extract) == OpCompositeExtract &&
            can_narrow_load(lanes, extract_composite(module, extract)))
            narrow_load(module, extract);
    return changed;
}

static bool trim_all(Lanes *lanes) {
    Module *module = lanes->module;
    lanes->demand = find_lane_demand(lanes->function);
    /* What is built from here on has no demand on record, so it must not be looked at. */
    InstVector originals = {0};
    FOR_EACH_BLOCK (block, lanes->function)
        SCAN_INSTS (id, module, block)
            if (may_be_trimmed(lanes, id)) PUSH(module->scratch, originals, id);
    bool changed = false;
    FOR_EACH (InstId, id, originals)
        if (!is_removed(module, id)) changed |= trim(lanes, id);
    return (lanes->narrow.count && narrow_vectors(lanes)) || changed;
}

bool remove_dead_lanes(Function *function) {
    Module *module = function->module;
    Aliases aliases = new_aliases(function);
    Lanes lanes = {function, module, .aliases = &aliases};
    LaneGlance glance;
    if (!takes_shortcuts(module) || may_have_dead_lanes(function, &glance)) return trim_all(&lanes);
    lanes.demand.extracts = glance.counts;
    bool changed = false;
    FOR_EACH (InstId, id, glance.extracts)
        if (!is_removed(module, id)) changed |= trim_extract(&lanes, id);
    return changed;
}
