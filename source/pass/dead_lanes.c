/* Stops computing the lanes and members that nothing reads.
 *
 *     v = a * b + vec4(x, y, z, w); use(v.y);    ->    use(a.y * b.y + y);
 *
 * Demand flows backwards from the effects, through phis too, as a mask of each value's lanes or members. What
 * has none becomes undefined, and what has one lane left becomes scalar code where that is no longer.
 */
#include "analysis/alias.h"
#include "ir/shape_rules.h"
#include "pass/lane_passes.h"
#include "reduce/shapes.h"
#include "support/bits.h"
#include "support/disjoint_sets.h"

#define EVERYTHING UINT32_MAX

typedef struct Lanes {
    Function *function;
    Module *module;
    Aliases *aliases;
    IdMap *demand;
    uint32_t order;    /* of the block that the backward sweep is in */
    InstVector again;  /* what the sweep had passed when its demand grew */
    InstVector narrow; /* vectors that could be scalars, in order */
    IdMap *extracts;   /* how many of a value's uses are extracts */
} Lanes;

static bool has_tracked_members(const Type *type) {
    return (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX || is_aggregate(type)) && type->length &&
           type->length <= MAX_TRACKED_MEMBERS;
}

static uint32_t member_bit(const Module *module, InstId composite, uint32_t index) {
    const Type *type = type_of(module, composite);
    return has_tracked_members(type) && index < type->length ? 1u << index : EVERYTHING;
}

/* Demand */

static ALWAYS_INLINE void demand(Lanes *lanes, InstId value, uint32_t mask) {
    if (!block_of(lanes->module, value)) return;
    uint32_t old = map_get(lanes->demand, value);
    if (!(mask & ~old)) return;
    map_set(lanes->demand, value, old | mask);
    if (block_at(lanes->module, block_of(lanes->module, value))->order >= lanes->order)
        PUSH(lanes->module->scratch, lanes->again, value);
}

static void demand_constituents(Lanes *lanes, InstId id, uint32_t mask) {
    const Module *module = lanes->module;
    bool is_vector = type_of(module, id)->kind == TYPE_VECTOR;
    FOR_EACH_OPERAND (part, module, inst_at(module, id)) {
        uint32_t length = is_vector ? type_of(module, part)->lanes : 1,
                 own = mask & (uint32_t)width_mask(length);
        demand(lanes, part, length > 1 ? own : own || !length ? EVERYTHING : 0);
        mask = length ? mask >> length : EVERYTHING;
    }
}

/* Those of both operands, side by side, that a shuffle takes for some of its own. */
static uint64_t picked_lanes(const Module *module, InstId shuffle, uint32_t mask) {
    uint64_t picked = 0;
    for (uint32_t i = 0; i < type_of(module, shuffle)->lanes; i++)
        if (mask >> i & 1 && literal(module, shuffle, i) != UINT32_MAX)
            picked |= UINT64_C(1) << literal(module, shuffle, i);
    return picked;
}

static void demand_picks(Lanes *lanes, InstId id, uint32_t mask) {
    const Module *module = lanes->module;
    uint32_t left_lanes = type_of(module, left_operand(module, id))->lanes;
    uint64_t picked = picked_lanes(module, id, mask);
    demand(lanes, left_operand(module, id), (uint32_t)(picked & width_mask(left_lanes)));
    demand(lanes, right_operand(module, id), (uint32_t)(picked >> left_lanes));
}

static bool has_plain_operands(const Module *module, InstId id) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!type_of(module, value)->lanes || !type_of(module, value)->width || type_of(module, value)->holds)
            return false;
    return true;
}

static bool works_by_lane(const Module *module, InstId id) {
    return (keeps_lanes_apart(module, id) || opcode_of(module, id) == OpPhi) &&
           is_plain_vector(type_of(module, id)) && has_plain_operands(module, id);
}

/* For an instruction whose members are tracked. False if it needs its operands whole. */
static bool demand_members(Lanes *lanes, InstId id, uint32_t mask) {
    const Module *module = lanes->module;
    const Inst *inst = inst_at(module, id);
    switch (inst->opcode) {
    case OpCompositeConstruct: demand_constituents(lanes, id, mask); return true;
    case OpCompositeInsert: {
        if (!inst->literal_count) return false;
        uint32_t bit = member_bit(module, id, literal(module, id, 0));
        if (bit == EVERYTHING) return false;
        demand(lanes, insert_object(module, id), mask & bit ? EVERYTHING : 0);
        demand(lanes, insert_composite(module, id), inst->literal_count == 1 ? mask & ~bit : mask);
        return true;
    }
    case OpVectorShuffle:
        if (!has_plain_operands(module, id)) return false;
        demand_picks(lanes, id, mask);
        return true;
    default:
        /* A division must not meet an undefined lane, even one that nobody reads. */
        if (inst->opcode != OpPhi &&
            (!works_by_lane(module, id) || effects_of(module, id) & EFFECT_UNDEFINED_BEHAVIOUR))
            return false;
        FOR_EACH_OPERAND (value, module, inst)
            demand(lanes, value, type_of(module, value)->lanes == 1 ? EVERYTHING : mask);
        return true;
    }
}

static void demand_operands(Lanes *lanes, InstId id) {
    const Module *module = lanes->module;
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    uint32_t mask = map_get(lanes->demand, id);
    if (!mask && !(effects_of(module, id) & EFFECT_WRITES)) return;
    if (inst->opcode == OpCompositeExtract && inst->literal_count) {
        InstId composite = extract_composite(module, id);
        demand(lanes, composite, member_bit(module, composite, literal(module, id, 0)));
    } else if (!has_tracked_members(type) ||
               !demand_members(lanes, id, mask & (uint32_t)width_mask(type->length))) {
        FOR_EACH_OPERAND (value, module, inst) demand(lanes, value, EVERYTHING);
    }
}

static void find_demand(Lanes *lanes) {
    const Module *module = lanes->module;
    FOR_EACH_BLOCK_REVERSE (block, lanes->function) {
        SCAN_INSTS_REVERSE (id, module, block) {
            /* Only a phi can use what comes later in its own block. */
            lanes->order = block_at(module, block)->order + (opcode_of(module, id) != OpPhi);
            demand_operands(lanes, id);
            if (opcode_of(module, id) != OpCompositeExtract) continue;
            InstId composite = extract_composite(module, id);
            map_set(lanes->extracts, composite, map_get(lanes->extracts, composite) + 1);
        }
    }
    lanes->order = 0;
    while (lanes->again.count) demand_operands(lanes, POP(lanes->again));
}

static bool is_only_extracted(const Lanes *lanes, InstId id) {
    return map_get(lanes->extracts, id) == use_count(lanes->module, id);
}

/* Single instructions */

/* The narrow load takes the wide one's place, so the memory may be of any kind. A vector stays whole where
 * its lane would need an access chain of its own. */
static bool can_narrow_load(const Lanes *lanes, InstId load) {
    const Module *module = lanes->module;
    if (opcode_of(module, load) != OpLoad || use_count(module, load) != 1 || memory_access_mask(module, load))
        return false;
    InstId pointer = load_pointer(module, load);
    if ((inst_at(module, load)->flags | inst_at(module, pointer)->flags) &
            (INST_NON_UNIFORM | INST_DECORATED) &&
        block_of(module, pointer))
        return false;
    const Type *type = type_of(module, load);
    if (pointee_of(module, pointer) != type_id_of(module, load) || type->kind == TYPE_COOPERATIVE ||
        type->holds)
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
    builder.flags = inst_at(module, extract)->flags & INST_RELAXED_PRECISION;
    replace_inst(module, extract, build_load(&builder, pointer));
}

static bool trim_extract(Lanes *lanes, InstId id) {
    Module *module = lanes->module;
    InstId composite = extract_composite(module, id);
    if (inst_at(module, id)->flags & (INST_NON_UNIFORM | INST_DECORATED)) return false;
    if (can_narrow_load(lanes, composite)) {
        narrow_load(module, id);
        return true;
    }
    /* A vector that is only taken out to be taken apart. This needs no cleaning up afterwards. */
    if (opcode_of(module, composite) == OpCompositeExtract && is_only_extracted(lanes, composite) &&
        join_extracts(module, id)) {
        map_set(lanes->extracts, composite, use_count(module, composite));
        if (!use_count(module, composite)) remove_inst(module, composite);
    }
    return false;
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
           (map_get(lanes->demand, id) != EVERYTHING || opcode == OpCompositeExtract || opcode == OpPhi);
}

static bool trim(Lanes *lanes, InstId id) {
    Module *module = lanes->module;
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    uint32_t mask = map_get(lanes->demand, id);
    if (!mask) {
        if (effects_of(module, id) & EFFECT_WRITES || !can_be_constant(type)) return false;
        if (!inst->use_count) {
            remove_inst(module, id);
            return true;
        }
        replace_inst(module, id, make_undef(module, inst->type));
        return true;
    }
    if (inst->opcode == OpCompositeExtract) return trim_extract(lanes, id);
    if (!has_tracked_members(type) || inst->flags & (INST_DECORATED | INST_NON_UNIFORM)) return false;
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
    return trailing_zeros(map_get(lanes->demand, id));
}

/* The instructions that go, less those that come, if the operand is needed as a scalar. */
static int32_t gain_from_operand(Lanes *lanes, DisjointSets *webs, const IdMap *positions, InstId id,
                                 InstId value) {
    Module *module = lanes->module;
    if (type_of(module, value)->lanes == 1) return 0;
    Lane lane = trace_lane(module, value, sole_lane(lanes, id));
    int32_t gain = is_regrouping(opcode_of(module, value)) && is_power_of_two(map_get(lanes->demand, value));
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
    builder.flags = inst->flags & INST_DECORATION_BITS;
    InstId scalar = build(&builder, &(InstForm){opcode, scalar_type, parts, inst->operand_count, NULL, 0});
    builder.flags = 0;
    replace_inst(module, id, build_insert(&builder, scalar, make_undef(module, inst->type), &lane, 1));
    FOR_EACH_OPERAND (value, module, inst_at(module, scalar))
        if (opcode_of(module, value) == OpCompositeExtract) PUSH(module->scratch, lanes->again, value);
}

static bool narrow_vectors(Lanes *lanes) {
    Module *module = lanes->module;
    IdMap *positions = new_map(module);
    DisjointSets webs = disjoint_sets(module->scratch, lanes->narrow.count);
    FOR_EACH (InstId, id, lanes->narrow) map_set(positions, id, id_index + 1);
    FOR_EACH (InstId, id, lanes->narrow) {
        int32_t gain = (int32_t)map_get(lanes->extracts, id);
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
    FOR_EACH (InstId, extract, lanes->again)
        if (opcode_of(module, extract) == OpCompositeExtract &&
            can_narrow_load(lanes, extract_composite(module, extract)))
            narrow_load(module, extract);
    return changed;
}

/* A first look. Most functions read all that they compute, and this finds that out in a fraction of the time.
 */

typedef struct Glance {
    Module *module;
    IdMap *masks, *counts; /* the parts of each value that are read by name, and how many of its uses do so */
    InstVector extracts;   /* of loads and of other extracts, which can be trimmed whatever the demand is */
    bool carries_composite; /* a loop that has been entered has a phi with members */
} Glance;

static uint32_t count_read(Glance *glance, InstId value) {
    uint32_t count = map_get(glance->counts, value) + 1;
    map_set(glance->counts, value, count);
    return count;
}

/* Once all uses are seen: is a part left unread, or is it a phi, which gains from being read in parts? In a
 * loop, its other uses may only lead back to itself. */
static bool may_gain_from_read(Glance *glance, InstId value, uint32_t mask) {
    const Module *module = glance->module;
    Opcode opcode = opcode_of(module, value);
    if (opcode != OpPhi && !is_regrouping(opcode) && !keeps_lanes_apart(module, value)) return false;
    if (glance->carries_composite && block_at(module, block_of(module, value))->loop) return true;
    map_set(glance->masks, value, mask |= map_get(glance->masks, value));
    return count_read(glance, value) == use_count(module, value) &&
           (opcode == OpPhi || ~mask & width_mask(type_of(module, value)->length));
}

static bool may_gain_from_extract(Glance *glance, InstId id) {
    Module *module = glance->module;
    if (!inst_at(module, id)->literal_count) return false;
    InstId composite = extract_composite(module, id);
    Opcode source = opcode_of(module, composite);
    if (source != OpLoad && source != OpCompositeExtract)
        return may_gain_from_read(glance, composite, member_bit(module, composite, literal(module, id, 0)));
    if (source == OpLoad && use_count(module, composite) > 1) return false;
    count_read(glance, composite);
    PUSH(module->scratch, glance->extracts, id);
    return false;
}

static bool may_gain_from_insert(Glance *glance, InstId id) {
    const Module *module = glance->module;
    return inst_at(module, id)->literal_count != 1 ||
           may_gain_from_read(glance, insert_composite(module, id),
                              ~member_bit(module, id, literal(module, id, 0)));
}

static bool may_gain_from_shuffle(Glance *glance, InstId id) {
    const Module *module = glance->module;
    if (!has_plain_operands(module, id)) return false;
    uint64_t picked = picked_lanes(module, id, EVERYTHING);
    if (left_operand(module, id) == right_operand(module, id))
        picked |= picked >> type_of(module, left_operand(module, id))->lanes;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        uint32_t lanes = type_of(module, value)->lanes;
        if (may_gain_from_read(glance, value, (uint32_t)(picked & width_mask(lanes)))) return true;
        picked >>= lanes;
    }
    return false;
}

static bool may_have_dead_lanes(const Function *function, Glance *glance) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        if (is_loop_header(module, block) || !module->is_structured)
            FOR_EACH_PHI (phi, module, block)
                glance->carries_composite |= has_tracked_members(type_of(module, phi));
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode == OpCompositeExtract ? may_gain_from_extract(glance, id)
                : opcode == OpCompositeInsert
                    ? may_gain_from_insert(glance, id)
                    : opcode == OpVectorShuffle && may_gain_from_shuffle(glance, id))
                return true;
        }
    }
    return false;
}

static bool trim_all(Lanes *lanes) {
    Module *module = lanes->module;
    lanes->demand = new_map(module);
    lanes->extracts = new_map(module);
    find_demand(lanes);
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
    Glance glance = {module, .masks = new_map(module), .counts = new_map(module)};
    Lanes lanes = {function, module, &aliases, .extracts = glance.counts};
    if (may_have_dead_lanes(function, &glance)) return trim_all(&lanes);
    bool changed = false;
    FOR_EACH (InstId, id, glance.extracts)
        if (!is_removed(module, id)) changed |= trim_extract(&lanes, id);
    return changed;
}
