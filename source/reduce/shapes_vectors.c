/* Builds each vector from the values that computed its lanes, in the shortest way.
 *
 *     vec4(v.x, v.y, v.z, 1.0)    ->    vec4(v, 1.0)
 *     a.x = b.y; a.y = b.x;       ->    shuffle(a, b)
 *
 * It traces every lane to its source, and then asks which single instruction gathers them all.
 */
#include "reduce/shapes.h"

enum { MAX_TRACE_STEPS = 24, MAX_DYING = 3 * MAX_LANES };

/* Tracing */

/* Steps to the constituent that holds the lane. False if there is no telling which. */
static bool enter_construct(const Module *module, InstId *value, uint32_t *index) {
    const Type *whole = type_of(module, *value);
    uint32_t rest = *index;
    if (constituent_count(module, *value) == whole->lanes && whole->width && rest < whole->lanes) {
        *value = constituent(module, *value, rest);
        *index = 0;
        return true;
    }
    FOR_EACH_OPERAND (part, module, inst_at(module, *value)) {
        const Type *type = type_of(module, part);
        if (!type->lanes || !type->width) return false;
        if (rest < type->lanes) {
            *value = part;
            *index = rest;
            return true;
        }
        rest -= type->lanes;
    }
    return false;
}

/* One step towards the source of a lane. The value becomes NO_INST if the lane is undefined. */
static ALWAYS_INLINE bool step_back(Module *module, InstId *value, uint32_t *index) {
    InstId id = *value;
    switch (opcode_of(module, id)) {
    case OpUndef: *value = NO_INST; return true;
    case OpConstantNull:
    case OpConstantComposite:
    case OpConstantCompositeReplicateEXT:
        if (type_of(module, id)->lanes == 1) return false;
        *value = constant_member(module, id, *index);
        return true;
    case OpCompositeConstructReplicateEXT: *value = sole_operand(module, id); return true;
    case OpSpecConstantComposite:
        return !hides_member(module, id, *index) && enter_construct(module, value, index);
    case OpCompositeConstruct: return enter_construct(module, value, index);
    case OpCompositeInsert:
        *value = literal(module, id, 0) == *index ? insert_object(module, id) : insert_composite(module, id);
        return true;
    case OpCompositeExtract:
        if (!is_plain_vector(type_of(module, extract_composite(module, id)))) return false;
        *value = extract_composite(module, id);
        *index = literal(module, id, 0);
        return true;
    case OpVectorShuffle: {
        const Type *left = type_of(module, left_operand(module, id));
        if (!is_plain_vector(left) || !is_plain_vector(type_of(module, right_operand(module, id))))
            return false;
        uint32_t pick = literal(module, id, *index);
        *value = pick == UINT32_MAX ? NO_INST : operand(module, id, pick >= left->lanes);
        *index = pick < left->lanes ? pick : pick - left->lanes;
        return true;
    }
    default: return false;
    }
}

NEVER_INLINE Lane trace_lane(Module *module, InstId vector, uint32_t index) {
    InstId value = vector, scalar = NO_INST;
    for (uint32_t steps = 0; value; steps++) {
        bool is_scalar = type_of(module, value)->lanes == 1;
        if (is_scalar) scalar = value;
        if (steps == MAX_TRACE_STEPS || !step_back(module, &value, &index))
            return is_scalar ? (Lane){value, NO_INST, 0} : (Lane){scalar, value, index};
    }
    return (Lane){0};
}

InstId build_lane(Builder *builder, TypeId type, Lane lane) {
    if (lane.scalar) return lane.scalar;
    return lane.vector ? build_extract(builder, lane.vector, &lane.index, 1)
                       : make_undef(builder->module, type);
}

/* Gathering */

typedef struct Gather {
    Reduction *reduction;
    Module *module;
    InstId id;
    TypeId type, scalar_type;
    uint32_t count;
    Lane lanes[MAX_LANES];
} Gather;

static bool is_undefined(Lane lane) { return !lane.scalar && !lane.vector; }

static bool is_constant_lane(const Module *module, Lane lane) {
    return !lane.vector && is_constant(module, lane.scalar);
}

static InstId become(const Gather *gather, Opcode opcode, const InstId *operands, uint32_t operand_count,
                     const uint32_t *literals, uint32_t literal_count) {
    InstForm form = {opcode, gather->type, operands, operand_count, literals, literal_count};
    if (has_form(gather->module, gather->id, &form)) return NO_INST;
    rewrite_inst(gather->module, gather->id, &form);
    return gather->id;
}

/* The constant lanes in their places, and zeros elsewhere. */
static InstId constant_part(const Gather *gather) {
    InstId members[MAX_LANES];
    for (uint32_t i = 0; i < gather->count; i++)
        members[i] = is_constant_lane(gather->module, gather->lanes[i])
                         ? gather->lanes[i].scalar
                         : make_null(gather->module, gather->scalar_type);
    return make_composite(gather->module, gather->type, members, gather->count);
}

static InstId as_constant(const Gather *gather) {
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < gather->count; i++) {
        if (is_undefined(gather->lanes[i]))
            undefined++;
        else if (!is_constant_lane(gather->module, gather->lanes[i]))
            return NO_INST;
    }
    return undefined == gather->count ? make_undef(gather->module, gather->type) : constant_part(gather);
}

/* A vector that has all the lanes in their places but at most one. That one is `*odd`, or else the count. */
static InstId find_near_copy(const Gather *gather, uint32_t *odd) {
    for (uint32_t first = 0; first < gather->count; first++) {
        InstId vector = gather->lanes[first].vector;
        if (gather->lanes[first].index != first || type_id_of(gather->module, vector) != gather->type)
            continue;
        uint32_t misses = 0;
        *odd = gather->count;
        for (uint32_t i = 0; i < gather->count; i++) {
            Lane lane = gather->lanes[i];
            if (is_undefined(lane) || (lane.vector == vector && lane.index == i)) continue;
            *odd = i;
            misses++;
        }
        if (misses <= 1) return vector;
    }
    return NO_INST;
}

/* How many lanes, from `first` on, come from one vector. */
static uint32_t run_length(const Gather *gather, uint32_t first) {
    uint32_t end = first + 1;
    InstId vector = gather->lanes[first].vector;
    while (vector && end < gather->count && gather->lanes[end].vector == vector) end++;
    return end - first;
}

static bool starts_whole_vector(const Gather *gather, uint32_t first) {
    InstId vector = gather->lanes[first].vector;
    uint32_t length = type_of(gather->module, vector)->lanes;
    if (!vector || run_length(gather, first) < length) return false;
    for (uint32_t i = 0; i < length; i++)
        if (gather->lanes[first + i].index != i) return false;
    return true;
}

static uint32_t part_length(const Gather *gather, uint32_t first) {
    return starts_whole_vector(gather, first) ? type_of(gather->module, gather->lanes[first].vector)->lanes
                                              : run_length(gather, first);
}

/* The extracts and shuffles that a construct would need. */
static uint32_t construct_overhead(const Gather *gather) {
    uint32_t overhead = 0;
    for (uint32_t i = 0; i < gather->count; i += part_length(gather, i))
        overhead += gather->lanes[i].vector && !starts_whole_vector(gather, i);
    return overhead;
}

static InstId build_part(const Gather *gather, uint32_t first) {
    Builder *builder = &gather->reduction->builder;
    InstId vector = gather->lanes[first].vector;
    uint32_t length = run_length(gather, first), picks[MAX_LANES];
    if (starts_whole_vector(gather, first)) return vector;
    if (length == 1) return build_lane(builder, gather->scalar_type, gather->lanes[first]);
    for (uint32_t i = 0; i < length; i++) picks[i] = gather->lanes[first + i].index;
    return build_shuffle(builder, vector, vector, picks, length);
}

static InstId as_construct(const Gather *gather) {
    InstId parts[MAX_LANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < gather->count; i += part_length(gather, i))
        parts[count++] = build_part(gather, i);
    return become(gather, OpCompositeConstruct, parts, count, NULL, 0);
}

/* The two vectors that hold all the lanes. The instruction itself stands for a vector of the constant ones.
 */
static bool find_shuffle_sources(const Gather *gather, InstId sources[2]) {
    sources[0] = sources[1] = NO_INST;
    for (uint32_t i = 0; i < gather->count; i++) {
        Lane lane = gather->lanes[i];
        if (is_undefined(lane)) continue;
        InstId source = is_constant_lane(gather->module, lane) ? gather->id : lane.vector;
        uint32_t side = sources[0] && sources[0] != source;
        if (!source || (sources[side] && sources[side] != source)) return false;
        sources[side] = source;
    }
    if (!sources[1]) sources[1] = sources[0];
    return true;
}

static InstId as_shuffle(const Gather *gather, InstId sources[2]) {
    uint32_t picks[MAX_LANES], left_lanes = type_of(gather->module, sources[0])->lanes;
    for (uint32_t i = 0; i < gather->count; i++) {
        Lane lane = gather->lanes[i];
        InstId source = lane.vector ? lane.vector : gather->id;
        picks[i] =
            is_undefined(lane) ? 0 : (lane.vector ? lane.index : i) + (source == sources[0] ? 0 : left_lanes);
    }
    for (uint32_t side = 0; side < 2; side++)
        if (sources[side] == gather->id) sources[side] = constant_part(gather);
    return become(gather, OpVectorShuffle, sources, 2, picks, gather->count);
}

/* How many extracts, inserts, constructs and shuffles of lanes serve this instruction alone. */
static uint32_t count_private_steps(const Module *module, InstId id) {
    InstId found[MAX_DYING] = {id};
    uint32_t count = 1;
    for (uint32_t done = 0; done < count; done++) {
        FOR_EACH_OPERAND (value, module, inst_at(module, found[done])) {
            Opcode opcode = opcode_of(module, value);
            bool is_step =
                is_regrouping(opcode) ||
                (opcode == OpCompositeExtract && type_of(module, extract_composite(module, value))->lanes);
            if (is_step && use_count(module, value) == 1 && count < MAX_DYING) found[count++] = value;
        }
    }
    return count - 1;
}

/* A broadcast of a scalar that stays anyway is shorter as it is, and easier to see. */
static bool is_broadcast_of_shared_scalar(const Module *module, InstId id) {
    if (opcode_of(module, id) != OpCompositeConstruct) return false;
    InstId scalar = constituent(module, id, 0);
    FOR_EACH_OPERAND (part, module, inst_at(module, id))
        if (part != scalar) return false;
    return type_of(module, scalar)->lanes == 1 && use_count(module, scalar) > constituent_count(module, id);
}

/* The common cases, which need no tracing: a construct of computed values, and a swizzle of one to a shorter
 * one. */
static bool is_plainly_shortest(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    bool has_computed_part = false;
    FOR_EACH_OPERAND (value, module, inst) {
        Opcode opcode = opcode_of(module, value);
        if (gathers_lanes(opcode) || opcode == OpUndef) return false;
        if (opcode == OpCompositeExtract && type_of(module, value)->lanes == 1) return false;
        has_computed_part |= block_of(module, value) != NO_BLOCK;
    }
    if (!has_computed_part || inst->operand_count == 1) return false;
    if (inst->opcode != OpVectorShuffle) return inst->opcode == OpCompositeConstruct;
    uint32_t lanes = type_of(module, left_operand(module, id))->lanes;
    for (uint32_t i = 0; i < inst->literal_count; i++)
        if (literals_of(inst)[i] >= lanes) return false;
    return left_operand(module, id) == right_operand(module, id) && inst->literal_count < lanes;
}

/* Nor does a construct of three or four scalars that all come from different places, as in a transposition.
 */
static bool gathers_strangers(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    InstId sources[4];
    if (inst->opcode != OpCompositeConstruct || inst->operand_count < 3 ||
        inst->operand_count > COUNT_OF(sources) || inst->operand_count != type_at(module, inst->type)->lanes)
        return false;
    FOR_EACH_OPERAND (part, module, inst) {
        InstId source =
            opcode_of(module, part) == OpCompositeExtract ? extract_composite(module, part) : part;
        Opcode opcode = opcode_of(module, source);
        if (!block_of(module, source) || gathers_lanes(opcode)) return false;
        for (uint32_t i = 0; i < part_position; i++)
            if (sources[i] == source) return false;
        sources[part_position] = source;
    }
    return true;
}

InstId reduce_vector(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    if (is_plainly_shortest(module, id) || gathers_strangers(module, id)) return NO_INST;
    const Type *type = type_of(module, id);
    Gather gather;
    gather.reduction = reduction, gather.module = module, gather.id = id;
    gather.type = type_id_of(module, id), gather.scalar_type = type->scalar, gather.count = type->lanes;
    for (uint32_t i = 0; i < gather.count; i++) {
        gather.lanes[i] = trace_lane(module, id, i);
        if (gather.lanes[i].vector == id) return NO_INST;
    }

    InstId constant = as_constant(&gather), sources[2];
    if (constant) return constant;
    uint32_t odd = 0, overhead = construct_overhead(&gather);
    InstId base = find_near_copy(&gather, &odd);
    if (base && odd == gather.count) return base;
    if (!overhead) return as_construct(&gather);
    if (base && !gather.lanes[odd].vector)
        return become(&gather, OpCompositeInsert, (InstId[]){gather.lanes[odd].scalar, base}, 2, &odd, 1);
    if (is_broadcast_of_shared_scalar(module, id)) return NO_INST;
    if (find_shuffle_sources(&gather, sources)) return as_shuffle(&gather, sources);
    /* Vectors of 8 and 16 lanes could have parts of a length that no vector has. */
    return gather.count <= 4 && overhead < count_private_steps(module, id) ? as_construct(&gather) : NO_INST;
}
