/* Computes on broadcasts once.
 *
 *     vec4(a) / vec4(b)    ->    vec4(a / b)
 *     v * vec4(s)          ->    v * s
 *     phi(vec4(a), vec4(b))    ->    vec4(phi(a, b))
 */
#include "ir/core/shape_rules.h"
#include "reduce/shapes.h"

enum { MAX_WEB = 16 };

/* Operands are reduced before their users, and a reduced broadcast repeats one part or one pick. */
static bool is_plainly_varied(const Module *module, InstId vector) {
    const Inst *inst = inst_at(module, vector);
    if (inst->opcode == OpVectorShuffle) return literals_of(inst)[0] != literals_of(inst)[1];
    return inst->opcode == OpCompositeConstruct &&
           constituent(module, vector, 0) != constituent(module, vector, inst->operand_count - 1);
}

/* Is every lane the same one? */
static bool find_broadcast(Module *module, InstId vector, Lane *common) {
    Opcode opcode = opcode_of(module, vector);
    if (!gathers_lanes(opcode) && !is_constant(module, vector)) return false;
    const Type *type = type_of(module, vector);
    if (!is_plain_vector(type) || is_plainly_varied(module, vector)) return false;
    *common = trace_lane(module, vector, 0);
    for (uint32_t i = 1, lanes = type->lanes; i < lanes; i++) {
        Lane lane = trace_lane(module, vector, i);
        if (lane.vector != common->vector ||
            (lane.vector ? lane.index != common->index : lane.scalar != common->scalar))
            return false;
    }
    return true;
}

static InstId build_common_lane(Reduction *reduction, InstId vector, Lane lane) {
    return build_lane(&reduction->builder, type_of(reduction->module, vector)->scalar, lane);
}

InstId build_broadcast_source(Reduction *reduction, InstId vector) {
    Lane lane;
    return find_broadcast(reduction->module, vector, &lane) ? build_common_lane(reduction, vector, lane)
                                                            : NO_INST;
}

static InstId compute_once(Reduction *reduction, InstId id, const Lane *lanes) {
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    InstId scalars[MAX_SHAPED_OPERANDS];
    FOR_EACH_OPERAND (value, module, inst)
        scalars[value_position] = type_of(module, value)->lanes == 1
                                      ? value
                                      : build_common_lane(reduction, value, lanes[value_position]);
    Opcode opcode = inst->opcode == OpVectorTimesScalar ? OpFMul : (Opcode)inst->opcode;
    InstForm form = {opcode, type_of(module, id)->scalar, scalars, inst->operand_count, NULL, 0};
    InstId result = build(&reduction->builder, &form);
    return build_broadcast(&reduction->builder, result, type_of(module, id)->lanes);
}

static InstId use_scalar_factor(Reduction *reduction, InstId id, uint32_t position, Lane lane) {
    Module *module = reduction->module;
    InstId factors[] = {operand(module, id, !position),
                        build_common_lane(reduction, operand(module, id, position), lane)};
    rewrite_inst(module, id, &(InstForm){OpVectorTimesScalar, type_id_of(module, id), factors, 2, NULL, 0});
    return id;
}

InstId reduce_broadcasts(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    if (inst->operand_count > MAX_SHAPED_OPERANDS || inst->flags & INST_DECORATED) return NO_INST;

    /* A constant broadcast costs nothing, so only a computed one is worth taking apart. */
    Lane lanes[MAX_SHAPED_OPERANDS];
    uint32_t computed = 0;
    FOR_EACH_OPERAND (value, module, inst)
        if (block_of(module, value) && find_broadcast(module, value, &lanes[value_position]))
            computed |= 1u << value_position;
    if (!computed) return NO_INST;

    bool are_all_uniform = true;
    FOR_EACH_OPERAND (value, module, inst)
        are_all_uniform &= computed >> value_position & 1 || type_of(module, value)->lanes == 1 ||
                           find_broadcast(module, value, &lanes[value_position]);
    if (are_all_uniform) return compute_once(reduction, id, lanes);
    if (inst->opcode == OpFMul) return use_scalar_factor(reduction, id, computed >> 1, lanes[computed >> 1]);
    if (inst->opcode != OpSelect || !(computed & 1 << SELECT_CONDITION) ||
        module->version < SPIRV_VERSION(1, 4))
        return NO_INST;
    set_operand(module, id, SELECT_CONDITION,
                build_common_lane(reduction, select_condition(module, id), lanes[SELECT_CONDITION]));
    return id;
}

/* Assumes that the phi is a broadcast, and looks through what feeds it for a reason why not. One that only
 * chooses between constants is shorter as it is. */
static bool is_fed_by_broadcasts(Module *module, InstId phi) {
    InstId web[MAX_WEB] = {phi};
    bool is_computed = false;
    for (uint32_t count = 1, done = 0; done < count; done++) {
        if (has_pinned_decorations(module, web[done])) return false;
        FOR_EACH_OPERAND (value, module, inst_at(module, web[done])) {
            Lane lane;
            is_computed |= block_of(module, value) != NO_BLOCK;
            if (type_of(module, value)->lanes == 1 || is_undef(module, value) ||
                find_broadcast(module, value, &lane))
                continue;
            if (opcode_of(module, value) != OpPhi && !keeps_lanes_apart(module, value)) return false;
            uint32_t position = 0;
            while (position < count && web[position] != value) position++;
            if (position == MAX_WEB || !is_plain_vector(type_of(module, value))) return false;
            if (position == count) web[count++] = value;
        }
    }
    return is_computed;
}

InstId reduce_broadcast_phi(Reduction *reduction, InstId phi) {
    Module *module = reduction->module;
    if (!is_fed_by_broadcasts(module, phi)) return NO_INST;
    TypeId type = type_of(module, phi)->scalar;
    InstId scalar = add_phi(module, block_of(module, phi), type, NULL);
    inherit_decorations(module, scalar, phi, AS_STORAGE);
    FOR_EACH (BlockId, predecessor, block_at(module, block_of(module, phi))->predecessors) {
        Builder builder = builder_before_terminator(module, predecessor);
        build_as(&builder, scalar, AS_STORAGE);
        Lane lane = trace_lane(module, phi_input(module, phi, predecessor_index), 0);
        set_operand(module, scalar, predecessor_index, build_lane(&builder, type, lane));
    }
    return build_broadcast(&reduction->builder, scalar, type_of(module, phi)->lanes);
}
