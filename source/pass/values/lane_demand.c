#include "pass/values/lane_demand.h"

#include "ir/core/shape_rules.h"
#include "reduce/shapes.h"
#include "support/bits.h"

typedef struct Flow {
    Module *module;
    IdMap *demand;
    uint32_t order;   /* of the block that the backward sweep is in */
    InstVector again; /* what the sweep had passed when its demand grew */
} Flow;

static ALWAYS_INLINE void demand(Flow *flow, InstId value, uint32_t mask) {
    if (!block_of(flow->module, value)) return;
    uint32_t old = map_get(flow->demand, value);
    if (!(mask & ~old)) return;
    map_set(flow->demand, value, old | mask);
    if (block_at(flow->module, block_of(flow->module, value))->order >= flow->order)
        PUSH(flow->module->scratch, flow->again, value);
}

static void demand_constituents(Flow *flow, InstId id, uint32_t mask) {
    const Module *module = flow->module;
    bool is_vector = type_of(module, id)->kind == TYPE_VECTOR;
    FOR_EACH_OPERAND (part, module, inst_at(module, id)) {
        uint32_t length = is_vector ? type_of(module, part)->lanes : 1,
                 own = mask & (uint32_t)width_mask(length);
        demand(flow, part, length > 1 ? own : own || !length ? ALL_PARTS : 0);
        mask = length ? mask >> length : ALL_PARTS;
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

static void demand_picks(Flow *flow, InstId id, uint32_t mask) {
    const Module *module = flow->module;
    uint32_t left_lanes = type_of(module, left_operand(module, id))->lanes;
    uint64_t picked = picked_lanes(module, id, mask);
    demand(flow, left_operand(module, id), (uint32_t)(picked & width_mask(left_lanes)));
    demand(flow, right_operand(module, id), (uint32_t)(picked >> left_lanes));
}

static bool has_plain_operands(const Module *module, InstId id) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!type_of(module, value)->lanes || !type_of(module, value)->width || type_of(module, value)->holds)
            return false;
    return true;
}

bool can_become_undefined(const Module *module, InstId id) {
    return !(effects_of(module, id) & EFFECT_WRITES) && can_be_constant(type_of(module, id));
}

bool works_by_lane(const Module *module, InstId id) {
    return (keeps_lanes_apart(module, id) || opcode_of(module, id) == OpPhi) &&
           is_plain_vector(type_of(module, id)) && has_plain_operands(module, id);
}

/* For an instruction whose members are tracked. False if it needs its operands whole. */
static bool demand_members(Flow *flow, InstId id, uint32_t mask) {
    const Module *module = flow->module;
    const Inst *inst = inst_at(module, id);
    switch (inst->opcode) {
    case OpCompositeConstruct: demand_constituents(flow, id, mask); return true;
    case OpCompositeInsert: {
        if (!inst->literal_count) return false;
        uint32_t bit = member_bit(module, id, literal(module, id, 0));
        if (bit == ALL_PARTS) return false;
        demand(flow, insert_object(module, id), mask & bit ? ALL_PARTS : 0);
        demand(flow, insert_composite(module, id), inst->literal_count == 1 ? mask & ~bit : mask);
        return true;
    }
    case OpVectorShuffle:
        if (!has_plain_operands(module, id)) return false;
        demand_picks(flow, id, mask);
        return true;
    default:
        /* A division must not meet an undefined lane, even one that nobody reads. */
        if (inst->opcode != OpPhi &&
            (!works_by_lane(module, id) || effects_of(module, id) & EFFECT_UNDEFINED_BEHAVIOUR))
            return false;
        FOR_EACH_OPERAND (value, module, inst)
            demand(flow, value, type_of(module, value)->lanes == 1 ? ALL_PARTS : mask);
        return true;
    }
}

static void demand_operands(Flow *flow, InstId id) {
    const Module *module = flow->module;
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    uint32_t mask = map_get(flow->demand, id);
    if (!mask && can_become_undefined(module, id)) return;
    if (inst->opcode == OpCompositeExtract && inst->literal_count) {
        InstId composite = extract_composite(module, id);
        demand(flow, composite, member_bit(module, composite, literal(module, id, 0)));
    } else if (!has_tracked_members(type) ||
               !demand_members(flow, id, mask & (uint32_t)width_mask(type->length))) {
        FOR_EACH_OPERAND (value, module, inst) demand(flow, value, ALL_PARTS);
    }
}

LaneDemand find_lane_demand(Function *function) {
    Module *module = function->module;
    LaneDemand found = {new_map(module), new_map(module)};
    Flow flow = {module, .demand = found.masks};
    FOR_EACH_BLOCK_REVERSE (block, function) {
        SCAN_INSTS_REVERSE (id, module, block) {
            /* Only a phi can use what comes later in its own block. */
            flow.order = block_at(module, block)->order + (opcode_of(module, id) != OpPhi);
            demand_operands(&flow, id);
            if (opcode_of(module, id) != OpCompositeExtract) continue;
            InstId composite = extract_composite(module, id);
            map_set(found.extracts, composite, map_get(found.extracts, composite) + 1);
        }
    }
    flow.order = 0;
    while (flow.again.count) demand_operands(&flow, POP(flow.again));
    return found;
}

/* The first look */

static uint32_t count_read(LaneGlance *glance, InstId value) {
    uint32_t count = map_get(glance->counts, value) + 1;
    map_set(glance->counts, value, count);
    return count;
}

/* Once all uses are seen: is a part left unread, or is it a phi, which gains from being read in parts? In a
 * loop, its other uses may only lead back to itself. */
static bool may_gain_from_read(LaneGlance *glance, InstId value, uint32_t mask) {
    const Module *module = glance->module;
    Opcode opcode = opcode_of(module, value);
    if (opcode != OpPhi && !is_regrouping(opcode) && !keeps_lanes_apart(module, value)) return false;
    if (glance->carries_composite && block_at(module, block_of(module, value))->loop) return true;
    map_set(glance->masks, value, mask |= map_get(glance->masks, value));
    return count_read(glance, value) == use_count(module, value) &&
           (opcode == OpPhi || ~mask & width_mask(type_of(module, value)->length));
}

static bool may_gain_from_extract(LaneGlance *glance, InstId id) {
    Module *module = glance->module;
    if (!inst_at(module, id)->literal_count) return false;
    InstId composite = extract_composite(module, id);
    Opcode source = opcode_of(module, composite);
    if (source != OpLoad && source != OpCompositeExtract)
        return may_gain_from_read(glance, composite, member_bit(module, composite, literal(module, id, 0)));
    if (source == OpLoad && use_count(module, composite) > 1 && !is_aggregate(type_of(module, composite)))
        return false;
    count_read(glance, composite);
    PUSH(module->scratch, glance->extracts, id);
    return false;
}

static bool may_gain_from_insert(LaneGlance *glance, InstId id) {
    const Module *module = glance->module;
    return inst_at(module, id)->literal_count != 1 ||
           may_gain_from_read(glance, insert_composite(module, id),
                              ~member_bit(module, id, literal(module, id, 0)));
}

static bool may_gain_from_shuffle(LaneGlance *glance, InstId id) {
    const Module *module = glance->module;
    if (!has_plain_operands(module, id)) return false;
    uint64_t picked = picked_lanes(module, id, ALL_PARTS);
    if (left_operand(module, id) == right_operand(module, id))
        picked |= picked >> type_of(module, left_operand(module, id))->lanes;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        uint32_t lanes = type_of(module, value)->lanes;
        if (may_gain_from_read(glance, value, (uint32_t)(picked & width_mask(lanes)))) return true;
        picked >>= lanes;
    }
    return false;
}

static bool may_gain_from(LaneGlance *glance, InstId id) {
    switch (opcode_of(glance->module, id)) {
    case OpCompositeExtract: return may_gain_from_extract(glance, id);
    case OpCompositeInsert: return may_gain_from_insert(glance, id);
    case OpVectorShuffle: return may_gain_from_shuffle(glance, id);
    default: return false;
    }
}

bool may_have_dead_lanes(Function *function, LaneGlance *glance) {
    Module *module = function->module;
    *glance = (LaneGlance){module, .masks = new_map(module), .counts = new_map(module)};
    FOR_EACH_BLOCK (block, function) {
        if (is_loop_header(module, block) || !module->is_structured)
            FOR_EACH_PHI (phi, module, block)
                glance->carries_composite |= has_tracked_members(type_of(module, phi));
        SCAN_INSTS (id, module, block)
            if (may_gain_from(glance, id)) return true;
    }
    return false;
}
